//! The `pathfinding` crate on a trial's graph.

use std::collections::HashMap;
use std::hint::black_box;

use pathfinding::prelude::{astar, dijkstra_all, dijkstra_reach};
use tilepath::{Axis, Cell, Rect, Shape, Terrain, Tile, WALL};

use super::trial::{Find, Step, Trial};
use crate::peers::{VoxelYardstick, Yardstick};

type Place = (i32, i32);

/// The crate wants integer costs, so they are counted in this many parts.
const PARTS: f64 = 1e8;

pub enum Peer {
    Flat(Yardstick, Squares),
    Voxels(VoxelYardstick),
}

impl Peer {
    pub fn new(trial: &Trial) -> Self {
        match trial.grid.shape() {
            Shape::Voxel => Self::Voxels(VoxelYardstick::new(&trial.grid)),
            _ => Self::Flat(Yardstick::new(&trial.grid), Squares::new(trial)),
        }
    }

    /// Gives a path's cost, or 0. `None` for a question that the crate has no call for.
    pub fn take(&mut self, trial: &Trial, step: &Step) -> Option<f64> {
        let cost = match (self, step) {
            (Self::Voxels(peer), Step::Find(find)) => peer.cost((find.from, find.goals[0])),
            (Self::Flat(peer, _), Step::Find(find)) if trial.grid.shape() != Shape::Square => {
                peer.cost_on_hexes((find.from, find.goals[0]))
            }
            (Self::Flat(peer, _), Step::Find(find)) if find.turn_cost > 0 => {
                peer.cost_with_turns((find.from, find.goals[0]), find.turn_cost)
            }
            (Self::Flat(_, peer), Step::Find(find)) => peer.find(find).map(|cost| cost as f64 / PARTS),
            (Self::Flat(_, peer), &Step::Set(cell, tile)) => {
                peer.weights[(cell.y * peer.side + cell.x) as usize] = tile.weight();
                None
            }
            (Self::Flat(_, peer), &Step::Range(from, budget)) => {
                let reach = dijkstra_reach(&from.into(), |&place| peer.steps(place, None));
                black_box(reach.take_while(|node| node.total_cost as f64 <= budget * PARTS).count());
                None
            }
            (Self::Flat(peer, _), &Step::Field(goal)) => {
                black_box(peer.field(goal));
                None
            }
            _ => return None,
        };
        Some(cost.unwrap_or(0.0))
    }
}

pub struct Squares {
    side: i32,
    size: i32,
    wraps: bool,
    diagonal: f64,
    lightest: f64,
    /// By position, as is whether a fence stands to its right.
    weights: Vec<f64>,
    fences: Vec<bool>,
    links: HashMap<Place, Vec<(Place, u64)>>,
}

impl Squares {
    fn new(trial: &Trial) -> Self {
        let (grid, size) = (&trial.grid, trial.size as i32);
        let weigh = |at: Cell| {
            let cover = Rect::new(at, (at.x + size - 1, at.y + size - 1)).cells();
            cover.map(|cell| grid.get(cell).map_or(WALL, Tile::weight)).fold(0.0, f64::max)
        };
        let (weights, side): (Vec<f64>, _) = (grid.cells().map(weigh).collect(), grid.width() as i32);
        let (mut fences, mut links) = (vec![false; weights.len()], HashMap::<_, Vec<_>>::new());
        trial.fences.iter().for_each(|cell| fences[(cell.y * side + cell.x) as usize] = true);
        for (from, to, cost) in grid.links().filter(|link| weigh(link.1) < WALL) {
            links.entry(from.into()).or_default().push((to.into(), (cost * PARTS) as u64));
        }
        let (lightest, wraps) = (weights.iter().copied().fold(WALL, f64::min), grid.wraps(Axis::X));
        Self { side, size, wraps, diagonal: trial.diagonal_cost, lightest, weights, fences, links }
    }

    fn weight(&self, (x, y): Place, avoid: Option<(Cell, u32)>) -> Option<f64> {
        let is_avoided = avoid.is_some_and(|(at, radius)| x.abs_diff(at.x) + y.abs_diff(at.y) <= radius);
        let is_inside = (0..self.side).contains(&x) && (0..self.side).contains(&y);
        (is_inside && !is_avoided)
            .then(|| self.weights[(y * self.side + x) as usize])
            .filter(|&weight| weight < WALL)
    }

    fn steps(
        &self,
        (x, y): Place,
        avoid: Option<(Cell, u32)>,
    ) -> impl Iterator<Item = (Place, u64)> + use<'_> {
        const OFFSETS: &[Place] = &[(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let steps = OFFSETS.iter().filter_map(move |&(dx, dy)| {
            let to = (if self.wraps { (x + dx).rem_euclid(self.side) } else { x + dx }, y + dy);
            let mut cost = self.weight(to, avoid)?;
            if dx != 0 && dy != 0 {
                self.weight((to.0, y), avoid).and(self.weight((x, to.1), avoid))?;
                cost *= self.diagonal;
            }
            let is_fenced = |row: i32| dx != 0 && self.fences[(row * self.side + x.min(to.0)) as usize];
            (!is_fenced(y) && !is_fenced(to.1)).then_some((to, (cost * PARTS + 0.5) as u64))
        });
        steps.chain(self.links.get(&(x, y)).into_iter().flatten().copied())
    }

    fn find(&self, find: &Find) -> Option<u64> {
        let (start, steps) = (find.from.into(), |&place: &Place| self.steps(place, find.avoid));
        self.weight(start, find.avoid)?;
        let gaps = |(x, y): Place, goal: Cell| {
            let gap = |own: i32, goal: i32| {
                ((own - goal).max(goal - own - self.size + 1) - find.within as i32).max(0)
            };
            (
                if self.wraps { gap(x, goal.x).min(self.side - gap(x, goal.x)) } else { gap(x, goal.x) },
                gap(y, goal.y),
            )
        };
        if find.closest {
            let nearness = |(x, y): Place| (x - find.goals[0].x).pow(2) + (y - find.goals[0].y).pow(2);
            let reached = dijkstra_all(&start, steps).into_iter();
            return reached.map(|(place, (_, cost))| (nearness(place), cost)).min().map(|best| best.1);
        }
        let [straight, slant] =
            [1.0, self.diagonal - 1.0].map(|length| (length * self.lightest * PARTS + 0.5) as u64);
        let estimate = |&place: &Place| match find.goals[..] {
            [goal] if self.links.is_empty() => {
                let (dx, dy) = gaps(place, goal);
                straight * dx.max(dy) as u64 + slant * dx.min(dy) as u64
            }
            _ => 0,
        };
        let is_goal = |&place: &Place| find.goals.iter().any(|&goal| gaps(place, goal) == (0, 0));
        astar(&start, steps, estimate, is_goal).map(|(_, cost)| cost)
    }
}
