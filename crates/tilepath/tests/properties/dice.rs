//! Random maps, edits and rules.

use fastrand::Rng;
use tilepath::{Axis, Cell, Diagonals, Gravity, Grid, Hex, Metric, Rect, Shape, WALL};

use crate::laws::{Land, Law};
use crate::model::{Mover, Question};

/// What one random world is like. Most of its cells are the same ground, so that jumps happen.
pub struct Dice {
    pub rng: Rng,
    pub bounds: Rect,
    shape: Shape,
    floors: std::ops::Range<i32>,
    has_links: bool,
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
        let hex = Shape::Hex(rng.choice([Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ]).unwrap());
        let shape = rng.choice([Shape::Square, Shape::Square, Shape::Square, hex, Shape::Voxel]).unwrap();
        let mut floors = 0..1;
        if shape == Shape::Voxel {
            let low = rng.i32(-2..3);
            (floors, size) = (low..low + rng.i32(1..9), size.map(|side| side.min(side.isqrt() + 3)));
        }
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
        let has_links = rng.u8(..6) == 0;
        Self { rng, bounds, shape, floors, has_links, ground: weights[0], weights, walls, unevenness }
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.f64() < probability
    }

    pub fn pick<V: Copy>(&mut self, values: &[V]) -> V {
        values[self.rng.usize(..values.len())]
    }

    pub fn grid(&mut self) -> Grid<Land> {
        let (width, height, depth, shape) =
            (self.bounds.width(), self.bounds.height(), self.floors.len(), self.shape);
        let land = |_| self.land(self.walls, self.unevenness);
        let grid = match shape {
            Shape::Square => Grid::from_fn(width, height, land),
            Shape::Hex(layout) => Grid::from_fn(width, height, land).unwrap().with_hexes(layout),
            Shape::Voxel => Grid::voxels_from_fn(width, height, depth, land),
        };
        let mut grid = grid.unwrap().with_origin(self.bounds.min().on_floor(self.floors.start)).unwrap();
        let wraps = self.chance(0.2);
        for axis in [Axis::X, Axis::Y, Axis::Z] {
            if wraps && self.chance(0.6) {
                grid = grid.clone().with_wrap(axis).unwrap_or(grid);
            }
        }
        for _ in 0..if self.has_links { self.pick(&[0, 1, 1, 3, 3, 12, 12, 130]) } else { 0 } {
            self.link(&mut grid);
        }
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

    fn link(&mut self, grid: &mut Grid<Land>) {
        let cost = self.pick(&[0.0, 0.5, 1.0, 3.0, 20.0]);
        grid.add_link(self.cell(), self.cell(), cost).unwrap();
    }

    /// Changes a cell, a line, a block or a link.
    pub fn edit(&mut self, grid: &mut Grid<Land>) {
        if self.has_links && self.chance(0.15) {
            let old = self.rng.choice(grid.links().collect::<Vec<_>>()).filter(|_| self.chance(0.5));
            return match old {
                Some((from, to, cost)) => assert_eq!(grid.remove_link(from, to), Some(cost)),
                None => self.link(grid),
            };
        }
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
            .on_floor(self.rng.i32(self.floors.clone()))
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
            _ => Law::Fence { from: at, to: Cell { x: at.x + dx, y: at.y + dy, ..at }, one_way: flag },
        }
    }

    pub fn laws(&mut self) -> Vec<Law> {
        let count = self.pick(&[0, 0, 0, 1, 1, 2, 4, 12]);
        (0..count).map(|_| self.law()).collect()
    }

    pub fn mover(&mut self, grid: &Grid<Land>) -> Mover {
        let sqrt_2 = std::f64::consts::SQRT_2;
        let gravity =
            Gravity { jump: self.rng.u8(0..3), fall: self.rng.u8(0..4), headroom: self.rng.u8(1..4) };
        Mover {
            diagonals: self.pick(&Diagonals::ALL),
            diagonal_cost: self.pick(&[sqrt_2, sqrt_2, 1.0, 1.4, 1.5, 2.0]),
            size: if matches!(self.shape, Shape::Hex(_)) { 1 } else { self.pick(&[1, 1, 1, 1, 1, 2, 2, 3]) },
            gravity: (self.shape == Shape::Voxel && !grid.wraps(Axis::Z) && self.chance(0.4))
                .then_some(gravity),
        }
    }

    /// A cell that is more often one that a mover can be at.
    fn place(&mut self, grid: &Grid<Land>, mover: Mover) -> Cell {
        let mut cell = self.cell();
        while mover.gravity.is_some()
            && grid.get(cell.on_floor(cell.z - 1)).is_some_and(|land| land.weight != WALL)
        {
            cell.z -= 1;
        }
        if grid.get(cell).unwrap().weight == WALL && self.chance(0.4) {
            self.place(grid, mover)
        } else {
            cell
        }
    }

    /// A question for a path.
    pub fn question(&mut self, grid: &Grid<Land>, mover: Mover) -> Question {
        let (start, count) = (self.place(grid, mover), self.pick(&[1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 20, 0]));
        let goals: Vec<Cell> = (0..count).map(|_| self.place(grid, mover)).collect();
        let wraps = [Axis::X, Axis::Y, Axis::Z].iter().any(|&axis| grid.wraps(axis));
        let beside = grid.neighbours(start).filter(|cell| cell.z == start.z).collect::<Vec<_>>();
        Question {
            starts: vec![start],
            within: if count > 0 { self.pick(&[0, 0, 0, 0, 0, 0, 1, 2, 5]) } else { 0 },
            // Halfway round a wrapped axis, there are two lines of sight.
            in_sight: !wraps && self.chance(0.4),
            closest: count > 0 && self.chance(0.25),
            goals,
            laws: self.laws(),
            blocked_start: self.chance(0.4),
            blocked_goal: self.chance(0.4) && count > 0,
            turn_cost: self.pick(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.3, 5.0]),
            facing: self.rng.choice(beside).filter(|_| self.chance(0.5)),
            max_cost: if self.chance(0.12) {
                self.ground * self.pick(&[0.0, 3.0, 7.3, 20.0])
            } else {
                f64::INFINITY
            },
        }
    }
}
