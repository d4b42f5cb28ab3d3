//! The user's tiles, and the record of edits to them.

mod log;
mod tile;

pub(crate) use log::{EditLog, Version};
pub(crate) use tile::is_weight;
pub use tile::{Terrain, Tile, WALL};

use crate::{Cell, Error, Rect, limits};

/// A rectangular map of tiles of any type. Edit it at any time: every [`Finder`](crate::Finder)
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
    bounds: Rect,
    log: EditLog,
}

impl Grid<Tile> {
    /// Reads rows of text, in which `.` weighs 1, `1` to `9` weigh that, and `#` is a wall.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        Self::from_rows_with(rows, Tile::from_symbol)
    }
}

impl<T> Grid<T> {
    /// Reads rows of text by a legend of your own, which gives `None` for an unknown character.
    ///
    /// ```
    /// let is_water = tilepath::Grid::from_rows_with(["~~.", "~.."], |symbol| Some(symbol == '~'))?;
    /// assert_eq!(is_water.get((0, 1)), Some(&true));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn from_rows_with(
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        mut legend: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, Error> {
        let rows: Vec<_> = rows.into_iter().take(limits::MAX_SIDE + 1).collect();
        let width = rows.first().map_or(0, |first| first.as_ref().chars().count());
        for (row, text) in rows.iter().enumerate() {
            let found = text.as_ref().chars().count();
            if found != width {
                return Err(Error::RaggedRow { row, found, expected: width });
            }
        }
        limits::check_size(width, rows.len())?;
        let mut tiles = Vec::with_capacity(width * rows.len());
        for (row, text) in rows.iter().enumerate() {
            for (column, symbol) in text.as_ref().chars().enumerate() {
                tiles.push(legend(symbol).ok_or(Error::UnknownTile { symbol, column, row })?);
            }
        }
        Self::from_vec(width, rows.len(), tiles)
    }

    /// Takes tiles that run row by row.
    pub fn from_vec(width: usize, height: usize, tiles: Vec<T>) -> Result<Self, Error> {
        limits::check_size(width, height)?;
        if tiles.len() != width * height {
            return Err(Error::WrongTileCount { width, height, found: tiles.len() });
        }
        let bounds = Rect::new((0, 0), (width as i32 - 1, height as i32 - 1));
        Ok(Self { log: EditLog::new(tiles.len()), tiles, bounds })
    }

    /// Copies tiles that run row by row.
    pub fn from_slice(width: usize, height: usize, tiles: &[T]) -> Result<Self, Error>
    where
        T: Clone,
    {
        Self::from_vec(width, height, tiles.to_vec())
    }

    /// Asks `tile` for each cell from `(0, 0)`, row by row.
    ///
    /// ```
    /// use tilepath::{Grid, Tile};
    /// let striped = Grid::from_fn(8, 4, |cell| if cell.x % 2 == 0 { Tile::OPEN } else { Tile::WALL })?;
    /// assert_eq!((striped.width(), striped.height()), (8, 4));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn from_fn(width: usize, height: usize, mut tile: impl FnMut(Cell) -> T) -> Result<Self, Error> {
        limits::check_size(width, height)?;
        let mut tiles = Vec::with_capacity(width * height);
        for y in 0..height as i32 {
            tiles.extend((0..width as i32).map(|x| tile(Cell::new(x, y))));
        }
        Self::from_vec(width, height, tiles)
    }

    /// Moves the whole grid so that its top left cell is `origin`, which may be negative.
    pub fn with_origin(self, origin: impl Into<Cell>) -> Result<Self, Error> {
        let origin = origin.into();
        if origin.steps_to(Cell::default()) > limits::MAX_ORIGIN {
            return Err(Error::OriginTooFar(origin));
        }
        let last = (origin.x + self.width() as i32 - 1, origin.y + self.height() as i32 - 1);
        Ok(Self { bounds: Rect::new(origin, last), log: EditLog::new(self.tiles.len()), tiles: self.tiles })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.bounds.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.bounds.height()
    }

    /// The top left cell.
    pub fn origin(&self) -> Cell {
        self.bounds.min()
    }

    /// All the cells of the grid.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> &[T] {
        &self.tiles
    }

    /// The tile at `cell`, or `None` off the grid.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<&T> {
        let cell = cell.into();
        self.bounds.contains(cell).then(|| self.tile(cell))
    }

    /// The tile at `cell`, to change in place, or `None` off the grid. It counts as an edit.
    pub fn get_mut(&mut self, cell: impl Into<Cell>) -> Option<&mut T> {
        let cell = cell.into();
        self.bounds.contains(cell).then(|| {
            self.log.record(Rect::around(cell, 0));
            let index = self.index(cell);
            &mut self.tiles[index]
        })
    }

    /// Puts `tile` at `cell`, and returns the tile that was there.
    pub fn set(&mut self, cell: impl Into<Cell>, tile: T) -> Result<T, Error> {
        let (cell, bounds) = (cell.into(), self.bounds);
        let place = self.get_mut(cell).ok_or(Error::OutOfBounds { cell, bounds })?;
        Ok(std::mem::replace(place, tile))
    }

    /// Changes each tile in `area`, as one edit. The part of `area` that is off the grid is left out.
    ///
    /// ```
    /// use tilepath::{Grid, Rect, Tile};
    /// let mut grid = Grid::from_rows(["...", "..."])?;
    /// grid.edit(Rect::around((0, 0), 1), |_cell, tile| *tile = Tile::WALL);
    /// assert_eq!(grid, Grid::from_rows(["##.", "##."])?);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn edit(&mut self, area: Rect, mut change: impl FnMut(Cell, &mut T)) {
        let Some(area) = area.intersection(self.bounds) else { return };
        // Recorded first, so that finders also see the half of an edit that a panic leaves.
        self.log.record(area);
        for cell in area.cells() {
            let index = self.index(cell);
            change(cell, &mut self.tiles[index]);
        }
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
        (cell.y - origin.y) as usize * self.width() + (cell.x - origin.x) as usize
    }
}

/// A clone is a grid of its own: a finder that turns to it reads it afresh.
impl<T: Clone> Clone for Grid<T> {
    fn clone(&self) -> Self {
        Self { tiles: self.tiles.clone(), bounds: self.bounds, log: EditLog::new(self.tiles.len()) }
    }
}

impl<T: PartialEq> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.bounds == other.bounds && self.tiles == other.tiles
    }
}
