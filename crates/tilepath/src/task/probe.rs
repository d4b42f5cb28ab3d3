//! Questions about whether there is a route at all.

use super::walled::{Walled, Walls};
use super::{Context, Errand, FieldTask, Question, Scratch, Task};
use crate::grid::Version;
use crate::request::Options;
use crate::world::check_bounds;
use crate::{Cell, Effort, NoPath, Path};

/// How often work that can't be mended starts over after edits, before it is hurried.
pub(super) const RESTARTS: u32 = 3;

/// For more starts than this, one field is quicker than a search for each.
const FEW: usize = 32;

/// The options that matter to whether there is a route.
pub(super) fn bare(options: &Options) -> Options {
    Options { turn_cost: 0.0, facing: None, max_work: u64::MAX, ..*options }
}

/// `None` if there is no path, and an error only for bad input.
pub(super) fn route(answer: Result<Path, NoPath>) -> Result<Option<Path>, NoPath> {
    match answer {
        Err(NoPath::Unreachable { .. } | NoPath::StartBlocked { .. } | NoPath::GoalBlocked { .. }) => {
            Ok(None)
        }
        answer => answer.map(Some),
    }
}

/// Whether a request has a path.
#[derive(Debug)]
pub(crate) struct ProbeTask(Errand);

impl ProbeTask {
    /// With `start`, from that one of the request's many.
    pub fn new(start: Option<Cell>) -> Self {
        Self(Errand::probe(start))
    }
}

impl Task<bool> for ProbeTask {
    fn advance(
        &mut self,
        context: Context<'_>,
        scratch: &mut Scratch,
        work_limit: u64,
    ) -> Result<Option<bool>, NoPath> {
        let turn_cost = if context.options.max_cost.is_finite() { context.options.turn_cost } else { 0.0 };
        let options = &Options { closest: false, turn_cost, ..*context.options };
        let answer = self.0.advance(Context { options, ..context }, scratch, work_limit).transpose();
        answer.map(|answer| Ok(route(answer)?.is_some())).transpose()
    }

    fn effort(&self) -> Effort {
        self.0.effort()
    }
}

/// The starts that reach a goal now, and would not if some cells were walls.
#[derive(Debug)]
pub(crate) struct CutOffTask {
    cells: Vec<Cell>,
    walls: Walls,
    seen: Option<Version>,
    restarts: u32,
    effort: Effort,
    /// It first finds the starts that reach no goal past the walls, and then those of them that do without.
    is_walled: bool,
    starts: Vec<Cell>,
    /// For the first so many of them, whether each reaches a goal.
    reaches: Vec<bool>,
    field: Option<Box<FieldTask>>,
    probe: Option<ProbeTask>,
}

impl CutOffTask {
    pub fn new(cells: Vec<Cell>) -> Self {
        Self {
            cells,
            walls: Walls::default(),
            seen: None,
            restarts: 0,
            effort: Effort::NONE,
            is_walled: true,
            starts: Vec::new(),
            reaches: Vec::new(),
            field: None,
            probe: None,
        }
    }

    fn catch_up(&mut self, context: Context<'_>) -> Result<(), NoPath> {
        let changes = &context.baked.changes;
        let seen = self.seen.take().filter(|&seen| changes.is_source_of(seen));
        let is_disturbed = seen.is_some_and(|seen| seen != changes.version());
        self.restarts += u32::from(is_disturbed);
        self.effort.is_hurried = self.restarts > RESTARTS;
        if seen.is_none() || is_disturbed && !self.effort.is_hurried {
            context.check_request(Question::Routes)?;
            check_bounds(&context.baked.topology, context.trip.goals.iter().chain(&self.cells).copied())?;
            (self.walls, self.starts) =
                (Walls::new(context.baked, &self.cells), context.trip.starts.to_vec());
            (self.is_walled, self.reaches, self.field, self.probe) = (true, Vec::new(), None, None);
        }
        self.seen = Some(changes.version());
        Ok(())
    }

    /// Works toward knowing whether the next starts reach a goal.
    fn try_starts(&mut self, context: Context<'_>, scratch: &mut Scratch, budget: u64) -> Result<(), NoPath> {
        let walled = Walled(context.referee, &self.walls);
        let referee = if self.is_walled { &walled } else { context.referee };
        let context = Context { referee, options: &bare(context.options), ..context };
        let work = if self.starts.len() > FEW && !context.options.blocked_start {
            let field = self.field.get_or_insert_with(|| Box::new(FieldTask::new()));
            let before = field.effort().work;
            if field.advance(context, budget)? {
                // A blocked goal has a cost, but nobody starts there.
                let is_open = |start| context.arbiter(&scratch.goals).cell(start).is_ok();
                self.reaches
                    .extend(self.starts.iter().map(|&start| field.cost(start).is_some() && is_open(start)));
            }
            field.effort().work - before
        } else {
            let probe =
                self.probe.get_or_insert_with(|| ProbeTask::new(Some(self.starts[self.reaches.len()])));
            let before = probe.effort().work;
            let (answer, after) =
                (probe.advance(context, scratch, before.saturating_add(budget))?, probe.effort().work);
            self.reaches.extend(answer);
            self.probe.take_if(|_| answer.is_some());
            after - before
        };
        self.effort.work += work.max(1);
        Ok(())
    }
}

impl Task<Vec<Cell>> for CutOffTask {
    fn advance(
        &mut self,
        context: Context<'_>,
        scratch: &mut Scratch,
        work_limit: u64,
    ) -> Result<Option<Vec<Cell>>, NoPath> {
        self.catch_up(context)?;
        loop {
            while self.reaches.len() < self.starts.len() {
                if self.effort.work >= work_limit {
                    return Ok(None);
                }
                self.try_starts(context, scratch, work_limit - self.effort.work)?;
            }
            let mut reaches = self.reaches.drain(..);
            self.starts.retain(|_| reaches.next() != Some(self.is_walled));
            self.field = None;
            if !std::mem::take(&mut self.is_walled) {
                return Ok(Some(std::mem::take(&mut self.starts)));
            }
        }
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
