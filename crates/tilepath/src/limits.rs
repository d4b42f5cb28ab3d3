//! The largest inputs that tilepath takes. Anything past them is refused with an error.

/// The most cells in a grid: 11,585 × 11,585 fits.
pub const MAX_CELLS: usize = 1 << 27;

/// The most columns, the most rows, and the most floors in a grid.
pub const MAX_SIDE: usize = 1 << 20;

/// The farthest from zero that each coordinate of a grid's origin may be.
pub const MAX_ORIGIN: u32 = 1 << 30;

/// The smallest weight.
pub const MIN_WEIGHT: f64 = 1e-30;

/// The largest finite weight, and the largest toll, turn cost or link's cost.
pub const MAX_WEIGHT: f64 = 1e30;

/// The longest side of a mover.
pub const MAX_MOVER_SIZE: u32 = 16;

/// The largest factor for [`Estimate::Inflated`](crate::Estimate::Inflated).
pub const MAX_INFLATION: f64 = 1e6;

/// Checks a grid's size, for readers that want to refuse it before they take memory.
///
/// ```
/// assert!(tilepath::limits::check_size(4096, 4096).is_ok());
/// assert!(tilepath::limits::check_size(100_000, 100_000).is_err());
/// ```
#[doc(hidden)]
pub fn check_size(width: usize, height: usize) -> Result<(), crate::Error> {
    if width == 0 || height == 0 {
        Err(crate::Error::EmptyGrid)
    } else if width.max(height) > MAX_SIDE || width.saturating_mul(height) > MAX_CELLS {
        Err(crate::Error::GridTooLarge { width, height })
    } else {
        Ok(())
    }
}

/// Checks a voxel grid's size, as [`check_size`] does a flat one's.
#[doc(hidden)]
pub fn check_volume(width: usize, height: usize, depth: usize) -> Result<(), crate::Error> {
    check_size(width, height)?;
    check_size(1, depth.min(1))?;
    if depth > MAX_SIDE || (width * height).saturating_mul(depth) > MAX_CELLS {
        return Err(crate::Error::VoxelsTooLarge { width, height, depth });
    }
    Ok(())
}
