//! One path on one array, which the engine reads in place.

use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use tilepath::{Cell, Finder};

use crate::convert::{Any, Extent, Number, invalid};
use crate::finder::moving;
use crate::grid::weigh;
use crate::path::Path;
use crate::work::{self, Gil};

/// The most cells that are searched with the GIL held.
const FEW_CELLS: usize = 1 << 14;

struct Question<'a, 'py> {
    ends: [&'a Any<'py>; 2],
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
    let question = Question { ends: [start, goal], diagonals, diagonal_cost };
    // In 32 bits, twice as many cells are read at a time. A marker that doesn't fit them is in no cell.
    let narrow = if f64::from(wall as f32) == wall || wall.is_nan() { wall as f32 } else { f32::INFINITY };
    if let Ok(weights) = weights.cast::<PyArray2<f32>>() {
        question.answer(weights.try_readonly()?, move |&value| weigh(value, narrow).into())
    } else if let Ok(weights) = weights.cast::<PyArray2<u8>>() {
        question.answer(weights.try_readonly()?, move |&value| weigh(value.into(), narrow).into())
    } else {
        question.answer(weights.extract()?, move |&value| weigh(value, wall))
    }
}

impl Question<'_, '_> {
    fn answer<N: Element + Copy>(
        self,
        weights: PyReadonlyArray2<'_, N>,
        read: impl Fn(&N) -> f64 + Send + Sync + 'static,
    ) -> PyResult<Path> {
        let (py, tiles, height, width) =
            (weights.py(), weights.as_slice()?, weights.shape()[0], weights.shape()[1]);
        let last = Cell::new(width as i32 - 1, height as i32 - 1);
        let extent = Extent { is_voxel: false, first: Cell::default(), last };
        let (start, goal) = (extent.cell_within(self.ends[0])?, extent.cell_within(self.ends[1])?);
        let finder = moving(Finder::reading(read), self.diagonals, self.diagonal_cost)?;
        let gil = if tiles.len() > FEW_CELLS { Gil::Shared } else { Gil::Kept };
        let answer = gil.whole(py, || finder.find_once_while(width, tiles, start, goal, work::listener()))?;
        Ok(Path::new(answer.map_err(invalid)?.map_err(|failure| extent.failure(py, failure))?, extent))
    }
}
