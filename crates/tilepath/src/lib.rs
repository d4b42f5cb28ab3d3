//! A* pathfinding for tile-based games: the cheapest path, under rules of your own, on a map that
//! keeps changing.
//!
//! ```
//! use tilepath::{Finder, Grid};
//!
//! let grid = Grid::from_rows(["..#", "..."])?;
//! let path = Finder::new().find(&grid, (0, 0), (2, 1))?;
//! assert_eq!(path.cells().collect::<Vec<_>>(), [(0, 0), (1, 1), (2, 1)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Type | Is |
//! |---|---|
//! | [`Grid`] | Your tiles, of any type or the ready-made [`Tile`]. Edit it at any time |
//! | [`Finder`] | One kind of mover: how it reads tiles, how it steps, its rules |
//! | [`Rule`] | Refuses a cell, refuses a step, or adds a toll. See [`rule`] for closures and built-ins |
//! | [`Request`] | A start, a goal, options, and rules of its own |
//! | [`Path`], [`NoPath`] | The answer, or the reason why there is none |
//! | [`Search`], [`Queue`] | The same search, a slice at a time |
//! | [`Range`], [`Field`], [`Chokepoints`] | The answers to other questions |
//! | [`Index`], [`Preparation`] | What [`Finder::prepare`] builds to make searches quicker |
//! | [`Trace`], [`Explanation`] | Why a search went as it did |
//! | [`graph`] | The same search on a graph of your own |
//!
//! A step costs its length times the weight of the cell entered, plus any tolls. By default a path
//! is a cheapest one, to within one part in a million, and the same calls give the same cells on
//! every run.
//!
//! # Features
//! - `rayon` (default): `Finder::solve_all`.
//! - `serde`: serialises [`Cell`], [`Axis`], [`Diagonals`], [`Gravity`] and [`Engine`].
//! - `mint`: converts [`Cell`] to and from the points of maths libraries.

mod bake;
mod error;
mod finder;
mod frame;
mod geometry;
pub mod graph;
mod grid;
pub mod limits;
mod no_path;
mod path;
mod request;
pub mod rule;
mod search;
mod task;
mod world;

pub use error::Error;
pub use finder::{Finder, Trace};
pub use frame::{Field, Index, Preparation, Queue, Readiness, Search, Ticket};
pub use geometry::{Axis, Cell, Diagonals, Gravity, Hex, Metric, Point, Rect, Shape};
pub use grid::{Grid, Terrain, Tile, WALL};
pub use no_path::{Blocker, NoPath, RefusedStep};
pub use path::{Path, SmoothPath};
pub use request::{Request, Trip};
pub use rule::{Rule, RuleId, Spot};
pub use search::{Effort, Engine, Estimate, Event, Visit};
pub use task::{Chokepoints, Explanation, Range};

/// Makes `plane` hold `len` copies of `value`, in the memory that it has if that is enough. New
/// memory is asked for afresh, since the system then hands out zeros only as they are touched.
fn refill<V: Copy>(plane: &mut Vec<V>, len: usize, value: V) {
    if plane.capacity() < len {
        *plane = vec![value; len];
    } else {
        plane.clear();
        plane.resize(len, value);
    }
}
