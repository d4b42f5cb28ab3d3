//! The one search loop, and the two sources of successors that it runs on.

mod choice;
mod estimate;
mod frontier;
mod jump;
mod leg;
mod open;
mod pocket;
mod step;

pub use choice::Engine;
pub(crate) use choice::choose;
pub use estimate::Estimate;
pub(crate) use estimate::Guide;
pub(crate) use frontier::Frontier;
pub(crate) use step::{BLOCKED_GOAL_WEIGHT, entry_weight};

use crate::Cell;
use crate::bake::{Baked, Ground, Site};
use open::Node;
use pocket::Pocket;

/// How much a search did, and by which engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The engine that ran.
    pub engine: Engine,
    /// The cells taken from the open list and expanded.
    pub expanded: u64,
    /// Units of work: one for each cell expanded, scanned while jumping, or flooded from the goal.
    pub work: u64,
}

/// A search's memory, which is kept from one search to the next.
#[derive(Debug, Default)]
pub(crate) struct Memory {
    pub frontier: Frontier,
    pocket: Pocket,
}

impl Memory {
    /// Sizes the tables for a grid. They start as untouched zero pages, which cost nothing yet.
    pub fn fit(&mut self, len: usize) {
        self.frontier.fit(len);
        self.pocket.fit(len);
    }

    /// Forgets a search, in time that depends on what it touched.
    pub fn clear(&mut self) {
        self.frontier.clear();
        self.pocket.clear();
    }
}

/// Where a search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Running,
    Found,
    Exhausted,
}

/// The expansions between two turns of the flood from the goal, and the cells that a turn floods.
const ROUND: u64 = 128;
const FLOOD_TURN: u64 = 16;

/// A search that can stop after any expansion. It borrows nothing: the map comes with each call.
#[derive(Debug)]
pub(crate) struct Search {
    guide: Guide,
    goal: usize,
    /// Once the goal is reached: the F from which no cell can lead to it more cheaply.
    bound: f64,
    pub effort: Effort,
}

impl Search {
    pub fn new(baked: &Baked, memory: &mut Memory, engine: Engine, start: Cell, guide: Guide) -> Self {
        let (layout, summary) = (baked.layout(), baked.summary());
        // Half the cheapest step, unless a few cheap cells would make that needlessly fine.
        let bucket_width = f64::from(summary.lightest.max(summary.typical() / 4.0).min(f32::MAX)) / 2.0;
        memory.frontier.start(layout.index(start), guide.at(start), bucket_width, guide.is_admissible);
        let goal = layout.index(guide.goal);
        memory.pocket.start(goal);
        Self { guide, goal, bound: f64::INFINITY, effort: Effort { engine, expanded: 0, work: 0 } }
    }

    /// Searches until it is over, or until the work done in all reaches `work_limit`.
    pub fn advance(
        &mut self,
        baked: &Baked,
        ground: &mut impl Ground,
        memory: &mut Memory,
        work_limit: u64,
    ) -> Progress {
        let stepper = step::Stepper::new(baked, self.guide);
        match self.effort.engine {
            Engine::AStar => self.run(&stepper, baked, ground, memory, work_limit),
            Engine::Jump => self.run(&jump::Jumper::new(baked, stepper), baked, ground, memory, work_limit),
        }
    }

    #[inline(never)]
    fn run(
        &mut self,
        successors: &impl Successors,
        baked: &Baked,
        ground: &mut impl Ground,
        memory: &mut Memory,
        work_limit: u64,
    ) -> Progress {
        let Memory { frontier, pocket } = memory;
        let layout = baked.layout();
        while self.effort.work < work_limit {
            let Some(node) = frontier.pop_below(self.bound) else {
                return if self.bound.is_finite() { Progress::Found } else { Progress::Exhausted };
            };
            // Buckets keep no order inside, so the first way to the goal need not be the best.
            if node.index as usize == self.goal {
                self.bound = node.cost + self.guide.excess;
                continue;
            }
            let cell = layout.cell(node.index as usize);
            if self.bound.is_finite() && node.cost + self.guide.at(cell) >= self.bound {
                continue;
            }
            self.effort.work +=
                successors.expand(node, cell, ground.site(node.index as usize, cell), frontier);
            self.effort.expanded += 1;

            if self.effort.expanded.is_multiple_of(ROUND) {
                frontier.check_order(self.effort.expanded, |index| self.guide.at(layout.cell(index)));
                self.effort.work += pocket.flood(FLOOD_TURN, baked, ground, frontier);
                if pocket.is_sealed() {
                    return Progress::Exhausted;
                }
            }
        }
        Progress::Running
    }

    /// Writes the start, each turn and the goal of the path found.
    pub fn waypoints(&self, baked: &Baked, memory: &Memory, waypoints: &mut Vec<Cell>) {
        let layout = baked.layout();
        let mut cell = self.guide.goal;
        let mut heading = None;
        waypoints.clear();
        while let Some(leg) = memory.frontier.leg_to(layout.index(cell)) {
            for (dir, steps) in leg.backward(baked.movement.diagonals) {
                if heading.replace(dir) != Some(dir) {
                    waypoints.push(cell);
                }
                cell = cell.moved(dir, -steps);
            }
        }
        waypoints.push(cell);
        waypoints.reverse();
    }
}

/// What sets the engines apart: the cells that they reach from a cell.
trait Successors {
    /// Offers each successor to the frontier, and returns the work done.
    fn expand(&self, node: Node, cell: Cell, site: Site<'_>, frontier: &mut Frontier) -> u64;
}
