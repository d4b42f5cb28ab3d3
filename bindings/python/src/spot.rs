//! What a Python function is shown of a cell.

use std::sync::atomic::{AtomicU64, Ordering};

use pyo3::prelude::*;
use scoped_tls_hkt::scoped_thread_local;
use tilepath::{Cell, Terrain};
use tilepath_maps::{MapTile, layer_index};

use crate::convert::{self, Any, Number, Tuple, invalid};
use crate::grid::Grid;

/// Gives the tile at an offset from the spot of this number, or with no offset, its neighbours.
type Look<'a> = &'a dyn Fn(u64, Option<[i32; 3]>) -> Option<Vec<MapTile>>;

// The engine must see each look around a spot, to know what an edit can affect. Its spots are
// borrowed, so they are lent to Python's, by number, for the length of a call.
scoped_thread_local!(static LOOK: for<'a> Look<'a>);

/// What a cell holds: a weight, and a value in each of the grid's layers.
#[pyclass(frozen, subclass, module = "tilepath")]
pub struct Tile {
    pub tile: MapTile,
    pub grid: Py<Grid>,
}

#[pymethods]
impl Tile {
    /// The weight that the grid holds, or `WALL`.
    #[getter]
    fn weight(&self) -> f64 {
        self.tile.weight()
    }

    /// The value in one of the grid's layers.
    fn layer(&self, py: Python<'_>, name: &str) -> PyResult<f64> {
        Ok(self.tile.layer(layer_index(&self.grid.get().state.read(py)?.layers, name).map_err(invalid)?))
    }
}

/// A cell as a rule sees it: where it is, its tile, and the tiles near it.
#[pyclass(frozen, extends = Tile, module = "tilepath")]
pub struct Spot {
    cell: Cell,
    number: u64,
    /// Whether the mover starts on this cell. It is always false for a rule that isn't live.
    #[pyo3(get)]
    is_start: bool,
}

/// Calls `function` with one spot or two.
pub fn show<'py>(
    function: &Bound<'py, PyAny>,
    grid: &Py<Grid>,
    spots: &[tilepath::Spot<'_, MapTile>],
) -> PyResult<Bound<'py, PyAny>> {
    static SPOTS: AtomicU64 = AtomicU64::new(0);
    let (py, first) = (function.py(), SPOTS.fetch_add(2, Ordering::Relaxed));
    let shown = |index: usize| {
        let spot = spots[index];
        let tile = PyClassInitializer::from(Tile { tile: spot.tile().clone(), grid: grid.clone_ref(py) });
        let (cell, number, is_start) = (spot.cell(), first + index as u64, spot.is_start());
        Py::new(py, tile.add_subclass(Spot { cell, number, is_start }))
    };
    let look = |number: u64, offset: Option<[i32; 3]>| -> Option<Vec<MapTile>> {
        let spot = spots.get(usize::try_from(number.checked_sub(first)?).ok()?)?;
        Some(match offset {
            Some([dx, dy, dz]) => spot.near_3d(dx, dy, dz).into_iter().cloned().collect(),
            None => spot.neighbours().cloned().collect(),
        })
    };
    LOOK.set(&look, || match spots.len() {
        1 => function.call1((shown(0)?,)),
        _ => function.call1((shown(0)?, shown(1)?)),
    })
}

#[pymethods]
impl Spot {
    /// Where this is.
    #[getter]
    fn cell<'py>(this: &Bound<'py, Self>) -> PyResult<Tuple<'py>> {
        this.as_super().get().grid.get().extent.tuple(this.py(), this.get().cell)
    }

    /// The column.
    #[getter]
    fn x(&self) -> i32 {
        self.cell.x
    }

    /// The row.
    #[getter]
    fn y(&self) -> i32 {
        self.cell.y
    }

    /// The floor, which is 0 except among voxels.
    #[getter]
    fn z(&self) -> i32 {
        self.cell.z
    }

    /// The tile at this offset, or `None` off the grid. It works only while the rule is being asked.
    #[pyo3(signature = (dx, dy, dz = Number(0)), text_signature = "($self, dx, dy, dz=0)")]
    fn near(
        this: &Bound<'_, Self>,
        dx: Number<i32>,
        dy: Number<i32>,
        dz: Number<i32>,
    ) -> PyResult<Option<Tile>> {
        Ok(look(this, Some([dx.0, dy.0, dz.0]))?.pop())
    }

    /// The tiles of the adjacent cells, diagonals included. As `near`, only while being asked.
    fn neighbours(this: &Bound<'_, Self>) -> PyResult<Vec<Tile>> {
        look(this, None)
    }

    /// The distance from here to a cell, which heeds the grid's shape and wrapping.
    fn distance(this: &Bound<'_, Self>, metric: &str, cell: &Any<'_>) -> PyResult<f64> {
        let (grid, metric) = (this.as_super().get().grid.get(), convert::metric(metric)?);
        Ok(grid.state.read(this.py())?.tiles.distance(metric, this.get().cell, grid.extent.cell(cell)?))
    }
}

fn look(spot: &Bound<'_, Spot>, offset: Option<[i32; 3]>) -> PyResult<Vec<Tile>> {
    let tiles = LOOK.is_set().then(|| LOOK.with(|look| look(spot.get().number, offset))).flatten();
    let tiles = tiles.ok_or_else(|| invalid("a spot can look around only while its rule is being asked"))?;
    let grid = &spot.as_super().get().grid;
    Ok(tiles.into_iter().map(|tile| Tile { tile, grid: grid.clone_ref(spot.py()) }).collect())
}
