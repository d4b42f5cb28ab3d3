use crate::geometry::Dir;
use crate::request::Allowances;
use crate::{Cell, Effort, Metric};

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
    /// Never empty.
    pub(crate) waypoints: Box<[Cell]>,
    pub(crate) cost: f64,
    pub(crate) is_cheapest: bool,
    pub(crate) effort: Effort,
    pub(crate) allowances: Allowances,
}

impl Path {
    /// The sum over the steps of each one's length times the weight of the cell entered, plus tolls.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.waypoints[0]
    }

    /// The last cell.
    pub fn goal(&self) -> Cell {
        self.waypoints[self.waypoints.len() - 1]
    }

    /// The start, each cell at which the path turns, and the goal. From one to the next, the path
    /// runs along a row, a column or a diagonal.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Every cell, from the start to the goal.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let rest = stretches(&self.waypoints)
            .flat_map(|(from, dir, steps)| (1..=steps).map(move |step| from.moved(dir, step)));
        std::iter::once(self.start()).chain(rest)
    }

    /// The number of steps, which is one less than the number of cells.
    pub fn steps(&self) -> usize {
        stretches(&self.waypoints).map(|(.., steps)| steps as usize).sum()
    }

    /// The distance walked, in cell widths. Here a diagonal is √2 long, whatever it costs.
    pub fn length(&self) -> f64 {
        self.waypoints
            .windows(2)
            .map(|pair| Metric::Euclidean.distance(pair[0], pair[1]))
            .fold(0.0, |a, b| a + b)
    }

    /// Where a mover is after walking `distance` of the [length](Self::length), as `(x, y)` with
    /// cell centres at whole numbers. It stays at the start below zero, and at the goal past the end.
    pub fn position_at(&self, distance: f64) -> (f64, f64) {
        let mut left = distance.max(0.0);
        for pair in self.waypoints.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let length = Metric::Euclidean.distance(from, to);
            if left < length {
                let along = |a: i32, b: i32| f64::from(a) + f64::from(b - a) * left / length;
                return (along(from.x, to.x), along(from.y, to.y));
            }
            left -= length;
        }
        (self.goal().x.into(), self.goal().y.into())
    }

    /// Whether no path was cheaper when this was found. Only an [`Estimate`](crate::Estimate) that
    /// overshoots makes it false.
    pub fn is_cheapest(&self) -> bool {
        self.is_cheapest
    }

    /// Which engine found the path, and how much work it did.
    pub fn effort(&self) -> Effort {
        self.effort
    }
}

/// The first cell, the direction and the steps of each stretch between two waypoints.
pub(crate) fn stretches(waypoints: &[Cell]) -> impl Iterator<Item = (Cell, Dir, i32)> + Clone + '_ {
    waypoints
        .windows(2)
        .map(|pair| (pair[0], Dir::between(pair[0], pair[1]), pair[0].steps_to(pair[1]) as i32))
}
