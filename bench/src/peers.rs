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
        let estimate = |&(x, y): &Place| {
            let (dx, dy) = (x.abs_diff(goal.x), y.abs_diff(goal.y));
            CORNER_STEP * dx.min(dy) + SIDE_STEP * dx.abs_diff(dy)
        };
        let (_, cost) = astar(&start.into(), |&place| self.steps(place), estimate, |&place| goal == place)?;
        Some(f64::from(cost) / f64::from(SIDE_STEP))
    }

    /// Finds the distance to every cell, and returns how many there are.
    pub fn field(&self, from: Cell) -> usize {
        dijkstra_all(&from.into(), |&place| self.steps(place)).len()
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
