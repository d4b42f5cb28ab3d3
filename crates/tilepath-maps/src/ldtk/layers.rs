//! Unpacks a layer's values, tiles and entities.

use std::collections::HashMap;

use kurbo::{Affine, Point, Vec2};
use tilepath::{Rect, limits};

use super::schema::{Definition, Definitions, Entity, Instance};
use crate::level::{Kind, Layer, Object, Outline, Properties, Unpacked, add_property};
use crate::{Error, Frame};

pub struct Loader<'a> {
    definitions: HashMap<&'a str, &'a Definition>,
    /// By tileset and tile.
    tags: HashMap<(Option<i64>, u32), Vec<&'a String>>,
    unpacked: Unpacked,
}

impl<'a> Loader<'a> {
    pub fn new(all: &'a Definitions) -> Self {
        let mut tags: HashMap<_, Vec<_>> = HashMap::new();
        for set in &all.tilesets {
            for (tag, &tile) in
                set.enum_tags.iter().flat_map(|tag| tag.tile_ids.iter().map(move |tile| (tag, tile)))
            {
                tags.entry((Some(set.uid), tile)).or_default().push(&tag.enum_value_id);
            }
        }
        let definitions = all.layers.iter().map(|layer| (layer.identifier.as_str(), layer)).collect();
        Self { definitions, tags, unpacked: Unpacked::default() }
    }

    /// The layer and, for an IntGrid whose rules place tiles with tags, one more of those tiles.
    pub fn layers(&mut self, instance: &Instance) -> Result<Vec<Layer>, Error> {
        let Instance { width, height, left, top, .. } = *instance;
        limits::check_size(width, height)?;
        self.unpacked.layer(0)?;
        let size = f64::from(instance.cell.get());
        let area = Rect::new((0, 0), (width as i32 - 1, height as i32 - 1));
        let frame = Frame::squares(Affine::new([size, 0.0, 0.0, size, left, top]), area);
        let empty = |name| Layer {
            path: vec![name],
            is_hidden: instance.visible == Some(false),
            frame: Some(frame),
            ..Layer::default()
        };

        let mut layer = Layer { is_int_grid: instance.kind == "IntGrid", ..empty(instance.name.clone()) };
        layer
            .objects
            .extend(instance.entity_instances.iter().map(|one| entity(one, &frame, Vec2::new(left, top))));
        if !layer.is_int_grid {
            self.add_tiles(&mut layer, instance, &frame, false)?;
            return Ok(vec![layer]);
        }
        self.add_values(&mut layer, instance, area)?;
        let mut tagged = empty(format!("{} (tags)", instance.name));
        self.add_tiles(&mut tagged, instance, &frame, true)?;
        Ok(if tagged.kinds.is_empty() { vec![layer] } else { vec![layer, tagged] })
    }

    fn add_values(&mut self, layer: &mut Layer, instance: &Instance, area: Rect) -> Result<(), Error> {
        let Instance { width, height, int_grid_csv: ref values, .. } = *instance;
        if values.len() != width * height {
            let (count, found) = (width * height, values.len());
            return Err(Error::new(format!(
                "{width}×{height} takes {count} values, but intGridCsv holds {found}"
            )));
        }
        if let Some(definition) = self.definitions.get(instance.name.as_str()) {
            let groups: HashMap<_, _> = definition
                .int_grid_values_groups
                .iter()
                .map(|group| (group.uid, &group.identifier))
                .collect();
            for (place, named) in (1..).zip(&definition.int_grid_values) {
                let (value, class) =
                    (named.value.unwrap_or(place), named.identifier.clone().unwrap_or_default());
                let tags = Vec::from_iter(named.group_uid.and_then(|uid| (*groups.get(&uid)?).clone()));
                let kind = Kind { value: Some(value), class, tags, ..Kind::default() };
                self.unpacked.kind(layer.kinds.entry(value).or_insert(kind))?;
            }
        }
        for run in values.chunk_by(PartialEq::eq) {
            let unnamed = || Kind { value: Some(run[0]), ..Kind::default() };
            layer.kinds.entry(run[0]).or_insert_with(unnamed).count += run.len();
        }
        layer.patches.push((area, values.clone()));
        Ok(())
    }

    /// Tiles may be stacked, so each is a patch of its own. Those without tags are all one kind.
    fn add_tiles(
        &mut self,
        layer: &mut Layer,
        instance: &Instance,
        frame: &Frame,
        needs_tags: bool,
    ) -> Result<(), Error> {
        let middle = frame.point((0, 0).into());
        for stamp in instance.grid_tiles.iter().chain(&instance.auto_layer_tiles) {
            let tags = self.tags.get(&(instance.tileset, stamp.tile));
            let cell = frame.cell_at([middle.x + stamp.px[0], middle.y + stamp.px[1]]);
            if needs_tags && tags.is_none() || !frame.tiles().contains(cell) {
                continue;
            }
            let value = tags.map_or(1, |_| stamp.tile.saturating_add(2));
            let kind = layer.kinds.entry(value).or_default();
            if kind.count == 0 {
                for &tag in tags.into_iter().flatten() {
                    self.unpacked.add(size_of_val(tag) + tag.len())?;
                    kind.tags.push(tag.clone());
                }
            }
            kind.count += 1;
            layer.patches.push((Rect::new(cell, cell), vec![value]));
        }
        Ok(())
    }
}

fn entity(entity: &Entity, frame: &Frame, offset: Vec2) -> Object {
    let (width, height) = (f64::from(entity.width), f64::from(entity.height));
    let ([x, y], [across, down]) = (entity.px.map(f64::from), entity.pivot);
    let corner = Point::new(x - across * width, y - down * height) + offset;
    let mut properties = Properties::new();
    for field in entity.fields.iter().filter(|field| !field.value.is_null()) {
        add_property(&mut properties, field.name.clone(), field.value.clone());
    }
    let name =
        properties.iter().find(|(key, _)| key.eq_ignore_ascii_case("name")).map(|(_, name)| name.clone());
    let (class, tags) = (entity.class.clone(), entity.tags.clone());
    Object {
        name: name.unwrap_or_default(),
        id: entity.iid.clone(),
        kind: Kind { class, tags, properties, count: 1, ..Kind::default() },
        // The cell that the editor shows for it. Its pivot is often on the edge of the floor below.
        anchor: Some(frame.point(entity.cell.into())),
        outlines: vec![Outline::of(kurbo::Rect::from_origin_size(corner, (width, height)))],
    }
}
