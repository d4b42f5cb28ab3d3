use wide::f64x4;

use super::frontier::four_costs;
use super::leg::Leg;
use super::open::NOW;
use super::step::{neighbours, prefetch};
use super::{Frontier, Node, Space};
use crate::Cell;
use crate::bake::{Baked, Board, Pruning, ROUGH};
use crate::geometry::{Dir, Dirs, Layout};
use crate::world::{EXACT_SUMS, step_cost, toll_cost};

/// How far a ray runs ahead of the open list. Its costs may be beaten later, which wastes that much.
const MAX_RAY: u64 = 24;

/// The space of a field on a plain flat grid: each cell leads to those that can step into it.
///
/// Around a smooth cell every step can be walked both ways at one cost, so the pruning of jump point
/// search holds in reverse too. Most cells then lead straight on and nowhere else, and are given their
/// costs with no turn on the open list (Sturtevant and Rabin, "Canonical Orderings on Grids", IJCAI 2016).
pub(super) struct Backstepper<'a> {
    layout: Layout,
    board: &'a Board,
    weights: &'a [f32],
    /// `None` where pruning doesn't hold.
    pruning: Option<&'a Pruning>,
    even_weight: Option<f32>,
    diagonal: f32,
    /// The cost at which the field ends.
    ceiling: f64,
    offsets: [isize; 8],
}

impl<'a> Backstepper<'a> {
    pub fn new(baked: &'a Baked, diagonal: f32, ceiling: f64) -> Self {
        let (layout, board, summary) = (baked.layout(), &baked.board, baked.summary());
        let offsets = std::array::from_fn(|i| layout.offset(Dir::new(i)));
        let pruning = (board.can_jump() && diagonal == baked.diagonal && summary.rough <= summary.open / 2)
            .then_some(baked.pruning);
        Self {
            layout,
            board,
            weights: &baked.weights,
            pruning,
            even_weight: summary.even_weight(),
            diagonal,
            ceiling,
            offsets,
        }
    }

    #[inline(always)]
    fn moved(&self, index: usize, dir: Dir) -> usize {
        index.wrapping_add_signed(self.offsets[dir.index()])
    }

    #[inline(always)]
    fn step(&self, node: Node, frontier: &mut Frontier) -> u64 {
        let index = node.index as usize;
        prefetch(frontier, self.weights, self.layout);
        let (weight, toll) =
            (self.weights[index], self.board.tolls.get(index).map_or(0.0, |&toll| toll_cost(toll)));
        let costs = [1.0, self.diagonal].map(|length| node.cost + step_cost(weight, length) + toll);

        let (straight, diagonal) = neighbours(&self.board.moves, index, self.layout);
        let inward = (0..8)
            .fold(0, |dirs, i| dirs | [straight, diagonal][i / 4][i % 4] & Dir::new(i).opposite().bit());
        let sources = (inward & 0x33) << 2 | (inward & 0xCC) >> 2;
        let (straight, diagonal) = neighbours(frontier.records(), index, self.layout);
        let better = |cost: f64, records| f64x4::splat(cost).simd_lt(four_costs(records)).to_bitmask() as u8;
        for dir in Dirs(sources & (better(costs[0], straight) | better(costs[1], diagonal) << 4)) {
            frontier.reach::<NOW>(self.moved(index, dir), dir, Leg::step(dir), costs[dir.index() / 4], 0.0);
        }
        1
    }

    /// Goes on from a smooth cell for as long as that gives better costs, and each cell leads only
    /// straight on. Returns how many it passed.
    #[inline(always)]
    fn cast(&self, pruning: &Pruning, from: Node, dir: Dir, step: f64, frontier: &mut Frontier) -> u64 {
        let (mut index, mut cost, leg) = (from.index as usize, from.cost, Leg::step(dir));
        let limit = if pruning.sweeps & dir.bit() == 0 && cost + step * (MAX_RAY as f64) < self.ceiling {
            MAX_RAY
        } else {
            0
        };
        for passed in 0.. {
            (index, cost) = (self.moved(index, dir), cost + step);
            if !frontier.improves(index, cost) {
                return passed;
            }
            let onward = pruning.successors[usize::from(self.board.around[index])][dir.index()];
            if passed == limit || pruning.stops[usize::from(self.board.around[index])] & dir.bit() != 0 {
                frontier.reach::<NOW>(index, dir, leg, cost, 0.0);
                return passed;
            }
            frontier.record(index, leg, cost);
            if onward == 0 {
                return passed + 1;
            }
        }
        limit
    }
}

impl Space for Backstepper<'_> {
    #[inline(always)]
    fn locate(&self, _: usize) -> Cell {
        Cell::default()
    }

    #[inline(always)]
    fn estimate(&self, _: usize, _: Cell) -> f64 {
        0.0
    }

    #[inline(always)]
    fn is_goal(&mut self, _: Node, _: Cell) -> bool {
        false
    }

    #[inline(always)]
    fn expand(&mut self, node: Node, _: Cell, frontier: &mut Frontier) -> u64 {
        let Some(pruning) = self.pruning else { return self.step(node, frontier) };
        let (index, around) = (node.index as usize, self.board.around[node.index as usize]);
        let weight = self.even_weight.unwrap_or_else(|| self.weights[index]);
        if around == ROUGH || node.leg == Leg::NONE || node.cost > f64::from(weight) * EXACT_SUMS {
            return self.step(node, frontier);
        }
        let steps = [1.0, self.diagonal].map(|length| step_cost(weight, length));
        let dirs = Dirs(pruning.successors[usize::from(around)][node.heading.index()]);
        dirs.fold(1, |work, dir| work + self.cast(pruning, node, dir, steps[dir.index() / 4], frontier))
    }
}
