//! Turns the engine's failures into Python's exceptions.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilepath::{Cell, Error, NoPath, Tile};

use crate::convert::{self, Any, Extent, invalid};
use crate::path::Path;

/// An exception of one of the classes in `tilepath._errors`.
pub fn exception<'py>(
    py: Python<'py>,
    class: &str,
    message: String,
    fields: impl FnOnce(&Bound<'py, PyDict>) -> PyResult<()>,
) -> PyErr {
    let build = || {
        let keywords = PyDict::new(py);
        fields(&keywords)?;
        py.import("tilepath._errors")?.getattr(class)?.call((message,), Some(&keywords))
    };
    build().map_or_else(|error| error, PyErr::from_value)
}

impl Extent {
    /// A `NoPath`, or a `ValueError` for bad input.
    pub fn failure(self, py: Python<'_>, failure: NoPath) -> PyErr {
        let (class, cell) = match failure {
            NoPath::OutOfBounds { cell, .. } => return self.off_grid(py, cell),
            NoPath::BadWeight { cell, weight } => return bad_weight(Some(cell), weight),
            NoPath::StartBlocked { cell, .. } => ("StartBlocked", Some(cell)),
            NoPath::GoalBlocked { cell, .. } => ("GoalBlocked", Some(cell)),
            NoPath::StepBlocked { to, .. } => ("StepBlocked", Some(to)),
            NoPath::OverBudget { .. } => ("OverBudget", None),
            NoPath::Partial(_) => ("Partial", None),
            NoPath::Unreachable { .. } => ("Unreachable", None),
            NoPath::OffPath => ("OffPath", None),
            bad_input => return invalid(bad_input),
        };
        exception(py, class, failure.to_string(), |fields| {
            fields.set_item("cell", cell.map(|cell| self.tuple(py, cell)).transpose()?)?;
            fields.set_item("rule", failure.blocker().map(|by| by.name()))?;
            fields.set_item("effort", failure.effort().map(convert::effort))?;
            fields.set_item("closest", failure.into_closest().ok().map(|path| Path::new(path, self)))
        })
    }

    /// Reads a cell that must be on the grid.
    #[inline]
    pub fn cell_within(self, value: &Any<'_>) -> PyResult<Cell> {
        let cell = self.cell(value)?;
        if self.contains(cell) { Ok(cell) } else { Err(self.off_grid(value.py(), cell)) }
    }

    pub fn off_grid(self, py: Python<'_>, cell: Cell) -> PyErr {
        let mut message = Error::OutOfBounds { cell, first: self.first, last: self.last }.to_string();
        let Cell { x, y, z } = cell;
        let (swapped, cells, arrays) = match self.is_voxel {
            true => (Cell { x: z, y, z: x }, "(x, y, z)", "[z, y, x]"),
            false => (Cell::new(y, x), "(x, y)", "[y, x]"),
        };
        if self.contains(swapped) {
            message +=
                &format!("; swapped, {swapped} would fit: cells are {cells}, though arrays are {arrays}");
        } else if x.min(y).min(z) < 0 && self.first == Cell::default() {
            message += "; a negative coordinate doesn't count from the end";
        }
        exception(py, "OutOfBounds", message, |fields| fields.set_item("cell", self.tuple(py, cell)?))
    }
}

/// Says how to mark walls, if the number is one that other libraries mark them with.
pub fn bad_weight(cell: Option<Cell>, weight: f64) -> PyErr {
    let place = cell.map(|cell| format!("at {cell}, ")).unwrap_or_default();
    let advice = match weight {
        _ if weight.is_nan() => "; if an array marks walls with NaN, pass wall=math.nan".to_owned(),
        ..=0.0 => {
            format!(
                "; if {weight} means a wall, write tilepath.WALL for it, or pass wall={weight} to Grid.from_array or tilepath.find"
            )
        }
        _ => String::new(),
    };
    invalid(format!("{place}{}{advice}", Error::BadWeight(weight)))
}

pub fn tile(cell: Option<Cell>, weight: f64) -> PyResult<Tile> {
    Tile::new(weight).map_err(|_| bad_weight(cell, weight))
}
