use std::iter::zip;

use super::{Board, ROUGH};
use crate::Rect;
use crate::rule::CLOSED;

/// The side of the squares that are summarised one by one.
const BLOCK: usize = 16;

/// What the open cells of an area are like. The estimate and the choice of engine follow from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Summary {
    pub lightest: f32,
    pub heaviest: f32,
    pub open: u32,
    pub rough: u32,
    /// The sum of the weights' leading bits, which are close to their logarithms.
    log_sum: u64,
}

impl Summary {
    const EMPTY: Self = Self { lightest: CLOSED, heaviest: 0.0, open: 0, rough: 0, log_sum: 0 };

    /// The weight of every open cell, if they are all the same.
    pub fn even_weight(&self) -> Option<f32> {
        (self.lightest == self.heaviest).then_some(self.lightest)
    }

    /// About the geometric mean of the weights.
    pub fn typical(&self) -> f32 {
        f32::from_bits((self.log_sum.checked_div(self.open.into()).unwrap_or(0) as u32) << 16)
    }

    fn of_block(block: Rect, board: &Board, weights: &[f32]) -> Self {
        // Positive floats sort as their bits do, and integers let the loop be vectorised.
        let (mut lightest, mut heaviest) = (CLOSED.to_bits() as i32, 0);
        let (mut open, mut rough, mut log_sum) = (0, 0, 0);
        for start in block.row_starts() {
            let span = board.layout.span(start, block.width());
            for (weight, &around) in zip(&weights[span.clone()], &board.around[span]) {
                let (bits, is_open) = (weight.to_bits() as i32, *weight < CLOSED);
                let counted = if is_open { bits } else { 0 };
                (lightest, heaviest) = (lightest.min(bits), heaviest.max(counted));
                open += u32::from(is_open);
                rough += u32::from(is_open & (around == ROUGH));
                log_sum += counted >> 16;
            }
        }
        let [lightest, heaviest] = [lightest, heaviest].map(|bits| f32::from_bits(bits as u32));
        Self { lightest, heaviest, open, rough, log_sum: log_sum as u64 }
    }

    fn merge(self, other: Self) -> Self {
        Self {
            lightest: self.lightest.min(other.lightest),
            heaviest: self.heaviest.max(other.heaviest),
            open: self.open + other.open,
            rough: self.rough + other.rough,
            log_sum: self.log_sum + other.log_sum,
        }
    }
}

/// A binary tree over the blocks of a grid, so that an edit updates the total without a full scan,
/// even when it takes away the lightest cell.
#[derive(Clone, Debug)]
pub(super) struct SummaryTree {
    bounds: Rect,
    /// The children of node `n` are `2n` and `2n + 1`; the second half are the blocks, row by row.
    nodes: Vec<Summary>,
}

impl SummaryTree {
    pub fn new(bounds: Rect) -> Self {
        let (columns, rows) = bounds.piece_counts(BLOCK);
        Self { bounds, nodes: vec![Summary::EMPTY; 2 * columns * rows] }
    }

    pub fn total(&self) -> Summary {
        self.nodes[1]
    }

    pub fn refresh(&mut self, area: Rect, board: &Board, weights: &[f32]) {
        let (columns, _) = self.bounds.piece_counts(BLOCK);
        let [(left, top), (right, bottom)] = [area.min(), area.max()].map(|c| self.bounds.piece_of(c, BLOCK));
        for row in top..=bottom {
            let row_start = self.nodes.len() / 2 + row * columns;
            for column in left..=right {
                let block = self.bounds.piece((column, row), BLOCK);
                self.nodes[row_start + column] = Summary::of_block(block, board, weights);
            }
            let (mut first, mut last) = (row_start + left, row_start + right);
            while last > 1 {
                (first, last) = ((first / 2).max(1), last / 2);
                for node in (first..=last).rev() {
                    self.nodes[node] = self.nodes[2 * node].merge(self.nodes[2 * node + 1]);
                }
            }
        }
    }

    /// A block that holds the lightest cell.
    pub fn lightest_block(&self) -> Rect {
        let (first_leaf, mut node) = (self.nodes.len() / 2, 1);
        while node < first_leaf {
            node = 2 * node + usize::from(self.nodes[2 * node].lightest > self.nodes[node].lightest);
        }
        let (leaf, (columns, _)) = (node - first_leaf, self.bounds.piece_counts(BLOCK));
        self.bounds.piece((leaf % columns, leaf / columns), BLOCK)
    }
}
