use super::{Rule, Spot};
use crate::{Cell, Error, Rect};

/// A thin wall between two adjacent cells. It refuses the step across it, and each diagonal step
/// that has that step in either detour. Its name is `fence`.
///
/// ```
/// use tilepath::{Finder, Grid, rule::Fence};
///
/// let grid = Grid::from_rows(["..", ".."])?;
/// let finder = Finder::new().with_rule(Fence::new((0, 0), (1, 0))?.one_way());
/// assert_eq!(finder.find(&grid, (0, 0), (1, 0))?.cost(), 3.0);
/// assert_eq!(finder.find(&grid, (1, 0), (0, 0))?.cost(), 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fence {
    from: Cell,
    to: Cell,
    one_way: bool,
}

impl Fence {
    /// A fence between two cells, which must touch at a side or a corner.
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Self, Error> {
        let (from, to): (Cell, Cell) = (from.into(), to.into());
        if from.steps_to(to) != 1 {
            return Err(Error::FenceNotAdjacent(from, to));
        }
        Ok(Self { from, to, one_way: false })
    }

    /// Refuses only the step from the first cell to the second, and allows the way back.
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    #[inline]
    fn bars(&self, from: Cell, to: Cell) -> bool {
        (from, to) == (self.from, self.to) || !self.one_way && (to, from) == (self.from, self.to)
    }
}

impl<T> Rule<T> for Fence {
    fn name(&self) -> &str {
        "fence"
    }

    fn allows_step(&self, from: Spot<'_, T>, to: Spot<'_, T>) -> bool {
        let (from, to) = (from.cell(), to.cell());
        // A straight step's corners are its own ends, so this covers both kinds.
        let corners = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        !self.bars(from, to) && !corners.into_iter().any(|via| self.bars(from, via) || self.bars(via, to))
    }

    fn area(&self) -> Rect {
        Rect::new(self.from, self.to).grown(1)
    }
}
