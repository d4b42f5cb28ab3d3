use std::fmt;
use std::sync::Arc;

use crate::finder::Pool;
use crate::task::{ChokepointTask, CutOffTask, Errand, ExplainTask, ProbeTask, RangeTask, Scratch, Task};
use crate::{
    Cell, Chokepoints, Effort, Event, Explanation, Finder, Grid, NoPath, Path, Range, Request, Tile,
};

/// A search that advances a slice at a time, and can be dropped at any point. `A` is its answer.
///
/// It is the same search as the finder's blocking call, and gives the same answer. It borrows neither
/// the grid nor the finder, so both may change between slices. It then goes back over only the work
/// that the change affects, and the path that it delivers can be walked on the map as it stands. If
/// changes keep undoing its work, it is [hurried](Effort::is_hurried) so that it ends.
///
/// ```
/// use tilepath::{Finder, Grid, Request, Search};
///
/// let (grid, finder) = (Grid::from_rows([".2.", "3#.", "..."])?, Finder::new());
/// let mut search = Search::new(Request::new((0, 0), (2, 2)));
/// let path = loop {
///     if let Some(answer) = search.advance(&finder, &grid, 2) {
///         break answer?;
///     }
///     // The rest of the frame.
/// };
/// assert_eq!(path, finder.find(&grid, (0, 0), (2, 2))?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search<'a, T = Tile, A = Path> {
    pub(super) request: Request<'a, T>,
    new_task: Box<dyn Fn() -> Box<dyn Task<A>> + Send + Sync>,
    /// `None` before the first slice and after the last, so that a search that waits takes little memory.
    work: Option<Work<A>>,
    effort: Effort,
    events: Vec<Event>,
    pub(super) reach: u32,
}

struct Work<A> {
    task: Box<dyn Task<A>>,
    scratch: Option<Box<Scratch>>,
    pool: Arc<Pool>,
}

impl<A> Drop for Work<A> {
    fn drop(&mut self) {
        self.scratch.take().into_iter().for_each(|scratch| self.pool.put(scratch));
    }
}

impl<'a, T> Search<'a, T> {
    /// The search of [`Finder::solve`].
    pub fn new(request: Request<'a, T>) -> Self {
        Self::of(request, || Box::new(Errand::new()))
    }

    /// The search of [`Finder::trace`]. Get its events with [`take_events`](Self::take_events).
    pub fn traced(request: Request<'a, T>) -> Self {
        Self::of(request, || Box::new(Errand::traced()))
    }

    /// The events since the last call, if the search is [traced](Self::traced).
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}

impl<'a, T> Search<'a, T, Range> {
    /// The search of [`Finder::range`].
    pub fn range(request: Request<'a, T>) -> Self {
        Self::of(request, || Box::new(RangeTask::new()))
    }
}

impl<'a, T> Search<'a, T, Chokepoints> {
    /// The search of [`Finder::chokepoints`]. An edit anywhere starts it over, three times at most;
    /// after that it is [hurried](Effort::is_hurried).
    pub fn chokepoints(request: Request<'a, T>) -> Self {
        Self::of(request, || Box::new(ChokepointTask::new()))
    }
}

impl<'a, T> Search<'a, T, bool> {
    /// The search of [`Finder::connects`].
    pub fn connects(request: Request<'a, T>) -> Self {
        Self::of(request, || Box::new(ProbeTask::new(None)))
    }
}

impl<'a, T> Search<'a, T, Vec<Cell>> {
    /// The search of [`Finder::cut_off`]. Edits start it over, as they do that for [`chokepoints`](Search::chokepoints).
    pub fn cut_off(request: Request<'a, T>, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        let cells: Vec<Cell> = cells.into_iter().map(Into::into).collect();
        Self::of(request, move || Box::new(CutOffTask::new(cells.clone())))
    }
}

impl<'a, T> Search<'a, T, Explanation> {
    /// The search of [`Finder::explain`].
    pub fn explain(request: Request<'a, T>) -> Self {
        Self::of(request, || Box::new(ExplainTask::new()))
    }
}

impl<'a, T, A> Search<'a, T, A> {
    fn of(request: Request<'a, T>, new_task: impl Fn() -> Box<dyn Task<A>> + Send + Sync + 'static) -> Self {
        Self {
            request,
            new_task: Box::new(new_task),
            work: None,
            effort: Effort::NONE,
            events: Vec::new(),
            reach: 0,
        }
    }

    /// Does `budget` [units of work](Effort::work), and at most one expansion more. Returns the answer
    /// if it has one; a call after that starts the search over.
    pub fn advance(&mut self, finder: &Finder<T>, grid: &Grid<T>, budget: u64) -> Option<Result<A, NoPath>> {
        // Taken out meanwhile, so that after a rule panics the search starts over.
        let mut work = self.work.take().unwrap_or_else(|| Work {
            task: (self.new_task)(),
            scratch: Some(finder.pool().take(true)),
            pool: Arc::clone(finder.pool()),
        });
        let (task, scratch, before) =
            (&mut work.task, work.scratch.get_or_insert_default(), self.effort.work);
        let work_limit = task.effort().work.saturating_add(budget);
        let answer = finder
            .with_context(grid, &self.request, |context| task.advance(context, scratch, work_limit))
            .transpose();
        (self.effort, self.reach) = (task.effort(), task.reach());
        self.events.append(&mut task.take_events());
        self.work = answer.is_none().then_some(work);
        finder.pool().tidy(budget.max(self.effort.work.saturating_sub(before)).max(16));
        answer
    }

    /// The work so far.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// The request that it answers.
    pub fn request(&self) -> &Request<'a, T> {
        &self.request
    }

    /// Drops the work so far, and the memory that it takes.
    pub(super) fn reset(&mut self) {
        (self.work, self.effort) = (None, Effort::NONE);
    }
}

impl<T, A> fmt::Debug for Search<'_, T, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("request", &self.request)
            .field("effort", &self.effort)
            .finish_non_exhaustive()
    }
}
