//! The calls that show why a search went as it did.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::Finder;
use crate::task::{self, Errand, ExplainTask, Task};
use crate::world::Goals;
use crate::{Blocker, Cell, Event, Explanation, Grid, NoPath, Path, Request, Shape, WALL};

/// All that a search did, and how it came out. See [`Finder::trace`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// In order.
    pub events: Vec<Event>,
    /// A path here follows the parents in the events. It costs the same as that of
    /// [`Finder::solve`], but can take other cells.
    pub answer: Result<Path, NoPath>,
}

impl Trace {
    /// Puts together what a [`Search::traced`](crate::Search::traced) gave.
    #[doc(hidden)]
    pub fn new(events: Vec<Event>, answer: Result<Path, NoPath>) -> Self {
        Self { events, answer }
    }
}

impl<T> Finder<T> {
    /// Solves a request, and records each cell that is opened, improved or closed, and each refused step.
    ///
    /// It runs A* exactly as the textbook does, lowest F first, unless the request asks for
    /// [`Engine::Jump`](crate::Engine::Jump). To trace a slice at a time, use [`Search::traced`](crate::Search::traced).
    ///
    /// ```
    /// use tilepath::{Event, Finder, Grid, Request};
    ///
    /// let trace = Finder::new().trace(&Grid::from_rows(["..."])?, &Request::new((0, 0), (2, 0)));
    /// let Event::Opened(start) = &trace.events[0] else { unreachable!() };
    /// assert_eq!((start.g, start.h, start.parent), (0.0, 2.0, None));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn trace(&self, grid: &Grid<T>, request: &Request<'_, T>) -> Trace {
        let mut errand = Errand::traced();
        let answer = self.ask(grid, request, |context, scratch| errand.finish(context, scratch));
        Trace { events: errand.take_events(), answer }
    }

    /// The region that the request's start can reach, and what closes its border.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Request, rule::Avoid};
    ///
    /// let request = Request::new((0, 0), (4, 0)).with_rule(Avoid::new((2, 0), 0));
    /// let why = Finder::new().explain(&Grid::from_rows(["....."])?, &request)?;
    /// assert_eq!((why.region.len(), why.blockers()[0].0.name()), (2, "avoid"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self, grid: &Grid<T>, request: &Request<'_, T>) -> Result<Explanation, NoPath> {
        self.ask(grid, request, |context, scratch| ExplainTask::new().finish(context, scratch))
    }

    /// What one step or link costs under this request, with no turn. If it is not allowed, the failure's
    /// [`blocker`](NoPath::blocker) says why.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Request};
    ///
    /// let (grid, request) = (Grid::from_rows([".#", "3."])?, Request::new((0, 0), (1, 1)));
    /// assert_eq!(Finder::new().check_step(&grid, &request, (0, 0), (0, 1)), Ok(3.0));
    /// let corner = Finder::new().check_step(&grid, &request, (0, 0), (1, 1)).unwrap_err();
    /// assert_eq!(corner.to_string(), "the step from (0, 0) to (1, 1) is blocked by a wall");
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn check_step(
        &self,
        grid: &Grid<T>,
        request: &Request<'_, T>,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<f64, NoPath> {
        self.ask(grid, request, |context, scratch| task::check_step(context, scratch, from.into(), to.into()))
    }

    /// What keeps the mover off `cell` under this request, or `None` if it is open.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Request, rule::Avoid};
    ///
    /// let grid = Grid::from_rows(["...."])?;
    /// let request = Request::new((0, 0), (3, 0)).with_rule(Avoid::new((2, 0), 0));
    /// let blocker = Finder::new().blocker_at(&grid, &request, (2, 0));
    /// assert_eq!(blocker.unwrap().name(), "avoid");
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn blocker_at(
        &self,
        grid: &Grid<T>,
        request: &Request<'_, T>,
        cell: impl Into<Cell>,
    ) -> Option<Blocker> {
        let cell = cell.into();
        if !grid.contains(cell) {
            return Some(Blocker::Wall);
        }
        self.with_context(grid, request, |context| {
            context
                .arbiter(&Goals::default())
                .cell(cell)
                .err()
                .map(|refusal| context.referee.blocker(refusal))
        })
    }

    /// The grid as text, with a path on it: `S` and `G` are its ends and `*` the rest, `#` is a wall,
    /// and a digit is a weight, rounded, that is not 1. Voxels come floor by floor, the lowest first.
    ///
    /// ```
    /// use tilepath::{Finder, Grid};
    ///
    /// let (grid, finder) = (Grid::from_rows([".#.3", "...."])?, Finder::new());
    /// let path = finder.find(&grid, (0, 0), (2, 0))?;
    /// assert_eq!(finder.draw(&grid, &path), "S # G 3\n* * * .\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw<'p>(&self, grid: &Grid<T>, path: impl Into<Option<&'p Path>>) -> String {
        let (path, shape, mut text) = (path.into(), grid.shape(), String::new());
        let on_path: FxHashSet<Cell> = path.iter().flat_map(|path| path.cells()).collect();
        for cell in grid.cells() {
            if cell.x == grid.origin().x {
                if shape == Shape::Voxel && cell.y == grid.origin().y {
                    _ = writeln!(text, "z = {}", cell.z);
                }
                // Rows of hexes that are shifted right.
                text +=
                    if shape.centre(cell).x - shape.centre((cell.x, cell.y ^ 1)).x > 0.25 { " " } else { "" };
            }
            text.push(match self.mover.tile_weight(grid, cell) {
                _ if path.is_some_and(|path| path.start() == cell) => 'S',
                _ if path.is_some_and(|path| path.goal() == cell) => 'G',
                _ if on_path.contains(&cell) => '*',
                WALL => '#',
                1.0 => '.',
                weight => char::from(b'0' + (weight.round() as u8).min(9)),
            });
            text.push(if cell.x == grid.bounds().max().x { '\n' } else { ' ' });
        }
        text
    }
}
