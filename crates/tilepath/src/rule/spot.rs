use crate::{Cell, Grid, Metric, Shape, Trip};

/// Everything that rules may read, and how far from the cell in question they have read so far.
#[derive(Debug)]
pub struct Sight<'a, T> {
    pub(crate) grid: &'a Grid<T>,
    trip: Option<&'a Trip>,
    /// The side of the mover.
    pub(crate) size: u32,
    reach: std::cell::Cell<u32>,
}

impl<'a, T> Sight<'a, T> {
    pub(crate) fn new(grid: &'a Grid<T>, size: u32, trip: Option<&'a Trip>) -> Self {
        Self { grid, trip, size, reach: 0.into() }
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
    pub(super) sight: &'a Sight<'a, T>,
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
        self.near_3d(dx, dy, 0)
    }

    /// As [`near`](Self::near), and `dz` floors up.
    pub fn near_3d(self, dx: i32, dy: i32, dz: i32) -> Option<&'a T> {
        let cell = self.sight.grid.topology().cell(self.cell.checked_add((dx, dy, dz).into())?)?;
        let distance = dx.unsigned_abs().max(dy.unsigned_abs()).max(dz.unsigned_abs());
        self.sight.reach.set(self.sight.reach().max(distance));
        Some(self.sight.grid.tile(cell))
    }

    /// The tiles of the adjacent cells, diagonals included, less those that are off the grid.
    pub fn neighbours(self) -> impl Iterator<Item = &'a T> {
        self.sight.reach.set(self.sight.reach().max(1));
        self.sight.grid.neighbours(self.cell).map(|cell| self.sight.grid.tile(cell))
    }

    /// The [distance](Grid::distance) from here to `cell`, which heeds the grid's shape and wrapping.
    pub fn distance(self, metric: Metric, cell: impl Into<Cell>) -> f64 {
        self.sight.grid.distance(metric, self.cell, cell)
    }

    /// What the grid's cells are.
    pub fn shape(self) -> Shape {
        self.sight.grid.shape()
    }

    /// Whether the mover covers this cell at the start of the [request](Self::request).
    pub fn is_start(self) -> bool {
        let (topology, size) = (self.sight.grid.topology(), self.sight.size);
        let covers = |&start: &Cell| topology.cover(start, size).any(|cell| cell == Some(self.cell));
        self.request().is_some_and(|trip| trip.starts().iter().any(covers))
    }

    /// The request being answered. A finder's rule is asked before there is one, and gets `None`,
    /// unless it [is live](super::Rule::is_live).
    pub fn request(self) -> Option<&'a Trip> {
        self.sight.trip
    }
}

impl<T> Clone for Spot<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Spot<'_, T> {}
