//! Numbers, names and cells, from Python and back.

use std::fmt::Display;

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString, PyTuple};
use tilepath::{Cell, Effort, Grid, Metric, Point, Shape};

pub type Any<'py> = Bound<'py, PyAny>;

/// A cell or a point, as Python is given it.
pub type Tuple<'py> = Bound<'py, PyTuple>;

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// A number that is a `ValueError` when out of range, where PyO3 would raise `OverflowError`.
#[derive(Clone, Copy)]
pub struct Number<N>(pub N);

impl<'a, 'py, N: FromPyObject<'a, 'py>> FromPyObject<'a, 'py> for Number<N> {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        N::extract(value).map(Self).map_err(|error| match error.into() {
            error if !error.is_instance_of::<PyOverflowError>(value.py()) => error,
            _ if value.lt(0).unwrap_or(false) => invalid(format!("{} is too small here", *value)),
            _ => invalid(format!("{} is too large here", *value)),
        })
    }
}

/// The one of `choices` that has this name.
pub fn named<V: Copy>(kind: &str, name: &str, choices: &[(&str, V)]) -> PyResult<V> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        invalid(format!("unknown {kind} {name:?}: use one of {}", names.join(", ")))
    })
}

pub fn metric(name: &str) -> PyResult<Metric> {
    use Metric::{Chebyshev, Euclidean, Manhattan};
    named("metric", name, &[("manhattan", Manhattan), ("chebyshev", Chebyshev), ("euclidean", Euclidean)])
}

/// The fields of Python's `Effort`.
pub type EffortFields = (&'static str, u64, u64, bool);

pub fn effort(effort: Effort) -> EffortFields {
    (effort.engine.name(), effort.expanded, effort.work, effort.is_hurried)
}

/// What never changes of a grid, and is all that it takes to spell its cells and lay out its arrays.
#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    pub is_voxel: bool,
    pub first: Cell,
    pub last: Cell,
}

impl Extent {
    pub fn of<T>(grid: &Grid<T>) -> Self {
        let (first, is_voxel) = (grid.origin(), grid.shape() == Shape::Voxel);
        Self { is_voxel, first, last: grid.bounds().max().on_floor(first.z + grid.depth() as i32 - 1) }
    }

    /// Reads a cell, which may be off the grid.
    #[inline]
    pub fn cell(self, value: &Any<'_>) -> PyResult<Cell> {
        let (count, mut numbers) = (self.axes(), [0; 3]);
        match value.cast::<PyTuple>() {
            Ok(tuple) if tuple.len() == count => {
                for (number, item) in numbers.iter_mut().zip(tuple.iter_borrowed()) {
                    *number = coordinate(&item).map_err(|cause| self.not_a_cell(value, cause))?;
                }
            }
            _ => {
                let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
                if is_text || !value.hasattr("__getitem__")? || value.len().is_err() {
                    return Err(PyTypeError::new_err(self.expected(value)));
                }
                if value.len()? != count {
                    return Err(invalid(self.expected(value)));
                }
                for (axis, number) in numbers[..count].iter_mut().enumerate() {
                    let item =
                        value.get_item(axis).map_err(|_| PyTypeError::new_err(self.expected(value)))?;
                    *number = coordinate(&item).map_err(|cause| self.not_a_cell(value, cause))?;
                }
            }
        }
        Ok(numbers.into())
    }

    pub fn cells(self, values: &Any<'_>) -> PyResult<Vec<Cell>> {
        let read = |value: Any<'_>| {
            self.cell(&value).map_err(|error| match value.extract::<f64>() {
                Ok(_) => PyTypeError::new_err(format!("expected a cell, but found the number {value}; if the cells are meant as a list, put them in one")),
                Err(_) => error,
            })
        };
        values.try_iter()?.map(|value| read(value?)).collect()
    }

    fn expected(self, value: &Any<'_>) -> String {
        let axes = if self.is_voxel { "(x, y, z)" } else { "(x, y)" };
        format!("on this grid a cell is {axes}, in whole numbers, but found {value:?}")
    }

    fn not_a_cell(self, value: &Any<'_>, cause: PyErr) -> PyErr {
        if cause.is_instance_of::<PyTypeError>(value.py()) {
            PyTypeError::new_err(self.expected(value))
        } else {
            invalid(format!("{}: {}", self.expected(value), cause.value(value.py())))
        }
    }

    pub fn axes(self) -> usize {
        2 + usize::from(self.is_voxel)
    }

    #[inline]
    pub fn tuple(self, py: Python<'_>, Cell { x, y, z }: Cell) -> PyResult<Tuple<'_>> {
        if self.is_voxel { (x, y, z).into_pyobject(py) } else { (x, y).into_pyobject(py) }
    }

    pub fn point(self, py: Python<'_>, Point { x, y, z }: Point) -> PyResult<Tuple<'_>> {
        PyTuple::new(py, &[x, y, z][..self.axes()])
    }

    pub fn list(self, py: Python<'_>, cells: impl IntoIterator<Item = Cell>) -> PyResult<Bound<'_, PyList>> {
        let list = PyList::empty(py);
        cells.into_iter().try_for_each(|cell| list.append(self.tuple(py, cell)?))?;
        Ok(list)
    }

    /// The shape of an array with a value for each cell: `[z,] y, x`.
    pub fn shape(self) -> Vec<usize> {
        self.place(self.last)[3 - self.axes()..].iter().map(|last| last + 1).collect()
    }

    /// Where a cell of the grid is in such an array: `z, y, x`.
    #[inline]
    pub fn place(self, cell: Cell) -> [usize; 3] {
        [cell.z - self.first.z, cell.y - self.first.y, cell.x - self.first.x].map(|offset| offset as usize)
    }

    /// Where a cell of the grid is in such an array, flattened.
    #[inline]
    pub fn offset(self, cell: Cell) -> usize {
        let ([_, bottom, right], [z, y, x]) = (self.place(self.last), self.place(cell));
        (z * (bottom + 1) + y) * (right + 1) + x
    }

    pub fn len(self) -> usize {
        self.offset(self.last) + 1
    }

    pub fn contains(self, Cell { x, y, z }: Cell) -> bool {
        let Self { first, last, .. } = self;
        (first.x..=last.x).contains(&x) && (first.y..=last.y).contains(&y) && (first.z..=last.z).contains(&z)
    }

    /// A value for each cell, row by row.
    pub fn map<V>(self, mut value: impl FnMut(Cell) -> V) -> Vec<V> {
        let (Self { first, last, .. }, mut values) = (self, Vec::with_capacity(self.len()));
        for z in first.z..last.z + 1 {
            for y in first.y..last.y + 1 {
                values.extend((first.x..last.x + 1).map(|x| value(Cell { x, y, z })));
            }
        }
        values
    }

    pub fn array<V: Element>(self, py: Python<'_>, values: Vec<V>) -> PyResult<Bound<'_, PyArrayDyn<V>>> {
        PyArray1::from_vec(py, values).reshape(self.shape())
    }

    /// One array for each axis, which together pick these cells out of an array.
    pub fn indices(self, py: Python<'_>, cells: impl Iterator<Item = Cell>) -> PyResult<Tuple<'_>> {
        let places: Vec<_> = cells.map(|cell| self.place(cell)).collect();
        let along = |axis: usize| PyArray1::from_iter(py, places.iter().map(|place| place[axis] as isize));
        PyTuple::new(py, (3 - self.axes()..3).map(along))
    }
}

/// A float will do if it is whole, as those of a `pygame.Vector2` can be.
#[inline]
fn coordinate(value: &Any<'_>) -> PyResult<i32> {
    value.extract().or_else(|_| match value.extract::<Number<f64>>()?.0 {
        number if number.fract() != 0.0 => Err(invalid("round it first")),
        number if f64::from(number as i32) != number => Err(invalid("that is past any grid")),
        number => Ok(number as i32),
    })
}
