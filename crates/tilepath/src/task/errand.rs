//! The search for a path.

use rustc_hash::FxHashMap;

use super::pursuit::{Pursuit, Site};
use super::{Context, Desk, Question, Scratch, Task};
use crate::geometry::{Block, Route, Stop};
use crate::search::{Method, Nearest, Plan};
use crate::world::Arbiter;
use crate::{Cell, Effort, Estimate, Event, NoPath, Path};

/// What the current run is after.
#[derive(Debug)]
enum Stage {
    /// The goals.
    Direct,
    /// The open cells nearest to goals that are blocked or sealed in. They can usually be reached,
    /// which spares a look at every cell that can.
    Nearby,
    /// Every cell that can be reached, for the nearest.
    Thorough,
    /// A way round a break in a hurried path, from this place in it. Mending could take so long that
    /// the path would break again, but a detour is short.
    Detour(Outcome, Vec<Stop>, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Found,
    Partial,
    OverBudget,
}

#[derive(Debug)]
pub(crate) struct Errand {
    pursuit: Pursuit,
    stage: Stage,
    /// Whether any path will do.
    is_greedy: bool,
    /// Whether the limit on work has stopped it.
    is_spent: bool,
    /// Whether this is not its first slice.
    is_resumed: bool,
    /// The nearest that the runs before came, and the trail from there.
    best: Option<(Nearest, Vec<Stop>)>,
}

/// A path, a failure, or `None` if another run has begun.
type Verdict = Result<Option<Path>, NoPath>;

impl Errand {
    #[inline]
    pub fn new() -> Self {
        Self {
            pursuit: Pursuit::new(Question::Path),
            stage: Stage::Direct,
            is_greedy: false,
            is_spent: false,
            is_resumed: false,
            best: None,
        }
    }

    pub fn traced() -> Self {
        let mut errand = Self::new();
        errand.pursuit.tracer = Some(Box::default());
        errand
    }

    /// A search for any path; with `start`, from that one of the request's many.
    pub fn probe(start: Option<Cell>) -> Self {
        let mut pursuit = Pursuit::new(if start.is_some() { Question::Routes } else { Question::Path });
        pursuit.start = start;
        Self { pursuit, is_greedy: true, ..Self::new() }
    }

    #[inline]
    fn work(&mut self, site: &mut Site<'_>, work_limit: u64) -> Verdict {
        if self.pursuit.run.is_none() {
            self.begin(site)?;
        } else if self.pursuit.is_disturbed {
            let arbiter = site.world.arbiter;
            self.check_goals(&arbiter)
                .or_else(|blocked| if arbiter.options.closest { Ok(()) } else { Err(blocked) })?;
            // What broke the path may have gone again.
            if let Stage::Detour(outcome, stops, _) = &self.stage {
                site.desk.route.follow(&arbiter.baked.topology, stops[0].cell, stops[1..].iter().copied());
                if site.world.first_break(&site.desk.route).is_none()
                    && let Some(path) = self.deliver(*outcome, site)?
                {
                    return Ok(Some(path));
                }
            }
        }
        loop {
            let path = match self.pursuit.advance(site, work_limit) {
                true => self.conclude(site)?,
                false if self.pursuit.is_spent(site) => self.give_up(site)?,
                false => return Ok(None),
            };
            if path.is_some() {
                return Ok(path);
            }
        }
    }

    #[inline]
    fn check_goals(&self, arbiter: &Arbiter<'_>) -> Result<(), NoPath> {
        let start = self.pursuit.start(arbiter);
        arbiter.check_goals().or_else(|blocked| {
            if arbiter.is_goal(arbiter.baked.index(start), start) { Ok(()) } else { Err(blocked) }
        })
    }

    #[inline]
    fn begin(&mut self, site: &mut Site<'_>) -> Result<(), NoPath> {
        let (arbiter, options) = (site.world.arbiter, site.world.arbiter.options);
        if arbiter.trip.goals.is_empty() && !options.has_test {
            return Err(NoPath::Unreachable { effort: self.effort() });
        }
        match self.check_goals(&arbiter) {
            Err(blocked) if !options.closest => return Err(blocked),
            Err(_) => self.begin_nearby(site, false),
            Ok(()) => {
                let mut plan = self.plan(&arbiter, arbiter.trip.goals.len());
                plan.floods = !options.has_test && self.pursuit.tracer.is_none();
                if self.is_greedy && plan.method != Method::Jump && options.max_cost.is_infinite() {
                    plan.estimate = Estimate::Inflated(8.0);
                }
                self.stage = Stage::Direct;
                self.pursuit.begin(plan, None, site);
            }
        }
        Ok(())
    }

    #[inline]
    fn plan(&self, arbiter: &Arbiter<'_>, targets: usize) -> Plan {
        Plan { notes_nearest: arbiter.options.closest, ..self.pursuit.plan(arbiter, targets) }
    }

    fn begin_nearby(&mut self, site: &mut Site<'_>, is_sealed: bool) {
        const MOST_CELLS: usize = 1 << 14;
        let (arbiter, start) = (site.world.arbiter, self.pursuit.start(&site.world.arbiter));
        let topology = &arbiter.baked.topology;
        let is_candidate = |&at: &Cell| {
            at == start
                || arbiter.entry(at).is_ok()
                    && !(is_sealed && site.memory.is_sealed_in(arbiter.baked.index(at)))
        };
        for radius in [2, 8, 40] {
            // Rows of hexes are less than a cell apart.
            let around =
                |&goal: &Cell| Block::of(goal).under(arbiter.baked.movement.size).grown(radius + radius / 6);
            let blocks = || arbiter.trip.goals.iter().flat_map(|goal| topology.fold(around(goal)));
            if blocks().map(Block::cell_count).sum::<usize>() > MOST_CELLS {
                break;
            }
            let candidates = blocks().flat_map(Block::cells).filter(is_candidate);
            let mut near: Vec<(f64, Cell)> =
                candidates.filter_map(|at| Some((arbiter.nearness(at, radius.into())?, at))).collect();
            let Some(least) = near.iter().map(|near| near.0).reduce(f64::min) else { continue };
            near.retain(|near| near.0 == least);
            self.stage = Stage::Nearby;
            self.pursuit.begin(
                self.plan(&arbiter, near.len()),
                Some(near.into_iter().map(|near| near.1).collect()),
                site,
            );
            let views = arbiter
                .trip
                .goals
                .iter()
                .map(|goal| around(goal).grown(arbiter.options.within).taller(u8::MAX.into()));
            self.pursuit.watched = if is_sealed { Some(topology.bounds) } else { views.reduce(Block::hull) };
            return;
        }
        self.begin_thorough(site);
    }

    fn begin_thorough(&mut self, site: &mut Site<'_>) {
        let mut plan = self.plan(&site.world.arbiter, 0);
        // An estimate would leave out cells that are within the limit, but lead to no goal within it.
        if plan.max_cost.is_finite() {
            plan.estimate = Estimate::None;
        }
        self.stage = Stage::Thorough;
        self.pursuit.begin(plan, None, site);
    }

    /// Acts on a run that is over.
    #[inline]
    fn conclude(&mut self, site: &mut Site<'_>) -> Verdict {
        let (arbiter, effort) = (site.world.arbiter, self.effort());
        let Some(run) = &self.pursuit.run else { return self.restart(site) };
        if let Some(goal) = run.course.found {
            site.memory.trail(arbiter.baked, goal.id, &mut site.desk.trail);
            let outcome = match &self.stage {
                Stage::Direct | Stage::Thorough => Outcome::Found,
                Stage::Nearby => Outcome::Partial,
                Stage::Detour(outcome, stops, place) => {
                    splice(site, stops, *place);
                    *outcome
                }
            };
            site.desk.lay_out(&arbiter);
            return self.deliver(outcome, site);
        }

        let is_sealed = site.memory.is_sealed();
        let is_cut_short = !is_sealed
            && run.plan.max_cost.is_finite()
            && site.memory.frontier.is_cut_short(run.course.ceiling);
        let has_seen_all = match self.stage {
            Stage::Detour(..) => return self.restart(site),
            _ if !arbiter.options.closest && is_cut_short => {
                return Err(NoPath::OverBudget { effort, closest: None });
            }
            _ if !arbiter.options.closest => return Err(NoPath::Unreachable { effort }),
            Stage::Direct => !is_sealed && !is_cut_short && run.plan.method != Method::Jump,
            Stage::Nearby => false,
            Stage::Thorough => true,
        };
        if has_seen_all && !run.has_lost_nearest {
            site.memory.trail(arbiter.baked, run.nearest.id, &mut site.desk.trail);
            site.desk.lay_out(&arbiter);
            return self.deliver(if is_cut_short { Outcome::OverBudget } else { Outcome::Partial }, site);
        }
        self.keep_best(site);
        if is_sealed {
            self.begin_nearby(site, true)
        } else {
            self.begin_thorough(site)
        }
        Ok(None)
    }

    fn restart(&mut self, site: &mut Site<'_>) -> Verdict {
        if self.pursuit.may_start_over() {
            self.pursuit.drop_run()
        } else {
            self.pursuit.hurry()
        }
        self.begin(site).map(|()| None)
    }

    fn keep_best(&mut self, site: &Site<'_>) {
        let Some(run) =
            self.pursuit.run.as_ref().filter(|run| run.plan.notes_nearest && !run.has_lost_nearest)
        else {
            return;
        };
        let (nearest, mut trail) = (run.nearest, Vec::new());
        if nearest.is_better_than(self.best.as_ref().map_or(&Nearest::NONE, |best| &best.0))
            && site.memory.trail(site.world.arbiter.baked, nearest.id, &mut trail)
        {
            self.best = Some((nearest, trail));
        }
    }

    /// Acts on a run that the limit on work has stopped.
    fn give_up(&mut self, site: &mut Site<'_>) -> Verdict {
        let arbiter = site.world.arbiter;
        if !arbiter.options.closest {
            return Err(NoPath::OverBudget { effort: self.effort(), closest: None });
        }
        self.keep_best(site);
        site.desk.trail =
            self.best.take().map_or(vec![Stop::on_foot(self.pursuit.start(&arbiter))], |best| best.1);
        site.desk.lay_out(&arbiter);
        self.is_spent = true;
        self.deliver(Outcome::OverBudget, site)
    }

    /// Makes an answer of the route on the desk, unless edits have spoilt it.
    #[inline]
    fn deliver(&mut self, mut outcome: Outcome, site: &mut Site<'_>) -> Verdict {
        let arbiter = site.world.arbiter;
        // Live rules may read state outside the grid, which changes with no edit to show it.
        let is_unsure = self.is_resumed && arbiter.referee.has_live_rules();
        if is_unsure {
            site.world.overlay.forget();
        }
        if (is_unsure || self.pursuit.was_disturbed) && !self.repair(outcome, site)? {
            return Ok(None);
        }
        let Desk { route, spare, .. } = site.desk;
        // A trace's path follows its parents.
        let cost = if self.pursuit.tracer.is_some() {
            site.world.price(route)
        } else {
            site.world.straighten(route, spare)
        };
        let effort = self.effort();
        if cost > arbiter.options.max_cost * (1.0 + 1e-9) {
            if !arbiter.options.closest {
                return Err(NoPath::OverBudget { effort, closest: None });
            }
            outcome = Outcome::OverBudget;
        }
        let is_exact = self.pursuit.run.as_ref().is_some_and(|run| run.is_admissible())
            && !self.is_greedy
            && !self.is_spent;
        let goal_index = if outcome == Outcome::Found { arbiter.goal_index(route.end()) } else { None };
        let path = Path {
            is_cheapest: is_exact && !effort.is_hurried,
            goal_index,
            ..arbiter.path(route.clone(), cost, effort)
        };
        match outcome {
            Outcome::Found => Ok(Some(path)),
            Outcome::Partial => Err(NoPath::Partial(path.into())),
            Outcome::OverBudget => Err(NoPath::OverBudget { effort, closest: Some(path.into()) }),
        }
    }

    /// Returns whether the route on the desk may be delivered. If not, another run has begun.
    #[cold]
    fn repair(&mut self, outcome: Outcome, site: &mut Site<'_>) -> Result<bool, NoPath> {
        let (arbiter, end) = (site.world.arbiter, site.desk.route.end());
        if outcome == Outcome::Found && !arbiter.is_goal(arbiter.baked.index(end), end) {
            return self.restart(site).map(|_| false);
        }
        arbiter.check_start(site.desk.route.start())?;
        let Some((place, from, _)) = site.world.first_break(&site.desk.route) else { return Ok(true) };
        let stops: Vec<Stop> = site.desk.route.stops().collect();
        if outcome == Outcome::OverBudget {
            site.desk.route.follow(&arbiter.baked.topology, stops[0].cell, stops[1..=place].iter().copied());
            return Ok(true);
        }
        if self.pursuit.may_start_over() {
            self.pursuit.drop_run();
            return self.begin(site).map(|()| false);
        }
        let rest = stops[place + 1..].iter().map(|stop| stop.cell).collect();
        let plan = Plan {
            start: from,
            max_cost: f64::INFINITY,
            estimate: Estimate::None,
            ..self.pursuit.plan(&arbiter, 0)
        };
        self.stage = Stage::Detour(outcome, stops, place);
        self.pursuit.hurry();
        self.pursuit.begin(plan, Some(rest), site);
        Ok(false)
    }
}

/// Makes the trail on the desk, which is a detour, into that of the whole path, less any loops.
fn splice(site: &mut Site<'_>, stops: &[Stop], place: usize) {
    let detour = std::mem::take(&mut site.desk.trail);
    let rejoined = stops.iter().rposition(|stop| stop.cell == detour[0].cell).unwrap_or(place);
    let (trail, mut places) = (&mut site.desk.trail, FxHashMap::default());
    for &stop in stops[..=place].iter().chain(detour.iter().rev().skip(1)).chain(&stops[rejoined + 1..]) {
        match places.get(&stop.cell) {
            Some(&seen) => trail.drain(seen + 1..).for_each(|looped: Stop| _ = places.remove(&looped.cell)),
            None => {
                places.insert(stop.cell, trail.len());
                trail.push(stop);
            }
        }
    }
    trail.reverse();
}

impl Desk {
    /// Makes the route of the trail.
    #[inline]
    fn lay_out(&mut self, arbiter: &Arbiter<'_>) {
        if let [rest @ .., start] = &self.trail[..] {
            self.route.follow(&arbiter.baked.topology, start.cell, rest.iter().rev().copied());
        }
    }
}

impl Arbiter<'_> {
    #[inline]
    pub(super) fn path(&self, route: Route, cost: f64, effort: Effort) -> Path {
        let (topology, size) = (&self.baked.topology, self.baked.movement.size);
        let mut chairs = crate::request::Cells::new();
        if self.options.blocked_goal {
            chairs.extend(
                topology.cover(route.end(), size).flatten().filter(|cell| self.trip.goals.contains(cell)),
            );
        }
        let allows_blocked_start = self.options.blocked_start;
        Path {
            route,
            cost,
            is_cheapest: !effort.is_hurried,
            effort,
            goal_index: None,
            allows_blocked_start,
            chairs,
        }
    }
}

impl Task<Path> for Errand {
    #[cfg_attr(not(target_family = "wasm"), inline)]
    fn advance(&mut self, context: Context<'_>, scratch: &mut Scratch, work_limit: u64) -> Verdict {
        self.is_resumed = self.pursuit.knows(context);
        self.best.take_if(|_| !self.is_resumed);
        let mut site = self.pursuit.enter(context, scratch)?;
        let verdict = self.work(&mut site, work_limit);
        self.pursuit.leave(&site)?;
        verdict
    }

    #[inline]
    fn effort(&self) -> Effort {
        self.pursuit.effort()
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.pursuit.tracer.as_mut().map(|tracer| std::mem::take(&mut tracer.events)).unwrap_or_default()
    }

    fn reach(&self) -> u32 {
        self.pursuit.reach
    }
}
