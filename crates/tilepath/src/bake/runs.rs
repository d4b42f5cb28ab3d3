//! The table that makes a jump cheap: how far each ray goes, and where a sweep has work to do.

use crate::geometry::Dir;

/// How far a ray from a cell goes, and whether it ends at a jump point (it is *live*) or at a dead end.
///
/// The length stops growing at a maximum, so one byte holds it and most edits change only the runs
/// near them. A dead run has the lower maximum, which frees a bit for [`Runs::watch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run(pub(super) u8);

impl Run {
    pub const MAX: u8 = 127;
    pub(super) const MAX_DEAD: u8 = 63;
    pub(super) const LIVE: u8 = 0x80;
    pub(super) const HALT: u8 = 0x40;

    #[inline(always)]
    pub fn is_live(self) -> bool {
        self.0 & Self::LIVE != 0
    }

    /// The distance to the jump point, or to a place on the way to it. For live runs only.
    #[inline(always)]
    pub fn live_len(self) -> i32 {
        (self.0 & Self::MAX).into()
    }

    #[inline(always)]
    fn max(self) -> u8 {
        if self.is_live() { Self::MAX } else { Self::MAX_DEAD }
    }

    #[inline]
    pub fn len(self) -> i32 {
        (self.0 & self.max()).into()
    }

    /// Whether the ray may go on past its length.
    #[inline]
    pub fn is_cut_short(self) -> bool {
        self.0 & self.max() == self.max()
    }

    /// How far to follow the ray toward a cell at `distance`, if it may get there.
    #[inline]
    pub fn toward(self, distance: i32) -> Option<i32> {
        (distance <= self.len() || self.is_cut_short()).then_some(distance.min(self.len()))
    }
}

/// A cell's runs in the four straight directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Runs(pub(super) [Run; 4]);

impl Runs {
    /// The runs of a closed cell, and of a board's border.
    pub const CLOSED: Self = Self([Run(Run::HALT); 4]);

    #[inline(always)]
    pub fn get(self, ray: Dir) -> Run {
        Run((self.bits() >> (8 * (ray.index() & 3))) as u8)
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        u32::from_le_bytes(self.0.map(|run| run.0))
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: u32) -> Self {
        Self(bits.to_le_bytes().map(Run))
    }

    /// The directions whose runs are live. The product moves each run's top bit into the top four.
    #[inline(always)]
    pub fn live_dirs(self) -> u8 {
        ((self.bits() & 0x8080_8080).wrapping_mul(0x0020_4081) >> 28) as u8
    }

    /// The [bits](Self::bits) that are all clear where a sweep can pass with nothing to do. So it
    /// reads one word a cell: the run to its left is live or says to halt, or the other is live.
    #[inline(always)]
    pub fn watch(sweep: Dir) -> u32 {
        let [left, right] = sweep.sides().map(|side| 8 * side.index());
        u32::from(Run::LIVE | Run::HALT) << left | u32::from(Run::LIVE) << right
    }
}
