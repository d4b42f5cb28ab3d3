//! Mends a search that steps, after edits (Ramalingam and Reps, "An Incremental Algorithm for a
//! Generalization of the Shortest-Path Problem", 1996).
//!
//! The nodes near an edit are *suspects*, and are tried cheapest first. One that has some way to it
//! at its old cost keeps that cost. Any other is forgotten, and its children become suspects. Then
//! the nodes near the edit, and those next to the forgotten ones, are opened again, and the search
//! itself finds the new costs. So the work follows the nodes whose costs change.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::leg::Leg;
use super::memory::Memory;
use super::run::Run;
use super::walk::{is_turn, lane_of};
use super::{Frontier, Method};
use crate::Cell;
use crate::geometry::{Block, Dir, Stop};
use crate::world::{Move, Way, World};

#[derive(Debug, Default)]
pub(super) struct Mend {
    /// The nodes near edits that no mending has begun on.
    pub pending: FxHashSet<u32>,
    /// For a field, the areas of those edits, in which goals may have come.
    pub areas: Vec<Block>,
    /// By the bits of their costs, which sort as the costs do.
    suspects: BinaryHeap<Reverse<(u64, u32)>>,
    rim: Vec<u32>,
    is_rim_sorted: bool,
}

impl Mend {
    /// Takes up the pending nodes.
    pub fn begin(&mut self, frontier: &Frontier) {
        for id in std::mem::take(&mut self.pending) {
            self.suspect(id as usize, frontier);
            self.rim.push(id);
        }
        self.is_rim_sorted = false;
    }

    fn suspect(&mut self, id: usize, frontier: &Frontier) {
        self.suspects.push(Reverse((frontier.cost(id).to_bits(), id as u32)));
    }

    pub fn is_under_way(&self) -> bool {
        !self.suspects.is_empty() || !self.rim.is_empty()
    }
}

/// Two sums of the same steps can differ by this share, if their order does.
pub(super) const SLACK: f64 = 1e-14;

impl Run {
    /// Notes the nodes whose moves, in or out, a change to this area can alter.
    pub(super) fn notice_steps(&mut self, area: Block, world: &World<'_>, memory: &Memory) {
        let (baked, links) = (world.arbiter.baked, world.arbiter.links);
        let stature = baked
            .movement
            .gravity
            .map_or(0, |gravity| u32::from(gravity.headroom) + u32::from(gravity.jump.max(gravity.fall)));
        let mut note = |cell: Cell| {
            let nodes = memory.states.nodes(baked.index(cell));
            self.mend.pending.extend(nodes.filter(|&id| memory.frontier.is_reached(id)).map(|id| id as u32));
        };
        for cell in baked.topology.fold(area.grown(1).taller(stature)).flat_map(Block::cells) {
            note(cell);
            if !links.is_empty() {
                [false, true].into_iter().flat_map(|side| links.ends(cell, side)).for_each(|&far| note(far));
            }
        }
        if self.plan.way == Way::In {
            self.mend.areas.extend(baked.topology.fold(area.taller(stature)));
        }
    }

    /// Does one unit of mending.
    pub(super) fn mend_steps(&mut self, world: &mut World<'_>, memory: &mut Memory) {
        if let Some(Reverse((_, id))) = self.mend.suspects.pop() {
            if memory.frontier.is_reached(id as usize) {
                self.try_suspect(id as usize, world, memory);
            }
            return;
        }
        if !std::mem::replace(&mut self.mend.is_rim_sorted, true) {
            self.mend.rim.retain(|&id| memory.frontier.is_reached(id as usize));
            self.mend.rim.sort_unstable();
            self.mend.rim.dedup();
        }
        if let Some(id) = self.mend.rim.pop() {
            self.reopen(id as usize, world, memory);
        }
    }

    fn try_suspect(&mut self, id: usize, world: &mut World<'_>, memory: &mut Memory) {
        let (arbiter, way) = (world.arbiter, self.plan.way);
        let (index, cost) = (memory.states.index(id), memory.frontier.cost(id));
        let (cell, parent) = (arbiter.baked.cell(index), memory.parent(arbiter.baked, id));
        if if way == Way::Out { parent.is_none() } else { cost == 0.0 && arbiter.is_open_goal(cell) } {
            return memory.frontier.adopt(id, Leg::NONE, 0);
        }
        let mut sources = SmallVec::<[Move; 32]>::new();
        world.moves(index, cell, way.opposite(), |source| sources.push(source));

        let Memory { frontier, states, .. } = memory;
        let ways =
            sources.iter().flat_map(|source| states.nodes(source.index).map(move |other| (source, other)));
        let support = ways.clone().find(|&(source, other)| {
            let mut step = source.cost;
            if states.has_lanes() {
                let lane = lane_of(&arbiter, states, source.stop.cell, Stop { cell, ..source.stop });
                step += if lane != states.lane(id) {
                    f64::INFINITY
                } else if is_turn(states, states.lane(other), lane) {
                    arbiter.options.turn_cost
                } else {
                    0.0
                };
            }
            // A node of the same cost could be one of its own descendants.
            (frontier.cost(other) < cost || parent == Some(other))
                && frontier.cost(other) + step <= cost * (1.0 + SLACK)
        });
        if let Some((source, other)) = support {
            let leg = match self.plan.method {
                Method::Walk if source.stop.by_link => Leg::LINK,
                Method::Walk => Leg::STEP,
                _ => Leg::step(Dir::between(source.stop.cell, cell)),
            };
            // Which steps are pruned depends on the way in.
            self.mend.rim.extend((parent != Some(other)).then_some(id as u32));
            return frontier.adopt(id, leg, other);
        }

        frontier.forget(id);
        let others = ways.map(|(_, other)| other).chain(states.nodes(index));
        self.mend.rim.extend(others.filter(|&other| frontier.is_reached(other)).map(|other| other as u32));
        if states.has_lanes() {
            *states.best(id) =
                states.nodes(index).map(|other| frontier.cost(other)).fold(f64::INFINITY, f64::min);
        }
        // Not by the moves as they are now, which may have lost the one that a child came by.
        for next in
            arbiter.adjacent(cell, way).chain(arbiter.links.ends(cell, way == Way::In).iter().copied())
        {
            for child in memory.states.nodes(arbiter.baked.index(next)) {
                if memory.parent(arbiter.baked, child) == Some(id) {
                    self.mend.suspect(child, &memory.frontier);
                }
            }
        }
    }
}
