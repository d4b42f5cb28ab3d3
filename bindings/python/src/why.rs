//! Traces and explanations.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use tilepath::{Event, RefusedStep, Search};

use crate::areas::Range;
use crate::convert::{Any, Extent};
use crate::finder::Finder;
use crate::request::Request;

/// The fields of Python's `Visit` or `RefusedStep`, for each event.
pub fn events<'py, N, V: IntoPyObject<'py>>(
    py: Python<'py>,
    events: &[Event<N>],
    spell: impl Fn(&N) -> PyResult<V>,
) -> PyResult<Vec<Any<'py>>> {
    let fields = |event: &Event<N>| {
        let (kind, visit) = match event {
            Event::Refused(step) => return Some(refusal(py, step, &spell)),
            Event::Opened(visit) => ("opened", visit),
            Event::Improved(visit) => ("improved", visit),
            Event::Closed(visit) => ("closed", visit),
            _ => return None,
        };
        let parent = || visit.parent.as_ref().map(&spell).transpose();
        Some(
            spell(&visit.cell)
                .and_then(|cell| (kind, cell, visit.g, visit.h, parent()?).into_bound_py_any(py)),
        )
    };
    events.iter().filter_map(fields).collect()
}

fn refusal<'py, N, V: IntoPyObject<'py>>(
    py: Python<'py>,
    step: &RefusedStep<N>,
    spell: impl Fn(&N) -> PyResult<V>,
) -> PyResult<Any<'py>> {
    ("refused", spell(&step.from)?, spell(&step.to)?, step.by.name()).into_bound_py_any(py)
}

#[pyclass(frozen, module = "tilepath._native")]
pub struct Trace {
    pub trace: tilepath::Trace,
    finder: Py<Finder>,
}

#[pymethods]
impl Trace {
    #[new]
    fn new(py: Python<'_>, finder: Py<Finder>, request: &Request) -> PyResult<Self> {
        let mut search = Search::traced(request.built.clone());
        let answer = finder.get().run(py, request.calls_python, &mut search)?;
        Ok(Self { trace: tilepath::Trace::new(search.take_events(), answer), finder })
    }

    #[getter]
    fn events<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        events(py, &self.trace.events, |&cell| self.finder.get().extent.tuple(py, cell))
    }

    #[getter]
    fn answer<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.finder.get().outcome(py, self.trace.answer.clone())
    }
}

#[pyclass(frozen, module = "tilepath._native")]
pub struct Explanation {
    pub explanation: tilepath::Explanation,
    extent: Extent,
}

#[pymethods]
impl Explanation {
    #[new]
    fn new(py: Python<'_>, finder: &Finder, request: &Request) -> PyResult<Self> {
        let explanation = finder.finish(py, request.calls_python, Search::explain(request.built.clone()))?;
        Ok(Self { explanation, extent: finder.extent })
    }

    #[getter]
    fn region(&self) -> Range {
        Range { range: self.explanation.region.clone(), extent: self.extent }
    }

    #[getter]
    fn border<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.explanation
            .border
            .iter()
            .map(|step| refusal(py, step, |&cell| self.extent.tuple(py, cell)))
            .collect()
    }

    #[getter]
    fn blockers(&self) -> Vec<(&str, usize)> {
        self.explanation.blockers().into_iter().map(|(by, steps)| (by.name(), steps)).collect()
    }
}
