use super::step::step_cost;
use crate::geometry::Movement;
use crate::{Cell, Diagonals, limits};

/// How a search guesses the cost that remains. Any choice but the default runs on plain A*.
///
/// Each is scaled by the lightest weight on the map. [`Path::is_cheapest`](crate::Path::is_cheapest)
/// says whether the one used could have missed a cheaper path.
///
/// ```
/// use tilepath::{Estimate, Finder, Grid, Request};
///
/// let grid = Grid::from_rows(["#.....", "...##.", "......"])?;
/// let request = Request::new((5, 0), (0, 2)).estimate(Estimate::Inflated(1.5));
/// assert!(!Finder::new().solve(&grid, &request)?.is_cheapest());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Estimate {
    /// The cost on an empty map, which is never too high.
    #[default]
    Auto,
    /// No guess: Dijkstra's algorithm, which spreads evenly.
    None,
    /// Columns plus rows. It is too high where diagonals cost less than 2.
    Manhattan,
    /// The default times a factor from 1 to [`limits::MAX_INFLATION`]. The search usually does less,
    /// and its path costs at most that factor times the cheapest.
    Inflated(f64),
}

impl Estimate {
    pub(crate) fn is_valid(self) -> bool {
        !matches!(self, Self::Inflated(factor) if !(1.0..=limits::MAX_INFLATION).contains(&factor))
    }
}

/// An estimate, worked out for one goal on one map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guide {
    pub goal: Cell,
    straight: f64,
    /// What a diagonal step costs beyond a straight one.
    slant: f64,
    /// Whether the estimate is never too high by more than `excess`.
    pub is_admissible: bool,
    /// A blocked goal weighs 1, which can be less than any open cell. The estimate is then too high,
    /// by this much at most, and the search goes on that much longer.
    pub excess: f64,
}

impl Guide {
    pub fn new(estimate: Estimate, movement: Movement, lightest: f32, goal: Cell, goal_weight: f32) -> Self {
        // A map of walls alone has no lightest weight.
        let lightest = if lightest.is_finite() { lightest } else { 1.0 };
        let (length, four_way) = (movement.search_diagonal(), movement.diagonals == Diagonals::Never);
        let straight = f64::from(lightest);
        let slant = if four_way { straight } else { step_cost(lightest, length) - straight };
        let (straight, slant, is_admissible) = match estimate {
            Estimate::Auto => (straight, slant, true),
            Estimate::None => (0.0, 0.0, true),
            Estimate::Manhattan if four_way || movement.diagonal_cost == 2.0 => (straight, slant, true),
            Estimate::Manhattan => (straight, straight, false),
            Estimate::Inflated(factor) => (straight * factor, slant * factor, factor == 1.0),
        };
        // An estimate that overshoots magnifies the error too.
        let overshoot = if let Estimate::Inflated(factor) = estimate { factor } else { 2.0 };
        let excess = 2.0 * overshoot * f64::from((lightest - goal_weight).max(0.0));
        Self { goal, straight, slant, is_admissible, excess }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> f64 {
        let (dx, dy) = ((cell.x - self.goal.x).abs(), (cell.y - self.goal.y).abs());
        self.straight * f64::from(dx.max(dy)) + self.slant * f64::from(dx.min(dy))
    }
}
