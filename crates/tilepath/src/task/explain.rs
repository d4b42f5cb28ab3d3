//! What shuts a start in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::pursuit::Pursuit;
use super::{Context, Question, Range, RangeTask, Scratch, Task};
use crate::request::Options;
use crate::world::{Arbiter, Way};
use crate::{Blocker, Cell, Effort, NoPath, RefusedStep};

/// The region that a start can reach, and what closes its border. See [`Finder::explain`](crate::Finder::explain).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Every cell that can be reached, at any cost.
    pub region: Range,
    /// Each step and link from a cell in the region to one outside. The grid's edge is left out.
    pub border: Vec<RefusedStep>,
}

impl Explanation {
    /// What closes the border, each with the number of steps that it refuses, the most first.
    pub fn blockers(&self) -> Vec<(&Blocker, usize)> {
        let (mut counts, mut places) = (Vec::new(), FxHashMap::default());
        for RefusedStep { by, .. } in &self.border {
            let place = *places.entry(by).or_insert(counts.len());
            counts.extend((place == counts.len()).then_some((by, 0)));
            counts[place].1 += 1;
        }
        // A heap, since a stable sort would add kilobytes to the WebAssembly module.
        let mut order: BinaryHeap<_> = counts
            .iter()
            .zip(0_u32..)
            .map(|(&(_, count), place)| Reverse((!(count as u64), place)))
            .collect();
        std::iter::from_fn(|| order.pop()).map(|Reverse((_, place))| counts[place as usize]).collect()
    }
}

#[derive(Debug)]
pub(crate) struct ExplainTask(RangeTask);

impl ExplainTask {
    pub fn new() -> Self {
        Self(RangeTask(Pursuit::new(Question::Rules)))
    }
}

impl Task<Explanation> for ExplainTask {
    fn advance(
        &mut self,
        context: Context<'_>,
        scratch: &mut Scratch,
        work_limit: u64,
    ) -> Result<Option<Explanation>, NoPath> {
        context.check_request(Question::Path)?;
        let options = &Options { blocked_start: context.options.blocked_start, ..Options::DEFAULT };
        let context = Context { options, ..context };
        self.0.0.start = Some(context.trip.starts[0]);
        let region = self.0.advance(context, scratch, work_limit)?;
        Ok(region
            .map(|region| Explanation { border: border(&context.arbiter(&scratch.goals), &region), region }))
    }

    fn effort(&self) -> Effort {
        self.0.effort()
    }
}

fn border(arbiter: &Arbiter<'_>, region: &Range) -> Vec<RefusedStep> {
    let mut border = Vec::new();
    let is_outside = |cell: &Cell| !region.contains(*cell);
    for (from, _) in region.cells() {
        if arbiter.adjacent(from, Way::Out).any(|to| is_outside(&to)) {
            border.extend(arbiter.refused_steps(from).filter(|step| is_outside(&step.to)));
        }
        let links = arbiter.links.ends(from, false).iter().copied().filter(is_outside);
        border.extend(links.filter_map(|to| {
            Some(RefusedStep { from, to, by: arbiter.referee.blocker(arbiter.entry(to).err()?) })
        }));
    }
    border
}
