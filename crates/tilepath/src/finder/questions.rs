//! The finder's questions besides that for a path.

use super::Finder;
use crate::grid::is_weight;
use crate::task::{self, ChokepointTask, CutOffTask, ProbeTask, RangeTask, Task};
use crate::world::{check_bounds, sees};
use crate::{Cell, Chokepoints, Field, Grid, NoPath, Path, Range, Request, SmoothPath, WALL};

impl<T> Finder<T> {
    /// The cells that can be reached for a budget. Make the request with [`Request::range`].
    pub fn range(&self, grid: &Grid<T>, request: &Request<'_, T>) -> Result<Range, NoPath> {
        self.ask(grid, request, |context, scratch| RangeTask::new().finish(context, scratch))
    }

    /// The cost and the next step from every cell to the cheapest goal. Make the request with [`Request::field`].
    pub fn field<'a>(&self, grid: &Grid<T>, request: Request<'a, T>) -> Result<Field<'a, T>, NoPath> {
        let mut field = Field::new(request);
        field.repair(self, grid).map(|()| field)
    }

    /// Whether the request has a path. This is quicker than finding the cheapest. It fails for bad
    /// input, or if a limit on work or cost runs out.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Request};
    ///
    /// let grid = Grid::from_rows(["..#."])?;
    /// assert!(!Finder::new().connects(&grid, &Request::new((0, 0), (3, 0)))?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn connects(&self, grid: &Grid<T>, request: &Request<'_, T>) -> Result<bool, NoPath> {
        self.ask(grid, request, |context, scratch| ProbeTask::new(None).finish(context, scratch))
    }

    /// Each open cell that, as a wall, would cut off some start that reaches a goal now. Make the
    /// request with [`Request::between`].
    ///
    /// A supposed wall is a refused cell: rules that read the tiles near a cell don't see it.
    pub fn chokepoints(&self, grid: &Grid<T>, request: &Request<'_, T>) -> Result<Chokepoints, NoPath> {
        self.ask(grid, request, |context, scratch| ChokepointTask::new().finish(context, scratch))
    }

    /// The starts that reach a goal now, and would not if all these cells were walls. The grid stays as it is.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Request};
    ///
    /// let (grid, finder) = (Grid::from_rows(["...", "..."])?, Finder::new());
    /// let waves = Request::between([(0, 0)], [(2, 0)]);
    /// assert!(finder.cut_off(&grid, &waves, [(1, 0)])?.is_empty());
    /// assert_eq!(finder.cut_off(&grid, &waves, [(1, 0), (1, 1)])?, [(0, 0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cut_off(
        &self,
        grid: &Grid<T>,
        request: &Request<'_, T>,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Vec<Cell>, NoPath> {
        let mut task = CutOffTask::new(cells.into_iter().map(Into::into).collect());
        self.ask(grid, request, |context, scratch| task.finish(context, scratch))
    }

    /// Whether the line between two cells' centres touches no wall, not even at a corner. The two cells
    /// themselves may be walls. Rules don't block sight. It fails for a cell that is off the grid, or a
    /// tile in the way whose weight is not valid.
    ///
    /// ```
    /// use tilepath::{Finder, Grid};
    ///
    /// let (grid, finder) = (Grid::from_rows([".#.", "..."])?, Finder::new());
    /// assert!(finder.sees(&grid, (0, 0), (1, 0))? && !finder.sees(&grid, (0, 0), (2, 0))?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sees(&self, grid: &Grid<T>, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<bool, NoPath> {
        let (from, to, mut fault) = (from.into(), to.into(), None);
        check_bounds(grid.topology(), [from, to].into_iter())?;
        let is_clear = sees(grid.topology(), from, to, |cell| {
            let weight = self.mover.tile_weight(grid, cell);
            fault = (!is_weight(weight)).then_some(NoPath::BadWeight { cell, weight });
            fault.is_some() || weight == WALL
        });
        fault.map_or(Ok(is_clear), Err)
    }

    /// Pulls a path taut, from the request's start on, into straight lines at any angle.
    ///
    /// A line replaces steps only if it costs no more, and the mover may cross every side of a cell that
    /// it touches. So it touches no wall or refused cell, and crosses no fence or cliff. Where no line
    /// will do, the path's own step or link stays. It fails as [`check`](Self::check) does.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Request};
    ///
    /// let (grid, finder) = (Grid::from_rows([".....", "....."])?, Finder::new());
    /// let request = Request::new((0, 0), (4, 1));
    /// let taut = finder.smooth(&grid, &request, &finder.solve(&grid, &request)?)?;
    /// assert_eq!(taut.waypoints(), [(0, 0), (4, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn smooth(
        &self,
        grid: &Grid<T>,
        request: &Request<'_, T>,
        path: &Path,
    ) -> Result<SmoothPath, NoPath> {
        self.ask(grid, request, |context, scratch| task::smooth(context, scratch, path))
    }
}
