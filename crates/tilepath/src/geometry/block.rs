use super::{Cell, Rect};

/// A rectangle of cells on a run of floors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub area: Rect,
    pub low: i32,
    pub high: i32,
}

impl Block {
    #[inline]
    pub fn of(cell: Cell) -> Self {
        Self { area: Rect::around(cell, 0), low: cell.z, high: cell.z }
    }

    /// The smallest block that holds these cells, if there are any.
    #[inline]
    pub fn around(cells: &[Cell]) -> Option<Self> {
        let (mut min, mut max) = (cells.first()?.axes(), cells.first()?.axes());
        for axes in cells.iter().map(|cell| cell.axes()) {
            (min, max) = ([0, 1, 2].map(|i| min[i].min(axes[i])), [0, 1, 2].map(|i| max[i].max(axes[i])));
        }
        Some(Self { area: Rect::new(min, max), low: min[2], high: max[2] })
    }

    /// An area on every floor.
    pub fn column(area: Rect) -> Self {
        Self { area, low: i32::MIN, high: i32::MAX }
    }

    #[inline]
    pub fn min(self) -> Cell {
        self.area.min().on_floor(self.low)
    }

    #[inline]
    pub fn max(self) -> Cell {
        self.area.max().on_floor(self.high)
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.area.contains(cell) && (self.low..=self.high).contains(&cell.z)
    }

    #[inline]
    pub fn grown(self, margin: u32) -> Self {
        Self { area: self.area.grown(margin), ..self.taller(margin) }
    }

    #[inline]
    pub fn taller(self, margin: u32) -> Self {
        Self {
            low: self.low.saturating_sub_unsigned(margin),
            high: self.high.saturating_add_unsigned(margin),
            ..self
        }
    }

    /// The positions from which a mover of this size covers some of the block.
    #[inline]
    pub fn under(self, size: u32) -> Self {
        Self { area: Rect::new(self.area.grown(size - 1).min(), self.area.max()), ..self }
    }

    pub fn hull(self, other: Self) -> Self {
        Self {
            area: self.area.hull(other.area),
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        self.area.intersection(other.area).filter(|_| low <= high).map(|area| Self { area, low, high })
    }

    pub fn cell_count(self) -> usize {
        self.area.cell_count().saturating_mul(self.high.abs_diff(self.low) as usize + 1)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.low..=self.high).flat_map(move |z| self.area.cells().map(move |cell| cell.on_floor(z)))
    }
}
