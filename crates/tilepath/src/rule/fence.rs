use super::{Rule, Spot};
use crate::{Cell, Error, Metric, Rect};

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
    /// A fence between two cells, which must touch at a side or a corner. For one on the seam of a
    /// wrapped grid, name the far cell as if the grid went on: `(0, 5)` and `(-1, 5)`.
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Self, Error> {
        let (from, to): (Cell, Cell) = (from.into(), to.into());
        if Metric::Chebyshev.distance(from, to) != 1.0 {
            return Err(Error::FenceNotAdjacent(from, to));
        }
        Ok(Self { from, to, one_way: false })
    }

    /// Refuses only the step from the first cell to the second, and allows the way back.
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }
}

impl<T> Rule<T> for Fence {
    fn name(&self) -> &str {
        "fence"
    }

    fn allows_step(&self, from: Spot<'_, T>, to: Spot<'_, T>) -> bool {
        let topology = from.sight.grid.topology();
        let (Some(a), Some(b)) = (topology.cell(self.from), topology.cell(self.to)) else { return true };
        let (from, to) = (from.cell().axes(), to.cell().axes());
        let is_straight = !topology.shape.is_hex() && topology.distance(Metric::Manhattan, a, b) == 1.0;
        // On each axis, a step of a detour stays where the whole step starts or ends, or goes with it.
        let bars = |a: [i32; 3], b: [i32; 3]| {
            let fits =
                |i: usize| [(from[i], from[i]), (from[i], to[i]), (to[i], to[i])].contains(&(a[i], b[i]));
            if is_straight { (0..3).all(fits) } else { (a, b) == (from, to) }
        };
        !bars(a.axes(), b.axes()) && (self.one_way || !bars(b.axes(), a.axes()))
    }

    fn area(&self) -> Rect {
        Rect::new(self.from, self.to).grown(1)
    }
}
