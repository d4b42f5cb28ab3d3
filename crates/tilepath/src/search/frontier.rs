use wide::f64x4;

use super::leg::Leg;
use super::open::{NOW, Node, Open};
use crate::geometry::Dir;

/// The best known way to each cell, and the cells that are still to be expanded.
#[derive(Debug, Default)]
pub(crate) struct Frontier {
    records: Vec<Record>,
    /// The cells to clear afterwards. If more are reached than it holds, clearing all is as quick.
    touched: Vec<u32>,
    reached: usize,
    open: Open,
    /// Whether a cell is expanded once only, whatever way to it turns up later.
    is_closing: bool,
    /// How many expansions were repeats when the buckets were last narrowed.
    tolerated_repeats: u64,
}

/// A cell's lowest cost so far, then the last leg of the way by which it was expanded. They stand
/// together so that they share a cache miss.
///
/// The cost's bits are flipped where infinity has ones. So memory that is all zeros, which the
/// system hands out for free, holds cells that have not been reached.
pub(super) type Record = [u8; 10];

const UNREACHED: Record = [0; 10];

#[inline(always)]
fn flipped_cost(record: &Record) -> u64 {
    let [cost @ .., _, _] = *record;
    u64::from_ne_bytes(cost)
}

#[inline(always)]
fn cost(record: &Record) -> f64 {
    f64::from_bits(flipped_cost(record) ^ f64::INFINITY.to_bits())
}

#[inline(always)]
pub(super) fn four_costs(records: [&Record; 4]) -> f64x4 {
    f64x4::from(records.map(|record| f64::from_bits(flipped_cost(record)))) ^ f64x4::splat(f64::INFINITY)
}

#[inline(always)]
fn set_cost(record: &mut Record, cost: f64) {
    record[..8].copy_from_slice(&(cost.to_bits() ^ f64::INFINITY.to_bits()).to_ne_bytes());
}

impl Frontier {
    pub(super) fn fit(&mut self, len: usize) {
        if self.records.len() != len {
            *self = Self::default();
            self.records = vec![UNREACHED; len];
            self.touched = Vec::with_capacity(len / 16);
        }
    }

    /// Has the system hand over the tables' pages now, rather than during the first searches.
    pub fn touch_pages(&mut self) {
        // Without the hint, the compiler drops a write of zeros to memory that it knows to be zero.
        std::hint::black_box(&mut self.records).as_flattened_mut().fill(0);
    }

    pub(super) fn start(&mut self, index: usize, f: f64, bucket_width: f64, is_admissible: bool) {
        // An estimate that overshoots needs an exact order, and keeps its bound without reopening.
        self.open.start(f, is_admissible.then_some(bucket_width));
        (self.is_closing, self.tolerated_repeats) = (!is_admissible, 0);
        self.reach::<NOW>(index, Dir::SOUTH, Leg::NONE, 0.0, f);
    }

    #[inline(always)]
    pub(super) fn records(&self) -> &[Record] {
        &self.records
    }

    /// The cell that is likely to be expanded next.
    #[inline(always)]
    pub(super) fn upcoming(&self) -> Option<usize> {
        self.open.peek().map(|node| node.index as usize)
    }

    /// Whether `cost` would be the best way to the cell so far.
    #[inline(always)]
    pub(super) fn improves(&self, index: usize, cost: f64) -> bool {
        cost.to_bits() < self::cost(&self.records[index]).to_bits()
    }

    /// Records a better way to a cell, and puts the cell on the open list.
    #[inline(always)]
    pub(super) fn reach<const WHEN: bool>(
        &mut self,
        index: usize,
        heading: Dir,
        leg: Leg,
        cost: f64,
        estimate: f64,
    ) {
        let is_new = flipped_cost(&self.records[index]) == 0;
        set_cost(&mut self.records[index], cost);
        if self.touched.len() < self.touched.capacity() {
            self.touched.push(index as u32);
        }
        self.reached += usize::from(is_new);
        self.open.push::<WHEN>(cost + estimate, Node { cost, index: index as u32, leg, heading });
    }

    /// The next cell to expand, skipping entries that a better way has replaced.
    #[inline(always)]
    pub(super) fn pop_below(&mut self, bound: f64) -> Option<Node> {
        loop {
            let node = self.open.pop_below(bound)?;
            let record = &mut self.records[node.index as usize];
            if cost(record).to_bits() == node.cost.to_bits() {
                record[8..].copy_from_slice(&node.leg.0.to_ne_bytes());
                if self.is_closing {
                    set_cost(record, 0.0);
                }
                return Some(node);
            }
        }
    }

    /// Narrows the buckets if many cells are being expanded again. That happens where steps differ
    /// by much less than a bucket, and unchecked it grows exponentially.
    pub(super) fn check_order(&mut self, expanded: u64, estimate: impl Fn(usize) -> f64) {
        let repeats = expanded.saturating_sub(self.reached as u64);
        if repeats > self.tolerated_repeats + expanded / 16 {
            self.open.refine(|node| node.cost + estimate(node.index as usize));
            self.tolerated_repeats = repeats;
        }
    }

    pub(super) fn is_reached(&self, index: usize) -> bool {
        flipped_cost(&self.records[index]) != 0
    }

    /// The last leg of the way to an expanded cell; `None` for the start.
    pub(super) fn leg_to(&self, index: usize) -> Option<Leg> {
        let [.., low, high] = self.records[index];
        Some(Leg(u16::from_ne_bytes([low, high]))).filter(|&leg| leg != Leg::NONE)
    }

    pub(super) fn clear(&mut self) {
        if self.touched.len() < self.touched.capacity() {
            self.touched.iter().for_each(|&index| self.records[index as usize] = UNREACHED);
        } else {
            self.records.as_flattened_mut().fill(0);
        }
        self.touched.clear();
        self.reached = 0;
        self.open.clear();
    }
}
