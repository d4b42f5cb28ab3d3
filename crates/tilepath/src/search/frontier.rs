use super::leg::Leg;
use super::open::{Node, Open};
use crate::geometry::Dir;

/// The best known way to each cell, and the cells that are still to be expanded.
#[derive(Debug, Default)]
pub(crate) struct Frontier {
    /// Each cell's [`score`], with the lowest bit set once it has been expanded. Zero is unreached.
    scores: Vec<u64>,
    legs: Vec<u16>,
    /// The cells to clear afterwards. Once it is full, clearing everything is as quick.
    touched: Vec<u32>,
    open: Open,
    /// What expanding a cell ORs into its score.
    closed: u64,
    /// How many cells were improved after they had been expanded, in this round.
    reopened: u64,
}

/// A cost as an integer that is higher the lower the cost, and never zero.
#[inline]
pub(super) fn score(cost: f64) -> u64 {
    !cost.to_bits() << 1
}

impl Frontier {
    pub(super) fn fit(&mut self, len: usize) {
        if self.scores.len() != len {
            *self = Self::default();
            (self.scores, self.legs, self.touched) =
                (vec![0; len], vec![0; len], Vec::with_capacity(len / 16));
        }
    }

    /// Has the system hand over the tables' pages now, rather than during the first searches.
    pub fn touch_pages(&mut self) {
        // Without the hint, the compiler drops a write of zeros to memory that it knows to be zero.
        std::hint::black_box(&mut self.scores).fill(0);
        std::hint::black_box(&mut self.legs).fill(0);
    }

    pub(super) fn start(&mut self, index: usize, f: f64, bucket_width: f64, is_admissible: bool) {
        // An estimate that overshoots needs an exact order, and keeps its bound without reopening.
        self.open.start(f, is_admissible.then_some(bucket_width));
        self.closed = if is_admissible { 1 } else { u64::MAX };
        self.reopened = 0;
        self.open_node(Node::new(index, None, 0.0), Leg::NONE, f);
    }

    /// The scores of the three cells from `index` on.
    #[inline]
    pub(super) fn three_scores(&self, index: usize) -> &[u64] {
        &self.scores[index..index + 3]
    }

    /// Whether `cost` would be the best way to the cell so far.
    #[inline]
    pub(super) fn improves(&self, index: usize, cost: f64) -> bool {
        score(cost) > self.scores[index]
    }

    /// Records a better way to a cell, and puts the cell on the open list.
    #[inline]
    pub(super) fn reach(&mut self, index: usize, heading: Dir, leg: Leg, cost: f64, estimate: f64) {
        self.open_node(Node::new(index, Some(heading), cost), leg, cost + estimate);
    }

    #[inline]
    fn open_node(&mut self, node: Node, leg: Leg, f: f64) {
        let index = node.index();
        self.reopened += std::mem::replace(&mut self.scores[index], score(node.cost)) & 1;
        self.legs[index] = leg.0;
        if self.touched.len() < self.touched.capacity() {
            self.touched.push(index as u32);
        }
        self.open.push(f, node);
    }

    /// The next cell to expand, skipping entries that a better way has replaced.
    #[inline]
    pub(super) fn pop_below(&mut self, bound: f64) -> Option<Node> {
        loop {
            let node = self.open.pop_below(bound)?;
            let best = &mut self.scores[node.index()];
            if *best == score(node.cost) {
                *best |= self.closed;
                return Some(node);
            }
        }
    }

    /// Narrows the buckets if too much of the last `expanded` cells' work will be done again. That
    /// happens where steps differ by much less than a bucket, and unchecked it grows exponentially.
    pub(super) fn end_round(&mut self, expanded: u64, estimate: impl Fn(usize) -> f64) {
        if std::mem::take(&mut self.reopened) > expanded / 2 {
            self.open.refine(|node| node.cost + estimate(node.index()));
        }
    }

    pub(super) fn is_reached(&self, index: usize) -> bool {
        self.scores[index] != 0
    }

    /// The last leg of the best way to a reached cell; `None` for the start.
    pub(super) fn leg_to(&self, index: usize) -> Option<Leg> {
        Some(Leg(self.legs[index])).filter(|&leg| leg != Leg::NONE)
    }

    pub(super) fn clear(&mut self) {
        if self.touched.len() == self.touched.capacity() {
            self.scores.fill(0);
        } else {
            self.touched.iter().for_each(|&index| self.scores[index as usize] = 0);
        }
        self.touched.clear();
        self.open.clear();
    }
}
