//! Finds what a tile's number stands for, in the map or in the files that it names.

use std::collections::HashMap;

use kurbo::{Affine, Size};

use super::schema::{Object, Template, Tile, Tileset};
use super::{objects, parse_either, xml};
use crate::Error;
use crate::files::Files;
use crate::level::{Kind, Outline, add_property};

/// The bits of a tile's number that are not for flipping it.
pub const NUMBER: u32 = u32::MAX >> 4;

/// Tilesets, in the order of their first numbers.
pub struct Tilesets(pub Vec<Tileset>);

/// One use of a tile.
pub struct Stamp<'a> {
    pub set: &'a Tileset,
    tile: Option<&'a Tile>,
    gid: u32,
}

/// Templates by their files, each with the tileset of its own tile.
#[derive(Default)]
pub struct Templates(HashMap<String, (Object, Tilesets)>);

impl Tilesets {
    /// `folder` leads from the map to the file that names the tilesets.
    pub fn load(named: Vec<Tileset>, folder: &str, files: &mut Files<'_>) -> Result<Self, Error> {
        let mut sets = Vec::new();
        for mut set in named {
            if let Some(source) = &set.source {
                let parse = |text: &str| parse_either(text, "tileset", xml::tileset);
                let file = if source.starts_with('/') { source } else { &format!("{folder}{source}") };
                set = Tileset { firstgid: set.firstgid, ..files.parse("tileset", file, parse)? };
            }
            for (id, properties) in std::mem::take(&mut set.tileproperties) {
                let tile = set.tiles.entry(id).or_default();
                properties
                    .into_iter()
                    .for_each(|(name, value)| add_property(&mut tile.properties, name, value));
            }
            sets.push(set);
        }
        sets.sort_by_key(|set| set.firstgid);
        Ok(Self(sets))
    }

    pub fn stamp(&self, gid: u32) -> Result<Stamp<'_>, Error> {
        let number = gid & NUMBER;
        let stamp = self.0[..self.0.partition_point(|set| set.firstgid <= number)].last().and_then(|set| {
            let (id, tile) = (number - set.firstgid, set.tiles.get(&(number - set.firstgid)));
            // A collection of images keeps its numbers when some are removed.
            (tile.is_some() || set.tilecount.is_none_or(|count| id < count)).then_some(Stamp {
                set,
                tile,
                gid,
            })
        });
        stamp.ok_or_else(|| Error::new(format!("unknown tile {number}, which is in no tileset")))
    }
}

impl Stamp<'_> {
    pub fn kind(&self) -> Kind {
        Kind {
            value: Some(self.gid & NUMBER),
            class: self.tile.and_then(|tile| tile.kind.clone().or(tile.class.clone())).unwrap_or_default(),
            properties: self.tile.map(|tile| tile.properties.clone()).unwrap_or_default(),
            has_shapes: self.has_shapes(),
            count: 1,
            tags: Vec::new(),
        }
    }

    pub fn has_shapes(&self) -> bool {
        !self.shapes().is_empty()
    }

    pub fn size(&self) -> Size {
        let width = self.tile.and_then(|tile| tile.width.or(tile.imagewidth));
        let height = self.tile.and_then(|tile| tile.height.or(tile.imageheight));
        Size::new(width.unwrap_or(self.set.tilewidth), height.unwrap_or(self.set.tileheight))
    }

    /// Whether the tile's width and height change places.
    pub fn is_transposed(&self) -> bool {
        self.gid & 1 << 29 != 0
    }

    /// The collision shapes, flipped as the tile is, with the tile as the unit square.
    pub fn outlines(&self) -> impl Iterator<Item = Outline> {
        let Size { width, height } = self.size();
        let flips = [
            (29, [0.0, 1.0, 1.0, 0.0, 0.0, 0.0]),
            (31, [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0]),
            (30, [1.0, 0.0, 0.0, -1.0, 0.0, 1.0]),
        ];
        let to_unit = (flips.into_iter().filter(|(bit, _)| self.gid >> bit & 1 == 1))
            .fold(Affine::scale_non_uniform(1.0 / width, 1.0 / height), |all, (_, flip)| {
                Affine::new(flip) * all
            });
        self.shapes()
            .iter()
            .map(move |shape| objects::outline(shape).moved(to_unit * objects::placement(shape)))
    }

    fn shapes(&self) -> &[Object] {
        self.tile.and_then(|tile| tile.objectgroup.as_ref()).map_or(&[], |shapes| &shapes.objects)
    }
}

impl Templates {
    pub fn get(&mut self, name: &str, files: &mut Files<'_>) -> Result<&(Object, Tilesets), Error> {
        if !self.0.contains_key(name) {
            let Template { tileset, object } =
                files.parse("template", name, |text| parse_either(text, "template", xml::template))?;
            let folder = name.trim_end_matches(|symbol| !matches!(symbol, '/' | '\\'));
            self.0.insert(name.to_owned(), (object, Tilesets::load(Vec::from_iter(tileset), folder, files)?));
        }
        Ok(&self.0[name])
    }
}
