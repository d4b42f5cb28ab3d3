//! One path on one array. The grid holds the array's own numbers, since setting up is most of the work.

use numpy::{Element, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use tilepath::{Finder, Request, Search};

use crate::convert::{Any, Extent, Number};
use crate::finder::moving;
use crate::grid::{of_shape, weigh};
use crate::path::Path;
use crate::work::Gil;

/// The most cells that are read with the GIL held.
const FEW_CELLS: usize = 1 << 14;

struct Question<'a, 'py> {
    start: &'a Any<'py>,
    goal: &'a Any<'py>,
    wall: f64,
    diagonals: &'a str,
    diagonal_cost: Number<f64>,
}

#[pyfunction]
pub fn find_once<'py>(
    weights: &Any<'py>,
    start: &Any<'py>,
    goal: &Any<'py>,
    wall: f64,
    diagonals: &str,
    diagonal_cost: Number<f64>,
) -> PyResult<Path> {
    let question = Question { start, goal, wall, diagonals, diagonal_cost };
    if let Ok(weights) = weights.extract() {
        question.answer::<f32>(weights)
    } else if let Ok(weights) = weights.extract() {
        question.answer::<u8>(weights)
    } else {
        question.answer::<f64>(weights.extract()?)
    }
}

impl Question<'_, '_> {
    fn answer<N: Element + Copy + Into<f64>>(self, weights: PyReadonlyArrayDyn<'_, N>) -> PyResult<Path> {
        let (py, wall) = (weights.py(), self.wall);
        let grid = of_shape(weights.shape(), weights.as_slice()?.to_vec())?;
        let finder = Finder::reading(move |&value: &N| weigh(value.into(), wall));
        let (finder, extent) = (moving(finder, self.diagonals, self.diagonal_cost)?, Extent::of(&grid));
        let mut search = Search::new(Request::new(extent.cell(self.start)?, extent.cell(self.goal)?));
        if extent.len() > FEW_CELLS {
            Gil::Shared.whole(py, || finder.readiness(&grid))?;
        }
        let answer = Gil::Shared.sliced(py, |budget| search.advance(&finder, &grid, budget))?;
        answer.map(|path| Path::new(path, extent)).map_err(|failure| extent.failure(py, failure))
    }
}
