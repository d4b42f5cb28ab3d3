//! Limits on a level, since a small file can stand for any amount of tiles, copies and work.

use super::{Kind, Object, Properties};
use crate::Error;

const MAX_BYTES: usize = 1 << 30;
const MAX_LAYERS: usize = 2000;
const MAX_PAINT: usize = 1 << 29;

/// The memory that a level has taken so far, roughly.
#[derive(Default)]
pub(crate) struct Unpacked {
    bytes: usize,
    layers: usize,
}

impl Unpacked {
    pub fn layer(&mut self, bytes: usize) -> Result<(), Error> {
        self.layers += 1;
        if self.layers > MAX_LAYERS {
            return Err(Error::new(format!("the layers are past the limit of {MAX_LAYERS}")));
        }
        self.add(bytes)
    }

    pub fn tiles(&mut self, count: usize) -> Result<(), Error> {
        self.add(count * size_of::<u32>())
    }

    pub fn kind(&mut self, kind: &Kind) -> Result<(), Error> {
        let names: usize = kind.names().map(text_bytes).sum();
        self.add(size_of::<Kind>() + names + property_bytes(&kind.properties))
    }

    pub fn object(&mut self, object: &Object) -> Result<(), Error> {
        let outlines =
            object.outlines.iter().map(|outline| size_of_val(outline) + size_of_val(&*outline.points));
        self.add(size_of::<Object>() + object.name.len() + outlines.sum::<usize>())?;
        self.kind(&object.kind)
    }

    pub fn add(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes = self.bytes.saturating_add(bytes);
        let cause = || format!("the layers unpack past the limit of {} GiB in all", MAX_BYTES >> 30);
        if self.bytes > MAX_BYTES { Err(Error::new(cause())) } else { Ok(()) }
    }
}

fn text_bytes(text: &String) -> usize {
    // A short text takes mostly its handle and what the allocator adds.
    2 * size_of_val(text) + text.len()
}

pub(crate) fn property_bytes(properties: &Properties) -> usize {
    properties.iter().map(|(name, value)| text_bytes(name) + text_bytes(value)).sum()
}

/// The cells that have been covered so far, and the edges that were tried against them.
#[derive(Default)]
pub(super) struct Paint(usize);

impl Paint {
    pub fn spend(&mut self, work: usize) -> Result<(), Error> {
        self.0 = self.0.saturating_add(work);
        let cause =
            || format!("the layers and shapes cover cells past the limit of {MAX_PAINT} times in all");
        if self.0 > MAX_PAINT { Err(Error::new(cause())) } else { Ok(()) }
    }
}
