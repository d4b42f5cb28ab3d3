//! The one search loop, and the spaces that it runs on.

mod aim;
mod back;
mod bearing;
mod choice;
mod drive;
mod estimate;
mod frontier;
mod jump;
mod leap;
mod leg;
mod memory;
mod mend;
mod open;
mod pocket;
mod port;
mod record;
mod rescan;
mod run;
mod states;
mod step;
mod trace;
mod walk;

pub(crate) use aim::Nearest;
pub(crate) use bearing::PLANES;
pub use choice::Engine;
pub(crate) use choice::{Method, choose};
pub(crate) use estimate::Compass;
pub use estimate::Estimate;
pub(crate) use frontier::Frontier;
pub(crate) use memory::Memory;
pub(crate) use open::Node;
pub(crate) use record::Recorder;
pub(crate) use run::{Plan, Run};
pub(crate) use trace::Tracer;
pub use trace::{Event, Visit};

use crate::Cell;

/// How much a search did, and by which engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The engine that ran.
    pub engine: Engine,
    /// The cells taken from the open list and expanded.
    pub expanded: u64,
    /// Units of work: one for each cell expanded, scanned while jumping, flooded from the goal, or
    /// looked at again after an edit. A straight jump is read from a table, so it scans none.
    pub work: u64,
    /// Whether the map kept changing so much that the search stopped going back over its work. A path
    /// is then walkable but may not be the cheapest. Any other answer tells of the map as the search met it.
    pub is_hurried: bool,
}

impl Effort {
    pub(crate) const NONE: Self = Self { engine: Engine::AStar, expanded: 0, work: 0, is_hurried: false };
}

/// What a search moves through. Its nodes have numbers, which on a plain grid are the cells' indices.
pub(crate) trait Space {
    /// Where a node is. The other methods are handed that, so that it is worked out once.
    fn locate(&self, id: usize) -> Cell;

    fn estimate(&self, id: usize, cell: Cell) -> f64;

    fn is_goal(&mut self, node: Node, cell: Cell) -> bool;

    /// Offers each successor to the frontier, and returns the work done.
    fn expand(&mut self, node: Node, cell: Cell, frontier: &mut Frontier) -> u64;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub id: usize,
    pub cost: f64,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    /// The cheapest goal so far.
    pub found: Option<Goal>,
    /// The cost that a path must stay below.
    pub ceiling: f64,
    /// The most by which the estimate can be too high, for which the search goes on longer.
    pub excess: f64,
    pub effort: Effort,
}

impl Course {
    pub fn new(max_cost: f64, effort: Effort) -> Self {
        // Leaves room for the rounding of each step.
        Self { found: None, ceiling: (max_cost * (1.0 + 3e-7)).next_up(), excess: 0.0, effort }
    }

    /// The F from which no node can lead to a better answer.
    #[inline]
    pub fn bound(&self) -> f64 {
        self.found.map_or(self.ceiling, |goal| goal.cost) + self.excess
    }
}

/// Why the loop stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// It needs more work than it may do.
    Paused,
    /// It has done a round of expansions, after which there are chores.
    Rounded,
    Ended,
}

pub(crate) const ROUND: u64 = 128;

/// Searches for a round, or until it is over, or until the work done in all reaches `work_limit`.
#[inline(never)]
pub(crate) fn search(
    space: &mut (impl Space + ?Sized),
    frontier: &mut Frontier,
    course: &mut Course,
    work_limit: u64,
) -> Progress {
    let (mut bound, mut work, mut left) =
        (course.bound(), course.effort.work, ROUND - course.effort.expanded % ROUND);
    course.effort.expanded += left;
    let progress = loop {
        let Some(node) = frontier.pop_below(bound) else { break Progress::Ended };
        let cell = space.locate(node.index as usize);
        // Buckets keep no order inside, so the first way to a goal need not be the best.
        if space.is_goal(node, cell) {
            if node.cost < course.found.map_or(course.ceiling, |goal| goal.cost) {
                course.found = Some(Goal { id: node.index as usize, cost: node.cost });
                bound = course.bound();
            }
            frontier.set_aside(node.index);
        } else if bound < f64::INFINITY && node.cost + space.estimate(node.index as usize, cell) >= bound {
            frontier.set_aside(node.index);
        } else if work >= work_limit {
            frontier.put_back(node);
            break Progress::Paused;
        } else {
            frontier.close(node);
            work += space.expand(node, cell, frontier);
            left -= 1;
            if left == 0 {
                break Progress::Rounded;
            }
        }
    };
    (course.effort.work, course.effort.expanded) = (work, course.effort.expanded - left);
    progress
}
