//! Grids of weights and named layers.

use tilepath::{Axis, Cell, Point, Shape, Tile, limits};
use tilepath_maps::{MapTile, shape_named};
use wasm_bindgen::prelude::*;

use crate::request::METRICS;
use crate::script::read;
use crate::wire::{List, Reader, Reply, reply};

type Tiles = tilepath::Grid<MapTile>;

#[wasm_bindgen]
#[derive(Clone)]
pub struct Grid {
    pub(crate) tiles: Tiles,
    /// Only ever added to, since rules hold on to a layer's place.
    pub(crate) layers: Vec<String>,
}

impl Grid {
    /// A cell's place among the tiles, or -1 for none.
    pub fn index(&self, cell: Option<Cell>) -> f64 {
        let (first, width, height) = (self.tiles.origin(), self.tiles.width(), self.tiles.height());
        let index =
            |at: Cell| ((at.z - first.z) * height as i32 + at.y - first.y) * width as i32 + at.x - first.x;
        cell.map_or(-1, index).into()
    }

    /// Takes the shape's name, the origin, and whether each axis wraps.
    fn arranged(
        floors: &mut dyn Iterator<Item = Result<Tiles, tilepath::Error>>,
        layout: &[f64],
    ) -> Result<Self, JsError> {
        let wire = &mut Reader::new(layout);
        let mut tiles = match shape_named(&wire.text())? {
            Shape::Voxel => Tiles::stack(floors)?,
            flat => {
                let tiles = floors.next().unwrap_or(Err(tilepath::Error::EmptyGrid))?;
                if let Shape::Hex(layout) = flat { tiles.with_hexes(layout)? } else { tiles }
            }
        };
        tiles = tiles.with_origin(wire.cell())?;
        for axis in [Axis::X, Axis::Y, Axis::Z] {
            tiles = if wire.flag() { tiles.with_wrap(axis)? } else { tiles };
        }
        Ok(Self { tiles, layers: Vec::new() })
    }
}

fn write(tile: &mut MapTile, layer: i32, value: f64) -> Result<(), tilepath::Error> {
    match usize::try_from(layer) {
        Ok(layer) => tile.set_layer(layer, value),
        Err(_) => tile.tile = Tile::new(value)?,
    }
    Ok(())
}

/// A `layer` of -1 stands for the weights.
#[wasm_bindgen]
impl Grid {
    #[wasm_bindgen(js_name = fromWeights)]
    pub fn from_weights(
        width: usize,
        height: usize,
        weights: &[f64],
        layout: &[f64],
    ) -> Result<Self, JsError> {
        limits::check_size(width, height)?;
        let floor = |weights: &[f64]| {
            let mut tiles = Vec::with_capacity(weights.len());
            weights.iter().try_for_each(|&weight| Tile::new(weight).map(|tile| tiles.push(tile.into())))?;
            Tiles::from_vec(width, height, tiles)
        };
        Self::arranged(&mut weights.chunks(width * height).map(floor), layout)
    }

    /// `rows` are those of all the floors, `height` to each. The legend is a list of code points with their weights.
    #[wasm_bindgen(js_name = fromRows)]
    pub fn from_rows(
        rows: Vec<String>,
        height: usize,
        legend: &[f64],
        layout: &[f64],
    ) -> Result<Self, JsError> {
        let legend = Reader::new(legend).list(|wire| (wire.number() as u32, wire.number()));
        legend.iter().try_for_each(|entry| Tile::new(entry.1).map(drop))?;
        let tile = |symbol: char| match legend.iter().find(|entry| entry.0 == symbol as u32) {
            Some(entry) => Tile::new(entry.1).ok().map(MapTile::from),
            None => Tile::from_symbol(symbol).map(MapTile::from),
        };
        Self::arranged(
            &mut rows.chunks(height.max(1)).map(|floor| Tiles::from_rows_with(floor, tile)),
            layout,
        )
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    #[wasm_bindgen(js_name = addLayer)]
    pub fn add_layer(&mut self, name: String) {
        self.layers.push(name);
    }

    /// NaN off the grid.
    pub fn get(&self, x: i32, y: i32, z: i32, layer: i32) -> f64 {
        self.tiles.get((x, y, z)).map_or(f64::NAN, |tile| read(tile, layer))
    }

    /// Putting back the value that is there is no edit, so it costs the finders nothing.
    pub fn set(&mut self, x: i32, y: i32, z: i32, layer: i32, value: f64) -> Result<(), JsError> {
        self.tiles.check_cell((x, y, z))?;
        if self.get(x, y, z, layer) != value {
            self.tiles.get_mut((x, y, z)).map(|tile| write(tile, layer, value)).transpose()?;
        }
        Ok(())
    }

    pub fn fill(&mut self, area: &[f64], weight: f64) -> Result<(), JsError> {
        let new = Tile::new(weight)?;
        self.tiles.edit(Reader::new(area).rect(), |_, tile| tile.tile = new);
        Ok(())
    }

    pub fn values(&self, layer: i32) -> Vec<f64> {
        self.tiles.tiles().iter().map(|tile| read(tile, layer)).collect()
    }

    #[wasm_bindgen(js_name = setValues)]
    pub fn set_values(&mut self, layer: i32, values: &[f64]) -> Result<(), JsError> {
        if layer < 0 {
            values.iter().try_for_each(|&weight| Tile::new(weight).map(drop))?;
        }
        self.tiles.cells().zip(values).try_for_each(|(at, &value)| self.set(at.x, at.y, at.z, layer, value))
    }

    #[wasm_bindgen(js_name = addLink)]
    pub fn add_link(&mut self, ends: &[f64], cost: f64) -> Result<(), JsError> {
        let wire = &mut Reader::new(ends);
        Ok(self.tiles.add_link(wire.cell(), wire.cell(), cost)?)
    }

    #[wasm_bindgen(js_name = removeLink)]
    pub fn remove_link(&mut self, ends: &[f64]) -> Option<f64> {
        let wire = &mut Reader::new(ends);
        self.tiles.remove_link(wire.cell(), wire.cell())
    }

    pub fn links(&self) -> Reply {
        reply(List(self.tiles.links()))
    }

    pub fn neighbours(&self, x: i32, y: i32, z: i32) -> Reply {
        reply(List(self.tiles.neighbours((x, y, z))))
    }

    /// Takes the metric and the two cells.
    pub fn distance(&self, numbers: &[f64]) -> f64 {
        let wire = &mut Reader::new(numbers);
        self.tiles.distance(wire.pick(&METRICS).unwrap_or_default(), wire.cell(), wire.cell())
    }

    pub fn centre(&self, x: i32, y: i32, z: i32) -> Reply {
        reply(self.tiles.shape().centre((x, y, z)))
    }

    pub fn nearest(&self, x: f64, y: f64, z: f64) -> Reply {
        reply(self.tiles.shape().nearest(Point { x, y, z }))
    }

    #[wasm_bindgen(js_name = toAxial)]
    pub fn to_axial(&self, x: i32, y: i32) -> Reply {
        let Shape::Hex(layout) = self.tiles.shape() else { return reply(Cell::new(x, y)) };
        reply(Cell::from(layout.to_axial((x, y))))
    }

    #[wasm_bindgen(js_name = toCell)]
    pub fn to_cell(&self, q: i32, r: i32) -> Reply {
        reply(if let Shape::Hex(layout) = self.tiles.shape() {
            layout.to_cell(q, r)
        } else {
            Cell::new(q, r)
        })
    }
}
