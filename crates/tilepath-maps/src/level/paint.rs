//! Turns a level's layers into a grid.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::Line;
use tilepath::{Cell, Grid, Metric, Rect, Tile};

use super::outline::{Part, crosses};
use super::sides::Sides;
use super::size::Paint;
use super::{Kind, Layer, Level, Outline};
use crate::reading::weight;
use crate::{BuiltIn, Costs, Error, Frame, Map, MapTile, Reading, Walls};

/// About how many cells can be filled in the time that one on the rim of a shape takes.
const RIM_WORK: usize = 64;

/// What the layers so far say of a cell. It is as large as a [`MapTile`], so that one can take its place.
#[derive(Clone, Copy, Default, PartialEq)]
struct Coat {
    is_wall: bool,
    has_tile: bool,
    has_weight: bool,
    weight: Tile,
    /// The sides from which it can't be entered.
    closed: Sides,
}

impl Coat {
    /// `is_all_wall` says that the whole layer is a wall.
    fn new(layer: &Layer, kind: &Kind, reading: &Reading, is_all_wall: bool) -> Result<Self, Error> {
        let is_searched = layer.is_searched(reading);
        let is_wall = is_all_wall && kind.value != Some(0) || is_searched && is_marked(kind, reading);
        if !is_searched || is_wall {
            return Ok(Self { is_wall, ..Self::default() });
        }
        let weight = weight_of(kind, reading)
            .map_err(|error| error.within(format!("in the layer {:?}, ", layer.name())))?;
        let sides = |walls: &Walls| if let Walls::Sides(stem) = walls { Sides::of(kind, stem).0 } else { 0 };
        Ok(Self {
            is_wall,
            has_tile: kind.value != Some(0) && reading.walls.contains(&Walls::Empty),
            has_weight: weight.is_some(),
            weight: weight.unwrap_or_default(),
            closed: Sides(reading.walls.iter().fold(0, |all, walls| all | sides(walls))),
        })
    }

    /// A wall on any layer stays one, but the topmost weight counts, as a bridge's does over water.
    fn cover(&mut self, top: Self) {
        *self = Self {
            is_wall: self.is_wall || top.is_wall,
            has_tile: self.has_tile || top.has_tile,
            closed: Sides(self.closed.0 | top.closed.0),
            ..if top.has_weight { top } else { *self }
        };
    }
}

/// Whether a kind is a wall by its own properties, shapes or value.
pub(super) fn is_marked(kind: &Kind, reading: &Reading) -> bool {
    reading.walls.iter().any(|walls| match walls {
        Walls::Property(name, value) => kind.has(name, value.as_deref()),
        Walls::Shapes => kind.has_shapes,
        Walls::Values(values) => values.iter().any(|value| kind.is_called(value)),
        _ => false,
    })
}

fn weight_of(kind: &Kind, reading: &Reading) -> Result<Option<Tile>, Error> {
    let listed = reading.legend.0.iter().rfind(|(key, _)| kind.is_called(key)).map(|entry| entry.1);
    match &reading.costs {
        _ if listed.is_some() => Ok(listed),
        Some(Costs::Property(name)) => {
            kind.properties.get(name).map(|text| weight(text)).transpose().map_err(|error| {
                let owner = kind.value.map_or("an object".into(), |value| format!("tile {value}"));
                error.within(format!("the property {name:?} of {owner}: "))
            })
        }
        Some(Costs::Value) => Ok(kind.value.and_then(|value| Tile::new(value.into()).ok())),
        _ => Ok(None),
    }
}

/// The coats of those of a layer's values that matter.
type Palette = BTreeMap<u32, Coat>;

pub(super) fn map(level: &Level, reading: &Reading) -> Result<Map, Error> {
    let palette = |layer: &Layer| {
        let is_all_wall = layer.is_all_wall(reading);
        let coats = layer
            .kinds
            .iter()
            .map(|(&value, kind)| Ok((value, Coat::new(layer, kind, reading, is_all_wall)?)));
        coats.filter(|entry| !matches!(entry, Ok((_, coat)) if *coat == Coat::default())).collect()
    };
    let palettes: Vec<Palette> = level.layers.iter().map(palette).collect::<Result<_, Error>>()?;
    // Of the layers that matter, the one with the smallest cells sets the grid.
    let frames = level.layers.iter().zip(&palettes).filter(|(_, palette)| !palette.is_empty());
    let frame = frames.filter_map(|(layer, _)| layer.frame).max_by_key(|frame| frame.tiles().width());
    let (mut canvas, mut solids) = (Canvas::new(frame.unwrap_or(level.frame)), Vec::new());
    for (layer, palette) in level.layers.iter().zip(&palettes) {
        canvas.paint_tiles(layer, palette)?;
        let is_all_wall = layer.is_all_wall(reading);
        for object in &layer.objects {
            let coat = Coat { has_tile: false, ..Coat::new(layer, &object.kind, reading, is_all_wall)? };
            for outline in object.outlines.iter().filter(|_| coat != Coat::default()) {
                canvas.paint_outline(outline, coat)?;
                solids.extend((coat.is_wall || coat.weight.is_wall()).then_some(outline));
            }
        }
    }

    let (frame, entries) = (canvas.frame, canvas.closed_entries());
    let grid = canvas.into_grid(reading.walls.contains(&Walls::Empty))?;
    let entries = entries.into_iter().filter(|step| step.iter().all(|&cell| is_open(&grid, cell)));
    let both_ways = crossings(&grid, &frame, &solids)?.into_iter().map(|step| (step.map(Cell::from), false));
    let fences: Vec<_> = both_ways.chain(entries.map(|step| (step, true))).collect();
    let mut map = Map { frame: Some(frame), ..Map::new(level.format, grid) };
    for ([from, to], one_way) in fences {
        let fence = BuiltIn::Fence { from, to, one_way };
        map.finder.add_rule(fence.build(&map.grid, &[])?);
        map.rules.push(fence);
    }
    Ok(map)
}

struct Canvas {
    frame: Frame,
    bounds: Rect,
    coats: Vec<Coat>,
    paint: Paint,
}

impl Canvas {
    fn new(frame: Frame) -> Self {
        let bounds = frame.bounds();
        Self {
            frame,
            bounds,
            coats: vec![Coat::default(); bounds.width() * bounds.height()],
            paint: Paint::default(),
        }
    }

    fn cover(&mut self, cell: Cell, coat: Coat) {
        if self.bounds.contains(cell) {
            self.row_from(cell)[0].cover(coat);
        }
    }

    /// The coats from that of a cell, which is in bounds.
    fn row_from(&mut self, cell: Cell) -> &mut [Coat] {
        let (x, y) = (cell.x - self.bounds.min().x, cell.y - self.bounds.min().y);
        &mut self.coats[y as usize * self.bounds.width() + x as usize..]
    }

    fn paint_tiles(&mut self, layer: &Layer, palette: &Palette) -> Result<(), Error> {
        if palette.is_empty() {
            return Ok(());
        }
        let frame = self.frame;
        let own = layer.frame.filter(|&own| own != frame).map(|own| (own, own.reach()));
        for (tile, &coat) in layer.values().filter_map(|(tile, value)| Some((tile, palette.get(&value)?))) {
            let Some((own, reach)) = own else {
                self.cover(frame.cell_of_tile(tile), coat);
                continue;
            };
            let pixels = kurbo::Rect::from_center_size(own.point(tile), (2.0 * reach).to_size());
            let Some(near) = frame.cells_near(pixels).intersection(self.bounds) else { continue };
            self.paint.spend(near.width() * near.height())?;
            near.cells()
                .filter(|&cell| own.cell_at(frame.centre(cell)) == tile)
                .for_each(|cell| self.cover(cell, coat));
        }
        Ok(())
    }

    fn paint_outline(&mut self, outline: &Outline, coat: Coat) -> Result<(), Error> {
        let frame = self.frame;
        outline.only_cell(&frame).into_iter().for_each(|cell| self.cover(cell, coat));
        outline.scan(&frame, self.bounds, &mut |part| match part {
            Part::Inside(block) => {
                for y in block.min().y..=block.max().y {
                    let row = &mut self.row_from(Cell::new(block.min().x, y))[..block.width()];
                    row.iter_mut().for_each(|under| under.cover(coat));
                }
                self.paint.spend(block.width() * block.height())
            }
            Part::Rim(cell, edges) => {
                if outline.covers(&frame, cell, edges) {
                    self.cover(cell, coat);
                }
                self.paint.spend(RIM_WORK + 8 * edges.len())
            }
        })
    }

    /// Each step into a cell through a side that is closed.
    fn closed_entries(&self) -> Vec<[Cell; 2]> {
        let closed = self.bounds.cells().zip(&self.coats).filter(|(_, coat)| coat.closed != Sides::default());
        closed.flat_map(|(to, coat)| coat.closed.neighbours(to).map(move |from| [from, to])).collect()
    }

    fn into_grid(self, needs_tile: bool) -> Result<Grid<MapTile>, Error> {
        let Self { frame, bounds, coats, .. } = self;
        let mut cells = bounds.cells();
        let tile = |coat: Coat| {
            let is_on_map = cells.next().is_some_and(|cell| frame.tiles().contains(frame.tile_of_cell(cell)));
            let is_void = needs_tile && !coat.has_tile || !is_on_map;
            MapTile::from(if coat.is_wall || is_void { Tile::WALL } else { coat.weight })
        };
        let tiles = coats.into_iter().map(tile).collect();
        let grid = Grid::from_vec(bounds.width(), bounds.height(), tiles)?.with_origin(bounds.min())?;
        Ok(if let Some(layout) = frame.layout() { grid.with_hexes(layout)? } else { grid })
    }
}

fn is_open(grid: &Grid<MapTile>, cell: Cell) -> bool {
    grid.get(cell).is_some_and(|tile| !tile.tile.is_wall())
}

/// The steps between open cells that cross a shape, which is then too thin to be in either.
fn crossings(
    grid: &Grid<MapTile>,
    frame: &Frame,
    solids: &[&Outline],
) -> Result<BTreeSet<[[i32; 2]; 2]>, Error> {
    let mut steps = BTreeSet::new();
    for outline in solids {
        outline.scan(frame, grid.bounds(), &mut |part| {
            let Part::Rim(from, edges) = part else { return Ok(()) };
            let is_barred = |&to: &Cell| {
                is_open(grid, from)
                    && is_open(grid, to)
                    && grid.distance(Metric::Manhattan, from, to) == 1.0
                    && crosses(edges, Line::new(frame.point(from), frame.point(to)))
            };
            for to in grid.neighbours(from).filter(is_barred) {
                let [from, to] = [from, to].map(|cell| [cell.x, cell.y]);
                steps.insert([from.min(to), from.max(to)]);
            }
            Ok(())
        })?;
    }
    Ok(steps)
}
