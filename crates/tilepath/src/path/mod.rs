mod packed;

use crate::geometry::Route;
use crate::request::Cells;
use crate::{Cell, Effort, Point};

/// A route from a start to a goal, both included.
///
/// ```
/// use tilepath::{Finder, Grid};
///
/// let grid = Grid::from_rows(["...", "##."])?;
/// let path = Finder::new().find(&grid, (0, 0), (2, 1))?;
/// assert_eq!(path.cost(), 3.0);
/// assert_eq!(path.waypoints(), [(0, 0), (2, 0), (2, 1)]);
/// assert_eq!(path.cells().collect::<Vec<_>>(), [(0, 0), (1, 0), (2, 0), (2, 1)]);
/// assert_eq!(path.position_at(2.5), (2.0, 0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub(crate) route: Route,
    pub(crate) cost: f64,
    pub(crate) is_cheapest: bool,
    pub(crate) effort: Effort,
    pub(crate) goal_index: Option<usize>,
    pub(crate) allows_blocked_start: bool,
    /// The goals at its end that may be walls.
    pub(crate) chairs: Cells,
}

impl Path {
    /// The sum over the steps of each one's length times the weight of the cell entered, plus links,
    /// tolls and turns.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.route.start()
    }

    /// The last cell.
    pub fn goal(&self) -> Cell {
        self.route.end()
    }

    /// Which of the request's goals the path reaches; if several, the first. `None` if it leads to a
    /// cell that passed a test, or only comes close.
    pub fn goal_index(&self) -> Option<usize> {
        self.goal_index
    }

    /// The start, each cell at which the path turns, and the goal. From one to the next, the path
    /// takes one link, one step across a seam, one jump or fall, or else steps of one direction.
    pub fn waypoints(&self) -> &[Cell] {
        &self.route.waypoints
    }

    /// Every cell, from the start to the goal.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.route.stops().map(|stop| stop.cell)
    }

    /// The cell that comes after this one. `None` at the goal, and for a cell that is not on the path.
    pub fn next(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = cell.into();
        self.cells().skip_while(|&other| other != cell).nth(1)
    }

    /// The two ends of each [link](crate::Grid::add_link) that the path takes, in order.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        links(&self.route)
    }

    /// The number of steps and links, which is one less than the number of cells.
    pub fn steps(&self) -> usize {
        self.route.steps() as usize
    }

    /// The distance walked, in cell widths. Here a diagonal is √2 long whatever it costs, and a link is 0.
    pub fn length(&self) -> f64 {
        self.route.length()
    }

    /// Where a mover is after walking `distance` of the [length](Self::length). It stays at the start
    /// below zero, and at the goal past the end.
    pub fn position_at(&self, distance: f64) -> Point {
        self.route.position_at(distance)
    }

    /// The last cell whose centre a mover has reached after walking `distance`. To check only what lies
    /// ahead of it, make that the start of the request for [`Finder::check`](crate::Finder::check).
    pub fn cell_at(&self, distance: f64) -> Cell {
        self.route.cell_at(distance)
    }

    /// Whether no path was cheaper when this was delivered. It is false only under an
    /// [`Estimate`](crate::Estimate) that overshoots, for a search that was [hurried](Effort::is_hurried),
    /// or for the best path so far of one that ran out of work.
    pub fn is_cheapest(&self) -> bool {
        self.is_cheapest
    }

    /// Which engine found the path, and how much work it did.
    pub fn effort(&self) -> Effort {
        self.effort
    }
}

/// A path pulled taut by [`Finder::smooth`](crate::Finder::smooth): straight lines at any angle between cell centres.
#[derive(Clone, Debug, PartialEq)]
pub struct SmoothPath {
    pub(crate) route: Route,
    pub(crate) cost: f64,
}

impl SmoothPath {
    /// The cost, which is at most that of the path. A line costs its length times the mean weight of
    /// the ground under it, plus the toll of each cell that it enters.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The start, each corner, and the goal.
    pub fn waypoints(&self) -> &[Cell] {
        &self.route.waypoints
    }

    /// The two ends of each link that it takes, in order.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        links(&self.route)
    }

    /// As [`Path::length`].
    pub fn length(&self) -> f64 {
        self.route.length()
    }

    /// As [`Path::position_at`].
    pub fn position_at(&self, distance: f64) -> Point {
        self.route.position_at(distance)
    }
}

fn links(route: &Route) -> impl Iterator<Item = (Cell, Cell)> + '_ {
    route.stretches().filter(|stretch| stretch.offset.is_none()).map(|link| (link.from, link.to))
}
