use super::aim::Aim;
use super::states::States;
use super::{Frontier, Node, Space};
use crate::Cell;
use crate::geometry::Stop;
use crate::world::{Arbiter, Arrival, Way, World};

/// The space that can hold any request: it takes the world's moves one by one.
pub(super) struct Walk<'a, 'w, A> {
    pub world: &'a mut World<'w>,
    pub states: &'a mut States,
    pub aim: A,
    pub way: Way,
    /// Whether it may leave out steps that another route takes as cheaply.
    pub prunes: bool,
}

/// The lane in which a move arrives.
#[inline(always)]
pub(super) fn lane_of(arbiter: &Arbiter<'_>, states: &States, from: Cell, to: Stop) -> usize {
    states.lane_for(
        (!to.by_link).then(|| arbiter.baked.movement.heading(arbiter.baked.topology.offset(from, to.cell))),
    )
}

/// Whether going on from one lane to another is a turn.
#[inline(always)]
pub(super) fn is_turn(states: &States, from: usize, to: usize) -> bool {
    let none = states.lane_for(None);
    from != to && from != none && to != none
}

impl<A: Aim> Walk<'_, '_, A> {
    /// Only a cell's cheapest node turns. Another is worth having only if going straight on makes up
    /// for what it costs more.
    #[inline(always)]
    fn expand_lanes(&mut self, node: Node, cell: Cell, frontier: &mut Frontier) {
        let (Self { world, states, aim, .. }, id) = (self, node.index as usize);
        let (arbiter, turn_cost) = (&{ world.arbiter }, world.arbiter.options.turn_cost);
        let (lanes, own_lane, best) = (states.lanes, states.lane(id), *states.best(id));
        if node.cost > best && node.cost >= best + turn_cost {
            return;
        }
        let turns = node.cost == best || own_lane == states.lane_for(None);
        world.moves(states.index(id), cell, Way::Out, |next| {
            let lane = lane_of(arbiter, states, cell, next.stop);
            if !turns && lane != own_lane {
                return;
            }
            let cost = node.cost + next.cost + if is_turn(states, own_lane, lane) { turn_cost } else { 0.0 };
            let (first, best) = states.meet(next.index);
            if cost >= *best + turn_cost {
                return;
            }
            frontier.grow(first + lanes);
            if frontier.improves(first + lane, cost) {
                *best = best.min(cost);
                frontier.reach_from(
                    node.index,
                    first + lane,
                    next.stop.by_link,
                    Arrival::NONE,
                    cost,
                    aim.estimate(next.index, next.stop.cell),
                );
            }
        });
    }
}

impl<A: Aim> Space for Walk<'_, '_, A> {
    #[inline(always)]
    fn locate(&self, id: usize) -> Cell {
        self.world.arbiter.baked.cell(self.states.index(id))
    }

    #[inline(always)]
    fn estimate(&self, id: usize, cell: Cell) -> f64 {
        self.aim.estimate(self.states.index(id), cell)
    }

    #[inline(always)]
    fn is_goal(&mut self, node: Node, cell: Cell) -> bool {
        self.aim.is_goal(node, self.states.index(node.index as usize), cell)
    }

    #[inline(always)]
    fn expand(&mut self, node: Node, cell: Cell, frontier: &mut Frontier) -> u64 {
        if self.states.has_lanes() {
            self.expand_lanes(node, cell, frontier);
            return 1;
        }
        let (aim, arrival) = (&self.aim, if self.prunes { node.arrival } else { Arrival::NONE });
        self.world.moves_after(
            arrival,
            node.cost,
            node.index as usize,
            cell,
            self.way,
            #[inline(always)]
            |next| {
                let cost = node.cost + next.cost;
                if frontier.improves(next.index, cost) {
                    frontier.reach_from(
                        node.index,
                        next.index,
                        next.stop.by_link,
                        next.arrival,
                        cost,
                        aim.estimate(next.index, next.stop.cell),
                    );
                }
            },
        );
        1
    }
}
