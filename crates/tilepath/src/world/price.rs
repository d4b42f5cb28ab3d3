//! Prices, checks and straightens routes. A price is summed from the finder's own weights, where a
//! search uses rounded ones.

use super::{Arbiter, World};
use crate::bake::Ground;
use crate::geometry::{Dir, Offset, Route, Stop, line};
use crate::rule::CLOSED;
use crate::{Cell, Shape};

impl Arbiter<'_> {
    /// The direction that a mover at `start` faces, if the request says.
    #[inline]
    pub fn first_heading(&self, start: Cell) -> Option<Offset> {
        let facing = self.options.facing.filter(|_| self.trip.starts[..] == [start])?;
        Some(self.baked.movement.heading(self.baked.topology.offset(start, facing)))
    }
}

impl World<'_> {
    /// The cost of a route whose every move is allowed.
    pub fn price(&mut self, route: &Route) -> f64 {
        let arbiter = self.arbiter;
        let (baked, end) = (arbiter.baked, route.end());
        let is_even = baked.summary().even_weight().is_some();
        // Summed apart, so that a table of tolls that are all zero changes no digit.
        let tolls =
            if self.has_tolls() { route.stops().skip(1).map(|stop| self.toll(stop.cell)).sum() } else { 0.0 };
        let options = arbiter.options;
        if is_even
            && !options.blocked_goal
            && options.turn_cost == 0.0
            && route.waypoints.len() > 1
            && let Some((straight, diagonal)) = route.tally()
        {
            let weight = arbiter.weight(end);
            return weight * straight as f64 + weight * diagonal as f64 * baked.movement.length(2) + tolls;
        }
        // The finder is asked only where the baked weight changes, which on an even map is nowhere
        // but at a blocked goal.
        let mut last_read = (f32::NAN, 0.0);
        let mut weigh = |cell: Cell| {
            let weight = baked.weights[baked.index(cell)];
            if weight != last_read.0 || weight == CLOSED {
                last_read = (weight, arbiter.weight(cell));
            }
            last_read.1
        };

        // Summed apart, so that each length is multiplied in once.
        let (mut by_faces, mut extras) = ([0.0; 4], tolls);
        let (mut even, mut heading) = (None, arbiter.first_heading(route.start()));
        for stretch in route.stretches() {
            let Some(step) = stretch.step() else {
                extras += arbiter.links.costs[&(stretch.from, stretch.to)];
                heading = None;
                continue;
            };
            let weights = if is_even && !(stretch.to == end && arbiter.options.blocked_goal) {
                *even.get_or_insert_with(|| weigh(stretch.to)) * stretch.steps() as f64
            } else {
                stretch.stops().map(|stop| weigh(stop.cell)).sum()
            };
            let (faces, count) = self.measure(step);
            by_faces[faces] += weights * count;
            if arbiter.options.turn_cost > 0.0
                && heading
                    .replace(arbiter.baked.movement.heading(step))
                    .is_some_and(|last| last != arbiter.baked.movement.heading(step))
            {
                extras += arbiter.options.turn_cost;
            }
        }
        (1..4).map(|faces| by_faces[faces] * baked.movement.length(faces)).sum::<f64>() + extras
    }

    /// The true cost of one move that is allowed, with no turn.
    pub fn price_move(&mut self, from: Cell, to: Stop) -> f64 {
        let (arbiter, toll) = (self.arbiter, if self.has_tolls() { self.toll(to.cell) } else { 0.0 });
        if to.by_link {
            return arbiter.links.costs[&(from, to.cell)] + toll;
        }
        let (faces, count) = self.measure(arbiter.baked.topology.offset(from, to.cell));
        arbiter.weight(to.cell) * count * arbiter.baked.movement.length(faces) + toll
    }

    /// A step's length, as so many times that of a step across so many faces.
    #[inline]
    pub(super) fn measure(&self, step: Offset) -> (usize, f64) {
        match self.arbiter.baked.movement.gravity {
            Some(_) if step[2] != 0 => (1, (1 + step[2].abs()) as f64),
            _ => (self.arbiter.baked.topology.shape.faces(step), 1.0),
        }
    }

    /// Whether any move that has been asked about may have a toll.
    #[inline]
    pub fn has_tolls(&self) -> bool {
        let is_unbaked =
            self.arbiter.baked.topology.shape == Shape::Voxel || self.arbiter.options.blocked_goal;
        self.overlay.has_tolls() || is_unbaked && self.arbiter.referee.has_rules()
    }

    /// The first move of a route that is not allowed: how many come before it, and its ends.
    pub fn first_break(&mut self, route: &Route) -> Option<(usize, Cell, Stop)> {
        let moves = route.stops().zip(route.stops().skip(1)).enumerate();
        moves
            .map(|(count, (from, to))| (count, from.cell, to))
            .find(|&(_, from, to)| self.cost(from, to).is_none())
    }

    /// Prices a route, and replaces it by the straight line between its ends if that is allowed and no dearer.
    #[inline]
    pub fn straighten(&mut self, route: &mut Route, spare: &mut Route) -> f64 {
        let (cost, topology) = (self.price(route), &self.arbiter.baked.topology);
        let &[start, _, .., end] = route.waypoints.as_slice() else { return cost };
        let offset = topology.offset(start, end);
        // On even ground the cheapest route has as few steps as the line, so most routes stop here.
        if route.steps() != topology.shape.steps(offset) {
            return cost;
        }
        let (steps, kinds) = line(topology.shape, offset);
        if topology.shape == Shape::Square && self.arbiter.is_in_tables() {
            self.lay_flat_line(start, steps, kinds, spare);
        } else {
            let mut at = start;
            let stops = kinds.map_while(|kind| {
                at = topology.moved(at, steps[kind]).filter(|&next| self.step(at, next).is_some())?;
                Some(Stop::on_foot(at))
            });
            spare.follow(topology, start, stops);
        }
        let line_cost = if spare.end() == end { self.price(spare) } else { f64::INFINITY };
        if line_cost > cost * (1.0 + 1e-9) {
            return cost;
        }
        std::mem::swap(route, spare);
        line_cost
    }

    /// Lays a line of squares if the tables allow all of it. This is on the way of most short paths.
    #[inline]
    fn lay_flat_line(
        &mut self,
        start: Cell,
        steps: [Offset; 3],
        kinds: impl Iterator<Item = usize>,
        route: &mut Route,
    ) {
        let layout = self.arbiter.baked.layout();
        let dirs = steps.map(|step| Dir::between(start, Shape::Square.moved(start, step)));
        route.restart(Shape::Square, start);
        let (mut at, mut heading) = (start, None);
        for dir in kinds.map(|kind| dirs[kind]) {
            if self.overlay.site(layout.index(at), at).moves() & dir.bit() == 0 {
                return;
            }
            if heading.replace(dir).is_some_and(|last| last != dir) {
                route.waypoints.push(at);
            }
            at = at.moved(dir, 1);
        }
        route.waypoints.push(at);
    }
}
