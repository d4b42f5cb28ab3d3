use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::grid::Version;
use crate::{Finder, Grid, NoPath, Path, Request, Search, Tile, task};

/// Each search that has begun holds tables the size of the map, so only this many are kept. It takes
/// as many priorities, each breaking in on the one before, to lose any work.
const MAX_BEGUN: usize = 4;

/// The work between two looks at the clock.
const CLOCK_SLICE: u64 = 256;

/// How often an answer that waits to be polled is sought again because of edits, if it still holds.
const MAX_RETRIES: u8 = 2;

/// The work that polling spends on seeing whether a failure from before some edits still holds.
const QUICK_LOOK: u64 = 256;

type Answer = Result<Path, NoPath>;
type Callback<T> = Box<dyn FnOnce(Answer, &mut Queue<T>) + Send + Sync>;

/// Names a request in a [`Queue`]. Tickets sort in the order in which their requests are served.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket {
    priority: Reverse<i32>,
    number: u64,
}

/// Requests for one finder, which share a budget of work each tick.
///
/// The highest [priority](Request::priority) goes first, and breaks in on a search that has begun.
/// Among equals, the earliest goes first. Each answer, path or not, is delivered once, by callback or
/// by polling, unless its ticket is cancelled. The map may change at any time, as for a [`Search`].
///
/// ```
/// use tilepath::{Finder, Grid, Queue, Request};
///
/// let (grid, finder) = (Grid::from_rows(["....", ".#.."])?, Finder::new());
/// let mut queue = Queue::new();
/// let ticket = queue.submit(Request::new((0, 1), (2, 1)));
/// queue.tick(&finder, &grid, 1000);
/// assert_eq!(queue.poll(&finder, &grid, ticket).unwrap()?.cost(), 4.0);
/// assert!(queue.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Queue<T = Tile> {
    waiting: BTreeMap<Ticket, Entry<T>>,
    /// The searches that have begun, the most urgent last.
    begun: Vec<Ticket>,
    /// Each with the state of the map that it is true for.
    answered: BTreeMap<Ticket, Box<(Entry<T>, Answer, Version)>>,
}

struct Entry<T> {
    search: Search<'static, T>,
    callback: Option<Callback<T>>,
    retries: u8,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { waiting: BTreeMap::new(), begun: Vec::new(), answered: BTreeMap::new() }
    }
}

impl<T> Queue<T> {
    /// An empty queue.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a request whose answer you will [poll](Self::poll) or [pop](Self::pop).
    pub fn submit(&mut self, request: Request<'static, T>) -> Ticket {
        self.add(request, None)
    }

    /// Adds a request whose answer goes to a callback, during a tick. The callback is handed the queue,
    /// so it can submit a follow-up.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Queue, Request};
    ///
    /// let (grid, finder, mut queue) = (Grid::from_rows(["...."])?, Finder::new(), Queue::new());
    /// queue.submit_then(Request::new((0, 0), (3, 0)), |there, queue| {
    ///     queue.submit(Request::new(there.unwrap().goal(), (1, 0)));
    /// });
    /// queue.tick(&finder, &grid, 1000);
    /// let (_ticket, back) = queue.pop(&finder, &grid).unwrap();
    /// assert_eq!(back?.cost(), 2.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn submit_then(
        &mut self,
        request: Request<'static, T>,
        callback: impl FnOnce(Result<Path, NoPath>, &mut Self) + Send + Sync + 'static,
    ) -> Ticket {
        self.add(request, Some(Box::new(callback)))
    }

    fn add(&mut self, request: Request<'static, T>, callback: Option<Callback<T>>) -> Ticket {
        // Unique in the process, so a ticket from another queue never names the wrong request.
        static TICKETS: AtomicU64 = AtomicU64::new(0);
        let ticket = Ticket {
            priority: Reverse(request.options.priority),
            number: TICKETS.fetch_add(1, Ordering::Relaxed),
        };
        self.waiting.insert(ticket, Entry { search: Search::new(request), callback, retries: 0 });
        ticket
    }

    /// Drops a request, so that its answer is never delivered. Returns false if it already was, or was cancelled.
    pub fn cancel(&mut self, ticket: Ticket) -> bool {
        self.begun.retain(|&other| other != ticket);
        self.waiting.remove(&ticket).is_some() || self.answered.remove(&ticket).is_some()
    }

    /// Does `budget` [units of work](crate::Effort::work), and at most one expansion more, or less if no
    /// request is left. Returns the work done, in which each answer counts as 1 at least.
    pub fn tick(&mut self, finder: &Finder<T>, grid: &Grid<T>, budget: u64) -> u64 {
        let mut work = 0;
        while work < budget
            && let Some(mut first) = self.waiting.first_entry()
        {
            let (ticket, search) = (*first.key(), &mut first.get_mut().search);
            let before = search.effort().work;
            let answer = search.advance(finder, grid, budget - work);
            work += search.effort().work.saturating_sub(before).max(1);
            self.begun.retain(|&other| other != ticket);
            let Some(answer) = answer else {
                self.begun.push(ticket);
                break;
            };
            let mut entry = first.remove();
            match entry.callback.take() {
                Some(callback) => callback(answer, self),
                None => _ = self.answered.insert(ticket, Box::new((entry, answer, finder.version(grid)))),
            }
        }
        if self.begun.len() > MAX_BEGUN {
            self.waiting.entry(self.begun.remove(0)).and_modify(|entry| entry.search.reset());
        }
        if work < budget {
            finder.pool().tidy(budget - work);
        }
        work
    }

    /// Ticks for as long as `has_time` says so and a request is left. It is asked every few microseconds.
    /// Returns the work done.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use tilepath::{Finder, Grid, Queue};
    ///
    /// let (grid, finder, mut queue) = (Grid::from_rows(["...."])?, Finder::new(), Queue::new());
    /// let deadline = Instant::now() + Duration::from_millis(2);
    /// queue.tick_while(&finder, &grid, || Instant::now() < deadline);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn tick_while(
        &mut self,
        finder: &Finder<T>,
        grid: &Grid<T>,
        mut has_time: impl FnMut() -> bool,
    ) -> u64 {
        let mut work = 0;
        while !self.waiting.is_empty() && has_time() {
            work += self.tick(finder, grid, CLOCK_SLICE);
        }
        work
    }

    /// Takes a request's answer, if it is ready.
    ///
    /// It needs the finder and the grid to check the answer against edits since the tick that found it.
    /// If they can matter, the request goes back to its place in the queue.
    pub fn poll(
        &mut self,
        finder: &Finder<T>,
        grid: &Grid<T>,
        ticket: Ticket,
    ) -> Option<Result<Path, NoPath>> {
        let (mut entry, mut answer, seen) = *self.answered.remove(&ticket)?;
        let is_unchanged = || {
            seen == finder.version(grid)
                && (answer.is_err()
                    || !finder.with_context(grid, &entry.search.request, |context| {
                        context.referee.has_live_rules()
                    }))
        };
        if is_unchanged() || entry.review(finder, grid, &mut answer, seen) {
            return Some(answer);
        }
        entry.search.reset();
        entry.retries = entry.retries.saturating_add(1);
        self.waiting.insert(ticket, entry);
        None
    }

    /// Takes the most urgent of the answers that are ready, as [`poll`](Self::poll) does.
    pub fn pop(&mut self, finder: &Finder<T>, grid: &Grid<T>) -> Option<(Ticket, Result<Path, NoPath>)> {
        while let Some(&ticket) = self.answered.keys().next() {
            if let Some(answer) = self.poll(finder, grid, ticket) {
                return Some((ticket, answer));
            }
        }
        None
    }

    /// Whether a ticket's answer is still to be delivered.
    pub fn contains(&self, ticket: Ticket) -> bool {
        self.waiting.contains_key(&ticket) || self.answered.contains_key(&ticket)
    }

    /// How many answers are still to be delivered, ready or not.
    pub fn len(&self) -> usize {
        self.waiting.len() + self.answered.len()
    }

    /// Whether every answer has been delivered.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<T> Entry<T> {
    /// Whether an answer from before some edits may be delivered. It is marked if they can matter.
    fn review(&self, finder: &Finder<T>, grid: &Grid<T>, answer: &mut Answer, seen: Version) -> bool {
        let (is_found, is_last_try) = (answer.is_ok(), self.retries >= MAX_RETRIES);
        let path = match answer {
            Ok(path) => path,
            Err(NoPath::Partial(path) | NoPath::OverBudget { closest: Some(path), .. }) => path,
            Err(failure) => {
                let now = finder.ask(grid, &self.search.request, |context, scratch| {
                    task::Task::advance(&mut task::Errand::new(), context, scratch, QUICK_LOOK)
                });
                if let NoPath::Unreachable { effort } | NoPath::OverBudget { effort, .. } = failure {
                    effort.is_hurried = true;
                }
                let may_stand = is_last_try && failure.effort().is_some();
                return now.transpose().map(|now| *answer = now).is_some() || may_stand;
            }
        };
        let request = &self.search.request;
        let Ok((cost, is_unrivalled)) = finder.ask(grid, request, |context, scratch| {
            task::review(context, scratch, path, seen, self.search.reach)
        }) else {
            return false;
        };
        if is_found && is_unrivalled {
            return true;
        }
        (path.cost, path.is_cheapest, path.effort.is_hurried) = (cost, false, true);
        if let Err(NoPath::OverBudget { effort, .. }) = answer {
            effort.is_hurried = true;
        }
        is_last_try && cost <= request.options.max_cost * (1.0 + 1e-9)
    }
}

impl<T> fmt::Debug for Queue<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queue")
            .field("waiting", &self.waiting.len())
            .field("answered", &self.answered.len())
            .finish()
    }
}
