//! The map as one request sees it: which cells a mover may be at, which count as goals, and what each move costs.
//!
//! Most moves are read from the bake. The rest are few, and are judged one by one: steps across a seam,
//! out of a blocked start or into a blocked goal, and those of a walker under gravity.

mod arbiter;
mod cube;
mod goals;
mod marks;
mod price;

pub(crate) use arbiter::{Arbiter, Referee, Refusal, Verdict};
pub(crate) use cube::Arrival;
pub(crate) use goals::{Goals, check_bounds, sees};
pub(crate) use marks::Marks;

use crate::bake::{Ground, Openings, Overlay, Patches};
use crate::geometry::{Dir, Dirs, Stop};
use crate::rule::CLOSED;
use crate::{Cell, Diagonals, NoPath, Shape};

pub(crate) const BLOCKED_GOAL_WEIGHT: f32 = 1.0;

/// A step's cost is rounded to 24 bits, and costs are summed in 53. So sums are exact on all but
/// extreme maps: routes that tie do so to the last bit, in whatever order their steps come.
#[inline]
pub(crate) fn step_cost(weight: f32, length: f32) -> f64 {
    f64::from(weight * length)
}

/// Past this many times a cell's weight, a sum no longer tells apart the routes that pruning compares.
pub(crate) const EXACT_SUMS: f64 = (1 << 27) as f64;

/// A toll, rounded as a step is.
#[inline]
pub(crate) fn toll_cost(toll: f64) -> f64 {
    f64::from(toll as f32)
}

/// The weight of a cell that a move enters, which can be closed only if it is a blocked goal.
#[inline]
pub(crate) fn entry_weight(weight: f32) -> f32 {
    if weight < CLOSED { weight } else { BLOCKED_GOAL_WEIGHT }
}

/// Whether a question is about the moves out of a cell, or those into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Out,
    In,
}

impl Way {
    pub fn opposite(self) -> Self {
        if self == Self::Out { Self::In } else { Self::Out }
    }

    /// The two ends of a move in the order walked, given the cell asked about and the other.
    #[inline]
    pub fn order<V>(self, near: V, far: V) -> (V, V) {
        if self == Self::Out { (near, far) } else { (far, near) }
    }
}

/// The far end of a step or a link, and what it costs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub index: usize,
    pub stop: Stop,
    pub cost: f64,
    pub arrival: Arrival,
}

pub(crate) struct World<'a> {
    pub arbiter: Arbiter<'a>,
    pub overlay: Overlay<'a>,
    /// A step's length, by the number of faces that it crosses.
    pub lengths: [f32; 4],
    /// Whether it is of voxels in which a route can always take its longer steps first.
    is_orderly: bool,
    has_rules: bool,
}

impl<'a> World<'a> {
    /// With `is_plain`, diagonals keep their true length, for a search whose own costs are shown.
    #[inline]
    pub fn new(arbiter: Arbiter<'a>, patches: &'a mut Patches, openings: Openings, is_plain: bool) -> Self {
        let (base, rules) = (arbiter.baked, arbiter.referee);
        let diagonal = if is_plain { base.movement.diagonal_cost as f32 } else { base.diagonal };
        let lengths = [0.0, 1.0, diagonal, base.movement.length(3) as f32];
        let is_voxel = base.topology.shape == Shape::Voxel;
        let is_orderly = is_voxel
            && base.movement.diagonals != Diagonals::Never
            && (1.37..1.73).contains(&diagonal)
            && arbiter.links.is_empty();
        let has_rules = is_voxel && rules.has_rules();
        Self { arbiter, overlay: Overlay { base, patches, openings, rules }, lengths, is_orderly, has_rules }
    }

    /// Shows `visit` each move out of a cell, or into it.
    #[inline(always)]
    pub fn moves(&mut self, index: usize, cell: Cell, way: Way, visit: impl FnMut(Move)) {
        self.moves_toward(Dirs::ALL, index, cell, way, visit);
    }

    /// As [`moves`](Self::moves), less those that a mover that came this way, at this cost, has no need of.
    #[inline(always)]
    pub fn moves_after(
        &mut self,
        arrival: Arrival,
        cost: f64,
        index: usize,
        cell: Cell,
        way: Way,
        mut visit: impl FnMut(Move),
    ) {
        if !self.onward_steps(arrival, cost, index, cell, &mut visit) {
            self.moves(index, cell, way, visit);
        }
    }

    /// As [`moves`](Self::moves), less diagonals that lead nowhere but where their detours do.
    #[inline(always)]
    pub fn connections(&mut self, index: usize, cell: Cell, way: Way, visit: impl FnMut(Move)) {
        let has_detours = self.arbiter.baked.movement.diagonals != Diagonals::Always;
        self.moves_toward(if has_detours { Dirs::STRAIGHT } else { Dirs::ALL }, index, cell, way, visit);
    }

    #[inline(always)]
    fn moves_toward(&mut self, dirs: Dirs, index: usize, cell: Cell, way: Way, mut visit: impl FnMut(Move)) {
        let baked = self.arbiter.baked;
        let (layout, weights) = (baked.layout(), &baked.weights[..]);
        if self.arbiter.has_odd_steps(cell, way) {
            self.judged_steps(dirs == Dirs::ALL, cell, way, &mut visit);
        } else if baked.topology.shape == Shape::Voxel {
            self.voxel_steps(dirs == Dirs::ALL, index, cell, way, &mut visit);
        } else if way == Way::Out {
            let site = self.overlay.site(index, cell);
            for dir in Dirs(site.moves() & dirs.0) {
                let (index, length) =
                    (layout.step(index, dir), self.lengths[1 + usize::from(dir.is_diagonal())]);
                let cost =
                    step_cost(weights[index], length) + toll_cost(site.toll(site.board.layout.offset(dir)));
                visit(Move { index, stop: Stop::on_foot(cell.moved(dir, 1)), cost, arrival: Arrival::NONE });
            }
        } else {
            let (weight, toll) = (weights[index], toll_cost(self.overlay.site(index, cell).toll(0)));
            for dir in dirs {
                let (index, from) = (layout.step(index, dir.opposite()), cell.moved(dir, -1));
                if self.overlay.site(index, from).moves() & dir.bit() != 0 {
                    let cost = step_cost(weight, self.lengths[1 + usize::from(dir.is_diagonal())]) + toll;
                    visit(Move { index, stop: Stop::on_foot(from), cost, arrival: Arrival::NONE });
                }
            }
        }
        if !self.arbiter.links.is_empty() {
            self.links(cell, way, &mut visit);
        }
    }

    #[inline(never)]
    fn judged_steps(&mut self, has_diagonals: bool, cell: Cell, way: Way, visit: &mut dyn FnMut(Move)) {
        for far in self.arbiter.adjacent(cell, way) {
            let (from, to) = way.order(cell, far);
            if (has_diagonals || self.measure(self.arbiter.baked.topology.offset(from, to)).0 == 1)
                && let Some(cost) = self.step(from, to)
            {
                visit(Move {
                    index: self.arbiter.baked.index(far),
                    stop: Stop::on_foot(far),
                    cost,
                    arrival: Arrival::NONE,
                });
            }
        }
    }

    #[inline(never)]
    fn links(&mut self, cell: Cell, way: Way, visit: &mut dyn FnMut(Move)) {
        for &far in self.arbiter.links.ends(cell, way == Way::In) {
            let (from, to) = way.order(cell, far);
            if let Some(cost) = self.link(from, to) {
                visit(Move {
                    index: self.arbiter.baked.index(far),
                    stop: Stop { cell: far, by_link: true },
                    cost,
                    arrival: Arrival::NONE,
                });
            }
        }
    }

    /// What the move from a cell of the grid to a stop costs a search, if it is allowed.
    #[inline]
    pub fn cost(&mut self, from: Cell, to: Stop) -> Option<f64> {
        if to.by_link { self.link(from, to.cell) } else { self.step(from, to.cell) }
    }

    #[inline]
    pub fn step(&mut self, from: Cell, to: Cell) -> Option<f64> {
        let (arbiter, baked) = (&self.arbiter, self.arbiter.baked);
        let weight = baked.weights[baked.index(to)];
        if baked.topology.shape == Shape::Voxel
            || from.steps_to(to) != 1
            || weight == CLOSED
            || arbiter.may_be_stuck(from)
        {
            return self.judged_step(from, to);
        }
        let (dir, site) = (Dir::between(from, to), self.overlay.site(baked.index(from), from));
        let length = self.lengths[1 + usize::from(dir.is_diagonal())];
        (site.moves() & dir.bit() != 0)
            .then(|| step_cost(weight, length) + toll_cost(site.toll(site.board.layout.offset(dir))))
    }

    #[inline(never)]
    fn judged_step(&mut self, from: Cell, to: Cell) -> Option<f64> {
        let arbiter = self.arbiter;
        (arbiter.step(from, to).is_ok() && arbiter.may_leave(from)).then(|| {
            let (faces, count) = self.measure(arbiter.baked.topology.offset(from, to));
            step_cost(arbiter.weight(to) as f32, self.lengths[faces] * count as f32)
                + toll_cost(self.toll(to))
        })
    }

    fn link(&mut self, from: Cell, to: Cell) -> Option<f64> {
        let cost = *self.arbiter.links.costs.get(&(from, to))?;
        (self.arbiter.entry(to).is_ok() && self.arbiter.may_leave(from))
            .then(|| cost + toll_cost(self.toll(to)))
    }

    /// The toll of a cell that may be entered.
    pub fn toll(&mut self, cell: Cell) -> f64 {
        let (baked, index) = (self.arbiter.baked, self.arbiter.baked.index(cell));
        if baked.topology.shape != Shape::Voxel && baked.weights[index] < CLOSED {
            return self.overlay.site(index, cell).toll(0);
        }
        self.arbiter.referee.toll(cell).unwrap_or_else(|_| {
            self.overlay.patches.fault.get_or_insert(cell);
            0.0
        })
    }

    /// Fails if a rule has given a toll that is not valid.
    #[inline]
    pub fn check_tolls(&self) -> Result<(), NoPath> {
        self.overlay.patches.fault.map_or(Ok(()), |cell| Err(self.arbiter.fault(cell)))
    }
}
