use std::fmt;
use std::ops::RangeInclusive;

use super::{Cell, Dir};

/// A rectangle of cells, edges included. It is never empty. Among voxels it runs through every floor.
///
/// ```
/// use tilepath::Rect;
/// let room = Rect::new((4, 1), (2, 2));
/// assert_eq!((room.width(), room.height()), (3, 2));
/// assert!(room.contains((4, 2)));
/// assert_eq!(Rect::around((0, 0), 1).cells().count(), 9);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    min: Corner,
    max: Corner,
}

/// A cell less its floor. Jumps test rectangles all the time, so they are kept small.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Corner {
    x: i32,
    y: i32,
}

impl fmt::Debug for Corner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::new(self.x, self.y).fmt(f)
    }
}

const fn corner(x: i32, y: i32) -> Corner {
    Corner { x, y }
}

impl Rect {
    /// Every cell there could be.
    pub const EVERYWHERE: Self = Self { min: corner(i32::MIN, i32::MIN), max: corner(i32::MAX, i32::MAX) };

    /// The rectangle with these opposite corners, in any order.
    #[inline]
    pub fn new(a: impl Into<Cell>, b: impl Into<Cell>) -> Self {
        let (a, b): (Cell, Cell) = (a.into(), b.into());
        Self { min: corner(a.x.min(b.x), a.y.min(b.y)), max: corner(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The square that reaches `radius` cells from `centre` on every side.
    #[inline]
    pub fn around(centre: impl Into<Cell>, radius: u32) -> Self {
        let centre = centre.into();
        Self::new(centre, centre).grown(radius)
    }

    /// The top left cell.
    #[inline]
    pub fn min(self) -> Cell {
        Cell::new(self.min.x, self.min.y)
    }

    /// The bottom right cell.
    #[inline]
    pub fn max(self) -> Cell {
        Cell::new(self.max.x, self.max.y)
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        (self.max.x.abs_diff(self.min.x) as usize).saturating_add(1)
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        (self.max.y.abs_diff(self.min.y) as usize).saturating_add(1)
    }

    /// Whether `cell` lies inside.
    #[inline]
    pub fn contains(self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.columns().contains(&cell.x) && self.rows().contains(&cell.y)
    }

    /// This rectangle with `margin` more cells on every side.
    #[inline]
    pub fn grown(self, margin: u32) -> Self {
        let (min, max) = (self.min, self.max);
        Self {
            min: corner(min.x.saturating_sub_unsigned(margin), min.y.saturating_sub_unsigned(margin)),
            max: corner(max.x.saturating_add_unsigned(margin), max.y.saturating_add_unsigned(margin)),
        }
    }

    /// The cells that lie in both rectangles, if any do.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = corner(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = corner(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// The smallest rectangle that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { min: Self::new(self.min(), other.min()).min, max: Self::new(self.max(), other.max()).max }
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Cell::new(x, y)))
    }

    #[inline]
    pub(crate) fn columns(self) -> RangeInclusive<i32> {
        self.min.x..=self.max.x
    }

    #[inline]
    pub(crate) fn rows(self) -> RangeInclusive<i32> {
        self.min.y..=self.max.y
    }

    /// The first cell of each row.
    #[inline]
    pub(crate) fn row_starts(self) -> impl Iterator<Item = Cell> {
        (self.min.y..self.max.y + 1).map(move |y| Cell::new(self.min.x, y))
    }

    pub(crate) fn cell_count(self) -> usize {
        self.width().saturating_mul(self.height())
    }

    /// As [`new`](Self::new), for corners that are in order.
    #[inline(always)]
    pub(crate) fn between((left, top): (i32, i32), (right, bottom): (i32, i32)) -> Self {
        Self { min: corner(left, top), max: corner(right, bottom) }
    }

    /// The rectangle around so many steps from a cell.
    #[inline(always)]
    pub(crate) fn swept(from: Cell, dir: Dir, steps: i32) -> Self {
        let span =
            |from: i32, sign: i32| if sign < 0 { (from - steps, from) } else { (from, from + sign * steps) };
        let (x, y) = (span(from.x, dir.dx()), span(from.y, dir.dy()));
        Self { min: corner(x.0, y.0), max: corner(x.1, y.1) }
    }

    pub(crate) fn moved(self, dir: Dir) -> Self {
        Self::new(self.min().moved(dir, 1), self.max().moved(dir, 1))
    }

    /// The column and row of the piece that holds `cell`, when this is cut into squares of `side` cells.
    #[inline]
    pub(crate) fn piece_of(self, cell: Cell, side: usize) -> (usize, usize) {
        let (dx, dy) = self.min().gap(cell);
        (dx as usize / side, dy as usize / side)
    }

    /// How many columns and rows of such pieces there are.
    #[inline]
    pub(crate) fn piece_counts(self, side: usize) -> (usize, usize) {
        (self.width().div_ceil(side), self.height().div_ceil(side))
    }

    /// One such piece, cut short at the right and bottom edges.
    pub(crate) fn piece(self, (column, row): (usize, usize), side: usize) -> Self {
        let min = corner(self.min.x + (column * side) as i32, self.min.y + (row * side) as i32);
        let last = side as i32 - 1;
        Self { min, max: corner(self.max.x.min(min.x + last), self.max.y.min(min.y + last)) }
    }

    /// Whether some row or some column crosses both rectangles.
    #[inline]
    pub(crate) fn shares_a_line_with(self, other: Self) -> bool {
        let (a, b) = (self, other);
        (a.min.x <= b.max.x) & (b.min.x <= a.max.x) | (a.min.y <= b.max.y) & (b.min.y <= a.max.y)
    }

    /// The steps in `dir` from `from` to the first cell inside, if the ray meets one.
    #[inline]
    pub(crate) fn hit(self, from: Cell, dir: Dir) -> Option<i32> {
        let (x, y) = (self.crossing_columns(from, dir), self.crossing_rows(from, dir));
        let first = x.0.max(y.0).max(0);
        (first <= x.1.min(y.1)).then_some(first)
    }

    /// The first and last step in `dir` from `from` that lie in this rectangle's columns.
    #[inline]
    pub(crate) fn crossing_columns(self, from: Cell, dir: Dir) -> (i32, i32) {
        crossing(self.min.x - from.x, self.max.x - from.x, dir.dx())
    }

    /// The first and last step in `dir` from `from` that lie in this rectangle's rows.
    #[inline]
    pub(crate) fn crossing_rows(self, from: Cell, dir: Dir) -> (i32, i32) {
        crossing(self.min.y - from.y, self.max.y - from.y, dir.dy())
    }
}

/// The first and last `k` for which `k * step` lies in `low..=high`; first > last if there is none.
#[inline]
fn crossing(low: i32, high: i32, step: i32) -> (i32, i32) {
    match step {
        0 if low <= 0 && 0 <= high => (i32::MIN, i32::MAX),
        0 => (i32::MAX, i32::MIN),
        _ => ((low * step).min(high * step), (low * step).max(high * step)),
    }
}
