use super::frontier::score;
use super::leg::Leg;
use super::{Frontier, Guide, Node, Successors};
use crate::Cell;
use crate::bake::{Baked, Site};
use crate::geometry::{Dir, Dirs, Layout};
use crate::rule::CLOSED;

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
}

impl<'a> Stepper<'a> {
    pub fn new(baked: &'a Baked, guide: Guide) -> Self {
        let diagonal = baked.movement.search_diagonal();
        Self { layout: baked.layout(), weights: &baked.weights, diagonal, guide }
    }

    #[inline]
    pub fn length(&self, dir: Dir) -> f32 {
        if dir.is_diagonal() { self.diagonal } else { 1.0 }
    }
}

impl Successors for Stepper<'_> {
    #[inline]
    fn expand(&self, node: Node, cell: Cell, site: Site<'_>, frontier: &mut Frontier) -> u64 {
        let (index, stride) = (node.index(), self.layout.stride());
        let rows = [index - stride - 1, index - 1, index + stride - 1];
        let weights = rows.map(|row| &self.weights[row..row + 3]);
        let scores = rows.map(|row| frontier.three_scores(row));

        // All eight are priced without a branch, since which of them improve is hard to predict.
        let mut costs = [0.0; 8];
        let mut better = 0;
        for (i, cost) in costs.iter_mut().enumerate() {
            let dir = Dir::new(i);
            let (row, column) = ((dir.dy() + 1) as usize, (dir.dx() + 1) as usize);
            *cost = node.cost + step_cost(entry_weight(weights[row][column]), self.length(dir));
            better |= u8::from(score(*cost) > scores[row][column]) << i;
        }

        for dir in Dirs(better & site.moves()) {
            let (next, mut cost) = (self.layout.step(index, dir), costs[dir.index()]);
            if !site.board.tolls.is_empty() {
                cost += f64::from(site.toll(site.board.layout.offset(dir)));
                if !frontier.improves(next, cost) {
                    continue;
                }
            }
            frontier.reach(next, dir, Leg::step(dir), cost, self.guide.at(cell.moved(dir, 1)));
        }
        1
    }
}
