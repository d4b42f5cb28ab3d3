use std::fmt;

use crate::{Cell, Effort, Error, Rect, RuleId, limits};

/// Why a query gave no path, or why a path no longer holds.
///
/// ```
/// use tilepath::{Blocker, Finder, Grid, NoPath};
///
/// let grid = Grid::from_rows([".#."])?;
/// let finder = Finder::new();
/// assert!(matches!(finder.find(&grid, (0, 0), (1, 0)), Err(NoPath::GoalBlocked { by: Blocker::Wall, .. })));
/// assert!(matches!(finder.find(&grid, (0, 0), (2, 0)), Err(NoPath::Unreachable { .. })));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum NoPath {
    /// The start or the goal, `cell`, is off the grid.
    #[error("{}", Error::OutOfBounds { cell: *cell, bounds: *bounds })]
    OutOfBounds { cell: Cell, bounds: Rect },
    /// The start is a wall, or a rule refuses it.
    #[error("the start {cell} is blocked by {by}")]
    StartBlocked { cell: Cell, by: Blocker },
    /// The goal is a wall, or a rule refuses it.
    #[error("the goal {cell} is blocked by {by}")]
    GoalBlocked { cell: Cell, by: Blocker },
    /// No route exists. `effort` is what it took to learn that.
    #[error("no route leads from the start to the goal")]
    Unreachable { effort: Effort },
    /// From [`Finder::check`](crate::Finder::check): a step of the path is no longer allowed.
    #[error("the step from {from} to {to} is blocked by {by}")]
    StepBlocked { from: Cell, to: Cell, by: Blocker },
    /// From [`Finder::check`](crate::Finder::check): the path doesn't lead from the request's start to its goal.
    #[error("the path doesn't lead from {start} to {goal}")]
    OffPath { start: Cell, goal: Cell },
    /// The finder reads the tile at `cell` as a weight that is zero, negative, NaN or past the [limits].
    #[error("at {cell}, {}", Error::BadWeight(*weight))]
    BadWeight { cell: Cell, weight: f64 },
    /// The rule `by` gives `cell` a toll that is negative, NaN or past the [limits].
    #[error("at {cell}, {by} gives the toll {toll:?}: use a number from 0 to {max:e}", max = limits::MAX_WEIGHT)]
    BadToll { cell: Cell, by: Blocker, toll: f64 },
    /// The factor of an inflated estimate is out of range.
    #[error("an estimate can be inflated by a factor from 1 to {max:e}", max = limits::MAX_INFLATION)]
    BadEstimate,
}

impl NoPath {
    /// What refused the start, the goal or a step.
    pub fn blocker(&self) -> Option<&Blocker> {
        match self {
            Self::StartBlocked { by, .. } | Self::GoalBlocked { by, .. } | Self::StepBlocked { by, .. } => {
                Some(by)
            }
            _ => None,
        }
    }
}

/// What refuses a cell or a step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blocker {
    /// The terrain, or the grid's edge.
    Wall,
    /// The finder takes no diagonal steps.
    Diagonals,
    /// The first rule that refuses: the finder's come before the request's, each in the order added.
    Rule {
        /// The id that adding the rule gave.
        id: RuleId,
        /// The rule's [name](crate::Rule::name).
        name: String,
    },
}

impl Blocker {
    /// The rule's name, or `wall`, or `diagonals`.
    pub fn name(&self) -> &str {
        match self {
            Self::Wall => "wall",
            Self::Diagonals => "diagonals",
            Self::Rule { name, .. } => name,
        }
    }
}

impl fmt::Display for Blocker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall => f.write_str("a wall"),
            Self::Diagonals => f.write_str("the diagonal mode"),
            Self::Rule { name, .. } => write!(f, "the rule {name:?}"),
        }
    }
}
