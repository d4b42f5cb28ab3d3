use std::fmt;

use super::Estimate;
use super::port::MAX_LINKS;
use crate::Shape;
use crate::world::{Arbiter, Way};

/// A way to search. All give a cheapest path; a finder picks the faster unless a
/// [request](crate::Request::engine) asks for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Engine {
    /// A*, one step at a time.
    AStar,
    /// Jump point search: A* that crosses even ground in leaps, and steps wherever weights, tolls or
    /// rules make it uneven.
    Jump,
}

impl Engine {
    /// The engine's name in results: `astar` or `jump`.
    pub fn name(self) -> &'static str {
        match self {
            Self::AStar => "astar",
            Self::Jump => "jump",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The space that a search runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Any world, one move at a time.
    Walk,
    /// A flat grid whose moves are all in the tables, eight neighbours at once.
    Step,
    /// The same, in from the goals.
    Back,
    /// Squares, in leaps.
    Jump,
}

/// Each jump is checked against every goal.
pub(super) const MAX_TARGETS: usize = 8;

/// Picks the method from the request and the map alone, so that every machine picks the same.
/// `targets` is how many areas hold the goals, if any do.
#[inline]
pub(crate) fn choose(arbiter: &Arbiter<'_>, way: Way, targets: usize, is_traced: bool) -> Method {
    let (options, topology, map) = (arbiter.options, &arbiter.baked.topology, arbiter.baked.summary());
    // The overlay opens a blocked goal only to a search that goes toward it.
    let has_closed_chairs = arbiter.has_chairs() && (way == Way::In || arbiter.sole_chair().is_none());
    if topology.shape == Shape::Voxel || options.turn_cost > 0.0 || has_closed_chairs {
        return Method::Walk;
    }
    if way == Way::In {
        return if arbiter.has_ports() || arbiter.referee.has_live_rules() {
            Method::Walk
        } else {
            Method::Back
        };
    }
    // Pruning assumes that each cell is reached by a cheapest path, and Dijkstra is asked for to be seen.
    let can_jump = arbiter.baked.board.can_jump()
        && options.estimate == Estimate::Auto
        && (1..=MAX_TARGETS).contains(&targets)
        && !(arbiter.has_ports() && (is_traced || arbiter.links.costs.len() > MAX_LINKS));
    let wants_jump =
        options.engine.map_or(!is_traced && map.is_mostly_smooth(), |engine| engine == Engine::Jump);
    match can_jump && wants_jump {
        true => Method::Jump,
        // Stepping skips some diagonals that the textbook opens.
        false if is_traced || arbiter.has_ports() => Method::Walk,
        false => Method::Step,
    }
}
