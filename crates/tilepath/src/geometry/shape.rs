use super::{Cell, Point};

/// The way from one cell to another, in coordinates in which a direction is the same everywhere:
/// axial ones for hexes, and plain ones otherwise.
pub(crate) type Offset = [i64; 3];

/// What a grid's cells are, and so which of them are adjacent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Squares, with four neighbours at the sides and four at the corners.
    #[default]
    Square,
    /// Hexagons, with six neighbours.
    Hex(Hex),
    /// Cubes, with 6 neighbours at the faces and 20 at the edges and corners.
    Voxel,
}

/// How hexes are laid out in columns and rows. Odd and even go by a cell's own coordinates, whatever
/// the grid's origin.
///
/// ```
/// use tilepath::Hex;
/// assert_eq!(Hex::OddR.to_axial((2, 3)), (1, 3));
/// assert_eq!(Hex::OddR.to_cell(1, 3), (2, 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hex {
    /// Pointed tops; odd rows are shifted right.
    OddR,
    /// Pointed tops; even rows are shifted right.
    EvenR,
    /// Flat tops; odd columns are shifted down.
    OddQ,
    /// Flat tops; even columns are shifted down.
    EvenQ,
}

impl Hex {
    /// A cell's axial coordinates `(q, r)`, in which each of the six steps is the same everywhere.
    #[inline]
    pub fn to_axial(self, cell: impl Into<Cell>) -> (i32, i32) {
        let [q, r, _] = Shape::Hex(self).place(cell.into());
        (q as i32, r as i32)
    }

    /// The cell at these axial coordinates.
    #[inline]
    pub fn to_cell(self, q: i32, r: i32) -> Cell {
        Shape::Hex(self).cell([q.into(), r.into(), 0])
    }

    /// The axis along which lines are shifted, and the other.
    #[inline]
    pub(super) fn axes(self) -> (usize, usize) {
        if matches!(self, Self::OddR | Self::EvenR) { (0, 1) } else { (1, 0) }
    }

    /// How far an axial coordinate lags behind the plain one.
    #[inline]
    fn lag(self, [x, y]: [i64; 2]) -> [i64; 2] {
        let up = i64::from(matches!(self, Self::EvenR | Self::EvenQ));
        if self.axes().0 == 0 { [(y + up) >> 1, 0] } else { [0, (x + up) >> 1] }
    }
}

/// A way to measure the distance between two cells, and so the shape of a zone. On hexes, the first
/// two both count steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Columns plus rows (plus floors): a diamond.
    #[default]
    Manhattan,
    /// The largest of those: a square.
    Chebyshev,
    /// As the crow flies: a disc.
    Euclidean,
}

impl Metric {
    /// The distance between the centres of two square cells or voxels. For hexes and wrapped grids,
    /// use [`Grid::distance`](crate::Grid::distance).
    ///
    /// ```
    /// use tilepath::Metric;
    /// assert_eq!(Metric::Manhattan.distance((0, 0), (3, -4)), 7.0);
    /// assert_eq!(Metric::Chebyshev.distance((0, 0), (3, -4)), 4.0);
    /// assert_eq!(Metric::Euclidean.distance((0, 0), (3, -4)), 5.0);
    /// ```
    #[inline]
    pub fn distance(self, a: impl Into<Cell>, b: impl Into<Cell>) -> f64 {
        Shape::Voxel.measure(self, Shape::Voxel.offset(a.into(), b.into()))
    }
}

impl Shape {
    /// The centre of a cell. Adjacent hexes are 1 apart, and the centre of `(0, 0)` is at zero.
    ///
    /// ```
    /// use tilepath::{Hex, Shape};
    /// assert_eq!(Shape::Hex(Hex::OddR).centre((2, 1)), (2.5, 0.75_f64.sqrt()));
    /// ```
    pub fn centre(self, cell: impl Into<Cell>) -> Point {
        let mut place = self.place(cell.into()).map(|value| value as f64);
        if let Self::Hex(hex) = self {
            let (along, across) = hex.axes();
            place[along] += place[across] / 2.0;
            place[across] *= 0.75_f64.sqrt();
        }
        Point { x: place[0], y: place[1], z: place[2] }
    }

    /// The cell whose [centre](Self::centre) is nearest to a point, such as the mouse's.
    ///
    /// ```
    /// use tilepath::{Hex, Shape};
    /// assert_eq!(Shape::Hex(Hex::OddR).nearest((2.3, 0.6)), (2, 1));
    /// ```
    pub fn nearest(self, point: impl Into<Point>) -> Cell {
        let Point { x, y, z } = point.into();
        let mut place = [x, y, if self == Self::Voxel { z } else { 0.0 }];
        if let Self::Hex(hex) = self {
            // Axial coordinates and this third sum to zero. The one that rounds worst follows from the others.
            let (along, across) = hex.axes();
            place[across] /= 0.75_f64.sqrt();
            place[along] -= place[across] / 2.0;
            place[2] = -place[0] - place[1];
            let error = |axis: usize| (place[axis].round() - place[axis]).abs();
            let worst = (0..3).max_by(|&a, &b| error(a).total_cmp(&error(b))).unwrap_or(2);
            place[worst] = -place[(worst + 1) % 3].round() - place[(worst + 2) % 3].round();
            place[2] = 0.0;
        }
        self.cell(place.map(|value| (value.round() as i32).into()))
    }

    #[inline]
    pub(crate) fn is_hex(self) -> bool {
        matches!(self, Self::Hex(_))
    }

    #[inline]
    fn place(self, cell: Cell) -> Offset {
        let [x, y, z] = cell.axes().map(i64::from);
        let lag = if let Self::Hex(hex) = self { hex.lag([x, y]) } else { [0, 0] };
        [x - lag[0], y - lag[1], z]
    }

    #[inline]
    fn cell(self, [x, y, z]: Offset) -> Cell {
        let lag = if let Self::Hex(hex) = self { hex.lag([x, y]) } else { [0, 0] };
        [x + lag[0], y + lag[1], z].map(|value| value as i32).into()
    }

    #[inline]
    pub(crate) fn offset(self, from: Cell, to: Cell) -> Offset {
        let (from, to) = (self.place(from), self.place(to));
        [to[0] - from[0], to[1] - from[1], to[2] - from[2]]
    }

    #[inline]
    pub(crate) fn moved(self, cell: Cell, by: Offset) -> Cell {
        let from = self.place(cell);
        self.cell([from[0] + by[0], from[1] + by[1], from[2] + by[2]])
    }

    /// The fewest steps that cover an offset, with diagonals.
    #[inline]
    pub(crate) fn steps(self, [x, y, z]: Offset) -> i64 {
        x.abs().max(y.abs()).max(if self.is_hex() { x + y } else { z }.abs())
    }

    #[inline]
    pub(crate) fn measure(self, metric: Metric, offset: Offset) -> f64 {
        let [x, y, z] = offset.map(|value| value as f64);
        match metric {
            // Not `hypot`, whose last digit differs between platforms.
            Metric::Euclidean => (x * x + y * y + if self.is_hex() { x * y } else { z * z }).sqrt(),
            Metric::Manhattan if !self.is_hex() => x.abs() + y.abs() + z.abs(),
            _ => self.steps(offset) as f64,
        }
    }

    /// How many faces a step crosses: 1 for a straight step, and 2 or 3 for a diagonal.
    #[inline]
    pub(crate) fn faces(self, step: Offset) -> usize {
        if self.is_hex() { 1 } else { step.iter().filter(|&&part| part != 0).count() }
    }

    /// The steps to every adjacent cell.
    pub(crate) fn neighbours(self) -> impl Iterator<Item = Offset> + Clone {
        let all = if self == Self::Voxel { 0..27 } else { 9..18 };
        all.map(|i| [i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1]).filter(move |&step| self.steps(step) == 1)
    }
}
