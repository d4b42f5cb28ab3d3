//! Decodes the tiles of a layer or a chunk.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::schema::Layer;
use crate::Error;
use crate::text::excerpt;

/// Exactly `width` × `height` tile numbers, with their flip bits.
pub fn decode(layer: &Layer, text: &str, width: usize, height: usize) -> Result<Vec<u32>, Error> {
    let count = width * height;
    let tiles = match layer.encoding.as_str() {
        "" | "csv" => csv(text, width, count)?,
        "base64" => base64(text, &layer.compression, count)?,
        other => return Err(Error::new(format!("unknown encoding {:?}", excerpt(other)))),
    };
    if tiles.len() == count {
        return Ok(tiles);
    }
    let found = if tiles.len() > count { "more".to_owned() } else { format!("only {}", tiles.len()) };
    Err(Error::new(format!("{width}×{height} takes {count} tiles, but the data holds {found}")))
}

fn csv(text: &str, width: usize, count: usize) -> Result<Vec<u32>, Error> {
    let tile = |(index, field): (usize, &str)| {
        field.trim().parse().map_err(|_| {
            let (found, row, column) = (excerpt(field.trim()), index / width + 1, index % width + 1);
            Error::new(format!("expected a tile's number in row {row}, column {column}, but found {found:?}"))
        })
    };
    text.trim().split_terminator(',').take(count + 1).enumerate().map(tile).collect()
}

fn base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, Error> {
    let damaged = |cause: &dyn std::fmt::Display| Error::new(format!("the data is damaged: {cause}"));
    let packed =
        STANDARD.decode(text.split_whitespace().collect::<String>()).map_err(|cause| damaged(&cause))?;
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|cause| damaged(&cause))?),
        other => return Err(Error::new(format!("unknown compression {:?}", excerpt(other)))),
    };
    // One tile more than fits is enough to refuse the rest unread.
    let mut bytes = Vec::new();
    stream.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect())
}
