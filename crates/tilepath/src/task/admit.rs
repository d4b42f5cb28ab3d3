//! The checks that need no search.

use super::Context;
use crate::world::{Goals, check_bounds};
use crate::{NoPath, Shape, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Path,
    Range,
    Field,
    /// The cost from the nearest goal to every cell.
    Spread,
    /// About the routes between many starts and goals.
    Routes,
    /// About single cells and steps, for which any request will do.
    Rules,
}

impl Context<'_> {
    /// Fails if a tile's weight or a baked toll is not valid.
    #[inline]
    pub(super) fn check_map(self, goals: &Goals) -> Result<(), NoPath> {
        self.baked.fault().map_or(Ok(()), |cell| Err(self.arbiter(goals).fault(cell)))
    }

    /// Fails if the request makes no sense for this question, mover or grid, or has a start off the grid.
    #[inline]
    pub(super) fn check_request(self, question: Question) -> Result<(), NoPath> {
        if let Some(cause) =
            self.bad_mover().or_else(|| self.bad_options()).or_else(|| self.bad_fit(question))
        {
            return Err(NoPath::BadRequest(cause));
        }
        let trip = self.trip;
        check_bounds(&self.baked.topology, trip.starts.iter().copied())?;
        let is_adjacent = |facing| {
            trip.starts.iter().all(|&start| {
                let topology = &self.baked.topology;
                topology.shape.steps(self.baked.movement.heading(topology.offset(start, facing))) == 1
            })
        };
        if self.options.facing.is_none_or(is_adjacent) {
            Ok(())
        } else {
            Err(NoPath::BadRequest("a mover can face only a cell that is adjacent to its start"))
        }
    }

    #[inline]
    fn bad_mover(self) -> Option<&'static str> {
        let (topology, movement) = (&self.baked.topology, self.baked.movement);
        Some(if movement.size > 1 && topology.shape.is_hex() {
            "a mover larger than one cell needs squares or voxels, not hexes"
        } else if movement.gravity.is_some() && topology.shape != Shape::Voxel {
            "gravity needs a grid of voxels"
        } else if movement.gravity.is_some() && topology.periods[2] > 0 {
            "gravity needs a bottom, so the z axis can't wrap"
        } else {
            return None;
        })
    }

    #[inline]
    fn bad_options(self) -> Option<&'static str> {
        let options = self.options;
        Some(if !options.estimate.is_valid() {
            "an estimate can be inflated by a factor from 1 to 1e6"
        } else if !(0.0..=limits::MAX_WEIGHT).contains(&options.turn_cost) {
            "a turn costs from 0 to 1e30"
        } else if !(0.0..=f64::INFINITY).contains(&options.max_cost) {
            "a budget or a limit on cost is zero or more"
        } else if options.has_test && (options.closest || options.within > 0 || options.blocked_goal) {
            "closest, within and allow_blocked_goal need goals that are named; to stop beside a tile, test a cell's neighbours"
        } else {
            return None;
        })
    }

    #[inline]
    fn bad_fit(self, question: Question) -> Option<&'static str> {
        let (trip, options) = (self.trip, self.options);
        Some(match question {
            Question::Path | Question::Range if trip.starts.len() != 1 => {
                "this question needs a request with exactly one start"
            }
            Question::Range if !trip.goals.is_empty() || options.has_test || options.closest => {
                "a range has no goal"
            }
            Question::Field if options.turn_cost > 0.0 => {
                "a field has one cost for each cell, so it can't have a turn cost"
            }
            Question::Field if options.blocked_start => "a field has no start to be blocked",
            Question::Field if options.closest => {
                "a field leads to its goals or nowhere, so closest doesn't apply"
            }
            Question::Routes if self.baked.movement.gravity.is_some() => {
                "under gravity a new wall is also new ground, so what it cuts off can't be told without building it"
            }
            Question::Routes if options.in_sight => {
                "a new wall can hide a goal, so what it cuts off can't be told with in_sight"
            }
            Question::Routes if options.closest || options.max_cost.is_finite() => {
                "closest and max_cost don't apply to whether a wall cuts anyone off"
            }
            _ => return None,
        })
    }
}
