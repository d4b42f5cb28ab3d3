//! The answers that cover many cells: ranges, fields and chokepoints.

use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;
use tilepath::{Cell, WALL};
use tilepath_maps::MapTile;

use crate::convert::{self, Any, EffortFields, Extent, Number, Tuple};
use crate::finder::{Finder, Session};
use crate::lock::Lock;
use crate::path::Path;
use crate::request::Request;

#[pyclass(frozen, module = "tilepath._native")]
pub struct Range {
    pub range: tilepath::Range,
    pub extent: Extent,
}

#[pymethods]
impl Range {
    fn __len__(&self) -> usize {
        self.range.len()
    }

    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.extent.list(py, self.range.cells().map(|(cell, _)| cell))
    }

    #[getter]
    fn indices<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        self.extent.indices(py, self.range.cells().map(|(cell, _)| cell))
    }

    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
        let mut costs = vec![WALL; self.extent.len()];
        self.range.cells().for_each(|(cell, cost)| costs[self.extent.offset(cell)] = cost);
        self.extent.array(py, costs)
    }

    #[getter]
    fn effort(&self) -> EffortFields {
        convert::effort(self.range.effort())
    }

    fn contains(&self, cell: &Any<'_>) -> PyResult<bool> {
        Ok(self.range.contains(self.extent.cell(cell)?))
    }

    fn cost(&self, cell: &Any<'_>) -> PyResult<Option<f64>> {
        Ok(self.range.cost(self.extent.cell_within(cell)?))
    }

    fn path(&self, cell: &Any<'_>) -> PyResult<Option<Path>> {
        Ok(self.range.path(self.extent.cell_within(cell)?).map(|path| Path::new(path, self.extent)))
    }
}

#[pyclass(frozen, module = "tilepath._native")]
pub struct Chokepoints {
    pub chokepoints: tilepath::Chokepoints,
    pub extent: Extent,
}

#[pymethods]
impl Chokepoints {
    fn __len__(&self) -> usize {
        self.chokepoints.cells().len()
    }

    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.extent.list(py, self.chokepoints.cells().iter().copied())
    }

    #[getter]
    fn indices<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        self.extent.indices(py, self.chokepoints.cells().iter().copied())
    }

    #[getter]
    fn effort(&self) -> EffortFields {
        convert::effort(self.chokepoints.effort())
    }

    fn contains(&self, cell: &Any<'_>) -> PyResult<bool> {
        Ok(self.chokepoints.contains(self.extent.cell(cell)?))
    }
}

#[pyclass(frozen, module = "tilepath._native")]
pub struct Field {
    pub field: Lock<tilepath::Field<'static, MapTile>>,
    finder: Py<Finder>,
    extent: Extent,
    calls_python: bool,
}

#[pymethods]
impl Field {
    #[new]
    fn new(finder: Py<Finder>, request: &Request) -> Self {
        let field = Lock::new("field", tilepath::Field::new(request.built.clone()));
        Self { field, extent: finder.get().extent, finder, calls_python: request.calls_python }
    }

    /// With no budget, it goes on to the end.
    fn advance(&self, py: Python<'_>, budget: Option<Number<u64>>) -> PyResult<bool> {
        let finder = self.finder.get();
        let outcome = finder.ask(py, self.calls_python, |Session { mover, tiles, gil }| {
            let field = &mut *self.field.write(py)?;
            gil.budgeted(py, budget.map_or(u64::MAX, |budget| budget.0), |budget| {
                field.advance(mover, tiles, budget).map(|is_done| is_done.then_some(())).transpose()
            })
        })?;
        finder.answer(py, outcome.transpose()).map(|done| done.is_some())
    }

    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
        let field = &*self.field.read(py)?;
        self.extent.array(py, self.extent.map(|cell| field.cost(cell).unwrap_or(WALL)))
    }

    #[getter]
    fn nexts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i32>>> {
        let (field, axes) = (&*self.field.read(py)?, self.extent.axes());
        let mut nexts = Vec::with_capacity(self.extent.len() * axes);
        self.extent.map(|cell| {
            let Cell { x, y, z } = field.next(cell).unwrap_or(cell);
            nexts.extend_from_slice(&[x, y, z][..axes]);
        });
        PyArray1::from_vec(py, nexts).reshape([self.extent.shape(), vec![axes]].concat())
    }

    #[getter]
    fn effort(&self, py: Python<'_>) -> PyResult<EffortFields> {
        Ok(convert::effort(self.field.read(py)?.effort()))
    }

    fn cost(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<Option<f64>> {
        Ok(self.field.read(py)?.cost(self.extent.cell_within(cell)?))
    }

    fn next<'py>(&self, py: Python<'py>, cell: &Any<'_>) -> PyResult<Option<Tuple<'py>>> {
        let next = self.field.read(py)?.next(self.extent.cell_within(cell)?);
        next.map(|next| self.extent.tuple(py, next)).transpose()
    }

    fn path(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<Option<Path>> {
        Ok(self.field.read(py)?.path(self.extent.cell_within(cell)?).map(|path| Path::new(path, self.extent)))
    }
}
