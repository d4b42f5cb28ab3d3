use prefetch_index::prefetch_index;
use wide::{f32x4, f64x4};

use super::aim::Aim;
use super::frontier::four_costs;
use super::leg::Leg;
use super::open::LATER;
use super::{Frontier, Node, Space};
use crate::bake::{Baked, Ground, Site};
use crate::geometry::{Dir, Dirs, Layout};
use crate::world::{entry_weight, step_cost, toll_cost};
use crate::{Cell, Diagonals};

/// What sets apart the two engines of a flat grid: the cells that they reach from a cell.
pub(super) trait Successors {
    type Aim: Aim;

    fn stepper(&self) -> &Stepper<'_, Self::Aim>;

    /// Offers each successor to the frontier, and returns the work done.
    fn expand(&self, node: Node, cell: Cell, site: Site<'_>, frontier: &mut Frontier) -> u64;
}

/// The space of a flat grid whose moves are all in the tables.
pub(super) struct Flat<'a, S, G>(pub S, pub &'a mut G);

impl<S: Successors, G: Ground> Space for Flat<'_, S, G> {
    #[inline(always)]
    fn locate(&self, id: usize) -> Cell {
        self.0.stepper().layout.cell(id)
    }

    #[inline(always)]
    fn estimate(&self, id: usize, cell: Cell) -> f64 {
        self.0.stepper().aim.estimate(id, cell)
    }

    #[inline(always)]
    fn is_goal(&mut self, node: Node, cell: Cell) -> bool {
        self.0.stepper().aim.is_goal(node, node.index as usize, cell)
    }

    #[inline(always)]
    fn expand(&mut self, node: Node, cell: Cell, frontier: &mut Frontier) -> u64 {
        self.0.expand(node, cell, self.1.site(node.index as usize, cell), frontier)
    }
}

/// The successors of plain A*: the adjacent cells.
#[derive(Clone, Copy)]
pub(super) struct Stepper<'a, A> {
    pub layout: Layout,
    pub weights: &'a [f32],
    pub diagonal: f32,
    pub aim: A,
    chair: Option<Cell>,
    /// Infinite, unless a diagonal step may be left to a cell beside it that gets there more cheaply.
    detour_penalty: f64,
    offsets: [isize; 8],
}

impl<'a, A: Aim> Stepper<'a, A> {
    #[inline]
    pub fn new(baked: &'a Baked, aim: A, chair: Option<Cell>, is_admissible: bool) -> Self {
        let (layout, weights) = (baked.layout(), &baked.weights[..]);
        // Only here does a diagonal step imply that both detours may be walked.
        let has_detours = baked.movement.diagonals == Diagonals::BothFree && is_admissible;
        let detour_penalty = if has_detours { 0.0 } else { f64::INFINITY };
        let offsets = std::array::from_fn(|i| layout.offset(Dir::new(i)));
        Self { layout, weights, diagonal: baked.diagonal, aim, chair, detour_penalty, offsets }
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
        let is_better = diagonal.simd_lt(diagonal_best);
        let is_worthwhile =
            if self.aim.may_have_detours() { is_better & diagonal.simd_le(detour) } else { is_better };
        let better = straight.simd_lt(straight_best).to_bitmask() | is_worthwhile.to_bitmask() << 4;

        let costs = [straight.to_array(), diagonal.to_array()];
        (std::array::from_fn(|i| costs[i / 4][i % 4]), better as u8)
    }

    #[inline(always)]
    fn reach(&self, index: usize, cell: Cell, dir: Dir, cost: f64, frontier: &mut Frontier) {
        // A guided search tends to go on as it went.
        self.aim.prefetch(self.moved(index, dir, 3));
        let estimate = self.aim.estimate(self.moved(index, dir, 1), cell.moved(dir, 1));
        frontier.reach::<LATER>(self.moved(index, dir, 1), dir, Leg::step(dir), cost, estimate);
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

impl<A: Aim> Successors for Stepper<'_, A> {
    type Aim = A;

    #[inline(always)]
    fn stepper(&self) -> &Stepper<'_, A> {
        self
    }

    #[inline(always)]
    fn expand(&self, node: Node, cell: Cell, site: Site<'_>, frontier: &mut Frontier) -> u64 {
        self.step(node.index as usize, node.cost, cell, site, frontier)
    }
}

impl<A: Aim> Stepper<'_, A> {
    #[inline(always)]
    pub fn step(
        &self,
        index: usize,
        own_cost: f64,
        cell: Cell,
        site: Site<'_>,
        frontier: &mut Frontier,
    ) -> u64 {
        prefetch(frontier, self.weights, self.layout);
        let (costs, better) = self.price(index, own_cost, frontier);
        // That price leaves out tolls, and is infinite for a blocked goal.
        let is_by_blocked_goal = self.chair.is_some_and(|chair| cell.steps_to(chair) == 1);
        let dirs = if is_by_blocked_goal { site.moves() } else { site.moves() & better };
        // The last to be pushed is the first to be expanded. Both ways below must keep one order, since
        // the table of tolls stays after the last toll has gone.
        let favourites = self.aim.favourites(cell);
        if site.board.tolls.is_empty() && !is_by_blocked_goal {
            for dir in Dirs(dirs & !favourites) {
                self.reach(index, cell, dir, costs[dir.index()], frontier);
            }
            for dir in Dirs(dirs & favourites) {
                self.reach(index, cell, dir, costs[dir.index()], frontier);
            }
            return 1;
        }
        for dir in Dirs(dirs & !favourites).chain(Dirs(dirs & favourites)) {
            let (next, toll) = (self.moved(index, dir, 1), site.toll(site.board.layout.offset(dir)));
            let cost =
                own_cost + step_cost(entry_weight(self.weights[next]), self.length(dir)) + toll_cost(toll);
            if frontier.improves(next, cost) {
                self.reach(index, cell, dir, cost, frontier);
            }
        }
        1
    }
}

/// Fetches what the next expansion will read while this one runs. The open list is a long ring of
/// cells, too many for the cache.
#[inline(always)]
pub(super) fn prefetch(frontier: &Frontier, weights: &[f32], layout: Layout) {
    let Some(index) = frontier.upcoming() else { return };
    for row in [index - layout.stride(), index, index + layout.stride()] {
        prefetch_index(frontier.records(), row);
        prefetch_index(weights, row);
    }
}

/// The values around a cell, in the order of the directions: the straight ones, and the diagonals.
#[inline(always)]
pub(super) fn neighbours<V>(plane: &[V], index: usize, layout: Layout) -> ([&V; 4], [&V; 4]) {
    let stride = layout.stride();
    let square = &plane[index - stride - 1..][..2 * stride + 3];
    let at = |row: usize, column: usize| &square[row * stride + column];
    ([at(1, 2), at(2, 1), at(1, 0), at(0, 1)], [at(2, 2), at(2, 0), at(0, 0), at(0, 2)])
}
