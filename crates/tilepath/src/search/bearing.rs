//! The estimate that landmarks give.

use std::sync::Arc;

use prefetch_index::prefetch_index;
use smallvec::SmallVec;
use wide::{f32x4, u32x4};

use super::Node;
use super::aim::Aim;
use super::choice::MAX_TARGETS;
use crate::bake::{Landmarks, MAX_LANE, Table};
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
    pub landmarks: Arc<Landmarks>,
    chosen: [Choice; PLANES],
    /// What is added to a lead, once it is a cost.
    offset: f64,
}

/// Added to each difference of lanes. Its bits are then those of a positive float, and sort as that
/// does. Every processor has an instruction for the greater of floats, but not of such integers.
const BIAS: u32 = 1 << 30;

/// By how much of a path's cost the bound may be too high, so that rounding doesn't put what ties with the path below it.
const LEEWAY: f64 = 1e-7;

/// A plane, and the highest and the lowest of the goals' lanes in it. Being above the one or below the other has a cost.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Choice {
    first: usize,
    /// Less and plus the bias.
    high: [u32x4; 2],
    low: [u32x4; 2],
}

#[inline(always)]
fn halves(lanes: &[u32], at: usize) -> [u32x4; 2] {
    let lanes = &lanes[at..at + 8];
    // Spelled out, here and in `leads`: the WebAssembly build leaves `map` as a call.
    [[lanes[0], lanes[1], lanes[2], lanes[3]].into(), [lanes[4], lanes[5], lanes[6], lanes[7]].into()]
}

impl Choice {
    fn new(table: &Table, first: usize, ends: &[usize]) -> Self {
        let (mut high, mut low) = ([u32x4::ZERO; 2], [u32x4::splat(MAX_LANE); 2]);
        for end in ends.iter().map(|end| halves(&table.lanes, first + end)) {
            (high, low) = ([0, 1].map(|i| high[i].max(end[i])), [0, 1].map(|i| low[i].min(end[i])));
        }
        Self { first, high: high.map(|high| high - BIAS), low: low.map(|low| low + BIAS) }
    }

    #[inline(always)]
    fn leads(&self, table: &[u32], offset: usize, is_symmetric: bool) -> f32x4 {
        let [a, b] = halves(table, self.first + offset);
        let greater = |a: u32x4, b: u32x4| f32x4::from_bits(a).fast_max(f32x4::from_bits(b));
        let above = greater(a - self.high[0], b - self.high[1]);
        if is_symmetric { above.fast_max(greater(self.low[0] - a, self.low[1] - b)) } else { above }
    }
}

impl PartialEq for Bearings {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.landmarks, &other.landmarks) && self.chosen == other.chosen
    }
}

/// The greatest of some leads, in lanes.
#[inline(always)]
fn highest(leads: f32x4) -> i32 {
    let [a, b, c, d] = leads.to_array();
    let [a, b, ..] = leads.fast_max([c, d, a, b].into()).to_array();
    (if a > b { a } else { b }).to_bits() as i32 - BIAS as i32
}

impl Bearings {
    #[inline]
    pub fn new(arbiter: &Arbiter<'_>, start: Cell) -> Option<Self> {
        let (baked, landmarks) = (arbiter.baked, arbiter.baked.landmarks()?);
        if !arbiter.has_few_goals(MAX_TARGETS, MAX_GOAL_CELLS) {
            return None;
        }
        // The landmarks know no way out of a blocked start, so what they say of it can't be held against a limit.
        if arbiter.options.blocked_start && arbiter.options.max_cost.is_finite() {
            return None;
        }
        let mut ends = SmallVec::<[usize; 16]>::new();
        for at in arbiter.goal_blocks().flat_map(Block::cells) {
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
            let choice = Choice::new(table, first, &ends);
            (Some(highest(choice.leads(&table.lanes, start, table.is_symmetric))), choice)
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
        let least = best[0].0.filter(|_| start != 0 && !arbiter.options.blocked_start).unwrap_or(0);
        let offset = ((f64::from(least) * LEEWAY).clamp(0.0, 2.0) - 1.0) * table.unit;
        Some(Self { landmarks: Arc::clone(landmarks), chosen: best.map(|(_, choice)| choice), offset })
    }

    #[inline(always)]
    pub fn reader(&self) -> Reader<'_> {
        let Landmarks { table, places, .. } = &*self.landmarks;
        let Table { ref lanes, stride, is_symmetric, unit, .. } = *table;
        Reader { chosen: &self.chosen, lanes, places, stride, is_symmetric, unit, offset: self.offset }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    chosen: &'a [Choice; PLANES],
    lanes: &'a [u32],
    places: &'a [u32],
    stride: usize,
    is_symmetric: bool,
    unit: f64,
    offset: f64,
}

impl Reader<'_> {
    /// The higher of an estimate and the landmarks' bound for the cell at an index.
    #[inline(always)]
    pub fn at(&self, plain: f64, index: usize) -> f64 {
        match self.places[index] {
            0 => plain,
            place => self.raise(plain, place),
        }
    }

    /// The same, for a cell that has a place.
    #[inline(always)]
    pub fn raise(&self, plain: f64, place: u32) -> f64 {
        let offset = place as usize * self.stride;
        let mut most = f32x4::ZERO;
        for choice in self.chosen {
            most = most.fast_max(choice.leads(self.lanes, offset, self.is_symmetric));
        }
        let bound = f64::from(highest(most)) * self.unit + self.offset;
        if bound > plain { bound } else { plain }
    }
}

/// An aim whose estimate is raised by landmarks.
#[derive(Clone, Copy)]
pub(super) struct Guided<'a, A>(pub A, pub Reader<'a>);

impl<A: Aim> Aim for Guided<'_, A> {
    #[inline(always)]
    fn estimate(&self, index: usize, cell: Cell) -> f64 {
        self.1.at(self.0.estimate(index, cell), index)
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
