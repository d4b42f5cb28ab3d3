//! Movement rules: the [`Rule`] trait, rules made of closures, and the built-in rules.
//!
//! A rule can refuse a cell, refuse a step, or add a toll. It never adds a move or lowers a cost.
//! Attach one to a [`Finder`](crate::Finder) for all its requests, or to one [`Request`](crate::Request).
//!
//! ```
//! use tilepath::{Finder, Grid, Request, rule};
//!
//! let grid = Grid::from_rows([".....", ".....", "....."])?;
//! let finder = Finder::new().with_rule(rule::cell("flooded", |at| at.cell().y != 0));
//! let request = Request::new((0, 1), (4, 1)).with_rule(rule::Avoid::new((2, 1), 0));
//! assert!(finder.solve(&grid, &request)?.cells().any(|cell| cell == (2, 2)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod avoid;
mod blocked;
mod chain;
mod closure;
mod cover;
mod fence;
mod layers;
mod spot;
mod survey;

pub use avoid::Avoid;
pub use blocked::Blocked;
pub use chain::RuleId;
pub(crate) use chain::{Chain, Link};
pub use closure::{FnRule, cell, step, toll};
pub(crate) use cover::Cover;
pub use fence::Fence;
pub use layers::{Height, Occupancy, Toll};
pub(crate) use spot::Sight;
pub use spot::Spot;
pub(crate) use survey::{CLOSED, FAULTY, Survey, is_toll, rounded};

use crate::Rect;

/// A movement rule for grids of `T`. Implement only the methods that you need.
///
/// A rule must give the same answer to the same question: it may be asked in any order, more than
/// once, and about cells that no path comes near. A finder's rule is asked ahead of time, and again
/// after an edit to any tile that it read, so a search pays nothing for it.
///
/// ```
/// use tilepath::{Finder, Grid, Rule, Spot, Tile};
///
/// /// A conveyor belt along one row, which nobody can walk against.
/// struct Belt { row: i32 }
///
/// impl Rule<Tile> for Belt {
///     fn allows_step(&self, from: Spot<Tile>, to: Spot<Tile>) -> bool {
///         to.cell().y != self.row || to.cell().x >= from.cell().x
///     }
/// }
///
/// let grid = Grid::from_rows(["..."])?;
/// let finder = Finder::new().with_rule(Belt { row: 0 });
/// assert!(finder.find(&grid, (0, 0), (2, 0)).is_ok());
/// assert!(finder.find(&grid, (2, 0), (0, 0)).is_err());
/// # Ok::<(), tilepath::Error>(())
/// ```
#[allow(unused_variables, reason = "the names document the methods")]
pub trait Rule<T>: Send + Sync {
    /// What a refusal calls this rule. By default, the name of its type.
    fn name(&self) -> &str {
        type_name::<Self>()
    }

    /// Whether a mover may be at this cell. A refused cell is a wall in every way, corners included.
    fn allows_cell(&self, at: Spot<'_, T>) -> bool {
        true
    }

    /// Whether a mover may step between these adjacent cells, straight or diagonally. Under
    /// [`Gravity`](crate::Gravity) they can be several floors apart.
    fn allows_step(&self, from: Spot<'_, T>, to: Spot<'_, T>) -> bool {
        true
    }

    /// What entering this cell costs on top of its weight, whatever the step's length: zero or more.
    fn toll(&self, at: Spot<'_, T>) -> f64 {
        0.0
    }

    /// Where the rule applies. It is asked only about cells in this area, and steps that end in it.
    /// On a wrapped grid, what lies past one end counts at the other.
    /// A small area makes a rule nearly free to add, change or put on a request.
    fn area(&self) -> Rect {
        Rect::EVERYWHERE
    }

    /// Whether, on a finder, the rule is asked afresh for each request. Say so if it reads
    /// [`Spot::request`], or anything else that can change without an edit to the grid.
    fn is_live(&self) -> bool {
        false
    }

    /// Asks the rule about a whole area. As a method it is compiled for each rule, with that rule's
    /// answers inlined, and the questions that it leaves to the defaults vanish.
    #[doc(hidden)]
    fn survey(&self, survey: &mut Survey, sight: &Sight<'_, T>, area: Rect) {
        survey.ask_cells(self, sight, area);
        survey.ask_steps(self, sight, area);
    }
}

/// A type's own name, with no path and no parameters.
pub(crate) fn type_name<R: ?Sized>() -> &'static str {
    let path = std::any::type_name::<R>().split('<').next().unwrap_or_default();
    path.rsplit("::").next().unwrap_or_default()
}

/// Lets a rule be lent to many requests, shared, or chosen at run time.
macro_rules! forward_rule {
    ($($pointer:ty),*) => {$(
        impl<T, R: Rule<T> + ?Sized> Rule<T> for $pointer {
            fn name(&self) -> &str {
                R::name(self)
            }
            fn allows_cell(&self, at: Spot<'_, T>) -> bool {
                R::allows_cell(self, at)
            }
            fn allows_step(&self, from: Spot<'_, T>, to: Spot<'_, T>) -> bool {
                R::allows_step(self, from, to)
            }
            fn toll(&self, at: Spot<'_, T>) -> f64 {
                R::toll(self, at)
            }
            fn area(&self) -> Rect {
                R::area(self)
            }
            fn is_live(&self) -> bool {
                R::is_live(self)
            }
            fn survey(&self, survey: &mut Survey, sight: &Sight<'_, T>, area: Rect) {
                R::survey(self, survey, sight, area);
            }
        }
    )*};
}

forward_rule!(&R, Box<R>, std::sync::Arc<R>);
