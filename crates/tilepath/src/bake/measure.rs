//! Fills in the runs. Each follows from the next one in its direction, so the work goes against it.

use std::iter::zip;

use super::{Board, Run, Runs};
use crate::geometry::{Dir, Dirs};
use crate::{Cell, Rect};

/// What one cell adds to the runs through it: three flags for each straight direction, a byte apart.
#[derive(Debug)]
pub(super) struct Seeds {
    by_around: [u32; 256],
    by_moves: [u32; 16],
}

const CAN_MOVE: u8 = 1;
const IS_STOP: u8 = 2;
const HALTS: u8 = 4;

impl Seeds {
    pub fn new(sweeps: u8, stops: &[u8; 256], passes: &[u8; 256]) -> Self {
        let spread = |dirs: u8, flag: u8| -> u32 {
            Dirs(dirs & Dirs::STRAIGHT.0).map(|dir| u32::from(flag) << (8 * dir.index())).sum()
        };
        let halts =
            |around: usize| !Dirs(sweeps & passes[around]).map(|sweep| sweep.sides()[0].bit()).sum::<u8>();
        Self {
            by_around: std::array::from_fn(|at| spread(stops[at], IS_STOP) | spread(halts(at), HALTS)),
            by_moves: std::array::from_fn(|moves| spread(moves as u8, CAN_MOVE)),
        }
    }

    #[inline(always)]
    fn of(&self, around: u8, moves: u8) -> Runs {
        Runs::from_bits(self.by_around[usize::from(around)] | self.by_moves[usize::from(moves & 15)])
    }
}

/// Gives a cell's run, from its seed and the run that the next cell handed it, and then the run that
/// it hands on. It has no branch, and works on words, so that a row of them is vectorised.
#[inline(always)]
const fn grow(seed: u32, handed: u32) -> (u32, u32) {
    let run = if seed & CAN_MOVE as u32 != 0 { handed } else { 0 };
    let halt = if seed & HALTS as u32 != 0 { Run::HALT as u32 } else { 0 };
    // The bit below the one for a live run is the top of its length, or a dead run's halt.
    let max = Run::MAX_DEAD as u32 | run >> 1 & Run::HALT as u32;
    let longer = run + (run & max != max) as u32;
    (run | halt & !max, if seed & IS_STOP as u32 != 0 { Run::LIVE as u32 | 1 } else { longer })
}

/// [`grow`] for one cell at a time, where a lookup is quicker.
#[inline(always)]
fn grow_one(seed: Run, handed: &mut u8) -> Run {
    static TABLE: [[[u8; 2]; 256]; 8] = {
        let (mut table, mut i) = ([[[0; 2]; 256]; 8], 0);
        while i < 8 * 256 {
            let (run, handed) = grow(i as u32 / 256, i as u32 % 256);
            table[i / 256][i % 256] = [run as u8, handed as u8];
            i += 1;
        }
        table
    };
    let run;
    [run, *handed] = TABLE[usize::from(seed.0 & 7)][usize::from(*handed)];
    Run(run)
}

/// How many columns are measured side by side.
const BAND: usize = 64;

impl Board {
    /// Measures the runs in `area`, then outside it for as far as they change.
    pub(super) fn measure(&mut self, seeds: &Seeds, area: Rect) {
        let (min, max, width) = (area.min(), area.max(), area.width());
        for start in area.row_starts() {
            let (end, span) = (Cell::new(max.x, start.y), self.layout.span(start, width));
            let mut east = self.handed_to(seeds, end, Dir::EAST);
            let mut west = self.handed_to(seeds, start, Dir::WEST);
            // The seeds are worked out once for all four directions, and wait in the places of their runs.
            let row = &mut self.runs[span.clone()];
            for (runs, (&around, &moves)) in
                zip(&mut *row, zip(&self.around[span.clone()], &self.moves[span]))
            {
                *runs = seeds.of(around, moves);
            }
            // From both ends at once, so that neither waits for its own last result.
            for (left, right) in zip(0..row.len(), (0..row.len()).rev()) {
                row[left].0[Dir::WEST.index()] = grow_one(row[left].0[Dir::WEST.index()], &mut west);
                row[right].0[Dir::EAST.index()] = grow_one(row[right].0[Dir::EAST.index()], &mut east);
            }
            self.spread(seeds, start, Dir::EAST, east);
            self.spread(seeds, end, Dir::WEST, west);
        }
        for x in area.columns().step_by(BAND) {
            let band = Rect::new((x, min.y), (max.x.min(x + BAND as i32 - 1), max.y));
            self.measure_columns(seeds, band, Dir::NORTH);
            self.measure_columns(seeds, band, Dir::SOUTH);
        }
    }

    #[inline(always)]
    fn measure_columns(&mut self, seeds: &Seeds, band: Rect, dir: Dir) {
        let (min, max, shift) = (band.min(), band.max(), 8 * dir.index());
        let (first, last) = if dir == Dir::NORTH { (min.y, max.y) } else { (max.y, min.y) };
        let handed = &mut [0; BAND][..band.width()];
        for (handed, x) in zip(&mut *handed, min.x..) {
            *handed = self.handed_to(seeds, Cell::new(x, first), dir).into();
        }
        for done in 0..band.height() as i32 {
            let span = self.layout.span(Cell::new(min.x, first).moved(dir, -done), handed.len());
            for (runs, handed) in zip(&mut self.runs[span], &mut *handed) {
                let (run, next) = grow(runs.bits() >> shift, *handed);
                (*runs, *handed) = (Runs::from_bits(runs.bits() & !(0xFF << shift) | run << shift), next);
            }
        }
        for (&handed, x) in zip(&*handed, min.x..) {
            self.spread(seeds, Cell::new(x, last), dir, handed as u8);
        }
    }

    /// What `cell` is handed by the next one in `dir`, whose run is current.
    #[inline(always)]
    fn handed_to(&self, seeds: &Seeds, cell: Cell, dir: Dir) -> u8 {
        let at = self.layout.index(cell.moved(dir, 1));
        let run = self.runs[at].get(dir);
        let mut handed = if run.is_live() { run.0 } else { run.0 & Run::MAX_DEAD };
        grow_one(seeds.of(self.around[at], self.moves[at]).get(dir), &mut handed);
        handed
    }

    /// Goes on from `cell`, against `dir`, until a run stays as it was. One in the border always does.
    #[inline(always)]
    fn spread(&mut self, seeds: &Seeds, cell: Cell, dir: Dir, mut handed: u8) {
        let mut at = self.layout.index(cell);
        loop {
            at = self.layout.step(at, dir.opposite());
            let run = grow_one(seeds.of(self.around[at], self.moves[at]).get(dir), &mut handed);
            if std::mem::replace(&mut self.runs[at].0[dir.index()], run) == run {
                return;
            }
        }
    }
}
