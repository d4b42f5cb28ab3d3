//! The files of the Moving AI benchmarks, and of the dynamic track of the Grid-Based Path Planning
//! Competition (GPPC).

mod map;
mod scenario;
mod voxel;

pub(crate) use map::{is_map, parse_map_with};
pub use scenario::{Event, Query, Scenario, Verdict};
pub use voxel::{Voxel, VoxelScenario};
pub(crate) use voxel::{is_voxel_map, parse_voxels};
