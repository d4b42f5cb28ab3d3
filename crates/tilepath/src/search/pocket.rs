use super::choice::MAX_TARGETS;
use super::memory::Memory;
use crate::geometry::Block;
use crate::world::{Marks, Way, World};

/// A flood backward from the goals, which takes short turns beside the search.
///
/// If it runs dry before it meets the search, the goals are sealed in. That takes time in proportion
/// to the pocket, and needs no table that an edit or a request's rule could put out of date.
#[derive(Debug, Default)]
pub(super) struct Pocket {
    pub cells: Marks,
    flooded: usize,
    pub state: Flood,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Flood {
    #[default]
    Unbegun,
    Spreading,
    Sealed,
    /// It has met the search, or is not wanted.
    Over,
}

/// With more positions to flood from than this, a flood would cost more than it could save.
const MAX_SOURCES: usize = 4096;

impl Pocket {
    /// Starts over if a change to this area could let the flood out.
    pub fn notice(&mut self, area: Block, world: &World<'_>) {
        let baked = world.arbiter.baked;
        let is_flooded = |cell| self.cells.contains(baked.index(cell));
        let is_plain = world.arbiter.links.is_empty()
            && baked.movement.gravity.is_none()
            && world.arbiter.options.within == 0;
        if matches!(self.state, Flood::Spreading | Flood::Sealed)
            && (!is_plain
                || baked.movement.size > 1
                || baked.topology.fold(area.grown(1)).flat_map(Block::cells).any(is_flooded))
        {
            self.state = Flood::Unbegun;
        }
    }
}

impl Memory {
    /// Floods up to `budget` more cells, and returns how many it did.
    #[inline(never)]
    pub(super) fn flood(&mut self, budget: u64, world: &mut World<'_>) -> u64 {
        let (Self { pocket, frontier, states }, arbiter) = (self, world.arbiter);
        if pocket.state == Flood::Unbegun {
            if !arbiter.has_few_goals(MAX_TARGETS, MAX_SOURCES) {
                pocket.state = Flood::Over;
                return 0;
            }
            pocket.cells.reset(arbiter.baked.layout().len());
            arbiter.goal_positions().for_each(|at| pocket.cells.insert(arbiter.baked.index(at)));
            (pocket.flooded, pocket.state) = (0, Flood::Spreading);
        }
        let first = pocket.flooded;
        while pocket.state == Flood::Spreading && ((pocket.flooded - first) as u64) < budget {
            match pocket.cells.list.get(pocket.flooded).map(|&index| index as usize) {
                None => pocket.state = Flood::Sealed,
                Some(index) if states.nodes(index).any(|id| frontier.is_reached(id)) => {
                    pocket.state = Flood::Over
                }
                Some(index) => {
                    world.connections(index, arbiter.baked.cell(index), Way::In, |source| {
                        pocket.cells.insert(source.index)
                    });
                    pocket.flooded += 1;
                }
            }
        }
        (pocket.flooded - first) as u64
    }
}
