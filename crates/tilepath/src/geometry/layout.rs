use std::ops::Range;

use super::{Cell, Dir, Rect};

/// Numbers the cells of a rectangle row by row, with a border one cell wide all round, so that a
/// step from any inner cell is a plain addition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    inner: Rect,
    stride: u32,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(Rect::around((0, 0), 0))
    }
}

impl Layout {
    pub fn new(inner: Rect) -> Self {
        Self { inner, stride: inner.width() as u32 + 2 }
    }

    #[inline]
    pub fn inner(self) -> Rect {
        self.inner
    }

    /// The inner cells and the border.
    #[inline]
    pub fn outer(self) -> Rect {
        self.inner.grown(1)
    }

    #[inline]
    pub fn stride(self) -> usize {
        self.stride as usize
    }

    pub fn len(self) -> usize {
        self.stride() * (self.inner.height() + 2)
    }

    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        let min = self.inner.min();
        (cell.y - min.y + 1) as usize * self.stride() + (cell.x - min.x + 1) as usize
    }

    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        let (index, min) = (index as u32, self.inner.min());
        Cell::new((index % self.stride) as i32 + min.x - 1, (index / self.stride) as i32 + min.y - 1)
    }

    /// What a step adds to an index.
    #[inline]
    pub fn offset(self, dir: Dir) -> isize {
        dir.dy() as isize * self.stride as isize + dir.dx() as isize
    }

    #[inline]
    pub fn step(self, index: usize, dir: Dir) -> usize {
        index.wrapping_add_signed(self.offset(dir))
    }

    /// The indices of `width` cells from `start` rightward.
    #[inline]
    pub fn span(self, start: Cell, width: usize) -> Range<usize> {
        let first = self.index(start);
        first..first + width
    }

    /// Whether a plane in this layout has the same values for `area` as one in another.
    pub fn matches<V: PartialEq>(self, area: Rect, own: &[V], layout: Self, other: &[V]) -> bool {
        area.row_starts()
            .all(|start| own[self.span(start, area.width())] == other[layout.span(start, area.width())])
    }

    /// Copies the values for `area` from a plane in this layout to one in another.
    pub fn copy<V: Copy>(self, area: Rect, source: &[V], layout: Self, target: &mut [V]) {
        for start in area.row_starts() {
            target[layout.span(start, area.width())].copy_from_slice(&source[self.span(start, area.width())]);
        }
    }
}
