use super::Frontier;
use super::leg::Leg;
use super::pocket::{Flood, Pocket};
use super::states::States;
use crate::Diagonals;
use crate::bake::Baked;
use crate::geometry::{Dir, Layout, Stop};

/// A search's tables, which are kept from one search to the next.
#[derive(Debug, Default)]
pub(crate) struct Memory {
    pub frontier: Frontier,
    pub(super) pocket: Pocket,
    pub(super) states: States,
}

impl Memory {
    /// The node that the best way to a node comes from; `None` for a root, or one that is not reached.
    #[inline]
    pub fn parent(&self, baked: &Baked, id: usize) -> Option<usize> {
        self.parent_in(baked.layout(), baked.movement.diagonals, id)
    }

    #[inline]
    pub fn parent_in(&self, layout: Layout, diagonals: Diagonals, id: usize) -> Option<usize> {
        let leg = self.frontier.leg(id);
        let step_back = |id: usize, (dir, steps): (Dir, i32)| {
            id.wrapping_add_signed(-layout.offset(dir) * steps as isize)
        };
        if leg == Leg::NONE || leg.has_parent_apart() {
            self.frontier.parent(id)
        } else {
            Some(leg.backward(diagonals).fold(id, step_back))
        }
    }

    #[inline]
    pub fn stop(&self, baked: &Baked, id: usize) -> Stop {
        Stop { cell: baked.cell(self.states.index(id)), by_link: self.is_by_link(id) }
    }

    /// Whether a link joins a node to its parent.
    #[inline]
    pub fn is_by_link(&self, id: usize) -> bool {
        self.frontier.leg(id) == Leg::LINK
    }

    /// Writes the way to a node, from there back to its root. Returns false if a mending has cut it.
    #[inline]
    pub fn trail(&self, baked: &Baked, mut id: usize, trail: &mut Vec<Stop>) -> bool {
        trail.clear();
        trail.push(self.stop(baked, id));
        while self.frontier.leg(id) != Leg::NONE {
            if let Some(parent) = self.frontier.parent(id) {
                id = parent;
                trail.push(self.stop(baked, id));
                continue;
            }
            let mut cell = trail[trail.len() - 1].cell;
            for (dir, steps) in self.frontier.leg(id).backward(baked.movement.diagonals) {
                // A long run would look like a short step across a seam.
                if baked.topology.wraps() {
                    trail.extend((1..steps).map(|done| Stop::on_foot(cell.moved(dir, -done))));
                }
                cell = cell.moved(dir, -steps);
                trail.push(Stop::on_foot(cell));
            }
            id = baked.layout().index(cell);
            trail.last_mut().into_iter().for_each(|stop| stop.by_link = self.is_by_link(id));
        }
        self.frontier.is_reached(id)
    }

    /// Whether the search ended because its goals are sealed in a pocket, and this cell is in it.
    pub fn is_sealed_in(&self, index: usize) -> bool {
        self.is_sealed() && self.pocket.cells.contains(index)
    }

    pub fn is_sealed(&self) -> bool {
        self.pocket.state == Flood::Sealed
    }
}
