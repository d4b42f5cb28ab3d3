//! Takes each kind of question from its checks to its answer, a slice at a time. Nothing here knows the type of the tiles.

mod admit;
mod bare;
mod chokepoints;
mod dominators;
mod errand;
mod explain;
mod field;
mod paged;
mod prepare;
mod probe;
mod pursuit;
mod range;
mod review;
mod smooth;
mod sweep;
mod walled;

pub(crate) use admit::Question;
pub(crate) use chokepoints::ChokepointTask;
pub use chokepoints::Chokepoints;
pub(crate) use errand::Errand;
pub(crate) use explain::ExplainTask;
pub use explain::Explanation;
pub(crate) use field::FieldTask;
pub(crate) use prepare::PrepareTask;
pub(crate) use probe::{CutOffTask, ProbeTask};
pub use range::Range;
pub(crate) use range::RangeTask;
pub(crate) use review::{check, check_step, review};
pub(crate) use smooth::smooth;

use crate::bake::{Baked, Patches};
use crate::geometry::{Route, Stop};
use crate::grid::Links;
use crate::request::Options;
use crate::search::Memory;
use crate::world::{Arbiter, Goals, Referee};
use crate::{Effort, Event, NoPath, Trip};

/// A request, and the map as it stands.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub baked: &'a Baked,
    pub links: &'a Links,
    pub referee: &'a dyn Referee,
    pub trip: &'a Trip,
    pub options: &'a Options,
}

impl<'a> Context<'a> {
    #[inline]
    pub fn arbiter(self, goals: &'a Goals) -> Arbiter<'a> {
        let Self { baked, links, referee, trip, options } = self;
        Arbiter { baked, links, referee, trip, options, goals }
    }
}

/// The memory that one question works in.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub memory: Memory,
    patches: Patches,
    goals: Goals,
    desk: Desk,
}

/// Where a path is put together.
#[derive(Debug, Default)]
struct Desk {
    /// From the end back to the start.
    trail: Vec<Stop>,
    route: Route,
    spare: Route,
}

/// The work toward an answer of type `A`.
pub(crate) trait Task<A>: Send + Sync {
    /// Works until there is an answer, or until the work done in all reaches `work_limit`. Every call
    /// must bring the same request and the same scratch.
    fn advance(
        &mut self,
        context: Context<'_>,
        scratch: &mut Scratch,
        work_limit: u64,
    ) -> Result<Option<A>, NoPath>;

    fn effort(&self) -> Effort;

    /// Hands over the events so far, if it is traced.
    fn take_events(&mut self) -> Vec<Event> {
        Vec::new()
    }

    /// The farthest that a live rule has read from the cell that it was asked about.
    fn reach(&self) -> u32 {
        0
    }

    fn finish(&mut self, context: Context<'_>, scratch: &mut Scratch) -> Result<A, NoPath> {
        loop {
            if let Some(answer) = self.advance(context, scratch, u64::MAX)? {
                return Ok(answer);
            }
        }
    }
}
