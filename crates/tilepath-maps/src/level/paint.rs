//! Turns a level's layers into a grid.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::Line;
use tilepath::rule::Fence;
use tilepath::{Cell, Grid, Metric, Tile};

use super::{Kind, Layer, Level, Outline};
use crate::reading::weight;
use crate::{Costs, Error, Frame, Map, MapTile, Reading, Walls};

/// What the layers so far say of a cell.
#[derive(Clone, Copy, Default, PartialEq)]
struct Coat {
    is_wall: bool,
    has_tile: bool,
    weight: Option<Tile>,
}

impl Coat {
    /// A wall on any layer stays one, but the topmost weight counts, as a bridge's does over water.
    fn cover(&mut self, top: Self) {
        *self = Self {
            is_wall: self.is_wall || top.is_wall,
            has_tile: self.has_tile || top.has_tile,
            weight: top.weight.or(self.weight),
        };
    }
}

pub(super) fn is_wall(layer: &Layer, kind: &Kind, reading: &Reading) -> bool {
    reading.walls.iter().any(|walls| match walls {
        Walls::Layer(name) => kind.value != Some(0) && layer.is_called(name),
        _ if !layer.is_searched(reading) => false,
        Walls::Property(name, value) => kind.has(name, value.as_deref()),
        Walls::Shapes => kind.has_shapes,
        Walls::Values(values) => values.iter().any(|value| kind.is_called(value)),
        _ => false,
    })
}

fn coat(layer: &Layer, kind: &Kind, reading: &Reading) -> Result<Coat, Error> {
    let is_wall = is_wall(layer, kind, reading);
    if !layer.is_searched(reading) || is_wall {
        return Ok(Coat { is_wall, ..Coat::default() });
    }
    let listed = reading.legend.0.iter().rfind(|(key, _)| kind.is_called(key)).map(|entry| entry.1);
    let weight = match &reading.costs {
        _ if listed.is_some() => listed,
        Some(Costs::Property(name)) => {
            let fault = |error: Error| {
                let owner = kind.value.map_or("an object".into(), |value| format!("tile {value}"));
                Error::new(format!(
                    "in the layer {:?}, the property {name:?} of {owner}: {}",
                    layer.name(),
                    error.cause
                ))
            };
            kind.properties.get(name).map(|text| weight(text).map_err(fault)).transpose()?
        }
        Some(Costs::Value) => kind.value.and_then(|value| Tile::new(value.into()).ok()),
        _ => None,
    };
    Ok(Coat { is_wall, has_tile: kind.value != Some(0) && reading.walls.contains(&Walls::Empty), weight })
}

pub(super) fn map(level: &Level, reading: &Reading) -> Result<Map, Error> {
    let mut palettes = Vec::new();
    for layer in &level.layers {
        let coats = layer.kinds.iter().map(|(&value, kind)| Ok((value, coat(layer, kind, reading)?)));
        let mut palette: BTreeMap<u32, Coat> = coats.collect::<Result<_, Error>>()?;
        palette.retain(|_, coat| *coat != Coat::default());
        palettes.push(palette);
    }
    // Of the layers that matter, the one with the smallest cells sets the grid.
    let frames = level.layers.iter().zip(&palettes).filter(|(_, palette)| !palette.is_empty());
    let frame = frames.filter_map(|(layer, _)| layer.frame).max_by_key(|frame| frame.tiles().width());
    let frame = frame.unwrap_or(level.frame);
    let bounds = frame.bounds();
    let mut coats =
        Grid::from_fn(bounds.width(), bounds.height(), |_| Coat::default())?.with_origin(bounds.min())?;

    let mut solids = Vec::new();
    for (layer, palette) in level.layers.iter().zip(&palettes) {
        paint_tiles(&mut coats, &frame, layer, palette);
        for object in &layer.objects {
            let coat = Coat { has_tile: false, ..coat(layer, &object.kind, reading)? };
            for outline in object.outlines.iter().filter(|_| coat != Coat::default()) {
                outline.cells(&frame, bounds).for_each(|cell| cover(&mut coats, cell, coat));
                solids.extend((coat.is_wall || coat.weight == Some(Tile::WALL)).then_some(outline));
            }
        }
    }

    let needs_tile = reading.walls.contains(&Walls::Empty);
    let tile = |(cell, coat): (Cell, &Coat)| {
        let is_void = needs_tile && !coat.has_tile || !frame.tiles().contains(frame.tile_of_cell(cell));
        MapTile::from(if coat.is_wall || is_void { Tile::WALL } else { coat.weight.unwrap_or_default() })
    };
    let tiles = bounds.cells().zip(coats.tiles()).map(tile).collect();
    let mut grid = Grid::from_vec(bounds.width(), bounds.height(), tiles)?.with_origin(bounds.min())?;
    if let Some(layout) = frame.layout() {
        grid = grid.with_hexes(layout)?;
    }
    let fences = fences(&grid, &frame, &solids);
    let mut map = Map { frame: Some(frame), ..Map::new(level.format, grid) };
    for [from, to] in fences {
        map.finder.add_rule(Fence::new(from, to)?);
        map.rules.push(serde_json::json!({"fence": {"from": from, "to": to}}));
    }
    Ok(map)
}

fn cover(coats: &mut Grid<Coat>, cell: Cell, coat: Coat) {
    coats.get_mut(cell).into_iter().for_each(|under| under.cover(coat));
}

fn paint_tiles(coats: &mut Grid<Coat>, frame: &Frame, layer: &Layer, palette: &BTreeMap<u32, Coat>) {
    match (layer.frame.filter(|own| own != frame), &layer.patches[..]) {
        _ if palette.is_empty() => {}
        (Some(own), [(area, values)]) => coats.edit(coats.bounds(), |cell, coat| {
            let at = own.cell_at(frame.centre(cell));
            let value = area.contains(at).then(|| values[at.y as usize * area.width() + at.x as usize]);
            coat.cover(value.and_then(|value| palette.get(&value)).copied().unwrap_or_default());
        }),
        _ => {
            for (tile, &coat) in layer.values().filter_map(|(tile, value)| Some((tile, palette.get(&value)?)))
            {
                cover(coats, frame.cell_of_tile(tile), coat);
            }
        }
    }
}

/// The steps between open cells that cross a shape, which is then too thin to be in either.
fn fences(grid: &Grid<MapTile>, frame: &Frame, solids: &[&Outline]) -> BTreeSet<[[i32; 2]; 2]> {
    let is_open = |cell: &Cell| grid.get(*cell).is_some_and(|tile| !tile.tile.is_wall());
    let mut fences = BTreeSet::new();
    for outline in solids {
        for from in outline.surroundings(frame, grid.bounds()).filter(is_open) {
            let is_barred = |&to: &Cell| {
                grid.distance(Metric::Manhattan, from, to) == 1.0
                    && outline.crosses(Line::new(frame.point(from), frame.point(to)))
            };
            for to in grid.neighbours(from).filter(is_open).filter(is_barred) {
                let [from, to] = [from, to].map(|cell| [cell.x, cell.y]);
                fences.insert([from.min(to), from.max(to)]);
            }
        }
    }
    fences
}
