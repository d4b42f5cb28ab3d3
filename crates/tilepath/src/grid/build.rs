//! The ways to make a grid.

use super::{EditLog, Grid, Links, Tile};
use crate::geometry::{Block, Topology};
use crate::{Axis, Cell, Error, Hex, Rect, Shape, limits};

impl Grid<Tile> {
    /// Reads rows of text, in which `.` weighs 1, `1` to `9` weigh that, and `#` is a wall.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        Self::from_rows_with(rows, Tile::from_symbol)
    }

    /// Reads voxels from floors of [rows](Self::from_rows), the lowest first.
    ///
    /// ```
    /// use tilepath::{Finder, Grid};
    /// let cave = Grid::from_floors([[".#."], ["..."]])?;
    /// assert_eq!(Finder::new().find(&cave, (0, 0, 0), (2, 0, 0))?.cost(), 4.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_floors(
        floors: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
    ) -> Result<Self, Error> {
        Self::stack(floors.into_iter().map(Self::from_rows))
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
        let (width, height, tiles) = read_rows(rows, &mut legend)?;
        Self::from_vec(width, height, tiles)
    }

    /// A grid that is this tile all over.
    pub fn new(width: usize, height: usize, tile: T) -> Result<Self, Error>
    where
        T: Clone,
    {
        Self::from_fn(width, height, |_| tile.clone())
    }

    /// Takes tiles that run row by row.
    pub fn from_vec(width: usize, height: usize, tiles: Vec<T>) -> Result<Self, Error> {
        limits::check_size(width, height)?;
        if tiles.len() != width * height {
            return Err(Error::WrongTileCount { width, height, found: tiles.len() });
        }
        Ok(Self::of(Shape::Square, [width, height, 1], tiles))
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
    pub fn from_fn(width: usize, height: usize, tile: impl FnMut(Cell) -> T) -> Result<Self, Error> {
        Self::voxels_from_fn(width, height, 1, tile)
            .map(|grid| Self::of(Shape::Square, [width, height, 1], grid.tiles))
    }

    /// Asks `tile` for each voxel from `(0, 0, 0)`, row by row and floor by floor.
    pub fn voxels_from_fn(
        width: usize,
        height: usize,
        depth: usize,
        mut tile: impl FnMut(Cell) -> T,
    ) -> Result<Self, Error> {
        limits::check_volume(width, height, depth)?;
        let mut tiles = Vec::with_capacity(width * height * depth);
        for z in 0..depth as i32 {
            for y in 0..height as i32 {
                tiles.extend((0..width as i32).map(|x| tile(Cell { x, y, z })));
            }
        }
        Ok(Self::of(Shape::Voxel, [width, height, depth], tiles))
    }

    /// Makes voxels of the tiles of grids of one size, the lowest first. It stops at the first error.
    pub fn stack<E: From<Error>>(floors: impl IntoIterator<Item = Result<Self, E>>) -> Result<Self, E> {
        let (mut size, mut tiles) = ([0; 3], Vec::new());
        for floor in floors {
            let floor = floor?;
            if size[2] > 0 && size[..2] != [floor.width(), floor.height()] {
                let (found, expected) = ((floor.width(), floor.height()), (size[0], size[1]));
                return Err(Error::UnevenFloor { floor: size[2], found, expected }.into());
            }
            size = [floor.width(), floor.height(), size[2] + floor.depth()];
            limits::check_volume(size[0], size[1], size[2])?;
            tiles.extend(floor.tiles);
        }
        limits::check_volume(size[0], size[1], size[2])?;
        Ok(Self::of(Shape::Voxel, size, tiles))
    }

    fn of(shape: Shape, size: [usize; 3], tiles: Vec<T>) -> Self {
        let last = size.map(|side| side as i32 - 1);
        let bounds = Block { area: Rect::new((0, 0), last), low: 0, high: last[2] };
        let topology = Topology { bounds, shape, periods: [0; 3] };
        Self { log: EditLog::new(tiles.len()), tiles, topology, links: Links::default() }
    }

    /// Moves the whole grid, with its links, so that its first cell is `origin`, which may be negative.
    pub fn with_origin(mut self, origin: impl Into<Cell>) -> Result<Self, Error> {
        let origin = origin.into();
        if origin.axes().iter().any(|value| value.unsigned_abs() > limits::MAX_ORIGIN) {
            return Err(Error::OriginTooFar(origin));
        }
        if origin.z != 0 && self.shape() != Shape::Voxel {
            return Err(Error::BadShape("only voxels have floors, so the origin takes no z"));
        }
        let (old, bounds) = (self.origin(), self.topology.bounds);
        let moved = |cell| Shape::Voxel.moved(origin, Shape::Voxel.offset(old, cell));
        let last = moved(bounds.max());
        self.links = self.links.moved(moved);
        let bounds = Block { area: Rect::new(origin, last), low: origin.z, high: last.z };
        let topology = Topology { bounds, ..self.topology };
        self.rejoin(topology)
    }

    /// Makes the cells hexes.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Hex};
    /// let grid = Grid::from_rows(["...", "...", "..."])?.with_hexes(Hex::OddR)?;
    /// assert_eq!(Finder::new().find(&grid, (0, 0), (2, 2))?.cost(), 3.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_hexes(self, layout: Hex) -> Result<Self, Error> {
        if self.shape() == Shape::Voxel {
            return Err(Error::BadShape("voxels can't be hexes"));
        }
        let topology = Topology { shape: Shape::Hex(layout), ..self.topology };
        self.rejoin(topology)
    }

    /// Joins the two ends of an axis, so that a mover that leaves at one comes in at the other.
    ///
    /// ```
    /// use tilepath::{Axis, Finder, Grid};
    /// let ring = Grid::from_rows(["..#.."])?.with_wrap(Axis::X)?;
    /// assert_eq!(Finder::new().find(&ring, (1, 0), (3, 0))?.cost(), 3.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_wrap(self, axis: Axis) -> Result<Self, Error> {
        if axis == Axis::Z && self.shape() != Shape::Voxel {
            return Err(Error::BadShape("only voxels have a z axis to wrap"));
        }
        let (mut topology, side) =
            (self.topology, [self.width(), self.height(), self.depth()][axis as usize]);
        // On a shorter axis, squares that would meet across the seam are adjacent already.
        if side >= 3 || self.shape().is_hex() {
            topology.periods[axis as usize] = side as i32;
        }
        self.rejoin(topology)
    }

    fn rejoin(self, topology: Topology) -> Result<Self, Error> {
        let [columns, rows, _] = topology.periods;
        let lines = match topology.shape {
            Shape::Hex(Hex::OddR | Hex::EvenR) => rows,
            Shape::Hex(Hex::OddQ | Hex::EvenQ) => columns,
            _ => 0,
        };
        if lines % 2 == 1 || (1..3).contains(&columns) || (1..3).contains(&rows) {
            return Err(Error::BadShape(
                "hexes wrap only along a side of 3 or more, and across their shifted rows or columns only if those are even in number",
            ));
        }
        Ok(Self { topology, log: EditLog::new(self.tiles.len()), ..self })
    }
}

fn read_rows<T>(
    rows: impl IntoIterator<Item = impl AsRef<str>>,
    legend: &mut impl FnMut(char) -> Option<T>,
) -> Result<(usize, usize, Vec<T>), Error> {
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
    Ok((width, rows.len(), tiles))
}
