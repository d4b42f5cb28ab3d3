//! The finder: a mover's settings and rules, and the calls that answer requests.

mod cache;
mod judge;
mod once;
mod questions;
mod why;

use std::fmt;
use std::sync::Arc;

use crate::bake::{Baked, Mover};
use crate::geometry::Movement;
use crate::grid::Version;
use crate::rule::Chain;
use crate::task::{self, Context, Errand, Scratch, Task};
use crate::{
    Cell, Diagonals, Error, Gravity, Grid, NoPath, Path, Request, Rule, RuleId, Terrain, Tile, limits,
};
use cache::Cache;
pub(crate) use cache::Pool;
use judge::Judge;
pub use why::Trace;

/// One kind of mover: how it reads tiles, how it steps, and the rules that bind it.
///
/// A finder keeps tables for the grid that it was last used with, and brings them up to date by
/// itself at each query. Keep it between queries, and give each grid its own: turning to another
/// grid reads that whole grid afresh. Many finders can share a grid, and many threads a finder.
///
/// ```
/// use tilepath::{Diagonals, Finder, Grid, WALL};
///
/// let is_water = Grid::from_rows_with(["~~~", "..~"], |symbol| Some(symbol == '~'))?;
/// let boat = Finder::reading(|&water: &bool| if water { 1.0 } else { WALL }).with_diagonals(Diagonals::Never);
/// let walker = Finder::reading(|&water: &bool| if water { WALL } else { 1.0 });
///
/// assert_eq!(boat.find(&is_water, (0, 0), (2, 1))?.cost(), 3.0);
/// assert!(walker.find(&is_water, (0, 1), (2, 1)).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Finder<T = Tile> {
    mover: Mover<T>,
    cache: Cache,
}

impl<T: Terrain> Finder<T> {
    /// A finder that takes each tile's own [weight](Terrain), and steps diagonally where that cuts no corner.
    pub fn new() -> Self {
        Self::reading(|tile: &T| tile.weight())
    }
}

impl<T: Terrain> Default for Finder<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Finder<T> {
    /// A finder that reads each tile's weight with `weigh`: a positive number, or [`WALL`](crate::WALL).
    /// While any tile reads otherwise, queries fail with [`NoPath::BadWeight`].
    pub fn reading(weigh: impl Fn(&T) -> f64 + Send + Sync + 'static) -> Self {
        let mover = Mover { reading: Box::new(weigh), movement: Movement::default(), rules: Chain::new() };
        Self { mover, cache: Cache::default() }
    }

    /// Sets when the mover may step diagonally.
    pub fn with_diagonals(mut self, diagonals: Diagonals) -> Self {
        self.mover.movement.diagonals = diagonals;
        Self { cache: Cache::default(), ..self }
    }

    /// Sets the length of a diagonal step, from 1 to 2. The default is √2.
    pub fn with_diagonal_cost(mut self, cost: f64) -> Result<Self, Error> {
        if !(1.0..=2.0).contains(&cost) {
            return Err(Error::BadDiagonalCost(cost));
        }
        self.mover.movement.diagonal_cost = cost;
        Ok(Self { cache: Cache::default(), ..self })
    }

    /// Makes the mover cover `size`×`size` cells, from its position toward +x and +y.
    ///
    /// A position is open when all those cells are, and the dearest of them sets the weight. The mover
    /// has reached a goal when it covers it.
    ///
    /// ```
    /// use tilepath::{Finder, Grid};
    ///
    /// let grid = Grid::from_rows(["..#..", "....."])?;
    /// assert!(Finder::new().with_size(2)?.find(&grid, (0, 0), (4, 0)).is_err());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn with_size(mut self, size: u32) -> Result<Self, Error> {
        if !(1..=limits::MAX_MOVER_SIZE).contains(&size) {
            return Err(Error::BadSize(size));
        }
        self.mover.movement.size = size;
        Ok(Self { cache: Cache::default(), ..self })
    }

    /// Makes the mover a walker among voxels. Without [`Gravity`] it flies.
    ///
    /// ```
    /// use tilepath::{Finder, Gravity, Grid};
    ///
    /// let ledge = Grid::from_floors([[".#"], [".."], [".."]])?;
    /// let walker = Finder::new().with_gravity(Gravity::default())?;
    /// assert_eq!(walker.find(&ledge, (0, 0, 0), (1, 0, 1))?.cost(), 2.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_gravity(mut self, gravity: Gravity) -> Result<Self, Error> {
        if gravity.headroom == 0 {
            return Err(Error::NoHeadroom);
        }
        self.mover.movement.gravity = Some(gravity);
        Ok(Self { cache: Cache::default(), ..self })
    }

    /// The side of the mover, in cells.
    pub fn size(&self) -> u32 {
        self.mover.movement.size
    }

    /// The cells of the grid that the mover covers at a position.
    pub fn cover<'g>(&self, grid: &'g Grid<T>, at: Cell) -> impl Iterator<Item = Cell> + use<'g, T> {
        let size = self.size();
        grid.contains(at).then(|| grid.topology().cover(at, size)).into_iter().flatten().flatten()
    }

    /// The limits of a walker; `None` for a mover that is not one.
    pub fn gravity(&self) -> Option<Gravity> {
        self.mover.movement.gravity
    }

    /// The finder's reading of the tile at `cell`, before any rule. Off the grid it is [`WALL`](crate::WALL).
    pub fn weight(&self, grid: &Grid<T>, cell: impl Into<Cell>) -> f64 {
        self.mover.tile_weight(grid, cell.into())
    }

    /// When the mover may step diagonally.
    pub fn diagonals(&self) -> Diagonals {
        self.mover.movement.diagonals
    }

    /// The length of a diagonal step.
    pub fn diagonal_cost(&self) -> f64 {
        self.mover.movement.diagonal_cost
    }

    /// Adds a rule that binds every request.
    pub fn with_rule(mut self, rule: impl Rule<T> + 'static) -> Self {
        self.add_rule(rule);
        self
    }

    /// Adds a rule that binds every later request, and returns the id by which to replace or remove it.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, rule::Avoid};
    ///
    /// let grid = Grid::from_rows(["....."])?;
    /// let mut finder = Finder::new();
    /// let guard = finder.add_rule(Avoid::new((2, 0), 0));
    /// assert!(finder.find(&grid, (0, 0), (3, 0)).is_err());
    /// finder.replace_rule(guard, Avoid::new((4, 0), 0))?;
    /// assert!(finder.find(&grid, (0, 0), (3, 0)).is_ok());
    /// finder.remove_rule(guard)?;
    /// assert!(finder.find(&grid, (0, 0), (4, 0)).is_ok());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn add_rule(&mut self, rule: impl Rule<T> + 'static) -> RuleId {
        let link = self.mover.rules.add(rule);
        self.cache.invalidate(link);
        link.id
    }

    /// Puts `rule` in another's place, under the same id.
    pub fn replace_rule(&mut self, id: RuleId, rule: impl Rule<T> + 'static) -> Result<(), Error> {
        self.remove_rule(id)?;
        self.cache.invalidate(self.mover.rules.insert(id, rule));
        Ok(())
    }

    /// Takes a rule away.
    pub fn remove_rule(&mut self, id: RuleId) -> Result<(), Error> {
        self.mover.rules.remove(id).map(|link| self.cache.invalidate(&link))
    }

    /// The finder's rules, in order.
    pub fn rules(&self) -> impl Iterator<Item = (RuleId, &dyn Rule<T>)> {
        self.mover.rules.all().map(|link| (link.id, &*link.rule))
    }

    /// Reads the grid and takes the memory for a search now, so that the first query doesn't have to.
    /// It changes no result; call it while a level loads.
    pub fn warm_up(&self, grid: &Grid<T>) {
        let mut scratch = self.pool().take(false);
        scratch.memory.frontier.clear(u64::MAX);
        scratch.memory.frontier.fit(self.baked(grid).layout().len());
        scratch.memory.frontier.touch_pages();
        self.pool().put(scratch);
    }

    /// Lets go of the index, if the finder is [prepared](Self::prepare).
    pub fn unprepare(&mut self) {
        self.cache.baked_mut().into_iter().for_each(Baked::uninstall);
    }

    /// The cheapest path from `start` to `goal`.
    pub fn find(
        &self,
        grid: &Grid<T>,
        start: impl Into<Cell>,
        goal: impl Into<Cell>,
    ) -> Result<Path, NoPath> {
        self.solve(grid, &Request::new(start, goal))
    }

    /// The cheapest path for a [`Request`], which can carry options and rules of its own.
    pub fn solve(&self, grid: &Grid<T>, request: &Request<'_, T>) -> Result<Path, NoPath> {
        self.ask(grid, request, |context, scratch| Errand::new().finish(context, scratch))
    }

    /// Solves many requests on rayon's threads. The answers are in order, and are the ones that
    /// [`solve`](Self::solve) would give.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Request};
    ///
    /// let grid = Grid::from_rows(["..#", "..."])?;
    /// let answers = Finder::new().solve_all(&grid, &[Request::new((0, 0), (2, 1)), Request::new((0, 0), (2, 0))]);
    /// assert!(answers[0].is_ok() && answers[1].is_err());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[cfg(feature = "rayon")]
    pub fn solve_all(&self, grid: &Grid<T>, requests: &[Request<'_, T>]) -> Vec<Result<Path, NoPath>>
    where
        T: Sync,
    {
        use rayon::prelude::*;
        requests.par_iter().map(|request| self.solve(grid, request)).collect()
    }

    /// Whether all of a path can still be walked, on the grid and under the finder's rules as they
    /// are now. A cheaper one may have opened since. To bring in a request's rules, or to learn what
    /// is in the way, use [`check`](Self::check).
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Tile};
    ///
    /// let mut grid = Grid::from_rows(["..."])?;
    /// let finder = Finder::new();
    /// let path = finder.find(&grid, (0, 0), (2, 0))?;
    /// grid.set((1, 0), Tile::WALL)?;
    /// assert!(!finder.holds(&grid, &path));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn holds(&self, grid: &Grid<T>, path: &Path) -> bool {
        let mut request = Request::of([path.start()].into(), path.chairs.clone()).allow_blocked_goal();
        request.options.blocked_start = path.allows_blocked_start;
        self.check(grid, &request, path).is_ok()
    }

    /// Checks that `path` still answers `request`, and gives what it costs now. The request's start
    /// may be any cell of the path, so a mover on its way checks only what lies ahead.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Request, Tile};
    ///
    /// let mut grid = Grid::from_rows(["....."])?;
    /// let finder = Finder::new();
    /// let path = finder.find(&grid, (0, 0), (4, 0))?;
    /// grid.set((1, 0), Tile::WALL)?;
    /// assert_eq!(finder.check(&grid, &Request::new((2, 0), (4, 0)), &path), Ok(2.0));
    ///
    /// let failure = finder.check(&grid, &Request::new((0, 0), (4, 0)), &path).unwrap_err();
    /// assert_eq!(failure.to_string(), "the step from (0, 0) to (1, 0) is blocked by a wall");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, grid: &Grid<T>, request: &Request<'_, T>, path: &Path) -> Result<f64, NoPath> {
        self.ask(grid, request, |context, scratch| task::check(context, scratch, path))
    }

    /// Lends `work` a request on the map as it stands.
    #[inline]
    pub(crate) fn with_context<A>(
        &self,
        grid: &Grid<T>,
        request: &Request<'_, T>,
        work: impl FnOnce(Context<'_>) -> A,
    ) -> A {
        let (baked, referee) = (&*self.baked(grid), &Judge::new(grid, &self.mover, request));
        work(Context {
            baked,
            links: grid.link_table(),
            referee,
            trip: &request.trip,
            options: &request.options,
        })
    }

    /// As [`with_context`](Self::with_context), and a scratch too.
    #[inline]
    pub(crate) fn ask<A>(
        &self,
        grid: &Grid<T>,
        request: &Request<'_, T>,
        work: impl FnOnce(Context<'_>, &mut Scratch) -> A,
    ) -> A {
        let mut scratch = self.pool().take(false);
        let answer = self.with_context(grid, request, |context| work(context, &mut scratch));
        scratch.memory.frontier.clear(u64::MAX);
        self.pool().put(scratch);
        answer
    }

    /// The bake, brought up to date.
    #[inline]
    pub(crate) fn baked(&self, grid: &Grid<T>) -> Arc<Baked> {
        self.cache.baked(grid, &self.mover)
    }

    /// Lends `change` the bake, brought up to date.
    pub(crate) fn with_bake(&mut self, grid: &Grid<T>, change: impl FnOnce(&mut Baked) -> bool) -> bool {
        drop(self.baked(grid));
        self.cache.baked_mut().is_some_and(change)
    }

    #[inline]
    pub(crate) fn pool(&self) -> &Arc<Pool> {
        &self.cache.pool
    }

    /// The state of the map, as this mover sees it.
    pub(crate) fn version(&self, grid: &Grid<T>) -> Version {
        self.baked(grid).changes.version()
    }
}

impl<T> fmt::Debug for Finder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Mover { movement, rules, .. } = &self.mover;
        f.debug_struct("Finder").field("movement", movement).field("rules", rules).finish_non_exhaustive()
    }
}
