//! A finder, bound to its grid, and its blocking calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use pyo3::prelude::*;
use pyo3::types::PyList;
use rayon::prelude::*;
use tilepath::{Diagonals, Gravity, NoPath, Readiness, Search};
use tilepath_maps::{MapTile, layer_index};

use crate::convert::{Any, Extent, Number, invalid};
use crate::grid::{Grid, Tiles};
use crate::lock::Lock;
use crate::path::{Path, SmoothPath};
use crate::request::{Built, Request};
use crate::rule::Rule;
use crate::spot::Tile;
use crate::work::{self, Gil, SLICE};

pub type Mover = tilepath::Finder<MapTile>;

/// The most edited cells that a finder can be expected to catch up with briefly.
const FEW_EDITS: u64 = 64;

#[pyclass(frozen, module = "tilepath._native")]
pub struct Finder {
    pub grid: Py<Grid>,
    pub extent: Extent,
    pub state: Lock<State>,
    /// The grid's count of edits at which the finder has more than a few to catch up with.
    behind_at: AtomicU64,
}

pub struct State {
    pub mover: Mover,
    reads_in_python: bool,
    /// The rules that call Python, and whether each is live.
    python_rules: Vec<(tilepath::RuleId, bool)>,
}

#[derive(Clone, Copy)]
#[pyclass(frozen, from_py_object, module = "tilepath._native")]
pub struct RuleId(tilepath::RuleId);

/// What a query works with.
#[derive(Clone, Copy)]
pub struct Session<'a> {
    pub mover: &'a Mover,
    pub tiles: &'a Tiles,
    pub gil: Gil,
}

impl Finder {
    /// Lends `query` the engine, with the grid kept from changing. `calls_python` tells of the request.
    #[inline]
    pub fn ask<A>(
        &self,
        py: Python<'_>,
        calls_python: bool,
        query: impl FnOnce(Session<'_>) -> PyResult<A>,
    ) -> PyResult<A> {
        let (grid, state) = (self.grid.get().state.read(py)?, self.state.read(py)?);
        if state.reads_in_python || state.python_rules.iter().any(|&(_, is_live)| !is_live) {
            // The engine calls these under a lock of its own, for which no thread may wait with the GIL.
            drop(state);
            return query(Session {
                mover: &self.state.write(py)?.mover,
                tiles: &grid.tiles,
                gil: Gil::Kept,
            });
        }
        let (mover, tiles) = (&state.mover, &grid.tiles);
        if grid.edited >= self.behind_at.load(Ordering::Relaxed) {
            // Any question has the finder catch up, and this one does no more.
            Gil::Shared.whole(py, || mover.readiness(tiles))?;
        }
        let gil = if calls_python || !state.python_rules.is_empty() { Gil::Kept } else { Gil::Shared };
        self.behind_at.store(grid.edited + FEW_EDITS, Ordering::Relaxed);
        query(Session { mover, tiles, gil })
    }

    /// Changes the mover. It may then have much to read again.
    pub fn change<A>(&self, py: Python<'_>, change: impl FnOnce(&mut State) -> PyResult<A>) -> PyResult<A> {
        let mut state = self.state.write(py)?;
        self.behind_at.store(0, Ordering::Relaxed);
        change(&mut state)
    }

    /// Raises a failure.
    #[inline]
    pub fn answer<A>(&self, py: Python<'_>, answer: Result<A, NoPath>) -> PyResult<A> {
        answer.map_err(|failure| self.extent.failure(py, failure))
    }

    /// A path, or the exception that stands in its place.
    pub fn outcome<'py>(
        &self,
        py: Python<'py>,
        answer: Result<tilepath::Path, NoPath>,
    ) -> PyResult<Any<'py>> {
        match self.answer(py, answer) {
            Ok(path) => Ok(Bound::new(py, Path::new(path, self.extent))?.into_any()),
            Err(failure) => Ok(failure.into_value(py).into_bound(py).into_any()),
        }
    }

    /// Runs a search to its end.
    #[inline]
    pub fn run<A: Send>(
        &self,
        py: Python<'_>,
        calls_python: bool,
        search: &mut Search<'static, MapTile, A>,
    ) -> PyResult<Result<A, NoPath>> {
        self.ask(py, calls_python, |Session { mover, tiles, gil }| {
            gil.sliced(py, |budget| search.advance(mover, tiles, budget))
        })
    }

    /// Runs a search to its end, and raises its failure.
    #[inline]
    pub fn finish<A: Send>(
        &self,
        py: Python<'_>,
        calls_python: bool,
        mut search: Search<'static, MapTile, A>,
    ) -> PyResult<A> {
        self.answer(py, self.run(py, calls_python, &mut search)?)
    }

    /// Asks a question that takes no search.
    fn brief<A>(&self, py: Python<'_>, question: impl FnOnce(&Mover, &Tiles) -> A) -> PyResult<A> {
        self.ask(py, false, |Session { mover, tiles, .. }| work::catching(|| question(mover, tiles)))
    }
}

impl State {
    fn note(&mut self, id: tilepath::RuleId, rule: Option<&Rule>) {
        self.python_rules.retain(|&(other, _)| other != id);
        self.python_rules.extend(rule.filter(|rule| rule.calls_python).map(|rule| (id, rule.rule.is_live())));
    }
}

pub fn moving<T>(
    finder: tilepath::Finder<T>,
    diagonals: &str,
    cost: Number<f64>,
) -> PyResult<tilepath::Finder<T>> {
    let diagonals: Diagonals = diagonals.parse().map_err(invalid)?;
    finder.with_diagonals(diagonals).with_diagonal_cost(cost.0).map_err(invalid)
}

#[pymethods]
impl Finder {
    /// `reading` is the name of a layer, or a function of a tile.
    #[new]
    fn new(
        grid: &Bound<'_, Grid>,
        diagonals: &str,
        diagonal_cost: Number<f64>,
        size: Number<u32>,
        gravity: Option<[Number<u8>; 3]>,
        reading: Option<Any<'_>>,
    ) -> PyResult<Self> {
        let reads_in_python = reading.as_ref().is_some_and(|reading| reading.is_callable());
        let mover = match reading {
            None => Mover::new(),
            Some(function) if reads_in_python => {
                let (function, grid) = (function.unbind(), grid.clone().unbind());
                Mover::reading(move |tile| {
                    let shown = |py: Python<'_>| Tile { tile: tile.clone(), grid: grid.clone_ref(py) };
                    work::call(|py| function.bind(py).call1((shown(py),))?.extract::<Number<f64>>()).0
                })
            }
            Some(name) => {
                let layer = layer_index(&grid.get().state.read(grid.py())?.layers, name.extract()?)
                    .map_err(invalid)?;
                Mover::reading(move |tile| tile.layer(layer))
            }
        };
        let mut mover = moving(mover, diagonals, diagonal_cost)?.with_size(size.0).map_err(invalid)?;
        if let Some([Number(jump), Number(fall), Number(headroom)]) = gravity {
            mover = mover.with_gravity(Gravity { jump, fall, headroom }).map_err(invalid)?;
        }
        let state = Lock::new("finder", State { mover, reads_in_python, python_rules: Vec::new() });
        Ok(Self { extent: grid.get().extent, grid: grid.clone().unbind(), state, behind_at: 0.into() })
    }

    fn add_rule(&self, py: Python<'_>, rule: &Rule) -> PyResult<RuleId> {
        self.change(py, |state| {
            let id = state.mover.add_rule(Arc::clone(&rule.rule));
            state.note(id, Some(rule));
            Ok(RuleId(id))
        })
    }

    /// With no rule to put in its place, it is removed.
    fn replace_rule(&self, py: Python<'_>, id: RuleId, rule: Option<Rule>) -> PyResult<()> {
        self.change(py, |state| {
            state.note(id.0, rule.as_ref());
            match rule {
                Some(rule) => state.mover.replace_rule(id.0, rule.rule).map_err(invalid),
                None => state.mover.remove_rule(id.0).map_err(invalid),
            }
        })
    }

    fn find(&self, py: Python<'_>, start: &Any<'_>, goal: &Any<'_>) -> PyResult<Path> {
        let request = Built::new(self.extent.cell(start)?, self.extent.cell(goal)?);
        Ok(Path::new(self.finish(py, false, Search::new(request))?, self.extent))
    }

    fn solve(&self, py: Python<'_>, request: &Request) -> PyResult<Path> {
        Ok(Path::new(self.finish(py, request.calls_python, Search::new(request.built.clone()))?, self.extent))
    }

    fn solve_all<'py>(&self, py: Python<'py>, requests: Vec<Py<Request>>) -> PyResult<Vec<Any<'py>>> {
        let calls_python = requests.iter().any(|request| request.get().calls_python);
        let answers = self.ask(py, calls_python, |Session { mover, tiles, gil }| {
            let searcher = |request: &Py<Request>| {
                let mut search = Search::new(request.get().built.clone());
                move |budget| search.advance(mover, tiles, budget)
            };
            if gil == Gil::Kept {
                return requests.iter().map(|request| gil.sliced(py, searcher(request))).collect();
            }
            work::in_parallel(py, |is_cancelled| {
                let answers = requests.par_iter().map(|request| {
                    let mut advance = searcher(request);
                    let slices = std::iter::from_fn(|| {
                        (!is_cancelled.load(Ordering::Relaxed)).then(|| advance(SLICE))
                    });
                    slices.flatten().next()
                });
                answers.collect::<Option<Vec<_>>>().unwrap_or_default()
            })
        })?;
        answers.into_iter().map(|answer| self.outcome(py, answer)).collect()
    }

    fn connects(&self, py: Python<'_>, request: &Request) -> PyResult<bool> {
        self.finish(py, request.calls_python, Search::connects(request.built.clone()))
    }

    fn cut_off<'py>(&self, request: &Request, cells: &Any<'py>) -> PyResult<Bound<'py, PyList>> {
        let (py, cells) = (cells.py(), self.extent.cells(cells)?);
        let search = Search::cut_off(request.built.clone(), cells);
        self.extent.list(py, self.finish(py, request.calls_python, search)?)
    }

    fn smooth(&self, py: Python<'_>, request: &Request, path: &Path) -> PyResult<SmoothPath> {
        let path = path.on(self.extent)?;
        let taut = self.ask(py, request.calls_python, |Session { mover, tiles, gil }| {
            gil.whole(py, || mover.smooth(tiles, &request.built, path))
        })?;
        Ok(SmoothPath::new(self.answer(py, taut)?, self.extent))
    }

    fn holds(&self, py: Python<'_>, path: &Path) -> PyResult<bool> {
        let path = path.on(self.extent)?;
        self.brief(py, |mover, tiles| mover.holds(tiles, path))
    }

    fn check(&self, py: Python<'_>, request: &Request, path: &Path) -> PyResult<f64> {
        let path = path.on(self.extent)?;
        self.answer(py, self.brief(py, |mover, tiles| mover.check(tiles, &request.built, path))?)
    }

    fn check_step(&self, py: Python<'_>, request: &Request, start: &Any<'_>, end: &Any<'_>) -> PyResult<f64> {
        let (start, end) = (self.extent.cell_within(start)?, self.extent.cell_within(end)?);
        self.answer(py, self.brief(py, |mover, tiles| mover.check_step(tiles, &request.built, start, end))?)
    }

    fn blocker_at(&self, py: Python<'_>, request: &Request, cell: &Any<'_>) -> PyResult<Option<String>> {
        let cell = self.extent.cell_within(cell)?;
        let blocker = self.brief(py, |mover, tiles| mover.blocker_at(tiles, &request.built, cell))?;
        Ok(blocker.map(|by| by.name().to_owned()))
    }

    fn sees(&self, py: Python<'_>, start: &Any<'_>, end: &Any<'_>) -> PyResult<bool> {
        let (start, end) = (self.extent.cell_within(start)?, self.extent.cell_within(end)?);
        self.answer(py, self.brief(py, |mover, tiles| mover.sees(tiles, start, end))?)
    }

    fn weight(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<f64> {
        let cell = self.extent.cell_within(cell)?;
        self.brief(py, |mover, tiles| mover.weight(tiles, cell))
    }

    fn draw(&self, py: Python<'_>, path: Option<&Path>) -> PyResult<String> {
        let path = path.map(|path| path.on(self.extent)).transpose()?;
        self.ask(py, false, |Session { mover, tiles, gil }| gil.whole(py, || mover.draw(tiles, path)))
    }

    fn warm_up(&self, py: Python<'_>) -> PyResult<()> {
        self.ask(py, false, |Session { mover, tiles, gil }| gil.whole(py, || mover.warm_up(tiles)))
    }

    #[getter]
    fn readiness(&self, py: Python<'_>) -> PyResult<&'static str> {
        Ok(match self.brief(py, Mover::readiness)? {
            Readiness::Unprepared => "unprepared",
            Readiness::Prepared => "prepared",
            Readiness::Outdated => "outdated",
        })
    }

    fn unprepare(&self, py: Python<'_>) -> PyResult<()> {
        self.change(py, |state| {
            state.mover.unprepare();
            Ok(())
        })
    }
}
