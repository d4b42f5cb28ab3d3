//! Questions about a path or a step that is given.

use super::pursuit::{Pursuit, Site};
use super::{Context, Question, Scratch};
use crate::geometry::{Block, Stop};
use crate::grid::Version;
use crate::search::{Compass, Plan};
use crate::world::{Arbiter, Refusal, check_bounds};
use crate::{Cell, Estimate, NoPath, Path};

impl Arbiter<'_> {
    fn refusal(&self, from: Cell, to: Stop) -> NoPath {
        // This agrees with the bake, unless a rule gives two answers to one question.
        let verdict = if to.by_link && self.links.costs.contains_key(&(from, to.cell)) {
            self.entry(to.cell)
        } else {
            self.step(from, to.cell)
        };
        let by = self.referee.blocker(verdict.err().unwrap_or(Refusal::Distance));
        NoPath::StepBlocked { from, to: to.cell, by }
    }
}

impl Site<'_> {
    /// Lays on the desk what is ahead of the request's start on a path, checks it, and gives its cost.
    pub(super) fn retrace(&mut self, path: &Path) -> Result<f64, NoPath> {
        let (arbiter, route) = (self.world.arbiter, &mut self.desk.route);
        let (start, end) = (arbiter.trip.starts[0], path.goal());
        check_bounds(&arbiter.baked.topology, path.cells())?;
        let mut ahead = path.route.stops();
        let has_no_goal =
            arbiter.options.closest || arbiter.trip.goals.is_empty() && !arbiter.options.has_test;
        if !(has_no_goal || arbiter.is_goal(arbiter.baked.index(end), end))
            || !ahead.any(|stop| stop.cell == start)
        {
            return Err(NoPath::OffPath);
        }
        if start != end && !has_no_goal {
            arbiter.check_goals()?;
        }
        // Before the route is laid out, since a path from another grid can have any moves.
        ahead.clone().try_fold(start, |from, to| {
            self.world.cost(from, to).map(|_| to.cell).ok_or_else(|| arbiter.refusal(from, to))
        })?;
        route.follow(&arbiter.baked.topology, start, ahead);
        Ok(self.world.price(route))
    }
}

/// Answers a question that takes no search.
pub(super) fn inspect<A>(
    question: Question,
    context: Context<'_>,
    scratch: &mut Scratch,
    ask: impl FnOnce(&Pursuit, &mut Site<'_>) -> Result<A, NoPath>,
) -> Result<A, NoPath> {
    let mut pursuit = Pursuit::new(question);
    let mut site = pursuit.enter(context, scratch)?;
    let answer = ask(&pursuit, &mut site);
    pursuit.leave(&site).and(answer)
}

pub(crate) fn check(context: Context<'_>, scratch: &mut Scratch, path: &Path) -> Result<f64, NoPath> {
    inspect(Question::Path, context, scratch, |_, site| site.retrace(path))
}

pub(crate) fn check_step(
    context: Context<'_>,
    scratch: &mut Scratch,
    from: Cell,
    to: Cell,
) -> Result<f64, NoPath> {
    inspect(Question::Rules, context, scratch, |_, Site { world, .. }| {
        let arbiter = world.arbiter;
        check_bounds(&arbiter.baked.topology, [from, to].into_iter())?;
        arbiter.check_start(from)?;
        let moves = [Stop::on_foot(to), Stop { cell: to, by_link: true }];
        let costs = moves.map(|to| world.cost(from, to).map(|_| world.price_move(from, to)));
        costs.into_iter().flatten().reduce(f64::min).ok_or_else(|| arbiter.refusal(from, moves[1]))
    })
}

/// Checks a path that was found when the map was at `seen`. Gives its cost now, and whether the edits
/// since can have made no path cheaper.
pub(crate) fn review(
    context: Context<'_>,
    scratch: &mut Scratch,
    path: &Path,
    seen: Version,
    reach: u32,
) -> Result<(f64, bool), NoPath> {
    inspect(Question::Path, context, scratch, |pursuit, site| {
        let (cost, arbiter) = (site.retrace(path)?, site.world.arbiter);
        if path.goal_index.is_some() && path.goal_index != arbiter.goal_index(path.goal()) {
            return Err(NoPath::OffPath);
        }
        let plan = Plan { estimate: Estimate::Auto, ..pursuit.plan(&arbiter, 0) };
        let compass = Compass::new(&site.world, &plan, None);
        let is_far = |&area: &Block| {
            let stature = arbiter.baked.movement.gravity.map_or(0, |_| 2 * u32::from(u8::MAX));
            compass.by_way_of(path.start(), area.grown(1).taller(stature)) > cost
        };
        Ok((cost, cost == path.cost() && site.world.changed_areas(seen, reach).iter().all(is_far)))
    })
}
