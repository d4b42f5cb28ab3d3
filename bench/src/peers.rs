//! The other crates, each used as its own documentation suggests.

use std::f64::consts::SQRT_2;

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use pathfinding::prelude::{astar, dijkstra_all};
use tilepath::{Cell, Diagonals, Grid, Terrain};

use crate::case::Trip;

type Place = (i32, i32);

/// The `pathfinding` crate wants integer costs. Their ratio is within 1e-7 of √2.
const SIDE_STEP: u32 = 2378;
const CORNER_STEP: u32 = 3363;

/// The `pathfinding` crate's A*, with eight directions and no corner cutting. It is the unit of speed.
pub struct Yardstick {
    size: (u32, u32),
    /// Whole weights, with 0 for a wall.
    weights: Vec<u8>,
}

impl Yardstick {
    pub fn new(grid: &Grid) -> Self {
        let weights =
            grid.tiles().iter().map(|tile| if tile.is_wall() { 0 } else { tile.weight() as u8 }).collect();
        Self { size: (grid.width() as u32, grid.height() as u32), weights }
    }

    fn at(&self, x: i32, y: i32) -> u32 {
        let (x, y, (width, height)) = (x as u32, y as u32, self.size);
        if x < width && y < height { self.weights[(y * width + x) as usize].into() } else { 0 }
    }

    fn steps(&self, (x, y): Place) -> impl Iterator<Item = (Place, u32)> {
        const OFFSETS: &[Place] = &[(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        OFFSETS.iter().filter_map(move |&(dx, dy)| {
            let to = (x + dx, y + dy);
            match self.at(to.0, to.1) {
                0 => None,
                weight if dx == 0 || dy == 0 => Some((to, weight * SIDE_STEP)),
                weight => {
                    (self.at(to.0, y) != 0 && self.at(x, to.1) != 0).then_some((to, weight * CORNER_STEP))
                }
            }
        })
    }

    pub fn cost(&self, (start, goal): Trip) -> Option<f64> {
        let (_, cost) = astar(
            &start.into(),
            |&place| self.steps(place),
            |&place| octile(place, goal),
            |&place| goal == place,
        )?;
        Some(f64::from(cost) / f64::from(SIDE_STEP))
    }

    /// A node is a place and the direction of arrival.
    pub fn cost_with_turns(&self, (start, goal): Trip, turn_cost: u32) -> Option<f64> {
        let steps = |&(from, heading): &(Place, (i8, i8))| {
            self.steps(from).map(move |(to, cost)| {
                let next = ((to.0 - from.0) as i8, (to.1 - from.1) as i8);
                (
                    (to, next),
                    cost + if heading == (0, 0) || heading == next { 0 } else { turn_cost * SIDE_STEP },
                )
            })
        };
        let (_, cost) =
            astar(&(start.into(), (0, 0)), steps, |node| octile(node.0, goal), |node| goal == node.0)?;
        Some(f64::from(cost) / f64::from(SIDE_STEP))
    }

    /// On hexes whose odd rows are shifted right.
    pub fn cost_on_hexes(&self, (start, goal): Trip) -> Option<f64> {
        let steps = |&(x, y): &Place| {
            let left = x - 1 + (y & 1);
            let ends =
                [(x - 1, y), (x + 1, y), (left, y - 1), (left + 1, y - 1), (left, y + 1), (left + 1, y + 1)];
            ends.into_iter().map(|to| (to, self.at(to.0, to.1))).filter(|&(_, weight)| weight != 0)
        };
        let estimate = |&(x, y): &Place| {
            let (q, r) = (x - (y >> 1) - (goal.x - (goal.y >> 1)), y - goal.y);
            q.abs().max(r.abs()).max((q + r).abs()) as u32
        };
        astar(&start.into(), steps, estimate, |&place| goal == place).map(|(_, cost)| cost.into())
    }

    /// Finds the distance to every cell, and returns how many there are.
    pub fn field(&self, from: Cell) -> usize {
        dijkstra_all(&from.into(), |&place| self.steps(place)).len()
    }
}

fn octile((x, y): Place, goal: Cell) -> u32 {
    let (dx, dy) = (x.abs_diff(goal.x), y.abs_diff(goal.y));
    CORNER_STEP * dx.min(dy) + SIDE_STEP * dx.abs_diff(dy)
}

/// The `pathfinding` crate's A* among voxels, with 26 directions and no corner cutting.
pub struct VoxelYardstick {
    /// With a border of walls.
    is_open: Vec<bool>,
    /// Each step's offset, that in `is_open`, and its cost.
    steps: Vec<([i32; 3], isize, u32)>,
    /// For each step, the straighter steps whose ends its bounding box holds, itself included, as bits.
    boxes: Vec<u32>,
    strides: [isize; 3],
}

impl VoxelYardstick {
    /// Their ratios are within 4e-7 of √2 and √3.
    const LENGTHS: [u32; 4] = [0, 1_000_000, 1_414_214, 1_732_051];

    pub fn new(grid: &Grid) -> Self {
        let (row, rows) = (grid.width() + 2, grid.height() + 2);
        let strides = [1, row as isize, (row * rows) as isize];
        let offsets: Vec<[i32; 3]> =
            (0..27).filter(|&i| i != 13).map(|i| [i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1]).collect();
        let step = |&by: &[i32; 3]| {
            (
                by,
                (0..3).map(|i| by[i] as isize * strides[i]).sum(),
                Self::LENGTHS[by.iter().filter(|&&part| part != 0).count()],
            )
        };
        let holds = |by: &[i32; 3]| {
            (0..26)
                .filter(|&other| (0..3).all(|i| [0, by[i]].contains(&offsets[other][i])))
                .map(|other| 1 << other)
                .sum()
        };
        let mut peer = Self {
            is_open: vec![false; row * rows * (grid.depth() + 2)],
            steps: offsets.iter().map(step).collect(),
            boxes: offsets.iter().map(holds).collect(),
            strides,
        };
        for (cell, tile) in grid.cells().zip(grid.tiles()) {
            let index = peer.index([cell.x, cell.y, cell.z]);
            peer.is_open[index] = !tile.is_wall();
        }
        peer
    }

    fn index(&self, place: [i32; 3]) -> usize {
        (0..3).map(|i| (place[i] as isize + 1) * self.strides[i]).sum::<isize>() as usize
    }

    pub fn cost(&self, (start, goal): Trip) -> Option<f64> {
        let [start, goal] = [start, goal].map(|cell| [cell.x, cell.y, cell.z]);
        let steps = |&from: &[i32; 3]| {
            let index = self.index(from);
            let open: u32 = self
                .steps
                .iter()
                .enumerate()
                .map(|(i, step)| u32::from(self.is_open[index.wrapping_add_signed(step.1)]) << i)
                .sum();
            let allowed =
                self.steps.iter().zip(&self.boxes).filter(move |&(_, needed)| open & needed == *needed);
            allowed.map(move |(&(by, _, cost), _)| ([0, 1, 2].map(|i| from[i] + by[i]), cost))
        };
        let estimate = |from: &[i32; 3]| {
            let [x, y, z] = [0, 1, 2].map(|i| from[i].abs_diff(goal[i]));
            let (most, least) = (x.max(y).max(z), x.min(y).min(z));
            let middle = x + y + z - most - least;
            Self::LENGTHS[3] * least
                + Self::LENGTHS[2] * (middle - least)
                + Self::LENGTHS[1] * (most - middle)
        };
        astar(&start, steps, estimate, |&place| place == goal)
            .map(|(_, cost)| f64::from(cost) / f64::from(Self::LENGTHS[1]))
    }
}

/// The `grid_pathfinding` crate's jump point search, which knows walls only.
pub struct GridPathfinding(PathingGrid);

impl GridPathfinding {
    /// Its diagonal is 99/70, so its paths may be this much longer than the shortest.
    pub const TOLERANCE: f64 = 1e-4;

    /// `None` for the modes that the crate doesn't have.
    pub fn new(grid: &Grid, diagonals: Diagonals) -> Option<Self> {
        let mut peer = PathingGrid::new(grid.width(), grid.height(), false);
        peer.allow_diagonal_move = match diagonals {
            Diagonals::Never => false,
            Diagonals::Always => true,
            Diagonals::BothFree | Diagonals::OneFree => return None,
        };
        for (cell, _) in grid.bounds().cells().zip(grid.tiles()).filter(|(_, tile)| tile.is_wall()) {
            peer.set(cell.x, cell.y, true);
        }
        peer.initialize();
        peer.generate_components();
        Some(Self(peer))
    }

    pub fn cost(&self, (start, goal): Trip) -> Option<f64> {
        let [start, goal] = [start, goal].map(|cell| Point::new(cell.x, cell.y));
        let waypoints = self.0.get_waypoints_single_goal(start, goal, false)?;
        let diagonal = if self.0.allow_diagonal_move { SQRT_2 } else { 2.0 };
        let length = |pair: &[Point]| {
            let (dx, dy) = (pair[0].x.abs_diff(pair[1].x), pair[0].y.abs_diff(pair[1].y));
            diagonal * f64::from(dx.min(dy)) + f64::from(dx.abs_diff(dy))
        };
        Some(waypoints.windows(2).map(length).sum())
    }
}
