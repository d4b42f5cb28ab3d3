//! Work that is spread over frames.

mod field;
mod queue;
mod search;

pub use field::Field;
pub use queue::{Queue, Ticket};
pub use search::Search;
