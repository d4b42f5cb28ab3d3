use std::fmt;

use super::Estimate;
use crate::bake::Summary;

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

/// Picks the engine from the request and the map alone, so that every machine picks the same.
pub(crate) fn choose(wanted: Option<Engine>, estimate: Estimate, map: &Summary) -> Engine {
    // Pruning assumes that each cell is reached by a cheapest path, and Dijkstra is asked for to be seen.
    if estimate != Estimate::Auto {
        return Engine::AStar;
    }
    // Every rough cell starts jumps of its own, so jumping pays only while they are few.
    wanted.unwrap_or(if map.rough <= map.open / 16 { Engine::Jump } else { Engine::AStar })
}
