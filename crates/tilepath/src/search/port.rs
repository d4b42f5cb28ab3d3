//! Jumping on squares that have a few links or a seam.
//!
//! The cells from which such a move leads are *ports*. Jumps stop at them as they do at a goal.

use super::aim::Aim;
use super::drive::AnyJumper;
use super::step::Successors;
use super::walk::Walk;
use super::{Frontier, Node, Space};
use crate::bake::Ground;
use crate::world::Arbiter;
use crate::{Cell, Rect};

/// Each jump is checked against every link.
pub(super) const MAX_LINKS: usize = 32;

/// Areas that hold every port.
pub(super) fn ports<'a>(arbiter: &Arbiter<'a>) -> impl Iterator<Item = Rect> + 'a {
    let topology = arbiter.baked.topology;
    let (min, max) = (topology.bounds.min(), topology.bounds.max());
    let edges = [
        (0, Rect::new(min, (min.x, max.y))),
        (0, Rect::new((max.x, min.y), max)),
        (1, Rect::new(min, (max.x, min.y))),
        (1, Rect::new((min.x, max.y), max)),
    ];
    let seams = edges.into_iter().filter(move |edge| topology.periods[edge.0] > 0).map(|edge| edge.1);
    seams.chain(arbiter.links.costs.keys().map(|&(from, _)| Rect::around(from, 0)))
}

/// The space that jumps, and at a port also takes the world's moves one by one.
pub(super) struct Ported<'a, 'w>(pub AnyJumper<'a>, pub Walk<'a, 'w, &'a dyn Aim>);

impl Space for Ported<'_, '_> {
    fn locate(&self, id: usize) -> Cell {
        self.0.stepper().layout.cell(id)
    }

    fn estimate(&self, id: usize, cell: Cell) -> f64 {
        self.1.aim.estimate(id, cell)
    }

    fn is_goal(&mut self, node: Node, cell: Cell) -> bool {
        self.1.aim.is_goal(node, node.index as usize, cell)
    }

    fn expand(&mut self, node: Node, cell: Cell, frontier: &mut Frontier) -> u64 {
        let Self(jumper, walk) = self;
        let work = jumper.expand(node, cell, walk.world.overlay.site(node.index as usize, cell), frontier);
        if walk.aim.is_in_target(cell) {
            // Through a dynamic call, which spares a copy of it.
            std::hint::black_box(walk as &mut dyn Space).expand(node, cell, frontier);
        }
        work
    }
}
