//! Where a search is heading: its estimate, and its test for goals.

use rustc_hash::FxHashSet;

use super::{Compass, Node};
use crate::geometry::{Dir, Dirs, Offset};
use crate::world::Arbiter;
use crate::{Cell, Hex, Rect, Shape};

pub(super) trait Aim {
    /// False where a diagonal step never has a detour.
    #[inline(always)]
    fn may_have_detours(&self) -> bool {
        true
    }

    /// `index` is the cell's, here and below.
    fn estimate(&self, index: usize, cell: Cell) -> f64;

    /// The steps from a cell that are to be tried first, of those that tie.
    #[inline(always)]
    fn favourites(&self, _: Cell) -> u8 {
        0
    }

    /// Fetches what the estimate for a cell will read. The index may be off the grid.
    #[inline(always)]
    fn prefetch(&self, _: usize) {}

    fn is_goal(&self, node: Node, index: usize, cell: Cell) -> bool;

    /// Areas that hold every goal. A jump must stop on entering one, and inside it the search steps.
    fn targets(&self) -> &[Rect] {
        &[]
    }

    /// Whether a cell that is no goal lies in one of those areas.
    fn is_in_target(&self, _: Cell) -> bool {
        false
    }
}

/// Lets many aims share one copy of a loop.
impl Aim for &dyn Aim {
    #[inline(always)]
    fn may_have_detours(&self) -> bool {
        (**self).may_have_detours()
    }

    #[inline(always)]
    fn estimate(&self, index: usize, cell: Cell) -> f64 {
        (**self).estimate(index, cell)
    }

    #[inline(always)]
    fn favourites(&self, cell: Cell) -> u8 {
        (**self).favourites(cell)
    }

    #[inline(always)]
    fn is_goal(&self, node: Node, index: usize, cell: Cell) -> bool {
        (**self).is_goal(node, index, cell)
    }

    #[inline(always)]
    fn targets(&self) -> &[Rect] {
        (**self).targets()
    }

    #[inline(always)]
    fn is_in_target(&self, cell: Cell) -> bool {
        (**self).is_in_target(cell)
    }
}

/// The aims at one place on a plain grid, which most requests have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Quick {
    Cell(Octile<false>),
    Rect(Octile<true>),
    Hexes(Hexes),
    Cubes(Cubes),
}

/// At one square, or at a rectangle of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Octile<const IS_WIDE: bool> {
    pub target: [Rect; 1],
    /// The index of the one square.
    pub index: usize,
    pub straight: f64,
    /// What a diagonal step costs beyond a straight one.
    pub slant: f64,
}

impl<const IS_WIDE: bool> Octile<IS_WIDE> {
    #[inline(always)]
    fn gaps(&self, Cell { x, y, .. }: Cell) -> (i32, i32) {
        let (min, max) = (self.target[0].min(), self.target[0].max());
        if IS_WIDE {
            ((min.x - x).max(x - max.x).max(0), (min.y - y).max(y - max.y).max(0))
        } else {
            ((x - min.x).abs(), (y - min.y).abs())
        }
    }
}

impl<const IS_WIDE: bool> Aim for Octile<IS_WIDE> {
    #[inline(always)]
    fn estimate(&self, _: usize, cell: Cell) -> f64 {
        let (dx, dy) = self.gaps(cell);
        self.straight * f64::from(dx.max(dy)) + self.slant * f64::from(dx.min(dy))
    }

    #[inline(always)]
    fn is_goal(&self, _: Node, index: usize, cell: Cell) -> bool {
        if IS_WIDE { self.gaps(cell) == (0, 0) } else { index == self.index }
    }

    #[inline(always)]
    fn targets(&self) -> &[Rect] {
        &self.target
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hexes {
    goal: Cell,
    index: usize,
    rate: f64,
    /// Whether it is columns that are shifted, not rows, and 1 if the goal's own is.
    is_by_columns: bool,
    lag: i32,
    /// Only on even ground do many steps tie.
    is_even: bool,
}

impl Hexes {
    pub fn new(hex: Hex, goal: Cell, index: usize, rate: f64, is_even: bool) -> Self {
        let is_by_columns = matches!(hex, Hex::OddQ | Hex::EvenQ);
        let line = if is_by_columns { goal.x } else { goal.y };
        Self {
            goal,
            index,
            rate,
            is_by_columns,
            is_even,
            lag: (line + i32::from(matches!(hex, Hex::EvenR | Hex::EvenQ))) & 1,
        }
    }

    /// From the goal to a cell: along the lines that are shifted, and across them.
    #[inline(always)]
    fn offset(&self, cell: Cell) -> (i32, i32) {
        let (dx, dy) = (cell.x - self.goal.x, cell.y - self.goal.y);
        if self.is_by_columns { (dy, dx) } else { (dx, dy) }
    }
}

impl Aim for Hexes {
    #[inline(always)]
    fn may_have_detours(&self) -> bool {
        false
    }

    #[inline(always)]
    fn estimate(&self, _: usize, cell: Cell) -> f64 {
        let (along, r) = self.offset(cell);
        let q = along - ((r + self.lag) >> 1);
        self.rate * f64::from(q.abs().max(r.abs()).max((q + r).abs()))
    }

    /// Those that head most nearly for the goal. They keep two ways open, so a wall is passed with no turning back.
    #[inline(always)]
    fn favourites(&self, cell: Cell) -> u8 {
        let (along, across) = self.offset(cell);
        let sideways = Dir::EAST.bit() | Dir::WEST.bit();
        let lengthwise = if self.is_by_columns { sideways << 1 } else { sideways };
        let is_shifted = (across + self.lag) & 1 == 1;
        match 2 * along.abs() > 3 * across.abs() {
            _ if !self.is_even => 0,
            true => lengthwise,
            false if (along > 0) == is_shifted => Dirs::STRAIGHT.0 & !lengthwise,
            false => Dirs::DIAGONAL.0,
        }
    }

    #[inline(always)]
    fn is_goal(&self, _: Node, index: usize, _: Cell) -> bool {
        index == self.index
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cubes {
    pub goal: Cell,
    pub index: usize,
    pub rates: [f64; 3],
}

/// The sum of the longest of three distances, the second and the third, each at its own rate.
#[inline(always)]
pub(super) fn weigh_axes(rates: [f64; 3], [x, y, z]: Offset) -> f64 {
    let (most, least) = (x.max(y).max(z), x.min(y).min(z));
    rates[0] * most as f64 + rates[1] * (x + y + z - most - least) as f64 + rates[2] * least as f64
}

impl Aim for Cubes {
    #[inline(always)]
    fn estimate(&self, _: usize, cell: Cell) -> f64 {
        weigh_axes(self.rates, Shape::Voxel.offset(cell, self.goal).map(i64::abs))
    }

    #[inline(always)]
    fn is_goal(&self, _: Node, index: usize, _: Cell) -> bool {
        index == self.index
    }
}

/// The node that has come nearest to a goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    pub distance: f64,
    pub cost: f64,
    pub id: usize,
}

impl Nearest {
    pub const NONE: Self = Self { distance: f64::INFINITY, cost: f64::INFINITY, id: 0 };

    pub fn is_better_than(&self, other: &Self) -> bool {
        (self.distance, self.cost) < (other.distance, other.cost)
    }
}

/// The aim of any request.
#[derive(Clone, Copy)]
pub(super) struct Seeker<'a> {
    pub arbiter: &'a Arbiter<'a>,
    pub compass: &'a Compass,
    /// Positions that take the place of the request's goals.
    pub stand_ins: Option<&'a FxHashSet<Cell>>,
    /// Where to note the nearest node, and the cost that it must stay below.
    pub nearest: Option<(&'a std::cell::Cell<Nearest>, f64)>,
    pub is_endless: bool,
}

impl Seeker<'_> {
    #[inline(never)]
    fn note(&self, best: &std::cell::Cell<Nearest>, node: Node, cell: Cell) {
        let distance = self.arbiter.nearness(cell, best.get().distance);
        let nearest = distance.map(|distance| Nearest { distance, cost: node.cost, id: node.index as usize });
        best.set(nearest.filter(|nearest| nearest.is_better_than(&best.get())).unwrap_or(best.get()));
    }
}

impl Aim for Seeker<'_> {
    #[inline(always)]
    fn estimate(&self, _: usize, cell: Cell) -> f64 {
        self.compass.at(cell)
    }

    #[inline(always)]
    fn is_goal(&self, node: Node, index: usize, cell: Cell) -> bool {
        if let Some((best, _)) = self.nearest.filter(|&(_, ceiling)| node.cost < ceiling) {
            self.note(best, node, cell);
        }
        self.stand_ins.map_or_else(
            || !self.is_endless && self.arbiter.is_goal(index, cell),
            |cells| cells.contains(&cell),
        )
    }

    #[inline(always)]
    fn targets(&self) -> &[Rect] {
        &self.compass.targets
    }

    #[inline(always)]
    fn is_in_target(&self, cell: Cell) -> bool {
        self.targets().iter().any(|target| target.contains(cell))
    }
}
