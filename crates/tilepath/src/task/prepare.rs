//! Picks landmarks and measures them, on a copy of the map.
//!
//! Two workers go round by round. The scout measures the cost to a landmark, and picks the next from
//! that. One round behind, the scribe measures the cost from it, and writes both down. Its thread
//! also records jumps. They share nothing within a round, so the outcome is the same on one thread or
//! two, whole or in slices.

#[cfg(feature = "rayon")]
use rayon::join;

use super::bare::Bare;
use super::sweep::{Map, Sweep, tiled};
use super::{Context, Question};
use crate::NoPath;
use crate::bake::{Baked, Landmarks, Lanes, MAX_LANE, Table};
use crate::geometry::Dirs;
use crate::search::{Method, PLANES, Recorder, choose};
use crate::world::{Goals, Way};

/// The most memory that preparing takes for each cell, unless it is given a budget.
const DEFAULT_BYTES: usize = 256;

/// More would not make searches quicker, since each reads only a few.
const MAX_LANDMARKS: usize = 64;

/// The bytes a cell that the work takes besides the planes: the copy of the map, two searches, and the scout's notes.
const WORKING_BYTES: usize = 64;
const SEARCH_BYTES: usize = 11;

/// How many open cells are tried for the regions that they lie in. A region with none gets no landmarks.
const SAMPLES: usize = 32;

#[cfg(not(feature = "rayon"))]
fn join(first: impl FnOnce(), second: impl FnOnce()) {
    first();
    second();
}

/// What the scout knows of a cell.
#[derive(Clone, Copy, Debug, Default)]
struct Note {
    /// The cost to the nearest landmark, and the sum of those to all, in the top 16 bits of a lane.
    nearest: u16,
    sum: u32,
    /// 0, or the number of its region.
    region: u8,
}

#[derive(Debug, Default)]
struct Scout {
    sweep: Sweep,
    notes: Vec<Note>,
    /// The cost from each open cell to this round's landmarks.
    column: Vec<u32>,
    /// For each region, the best place for the next landmark so far, after its score.
    picks: Vec<(f32, u32)>,
    /// While regions are being found: some of the costs in the latest.
    costs: Option<Vec<f64>>,
    unit: f64,
}

#[inline]
fn lane(cost: f64, unit: f64) -> u32 {
    ((cost * unit.recip()) as u32).min(MAX_LANE)
}

impl Scout {
    fn advance(&mut self, map: &Map, budget: &mut u64) {
        let part = self.sweep.advance(map, budget);
        let region = self.picks.len() - 1;
        for place in part {
            let (index, note) = (map.open[place], &mut self.notes[place]);
            let (cost, mut score) = (self.sweep.cost(index), 0.0);
            if let Some(costs) = &mut self.costs {
                if note.region == 0 && cost.is_finite() {
                    (note.region, note.nearest, score) = (region as u8, u16::MAX, cost as f32);
                    costs.extend((place % 16 == 0 || costs.len() < 16).then_some(cost));
                }
            } else {
                self.column[place] = lane(cost, self.unit);
                if cost.is_finite() {
                    let rough = self.column[place] / (MAX_LANE / u32::from(u16::MAX) + 1);
                    (note.nearest, note.sum) = (note.nearest.min(rough as u16), note.sum + rough);
                }
                // A landmark helps the trips that lead straight toward it or away, so the best place is far from
                // all the others, as well as from the nearest.
                score = f32::from(note.nearest) * note.sum as f32 * note.sum as f32;
            }
            let pick = &mut self.picks[usize::from(note.region)];
            if score > pick.0 {
                *pick = (score, index);
            }
        }
    }
}

#[derive(Debug, Default)]
struct Scribe {
    sweep: Sweep,
    column: Vec<u32>,
    table: Table,
    /// The landmark that it is at.
    landmark: Option<usize>,
}

impl Scribe {
    fn advance(&mut self, map: &Map, budget: &mut u64) {
        let (part, table) = (self.sweep.advance(map, budget), &mut self.table);
        let (Some(landmark), per_plane) = (self.landmark, table.landmarks_per_plane()) else {
            return;
        };
        let (first, own) = (table.planes[landmark / per_plane], landmark % per_plane);
        for place in part {
            let lanes = &mut table.lanes[first + (place + 1) * table.stride..][..8];
            lanes[own] = self.column[place];
            if !table.is_symmetric {
                lanes[own + 4] = MAX_LANE - lane(self.sweep.cost(map.open[place]), table.unit);
            }
        }
    }
}

/// Whether every step in the tables can be walked back at the same cost.
fn is_symmetric(baked: &Baked, open: &[u32]) -> bool {
    let (moves, layout) = (&baked.board.moves, baked.layout());
    let is_mutual = |index: usize| {
        Dirs(moves[index]).all(|dir| moves[layout.step(index, dir)] & dir.opposite().bit() != 0)
    };
    baked.summary().even_weight().is_some()
        && baked.movement.gravity.is_none()
        && baked.board.tolls.iter().all(|&toll| toll == 0.0)
        && (moves.is_empty() || open.iter().all(|&index| is_mutual(index as usize)))
}

#[derive(Debug)]
pub(crate) struct PrepareTask {
    map: Map,
    scout: Scout,
    scribe: Scribe,
    recorder: Recorder,
    /// How many samples have been tried, and how far the widest region reaches from its own.
    samples: usize,
    reach: f64,
    /// How many landmarks there are to be, and how many rounds have begun on them.
    wanted: usize,
    rounds: usize,
}

impl PrepareTask {
    pub fn new(context: Context<'_>, max_bytes: Option<usize>) -> Result<Self, NoPath> {
        let (goals, baked) = (Goals::default(), context.baked);
        context.check_map(&goals)?;
        context.check_request(Question::Field)?;
        let referee = &Bare(baked);
        let arbiter = Context { referee, ..context }.arbiter(&goals);
        let is_open = |&index: &u32| {
            baked.weights[index as usize].is_finite()
                && (baked.movement.gravity.is_none() || arbiter.cell(baked.cell(index as usize)).is_ok())
        };
        let mut open = Vec::with_capacity(baked.summary().open as usize);
        open.extend(tiled(baked.layout()).filter(is_open));
        let is_symmetric = context.links.is_empty() && is_symmetric(baked, &open);
        let is_for_jumps = choose(&arbiter, Way::Out, 1, false) == Method::Jump;
        if is_for_jumps {
            // Jump points come first, since they are most of what a search reads.
            let rest: Vec<u32> = open.extract_if(.., |index| baked.stops(*index as usize) == 0).collect();
            open.extend(rest);
        }

        let len = baked.layout().len();
        let working = WORKING_BYTES + if baked.board.tolls.is_empty() { 0 } else { size_of::<f64>() };
        // The tables of a very thin grid are mostly border.
        let default = baked
            .topology
            .bounds
            .cell_count()
            .saturating_mul(DEFAULT_BYTES)
            .max(len.saturating_mul(working + size_of::<Lanes>() + 16));
        let max_bytes = max_bytes.unwrap_or(default);
        let most = if is_for_jumps { PLANES } else { MAX_LANDMARKS / if is_symmetric { 8 } else { 4 } };
        let plane_bytes = size_of::<Lanes>() * (open.len() + 1);
        let planes = (max_bytes.saturating_sub(working.saturating_mul(len)) / plane_bytes)
            .min(if open.is_empty() { 0 } else { most });
        if planes == 0 && !open.is_empty() {
            return Err(NoPath::BadRequest(
                "the memory budget is too small for an index: allow 100 bytes a cell or more",
            ));
        }
        let jump_points = open.partition_point(|&index| is_for_jumps && baked.stops(index as usize) != 0);
        // Where jump points lie thick, jumps are so short that reading them takes longer than making them.
        let recorded = if jump_points <= open.len() / 5 && !arbiter.has_ports() { jump_points } else { 0 };
        // The recorder needs a search's tables, and so does the scribe unless moves are symmetric.
        let taken = (working + if is_symmetric { 0 } else { SEARCH_BYTES }).saturating_mul(len)
            + planes * plane_bytes;
        let recorder = Recorder::new(baked, &open[..recorded], max_bytes.saturating_sub(taken));
        let column = || vec![0; open.len()];
        let scout = Scout {
            notes: vec![Note::default(); open.len()],
            column: column(),
            picks: vec![(0.0, 0)],
            costs: Some(Vec::new()),
            ..Scout::default()
        };
        let table = Table::new(planes, open.len() + 1, is_for_jumps, is_symmetric);
        let wanted = planes * table.landmarks_per_plane();
        let scribe = Scribe { column: column(), table, ..Scribe::default() };
        let map = Map { baked: baked.copy(), links: context.links.clone(), open };
        Ok(Self { map, scout, scribe, recorder, samples: 0, reach: 0.0, wanted, rounds: 0 })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.rounds as f64 / (self.wanted + 2) as f64
    }

    /// Does about this much work, and returns whether it is done.
    pub fn advance(&mut self, mut budget: u64) -> bool {
        while self.next_round() {
            if budget == 0 {
                return false;
            }
            self.scout.advance(&self.map, &mut budget);
            self.scribe.advance(&self.map, &mut budget);
            self.recorder.advance(&self.map.baked, &mut budget);
        }
        true
    }

    /// Finishes a round, on two threads if it may. Returns whether that was needed.
    pub fn run_round(&mut self) -> bool {
        let is_needed = self.next_round();
        let Self { map, scout, scribe, recorder, .. } = self;
        join(
            || scout.advance(map, &mut { u64::MAX }),
            || {
                scribe.advance(map, &mut { u64::MAX });
                recorder.advance(&map.baked, &mut (map.open.len() as u64 / 4 + 1));
            },
        );
        is_needed
    }

    /// Begins another round if the last is over. Returns false if there is none left.
    fn next_round(&mut self) -> bool {
        let Self { map, scout, scribe, .. } = self;
        if !scout.sweep.is_done() || !scribe.sweep.is_done() {
            return true;
        }
        if let Some(costs) = &mut scout.costs {
            // A few cells behind very dear ones must not make the unit coarse for all.
            costs.sort_unstable_by(f64::total_cmp);
            self.reach =
                costs.iter().rev().nth(costs.len() / 50).map_or(self.reach, |cost| cost.max(self.reach));
            costs.clear();
            while self.samples < SAMPLES && !map.open.is_empty() {
                // Spread over the list by the golden ratio, which no pattern in a map keeps step with.
                self.samples += 1;
                let place =
                    ((self.samples as f64 * 0.618_033_988_75).fract() * map.open.len() as f64) as usize;
                if scout.notes[place].region == 0 {
                    scout.picks.push((0.0, map.open[place]));
                    scout.sweep.begin(map, [map.baked.cell(map.open[place] as usize)].into(), Some(Way::In));
                    return true;
                }
            }
            let unit = (2.0 * self.reach).max(map.baked.summary().lightest.min(f32::MAX).into())
                / f64::from(MAX_LANE);
            (scout.costs, scout.unit, scribe.table.unit) = (None, unit, unit);
        }

        if (1..=self.wanted).contains(&self.rounds) {
            std::mem::swap(&mut scout.column, &mut scribe.column);
            scribe.landmark = Some(self.rounds - 1);
            scribe.sweep.begin(
                map,
                scout.sweep.trip.goals.clone(),
                (!scribe.table.is_symmetric).then_some(Way::Out),
            );
        }
        if self.rounds < self.wanted {
            // Regions don't touch, so one lane holds a landmark in each.
            let roots = scout.picks[1..]
                .iter_mut()
                .map(|pick| map.baked.cell(std::mem::replace(pick, (0.0, pick.1)).1 as usize));
            scout.sweep.begin(map, roots.collect(), Some(Way::In));
        }
        self.rounds = (self.rounds + 1).min(self.wanted + 2);
        self.rounds <= self.wanted + 1 || !self.recorder.is_done()
    }

    pub fn into_landmarks(self) -> Landmarks {
        let mut places = vec![0; self.map.baked.layout().len()];
        (1..).zip(&self.map.open).for_each(|(place, &index)| places[index as usize] = place);
        let leaps = self.recorder.finish(&places);
        Landmarks::new(self.scribe.table, places, leaps, self.map.baked, self.map.links)
    }
}
