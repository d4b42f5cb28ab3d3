//! Random maps, edits and rules.

use fastrand::Rng;
use tilepath::{Cell, Grid, Metric, Rect, WALL};

use crate::model::{Land, Law};

/// What one random world is like. Most of its cells are the same ground, so that jumps happen.
pub struct Dice {
    pub rng: Rng,
    pub bounds: Rect,
    ground: f64,
    weights: Vec<f64>,
    walls: f64,
    unevenness: f64,
}

impl Dice {
    pub fn new(seed: u64, width: std::ops::Range<i32>, height: std::ops::Range<i32>) -> Self {
        let mut rng = Rng::with_seed(seed);
        let origin = Cell::new(rng.i32(-20..5), rng.i32(-20..5));
        let mut size = [rng.i32(width), rng.i32(height)];
        rng.shuffle(&mut size);
        let bounds = Rect::new(origin, (origin.x + size[0] - 1, origin.y + size[1] - 1));
        let weights = match rng.usize(0..6) {
            0 => vec![1.0],
            1 => vec![1.0, 2.0, 3.0, 9.0],
            2 => vec![1.0, 0.1, 0.25, 2.5],
            3 => vec![1.0, 0.001, 1e6, 1e8, 1e-30, 1e30],
            4 => vec![7.0, 10.0, 30.0],
            _ => (0..50).map(|_| 1.0 + rng.f64() / 100.0).collect(),
        };
        let walls = rng.choice([0.0, 0.002, 0.02, 0.1, 0.2, 0.35]).unwrap();
        let unevenness = rng.choice([0.0, 0.0, 0.003, 0.03, 0.3, 1.0]).unwrap();
        Self { rng, bounds, ground: weights[0], weights, walls, unevenness }
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.f64() < probability
    }

    pub fn pick<V: Copy>(&mut self, values: &[V]) -> V {
        values[self.rng.usize(..values.len())]
    }

    pub fn grid(&mut self) -> Grid<Land> {
        let grid = Grid::from_fn(self.bounds.width(), self.bounds.height(), |_| {
            self.land(self.walls, self.unevenness)
        });
        let mut grid = grid.unwrap().with_origin(self.bounds.min()).unwrap();
        for _ in 0..self.rng.usize(0..5) {
            self.edit(&mut grid);
        }
        grid
    }

    fn land(&mut self, walls: f64, unevenness: f64) -> Land {
        let other = self.weights[self.rng.usize(..self.weights.len())];
        let weight = if self.chance(unevenness) { other } else { self.ground };
        Land {
            weight: if self.chance(walls) { WALL } else { weight },
            height: if self.chance(unevenness) { self.rng.i32(0..4) } else { 0 },
            crowd: if self.chance(0.01 + unevenness / 8.0) { self.rng.u8(1..3) } else { 0 },
            danger: if self.chance(unevenness) { self.pick(&[0.1, 0.5, 4.0]) } else { 0.0 },
        }
    }

    /// Changes a cell, a line or a block.
    pub fn edit(&mut self, grid: &mut Grid<Land>) {
        let (cell, land) = (self.cell(), self.land(0.5, self.unevenness.min(0.01) * 50.0));
        let area = match self.rng.usize(0..8) {
            0 => Rect::new(cell, (self.cell().x, cell.y)),
            1 => Rect::new(cell, (cell.x, self.cell().y)),
            2 => self.area(),
            _ => return assert!(grid.set(cell, land).is_ok()),
        };
        grid.edit(area, |_, tile| *tile = land);
    }

    pub fn cell(&mut self) -> Cell {
        let (min, max) = (self.bounds.min(), self.bounds.max());
        Cell::new(self.rng.i32(min.x..=max.x), self.rng.i32(min.y..=max.y))
    }

    fn radius(&mut self) -> u32 {
        let largest = self.pick(&[1, 3, self.bounds.width().min(self.bounds.height()) as u32 / 3]);
        self.rng.u32(0..=largest)
    }

    fn area(&mut self) -> Rect {
        Rect::around(self.cell(), self.radius())
    }

    pub fn law(&mut self) -> Law {
        let (dx, dy) = self.pick(&[(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1)]);
        let (at, flag) = (self.cell(), self.chance(0.3));
        match self.rng.usize(0..14) {
            0..=3 => {
                let metric = self.pick(&[Metric::Manhattan, Metric::Chebyshev, Metric::Euclidean]);
                Law::Avoid { at, radius: self.radius(), metric, escape: flag }
            }
            4 => Law::Height { max: self.rng.i32(2..4), climb: self.rng.i32(0..3), drop: self.rng.i32(1..4) },
            5 => Law::Occupancy { capacity: self.rng.u8(1..3) },
            6 => Law::Toll,
            7 => Law::Shy { dx: dx * self.rng.i32(1..6), dy: dy * self.rng.i32(1..6) },
            8 => Law::Current { area: self.area(), dx, dy },
            9 => Law::Zone { area: self.area(), toll: self.pick(&[0.01, 1.0, 50.0]) },
            10 if flag => Law::Leash { length: self.rng.u32(0..2 * self.bounds.width() as u32) },
            _ => Law::Fence { from: at, to: Cell::new(at.x + dx, at.y + dy), one_way: flag },
        }
    }

    pub fn laws(&mut self) -> Vec<Law> {
        let count = self.pick(&[0, 0, 0, 1, 1, 2, 4, 12]);
        (0..count).map(|_| self.law()).collect()
    }
}
