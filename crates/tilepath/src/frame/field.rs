use std::fmt;

use crate::task::FieldTask;
use crate::{Cell, Effort, Finder, Grid, NoPath, Path, Request, Tile};

/// The cost and the next step from every cell to the cheapest goal, each in constant time. Any number
/// of movers can follow one field.
///
/// It tells of the map as it was when last [repaired](Self::repair). Each step of a cost is rounded to
/// seven digits.
///
/// ```
/// use tilepath::{Finder, Grid, Request, Tile};
///
/// let (mut grid, finder) = (Grid::from_rows(["...", "..."])?, Finder::new());
/// let mut field = finder.field(&grid, Request::field([(2, 0)]))?;
/// assert_eq!((field.cost((0, 0)), field.next((0, 0))), (Some(2.0), Some((1, 0).into())));
///
/// grid.set((1, 0), Tile::WALL)?;
/// field.repair(&finder, &grid)?;
/// assert_eq!((field.cost((0, 0)), field.next((0, 0))), (Some(4.0), Some((0, 1).into())));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Field<'a, T = Tile> {
    request: Request<'a, T>,
    task: FieldTask,
}

impl<'a, T> Field<'a, T> {
    /// An empty field, to be built by [`advance`](Self::advance). [`Finder::field`] builds one at once.
    pub fn new(request: Request<'a, T>) -> Self {
        Self { request, task: FieldTask::new() }
    }

    /// Brings the field up to date with the grid and the finder's rules, in time that depends on the
    /// cells whose costs change. If it fails, the field is empty until a later call succeeds.
    pub fn repair(&mut self, finder: &Finder<T>, grid: &Grid<T>) -> Result<(), NoPath> {
        self.advance(finder, grid, u64::MAX).map(drop)
    }

    /// Builds or repairs for this many [units of work](Effort::work), and returns whether the field is
    /// up to date. Until it is, some cells have no cost or an old one.
    pub fn advance(&mut self, finder: &Finder<T>, grid: &Grid<T>, budget: u64) -> Result<bool, NoPath> {
        finder.with_context(grid, &self.request, |context| self.task.advance(context, budget))
    }

    /// The cost from a cell to the cheapest goal, if it can reach one.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        self.task.cost(cell.into())
    }

    /// The cell to move to from this one. `None` at a goal, and where none can be reached.
    #[inline]
    pub fn next(&self, cell: impl Into<Cell>) -> Option<Cell> {
        self.task.next(cell.into()).map(|stop| stop.cell)
    }

    /// The whole path from a cell to its goal, if it has one and the last build or repair is complete.
    pub fn path(&self, from: impl Into<Cell>) -> Option<Path> {
        self.task.path(from.into(), &self.request.trip.goals, &self.request.options)
    }

    /// Each cell that can reach a goal, with its cost, in the order of the grid's tiles.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        self.task.cells()
    }

    /// The request that it answers.
    pub fn request(&self) -> &Request<'a, T> {
        &self.request
    }

    /// The work of the latest build or repair.
    pub fn effort(&self) -> Effort {
        self.task.effort()
    }
}

impl<T> fmt::Debug for Field<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("request", &self.request)
            .field("effort", &self.effort())
            .finish_non_exhaustive()
    }
}
