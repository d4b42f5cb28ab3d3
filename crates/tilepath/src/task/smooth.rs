//! Pulls a path taut.

use super::review::inspect;
use super::{Context, Question, Scratch};
use crate::geometry::{Crossing, Route, Stop, cross};
use crate::world::World;
use crate::{Cell, Metric, NoPath, Path, SmoothPath};

/// Past a corner that hides one cell, this many more are tried one by one before the tries grow apart.
const NEAR_TRIES: usize = 8;

impl World<'_> {
    /// The cost of going straight from one centre to another, if the mover may cross every face that the line touches.
    fn line_cost(&mut self, from: Cell, to: Cell) -> Option<f64> {
        let (arbiter, topology) = (self.arbiter, self.arbiter.baked.topology);
        let offset = topology.shape.offset(from, to);
        let (mut weights, mut shares, mut tolls, mut last) = (0.0, 0.0, 0.0, from);
        let is_clear = cross(topology.shape, offset, |Crossing { from: near, to: far, share }| {
            let (Some(near), Some(far)) = (topology.moved(from, near), topology.moved(from, far)) else {
                return false;
            };
            if self.step(near, far).is_none() {
                return false;
            }
            let Some(share) = share.filter(|&share| share > 0.0) else { return true };
            (weights, shares) = (weights + share * arbiter.weight(far), shares + share);
            tolls += if self.has_tolls() { self.toll(far) } else { 0.0 };
            // Through a corner, the line takes a diagonal step.
            let before = std::mem::replace(&mut last, far);
            before == near || arbiter.referee.step_rules(before, far).is_ok()
        });

        // Diagonals can be set to cost less than their length.
        let mut axes = offset.map(|axis| axis.abs() as f64);
        axes.sort_unstable_by(f64::total_cmp);
        let lengths = [3, 2, 1].map(|faces| arbiter.baked.movement.length(faces));
        let by_steps =
            axes[0] * lengths[0] + (axes[1] - axes[0]) * lengths[1] + (axes[2] - axes[1]) * lengths[2];
        let length = topology.shape.measure(Metric::Euclidean, offset);
        let length = if topology.shape.is_hex() { length } else { length.min(by_steps) };
        // The start's share is charged at the end's weight, as it is on a row of steps.
        is_clear.then(|| length * (weights + (1.0 - shares) * arbiter.weight(to)) + tolls)
    }

    /// The farthest stop that a line from the first is found to reach for no more than the path pays, and
    /// that line's cost. `costs` are those of the path up to each stop.
    fn shortcut(&mut self, stops: &[Stop], costs: &[f64]) -> (usize, f64) {
        let mut best = (1, costs[1] - costs[0]);
        let mut reaches = |place: usize, best: &mut (usize, f64)| {
            let cost = self
                .line_cost(stops[0].cell, stops[place].cell)
                .filter(|&cost| cost <= (costs[place] - costs[0]) * (1.0 + 1e-9));
            cost.map(|cost| *best = (place, cost)).is_some()
        };
        let mut stride = 1;
        while best.0 + 1 < stops.len() {
            let place = (best.0 + stride).min(stops.len() - 1);
            if reaches(place, &mut best) {
                stride *= 2;
            } else if stride > 1 {
                stride = 1;
            } else if !(place + 1..stops.len().min(place + NEAR_TRIES)).any(|place| reaches(place, &mut best))
            {
                break;
            }
        }
        best
    }
}

pub(crate) fn smooth(context: Context<'_>, scratch: &mut Scratch, path: &Path) -> Result<SmoothPath, NoPath> {
    inspect(Question::Path, context, scratch, |_, site| {
        let (path_cost, arbiter) = (site.retrace(path)?, site.world.arbiter);
        let (world, topology) = (&mut site.world, &arbiter.baked.topology);
        let stops: Vec<Stop> = site.desk.route.stops().collect();
        let mut costs = vec![0.0];
        stops
            .windows(2)
            .for_each(|pair| costs.push(costs[costs.len() - 1] + world.price_move(pair[0].cell, pair[1])));

        // Links, seams, and a walker's jumps and falls stay as they are.
        let is_fixed = |from: Stop, to: Stop| {
            to.by_link
                || topology.offset(from.cell, to.cell) != topology.shape.offset(from.cell, to.cell)
                || arbiter.baked.movement.gravity.is_some() && from.cell.z != to.cell.z
        };
        let (mut route, mut cost, mut heading) =
            (Route::default(), 0.0, arbiter.first_heading(stops[0].cell));
        route.restart(topology.shape, stops[0].cell);
        let (mut place, mut end) = (0, 0);
        while place + 1 < stops.len() {
            if end <= place {
                end = (place..stops.len() - 1)
                    .find(|&i| is_fixed(stops[i], stops[i + 1]))
                    .unwrap_or(stops.len() - 1);
            }
            let last = end.max(place + 1);
            let (steps, line_cost) = world.shortcut(&stops[place..=last], &costs[place..=last]);
            let (from, to) = (stops[place].cell, stops[place + steps]);
            let offset = if end == place {
                topology.offset(from, to.cell)
            } else {
                topology.shape.offset(from, to.cell)
            };
            let next = (!to.by_link).then(|| arbiter.baked.movement.heading(offset));
            let is_turn = heading.zip(next).is_some_and(|(a, b)| {
                (0..3).any(|i| a[i] * b[(i + 1) % 3] != b[i] * a[(i + 1) % 3] || a[i] * b[i] < 0)
            });
            cost += line_cost + if is_turn { arbiter.options.turn_cost } else { 0.0 };
            if end == place {
                _ = route.push(topology, to)
            } else {
                route.waypoints.push(to.cell)
            }
            (heading, place) = (next, place + steps);
        }
        // Corners of its own can cost more in turns than it saves.
        let is_better = cost <= path_cost * (1.0 + 1e-9);
        Ok(SmoothPath {
            route: if is_better { route } else { site.desk.route.clone() },
            cost: cost.min(path_cost),
        })
    })
}
