use std::fmt;

use super::Dir;

/// A place on a grid: `x` is the column and `y` the row, which grows downward. Among voxels `z` is
/// the floor, which grows upward; on other grids it is 0.
///
/// Every call that takes a cell also takes `(x, y)`, `(x, y, z)`, or an array.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<i32>", into = "Vec<i32>"))]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// The floor.
    pub z: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y, z: 0 }
    }

    /// The same column and row on floor `z`.
    pub const fn on_floor(self, z: i32) -> Self {
        Self { z, ..self }
    }

    #[inline]
    pub(crate) fn axes(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }

    /// This cell moved by an offset, if the numbers hold it.
    #[inline]
    pub(crate) fn checked_add(self, by: Self) -> Option<Self> {
        Some(Self {
            x: self.x.checked_add(by.x)?,
            y: self.y.checked_add(by.y)?,
            z: self.z.checked_add(by.z)?,
        })
    }

    /// How many columns and how many rows lie between two cells.
    #[inline]
    pub(crate) fn gap(self, other: Self) -> (u32, u32) {
        (self.x.abs_diff(other.x), self.y.abs_diff(other.y))
    }

    /// The steps between two cells on one floor of an empty grid with diagonals.
    #[inline]
    pub(crate) fn steps_to(self, other: Self) -> u32 {
        let (dx, dy) = self.gap(other);
        dx.max(dy)
    }

    /// For cells on or near a grid, whose bounds leave room for the sum.
    #[inline]
    pub(crate) fn moved(self, dir: Dir, steps: i32) -> Self {
        Self::new(self.x + dir.dx() * steps, self.y + dir.dy() * steps)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { x, y, z } = *self;
        if z == 0 { write!(f, "({x}, {y})") } else { write!(f, "({x}, {y}, {z})") }
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq<(i32, i32)> for Cell {
    fn eq(&self, other: &(i32, i32)) -> bool {
        *self == Self::from(*other)
    }
}

impl PartialEq<(i32, i32, i32)> for Cell {
    fn eq(&self, other: &(i32, i32, i32)) -> bool {
        *self == Self::from(*other)
    }
}

impl From<&Self> for Cell {
    fn from(cell: &Self) -> Self {
        *cell
    }
}

/// Moves a cell by so many columns, rows and floors. It stops at the ends of `i32`, which are off every grid.
impl<C: Into<Self>> std::ops::Add<C> for Cell {
    type Output = Self;

    fn add(self, by: C) -> Self {
        let by = by.into();
        Self {
            x: self.x.saturating_add(by.x),
            y: self.y.saturating_add(by.y),
            z: self.z.saturating_add(by.z),
        }
    }
}

impl From<(i32, i32, i32)> for Cell {
    fn from((x, y, z): (i32, i32, i32)) -> Self {
        Self { x, y, z }
    }
}

impl From<[i32; 3]> for Cell {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl TryFrom<Vec<i32>> for Cell {
    type Error = &'static str;

    fn try_from(numbers: Vec<i32>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y] => Ok(Self::new(x, y)),
            [x, y, z] => Ok(Self { x, y, z }),
            _ => Err("a cell is [x, y], or [x, y, z] among voxels"),
        }
    }
}

/// Two numbers, or three if `z` is not 0.
impl From<Cell> for Vec<i32> {
    fn from(cell: Cell) -> Self {
        cell.axes()[..2 + usize::from(cell.z != 0)].to_vec()
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

#[cfg(feature = "mint")]
impl From<mint::Point2<i32>> for Cell {
    fn from(point: mint::Point2<i32>) -> Self {
        Self::new(point.x, point.y)
    }
}

#[cfg(feature = "mint")]
impl From<mint::Point3<i32>> for Cell {
    fn from(point: mint::Point3<i32>) -> Self {
        Self { x: point.x, y: point.y, z: point.z }
    }
}

#[cfg(feature = "mint")]
impl From<Cell> for mint::Point3<i32> {
    fn from(cell: Cell) -> Self {
        cell.axes().into()
    }
}

#[cfg(feature = "mint")]
impl From<Cell> for mint::Point2<i32> {
    fn from(cell: Cell) -> Self {
        Self { x: cell.x, y: cell.y }
    }
}

/// A place anywhere between cells, in units of the distance between two adjacent ones. Square cells
/// and voxels have their centres at whole numbers; for hexes see [`Shape::centre`](super::Shape::centre).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the axes are those of a cell")]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y, z: 0.0 }
    }
}

impl From<Point> for [f32; 2] {
    fn from(point: Point) -> Self {
        [point.x as f32, point.y as f32]
    }
}

impl From<Point> for [f32; 3] {
    fn from(point: Point) -> Self {
        [point.x as f32, point.y as f32, point.z as f32]
    }
}

impl PartialEq<(f64, f64)> for Point {
    fn eq(&self, other: &(f64, f64)) -> bool {
        (self.x, self.y, self.z) == (other.0, other.1, 0.0)
    }
}
