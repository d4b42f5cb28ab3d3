//! Rules for one grid: the built-in ones, arrays, and Python functions.

use std::sync::Arc;

use numpy::{PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods, ToPyArray};
use pyo3::prelude::*;
use tilepath::{Rect, Spot, rule};
use tilepath_maps::{BuiltIn, MapTile};

use crate::convert::{self, Any, Extent, Number, invalid};
use crate::grid::Grid;
use crate::spot::show;
use crate::work::call;

pub type Shared = Arc<dyn tilepath::Rule<MapTile>>;

#[derive(Clone)]
#[pyclass(frozen, from_py_object, module = "tilepath._native")]
pub struct Rule {
    pub rule: Shared,
    pub calls_python: bool,
    /// How a scene spells it, if one can.
    pub built_in: Option<BuiltIn>,
}

/// A copy of an array, which any number of rules can share.
#[derive(Clone)]
#[pyclass(frozen, from_py_object, module = "tilepath._native")]
pub struct Values {
    shape: Vec<usize>,
    data: Data,
}

#[derive(Clone)]
enum Data {
    Mask(Arc<[u8]>),
    Tolls(Arc<[f64]>),
}

#[pymethods]
impl Values {
    /// The array is of bytes for a mask, and else of floats.
    #[new]
    fn new(array: &Bound<'_, PyUntypedArray>) -> PyResult<Self> {
        let data = match array.extract::<PyReadonlyArrayDyn<'_, u8>>() {
            Ok(mask) => Data::Mask(mask.as_slice()?.into()),
            Err(_) => Data::Tolls(array.extract::<PyReadonlyArrayDyn<'_, f64>>()?.as_slice()?.into()),
        };
        Ok(Self { shape: array.shape().to_vec(), data })
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>,)> {
        Ok((match &self.data {
            Data::Mask(mask) => mask.to_pyarray(py).reshape(&*self.shape)?.into_any(),
            Data::Tolls(tolls) => tolls.to_pyarray(py).reshape(&*self.shape)?.into_any(),
        },))
    }
}

impl Values {
    /// Reads the value at a spot of a grid of this extent, once it is known to fit.
    pub fn reader(self, extent: Extent) -> PyResult<impl Fn(Spot<'_, MapTile>) -> f64 + Send + Sync> {
        if self.shape != extent.shape() {
            let (found, expected) = (&self.shape, extent.shape());
            return Err(invalid(format!(
                "the array's shape is {found:?}, but this grid needs {expected:?}: arrays are [y, x]"
            )));
        }
        Ok(move |at: Spot<'_, MapTile>| match &self.data {
            Data::Mask(mask) => mask[extent.offset(at.cell())].into(),
            Data::Tolls(tolls) => tolls[extent.offset(at.cell())],
        })
    }
}

impl Rule {
    fn new(rule: impl tilepath::Rule<MapTile> + 'static) -> Self {
        Self { rule: Arc::new(rule), calls_python: false, built_in: None }
    }

    fn built_in(grid: &Bound<'_, Grid>, data: BuiltIn) -> PyResult<Self> {
        let state = grid.get().state.read(grid.py())?;
        let rule = data.build(&state.tiles, &state.layers).map_err(invalid)?.into();
        Ok(Self { rule, calls_python: false, built_in: Some(data) })
    }
}

fn limit(number: Option<Number<f64>>) -> PyResult<Option<f64>> {
    match number {
        Some(Number(number)) if number.is_nan() => Err(invalid("a rule's limit can't be NaN")),
        number => Ok(number.map(|number| number.0)),
    }
}

#[pymethods]
impl Rule {
    #[staticmethod]
    fn avoid(
        grid: &Bound<'_, Grid>,
        at: &Any<'_>,
        radius: Number<f64>,
        metric: &str,
        escape: bool,
    ) -> PyResult<Self> {
        let (at, metric) = (grid.get().extent.cell(at)?, convert::metric(metric)?);
        Self::built_in(grid, BuiltIn::Avoid { at, radius: radius.0, escape, metric })
    }

    #[staticmethod]
    fn height(grid: &Bound<'_, Grid>, limits: [Option<Number<f64>>; 4]) -> PyResult<Self> {
        let [min, max, max_climb, max_drop] = limits.map(limit);
        Self::built_in(
            grid,
            BuiltIn::Height { min: min?, max: max?, max_climb: max_climb?, max_drop: max_drop? },
        )
    }

    #[staticmethod]
    fn occupancy(grid: &Bound<'_, Grid>, capacity: Number<f64>, weight: Number<f64>) -> PyResult<Self> {
        limit(Some(capacity))?;
        Self::built_in(grid, BuiltIn::Occupancy { capacity: capacity.0, weight: limit(Some(weight))? })
    }

    #[staticmethod]
    fn fence(grid: &Bound<'_, Grid>, start: &Any<'_>, end: &Any<'_>, one_way: bool) -> PyResult<Self> {
        let extent = grid.get().extent;
        Self::built_in(grid, BuiltIn::Fence { from: extent.cell(start)?, to: extent.cell(end)?, one_way })
    }

    #[staticmethod]
    fn toll(grid: &Bound<'_, Grid>, layer: String) -> PyResult<Self> {
        Self::built_in(grid, BuiltIn::Toll { layer })
    }

    /// Refuses the cells of a mask, or charges an array of tolls. All that isn't zero lies in `span`,
    /// which is the least and greatest column and row of the array.
    #[staticmethod]
    fn array(grid: &Grid, name: String, values: Values, span: [[i32; 2]; 2]) -> PyResult<Self> {
        let (is_mask, first) = (matches!(values.data, Data::Mask(_)), grid.extent.first);
        let read = values.reader(grid.extent)?;
        let [a, b] = span.map(|[x, y]| (first.x + x, first.y + y));
        Ok(match is_mask {
            true => Self::new(rule::cell(name, move |at| read(at) == 0.0).with_area(Rect::new(a, b))),
            false => Self::new(rule::toll(name, read).with_area(Rect::new(a, b))),
        })
    }

    #[staticmethod]
    fn cells(grid: &Grid, name: String, cells: &Any<'_>) -> PyResult<Self> {
        let cells = cells.try_iter()?.map(|cell| grid.extent.cell_within(&cell?));
        let blocked = rule::Blocked::new(cells.collect::<PyResult<Vec<_>>>()?);
        let area = tilepath::Rule::<MapTile>::area(&blocked);
        Ok(Self::new(
            rule::cell(name, move |at| tilepath::Rule::allows_cell(&blocked, at)).with_area(area).live(),
        ))
    }

    #[staticmethod]
    fn functions(
        grid: Py<Grid>,
        name: String,
        area: Option<Any<'_>>,
        is_live: bool,
        functions: [Option<Py<PyAny>>; 3],
    ) -> PyResult<Self> {
        let area = match area.map(|corners| grid.get().extent.cells(&corners)).transpose()?.as_deref() {
            None => Rect::EVERYWHERE,
            Some(&[a, b]) => Rect::new(a, b),
            Some(_) => return Err(invalid("an area is two cells: its opposite corners")),
        };
        let [allows_cell, allows_step, toll] = functions;
        let rule = Functions { grid, name, area, is_live, allows_cell, allows_step, toll };
        Ok(Self { calls_python: true, ..Self::new(rule) })
    }
}

struct Functions {
    grid: Py<Grid>,
    name: String,
    area: Rect,
    is_live: bool,
    allows_cell: Option<Py<PyAny>>,
    allows_step: Option<Py<PyAny>>,
    toll: Option<Py<PyAny>>,
}

pub fn is_true(function: &Py<PyAny>, grid: &Py<Grid>, spots: &[Spot<'_, MapTile>]) -> bool {
    call(|py| show(function.bind(py), grid, spots)?.is_truthy())
}

impl tilepath::Rule<MapTile> for Functions {
    fn name(&self) -> &str {
        &self.name
    }

    fn allows_cell(&self, at: Spot<'_, MapTile>) -> bool {
        self.allows_cell.as_ref().is_none_or(|allows| is_true(allows, &self.grid, &[at]))
    }

    fn allows_step(&self, from: Spot<'_, MapTile>, to: Spot<'_, MapTile>) -> bool {
        self.allows_step.as_ref().is_none_or(|allows| is_true(allows, &self.grid, &[from, to]))
    }

    fn toll(&self, at: Spot<'_, MapTile>) -> f64 {
        let ask =
            |toll: &Py<PyAny>| call(|py| show(toll.bind(py), &self.grid, &[at])?.extract::<Number<f64>>());
        self.toll.as_ref().map_or(0.0, |toll| ask(toll).0)
    }

    fn area(&self) -> Rect {
        self.area
    }

    fn is_live(&self) -> bool {
        self.is_live
    }
}
