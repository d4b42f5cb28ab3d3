//! Unpacks a layer's tiles and objects.

use kurbo::{Point, Size};
use tilepath::{Cell, Rect, limits};

use super::objects::{self, Projection};
use super::tilesets::{NUMBER, Templates, Tilesets};
use super::{Leaf, area, data, schema};
use crate::Error;
use crate::files::Files;
use crate::level::{Kind, Layer, Object, Unpacked};

pub struct Loader<'a, 'f> {
    pub tilesets: &'a Tilesets,
    pub templates: Templates,
    pub files: &'a mut Files<'f>,
    pub unpacked: Unpacked,
    pub projection: Projection,
    /// A cell's size, on an orthogonal map.
    pub cell: Option<Size>,
}

impl Loader<'_, '_> {
    pub(super) fn layer(&mut self, leaf: &Leaf) -> Result<Layer, Error> {
        let (path, classes) = (leaf.path.clone(), leaf.classes.clone());
        let mut layer = Layer { path, classes, is_hidden: leaf.is_hidden, ..Layer::default() };
        for chunk in &leaf.layer.chunks {
            let area = area(chunk.x, chunk.y, chunk.width, chunk.height)?;
            let text = chunk.data.as_deref().unwrap_or_default();
            let mut tiles = data::decode(&leaf.layer, text, chunk.width, chunk.height)?;
            for (at, gid) in area.cells().zip(&mut tiles).filter(|(_, gid)| **gid != 0) {
                self.tile(leaf, &mut layer, at, *gid).map_err(|error| error.within(format!("at {at}: ")))?;
                *gid &= NUMBER;
            }
            layer.patches.push((self.shifted(area, leaf), tiles));
        }
        for own in &leaf.layer.objects {
            let object =
                self.object(leaf, own).map_err(|error| error.within(format!("object {}: ", own.id)))?;
            self.add(leaf, &mut layer, object)?;
        }
        Ok(layer)
    }

    /// The cells on which tiles are drawn. On other maps than orthogonal ones, an offset shows height.
    fn shifted(&self, area: Rect, leaf: &Leaf) -> Rect {
        let Some(cell) = self.cell else { return area };
        // Still off any grid, and yet the sums can't overflow.
        let far = f64::from(limits::MAX_ORIGIN / 2);
        let [x, y] = [leaf.offset.x / cell.width, leaf.offset.y / cell.height]
            .map(|cells| (cells + 0.5).floor().clamp(-far, far) as i32);
        let [min, max] = [area.min(), area.max()].map(|at| (at.x + x, at.y + y));
        Rect::new(min, max)
    }

    /// Notes one use of a tile.
    fn tile(&mut self, leaf: &Leaf, layer: &mut Layer, at: Cell, gid: u32) -> Result<(), Error> {
        if gid & NUMBER == 0 {
            return Ok(());
        }
        let stamp = self.tilesets.stamp(gid)?;
        // The shapes of a tree or a house lie in other cells than the one that it is placed on.
        let outgrown = self.cell.filter(|&cell| {
            stamp.has_shapes() && cell.max(stamp.size()) != cell && stamp.set.tilerendersize != "grid"
        });
        if let Some(cell) = outgrown {
            let corner = Point::new(f64::from(at.x) * cell.width, f64::from(at.y + 1) * cell.height);
            self.add(leaf, layer, objects::large_tile(&stamp, corner + leaf.offset))?;
        }
        if let Some(known) = layer.kinds.get_mut(&(gid & NUMBER)) {
            known.count += 1;
            return Ok(());
        }
        let kind =
            inherit(leaf, Kind { has_shapes: stamp.has_shapes() && outgrown.is_none(), ..stamp.kind() });
        self.unpacked.kind(layer.kinds.entry(gid & NUMBER).or_insert(kind))
    }

    fn object(&mut self, leaf: &Leaf, own: &schema::Object) -> Result<Object, Error> {
        let to_pixels = self.projection.to_pixels.then_translate(leaf.offset);
        let projection = Projection { to_pixels, ..self.projection };
        let Some(name) = &own.template else { return objects::place(own, self.tilesets, projection) };
        let (template, tilesets) = self.templates.get(name, self.files)?;
        let whole = objects::inherit(own, template);
        if own.gid.is_some() {
            return objects::place(&whole, self.tilesets, projection);
        }
        // The tile's number is the template's own, and means another tile on the map.
        let object = objects::place(&whole, tilesets, projection)?;
        Ok(Object { kind: Kind { value: None, ..object.kind }, ..object })
    }

    fn add(&mut self, leaf: &Leaf, layer: &mut Layer, object: Object) -> Result<(), Error> {
        let object = Object { kind: inherit(leaf, object.kind), ..object };
        self.unpacked.object(&object)?;
        layer.objects.push(object);
        Ok(())
    }
}

/// A layer's properties hold for all that is on it.
fn inherit(leaf: &Leaf, kind: Kind) -> Kind {
    Kind { properties: leaf.properties.clone().into_iter().chain(kind.properties).collect(), ..kind }
}
