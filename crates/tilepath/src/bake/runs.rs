//! The table that makes a jump cheap: how far each ray goes, and where a sweep has work to do.

use super::{Board, Pruning};
use crate::Rect;
use crate::geometry::{Dir, Dirs};

/// How far a ray from a cell goes, and whether it ends at a jump point (it is *live*) or at a dead end.
///
/// The length stops growing at a maximum, so one byte holds it and most edits change only the runs
/// near them. A dead run has the lower maximum, which frees a bit for [`Runs::watch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run(u8);

impl Run {
    pub const MAX: u8 = 127;
    const MAX_DEAD: u8 = 63;
    const LIVE: u8 = 0x80;
    const HALT: u8 = 0x40;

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

    /// How far to follow the ray toward a cell at `distance`, if it may get there.
    #[inline]
    pub fn toward(self, distance: i32) -> Option<i32> {
        let len = self.0 & self.max();
        (distance <= len.into() || len == self.max()).then_some(distance.min(len.into()))
    }

    /// A cell's run, from the next cell's.
    #[inline(always)]
    fn before(self, can_move: bool, next_is_stop: bool, halts: bool) -> Self {
        let longer = self.0 & Self::LIVE | ((self.0 & self.max()) + 1).min(self.max());
        let run = if next_is_stop { Self::LIVE | 1 } else { longer };
        let run = if can_move { run } else { 0 };
        Self(if halts && run & Self::LIVE == 0 { run | Self::HALT } else { run })
    }
}

/// A cell's runs in the four straight directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Runs([Run; 4]);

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

/// Measures the runs in `area`, then outside it for as far as they change.
pub(super) fn measure(board: &mut Board, pruning: &Pruning, area: Rect) {
    let (min, max, inner) = (area.min(), area.max(), board.layout.inner());
    for sweep in Dirs(pruning.sweeps) {
        let [dir, _] = sweep.sides();
        // A run follows from the next one in its direction, so the work goes against it.
        let (first, last) = if dir.dx() + dir.dy() > 0 { (max, inner.min()) } else { (min, inner.max()) };
        if dir.dy() == 0 {
            for y in area.rows() {
                let start = board.layout.index((first.x, y).into());
                let room = first.x.abs_diff(last.x) as usize + 1;
                measure_row(board, pruning, dir, sweep, start, area.width(), room);
            }
        } else {
            let start = board.layout.index((min.x, first.y).into());
            let room = first.y.abs_diff(last.y) as usize + 1;
            measure_columns(board, pruning, dir, sweep, start, area, room);
        }
    }
}

#[inline(always)]
fn update(board: &mut Board, pruning: &Pruning, dir: Dir, sweep: Dir, at: usize, next: usize) -> bool {
    let d = dir.index() & 3;
    let next_is_stop = pruning.stops[usize::from(board.around[next])] & dir.bit() != 0;
    let halts = pruning.passes[usize::from(board.around[at])] & sweep.bit() == 0;
    let run = board.runs[next].0[d].before(board.moves[at] & dir.bit() != 0, next_is_stop, halts);
    std::mem::replace(&mut board.runs[at].0[d], run) != run
}

fn measure_row(
    board: &mut Board,
    pruning: &Pruning,
    dir: Dir,
    sweep: Dir,
    start: usize,
    width: usize,
    room: usize,
) {
    let (mut at, mut next) = (start, board.layout.step(start, dir));
    for done in 0..room {
        if !update(board, pruning, dir, sweep, at, next) && done >= width {
            return;
        }
        (at, next) = (board.layout.step(at, dir.opposite()), at);
    }
}

fn measure_columns(
    board: &mut Board,
    pruning: &Pruning,
    dir: Dir,
    sweep: Dir,
    start: usize,
    area: Rect,
    room: usize,
) {
    let (width, mut at) = (area.width(), start);
    for done in 0..room {
        let next = board.layout.step(at, dir);
        let mut is_changed = false;
        for i in 0..width {
            is_changed |= update(board, pruning, dir, sweep, at + i, next + i);
        }
        if !is_changed && done >= area.height() {
            return;
        }
        at = board.layout.step(at, dir.opposite());
    }
}
