use std::fmt;

use super::Dir;

/// A place on a grid: `x` is the column and `y` the row, which grows downward.
///
/// Every call that takes a cell also takes `(x, y)` or `[x, y]`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[i32; 2]", into = "[i32; 2]"))]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// How many columns and how many rows lie between two cells.
    #[inline]
    pub(crate) fn gap(self, other: Self) -> (u32, u32) {
        (self.x.abs_diff(other.x), self.y.abs_diff(other.y))
    }

    /// The steps between two cells on an empty grid with diagonals.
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
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq<(i32, i32)> for Cell {
    fn eq(&self, other: &(i32, i32)) -> bool {
        (self.x, self.y) == *other
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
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
impl From<Cell> for mint::Point2<i32> {
    fn from(cell: Cell) -> Self {
        Self { x: cell.x, y: cell.y }
    }
}

/// A way to measure the distance between two cells, and so the shape of a zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Columns plus rows: a diamond.
    #[default]
    Manhattan,
    /// The larger of columns and rows: a square.
    Chebyshev,
    /// As the crow flies: a disc.
    Euclidean,
}

impl Metric {
    /// The distance between the centres of two cells.
    ///
    /// ```
    /// use tilepath::Metric;
    /// assert_eq!(Metric::Manhattan.distance((0, 0), (3, -4)), 7.0);
    /// assert_eq!(Metric::Chebyshev.distance((0, 0), (3, -4)), 4.0);
    /// assert_eq!(Metric::Euclidean.distance((0, 0), (3, -4)), 5.0);
    /// ```
    #[inline]
    pub fn distance(self, a: impl Into<Cell>, b: impl Into<Cell>) -> f64 {
        let (dx, dy) = a.into().gap(b.into());
        let (x, y) = (f64::from(dx), f64::from(dy));
        match self {
            Self::Manhattan => x + y,
            Self::Chebyshev => f64::from(dx.max(dy)),
            // Not `hypot`, whose last digit differs between platforms.
            Self::Euclidean => (x * x + y * y).sqrt(),
        }
    }
}
