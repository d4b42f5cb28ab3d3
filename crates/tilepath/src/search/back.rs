use wide::f64x4;

use super::leg::Leg;
use super::open::NOW;
use super::step::{neighbours, prefetch};
use super::{Frontier, Node, Space, frontier::four_costs};
use crate::Cell;
use crate::bake::Baked;
use crate::geometry::{Dir, Dirs, Layout};
use crate::world::{step_cost, toll_cost};

/// The space of a field on a plain flat grid: each cell leads to those that can step into it.
pub(super) struct Backstepper<'a> {
    layout: Layout,
    moves: &'a [u8],
    weights: &'a [f32],
    tolls: &'a [f64],
    diagonal: f32,
    offsets: [isize; 8],
}

impl<'a> Backstepper<'a> {
    pub fn new(baked: &'a Baked, diagonal: f32) -> Self {
        let (layout, board) = (baked.layout(), &baked.board);
        let offsets = std::array::from_fn(|i| layout.offset(Dir::new(i)));
        Self { layout, moves: &board.moves, weights: &baked.weights, tolls: &board.tolls, diagonal, offsets }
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
        let index = node.index as usize;
        prefetch(frontier, self.weights, self.layout);
        let (weight, toll) =
            (self.weights[index], self.tolls.get(index).map_or(0.0, |&toll| toll_cost(toll)));
        let costs = [1.0, self.diagonal].map(|length| node.cost + step_cost(weight, length) + toll);

        let (straight, diagonal) = neighbours(self.moves, index, self.layout);
        let inward = (0..8)
            .fold(0, |dirs, i| dirs | [straight, diagonal][i / 4][i % 4] & Dir::new(i).opposite().bit());
        let sources = (inward & 0x33) << 2 | (inward & 0xCC) >> 2;
        let (straight, diagonal) = neighbours(frontier.records(), index, self.layout);
        let better = |cost: f64, records| f64x4::splat(cost).simd_lt(four_costs(records)).to_bitmask() as u8;
        for dir in Dirs(sources & (better(costs[0], straight) | better(costs[1], diagonal) << 4)) {
            let source = index.wrapping_add_signed(self.offsets[dir.index()]);
            frontier.reach::<NOW>(source, dir, Leg::step(dir), costs[dir.index() / 4], 0.0);
        }
        1
    }
}
