use prefetch_index::prefetch_index;

use super::aim::Aim;
use super::drive::IS_COMPACT;
use super::leg::Leg;
use super::open::NOW;
use super::step::{Stepper, Successors};
use super::{Frontier, Node};
use crate::bake::{Baked, Board, Pruning, ROUGH, Runs, Site};
use crate::geometry::{Dir, Dirs};
use crate::world::{EXACT_SUMS, step_cost};
use crate::{Cell, Diagonals, Rect};

/// The successors of jump point search.
///
/// A ray is one lookup in the baked runs. A sweep walks cell by cell and casts a ray to each side,
/// with no node where it turns (Harabor and Grastien, "Improving Jump Point Search", ICAPS 2014).
/// It is always safe to stop early, so a jump also ends at its length limit and at a request's window.
///
/// Rare calls take only numbers and pointers, and work out the rest again. Handing them a struct would
/// make the compiler keep it in memory on the usual path too.
pub(super) struct Jumper<'a, A> {
    stepper: Stepper<'a, A>,
    pruning: &'a Pruning,
    /// Saves a cache miss at each expansion on an even map.
    even_weight: Option<f32>,
    sweep_length: f32,
    diagonals: Diagonals,
}

impl<'a, A: Aim + Copy> Jumper<'a, A> {
    #[inline]
    pub fn new(baked: &'a Baked, stepper: Stepper<'a, A>) -> Self {
        let pruning = baked.pruning;
        let sweep_length = if pruning.sweeps == Dirs::DIAGONAL.0 { stepper.diagonal } else { 1.0 };
        Self {
            stepper,
            pruning,
            even_weight: baked.summary().even_weight(),
            sweep_length,
            diagonals: baked.movement.diagonals,
        }
    }

    #[inline(always)]
    fn weight(&self, index: usize) -> f32 {
        self.even_weight.unwrap_or_else(|| self.stepper.weights[index])
    }

    #[inline(always)]
    pub fn has_exact_sums(&self, node: Node) -> bool {
        node.cost <= f64::from(self.weight(node.index as usize)) * EXACT_SUMS
    }

    /// The index, the cell and the cost at the end of a leg from a node.
    #[inline(always)]
    pub fn end_of(&self, leg: Leg, node: Node, cell: Cell) -> (usize, Cell, f64) {
        let ([(ray, along), (sweep, across)], index) = (leg.parts(self.diagonals), node.index as usize);
        let weight = self.weight(index);
        (
            self.stepper.moved(self.stepper.moved(index, sweep, across), ray, along),
            cell.moved(sweep, across).moved(ray, along),
            node.cost
                + step_cost(weight, self.sweep_length) * f64::from(across)
                + f64::from(weight) * f64::from(along),
        )
    }

    /// A jump passes only smooth cells, so each cell that it enters has the weight of the first.
    #[inline(always)]
    fn jump<'j>(&'j self, site: Site<'j>, cell: Cell, index: usize, cost: f64) -> (Jump<'j, A>, Fork) {
        let weight = self.weight(index);
        let jump = Jump {
            jumper: self,
            site,
            ray_step: weight.into(),
            sweep_step: step_cost(weight, self.sweep_length),
        };
        (jump, Fork { cell, index, at: site.at, cost, leg: Leg::NONE })
    }

    #[inline(never)]
    fn step(&self, board: &Board, (at, index): (usize, usize), cost: f64, frontier: &mut Frontier) -> u64 {
        self.stepper.step(
            index,
            cost,
            self.stepper.layout.cell(index),
            Site { board, at, windows: &[] },
            frontier,
        )
    }

    /// The runs know nothing of the goals or the windows, so the rays that face one are cast again:
    /// those in `dirs`, or if that is a sweep, those from so many of its cells.
    #[cold]
    #[inline(never)]
    fn aim(
        &self,
        board: &Board,
        windows: &[Rect],
        (at, index): (usize, usize),
        cost: f64,
        (dirs, forks): (u8, i32),
        frontier: &mut Frontier,
    ) {
        let (jump, origin) =
            self.jump(Site { board, at, windows }, self.stepper.layout.cell(index), index, cost);
        for (target, dir) in jump.targets().flat_map(|target| Dirs(dirs).map(move |dir| (target, dir))) {
            if forks == 0 {
                jump.aim(origin, dir, target, frontier);
                continue;
            }
            let (columns, rows) =
                (target.crossing_columns(origin.cell, dir), target.crossing_rows(origin.cell, dir));
            for side in dir.sides() {
                let (first, last) = if side.dy() == 0 { rows } else { columns };
                for steps in first.max(1)..last.min(forks) + 1 {
                    jump.aim(jump.fork(origin, dir, steps), side, target, frontier);
                }
            }
        }
    }
}

impl<A: Aim + Copy> Successors for Jumper<'_, A> {
    type Aim = A;

    #[inline(always)]
    fn stepper(&self) -> &Stepper<'_, A> {
        &self.stepper
    }

    #[inline(always)]
    fn expand(&self, node: Node, cell: Cell, site: Site<'_>, frontier: &mut Frontier) -> u64 {
        let (index, around) = (node.index as usize, usize::from(site.board.around[site.at]));
        if around == usize::from(ROUGH) || !self.has_exact_sums(node) || self.stepper.aim.is_in_target(cell) {
            return self.step(site.board, (site.at, index), node.cost, frontier);
        }
        let dirs = match node.leg {
            Leg::NONE | Leg::STEP | Leg::LINK => self.pruning.moves[around],
            _ => self.pruning.successors[around][node.heading.index()],
        };

        let (jump, origin) = self.jump(site, cell, index, node.cost);
        jump.cast_rays(origin, dirs & !self.pruning.sweeps, frontier);
        let mut work = 1;
        let sweeps = dirs & self.pruning.sweeps;
        if IS_COMPACT {
            for dir in Dirs(sweeps) {
                work += jump.sweep(origin, dir, frontier);
            }
            return work;
        }
        // A copy of the sweep for each direction, with its offsets and masks as constants.
        macro_rules! sweep {
            ($($index:literal)*) => {$(
                if sweeps & Dir::new($index).bit() != 0 {
                    work += jump.sweep(origin, Dir::new($index), frontier);
                }
            )*};
        }
        sweep!(1 3 4 5 6 7);
        work
    }
}

/// A cell that rays are cast from: the one being expanded, or one on a sweep from it.
#[derive(Clone, Copy)]
struct Fork {
    cell: Cell,
    /// The cell's index in the whole grid, and on the site's board.
    index: usize,
    at: usize,
    cost: f64,
    leg: Leg,
}

/// The jumps from one cell.
#[derive(Clone, Copy)]
struct Jump<'a, A> {
    jumper: &'a Jumper<'a, A>,
    site: Site<'a>,
    /// The cost of one step.
    ray_step: f64,
    sweep_step: f64,
}

impl<A: Aim + Copy> Jump<'_, A> {
    #[inline(always)]
    fn cast_rays(self, origin: Fork, dirs: u8, frontier: &mut Frontier) {
        let runs = self.site.board.runs[origin.at];
        for dir in Dirs(dirs & runs.live_dirs()) {
            self.follow(origin, dir, runs.get(dir).live_len(), frontier);
        }
        self.aim_along(origin, Rect::around(origin.cell, 0), (dirs, 0), frontier);
    }

    /// Returns the number of cells scanned.
    #[inline(always)]
    fn sweep(self, origin: Fork, dir: Dir, frontier: &mut Frontier) -> u64 {
        let (board, Jumper { pruning, .. }) = (self.site.board, self.jumper);
        let (watch, [left, right], offset) = (Runs::watch(dir), dir.sides(), board.layout.offset(dir));
        let entries = self.site.windows.iter().filter_map(|window| window.hit(origin.cell, dir));
        let limit = entries.fold(Leg::MAX_SWEEP, i32::min);

        let (all_runs, mut at, mut steps) = (&board.runs[..], origin.at, 0);
        let forks = loop {
            (at, steps) = (at.wrapping_add_signed(offset), steps + 1);
            let runs = all_runs[at];
            prefetch_index(&board.around, at);
            if runs.bits() & watch == 0 && steps != limit {
                continue;
            }
            let (fork, around) = (self.fork(origin, dir, steps), usize::from(board.around[at]));
            if pruning.stops[around] & dir.bit() != 0 || steps == limit {
                self.land(fork, dir, frontier);
                break steps - 1;
            }
            self.cast(fork, left, runs, frontier);
            self.cast(fork, right, runs, frontier);
            if pruning.moves[around] & dir.bit() == 0 {
                break steps;
            }
        };

        if forks > 0 {
            self.aim_along(origin, Rect::swept(origin.cell, dir, forks), (dir.bit(), forks), frontier);
        }
        steps as u64
    }

    /// Casts again from the cells in `area`, if any target is in line with it.
    #[inline(always)]
    fn aim_along(self, origin: Fork, area: Rect, rays: (u8, i32), frontier: &mut Frontier) {
        let (Site { board, windows, .. }, mut is_in_line) = (self.site, false);
        for targets in [windows, self.jumper.stepper.aim.targets()] {
            for target in targets {
                is_in_line |= target.shares_a_line_with(area);
            }
        }
        if is_in_line {
            self.jumper.aim(board, windows, (origin.at, origin.index), origin.cost, rays, frontier);
        }
    }

    #[inline(always)]
    fn fork(self, origin: Fork, dir: Dir, steps: i32) -> Fork {
        Fork {
            cell: origin.cell.moved(dir, steps),
            index: self.jumper.stepper.moved(origin.index, dir, steps),
            at: origin.at.wrapping_add_signed(self.site.board.layout.offset(dir) * steps as isize),
            cost: origin.cost + self.sweep_step * f64::from(steps),
            leg: Leg::sweep(dir, steps),
        }
    }

    /// The areas at which a ray must stop.
    #[inline(always)]
    fn targets(self) -> impl Iterator<Item = Rect> {
        self.site.windows.iter().chain(self.jumper.stepper.aim.targets()).copied()
    }

    #[inline(always)]
    fn cast(self, from: Fork, dir: Dir, runs: Runs, frontier: &mut Frontier) {
        let run = runs.get(dir);
        if run.is_live() {
            self.follow(from, dir, run.live_len(), frontier);
        }
    }

    /// Casts a ray that stops at the first cell of `target`, if it gets that far.
    #[inline(always)]
    fn aim(self, from: Fork, dir: Dir, target: Rect, frontier: &mut Frontier) {
        let run = self.site.board.runs[from.at].get(dir);
        if let Some(steps) = target.hit(from.cell, dir).and_then(|distance| run.toward(distance)) {
            self.follow(from, dir, steps, frontier);
        }
    }

    /// Lands at the end of a ray, unless it has entered a window before.
    #[inline(always)]
    fn follow(self, from: Fork, dir: Dir, steps: i32, frontier: &mut Frontier) {
        for window in self.site.windows {
            if window.hit(from.cell, dir).is_some_and(|entry| entry < steps) {
                return;
            }
        }
        let end = Fork {
            cell: from.cell.moved(dir, steps),
            index: from.index.wrapping_add_signed(self.jumper.stepper.layout.offset(dir) * steps as isize),
            cost: from.cost + self.ray_step * f64::from(steps),
            leg: from.leg.then_ray(dir, steps),
            ..from
        };
        self.land(end, dir, frontier);
    }

    #[inline(always)]
    fn land(self, end: Fork, heading: Dir, frontier: &mut Frontier) {
        if frontier.improves(end.index, end.cost) {
            prefetch_index(&self.site.board.runs, end.index);
            frontier.reach::<NOW>(
                end.index,
                heading,
                end.leg,
                end.cost,
                self.jumper.stepper.aim.estimate(end.index, end.cell),
            );
        }
    }
}
