//! One search of a world from its beginning: its chores between rounds, and its mending.

use rustc_hash::FxHashSet;

use super::aim::Nearest;
use super::memory::Memory;
use super::mend::Mend;
use super::pocket::Flood;
use super::rescan::Rescan;
use super::{Compass, Course, Effort, Engine, Estimate, Method, Progress, ROUND, Tracer};
use crate::bake::Baked;
use crate::geometry::{Block, Dir};
use crate::world::{Way, World};
use crate::{Cell, Diagonals, Shape};

/// The cells that the flood from the goal takes after each of a run's first rounds, and after each later one.
const FLOOD_TURNS: [u64; 2] = [16, 4];
const FIRST_ROUNDS: u64 = 4;

/// What a run is to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    pub method: Method,
    /// Whether it jumps between seams or links. Such a run can't be mended.
    pub is_ported: bool,
    pub way: Way,
    /// Where it begins, unless that is at the goals.
    pub start: Cell,
    pub is_from_goals: bool,
    pub may_use_index: bool,
    pub estimate: Estimate,
    pub max_cost: f64,
    /// The one blocked goal that the overlay opens.
    pub chair: Option<Cell>,
    /// Whether it goes on past goals, to every cell within its limit.
    pub is_endless: bool,
    /// Whether it gives up when its goals are sealed in.
    pub floods: bool,
    pub notes_nearest: bool,
}

/// A search that can stop after any expansion. It borrows nothing: the world comes with each call.
#[derive(Debug)]
pub(crate) struct Run {
    pub plan: Plan,
    pub course: Course,
    pub nearest: Nearest,
    /// Whether a mending has forgotten the nearest node. Nothing records the runners-up.
    pub has_lost_nearest: bool,
    /// The work that has gone into mending.
    pub mended: u64,
    pub(super) compass: Compass,
    /// Positions that take the place of the request's goals.
    pub(super) stand_ins: Option<(Vec<Cell>, FxHashSet<Cell>)>,
    /// The work that the flood from the goal is due.
    owed: u64,
    is_compass_stale: bool,
    pub(super) mend: Mend,
    pub(super) rescan: Rescan,
}

impl Run {
    #[inline]
    pub fn new(
        plan: Plan,
        stand_ins: Option<Vec<Cell>>,
        world: &World<'_>,
        memory: &mut Memory,
        effort: Effort,
        is_traced: bool,
    ) -> Self {
        let (arbiter, baked) = (&world.arbiter, world.arbiter.baked);
        let engine = if plan.method == Method::Jump { Engine::Jump } else { Engine::AStar };
        let compass = Compass::new(world, &plan, stand_ins.as_deref());
        let course =
            Course { excess: compass.excess, ..Course::new(plan.max_cost, Effort { engine, ..effort }) };

        let Memory { frontier, pocket, states } = memory;
        if !frontier.is_clear() {
            frontier.clear(u64::MAX);
        }
        frontier.fit(baked.layout().len());
        if plan.method == Method::Walk || plan.is_ported {
            frontier.fit_parents();
        }
        let is_flier = baked.topology.shape == Shape::Voxel && baked.movement.gravity.is_none();
        states.reset(
            baked.layout().len(),
            if arbiter.options.turn_cost == 0.0 {
                1
            } else if is_flier {
                27
            } else {
                9
            },
        );
        pocket.state = if plan.floods { Flood::Unbegun } else { Flood::Over };

        // The cheapest step, unless a few cheap cells would make that needlessly fine. An estimate makes the steps in F smaller.
        let summary = baked.summary();
        let step = f64::from(summary.lightest.max(summary.typical() / 4.0).min(f32::MAX));
        // Among voxels and under landmarks, F takes so many close values that wide buckets would expand most cells again.
        let parts = if compass.is_blind() {
            1.0
        } else if is_flier {
            32.0
        } else if compass.bearings.is_some() {
            16.0
        } else {
            2.0
        };
        // On even ground, a diagonal that is close to one straight step or two makes as small a step in F.
        let finest = f64::from((world.lengths[2] - 1.0).min(2.0 - world.lengths[2]));
        let is_fine = baked.topology.shape == Shape::Square
            && baked.movement.diagonals != Diagonals::Never
            && !compass.is_blind()
            && (summary.even_weight().is_some() || summary.is_mostly_smooth())
            && finest < 0.2;
        let parts = if is_fine { finest.recip().max(parts) } else { parts };
        let width = (compass.is_admissible && !is_traced).then_some(step / parts);
        let estimate = compass.at(plan.start);
        frontier.start(estimate, width, !compass.is_admissible, is_traced, effort.expanded);
        if plan.is_from_goals {
            arbiter.goal_positions().for_each(|at| frontier.add_root(baked.index(at), 0.0));
        } else if states.has_lanes() {
            let (first, best) = states.meet(baked.index(plan.start));
            *best = 0.0;
            frontier.grow(states.len());
            frontier.add_root(first + states.lane_for(arbiter.first_heading(plan.start)), estimate);
        } else {
            frontier.add_root(baked.index(plan.start), estimate);
        }
        Self {
            plan,
            course,
            nearest: Nearest::NONE,
            has_lost_nearest: false,
            mended: 0,
            compass,
            stand_ins: stand_ins.map(|cells| (cells.clone(), cells.into_iter().collect())),
            owed: 0,
            is_compass_stale: false,
            mend: Mend::default(),
            rescan: Rescan::default(),
        }
    }

    pub fn is_admissible(&self) -> bool {
        self.compass.is_admissible
    }

    /// Searches until it is over, which it returns, or until the work done in all reaches `work_limit`.
    /// If it is patient, it mends itself for the edits that it has noticed.
    #[inline]
    pub fn advance(
        &mut self,
        world: &mut World<'_>,
        memory: &mut Memory,
        work_limit: u64,
        is_patient: bool,
        mut tracer: Option<&mut Tracer>,
    ) -> bool {
        loop {
            if is_patient && !self.is_mending() && self.is_mending_due(memory) {
                self.begin_mending(world, memory, memory.frontier.open.floor().next_up());
            }
            while self.is_mending() || self.owed > 0 && !memory.is_sealed() {
                if self.course.effort.work >= work_limit {
                    return false;
                }
                self.do_chores(world, memory, work_limit);
            }
            let progress = if memory.is_sealed() {
                Progress::Ended
            } else {
                self.search(world, memory, work_limit, tracer.as_deref_mut())
            };
            match progress {
                Progress::Paused => return false,
                Progress::Rounded => {
                    self.owed = if memory.pocket.state == Flood::Over {
                        0
                    } else {
                        FLOOD_TURNS[usize::from(self.course.effort.expanded > FIRST_ROUNDS * ROUND)]
                    };
                    self.check_order(world, memory);
                }
                Progress::Ended if is_patient && self.is_in_doubt(memory) => self.mend_all(world, memory),
                Progress::Ended => return true,
            }
        }
    }

    #[inline]
    fn check_order(&mut self, world: &World<'_>, memory: &mut Memory) {
        // Landmarks are rounded, which costs some repeats that narrower buckets would not spare. If the
        // steps here are so small beside their unit that it costs many, the search does without them.
        let is_guided = self.compass.bearings.is_some();
        if memory.frontier.is_disordered(self.course.effort.expanded, if is_guided { 2 } else { 16 }) {
            if is_guided {
                self.plan.may_use_index = false;
                self.compass = self.fresh_compass(world);
            }
            self.refile(world.arbiter.baked, memory, if is_guided { 1.0 } else { 64.0 });
        }
    }

    fn do_chores(&mut self, world: &mut World<'_>, memory: &mut Memory, work_limit: u64) {
        if !self.is_mending() {
            let budget = self.owed.min(work_limit - self.course.effort.work);
            let work = memory.flood(budget, world);
            self.owed = if work < budget { 0 } else { self.owed - work };
            self.course.effort.work += work;
            return;
        }
        if self.plan.method == Method::Jump {
            self.mend_jumps(world, memory)
        } else {
            self.mend_steps(world, memory)
        }
        self.course.effort.work += 1;
        self.mended += 1;
        self.has_lost_nearest |=
            self.nearest.cost < memory.frontier.cost(self.nearest.id) && !self.is_mending();
    }

    /// Notes a change to the world. The search goes on as it was until it is mended.
    pub fn notice(&mut self, area: Block, world: &World<'_>, memory: &mut Memory) {
        memory.pocket.notice(area, world);
        if self.plan.method == Method::Jump {
            self.notice_jumps(area, world.arbiter.baked)
        } else {
            self.notice_steps(area, world, memory)
        }
    }

    /// Notes whether changes have made the estimate out of date, as a new link or a lighter tile does.
    pub fn check_compass(&mut self, world: &World<'_>) {
        self.is_compass_stale = self.compass != self.fresh_compass(world);
    }

    fn fresh_compass(&self, world: &World<'_>) -> Compass {
        Compass::new(world, &self.plan, self.stand_ins.as_ref().map(|(cells, _)| &cells[..]))
    }

    pub fn is_mending(&self) -> bool {
        self.mend.is_under_way() || self.rescan.is_under_way()
    }

    #[inline]
    fn is_mending_due(&self, memory: &Memory) -> bool {
        self.has_doubt_below(0.0)
            || self.course.effort.work >= self.rescan.rest_until
                && self.has_doubt_below(memory.frontier.open.floor().next_up())
    }

    /// Whether an edit that it has not been mended for can matter to its answer.
    #[inline]
    pub fn is_in_doubt(&self, memory: &Memory) -> bool {
        !memory.is_sealed() && self.has_doubt_below(self.course.bound() * (1.0 + 1e-6))
    }

    #[inline]
    fn has_doubt_below(&self, cost: f64) -> bool {
        self.is_compass_stale
            || !self.mend.pending.is_empty()
            || !self.mend.areas.is_empty()
            || self.rescan.has_doubt_below(cost)
    }

    /// Begins to mend a search that has ended.
    pub fn mend_all(&mut self, world: &World<'_>, memory: &mut Memory) {
        self.begin_mending(world, memory, self.course.bound() * (1.0 + 1e-6));
    }

    #[cold]
    fn begin_mending(&mut self, world: &World<'_>, memory: &mut Memory, mut cost: f64) {
        let (arbiter, was_stale) = (world.arbiter, std::mem::take(&mut self.is_compass_stale));
        if was_stale {
            self.compass = self.fresh_compass(world);
            self.course.excess = self.compass.excess;
            self.refile(arbiter.baked, memory, 1.0);
            self.rescan.hasten();
            cost = f64::INFINITY;
        }
        self.rescan.begin(cost, arbiter.baked, memory);
        self.mend.begin(&memory.frontier);
        // The goal may have become dearer, and then what was past the bound is so no longer.
        if was_stale || self.is_mending() && self.course.found.is_some() {
            self.course.found = None;
            for id in memory.frontier.take_aside().into_iter().map(|id| id as usize) {
                if memory.frontier.is_reached(id) {
                    self.reopen(id, world, memory);
                }
            }
        }
        if self.plan.way == Way::In {
            memory.frontier.take_aside();
            let goals =
                self.mend.areas.drain(..).flat_map(Block::cells).filter(|&at| arbiter.is_open_goal(at));
            goals.for_each(|at| memory.frontier.add_root(arbiter.baked.index(at), 0.0));
        }
    }

    pub(super) fn reopen(&self, id: usize, world: &World<'_>, memory: &mut Memory) {
        let baked = world.arbiter.baked;
        let heading = memory
            .frontier
            .leg(id)
            .backward(baked.movement.diagonals)
            .next()
            .map_or(Dir::SOUTH, |(dir, _)| dir);
        memory.frontier.reopen(id, heading, self.compass.at(memory.stop(baked, id).cell));
    }

    /// Sorts the open list anew, into buckets that are so many times narrower.
    fn refile(&self, baked: &Baked, Memory { frontier, states, .. }: &mut Memory, narrowing: f64) {
        frontier.open.refile(narrowing, |node| {
            node.cost + self.compass.at(baked.cell(states.index(node.index as usize)))
        });
    }
}
