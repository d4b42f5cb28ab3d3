use super::leg::Leg;
use super::step::{Stepper, step_cost};
use super::{Frontier, Node, Successors};
use crate::bake::{Baked, Pruning, ROUGH, Run, Site};
use crate::geometry::{Dir, Dirs};
use crate::{Cell, Rect};

/// Past this many times a cell's weight, a sum no longer tells apart the routes that pruning compares.
const EXACT_SUMS: f64 = (1 << 27) as f64;

/// The successors of jump point search.
///
/// A ray is one lookup in the baked runs. A sweep walks cell by cell and casts a ray to each side,
/// with no node where it turns (Harabor and Grastien, "Improving Jump Point Search", ICAPS 2014).
/// It is always safe to stop early, so a jump also ends at its length limit and at a request's window.
pub(super) struct Jumper<'a> {
    stepper: Stepper<'a>,
    pruning: &'a Pruning,
    /// Saves a cache miss at each expansion on an even map.
    even_weight: Option<f32>,
}

impl<'a> Jumper<'a> {
    pub fn new(baked: &'a Baked, stepper: Stepper<'a>) -> Self {
        Self { stepper, pruning: baked.pruning, even_weight: baked.summary().even_weight() }
    }
}

impl Successors for Jumper<'_> {
    #[inline]
    fn expand(&self, node: Node, cell: Cell, site: Site<'_>, frontier: &mut Frontier) -> u64 {
        let around = site.board.around[site.at];
        let weight = self.even_weight.unwrap_or_else(|| self.stepper.weights[node.index()]);
        if around == ROUGH || node.cost > f64::from(weight) * EXACT_SUMS {
            return self.step(node, cell, site, frontier);
        }
        let dirs = match node.heading() {
            Some(heading) => self.pruning.successors[usize::from(around)][heading.index()],
            None => self.pruning.moves[usize::from(around)],
        };

        // A jump passes only smooth cells, so each cell that it enters has this one's weight.
        let mut jump = Jump { jumper: self, site, weight, frontier };
        let origin = Fork { cell, at: site.at, cost: node.cost, leg: Leg::NONE };
        jump.cast_rays(origin, dirs & !self.pruning.sweeps);
        1 + Dirs(dirs & self.pruning.sweeps).map(|dir| jump.sweep(origin, dir)).sum::<u64>()
    }
}

impl Jumper<'_> {
    #[inline(never)]
    fn step(&self, node: Node, cell: Cell, site: Site<'_>, frontier: &mut Frontier) -> u64 {
        self.stepper.expand(node, cell, site, frontier)
    }
}

/// A cell that rays are cast from: the one being expanded, or one on a sweep from it.
#[derive(Clone, Copy)]
struct Fork {
    cell: Cell,
    /// The cell's index on the site's board.
    at: usize,
    cost: f64,
    leg: Leg,
}

/// The jumps from one cell.
struct Jump<'a> {
    jumper: &'a Jumper<'a>,
    site: Site<'a>,
    weight: f32,
    frontier: &'a mut Frontier,
}

impl Jump<'_> {
    #[inline(always)]
    fn cast_rays(&mut self, origin: Fork, dirs: u8) {
        let runs = self.site.board.runs[origin.at];
        for dir in Dirs(dirs) {
            self.cast(origin, dir, Run(runs[dir.index() & 3]));
        }
        let (goal, cell) = (self.jumper.stepper.guide.goal, origin.cell);
        if goal.x == cell.x || goal.y == cell.y {
            Dirs(dirs).for_each(|dir| self.aim(origin, dir, Rect::around(goal, 0)));
        }
        for &window in self.site.windows {
            if window.columns().contains(&cell.x) || window.rows().contains(&cell.y) {
                Dirs(dirs).for_each(|dir| self.aim(origin, dir, window));
            }
        }
    }

    /// Returns the number of cells scanned.
    #[inline(always)]
    fn sweep(&mut self, origin: Fork, dir: Dir) -> u64 {
        let (board, pruning) = (self.site.board, self.jumper.pruning);
        let sides = dir.sides();
        let live = sides.iter().map(|side| u32::from(Run::LIVE) << (8 * (side.index() & 3))).sum::<u32>();
        let entries = self.site.windows.iter().filter_map(|window| window.hit(origin.cell, dir));
        let limit = entries.fold(Leg::MAX_SWEEP, i32::min);
        let offset = board.layout.offset(dir);
        let step = step_cost(self.weight, self.jumper.stepper.length(dir));
        let fork = |steps: i32| Fork {
            cell: origin.cell.moved(dir, steps),
            at: origin.at.wrapping_add_signed(offset * steps as isize),
            cost: origin.cost + step * f64::from(steps),
            leg: Leg::sweep(dir, steps),
        };

        let (mut at, mut steps) = (origin.at, 0);
        let forks = loop {
            (at, steps) = (at.wrapping_add_signed(offset), steps + 1);
            let (around, runs) = (usize::from(board.around[at]), board.runs[at]);
            let passes = pruning.passes[around] & dir.bit() != 0;
            if passes && u32::from_le_bytes(runs) & live == 0 && steps < limit {
                continue;
            }
            if pruning.stops[around] & dir.bit() != 0 || steps == limit {
                self.land(fork(steps), dir);
                break steps - 1;
            }
            for side in sides {
                self.cast(fork(steps), side, Run(runs[side.index() & 3]));
            }
            if !passes {
                break steps;
            }
        };

        // The runs know nothing of the goal or the windows, so the rays that face one are cast again.
        let goal = Rect::around(self.jumper.stepper.guide.goal, 0);
        self.aim_from_sweep(origin.cell, dir, forks, &fork, goal);
        for &window in self.site.windows {
            self.aim_from_sweep(origin.cell, dir, forks, &fork, window);
        }
        steps as u64
    }

    #[inline(always)]
    fn aim_from_sweep(
        &mut self,
        from: Cell,
        dir: Dir,
        forks: i32,
        fork: &impl Fn(i32) -> Fork,
        target: Rect,
    ) {
        let (columns, rows) = (target.crossing_columns(from, dir), target.crossing_rows(from, dir));
        for side in dir.sides() {
            let (first, last) = if side.dy() == 0 { rows } else { columns };
            for steps in first.max(1)..last.min(forks) + 1 {
                self.aim(fork(steps), side, target);
            }
        }
    }

    #[inline(always)]
    fn cast(&mut self, from: Fork, dir: Dir, run: Run) {
        if run.is_live() {
            self.follow(from, dir, run.len());
        }
    }

    /// Casts a ray that stops at the first cell of `target`, if it gets that far.
    #[inline(never)]
    fn aim(&mut self, from: Fork, dir: Dir, target: Rect) {
        let clear = Run(self.site.board.runs[from.at][dir.index() & 3]).len();
        if let Some(distance) = target.hit(from.cell, dir)
            && (distance <= clear || clear == Run::MAX)
        {
            self.follow(from, dir, distance.min(clear));
        }
    }

    /// Lands at the end of a ray, unless it has entered a window before.
    #[inline(always)]
    fn follow(&mut self, from: Fork, dir: Dir, steps: i32) {
        if self
            .site
            .windows
            .iter()
            .any(|window| window.hit(from.cell, dir).is_some_and(|entry| entry < steps))
        {
            return;
        }
        let cost = from.cost + f64::from(self.weight) * f64::from(steps);
        self.land(
            Fork { cell: from.cell.moved(dir, steps), cost, leg: from.leg.then_ray(dir, steps), ..from },
            dir,
        );
    }

    #[inline(always)]
    fn land(&mut self, end: Fork, heading: Dir) {
        let Stepper { layout, guide, .. } = &self.jumper.stepper;
        let index = layout.index(end.cell);
        if self.frontier.improves(index, end.cost) {
            self.frontier.reach(index, heading, end.leg, end.cost, guide.at(end.cell));
        }
    }
}
