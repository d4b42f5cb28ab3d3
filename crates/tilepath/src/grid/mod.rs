//! The user's tiles, and the record of edits to them.

mod build;
mod links;
mod log;
mod tile;

pub(crate) use links::Links;
pub(crate) use log::{EditLog, Version};
pub(crate) use tile::is_weight;
pub use tile::{Terrain, Tile, WALL};

use crate::geometry::{Block, Topology};
use crate::{Axis, Cell, Error, Metric, Rect, Shape};

/// A map of squares, hexes or voxels, which hold tiles of any type. Edit it at any time: every [`Finder`](crate::Finder)
/// sees the change at its next query.
///
/// ```
/// use tilepath::{Grid, Tile};
///
/// let mut grid = Grid::from_rows(["..#", ".3."])?.with_origin((-1, -1))?;
/// assert_eq!(grid.get((1, -1)), Some(&Tile::WALL));
/// grid.set((1, -1), Tile::OPEN)?;
/// assert!(grid.set((2, 0), Tile::WALL).is_err());
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Debug)]
pub struct Grid<T = Tile> {
    tiles: Vec<T>,
    topology: Topology,
    links: Links,
    log: EditLog,
}

impl<T> Grid<T> {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.bounds().width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.bounds().height()
    }

    /// The number of floors: 1, unless the cells are voxels.
    pub fn depth(&self) -> usize {
        (self.topology.bounds.high - self.topology.bounds.low) as usize + 1
    }

    /// The top left cell of the lowest floor.
    pub fn origin(&self) -> Cell {
        self.topology.bounds.min()
    }

    /// The columns and rows of the grid.
    pub fn bounds(&self) -> Rect {
        self.topology.bounds.area
    }

    /// What the cells are.
    pub fn shape(&self) -> Shape {
        self.topology.shape
    }

    /// Whether steps cross from one end of this axis to the other.
    pub fn wraps(&self, axis: Axis) -> bool {
        self.topology.periods[axis as usize] > 0
    }

    /// Whether `cell` is on the grid.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.topology.bounds.contains(cell.into())
    }

    /// Fails, with the grid's extent in the message, if `cell` is off the grid.
    #[doc(hidden)]
    pub fn check_cell(&self, cell: impl Into<Cell>) -> Result<(), Error> {
        let cell = cell.into();
        if self.contains(cell) { Ok(()) } else { Err(self.off_grid(cell)) }
    }

    /// Every cell, in the order of the [tiles](Self::tiles).
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        self.topology.bounds.cells()
    }

    /// The cells of the grid that are adjacent to `cell`, diagonals included.
    pub fn neighbours(&self, cell: impl Into<Cell>) -> impl Iterator<Item = Cell> {
        self.topology.neighbours(cell.into())
    }

    /// The distance between two cells on this grid's shape, the shorter way round a wrapped axis.
    pub fn distance(&self, metric: Metric, a: impl Into<Cell>, b: impl Into<Cell>) -> f64 {
        self.topology.distance(metric, a.into(), b.into())
    }

    /// Where `to` would be, seen from `from`, if the grid went on across its seams. To draw a step that
    /// wraps, draw toward that.
    pub fn unwrapped(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Cell {
        let (from, plain) = (from.into(), Topology { shape: Shape::Voxel, ..self.topology });
        plain.shape.moved(from, plain.offset(from, to.into()))
    }

    /// Every tile, row by row and floor by floor.
    pub fn tiles(&self) -> &[T] {
        &self.tiles
    }

    /// The tile at `cell`, or `None` off the grid.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<&T> {
        let cell = cell.into();
        self.contains(cell).then(|| self.tile(cell))
    }

    /// The tile at `cell`, to change in place, or `None` off the grid. It counts as an edit.
    pub fn get_mut(&mut self, cell: impl Into<Cell>) -> Option<&mut T> {
        let cell = cell.into();
        self.contains(cell).then(|| {
            self.log.record(Block::of(cell));
            let index = self.index(cell);
            &mut self.tiles[index]
        })
    }

    /// Puts `tile` at `cell`, and returns the tile that was there.
    pub fn set(&mut self, cell: impl Into<Cell>, tile: T) -> Result<T, Error> {
        let cell = cell.into();
        let off_grid = self.off_grid(cell);
        let place = self.get_mut(cell).ok_or(off_grid)?;
        Ok(std::mem::replace(place, tile))
    }

    /// Changes each tile in `area`, on every floor, as one edit. The part of `area` that is off the grid is left out.
    ///
    /// ```
    /// use tilepath::{Grid, Rect, Tile};
    /// let mut grid = Grid::from_rows(["...", "..."])?;
    /// grid.edit(Rect::around((0, 0), 1), |_cell, tile| *tile = Tile::WALL);
    /// assert_eq!(grid, Grid::from_rows(["##.", "##."])?);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn edit(&mut self, area: Rect, mut change: impl FnMut(Cell, &mut T)) {
        let Some(area) = Block::column(area).intersection(self.topology.bounds) else { return };
        // Recorded first, so that finders also see the half of an edit that a panic leaves.
        self.log.record(area);
        for cell in area.cells() {
            let index = self.index(cell);
            change(cell, &mut self.tiles[index]);
        }
    }

    fn off_grid(&self, cell: Cell) -> Error {
        Error::OutOfBounds { cell, first: self.origin(), last: self.topology.bounds.max() }
    }

    #[inline]
    pub(crate) fn topology(&self) -> &Topology {
        &self.topology
    }

    pub(crate) fn log(&self) -> &EditLog {
        &self.log
    }

    /// The tile at a cell that is known to be on the grid.
    pub(crate) fn tile(&self, cell: Cell) -> &T {
        &self.tiles[self.index(cell)]
    }

    /// The `width` tiles from `start` rightward, all known to be on the grid.
    pub(crate) fn span(&self, start: Cell, width: usize) -> &[T] {
        self.tiles.get(self.index(start)..self.index(start) + width).unwrap_or_default()
    }

    fn index(&self, cell: Cell) -> usize {
        let origin = self.origin();
        let row = (cell.z - origin.z) as usize * self.height() + (cell.y - origin.y) as usize;
        row * self.width() + (cell.x - origin.x) as usize
    }
}

/// A clone is a grid of its own: a finder that turns to it reads it afresh.
impl<T: Clone> Clone for Grid<T> {
    fn clone(&self) -> Self {
        let (tiles, links) = (self.tiles.clone(), self.links.clone());
        Self { log: EditLog::new(tiles.len()), tiles, links, topology: self.topology }
    }
}

impl<T: PartialEq> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.topology == other.topology && self.tiles == other.tiles && self.links().eq(other.links())
    }
}
