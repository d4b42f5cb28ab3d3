//! The model's geometry, worked out from the definitions and not from the library's.

use tilepath::{Axis, Cell, Grid, Hex, Metric, Shape};

use crate::laws::Land;

#[derive(Clone, Copy)]
pub struct Space<'a>(pub &'a Grid<Land>);

pub fn plus(cell: Cell, [x, y, z]: [i32; 3]) -> Cell {
    Cell { x: cell.x + x, y: cell.y + y, z: cell.z + z }
}

impl Space<'_> {
    fn periods(self) -> [i32; 3] {
        let sides = [(Axis::X, self.0.width()), (Axis::Y, self.0.height()), (Axis::Z, self.0.depth())];
        sides.map(|(axis, side)| if self.0.wraps(axis) { side as i32 } else { 0 })
    }

    /// The cell of the grid that `cell` stands for.
    pub fn fold(self, cell: Cell) -> Option<Cell> {
        let (origin, [width, height, depth]) = (self.0.origin(), self.periods());
        let fold = |value: i32, low: i32, period: i32| {
            if period == 0 { value } else { low + (value - low).rem_euclid(period) }
        };
        let cell = Cell {
            x: fold(cell.x, origin.x, width),
            y: fold(cell.y, origin.y, height),
            z: fold(cell.z, origin.z, depth),
        };
        self.0.contains(cell).then_some(cell)
    }

    /// A cell, and those that stand for it up to so many laps away.
    pub fn images(self, cell: Cell, laps: i32) -> impl Iterator<Item = Cell> {
        let periods = self.periods();
        let shifts = move |axis: usize| {
            (-laps..=laps)
                .filter(move |&lap| lap == 0 || periods[axis] > 0)
                .map(move |lap| lap * periods[axis])
        };
        shifts(0)
            .flat_map(move |x| shifts(1).flat_map(move |y| shifts(2).map(move |z| plus(cell, [x, y, z]))))
    }

    pub fn is_hex(self) -> bool {
        matches!(self.0.shape(), Shape::Hex(_))
    }

    /// A cell's centre in half cells, where the lines of hexes count as a whole cell apart.
    fn halves(self, Cell { x, y, z }: Cell) -> [i32; 3] {
        match self.0.shape() {
            Shape::Hex(Hex::OddR) => [2 * x + (y & 1), 2 * y, 0],
            Shape::Hex(Hex::EvenR) => [2 * x - (y & 1), 2 * y, 0],
            Shape::Hex(Hex::OddQ) => [2 * y + (x & 1), 2 * x, 0],
            Shape::Hex(Hex::EvenQ) => [2 * y - (x & 1), 2 * x, 0],
            _ => [2 * x, 2 * y, 2 * z],
        }
    }

    /// The way from one cell to another, with no wrapping. Equal ways are one direction.
    pub fn way(self, a: Cell, b: Cell) -> [i32; 3] {
        let (a, b) = (self.halves(a), self.halves(b));
        [b[0] - a[0], b[1] - a[1], b[2] - a[2]]
    }

    /// 16 times the square of a distance, which is a whole number in every metric, with no wrapping.
    fn flat_squared(self, metric: Metric, a: Cell, b: Cell) -> i32 {
        let [x, y, z] = self.way(a, b).map(i32::abs);
        match (metric, self.is_hex()) {
            (Metric::Euclidean, true) => 4 * x * x + 3 * y * y,
            (_, true) => (2 * y + (2 * x - y).max(0)).pow(2),
            (Metric::Euclidean, false) => 4 * (x * x + y * y + z * z),
            (Metric::Manhattan, false) => 4 * (x + y + z).pow(2),
            (Metric::Chebyshev, false) => 4 * x.max(y).max(z).pow(2),
        }
    }

    pub fn squared(self, metric: Metric, a: Cell, b: Cell) -> i32 {
        self.images(b, 1).map(|b| self.flat_squared(metric, a, b)).min().unwrap()
    }

    pub fn is_within(self, metric: Metric, a: Cell, b: Cell, radius: u32) -> bool {
        self.squared(metric, a, b) <= 16 * (radius * radius) as i32
    }

    /// The cells one step from `cell` by this metric, before any folding.
    pub fn around(self, cell: Cell, metric: Metric) -> impl Iterator<Item = Cell> {
        let cube = if self.0.shape() == Shape::Voxel { 0..27 } else { 9..18 };
        cube.map(move |i| plus(cell, [i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1]))
            .filter(move |&other| self.flat_squared(metric, cell, other) == 16)
    }

    /// The cells that the line between two centres touches: those with no nearer centre to some point of it.
    pub fn touched(self, a: Cell, b: Cell) -> Vec<Cell> {
        let dot = |u: [i32; 3], v: [i32; 3]| {
            f64::from(4 * u[0] * v[0] + if self.is_hex() { 3 } else { 4 } * u[1] * v[1] + 4 * u[2] * v[2])
        };
        let touches = |&cell: &Cell| {
            let (mut first, mut last) = (0.0_f64, 1.0_f64);
            for face in self.around(cell, Metric::Manhattan).map(|other| self.way(cell, other)) {
                let (room, speed) =
                    (dot(face, face) / 2.0 - dot(face, self.way(cell, a)), dot(face, self.way(a, b)));
                if speed > 0.0 {
                    last = last.min(room / speed);
                } else if speed < 0.0 {
                    first = first.max(room / speed);
                } else if room < 0.0 {
                    return false;
                }
            }
            first <= last
        };
        let area = tilepath::Rect::new(a, b).grown(1);
        (a.z.min(b.z)..=a.z.max(b.z))
            .flat_map(|z| area.cells().map(move |cell| cell.on_floor(z)))
            .filter(touches)
            .collect()
    }
}

/// Every way from one cell to another that puts one coordinate right at a time.
pub fn detours(a: Cell, b: Cell) -> Vec<Vec<Cell>> {
    let firsts = [Cell { x: b.x, ..a }, Cell { y: b.y, ..a }, Cell { z: b.z, ..a }]
        .into_iter()
        .filter(|&via| via != a);
    let ways: Vec<Vec<Cell>> =
        firsts.flat_map(|via| detours(via, b)).map(|rest| [vec![a], rest].concat()).collect();
    if a == b { vec![vec![a]] } else { ways }
}
