//! Reads maps, scenes and Moving AI scenarios for [`tilepath`].
//!
//! ```
//! use tilepath_maps::Map;
//!
//! let map = Map::parse("..#\n.3.\n")?;
//! assert_eq!(map.finder.find(&map.grid, (0, 0), (1, 1))?.cost(), 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod error;
mod map;
mod movingai;
#[cfg(feature = "picture")]
pub mod picture;
mod rows;
mod scene;
mod shape;
mod text;

pub use answer::{Answer, Status};
pub use error::Error;
pub use map::{Format, Map, MapTile};
pub use movingai::{Event, Query, Scenario, Verdict, Voxel, VoxelScenario};
pub use scene::{Outcome, Scene};
pub use shape::{Coordinates, shape_name};
pub use text::MAX_FILE_BYTES;
