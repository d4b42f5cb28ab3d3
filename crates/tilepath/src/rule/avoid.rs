use super::{Rule, Spot};
use crate::{Cell, Metric, Rect};

/// Keeps a mover out of a zone: the cells at most `radius` from a centre. Its name is `avoid`.
///
/// ```
/// use tilepath::{Finder, Grid, Request, rule::Avoid};
///
/// let grid = Grid::from_rows(["......"])?;
/// let guard = Avoid::new((0, 0), 2);
/// let flee = |rule| Finder::new().solve(&grid, &Request::new((1, 0), (5, 0)).with_rule(rule));
/// assert!(flee(guard).is_err());
/// assert!(flee(guard.escape()).is_ok());
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avoid {
    centre: Cell,
    radius: u32,
    metric: Metric,
    escape: bool,
}

impl Avoid {
    /// Refuses the cells at Manhattan distance `radius` or less from `centre`.
    pub fn new(centre: impl Into<Cell>, radius: u32) -> Self {
        Self { centre: centre.into(), radius, metric: Metric::default(), escape: false }
    }

    /// Measures the distance another way.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Lets a mover that is caught inside walk out. No cell is refused; only steps that end in the
    /// zone no farther from its centre than they began.
    pub fn escape(self) -> Self {
        Self { escape: true, ..self }
    }

    #[inline]
    fn distance<T>(&self, at: Spot<'_, T>) -> f64 {
        at.distance(self.metric, self.centre)
    }
}

impl<T> Rule<T> for Avoid {
    fn name(&self) -> &str {
        "avoid"
    }

    fn allows_cell(&self, at: Spot<'_, T>) -> bool {
        self.escape || self.distance(at) > self.radius.into()
    }

    fn allows_step(&self, from: Spot<'_, T>, to: Spot<'_, T>) -> bool {
        !self.escape || self.distance(to) > self.distance(from).min(self.radius.into())
    }

    fn area(&self) -> Rect {
        // Rows of hexes are less than a cell apart.
        let margin = if self.metric == Metric::Euclidean { self.radius / 6 } else { 0 };
        Rect::around(self.centre, self.radius.saturating_add(margin))
    }
}
