//! A request for one grid.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilepath::{Engine, Estimate, Spot};
use tilepath_maps::MapTile;

use crate::convert::{Any, Extent, Number, invalid, named};
use crate::grid::Grid;
use crate::rule::{Rule, Values, is_true};

pub type Built = tilepath::Request<'static, MapTile>;
type Test = Box<dyn Fn(Spot<'_, MapTile>) -> bool + Send + Sync>;

#[pyclass(frozen, module = "tilepath._native")]
pub struct Request {
    pub built: Built,
    pub calls_python: bool,
}

#[pymethods]
impl Request {
    /// `test` is a function of a spot, or a mask.
    #[new]
    fn new(
        grid: &Bound<'_, Grid>,
        starts: &Any<'_>,
        goals: &Any<'_>,
        test: Option<Any<'_>>,
        rules: Vec<Rule>,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let extent = grid.get().extent;
        let calls_python = test.as_ref().is_some_and(|test| !test.is_instance_of::<Values>())
            || rules.iter().any(|rule| rule.calls_python);
        let (starts, goals) = (extent.cells(starts)?, extent.cells(goals)?);
        let mut built = match (test.map(|test| goal_test(grid, test)).transpose()?, starts.first()) {
            (Some(test), Some(&start)) => Built::to_where(start, test),
            (Some(test), None) => Built::field_where(test),
            (None, _) => Built::between(starts, goals),
        };
        for (key, value) in options {
            built = with_option(built, extent, key.extract()?, &value).map_err(|error| about(&key, error))?;
        }
        Ok(Self {
            built: rules.into_iter().fold(built, |built, rule| built.with_rule(rule.rule)),
            calls_python,
        })
    }
}

fn goal_test(grid: &Bound<'_, Grid>, test: Any<'_>) -> PyResult<Test> {
    if let Ok(mask) = test.extract::<Values>() {
        let read = mask.reader(grid.get().extent)?;
        return Ok(Box::new(move |at| read(at) != 0.0));
    }
    let (test, grid) = (test.unbind(), grid.clone().unbind());
    Ok(Box::new(move |at| is_true(&test, &grid, &[at])))
}

/// Names the option that an error is about.
fn about(key: &Any<'_>, error: PyErr) -> PyErr {
    let message = format!("{key}: {}", error.value(key.py()));
    if error.is_instance_of::<PyTypeError>(key.py()) {
        PyTypeError::new_err(message)
    } else {
        invalid(message)
    }
}

fn with_option(request: Built, extent: Extent, key: &str, value: &Any<'_>) -> PyResult<Built> {
    let flag = |set: fn(Built) -> Built, request| Ok(if value.is_truthy()? { set(request) } else { request });
    match key {
        "in_sight" => flag(Built::in_sight, request),
        "closest" => flag(Built::closest, request),
        "allow_blocked_start" => flag(Built::allow_blocked_start, request),
        "allow_blocked_goal" => flag(Built::allow_blocked_goal, request),
        "facing" | "max_work" | "max_cost" | "engine" if value.is_none() => Ok(request),
        "within" => Ok(request.within(value.extract::<Number<_>>()?.0)),
        "turn_cost" => Ok(request.turn_cost(value.extract::<Number<_>>()?.0)),
        "max_work" => Ok(request.max_work(value.extract::<Number<_>>()?.0)),
        "max_cost" => Ok(request.max_cost(value.extract::<Number<_>>()?.0)),
        "priority" => Ok(request.priority(value.extract::<Number<_>>()?.0)),
        "facing" => Ok(request.facing(extent.cell(value)?)),
        "engine" => Ok(request.engine(engine(value.extract()?)?)),
        "estimate" => Ok(request.estimate(estimate(value)?)),
        "diagonals" | "diagonal_cost" | "size" | "gravity" | "reading" => {
            Err(PyTypeError::new_err("that is an option of Finder"))
        }
        _ => Err(PyTypeError::new_err("there is no such option here")),
    }
}

pub fn engine(name: &str) -> PyResult<Engine> {
    named("engine", name, &[Engine::AStar, Engine::Jump].map(|engine| (engine.name(), engine)))
}

fn estimate(value: &Any<'_>) -> PyResult<Estimate> {
    let names = [("auto", Estimate::Auto), ("none", Estimate::None), ("manhattan", Estimate::Manhattan)];
    match value.extract() {
        Ok(name) => named("estimate", name, &names),
        Err(_) => Ok(Estimate::Inflated(value.extract::<Number<_>>()?.0)),
    }
}
