//! The estimate that landmarks give.

use std::sync::Arc;

use prefetch_index::prefetch_index;
use smallvec::SmallVec;
use wide::u16x8;

use super::Node;
use super::aim::Aim;
use super::choice::MAX_TARGETS;
use crate::bake::{Landmarks, Lanes};
use crate::geometry::Block;
use crate::world::{Arbiter, Way};
use crate::{Cell, Rect};

/// How many planes a search reads. More would prune more cells, but take longer for each.
pub(crate) const PLANES: usize = 4;

/// With more positions that may count as a goal, the bound would be too loose to pay for reading them.
const MAX_GOAL_CELLS: usize = 1024;

/// The planes of landmarks that suit one request, and the goal's lanes in each.
#[derive(Clone, Debug)]
pub(super) struct Bearings {
    landmarks: Arc<Landmarks>,
    chosen: [Choice; PLANES],
}

/// A plane, and the highest and the lowest of the goals' lanes in it. Being above the one or below the other has a cost.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Choice {
    first: usize,
    high: u16x8,
    low: u16x8,
}

impl Choice {
    #[inline(always)]
    fn lead(&self, lanes: Lanes) -> u16x8 {
        // One of the two is zero.
        u16x8::from(lanes).saturating_sub(self.high) | self.low.saturating_sub(lanes.into())
    }
}

impl PartialEq for Bearings {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.landmarks, &other.landmarks) && self.chosen == other.chosen
    }
}

#[inline(always)]
fn highest(lanes: u16x8) -> u16 {
    lanes.to_array().into_iter().fold(0, u16::max)
}

impl Bearings {
    #[inline]
    pub fn new(arbiter: &Arbiter<'_>, start: Cell) -> Option<Self> {
        let (baked, landmarks) = (
            arbiter.baked,
            arbiter.baked.landmarks().filter(|landmarks| !landmarks.table.planes.is_empty())?,
        );
        let blocks =
            || arbiter.trip.goals.iter().flat_map(|&goal| baked.topology.fold(arbiter.goal_block(goal)));
        if arbiter.trip.goals.is_empty()
            || arbiter.trip.goals.len() > MAX_TARGETS
            || blocks().map(Block::cell_count).sum::<usize>() > MAX_GOAL_CELLS
        {
            return None;
        }
        // The landmarks know no way out of a blocked start, so what they say of it can't be held against a limit.
        if arbiter.options.blocked_start && arbiter.options.max_cost.is_finite() {
            return None;
        }
        let mut ends = SmallVec::<[usize; 16]>::new();
        for at in blocks().flat_map(Block::cells) {
            ends.push(baked.index(at));
            // The landmarks know no way into a blocked goal, so they lead to where such a way begins.
            if arbiter.may_be_chair(at) {
                let sources =
                    arbiter.adjacent(at, Way::In).chain(arbiter.links.ends(at, true).iter().copied());
                ends.extend(sources.map(|from| baked.index(from)));
            }
        }

        let (table, offset) =
            (&landmarks.table, |index: usize| landmarks.places[index] as usize * landmarks.table.stride);
        ends.iter_mut().for_each(|end| *end = offset(*end));
        ends.retain(|end| *end != 0);
        let (start, end) = (offset(baked.index(start)), *ends.first()?);
        table.planes.iter().for_each(|first| {
            [start, end].into_iter().for_each(|offset| prefetch_index(&table.lanes, first + offset))
        });

        let mut choices = table.planes.iter().map(|&first| {
            let goals = || ends.iter().map(|end| u16x8::from(table.lanes[first + end]));
            let low = goals().fold(u16x8::splat(if table.is_symmetric { u16::MAX } else { 0 }), u16x8::min);
            let choice = Choice { first, high: goals().fold(u16x8::splat(0), u16x8::max), low };
            (Some(highest(choice.lead(table.lanes[first + start]))), choice)
        });
        let first = choices.next()?;
        let mut best = [(None, first.1); PLANES];
        for mut entry in std::iter::once(first).chain(choices) {
            for other in &mut best {
                if entry.0 > other.0 {
                    std::mem::swap(other, &mut entry);
                }
            }
        }
        Some(Self { landmarks: Arc::clone(landmarks), chosen: best.map(|(_, choice)| choice) })
    }

    #[inline(always)]
    pub fn reader(&self) -> Reader<'_> {
        let Landmarks { table, places, .. } = &*self.landmarks;
        Reader { chosen: self.chosen, lanes: &table.lanes, places, stride: table.stride, unit: table.unit }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    chosen: [Choice; PLANES],
    lanes: &'a [Lanes],
    places: &'a [u32],
    stride: usize,
    unit: f64,
}

impl Reader<'_> {
    /// It may be below zero.
    #[inline(always)]
    pub fn at(&self, index: usize) -> f64 {
        let offset = self.places[index] as usize * self.stride;
        if offset == 0 {
            return 0.0;
        }
        let leads = self.chosen.iter().map(|choice| choice.lead(self.lanes[choice.first + offset]));
        f64::from(i32::from(highest(leads.fold(u16x8::splat(0), u16x8::max))) - 1) * self.unit
    }
}

/// An aim whose estimate is raised by landmarks.
#[derive(Clone, Copy)]
pub(super) struct Guided<'a, A>(pub A, pub Reader<'a>);

impl<A: Aim> Aim for Guided<'_, A> {
    #[inline(always)]
    fn estimate(&self, index: usize, cell: Cell) -> f64 {
        let (plain, guided) = (self.0.estimate(index, cell), self.1.at(index));
        if guided > plain { guided } else { plain }
    }

    #[inline(always)]
    fn prefetch(&self, index: usize) {
        let Reader { chosen, lanes, places, stride, .. } = &self.1;
        let offset = places.get(index).map_or(0, |&place| place as usize * stride);
        chosen.iter().for_each(|choice| prefetch_index(lanes, choice.first + offset));
    }

    #[inline(always)]
    fn is_goal(&self, node: Node, index: usize, cell: Cell) -> bool {
        self.0.is_goal(node, index, cell)
    }

    #[inline(always)]
    fn targets(&self) -> &[Rect] {
        self.0.targets()
    }

    #[inline(always)]
    fn is_in_target(&self, cell: Cell) -> bool {
        self.0.is_in_target(cell)
    }
}
