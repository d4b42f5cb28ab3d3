use super::{Cell, Metric, Offset, Point, Shape, Topology};

/// A cell of a route, and whether a link leads into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stop {
    pub cell: Cell,
    pub by_link: bool,
}

impl Stop {
    #[inline]
    pub fn on_foot(cell: Cell) -> Self {
        Self { cell, by_link: false }
    }
}

/// A way across a grid, as straight lines between waypoints.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Route {
    /// Never empty, once started.
    pub waypoints: Vec<Cell>,
    /// The stretches that can't be told from their ends, in order, each with the place of its first waypoint.
    pub(super) hops: Vec<(usize, Hop)>,
    pub(super) shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hop {
    Link,
    /// One step across a seam, or up or down by more than a floor.
    Step(Offset),
}

/// The part of a route from one waypoint to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub from: Cell,
    pub to: Cell,
    /// From end to end; `None` for a link.
    pub offset: Option<Offset>,
    pub is_hop: bool,
    shape: Shape,
}

impl Stretch {
    #[inline]
    pub fn steps(&self) -> i64 {
        self.offset.filter(|_| !self.is_hop).map_or(1, |offset| self.shape.steps(offset))
    }

    /// Each of its steps; `None` for a link.
    #[inline]
    pub fn step(&self) -> Option<Offset> {
        self.offset.map(|offset| if self.is_hop { offset } else { offset.map(i64::signum) })
    }

    /// The cells after the first.
    #[inline]
    pub fn stops(self) -> impl Iterator<Item = Stop> + Clone {
        let (step, steps) = (self.step().unwrap_or_default(), self.steps());
        (1..steps + 1).map(move |done| Stop {
            cell: if done == steps {
                self.to
            } else {
                self.shape.moved(self.from, step.map(|part| part * done))
            },
            by_link: self.offset.is_none(),
        })
    }

    pub fn length(&self) -> f64 {
        self.offset.map_or(0.0, |offset| self.shape.measure(Metric::Euclidean, offset))
    }

    /// Halfway along a step across a seam, the place leaps to the other end of the grid.
    fn position(&self, share: f64) -> Point {
        let offset = self.offset.unwrap_or_default();
        let (from, ahead) =
            (self.shape.centre(self.from), self.shape.centre(self.shape.moved(self.from, offset)));
        let (end, share) =
            if share < 0.5 { (from, share) } else { (self.shape.centre(self.to), share - 1.0) };
        let along = |end: f64, from: f64, ahead: f64| end + (ahead - from) * share;
        Point {
            x: along(end.x, from.x, ahead.x),
            y: along(end.y, from.y, ahead.y),
            z: along(end.z, from.z, ahead.z),
        }
    }
}

impl Route {
    #[inline]
    pub fn restart(&mut self, shape: Shape, start: Cell) {
        self.waypoints.clear();
        self.waypoints.push(start);
        self.hops.clear();
        self.shape = shape;
    }

    /// Becomes the route through these stops, each a link, a step or a straight run from the last.
    #[inline]
    pub fn follow(&mut self, topology: &Topology, start: Cell, stops: impl Iterator<Item = Stop>) {
        self.restart(topology.shape, start);
        let (mut from, mut heading) = (start, [0; 3]);
        let is_plain = self.shape == Shape::Square && !topology.wraps();
        for stop in stops {
            let from = std::mem::replace(&mut from, stop.cell);
            // The first case is the second, less all that squares have no need of.
            let step = if is_plain && !stop.by_link {
                self.waypoints.push(stop.cell);
                [(stop.cell.x - from.x).signum().into(), (stop.cell.y - from.y).signum().into(), 0]
            } else if self.push(topology, stop) {
                heading = [0; 3];
                continue;
            } else {
                self.shape.offset(from, stop.cell).map(i64::signum)
            };
            if std::mem::replace(&mut heading, step) == step {
                self.waypoints.swap_remove(self.waypoints.len() - 2);
            }
        }
    }

    /// Adds a waypoint that is a link or one step away, or else in a straight line. Returns whether that is a hop.
    #[inline]
    pub fn push(&mut self, topology: &Topology, stop: Stop) -> bool {
        let from = self.end();
        let hop = if stop.by_link {
            Some(Hop::Link)
        } else if topology.wraps() || topology.shape == Shape::Voxel {
            let offset = topology.offset(from, stop.cell);
            (offset != self.shape.offset(from, stop.cell) || offset[2].abs() > 1).then_some(Hop::Step(offset))
        } else {
            None
        };
        if let Some(hop) = hop {
            self.hops.push((self.waypoints.len() - 1, hop));
        }
        self.waypoints.push(stop.cell);
        hop.is_some()
    }

    #[inline]
    pub fn start(&self) -> Cell {
        self.waypoints[0]
    }

    #[inline]
    pub fn end(&self) -> Cell {
        self.waypoints[self.waypoints.len() - 1]
    }

    #[inline]
    pub fn stretches(&self) -> impl Iterator<Item = Stretch> + Clone + '_ {
        let (mut hops, shape) = (&self.hops[..], self.shape);
        self.waypoints.windows(2).enumerate().map(move |(place, pair)| {
            let (from, to) = (pair[0], pair[1]);
            let (offset, is_hop) = match hops {
                [(at, hop), rest @ ..] if *at == place => {
                    hops = rest;
                    (if let Hop::Step(offset) = *hop { Some(offset) } else { None }, true)
                }
                _ => (Some(shape.offset(from, to)), false),
            };
            Stretch { from, to, offset, is_hop, shape }
        })
    }

    /// Every cell, the start included.
    pub fn stops(&self) -> impl Iterator<Item = Stop> + Clone + '_ {
        std::iter::once(Stop::on_foot(self.start())).chain(self.stretches().flat_map(Stretch::stops))
    }

    /// How many straight and diagonal steps it takes, if it is across squares and has no hop.
    #[inline]
    pub fn tally(&self) -> Option<(i64, i64)> {
        let add = |(all, diagonal): (i64, i64), pair: &[Cell]| {
            let (dx, dy) = pair[0].gap(pair[1]);
            (all + i64::from(dx.max(dy)), diagonal + i64::from(dx.min(dy)))
        };
        let is_plain = self.shape == Shape::Square && self.hops.is_empty();
        is_plain
            .then(|| self.waypoints.windows(2).fold((0, 0), add))
            .map(|(all, diagonal)| (all - diagonal, diagonal))
    }

    #[inline]
    pub fn steps(&self) -> i64 {
        self.tally().map_or_else(
            || self.stretches().map(|stretch| stretch.steps()).sum(),
            |(straight, diagonal)| straight + diagonal,
        )
    }

    pub fn length(&self) -> f64 {
        self.stretches().fold(0.0, |sum, stretch| sum + stretch.length())
    }

    /// The stretch on which a mover is after walking this far, and the share of it that is done.
    fn stretch_at(&self, distance: f64) -> Option<(Stretch, f64)> {
        let mut left = distance.max(0.0);
        for stretch in self.stretches() {
            if left < stretch.length() {
                return Some((stretch, left / stretch.length()));
            }
            left -= stretch.length();
        }
        None
    }

    pub fn position_at(&self, distance: f64) -> Point {
        self.stretch_at(distance)
            .map_or(self.shape.centre(self.end()), |(stretch, share)| stretch.position(share))
    }

    pub fn cell_at(&self, distance: f64) -> Cell {
        let Some((stretch, share)) = self.stretch_at(distance) else { return self.end() };
        let steps = (share * stretch.steps() as f64 + 1e-9) as usize;
        stretch.stops().take(steps).last().map_or(stretch.from, |stop| stop.cell)
    }
}
