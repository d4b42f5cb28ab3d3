use prefetch_index::prefetch_index;
use wide::{f32x4, f64x4};

use super::frontier::four_costs;
use super::leg::Leg;
use super::open::LATER;
use super::{Frontier, Guide, Node, Successors};
use crate::bake::{Baked, Site};
use crate::geometry::{Dir, Dirs, Layout};
use crate::rule::CLOSED;
use crate::{Cell, Diagonals};

/// A step's cost is rounded to 24 bits, and costs are summed in 53. So sums are exact on all but
/// extreme maps: routes that tie do so to the last bit, in whatever order their steps come.
#[inline]
pub(super) fn step_cost(weight: f32, length: f32) -> f64 {
    f64::from(weight * length)
}

pub(crate) const BLOCKED_GOAL_WEIGHT: f32 = 1.0;

/// The weight of a cell that a move enters, which can be closed only if it is a blocked goal.
#[inline]
pub(crate) fn entry_weight(weight: f32) -> f32 {
    if weight < CLOSED { weight } else { BLOCKED_GOAL_WEIGHT }
}

/// The successors of plain A*: the adjacent cells.
#[derive(Clone, Copy)]
pub(super) struct Stepper<'a> {
    pub layout: Layout,
    pub weights: &'a [f32],
    pub diagonal: f32,
    pub guide: Guide,
    has_blocked_goal: bool,
    /// Infinite, unless a diagonal step may be left to a cell beside it that gets there more cheaply.
    detour_penalty: f64,
    offsets: [isize; 8],
}

impl<'a> Stepper<'a> {
    pub fn new(baked: &'a Baked, guide: Guide) -> Self {
        let diagonal = baked.movement.search_diagonal();
        let (layout, weights) = (baked.layout(), &baked.weights[..]);
        let has_blocked_goal = weights[layout.index(guide.goal)] == CLOSED;
        // Only here does a diagonal step imply that both detours may be walked.
        let has_detours = baked.movement.diagonals == Diagonals::BothFree && guide.is_admissible;
        let detour_penalty = if has_detours { 0.0 } else { f64::INFINITY };
        let offsets = std::array::from_fn(|i| layout.offset(Dir::new(i)));
        Self { layout, weights, diagonal, guide, has_blocked_goal, detour_penalty, offsets }
    }

    /// The cost of reaching each neighbour, and the neighbours for which that is worth recording.
    /// It takes no branch, since which they are is hard to predict.
    #[inline(always)]
    fn price(&self, index: usize, cost: f64, frontier: &Frontier) -> ([f64; 8], u8) {
        let (straight_weights, diagonal_weights) = neighbours(self.weights, index, self.layout);
        let (straight_weights, diagonal_weights) =
            (straight_weights.map(|w| *w), diagonal_weights.map(|w| *w));
        let (straight_best, diagonal_best) = neighbours(frontier.records(), index, self.layout);
        let (straight_best, diagonal_best) = (four_costs(straight_best), four_costs(diagonal_best));
        let widen = |values: [f32; 4]| f64x4::from(values.map(f64::from));
        let straight = cost + widen(straight_weights);
        let diagonal = cost + widen((f32x4::from(diagonal_weights) * self.diagonal).to_array());

        // Most diagonal steps would only be replaced later by a straight one from a cell beside them.
        let [east, south, west, north] = straight_best.to_array();
        let beside = straight_best.fast_min([south, west, north, east].into());
        let detour = beside + widen(diagonal_weights) + self.detour_penalty;
        let is_worthwhile = diagonal.simd_lt(diagonal_best) & diagonal.simd_le(detour);
        let better = straight.simd_lt(straight_best).to_bitmask() | is_worthwhile.to_bitmask() << 4;

        let costs = [straight.to_array(), diagonal.to_array()];
        (std::array::from_fn(|i| costs[i / 4][i % 4]), better as u8)
    }

    #[inline(always)]
    fn reach(&self, index: usize, cell: Cell, dir: Dir, cost: f64, frontier: &mut Frontier) {
        let estimate = self.guide.at(cell.moved(dir, 1));
        frontier.reach::<LATER>(self.moved(index, dir, 1), dir, Leg::step(dir), cost, estimate);
    }

    /// Fetches what the next expansion will read while this one runs. The open list is a long ring
    /// of cells, too many for the cache.
    #[inline(always)]
    fn prefetch(&self, frontier: &Frontier) {
        let Some(index) = frontier.upcoming() else { return };
        for row in [index - self.layout.stride(), index, index + self.layout.stride()] {
            prefetch_index(frontier.records(), row);
            prefetch_index(self.weights, row);
        }
    }

    #[inline(always)]
    pub fn moved(&self, index: usize, dir: Dir, steps: i32) -> usize {
        index.wrapping_add_signed(self.offsets[dir.index()] * steps as isize)
    }

    #[inline]
    pub fn length(&self, dir: Dir) -> f32 {
        if dir.is_diagonal() { self.diagonal } else { 1.0 }
    }
}

impl Successors for Stepper<'_> {
    #[inline(always)]
    fn expand(&self, node: Node, cell: Cell, site: Site<'_>, frontier: &mut Frontier) -> u64 {
        let index = node.index as usize;
        self.prefetch(frontier);
        let (costs, better) = self.price(index, node.cost, frontier);
        // That price leaves out tolls, and is infinite for a blocked goal.
        let is_by_blocked_goal = self.has_blocked_goal && cell.steps_to(self.guide.goal) == 1;
        if site.board.tolls.is_empty() && !is_by_blocked_goal {
            for dir in Dirs(site.moves() & better) {
                self.reach(index, cell, dir, costs[dir.index()], frontier);
            }
            return 1;
        }
        for dir in Dirs(if is_by_blocked_goal { site.moves() } else { site.moves() & better }) {
            let (next, toll) = (self.moved(index, dir, 1), site.toll(site.board.layout.offset(dir)));
            let cost =
                node.cost + step_cost(entry_weight(self.weights[next]), self.length(dir)) + f64::from(toll);
            if frontier.improves(next, cost) {
                self.reach(index, cell, dir, cost, frontier);
            }
        }
        1
    }
}

/// The values around a cell, in the order of the directions: the straight ones, and the diagonals.
#[inline(always)]
fn neighbours<V>(plane: &[V], index: usize, layout: Layout) -> ([&V; 4], [&V; 4]) {
    let stride = layout.stride();
    let square = &plane[index - stride - 1..][..2 * stride + 3];
    let at = |row: usize, column: usize| &square[row * stride + column];
    ([at(1, 2), at(2, 1), at(1, 0), at(0, 1)], [at(2, 2), at(2, 0), at(0, 0), at(0, 2)])
}
