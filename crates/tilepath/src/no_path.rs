use std::fmt;

use crate::{Cell, Effort, Error, Path, RuleId, limits};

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
    /// A start or a goal, `cell`, is off the grid, which runs from `first` to `last`.
    #[error("{}", Error::OutOfBounds { cell: *cell, first: *first, last: *last })]
    OutOfBounds { cell: Cell, first: Cell, last: Cell },
    /// The start is a wall, or a rule refuses it.
    #[error("the start {cell} is blocked by {by}")]
    StartBlocked { cell: Cell, by: Blocker },
    /// The request's limit on work or on cost ran out first. If it asked for the
    /// [closest](crate::Request::closest) cell, `closest` is the best path so far.
    #[error("the request's limit on work or cost ran out before a path was found")]
    OverBudget { effort: Effort, closest: Option<Box<Path>> },
    /// No goal can be reached, and the request asked for the [closest](crate::Request::closest) cell.
    #[error("no route leads to the goal; the closest ends at {}", .0.goal())]
    Partial(Box<Path>),
    /// No cell that would count as the goal may be entered. `cell` is the first goal.
    #[error("the goal {cell} is blocked by {by}")]
    GoalBlocked { cell: Cell, by: Blocker },
    /// No route exists. `effort` is what it took to learn that.
    #[error("no route leads from the start to the goal")]
    Unreachable { effort: Effort },
    /// From [`Finder::check`](crate::Finder::check): a step of the path is no longer allowed.
    #[error("the step from {from} to {to} is blocked by {by}")]
    StepBlocked { from: Cell, to: Cell, by: Blocker },
    /// From [`Finder::check`](crate::Finder::check): the path doesn't lead from the request's start to its goal.
    #[error("the path doesn't lead from the request's start to its goal")]
    OffPath,
    /// The finder reads the tile at `cell` as a weight that is zero, negative, NaN or past the [limits].
    #[error("at {cell}, {}", Error::BadWeight(*weight))]
    BadWeight { cell: Cell, weight: f64 },
    /// The rule `by` gives `cell` a toll that is negative, NaN or past the [limits].
    #[error("at {cell}, {by} gives the toll {toll:?}: use a number from 0 to {max:e}", max = limits::MAX_WEIGHT)]
    BadToll { cell: Cell, by: Blocker, toll: f64 },
    /// An option is out of range, or makes no sense with the others, the mover or the grid.
    #[error("{0}")]
    BadRequest(&'static str),
}

impl NoPath {
    /// The path that comes closest, if there is one. With `or_else`, it lets a mover take either kind of path.
    pub fn into_closest(self) -> Result<Path, Self> {
        match self {
            Self::Partial(path) | Self::OverBudget { closest: Some(path), .. } => Ok(*path),
            other => Err(other),
        }
    }

    /// The work that it took to learn this, if it took a search.
    pub fn effort(&self) -> Option<Effort> {
        match self {
            Self::OverBudget { effort, .. } | Self::Unreachable { effort } => Some(*effort),
            Self::Partial(path) => Some(path.effort()),
            _ => None,
        }
    }

    /// The cell that it is about: the one that is blocked, off the grid or faulty.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::OutOfBounds { cell, .. }
            | Self::StartBlocked { cell, .. }
            | Self::GoalBlocked { cell, .. }
            | Self::StepBlocked { to: cell, .. }
            | Self::BadWeight { cell, .. }
            | Self::BadToll { cell, .. } => Some(cell),
            _ => None,
        }
    }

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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blocker {
    /// The terrain, or the grid's edge.
    Wall,
    /// The finder takes no diagonal steps.
    Diagonals,
    /// A walker would have nothing to stand on, or would jump or fall too far.
    Gravity,
    /// The cells are not one step apart, and no link joins them.
    Distance,
    /// The first rule that refuses: the finder's come before the request's, each in the order added.
    Rule {
        /// The id that adding the rule gave.
        id: RuleId,
        /// The rule's [name](crate::Rule::name).
        name: String,
    },
}

impl Blocker {
    /// The rule's name, or `wall`, `diagonals`, `gravity` or `distance`.
    pub fn name(&self) -> &str {
        match self {
            Self::Wall => "wall",
            Self::Diagonals => "diagonals",
            Self::Gravity => "gravity",
            Self::Distance => "distance",
            Self::Rule { name, .. } => name,
        }
    }
}

/// A step that a mover may not take, and why. `N` is the node of a [graph](crate::graph).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RefusedStep<N = Cell> {
    /// Where the step would begin.
    pub from: N,
    /// Where it would end.
    pub to: N,
    /// What refuses it.
    pub by: Blocker,
}

impl fmt::Display for Blocker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall => f.write_str("a wall"),
            Self::Diagonals => f.write_str("the diagonal mode"),
            Self::Gravity => f.write_str("gravity"),
            Self::Distance => f.write_str("the distance"),
            Self::Rule { name, .. } => write!(f, "the rule {name:?}"),
        }
    }
}
