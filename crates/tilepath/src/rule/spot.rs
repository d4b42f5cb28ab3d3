use crate::{Cell, Grid};

/// What a rule can see of the request that it is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    pub(crate) start: Cell,
    pub(crate) goal: Cell,
}

impl Trip {
    /// Where the mover starts.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where the mover is going.
    pub fn goal(&self) -> Cell {
        self.goal
    }
}

/// Everything that rules may read, and how far from the cell in question they have read so far.
#[derive(Debug)]
pub struct Sight<'a, T> {
    pub(crate) grid: &'a Grid<T>,
    trip: Option<Trip>,
    reach: std::cell::Cell<u32>,
}

impl<'a, T> Sight<'a, T> {
    pub(crate) fn new(grid: &'a Grid<T>, trip: Option<Trip>) -> Self {
        Self { grid, trip, reach: 0.into() }
    }

    /// Measured rather than declared, so that no rule can get it wrong and leave a bake stale.
    pub(crate) fn reach(&self) -> u32 {
        self.reach.get()
    }

    pub(crate) fn spot(&'a self, cell: Cell, tile: &'a T) -> Spot<'a, T> {
        Spot { cell, tile, sight: self }
    }

    pub(crate) fn at(&'a self, cell: Cell) -> Spot<'a, T> {
        self.spot(cell, self.grid.tile(cell))
    }
}

/// A cell as a rule sees it: its place, its tile, the tiles near it, and the request.
///
/// ```
/// use tilepath::{Finder, Grid, Tile, rule};
///
/// let grid = Grid::from_rows(["..#..", ".....", "....."])?;
/// let finder = Finder::new().with_rule(rule::cell("keep off walls", |at| {
///     !at.neighbours().any(|tile: &Tile| tile.is_wall())
/// }));
/// assert!(finder.find(&grid, (0, 0), (4, 0))?.cells().any(|cell| cell == (2, 2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Spot<'a, T> {
    cell: Cell,
    tile: &'a T,
    sight: &'a Sight<'a, T>,
}

impl<'a, T> Spot<'a, T> {
    /// Where this is.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// The tile here.
    pub fn tile(self) -> &'a T {
        self.tile
    }

    /// The tile `dx` columns and `dy` rows from here, or `None` off the grid.
    ///
    /// The finder notes how far its rules read, and after each edit asks them again that far around it.
    pub fn near(self, dx: i32, dy: i32) -> Option<&'a T> {
        let cell = Cell::new(self.cell.x.checked_add(dx)?, self.cell.y.checked_add(dy)?);
        let tile = self.sight.grid.get(cell)?;
        self.sight.reach.set(self.sight.reach().max(self.cell.steps_to(cell)));
        Some(tile)
    }

    /// The tiles of the eight adjacent cells, less those that are off the grid.
    pub fn neighbours(self) -> impl Iterator<Item = &'a T> {
        crate::geometry::Dirs::ALL.filter_map(move |dir| self.near(dir.dx(), dir.dy()))
    }

    /// The request being answered. A finder's rule is asked before there is one, and gets `None`,
    /// unless it [is live](super::Rule::is_live).
    pub fn request(self) -> Option<&'a Trip> {
        self.sight.trip.as_ref()
    }
}

impl<T> Clone for Spot<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Spot<'_, T> {}
