//! Reads maps, scenes and Moving AI scenarios for [`tilepath`]. Maps may be text, CSV, images, or the files
//! of the Tiled and LDtk editors.
//!
//! ```
//! use tilepath_maps::Map;
//!
//! let map = Map::parse("..#\n.3.\n")?;
//! assert_eq!(map.finder.find(&map.grid, (0, 0), (1, 1))?.cost(), 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The readers behind features share helpers, which each leaves partly unused.
#![cfg_attr(
    not(all(feature = "tiled", feature = "ldtk", feature = "image")),
    allow(dead_code, unused_imports)
)]

mod answer;
mod error;
mod files;
mod format;
mod frame;
#[cfg(feature = "image")]
mod image;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod level;
mod map;
mod movingai;
#[cfg(feature = "picture")]
pub mod picture;
mod reading;
mod rows;
mod scene;
mod shape;
mod symbols;
mod text;
#[cfg(feature = "tiled")]
mod tiled;

pub use answer::{Answer, Status};
pub use error::Error;
pub use format::Format;
pub use frame::Frame;
pub use map::{Map, MapTile, Place};
pub use movingai::{Event, Query, Scenario, Verdict, Voxel, VoxelScenario};
pub use reading::{Choice, Costs, Legend, Reading, Walls};
pub use scene::{BuiltIn, Draft, Outcome, Scene, layer_index};
pub use shape::{Coordinates, shape_name, shape_named};
pub use text::MAX_FILE_BYTES;
