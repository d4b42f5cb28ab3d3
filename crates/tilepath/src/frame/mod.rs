//! Work that is spread over frames.

mod field;
mod preparation;
mod queue;
mod search;

pub use field::Field;
pub use preparation::{Index, Preparation, Readiness};
pub use queue::{Queue, Ticket};
pub use search::Search;
