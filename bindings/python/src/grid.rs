//! A grid of weights and layers.

use std::collections::HashMap;
use std::iter::zip;

use num_traits::Float;
use numpy::{PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;
use tilepath::{Axis, Cell, Shape, Terrain, Tile, WALL, limits};
use tilepath_maps::{MapTile, layer_index, shape_name, shape_named};

use crate::convert::{self, Any, Extent, Number, Tuple, invalid, named};
use crate::failure::{bad_weight, tile};
use crate::lock::Lock;

pub type Tiles = tilepath::Grid<MapTile>;

const AXES: [(&str, Axis); 3] = [("x", Axis::X), ("y", Axis::Y), ("z", Axis::Z)];

#[pyclass(frozen, module = "tilepath._native")]
pub struct Grid {
    pub extent: Extent,
    pub state: Lock<State>,
}

pub struct State {
    pub tiles: Tiles,
    pub layers: Vec<String>,
    /// How many cells have been edited so far, by which a finder tells whether catching up will be brief.
    pub edited: u64,
}

/// Where the values of a grid are read or written: its weights, or the layer at an index.
#[derive(Clone, Copy)]
struct Plane(Option<usize>);

impl Plane {
    fn of(state: &State, layer: Option<&str>) -> PyResult<Self> {
        layer.map(|name| layer_index(&state.layers, name)).transpose().map(Self).map_err(invalid)
    }

    fn get(self, state: &State, cell: Cell) -> f64 {
        state.tiles.get(cell).map_or(WALL, |tile| self.0.map_or(tile.weight(), |layer| tile.layer(layer)))
    }

    /// Writes all the values, or none if one is bad. Only those that differ count as edits.
    fn set(self, state: &mut State, values: impl Iterator<Item = (Cell, f64)> + Clone) -> PyResult<()> {
        if self.0.is_none() {
            values.clone().try_for_each(|(cell, weight)| tile(Some(cell), weight).map(drop))?;
        }
        for (cell, value) in values {
            if self.get(state, cell).to_bits() != value.to_bits()
                && let Some(place) = state.tiles.get_mut(cell)
            {
                match self.0 {
                    Some(layer) => place.set_layer(layer, value),
                    None => place.tile = tile(Some(cell), value)?,
                }
                state.edited += 1;
            }
        }
        Ok(())
    }
}

/// Checks an array's shape before anything of that size is made.
#[pyfunction]
pub fn check_size(shape: Vec<Number<usize>>) -> PyResult<()> {
    match shape[..] {
        [height, width] => limits::check_size(width.0, height.0).map_err(invalid),
        [depth, height, width] => limits::check_volume(width.0, height.0, depth.0).map_err(invalid),
        _ => Err(invalid(format!(
            "expected an array of 2 dimensions, [y, x], or of 3 for voxels, [z, y, x], but found {}",
            shape.len()
        ))),
    }
}

/// A grid of the values of an array of this shape.
fn of_shape(shape: &[usize], values: Vec<MapTile>) -> PyResult<Tiles> {
    let mut values = values.into_iter();
    match *shape {
        [height, width] => Tiles::from_vec(width, height, values.collect()),
        [depth, height, width] => Tiles::stack(
            (0..depth)
                .map(|_| Tiles::from_vec(width, height, values.by_ref().take(width * height).collect())),
        ),
        _ => Err(tilepath::Error::EmptyGrid),
    }
    .map_err(invalid)
}

/// Reads a number from an array in which `wall`, which may be NaN, marks the walls.
#[inline]
pub fn weigh<F: Float>(value: F, wall: F) -> F {
    if (value == wall) | (value.is_nan() & wall.is_nan()) { F::infinity() } else { value }
}

/// The keywords that say what kind of world a grid is.
#[derive(FromPyObject)]
pub struct World<'py>(Option<String>, Option<Any<'py>>, Vec<String>);

impl World<'_> {
    fn apply(self, mut tiles: Tiles) -> PyResult<Grid> {
        let Self(shape, origin, wrap) = self;
        match shape.map(|name| shape_named(&name)).transpose().map_err(invalid)? {
            Some(Shape::Hex(layout)) => tiles = tiles.with_hexes(layout).map_err(invalid)?,
            Some(shape) if shape != tiles.shape() => {
                return Err(invalid(
                    "voxels, and only voxels, are made of floors: an array [z, y, x], or from_floors",
                ));
            }
            _ => {}
        }
        if let Some(origin) = origin {
            let origin = Extent::of(&tiles).cell(&origin)?;
            tiles = tiles.with_origin(origin).map_err(invalid)?;
        }
        for axis in wrap {
            tiles = tiles.with_wrap(named("axis", &axis, &AXES)?).map_err(invalid)?;
        }
        Ok(Grid::new(tiles, Vec::new()))
    }
}

impl Grid {
    pub fn new(tiles: Tiles, layers: Vec<String>) -> Self {
        Self { extent: Extent::of(&tiles), state: Lock::new("grid", State { tiles, layers, edited: 0 }) }
    }

    fn block(&self, first: &Any<'_>, last: &Any<'_>) -> PyResult<Extent> {
        let (first, last) = (self.extent.cell_within(first)?, self.extent.cell_within(last)?);
        Ok(Extent { first, last, ..self.extent })
    }
}

#[pymethods]
impl Grid {
    #[staticmethod]
    fn from_array(weights: PyReadonlyArrayDyn<'_, f64>, wall: f64, world: World<'_>) -> PyResult<Self> {
        let values = weights.as_slice()?;
        let read = |&value| Tile::new(weigh(value, wall));
        let tiles = values.iter().map(|value| read(value).unwrap_or_default().into()).collect();
        let grid = world.apply(of_shape(weights.shape(), tiles)?)?;
        if let Some(bad) = values.iter().position(|value| read(value).is_err()) {
            return Err(bad_weight(grid.state.read(weights.py())?.tiles.cells().nth(bad), values[bad]));
        }
        Ok(grid)
    }

    #[staticmethod]
    fn from_text(
        floors: Vec<Vec<String>>,
        is_voxel: bool,
        legend: HashMap<char, Number<f64>>,
        world: World<'_>,
    ) -> PyResult<Self> {
        let legend = legend.into_iter().map(|(symbol, weight)| Ok((symbol, tile(None, weight.0)?)));
        let legend: HashMap<char, Tile> = legend.collect::<PyResult<_>>()?;
        let read = |symbol| legend.get(&symbol).copied().or(Tile::from_symbol(symbol)).map(MapTile::from);
        let mut floors = floors.into_iter().map(|rows| Tiles::from_rows_with(rows, read));
        let tiles = if is_voxel { None } else { floors.next() }.unwrap_or_else(|| Tiles::stack(floors));
        world.apply(tiles.map_err(invalid)?)
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let state = self.state.read(py)?;
        Ok(Self::new(state.tiles.clone(), state.layers.clone()))
    }

    /// The first cell and the last.
    #[getter]
    fn corners<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.extent.list(py, [self.extent.first, self.extent.last])
    }

    #[getter]
    fn shape(&self, py: Python<'_>) -> PyResult<&'static str> {
        Ok(shape_name(self.state.read(py)?.tiles.shape()))
    }

    #[getter]
    fn wrap(&self, py: Python<'_>) -> PyResult<Vec<&'static str>> {
        let state = self.state.read(py)?;
        Ok(AXES.into_iter().filter(|axis| state.tiles.wraps(axis.1)).map(|axis| axis.0).collect())
    }

    #[getter]
    fn layers(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        Ok(self.state.read(py)?.layers.clone())
    }

    fn add_layer(&self, py: Python<'_>, name: String) -> PyResult<()> {
        let layers = &mut self.state.write(py)?.layers;
        if !layers.contains(&name) {
            layers.push(name);
        }
        Ok(())
    }

    fn contains(&self, cell: &Any<'_>) -> PyResult<bool> {
        Ok(self.extent.contains(self.extent.cell(cell)?))
    }

    fn get(&self, py: Python<'_>, layer: Option<&str>, cell: &Any<'_>) -> PyResult<f64> {
        let (cell, state) = (self.extent.cell_within(cell)?, self.state.read(py)?);
        Ok(Plane::of(&state, layer)?.get(&state, cell))
    }

    fn set(&self, py: Python<'_>, layer: Option<&str>, cell: &Any<'_>, value: Number<f64>) -> PyResult<()> {
        let (cell, mut state) = (self.extent.cell_within(cell)?, self.state.write(py)?);
        Plane::of(&state, layer)?.set(&mut state, std::iter::once((cell, value.0)))
    }

    /// The values from one corner to the other.
    fn get_block<'py>(
        &self,
        layer: Option<&str>,
        first: &Any<'py>,
        last: &Any<'py>,
    ) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
        let (block, state) = (self.block(first, last)?, self.state.read(first.py())?);
        let plane = Plane::of(&state, layer)?;
        block.array(first.py(), block.map(|cell| plane.get(&state, cell)))
    }

    /// Writes the values from one corner to the other.
    fn set_block(
        &self,
        layer: Option<&str>,
        first: &Any<'_>,
        last: &Any<'_>,
        values: PyReadonlyArrayDyn<'_, f64>,
    ) -> PyResult<()> {
        let (block, mut state) = (self.block(first, last)?, self.state.write(first.py())?);
        let Extent { first, last, .. } = block;
        let rows = (first.z..=last.z).flat_map(|z| (first.y..=last.y).map(move |y| (y, z)));
        let cells = rows.flat_map(|(y, z)| (first.x..=last.x).map(move |x| Cell { x, y, z }));
        Plane::of(&state, layer)?.set(&mut state, zip(cells, values.as_slice()?.iter().copied()))
    }

    fn add_link(&self, py: Python<'_>, start: &Any<'_>, end: &Any<'_>, cost: Number<f64>) -> PyResult<()> {
        let (start, end) = (self.extent.cell_within(start)?, self.extent.cell_within(end)?);
        let mut state = self.state.write(py)?;
        state.edited += 2;
        state.tiles.add_link(start, end, cost.0).map_err(invalid)
    }

    fn remove_link(&self, py: Python<'_>, start: &Any<'_>, end: &Any<'_>) -> PyResult<Option<f64>> {
        let (start, end) = (self.extent.cell_within(start)?, self.extent.cell_within(end)?);
        let mut state = self.state.write(py)?;
        state.edited += 2;
        Ok(state.tiles.remove_link(start, end))
    }

    fn links<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Tuple<'py>, Tuple<'py>, f64)>> {
        let spell =
            |(start, end, cost)| Ok((self.extent.tuple(py, start)?, self.extent.tuple(py, end)?, cost));
        self.state.read(py)?.tiles.links().map(spell).collect()
    }

    fn neighbours<'py>(&self, cell: &Any<'py>) -> PyResult<Bound<'py, PyList>> {
        let (py, cell) = (cell.py(), self.extent.cell_within(cell)?);
        self.extent.list(py, self.state.read(py)?.tiles.neighbours(cell))
    }

    fn distance(&self, py: Python<'_>, metric: &str, a: &Any<'_>, b: &Any<'_>) -> PyResult<f64> {
        let (a, b) = (self.extent.cell(a)?, self.extent.cell(b)?);
        Ok(self.state.read(py)?.tiles.distance(convert::metric(metric)?, a, b))
    }

    fn centre<'py>(&self, cell: &Any<'py>) -> PyResult<Tuple<'py>> {
        let (py, cell) = (cell.py(), self.extent.cell(cell)?);
        self.extent.point(py, self.state.read(py)?.tiles.shape().centre(cell))
    }

    fn nearest<'py>(&self, py: Python<'py>, point: Vec<Number<f64>>) -> PyResult<Tuple<'py>> {
        let [x, y, z] = match point[..] {
            [Number(x), Number(y)] => [x, y, 0.0],
            [Number(x), Number(y), Number(z)] => [x, y, z],
            _ => return Err(invalid("a point is (x, y), or (x, y, z) among voxels")),
        };
        self.extent.tuple(py, self.state.read(py)?.tiles.shape().nearest(tilepath::Point { x, y, z }))
    }

    fn unwrapped<'py>(&self, start: &Any<'py>, end: &Any<'py>) -> PyResult<Tuple<'py>> {
        let (py, start, end) = (start.py(), self.extent.cell_within(start)?, self.extent.cell_within(end)?);
        self.extent.tuple(py, self.state.read(py)?.tiles.unwrapped(start, end))
    }

    /// A hex's axial coordinates, or the other way round.
    fn axial(&self, py: Python<'_>, place: &Any<'_>, is_to_cell: bool) -> PyResult<(i32, i32)> {
        let place = self.extent.cell(place)?;
        match self.state.read(py)?.tiles.shape() {
            Shape::Hex(layout) if is_to_cell => Ok(layout.to_cell(place.x, place.y).into()),
            Shape::Hex(layout) => Ok(layout.to_axial(place)),
            _ => Err(invalid("only hexes have axial coordinates")),
        }
    }
}
