//! Keeps a search in step with a map that changes between its slices.

use super::{Context, Desk, Question, Scratch};
use crate::bake::Openings;
use crate::geometry::Block;
use crate::grid::Version;
use crate::search::{Memory, Method, Plan, Run, Tracer, choose};
use crate::world::{Arbiter, Way, World};
use crate::{Cell, Effort, Estimate, NoPath, Shape};

/// A search is mended for this many setbacks, whatever that takes. After them, it is mended for as long
/// as it has done at most `WASTE` times the work that it has to show.
const FREE_SETBACKS: u32 = 8;
const WASTE: u64 = 4;

/// How often a hurried search that found nothing is mended after all.
const LAST_CHANCES: u32 = 2;

/// What a task works with during one slice.
pub(super) struct Site<'a> {
    pub world: World<'a>,
    pub memory: &'a mut Memory,
    pub desk: &'a mut Desk,
}

#[derive(Debug)]
pub(super) struct Pursuit {
    question: Question,
    /// Takes the place of the request's start.
    pub start: Option<Cell>,
    /// `None` before the first run, and when the last is of no more use.
    pub run: Option<Run>,
    pub tracer: Option<Box<Tracer>>,
    /// The effort up to the current run.
    effort: Effort,
    seen: Option<Version>,
    openings: Openings,
    pub reach: u32,
    /// Whether the map changed before this slice, and before any.
    pub is_disturbed: bool,
    pub was_disturbed: bool,
    /// An area in which any change ends the run.
    pub watched: Option<Block>,
    setbacks: u32,
    chances: u32,
    mended: u64,
    most_reached: usize,
    is_impatient: bool,
}

impl Pursuit {
    #[inline]
    pub fn new(question: Question) -> Self {
        Self {
            question,
            start: None,
            run: None,
            tracer: None,
            effort: Effort::NONE,
            seen: None,
            openings: Openings::default(),
            reach: 0,
            is_disturbed: false,
            was_disturbed: false,
            watched: None,
            setbacks: 0,
            chances: 0,
            mended: 0,
            most_reached: 0,
            is_impatient: false,
        }
    }

    #[inline]
    pub fn effort(&self) -> Effort {
        self.run.as_ref().map_or(self.effort, |run| run.course.effort)
    }

    /// Whether it has caught up with the map.
    pub fn has_seen(&self, context: Context<'_>) -> bool {
        self.seen == Some(context.baked.changes.version())
    }

    /// Whether it has been on this map before.
    pub fn knows(&self, context: Context<'_>) -> bool {
        self.seen.is_some_and(|seen| context.baked.changes.is_source_of(seen))
    }

    pub fn reset_effort(&mut self) {
        self.effort = Effort::NONE;
        self.run.iter_mut().for_each(|run| run.course.effort = Effort::NONE);
    }

    /// Checks the request, catches up with the map, and gives what a slice works with.
    #[inline]
    pub fn enter<'a>(&mut self, context: Context<'a>, scratch: &'a mut Scratch) -> Result<Site<'a>, NoPath> {
        let (Scratch { memory, patches, goals, desk }, changes) = (scratch, &context.baked.changes);
        let seen = self.seen.take().filter(|&seen| changes.is_source_of(seen));
        self.is_disturbed = seen.is_some_and(|seen| seen != changes.version());
        if seen != Some(changes.version()) {
            context.check_map(goals)?;
            if seen.is_none() {
                context.check_request(self.question)?;
                goals.load(context.baked, &context.trip.goals, context.options)?;
                self.drop_run();
            }
            self.admit(&context.arbiter(goals))?;
        }
        let mut site = Site {
            world: World::new(
                context.arbiter(goals),
                patches,
                self.openings,
                self.question == Question::Field,
            ),
            memory,
            desk,
        };
        match seen {
            None => site.world.overlay.fit(false),
            Some(seen) if self.is_disturbed => self.catch_up(seen, &mut site),
            Some(_) => {}
        }
        self.seen = Some(changes.version());
        Ok(site)
    }

    /// Ends a slice. Fails if a rule gave a toll that is not valid.
    #[inline]
    pub fn leave(&mut self, site: &Site<'_>) -> Result<(), NoPath> {
        self.reach = self.reach.max(site.world.arbiter.referee.reach());
        site.world.check_tolls().inspect_err(|_| self.seen = None)
    }

    #[inline]
    pub fn start(&self, arbiter: &Arbiter<'_>) -> Cell {
        self.start.or(arbiter.trip.starts.first().copied()).unwrap_or(arbiter.baked.topology.bounds.min())
    }

    #[inline]
    fn admit(&mut self, arbiter: &Arbiter<'_>) -> Result<(), NoPath> {
        let (start, options) = (self.start(arbiter), arbiter.options);
        if self.start.is_none() && !matches!(self.question, Question::Path | Question::Range) {
            return Ok(());
        }
        arbiter.check_start(start)?;
        if (options.blocked_start || options.blocked_goal) && arbiter.baked.topology.shape != Shape::Voxel {
            self.openings = arbiter.openings(start)?;
        }
        Ok(())
    }

    #[cold]
    fn catch_up(&mut self, seen: Version, Site { world, memory, .. }: &mut Site<'_>) {
        let (arbiter, topology) = (world.arbiter, world.arbiter.baked.topology);
        world.overlay.fit(true);
        let areas = world.changed_areas(seen, self.reach);
        self.is_disturbed = !areas.is_empty();
        self.was_disturbed |= self.is_disturbed;
        let mut is_watched = false;
        for area in areas {
            world.overlay.patches.invalidate(area.area);
            is_watched |= self
                .watched
                .is_some_and(|watched| topology.fold(watched).any(|part| part.intersection(area).is_some()));
            self.run.iter_mut().for_each(|run| run.notice(area, world, memory));
        }
        let Some(run) = &mut self.run else { return };
        run.plan.chair = self.openings.goal.map(|goal| goal.0);
        run.check_compass(world);

        let has_outgrown = run.plan.is_ported
            || run.plan.method != Method::Walk && choose(&arbiter, run.plan.way, 0, false) == Method::Walk;
        self.setbacks += u32::from(has_outgrown || is_watched || run.is_in_doubt(memory));
        self.most_reached = self.most_reached.max(memory.frontier.size());
        let spent = run.course.effort.expanded + self.mended + run.mended;
        self.is_impatient |= self.question != Question::Field
            && self.setbacks > FREE_SETBACKS
            && spent > WASTE * self.most_reached as u64 + 64;
        if is_watched && self.is_impatient {
            run.course.effort.is_hurried = true;
        }
        if has_outgrown || is_watched && !self.is_impatient {
            self.drop_run();
        }
    }

    #[inline]
    pub fn drop_run(&mut self) {
        if let Some(run) = &self.run {
            (self.effort, self.watched) = (run.course.effort, None);
            self.mended += run.mended;
            self.run = None;
        }
    }

    /// A plan to search from the start toward so many goals, or from the goals if this is a field.
    #[inline]
    pub fn plan(&self, arbiter: &Arbiter<'_>, targets: usize) -> Plan {
        let way = if self.question == Question::Field { Way::In } else { Way::Out };
        let is_endless = self.question != Question::Path && self.question != Question::Routes;
        // With no target it won't jump, and so can be mended.
        let targets = if self.was_disturbed && arbiter.has_ports() { 0 } else { targets };
        let method = choose(arbiter, way, targets, self.tracer.is_some());
        Plan {
            method,
            is_ported: method == Method::Jump && arbiter.has_ports(),
            way,
            start: self.start(arbiter),
            estimate: if is_endless { Estimate::None } else { arbiter.options.estimate },
            max_cost: arbiter.options.max_cost,
            chair: self.openings.goal.map(|goal| goal.0),
            is_endless,
            is_from_goals: matches!(self.question, Question::Field | Question::Spread),
            may_use_index: self.tracer.is_none(),
            floods: false,
            notes_nearest: false,
        }
    }

    /// Starts a new run.
    #[inline]
    pub fn begin(&mut self, plan: Plan, stand_ins: Option<Vec<Cell>>, site: &mut Site<'_>) {
        self.drop_run();
        site.world.overlay.set_jumping(plan.method == Method::Jump);
        self.tracer.iter_mut().for_each(|tracer| tracer.restart());
        self.run =
            Some(Run::new(plan, stand_ins, &site.world, site.memory, self.effort, self.tracer.is_some()));
    }

    /// Notes that a run has to be thrown away, and returns whether there is patience for another.
    pub fn may_start_over(&mut self) -> bool {
        self.setbacks += FREE_SETBACKS / 3;
        !self.is_impatient && self.setbacks <= FREE_SETBACKS
    }

    /// Stops going back over work, for good.
    pub fn hurry(&mut self) {
        self.drop_run();
        (self.is_impatient, self.effort.is_hurried) = (true, true);
    }

    /// Advances the run, and returns whether it is over.
    #[inline]
    pub fn advance(&mut self, Site { world, memory, .. }: &mut Site<'_>, work_limit: u64) -> bool {
        let work_limit = work_limit.min(world.arbiter.options.max_work);
        let Some(run) = &mut self.run else { return true };
        while run.advance(world, memory, work_limit, !self.is_impatient, self.tracer.as_deref_mut()) {
            let is_in_doubt = self.was_disturbed && run.is_in_doubt(memory);
            if !is_in_doubt || run.course.found.is_some() || self.chances == LAST_CHANCES {
                run.course.effort.is_hurried |= is_in_doubt;
                return true;
            }
            self.chances += 1;
            run.mend_all(world, memory);
        }
        false
    }

    /// Whether a run that is not over has used up the request's limit on work.
    #[inline]
    pub fn is_spent(&self, site: &Site<'_>) -> bool {
        self.effort().work >= site.world.arbiter.options.max_work
    }

    /// Runs a search that has no goal to its end, or fails at the request's limit on work.
    pub fn spread(&mut self, site: &mut Site<'_>, work_limit: u64) -> Result<bool, NoPath> {
        if self.run.is_none() {
            self.begin(self.plan(&site.world.arbiter, 0), None, site);
        }
        let is_over = self.advance(site, work_limit);
        self.leave(site)?;
        if !is_over && self.is_spent(site) {
            Err(NoPath::OverBudget { effort: self.effort(), closest: None })
        } else {
            Ok(is_over)
        }
    }
}

impl World<'_> {
    /// The areas in which moves or goals may have changed since `seen`, for rules that read this far.
    pub(super) fn changed_areas(&self, seen: Version, reach: u32) -> Vec<Block> {
        let (arbiter, topology) = (&self.arbiter, &self.arbiter.baked.topology);
        let Some(changes) = arbiter.baked.changes.since(seen) else { return vec![topology.bounds] };
        let reads_tiles = arbiter.options.has_test
            || arbiter.options.in_sight
            || !arbiter.is_in_tables()
            || arbiter.options.blocked_goal
            || arbiter.options.blocked_start;
        let mut areas = Vec::new();
        for change in changes {
            let matters = |area: &Block| {
                change.alters_tables || reads_tiles || self.overlay.patches.overlaps(area.area)
            };
            areas.extend(topology.fold(change.area.grown(reach)).filter(matters));
        }
        if arbiter.options.in_sight {
            let views =
                arbiter.trip.goals.iter().flat_map(|&goal| topology.fold(arbiter.goal_block(goal).grown(1)));
            let changed: Vec<Block> =
                views.filter(|view| areas.iter().any(|area| area.intersection(*view).is_some())).collect();
            areas.extend(changed);
        }
        areas
    }
}
