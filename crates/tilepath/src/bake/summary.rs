use std::iter::zip;

use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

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

    /// Every rough cell starts jumps of its own, so jumping pays only while they are this few.
    #[inline]
    pub fn is_mostly_smooth(&self) -> bool {
        self.rough <= self.open / 16
    }

    /// About the geometric mean of the weights.
    pub fn typical(&self) -> f32 {
        f32::from_bits((self.log_sum.checked_div(self.open.into()).unwrap_or(0) as u32) << 16)
    }

    fn of_block(block: Rect, board: &Board, weights: &[f32]) -> Self {
        // Nothing is summed across lanes until the end.
        let (mut lightest, mut heaviest) = (f32x4::splat(CLOSED), f32x4::ZERO);
        let (mut open, mut log_sum, mut smooth) = (i32x4::ZERO, i32x4::ZERO, [0_u8; BLOCK]);
        let mut count = |weights: &[f32; BLOCK], around: &[u8; BLOCK]| {
            for &four in weights.as_chunks().0 {
                let four = f32x4::from(four);
                let is_open = four.simd_lt(f32x4::splat(CLOSED));
                (lightest, heaviest) = (lightest.fast_min(four), heaviest.fast_max(four & is_open));
                open -= cast::<_, i32x4>(is_open);
                log_sum += cast::<_, i32x4>(four & is_open) >> 16;
            }
            // A closed cell is never smooth.
            zip(&mut smooth, around).for_each(|(smooth, &around)| *smooth += u8::from(around != ROUGH));
        };
        let (mut spare_weights, mut spare_around) = ([CLOSED; BLOCK], [ROUGH; BLOCK]);
        for start in block.row_starts() {
            let span = board.layout.span(start, block.width());
            let (weights, around) = (&weights[span.clone()], &board.around[span]);
            let (weights, around) = weights.first_chunk().zip(around.first_chunk()).unwrap_or_else(|| {
                spare_weights[..weights.len()].copy_from_slice(weights);
                spare_around[..around.len()].copy_from_slice(around);
                (&spare_weights, &spare_around)
            });
            count(weights, around);
        }
        let open = open.reduce_add() as u32;
        Self {
            lightest: lightest.to_array().into_iter().fold(CLOSED, f32::min),
            heaviest: heaviest.to_array().into_iter().fold(0.0, f32::max),
            open,
            rough: open - smooth.into_iter().map(u32::from).sum::<u32>(),
            log_sum: log_sum.reduce_add() as u64,
        }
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
