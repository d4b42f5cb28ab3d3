//! Where a search is heading: its estimate, and its test for goals.

use rustc_hash::FxHashSet;

use super::{Compass, Node};
use crate::world::Arbiter;
use crate::{Cell, Rect};

pub(super) trait Aim: Copy {
    fn estimate(&self, cell: Cell) -> f64;

    /// `index` is the cell's.
    fn is_goal(&self, node: Node, index: usize, cell: Cell) -> bool;

    /// Areas that hold every goal. A jump must stop on entering one, and inside it the search steps.
    fn targets(&self) -> &[Rect];

    fn is_in_target(&self, cell: Cell) -> bool;
}

/// The aim at one cell of a plain square grid, which most requests have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Octile {
    pub target: [Rect; 1],
    pub index: usize,
    pub straight: f64,
    /// What a diagonal step costs beyond a straight one.
    pub slant: f64,
}

impl Aim for Octile {
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> f64 {
        let goal = self.target[0].min();
        let (dx, dy) = ((cell.x - goal.x).abs(), (cell.y - goal.y).abs());
        self.straight * f64::from(dx.max(dy)) + self.slant * f64::from(dx.min(dy))
    }

    #[inline(always)]
    fn is_goal(&self, _: Node, index: usize, _: Cell) -> bool {
        index == self.index
    }

    #[inline(always)]
    fn targets(&self) -> &[Rect] {
        &self.target
    }

    #[inline(always)]
    fn is_in_target(&self, _: Cell) -> bool {
        false
    }
}

/// The node that has come nearest to a goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    pub distance: f64,
    pub cost: f64,
    pub id: usize,
}

impl Nearest {
    pub const NONE: Self = Self { distance: f64::INFINITY, cost: f64::INFINITY, id: 0 };

    pub fn is_better_than(&self, other: &Self) -> bool {
        (self.distance, self.cost) < (other.distance, other.cost)
    }
}

/// The aim of any request.
#[derive(Clone, Copy)]
pub(super) struct Seeker<'a> {
    pub arbiter: &'a Arbiter<'a>,
    pub compass: &'a Compass,
    /// Positions that take the place of the request's goals.
    pub stand_ins: Option<&'a FxHashSet<Cell>>,
    /// Where to note the nearest node, and the cost that it must stay below.
    pub nearest: Option<(&'a std::cell::Cell<Nearest>, f64)>,
    pub is_endless: bool,
}

impl Seeker<'_> {
    #[inline(never)]
    fn note(&self, best: &std::cell::Cell<Nearest>, node: Node, cell: Cell) {
        let distance = self.arbiter.nearness(cell, best.get().distance);
        let nearest = distance.map(|distance| Nearest { distance, cost: node.cost, id: node.index as usize });
        best.set(nearest.filter(|nearest| nearest.is_better_than(&best.get())).unwrap_or(best.get()));
    }
}

impl Aim for Seeker<'_> {
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> f64 {
        self.compass.at(cell)
    }

    #[inline(always)]
    fn is_goal(&self, node: Node, index: usize, cell: Cell) -> bool {
        if let Some((best, _)) = self.nearest.filter(|&(_, ceiling)| node.cost < ceiling) {
            self.note(best, node, cell);
        }
        self.stand_ins.map_or_else(
            || !self.is_endless && self.arbiter.is_goal(index, cell),
            |cells| cells.contains(&cell),
        )
    }

    #[inline(always)]
    fn targets(&self) -> &[Rect] {
        &self.compass.targets
    }

    #[inline(always)]
    fn is_in_target(&self, cell: Cell) -> bool {
        self.targets().iter().any(|target| target.contains(cell))
    }
}
