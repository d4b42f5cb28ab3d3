use super::{Block, Cell, Layout, Metric, Offset, Rect, Shape};

/// One of a cell's coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Axis {
    /// Columns.
    X,
    /// Rows.
    Y,
    /// Floors.
    Z,
}

/// Which cells a grid has, and how they join up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Topology {
    pub bounds: Block,
    pub shape: Shape,
    /// For each axis, its length if it wraps, or else 0.
    pub periods: [i32; 3],
}

impl Topology {
    #[inline]
    pub fn wraps(&self) -> bool {
        self.periods != [0; 3]
    }

    /// The cell of the grid that `cell` stands for, if there is one.
    #[inline]
    pub fn cell(&self, cell: Cell) -> Option<Cell> {
        if self.bounds.contains(cell) {
            return Some(cell);
        }
        let (mut axes, min) = (cell.axes(), self.bounds.min().axes());
        for axis in (0..3).filter(|&axis| self.periods[axis] > 0) {
            let past = i64::from(axes[axis]) - i64::from(min[axis]);
            axes[axis] = min[axis] + past.rem_euclid(self.periods[axis].into()) as i32;
        }
        Some(axes.into()).filter(|&cell| self.bounds.contains(cell))
    }

    #[inline]
    pub fn moved(&self, cell: Cell, by: Offset) -> Option<Cell> {
        self.cell(self.shape.moved(cell, by))
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.shape.neighbours().filter_map(move |step| self.moved(cell, step))
    }

    /// The offset between two cells, the shorter way round.
    #[inline]
    pub fn offset(&self, from: Cell, to: Cell) -> Offset {
        let offset = self.shape.offset(from, to);
        if self.wraps() { self.shortened(offset) } else { offset }
    }

    fn shortened(&self, mut offset: Offset) -> Offset {
        let shorten = |value: i64, period: i64| match period {
            0 => value,
            _ => (value + period / 2).rem_euclid(period) - period / 2,
        };
        let periods = self.periods.map(i64::from);
        let Shape::Hex(hex) = self.shape else {
            return std::array::from_fn(|axis| shorten(offset[axis], periods[axis]));
        };
        // Counted in half cells, the distance along the lines is independent of that across them.
        let (along, across) = hex.axes();
        let halves = shorten(2 * offset[along] + offset[across], 2 * periods[along]);
        offset[across] = shorten(offset[across], periods[across]);
        offset[along] = (halves - offset[across]) / 2;
        offset
    }

    #[inline]
    pub fn distance(&self, metric: Metric, from: Cell, to: Cell) -> f64 {
        self.shape.measure(metric, self.offset(from, to))
    }

    /// How far apart two blocks are on each axis, the shorter way round.
    #[inline]
    pub fn gap(&self, a: Block, b: Block) -> Offset {
        let [a_min, a_max, b_min, b_max] =
            [a.min(), a.max(), b.min(), b.max()].map(|cell| cell.axes().map(i64::from));
        std::array::from_fn(|axis| {
            // The offsets from `b` to `a` run from `low` to `high`.
            let (low, high, period) =
                (a_min[axis] - b_max[axis], a_max[axis] - b_min[axis], i64::from(self.periods[axis]));
            if period == 0 {
                return low.max(-high).max(0);
            }
            let past = low.rem_euclid(period);
            past.min(period - past - (high - low)).max(0)
        })
    }

    /// The distance from the nearest cell that a mover of this size covers.
    #[inline]
    pub fn reach(&self, metric: Metric, at: Cell, size: u32, to: Cell) -> f64 {
        let offset =
            if size == 1 { self.offset(at, to) } else { self.gap(Block::of(at), Block::of(to).under(size)) };
        self.shape.measure(metric, offset)
    }

    /// The cells that a mover of this size covers; `None` for each that is off the grid.
    #[inline]
    pub fn cover(&self, at: Cell, size: u32) -> impl Iterator<Item = Option<Cell>> {
        let size = size as i32;
        (0..size * size).map(move |i| self.cell(Cell { x: at.x + i % size, y: at.y + i / size, z: at.z }))
    }

    /// Whether a step from this cell can cross a wrapped edge.
    #[inline]
    pub fn is_on_seam(&self, cell: Cell) -> bool {
        let (axes, min) = (cell.axes(), self.bounds.min().axes());
        let is_at_end =
            |axis: usize| axes[axis] == min[axis] || axes[axis] == min[axis] + self.periods[axis] - 1;
        self.wraps() && (0..3).any(|axis| self.periods[axis] > 0 && is_at_end(axis))
    }

    /// The cells of the grid that a block stands for, as blocks that don't overlap.
    #[inline]
    pub fn fold(&self, block: Block) -> impl Iterator<Item = Block> + use<> {
        let (topology, count) = (*self, if self.wraps() { 8 } else { 1 });
        (0..count).filter_map(move |part| {
            if count == 1 { block.intersection(topology.bounds) } else { topology.part(block, part) }
        })
    }

    /// Each bit of `part` picks, for one axis, the piece before the seam or the piece after it.
    fn part(&self, block: Block, part: usize) -> Option<Block> {
        let (mut low, mut high, min) = (block.min().axes(), block.max().axes(), self.bounds.min().axes());
        for axis in 0..3 {
            let (period, is_after) = (i64::from(self.periods[axis]), part >> axis & 1 == 1);
            if period == 0 {
                if is_after {
                    return None;
                }
                continue;
            }
            let length = (i64::from(high[axis]) - i64::from(low[axis]) + 1).min(period);
            let first = if length == period {
                0
            } else {
                (i64::from(low[axis]) - i64::from(min[axis])).rem_euclid(period)
            };
            let first = first - if is_after { period } else { 0 };
            (low[axis], high[axis]) = (min[axis] + first as i32, min[axis] + (first + length - 1) as i32);
        }
        Block { area: Rect::new(low, high), low: low[2], high: high[2] }.intersection(self.bounds)
    }

    /// Tables keep a voxel grid's floors one below another, with empty rows between them and an empty
    /// floor at each end. This is a cell's place there.
    #[inline]
    pub fn stacked(&self, cell: Cell) -> Cell {
        let floors = if self.shape == Shape::Voxel { cell.z - self.bounds.low + 1 } else { 0 };
        Cell::new(cell.x, cell.y + floors * self.floor_rows())
    }

    pub fn unstacked(&self, place: Cell) -> Cell {
        let floors = (place.y - self.bounds.min().y) / self.floor_rows();
        let z = if self.shape == Shape::Voxel { self.bounds.low + floors - 1 } else { 0 };
        Cell { x: place.x, y: place.y - floors * self.floor_rows(), z }
    }

    /// A cell's place in tables whose layout is that of the [stack](Self::stack).
    #[inline]
    pub fn index(&self, layout: Layout, cell: Cell) -> usize {
        layout.index(self.stacked(cell))
    }

    #[inline]
    pub fn cell_at(&self, layout: Layout, index: usize) -> Cell {
        let place = layout.cell(index);
        if self.shape == Shape::Voxel { self.unstacked(place) } else { place }
    }

    /// The area that the tables cover.
    pub fn stack(&self) -> Rect {
        let last = self.stacked(self.bounds.max().on_floor(self.bounds.high + 1));
        // One more row lets the rows around a voxel be read four cells wide.
        Rect::new(self.bounds.min(), (last.x, last.y + i32::from(self.shape == Shape::Voxel)))
    }

    #[inline]
    pub fn floor_rows(&self) -> i32 {
        self.bounds.area.height() as i32 + 1
    }
}
