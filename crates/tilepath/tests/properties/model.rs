//! The behaviour that the engines are held to, written as plainly as it can be. It shares no logic
//! with the library: rules are data here, and every step asks them directly.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use tilepath::rule::{self, Avoid, Fence, Height, Occupancy, Toll};
use tilepath::{Cell, Diagonals, Grid, Metric, Rect, Rule, Spot, WALL};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Land {
    pub weight: f64,
    pub height: i32,
    pub crowd: u8,
    pub danger: f64,
}

#[derive(Clone, Debug)]
pub enum Law {
    Avoid {
        at: Cell,
        radius: u32,
        metric: Metric,
        escape: bool,
    },
    Height {
        max: i32,
        climb: i32,
        drop: i32,
    },
    Occupancy {
        capacity: u8,
    },
    Fence {
        from: Cell,
        to: Cell,
        one_way: bool,
    },
    Toll,
    /// Refuses cells that have a crowd this far away.
    Shy {
        dx: i32,
        dy: i32,
    },
    /// Refuses steps of one direction that end in an area.
    Current {
        area: Rect,
        dx: i32,
        dy: i32,
    },
    /// A flat toll in an area.
    Zone {
        area: Rect,
        toll: f64,
    },
    /// Refuses cells too far from the request's start.
    Leash {
        length: u32,
    },
}

impl Law {
    pub fn to_rule(&self) -> Box<dyn Rule<Land>> {
        match *self {
            Self::Avoid { at, radius, metric, escape } => {
                let rule = Avoid::new(at, radius).metric(metric);
                Box::new(if escape { rule.escape() } else { rule })
            }
            Self::Height { max, climb, drop } => {
                Box::new(Height::new(|land: &Land| land.height).max(max).max_climb(climb).max_drop(drop))
            }
            Self::Occupancy { capacity } => Box::new(Occupancy::new(|land: &Land| land.crowd, capacity)),
            Self::Fence { from, to, one_way } => {
                let rule = Fence::new(from, to).unwrap();
                Box::new(if one_way { rule.one_way() } else { rule })
            }
            Self::Toll => Box::new(Toll::new(|land: &Land| land.danger)),
            Self::Shy { dx, dy } => Box::new(rule::cell("shy", move |at: Spot<Land>| {
                at.near(dx, dy).is_none_or(|land| land.crowd == 0)
            })),
            Self::Current { area, dx, dy } => {
                let allows = move |from: Spot<Land>, to: Spot<Land>| {
                    to.cell() != (from.cell().x + dx, from.cell().y + dy)
                };
                Box::new(rule::step("current", allows).within(area))
            }
            Self::Zone { area, toll } => Box::new(rule::toll("zone", move |_| toll).within(area)),
            Self::Leash { length } => {
                let allows =
                    move |at: Spot<Land>| gap(at.request().unwrap().starts()[0], at.cell()).0 <= length;
                Box::new(rule::cell("leash", allows).live())
            }
        }
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Avoid { .. } => "avoid",
            Self::Height { .. } => "height",
            Self::Occupancy { .. } => "occupancy",
            Self::Fence { .. } => "fence",
            Self::Toll => "toll",
            Self::Shy { .. } => "shy",
            Self::Current { .. } => "current",
            Self::Zone { .. } => "zone",
            Self::Leash { .. } => "leash",
        }
    }
}

/// The longer and the shorter offset between two cells.
fn gap(a: Cell, b: Cell) -> (u32, u32) {
    let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
    (dx.max(dy), dx.min(dy))
}

/// The square of a distance, which is a whole number in every metric.
fn squared(metric: Metric, a: Cell, b: Cell) -> u32 {
    let (long, short) = gap(a, b);
    match metric {
        Metric::Manhattan => (long + short).pow(2),
        Metric::Chebyshev => long.pow(2),
        Metric::Euclidean => long.pow(2) + short.pow(2),
    }
}

#[derive(Debug, PartialEq)]
pub enum Answer {
    OutOfBounds,
    StartBlocked(String),
    GoalBlocked(String),
    Unreachable,
    Found(f64),
}

pub struct Question<'a> {
    pub grid: &'a Grid<Land>,
    pub diagonals: Diagonals,
    pub diagonal_cost: f64,
    /// The finder's, then the request's.
    pub laws: Vec<Law>,
    pub start: Cell,
    pub goal: Cell,
    pub blocked_start: bool,
    pub blocked_goal: bool,
}

impl Question<'_> {
    fn refusal(&self, cell: Cell, may_be_wall: bool) -> Option<&'static str> {
        let Some(land) = self.grid.get(cell).filter(|land| may_be_wall || land.weight != WALL) else {
            return Some("wall");
        };
        let refuses = |law: &&Law| match **law {
            Law::Avoid { at, radius, metric, escape } => {
                !escape && squared(metric, at, cell) <= radius.pow(2)
            }
            Law::Height { max, .. } => land.height > max,
            Law::Occupancy { capacity } => land.crowd + 1 > capacity && cell != self.start,
            Law::Shy { dx, dy } => self.grid.get((cell.x + dx, cell.y + dy)).is_some_and(|far| far.crowd > 0),
            Law::Leash { length } => gap(self.start, cell).0 > length,
            _ => false,
        };
        self.laws.iter().find(refuses).map(Law::name)
    }

    fn rules_allow(&self, a: Cell, b: Cell) -> bool {
        let rise = self.grid.get(b).unwrap().height - self.grid.get(a).unwrap().height;
        !self.laws.iter().any(|law| match *law {
            Law::Avoid { at, radius, metric, escape } => {
                let (before, after) = (squared(metric, at, a), squared(metric, at, b));
                escape && after <= radius.pow(2) && after <= before
            }
            Law::Height { climb, drop, .. } => rise > climb || -rise > drop,
            Law::Fence { from, to, one_way } => {
                let mut steps = vec![(a, b)];
                if a.x != b.x && a.y != b.y {
                    steps.extend(
                        [Cell::new(a.x, b.y), Cell::new(b.x, a.y)].iter().flat_map(|&c| [(a, c), (c, b)]),
                    );
                }
                steps.contains(&(from, to)) || !one_way && steps.contains(&(to, from))
            }
            Law::Current { area, dx, dy } => area.contains(b) && (b.x - a.x, b.y - a.y) == (dx, dy),
            _ => false,
        })
    }

    /// The cost of one step, if it is allowed.
    pub fn step(&self, a: Cell, b: Cell) -> Option<f64> {
        let is_chair = self.blocked_goal && b == self.goal;
        if gap(a, b).0 != 1 || self.refusal(b, is_chair).is_some() || !self.rules_allow(a, b) {
            return None;
        }
        let mut length = 1.0;
        if a.x != b.x && a.y != b.y {
            let is_clear = |&c: &Cell| {
                self.refusal(c, false).is_none() && self.rules_allow(a, c) && self.rules_allow(c, b)
            };
            let clear = [Cell::new(a.x, b.y), Cell::new(b.x, a.y)].into_iter().filter(is_clear).count();
            let needed = match self.diagonals {
                Diagonals::Never => 3,
                Diagonals::BothFree => 2,
                Diagonals::OneFree => 1,
                Diagonals::Always => 0,
            };
            length = (clear >= needed).then_some(self.diagonal_cost)?;
        }
        let land = self.grid.get(b).unwrap();
        let tolls = self.laws.iter().map(|law| match *law {
            Law::Toll => land.danger,
            Law::Zone { area, toll } if area.contains(b) => toll,
            _ => 0.0,
        });
        Some(length * if land.weight == WALL { 1.0 } else { land.weight } + tolls.sum::<f64>())
    }

    /// The failure that needs no search, if there is one.
    pub fn bad_ends(&self) -> Option<Answer> {
        if self.grid.get(self.start).is_none() || self.grid.get(self.goal).is_none() {
            return Some(Answer::OutOfBounds);
        }
        let start = self.refusal(self.start, false).filter(|_| !self.blocked_start);
        let goal = self.refusal(self.goal, self.blocked_goal).filter(|_| self.start != self.goal);
        start.map(|by| Answer::StartBlocked(by.into())).or(goal.map(|by| Answer::GoalBlocked(by.into())))
    }

    /// Dijkstra's algorithm.
    pub fn answer(&self) -> Answer {
        if let Some(failure) = self.bad_ends() {
            return failure;
        }
        let mut done = HashSet::new();
        let mut open = BinaryHeap::from([Reverse((0_f64.to_bits(), self.start))]);
        while let Some(Reverse((cost, cell))) = open.pop() {
            if cell == self.goal {
                return Answer::Found(f64::from_bits(cost));
            }
            if done.insert(cell) {
                for next in Rect::around(cell, 1).cells().filter(|next| !done.contains(next)) {
                    let total = self.step(cell, next).map(|step| f64::from_bits(cost) + step);
                    open.extend(total.map(|total| Reverse((total.to_bits(), next))));
                }
            }
        }
        Answer::Unreachable
    }

    /// The cost of walking through `cells`, if every step is allowed.
    pub fn walk(&self, cells: &[Cell]) -> Option<f64> {
        cells.windows(2).map(|pair| self.step(pair[0], pair[1])).sum()
    }
}
