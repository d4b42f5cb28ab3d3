//! Prices, checks and straightens routes on the baked ground.

use crate::Cell;
use crate::bake::{Baked, Ground};
use crate::geometry::Dir;
use crate::path::stretches;
use crate::rule::CLOSED;
use crate::search::BLOCKED_GOAL_WEIGHT;

/// Sums a route's cost from the finder's own weights, where a search uses rounded ones.
pub(super) struct Pricer<'a> {
    pub baked: &'a Baked,
    /// The finder's reading of a cell.
    pub weigh: &'a dyn Fn(Cell) -> f64,
}

impl Pricer<'_> {
    /// The cost of a route whose every step is allowed.
    pub fn price(&self, ground: &mut impl Ground, waypoints: &[Cell]) -> f64 {
        let (layout, is_even) = (self.baked.layout(), self.baked.summary().even_weight().is_some());
        let goal = waypoints[waypoints.len() - 1];
        // The finder is asked only where the baked weight changes, which on an even map is nowhere
        // but at a blocked goal.
        let mut last_read = (f32::NAN, 0.0);
        let mut weigh = |cell: Cell| {
            let baked = self.baked.weights[layout.index(cell)];
            if baked != last_read.0 {
                last_read =
                    (baked, if baked < CLOSED { (self.weigh)(cell) } else { BLOCKED_GOAL_WEIGHT.into() });
            }
            last_read.1
        };

        // Summed apart, so that the diagonal's length is multiplied in once.
        let (mut straight, mut diagonal, mut tolls) = (0.0, 0.0, 0.0);
        let mut even = None;
        for (from, dir, steps) in stretches(waypoints) {
            *(if dir.is_diagonal() { &mut diagonal } else { &mut straight }) +=
                if is_even && from.moved(dir, steps) != goal {
                    *even.get_or_insert_with(|| weigh(from.moved(dir, 1))) * f64::from(steps)
                } else {
                    (1..=steps).map(|step| weigh(from.moved(dir, step))).sum()
                };
            if ground.has_tolls() {
                for cell in (0..steps).map(|step| from.moved(dir, step)) {
                    let site = ground.site(layout.index(cell), cell);
                    tolls += f64::from(site.toll(site.board.layout.offset(dir)));
                }
            }
        }
        straight + diagonal * self.baked.movement.diagonal_cost + tolls
    }

    /// Appends the waypoints of a walk through `cells`, or stops at the first step that is not allowed.
    pub fn walk(
        &self,
        ground: &mut impl Ground,
        start: Cell,
        cells: impl Iterator<Item = Cell>,
        waypoints: &mut Vec<Cell>,
    ) -> Result<(), (Cell, Dir)> {
        let (mut from, mut heading) = (start, None);
        for to in cells {
            let dir = Dir::between(from, to);
            if ground.site(self.baked.layout().index(from), from).moves() & dir.bit() == 0 {
                return Err((from, dir));
            }
            if heading.replace(dir) != Some(dir) {
                waypoints.push(from);
            }
            from = to;
        }
        waypoints.push(from);
        Ok(())
    }

    /// Prices a route, and replaces it by the straight line between its ends if that is allowed and
    /// no dearer.
    pub fn straighten(&self, ground: &mut impl Ground, waypoints: &mut Vec<Cell>) -> f64 {
        let (cost, count) = (self.price(ground, waypoints), waypoints.len());
        let &[start, _, .., goal] = waypoints.as_slice() else { return cost };
        let steps: i32 = stretches(waypoints).map(|(.., steps)| steps).sum();
        // On even ground the cheapest route has as few steps as the line, so most routes stop here.
        if steps as u32 == start.steps_to(goal)
            && self.walk(ground, start, line(start, goal), waypoints).is_ok()
        {
            let line_cost = self.price(ground, &waypoints[count..]);
            if line_cost <= cost * (1.0 + 1e-9) {
                waypoints.drain(..count);
                return line_cost;
            }
        }
        waypoints.truncate(count);
        cost
    }
}

/// The cells after `start` that are nearest to the line to `goal`, one for each step along its longer axis.
fn line(start: Cell, goal: Cell) -> impl Iterator<Item = Cell> {
    let steps = start.steps_to(goal) as i32;
    // Each axis gathers its share of a step, in halves, and moves when that passes the middle of a cell.
    let mut axes = [(start.x, goal.x - start.x, steps), (start.y, goal.y - start.y, steps)];
    (0..steps).map(move |_| {
        for (place, distance, share) in &mut axes {
            *share += 2 * distance.abs();
            if *share >= 2 * steps {
                (*place, *share) = (*place + distance.signum(), *share - 2 * steps);
            }
        }
        Cell::new(axes[0].0, axes[1].0)
    })
}
