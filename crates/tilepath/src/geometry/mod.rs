//! Cells, rectangles, directions and the ways of stepping between them.

mod cell;
mod direction;
mod layout;
mod movement;
mod rect;

pub use cell::{Cell, Metric};
pub(crate) use direction::{Dir, Dirs};
pub(crate) use layout::Layout;
pub use movement::Diagonals;
pub(crate) use movement::Movement;
pub use rect::Rect;
