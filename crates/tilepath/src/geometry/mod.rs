//! Cells, areas, shapes, and the ways to step between cells.

mod block;
mod cell;
mod direction;
mod layout;
mod line;
mod movement;
mod packed;
mod rect;
mod route;
mod shape;
mod topology;

pub(crate) use block::Block;
pub use cell::{Cell, Point};
pub(crate) use direction::{Dir, Dirs};
pub(crate) use layout::Layout;
pub(crate) use line::{Crossing, cross, line};
pub(crate) use movement::Movement;
pub use movement::{Diagonals, Gravity};
pub(crate) use packed::Packed;
pub use rect::Rect;
pub(crate) use route::{Route, Stop};
pub(crate) use shape::Offset;
pub use shape::{Hex, Metric, Shape};
pub use topology::Axis;
pub(crate) use topology::Topology;
