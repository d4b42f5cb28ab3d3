use std::iter::zip;

use super::{Board, Pruning};
use crate::Rect;
use crate::geometry::{Dir, Dirs};

/// How far a ray from a cell goes, and whether it ends at a jump point or at a dead end.
///
/// The length stops growing at [`Run::MAX`]. So one byte holds it, and most edits change only the
/// runs near them.
#[derive(Clone, Copy)]
pub(crate) struct Run(pub u8);

impl Run {
    pub const MAX: i32 = 127;
    pub const LIVE: u8 = 0x80;

    #[inline]
    pub fn len(self) -> i32 {
        i32::from(self.0 & !Self::LIVE)
    }

    /// Whether there is a jump point at the end, or beyond it if the length is at its maximum.
    #[inline]
    pub fn is_live(self) -> bool {
        self.0 & Self::LIVE != 0
    }

    /// A cell's run, from its own move and what is known of the next cell.
    #[inline]
    fn before(next: u8, can_move: bool, next_is_stop: bool) -> u8 {
        let longer = next + u8::from(Self(next).len() != Self::MAX);
        let run = if next_is_stop { Self::LIVE | 1 } else { longer };
        if can_move { run } else { 0 }
    }
}

/// Measures the runs in `area`, then outside it for as far as they change.
pub(super) fn measure(board: &mut Board, pruning: &Pruning, area: Rect) {
    let (min, max, inner) = (area.min(), area.max(), board.layout.inner());
    for dir in Dirs(Dirs::STRAIGHT.0 & !pruning.sweeps) {
        // A run follows from the next one in its direction, so the work goes against it.
        let (first, last) = if dir.dx() + dir.dy() > 0 { (max, inner.min()) } else { (min, inner.max()) };
        if dir.dy() == 0 {
            for y in area.rows() {
                let start = board.layout.index((first.x, y).into());
                let room = first.x.abs_diff(last.x) as usize + 1;
                measure_row(board, pruning, dir, start, area.width(), room);
            }
        } else {
            let start = board.layout.index((min.x, first.y).into());
            let room = first.y.abs_diff(last.y) as usize + 1;
            measure_columns(board, pruning, dir, start, area, room);
        }
    }
}

fn measure_row(board: &mut Board, pruning: &Pruning, dir: Dir, start: usize, width: usize, room: usize) {
    let (mut at, mut next) = (start, board.layout.step(start, dir));
    let mut run = board.runs[next][dir.index() & 3];
    for done in 0..room {
        let next_is_stop = pruning.stops[usize::from(board.around[next])] & dir.bit() != 0;
        run = Run::before(run, board.moves[at] & dir.bit() != 0, next_is_stop);
        if std::mem::replace(&mut board.runs[at][dir.index() & 3], run) == run && done >= width {
            return;
        }
        (at, next) = (board.layout.step(at, dir.opposite()), at);
    }
}

fn measure_columns(board: &mut Board, pruning: &Pruning, dir: Dir, start: usize, area: Rect, room: usize) {
    let (width, mut at) = (area.width(), start);
    for done in 0..room {
        let next = board.layout.step(at, dir);
        let (low, high) = board.runs.split_at_mut(at.max(next));
        let (runs, next_runs) = if at < next { (&mut low[at..], &*high) } else { (high, &low[next..]) };
        let cells = zip(&board.moves[at..at + width], &board.around[next..]);
        let mut is_changed = false;
        for ((runs, next_runs), (moves, &around)) in zip(zip(runs, next_runs), cells) {
            let next_is_stop = pruning.stops[usize::from(around)] & dir.bit() != 0;
            let run = Run::before(next_runs[dir.index() & 3], moves & dir.bit() != 0, next_is_stop);
            is_changed |= std::mem::replace(&mut runs[dir.index() & 3], run) != run;
        }
        if !is_changed && done >= area.height() {
            return;
        }
        at = board.layout.step(at, dir.opposite());
    }
}
