//! Jumps that were made while preparing, so that a search can read where they land and scan nothing.
//!
//! They hold for as long as nothing that they passed has changed. Elsewhere the search jumps afresh.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::geometry::Dir;
use crate::{Cell, Rect};

/// The end of one jump.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    /// The cell's place among the landmarks' lanes.
    pub place: u32,
    pub leg: u16,
    pub heading: Dir,
    /// It is kept here, so that the search has it at hand when it goes on.
    pub onward: Fan,
}

/// The jumps from a cell, for one direction of arrival.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed)]
pub(crate) struct Fan {
    first: u32,
    count: u8,
    /// How far they pass to the left, up, to the right and down.
    extents: [u8; 4],
}

/// An extent with no end.
const FAR: u8 = u8::MAX;

impl Fan {
    /// It passes everywhere, and so always meets the goal and is never used.
    pub const UNKNOWN: Self = Self { first: 0, count: 0, extents: [FAR; 4] };

    pub fn new(from: Cell, area: Rect, first: usize, count: usize) -> Self {
        let (Ok(first), Ok(count)) = (first.try_into(), count.try_into()) else { return Self::UNKNOWN };
        let ((left, up), (right, down)) = (from.gap(area.min()), from.gap(area.max()));
        Self { first, count, extents: [left, up, right, down].map(|extent| extent.try_into().unwrap_or(FAR)) }
    }

    /// An area that holds every cell that its jumps pass.
    #[inline(always)]
    pub fn area(self, Cell { x, y, .. }: Cell) -> Rect {
        let far = crate::limits::MAX_SIDE as i32;
        let [left, up, right, down] =
            self.extents.map(|extent| if extent == FAR { far } else { extent.into() });
        Rect::between((x - left, y - up), (x + right, y + down))
    }

    #[inline(always)]
    pub fn landings(self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.count)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Leaps {
    pub landings: Vec<Landing>,
    /// By [`key`](Self::key).
    pub fans: FxHashMap<u32, Fan>,
}

impl Leaps {
    /// Names a cell and a direction of arrival.
    #[inline(always)]
    pub fn key(index: u32, heading: Dir) -> u32 {
        index << 3 | heading.index() as u32
    }

    #[inline]
    pub fn fan(&self, index: u32, heading: Dir) -> Fan {
        self.fans.get(&Self::key(index, heading)).copied().unwrap_or(Fan::UNKNOWN)
    }

    pub fn bytes(&self) -> usize {
        // A hash table has a spare place for every seven, and a byte for each.
        self.landings.capacity() * size_of::<Landing>()
            + self.fans.capacity() * 8 / 7 * (size_of::<(u32, Fan)>() + 1)
    }
}

/// Roughly where a map is not as it was, in 128×128 squares.
#[derive(Debug)]
pub(crate) struct Scars {
    bounds: Rect,
    /// The side of a square, as a power of two.
    shift: u32,
    /// How many cells differ in each square, and a bit for each in which any does. Empty until one does.
    counts: Vec<u32>,
    rows: Vec<u128>,
}

const SQUARES: usize = u128::BITS as usize;

impl Scars {
    pub fn new(bounds: Rect) -> Self {
        let side = bounds.width().max(bounds.height()).div_ceil(SQUARES);
        Self { bounds, shift: side.next_power_of_two().ilog2(), counts: Vec::new(), rows: Vec::new() }
    }

    #[inline(always)]
    fn square(&self, cell: Cell) -> (usize, usize) {
        self.bounds.piece_of(cell, 1 << self.shift)
    }

    /// Counts a cell as one that differs (1), or no longer does (-1).
    pub fn count(&mut self, cell: Cell, change: i32) {
        let (column, row) = self.square(cell);
        self.counts.resize(SQUARES * SQUARES, 0);
        self.rows.resize(SQUARES, 0);
        let count = &mut self.counts[row * SQUARES + column];
        *count = count.wrapping_add_signed(change);
        self.rows[row] = self.rows[row] & !(1 << column) | u128::from(*count > 0) << column;
    }

    /// False if no cell in or next to an area differs. One next to it could make a jump stop there.
    #[inline(always)]
    pub fn may_touch(&self, area: Rect) -> bool {
        !self.rows.is_empty()
            && area.grown(1).intersection(self.bounds).is_some_and(|area| {
                let ((left, top), (right, bottom)) = (self.square(area.min()), self.square(area.max()));
                let columns = self.rows[top..=bottom].iter().fold(0, |all, row| all | row);
                columns >> left << (SQUARES - 1 - (right - left)) != 0
            })
    }
}
