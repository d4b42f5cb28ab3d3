//! Records the jumps that a prepared map offers.

use super::aim::Octile;
use super::jump::Jumper;
use super::leg::Leg;
use super::open::NOW;
use super::step::{Flat, Stepper};
use super::{Course, Effort, Frontier, search};
use crate::bake::{Baked, Fan, Landing, Leaps, ROUGH};
use crate::geometry::{Dir, Dirs};
use crate::{Cell, Rect};

/// Makes the jumps from every jump point, and from wherever those land.
#[derive(Debug, Default)]
pub(crate) struct Recorder {
    /// Until it is finished, a landing's place is the index of its cell.
    leaps: Leaps,
    pending: Vec<(u32, Dir)>,
    frontier: Frontier,
    max_bytes: usize,
}

impl Recorder {
    pub fn new(baked: &Baked, jump_points: &[u32], max_bytes: usize) -> Self {
        let arrivals = |&index: &u32| Dirs(baked.stops(index as usize)).map(move |heading| (index, heading));
        let is_smooth = |index: &&u32| baked.board.around[**index as usize] != ROUGH;
        let pending = jump_points.iter().rev().filter(is_smooth).flat_map(arrivals).collect();
        Self { pending, max_bytes, ..Self::default() }
    }

    pub fn is_done(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn advance(&mut self, baked: &Baked, budget: &mut u64) {
        while *budget > 0
            && let Some((index, heading)) = self.pending.pop()
        {
            let key = Leaps::key(index, heading);
            if baked.board.around[index as usize] != ROUGH && !self.leaps.fans.contains_key(&key) {
                let (fan, work) = self.record(baked, index as usize, heading);
                self.leaps.fans.insert(key, fan);
                *budget = budget.saturating_sub(work);
            }
            // A table that grows holds its old memory and up to twice as much new. What is not recorded is jumped afresh.
            if 3 * (self.leaps.bytes() + self.pending.capacity() * size_of::<(u32, Dir)>()) > self.max_bytes {
                self.pending.clear();
            }
        }
    }

    fn record(&mut self, baked: &Baked, index: usize, heading: Dir) -> (Fan, u64) {
        let (Self { frontier, leaps, pending, .. }, cell) = (self, baked.cell(index));
        frontier.fit(baked.layout().len());
        frontier.start(0.0, None, false, true, 0);
        frontier.reach::<NOW>(index, heading, Leg::step(heading), 0.0, 0.0);
        // No jump is in line with a corner of the border.
        let target = [Rect::around(baked.cell(0), 0)];
        let nowhere = Octile::<false> { target, index: 0, straight: 0.0, slant: 0.0 };
        let jumper = Jumper::new(baked, Stepper::new(baked, nowhere, None, true));
        let mut course = Course::new(f64::INFINITY, Effort::NONE);
        search(&mut Flat(jumper, &mut { baked }), frontier, &mut course, 1);

        let first = leaps.landings.len();
        if leaps.landings.capacity() - first < usize::from(u8::MAX) {
            leaps.landings.reserve_exact(first / 4 + 1024);
        }
        for node in frontier.open.journal.iter().flatten().skip(1) {
            leaps.landings.push(Landing {
                place: node.index,
                leg: node.leg.0,
                heading: node.heading,
                onward: Fan::UNKNOWN,
            });
            pending.push((node.index, node.heading));
        }
        frontier.clear(u64::MAX);
        (
            Fan::new(cell, passed(baked, cell, heading), first, leaps.landings.len() - first),
            course.effort.work,
        )
    }

    pub fn finish(self, places: &[u32]) -> Leaps {
        let mut leaps = self.leaps;
        for id in 0..leaps.landings.len() {
            let Landing { place: index, heading, .. } = leaps.landings[id];
            (leaps.landings[id].place, leaps.landings[id].onward) =
                (places[index as usize], leaps.fan(index, heading));
        }
        leaps.landings.shrink_to_fit();
        leaps
    }
}

/// The area around the cells that the jumps from a smooth cell pass, with each ray that finds no jump point followed to its wall.
fn passed(baked: &Baked, from: Cell, heading: Dir) -> Rect {
    let (board, pruning) = (&baked.board, baked.pruning);
    let ray_end = |mut at: Cell, dir: Dir| loop {
        let run = board.runs[baked.index(at)].get(dir);
        at = at.moved(dir, run.len());
        if run.is_live() || !run.is_cut_short() {
            return at;
        }
    };
    let mut area = Rect::around(from, 0);
    let mut pass = |cell: Cell| area = area.hull(Rect::around(cell, 0));
    for dir in Dirs(pruning.successors[usize::from(board.around[baked.index(from)])][heading.index()]) {
        if pruning.sweeps & dir.bit() == 0 {
            pass(ray_end(from, dir));
            continue;
        }
        for at in (1..=Leg::MAX_SWEEP).map(|steps| from.moved(dir, steps)) {
            pass(at);
            if baked.stops(baked.index(at)) & dir.bit() != 0 {
                break;
            }
            dir.sides().into_iter().for_each(|side| pass(ray_end(at, side)));
            if board.moves[baked.index(at)] & dir.bit() == 0 {
                break;
            }
        }
    }
    area
}
