//! Work that is spread over frames: searches, queues and preparations.

use std::sync::atomic::Ordering;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use tilepath_maps::MapTile;

use crate::areas::{Chokepoints, Range};
use crate::convert::{self, Any, EffortFields, Number, invalid, named};
use crate::finder::{Finder, Session};
use crate::lock::Lock;
use crate::path::Path;
use crate::request::{Built, Request};
use crate::why::events;
use crate::work::{self, Gil};

type Sliced<A> = tilepath::Search<'static, MapTile, A>;

type Begin = fn(Built) -> Kind;

enum Kind {
    Path(Sliced<tilepath::Path>),
    Range(Sliced<tilepath::Range>),
    Chokepoints(Sliced<tilepath::Chokepoints>),
}

#[pyclass(frozen, module = "tilepath._native")]
pub struct Search {
    kind: Lock<Kind>,
    finder: Py<Finder>,
    calls_python: bool,
}

#[pymethods]
impl Search {
    #[new]
    fn new(finder: Py<Finder>, kind: &str, request: &Request) -> PyResult<Self> {
        let kinds: [(&str, Begin); 4] = [
            ("path", |request| Kind::Path(Sliced::new(request))),
            ("traced", |request| Kind::Path(Sliced::traced(request))),
            ("range", |request| Kind::Range(Sliced::range(request))),
            ("chokepoints", |request| Kind::Chokepoints(Sliced::chokepoints(request))),
        ];
        let kind = Lock::new("search", named("kind", kind, &kinds)?(request.built.clone()));
        Ok(Self { kind, finder, calls_python: request.calls_python })
    }

    /// With no budget, it goes on to the end.
    fn advance<'py>(&self, py: Python<'py>, budget: Option<Number<u64>>) -> PyResult<Any<'py>> {
        let (finder, budget) = (self.finder.get(), budget.map_or(u64::MAX, |budget| budget.0));
        let extent = finder.extent;
        finder.ask(py, self.calls_python, |Session { mover, tiles, gil }| {
            macro_rules! advance {
                ($search:ident => $class:expr) => {{
                    let answer = gil.budgeted(py, budget, |budget| $search.advance(mover, tiles, budget))?;
                    finder.answer(py, answer.transpose())?.map($class).into_bound_py_any(py)
                }};
            }
            match &mut *self.kind.write(py)? {
                Kind::Path(search) => advance!(search => |path| Path { path, extent }),
                Kind::Range(search) => advance!(search => |range| Range { range, extent }),
                Kind::Chokepoints(search) => {
                    advance!(search => |chokepoints| Chokepoints { chokepoints, extent })
                }
            }
        })
    }

    fn take_events<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let Kind::Path(search) = &mut *self.kind.write(py)? else { return Ok(Vec::new()) };
        events(py, &search.take_events(), |&cell| self.finder.get().extent.tuple(py, cell))
    }

    #[getter]
    fn effort(&self, py: Python<'_>) -> PyResult<EffortFields> {
        Ok(convert::effort(match &*self.kind.read(py)? {
            Kind::Path(search) => search.effort(),
            Kind::Range(search) => search.effort(),
            Kind::Chokepoints(search) => search.effort(),
        }))
    }
}

/// Names a request in a `Queue`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[pyclass(frozen, eq, hash, from_py_object, module = "tilepath")]
pub struct Ticket(tilepath::Ticket);

#[pyclass(frozen, module = "tilepath._native")]
pub struct Queue {
    queue: Lock<tilepath::Queue<MapTile>>,
    finder: Py<Finder>,
}

#[pymethods]
impl Queue {
    #[new]
    fn new(finder: Py<Finder>) -> Self {
        Self { queue: Lock::new("queue", tilepath::Queue::new()), finder }
    }

    fn submit(&self, py: Python<'_>, request: &Request) -> PyResult<Ticket> {
        Ok(Ticket(self.queue.write(py)?.submit(request.built.clone())))
    }

    fn cancel(&self, py: Python<'_>, ticket: Ticket) -> PyResult<bool> {
        Ok(self.queue.write(py)?.cancel(ticket.0))
    }

    /// `calls_python` says whether any request in the queue does.
    fn tick(&self, py: Python<'_>, budget: Number<u64>, calls_python: bool) -> PyResult<u64> {
        self.finder.get().ask(py, calls_python, |Session { mover, tiles, gil }| {
            let (queue, mut work) = (&mut *self.queue.write(py)?, 0);
            gil.sliced(py, |slice| {
                let asked = slice.min(budget.0 - work);
                let done = queue.tick(mover, tiles, asked);
                work += done;
                (done < asked || work >= budget.0).then_some(work)
            })
        })
    }

    fn tick_while(&self, py: Python<'_>, has_time: &Any<'_>) -> PyResult<u64> {
        self.finder.get().ask(py, true, |Session { mover, tiles, .. }| {
            let queue = &mut *self.queue.write(py)?;
            let has_time =
                || work::call(|py| py.check_signals().and_then(|()| has_time.call0()?.is_truthy()));
            work::catching(|| queue.tick_while(mover, tiles, has_time))
        })
    }

    /// Takes this ticket's answer, or with `None`, the most urgent one.
    fn take<'py>(&self, py: Python<'py>, ticket: Option<Ticket>) -> PyResult<Option<(Ticket, Any<'py>)>> {
        let finder = self.finder.get();
        let taken = finder.ask(py, false, |Session { mover, tiles, .. }| {
            let queue = &mut *self.queue.write(py)?;
            work::catching(|| match ticket {
                Some(Ticket(ticket)) => queue.poll(mover, tiles, ticket).map(|answer| (ticket, answer)),
                None => queue.pop(mover, tiles),
            })
        })?;
        taken.map(|(ticket, answer)| Ok((Ticket(ticket), finder.outcome(py, answer)?))).transpose()
    }
}

#[pyclass(frozen, module = "tilepath._native")]
pub struct Preparation {
    /// `None` once it is finished.
    preparation: Lock<Option<tilepath::Preparation>>,
    finder: Py<Finder>,
}

#[pymethods]
impl Preparation {
    #[new]
    fn new(py: Python<'_>, finder: Py<Finder>, max_bytes: Option<Number<usize>>) -> PyResult<Self> {
        let preparation = finder.get().ask(py, false, |Session { mover, tiles, gil }| {
            gil.whole(py, || mover.preparation(tiles, max_bytes.map(|bytes| bytes.0)))
        })?;
        let preparation = Lock::new("preparation", Some(finder.get().answer(py, preparation)?));
        Ok(Self { preparation, finder })
    }

    fn advance(&self, py: Python<'_>, budget: Number<u64>) -> PyResult<bool> {
        let Some(preparation) = &mut *self.preparation.write(py)? else { return Ok(true) };
        Ok(Gil::Shared.budgeted(py, budget.0, |budget| preparation.advance(budget).then_some(()))?.is_some())
    }

    #[getter]
    fn progress(&self, py: Python<'_>) -> PyResult<f64> {
        Ok(self.preparation.read(py)?.as_ref().map_or(1.0, tilepath::Preparation::progress))
    }

    /// Installs the index, and gives its bytes and landmarks.
    fn finish(&self, py: Python<'_>) -> PyResult<(usize, usize)> {
        let preparation = self.preparation.write(py)?.take();
        let preparation = preparation.ok_or_else(|| invalid("this preparation is over"))?;
        let index = work::in_parallel(py, |is_cancelled| {
            preparation.finish_while(|_| !is_cancelled.load(Ordering::Relaxed))
        })?;
        let (finder, index) = (self.finder.get(), index.expect("only an exception cancels it"));
        let grid = finder.grid.get().state.read(py)?;
        finder.change(py, |state| {
            work::catching(|| state.mover.install(&grid.tiles, &index))?.map_err(invalid)
        })?;
        Ok((index.bytes(), index.landmarks()))
    }
}
