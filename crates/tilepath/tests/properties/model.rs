//! The behaviour that the engines are held to, written as plainly as it can be. It shares no logic
//! with the library: rules are data here, and every step asks them directly.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use tilepath::{Cell, Diagonals, Finder, Gravity, Grid, Metric, Rect, Request, Spot, WALL};

use crate::laws::{Land, Law};
use crate::space::{Space, detours, plus};

#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub diagonals: Diagonals,
    pub diagonal_cost: f64,
    pub size: i32,
    pub gravity: Option<Gravity>,
}

impl Mover {
    pub fn finder(self) -> Finder<Land> {
        let finder = Finder::reading(|land: &Land| land.weight).with_diagonals(self.diagonals);
        let finder =
            finder.with_diagonal_cost(self.diagonal_cost).unwrap().with_size(self.size as u32).unwrap();
        self.gravity.into_iter().fold(finder, |finder, gravity| finder.with_gravity(gravity).unwrap())
    }
}

#[derive(Clone, Debug)]
pub struct Question {
    pub starts: Vec<Cell>,
    /// With none, a goal is any cell that has a crowd of two.
    pub goals: Vec<Cell>,
    pub laws: Vec<Law>,
    pub within: u32,
    pub in_sight: bool,
    pub closest: bool,
    pub blocked_start: bool,
    pub blocked_goal: bool,
    pub turn_cost: f64,
    pub facing: Option<Cell>,
    pub max_cost: f64,
}

impl Question {
    pub fn request(&self) -> Request<'static, Land> {
        let is_crowded = |at: Spot<Land>| at.tile().crowd == 2;
        self.apply(match (self.starts.first(), self.goals.is_empty()) {
            (None, true) => Request::field_where(is_crowded),
            (Some(&start), true) => Request::to_where(start, is_crowded),
            (_, false) => Request::between(self.starts.clone(), self.goals.clone()),
        })
    }

    pub fn apply(&self, request: Request<'static, Land>) -> Request<'static, Land> {
        let mut request = request.within(self.within).turn_cost(self.turn_cost).max_cost(self.max_cost);
        self.laws.iter().for_each(|law| _ = request.add_rule(law.to_rule()));
        let flags: [(bool, fn(_) -> _); 4] = [
            (self.in_sight, Request::in_sight),
            (self.closest, Request::closest),
            (self.blocked_start, Request::allow_blocked_start),
            (self.blocked_goal, Request::allow_blocked_goal),
        ];
        let request = flags.iter().filter(|flag| flag.0).fold(request, |request, flag| flag.1(request));
        self.facing.into_iter().fold(request, Request::facing)
    }
}

/// The direction of a step; `None` for a link.
type Heading = Option<[i32; 3]>;

#[derive(Clone)]
pub struct Model<'a> {
    pub space: Space<'a>,
    pub mover: Mover,
    pub question: &'a Question,
    /// The finder's, then the request's.
    pub laws: Vec<Law>,
    /// Cells that are only supposed to be walls.
    pub walls: Vec<Cell>,
}

impl<'a> Model<'a> {
    pub fn new(
        grid: &'a Grid<Land>,
        mover: Mover,
        laws: impl Iterator<Item = Law>,
        question: &'a Question,
    ) -> Self {
        Self {
            space: Space(grid),
            mover,
            question,
            laws: laws.chain(question.laws.clone()).collect(),
            walls: Vec::new(),
        }
    }

    fn land(&self, cell: Cell) -> Land {
        *self.space.0.get(cell).unwrap()
    }

    /// The cells that the mover covers; `None` if any is off the grid.
    pub fn cover(&self, at: Cell) -> Option<Vec<Cell>> {
        self.footprint(at).collect()
    }

    fn footprint(&self, at: Cell) -> impl Iterator<Item = Option<Cell>> {
        let size = self.mover.size;
        (0..size * size).map(move |i| self.space.fold(plus(at, [i % size, i / size, 0])))
    }

    pub fn covers(&self, at: Cell, cell: Cell) -> bool {
        self.footprint(at).any(|covered| covered == Some(cell))
    }

    fn is_in(&self, area: Rect, cell: Cell) -> bool {
        self.space.images(cell, 2).any(|cell| area.contains(cell))
    }

    /// Whether a position is a wall. `is_entry` lets it cover goals that are.
    fn is_wall(&self, at: Cell, is_entry: bool) -> bool {
        let is_chair =
            |cell: &Cell| is_entry && self.question.blocked_goal && self.question.goals.contains(cell);
        self.cover(at)
            .is_none_or(|cells| cells.iter().any(|cell| self.land(*cell).weight == WALL && !is_chair(cell)))
    }

    fn law_against(&self, at: Cell) -> Option<&'static str> {
        let starts = &self.question.starts;
        let refuses = |law: &Law, cell: Cell| match *law {
            Law::Avoid { at, radius, metric, escape } => {
                !escape && self.space.is_within(metric, at, cell, radius)
            }
            Law::Height { max, .. } => self.land(cell).height > max,
            Law::Occupancy { capacity } => {
                self.land(cell).crowd + 1 > capacity && !starts.iter().any(|&start| self.covers(start, cell))
            }
            Law::Shy { dx, dy } => {
                self.space.fold(plus(cell, [dx, dy, 0])).is_some_and(|far| self.land(far).crowd > 0)
            }
            Law::Leash { length } => starts.first().is_some_and(|start| start.x.abs_diff(cell.x) > length),
            _ => false,
        };
        let law = self.laws.iter().find(|law| self.footprint(at).flatten().any(|cell| refuses(law, cell)));
        law.map(Law::name).or(self.walls.iter().any(|&wall| self.covers(at, wall)).then_some("wall"))
    }

    /// What keeps a body out of a position. Above the grid nothing does.
    fn obstacle(&self, at: Cell) -> Option<&'static str> {
        if !self.space.0.contains(at) {
            None
        } else if self.is_wall(at, false) {
            Some("wall")
        } else {
            self.law_against(at)
        }
    }

    pub fn refusal(&self, at: Cell, is_entry: bool) -> Option<&'static str> {
        if self.is_wall(at, is_entry) {
            return Some("wall");
        }
        let Some(gravity) = self.mover.gravity else { return self.law_against(at) };
        if !self.is_wall(plus(at, [0, 0, -1]), false) {
            return Some("gravity");
        }
        (1..gravity.headroom.into())
            .find_map(|z| self.obstacle(plus(at, [0, 0, z])))
            .or_else(|| self.law_against(at))
    }

    pub fn laws_allow(&self, from: Cell, to: Cell) -> bool {
        let refuses = |law: &Law, a: Cell, b: Cell| match *law {
            Law::Avoid { at, radius, metric, escape } => {
                escape
                    && self.space.is_within(metric, at, b, radius)
                    && self.space.squared(metric, at, b) <= self.space.squared(metric, at, a)
            }
            Law::Height { climb, drop, .. } => {
                !(-drop..=climb).contains(&(self.land(b).height - self.land(a).height))
            }
            Law::Fence { from, to, one_way } => {
                let Some(to) = self
                    .space
                    .fold(to)
                    .filter(|&to| [from, to].iter().any(|end| [a.x, b.x].contains(&end.x)))
                else {
                    return false;
                };
                let mut ways = if self.space.is_hex() { Vec::new() } else { detours(a, b) };
                ways.push(vec![a, b]);
                ways.iter()
                    .flat_map(|way| way.windows(2))
                    .any(|step| step == [from, to] || !one_way && step == [to, from])
            }
            Law::Current { area, dx, dy } => self.is_in(area, b) && (b.x - a.x, b.y - a.y) == (dx, dy),
            _ => false,
        };
        let mut steps = self.footprint(from).zip(self.footprint(to)).filter_map(|(a, b)| a.zip(b));
        !steps.any(|(a, b)| self.laws.iter().any(|law| refuses(law, a, b)))
    }

    /// The length of the step to an adjacent cell, if its detours or gravity allow it.
    fn length(&self, from: Cell, to: Cell) -> Option<f64> {
        if let Some(gravity) = self.mover.gravity.filter(|_| from.z != to.z) {
            let (lower, top) =
                (if from.z < to.z { from } else { to }, from.z.max(to.z) + i32::from(gravity.headroom));
            let is_clear = (lower.z + i32::from(gravity.headroom)..top)
                .all(|z| self.obstacle(lower.on_floor(z)).is_none());
            return is_clear.then_some(f64::from(1 + from.z.abs_diff(to.z)));
        }
        let axes = usize::from(from.x != to.x) + usize::from(from.y != to.y) + usize::from(from.z != to.z);
        if self.space.is_hex() || axes == 1 {
            return Some(1.0);
        }
        let is_clear = |way: &Vec<Cell>| {
            way[1..axes].iter().all(|&via| self.refusal(via, false).is_none())
                && way.windows(2).all(|step| self.laws_allow(step[0], step[1]))
        };
        let is_allowed = match self.mover.diagonals {
            Diagonals::Never => false,
            Diagonals::BothFree => detours(from, to).iter().all(is_clear),
            Diagonals::OneFree => detours(from, to).iter().any(is_clear),
            Diagonals::Always => true,
        };
        is_allowed.then_some(if axes == 2 { self.mover.diagonal_cost } else { 3_f64.sqrt() })
    }

    fn weight(&self, at: Cell) -> f64 {
        let weights = self.footprint(at).flatten().map(|cell| self.land(cell).weight);
        weights.map(|weight| if weight == WALL { 1.0 } else { weight }).fold(0.0, f64::max)
    }

    fn toll(&self, at: Cell) -> f64 {
        let toll = |law: &Law, cell: Cell| match *law {
            Law::Toll => self.land(cell).danger,
            Law::Zone { area, toll } if self.is_in(area, cell) => toll,
            _ => 0.0,
        };
        self.laws
            .iter()
            .map(|law| self.footprint(at).flatten().map(|cell| toll(law, cell)).fold(0.0, f64::max))
            .sum()
    }

    fn heading(&self, from: Cell, unfolded: Cell) -> Heading {
        Some(
            self.space
                .way(from, if self.mover.gravity.is_some() { unfolded.on_floor(from.z) } else { unfolded }),
        )
    }

    /// Each step and link out of a position that the mover is at, with its cost before any turn.
    pub fn moves(&self, from: Cell) -> Vec<(Cell, Heading, f64)> {
        let mut ends: Vec<Cell> = self.space.around(from, Metric::Chebyshev).collect();
        if let Some(Gravity { jump, fall, .. }) = self.mover.gravity {
            let sides = self.space.around(from, Metric::Manhattan).filter(|cell| cell.z == from.z);
            ends.retain(|cell| cell.z == from.z && cell.x != from.x && cell.y != from.y);
            ends.extend(
                sides.flat_map(|cell| (-i32::from(fall)..=jump.into()).map(move |z| plus(cell, [0, 0, z]))),
            );
        }
        let steps = ends.into_iter().filter_map(|end| {
            let to = self
                .space
                .fold(end)
                .filter(|&to| self.refusal(to, true).is_none() && self.laws_allow(from, to))?;
            Some((to, self.heading(from, end), self.length(from, to)? * self.weight(to) + self.toll(to)))
        });
        let links =
            self.space.0.links().filter(|link| link.0 == from && self.refusal(link.1, true).is_none());
        steps.chain(links.map(|(_, to, cost)| (to, None, cost + self.toll(to)))).collect()
    }

    fn first_heading(&self, start: Cell) -> Heading {
        let facing = self.question.facing?;
        self.heading(
            start,
            self.space.around(start, Metric::Chebyshev).find(|&end| self.space.fold(end) == Some(facing))?,
        )
    }

    fn turn(&self, before: Heading, after: Heading) -> f64 {
        if before.is_some() && after.is_some() && before != after { self.question.turn_cost } else { 0.0 }
    }

    /// Whether a position counts for one named goal.
    pub fn counts_for(&self, at: Cell, goal: Cell) -> bool {
        let is_rook = self.mover.diagonals == Diagonals::Never;
        let metric = if is_rook { Metric::Manhattan } else { Metric::Chebyshev };
        let is_near = |cell: Cell| self.space.is_within(metric, cell, goal, self.question.within);
        self.footprint(at)
            .flatten()
            .any(|cell| is_near(cell) && (!self.question.in_sight || self.sees(cell, goal)))
    }

    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        let is_wall = |&cell: &Cell| {
            cell != a && cell != b && self.space.0.get(cell).is_some_and(|land| land.weight == WALL)
        };
        !self.space.touched(a, b).iter().any(is_wall)
    }

    pub fn is_goal(&self, at: Cell) -> bool {
        let goals = &self.question.goals;
        goals.iter().any(|&goal| self.counts_for(at, goal))
            || goals.is_empty() && self.footprint(at).flatten().any(|cell| self.land(cell).crowd == 2)
    }

    pub fn nearness(&self, at: Cell) -> i32 {
        let goals = |cell: Cell| {
            self.question.goals.iter().map(move |&goal| self.space.squared(Metric::Euclidean, cell, goal))
        };
        (0..self.mover.size.pow(2))
            .map(|i| plus(at, [i % self.mover.size, i / self.mover.size, 0]))
            .flat_map(goals)
            .min()
            .unwrap()
    }

    /// Dijkstra's algorithm: the cost to each cell that can be reached. With `has_goals`, the walk ends at one.
    pub fn costs(&self, start: Cell, has_goals: bool) -> HashMap<Cell, f64> {
        let (mut costs, mut done, mut moves) = (HashMap::new(), HashSet::new(), HashMap::new());
        let mut open = BinaryHeap::from([Reverse((0_f64.to_bits(), start, self.first_heading(start)))]);
        while let Some(Reverse((cost, cell, heading))) = open.pop() {
            let cost = f64::from_bits(cost);
            costs.entry(cell).or_insert(cost);
            if !done.insert((cell, heading.filter(|_| self.question.turn_cost > 0.0)))
                || has_goals && self.is_goal(cell)
            {
                continue;
            }
            for &(to, next, step) in moves.entry(cell).or_insert_with(|| self.moves(cell)).iter() {
                open.push(Reverse(((cost + step + self.turn(heading, next)).to_bits(), to, next)));
            }
        }
        costs
    }

    /// The cost from each cell that can reach a goal.
    pub fn field(&self) -> HashMap<Cell, f64> {
        let (mut costs, mut sources) = (HashMap::new(), HashMap::<Cell, Vec<(Cell, f64)>>::new());
        for from in self.space.0.cells().filter(|&cell| self.refusal(cell, false).is_none()) {
            self.moves(from)
                .into_iter()
                .for_each(|(to, _, cost)| sources.entry(to).or_default().push((from, cost)));
        }
        let goals =
            self.space.0.cells().filter(|&cell| self.refusal(cell, true).is_none() && self.is_goal(cell));
        let mut open: BinaryHeap<_> = goals.map(|goal| Reverse((0_f64.to_bits(), goal))).collect();
        while let Some(Reverse((cost, cell))) = open.pop() {
            let cost = *costs.entry(cell).or_insert(f64::from_bits(cost));
            open.extend(
                sources
                    .remove(&cell)
                    .into_iter()
                    .flatten()
                    .map(|(from, step)| Reverse(((cost + step).to_bits(), from))),
            );
        }
        costs
    }

    pub fn start_refusal(&self, start: Cell) -> Option<&'static str> {
        self.refusal(start, false).filter(|_| !self.question.blocked_start)
    }

    pub fn connects(&self, start: Cell) -> bool {
        self.start_refusal(start).is_none() && self.costs(start, true).keys().any(|&cell| self.is_goal(cell))
    }

    /// The cost of following a path, if every move of it is allowed.
    pub fn walk(&self, path: &tilepath::Path) -> Option<f64> {
        let (cells, mut links): (Vec<Cell>, _) = (path.cells().collect(), path.links().peekable());
        let (mut cost, mut heading) = (0.0, self.first_heading(cells[0]));
        for pair in cells.windows(2) {
            let is_link = links.next_if_eq(&(pair[0], pair[1])).is_some();
            let (_, next, step) = self
                .moves(pair[0])
                .into_iter()
                .find(|&(to, next, _)| to == pair[1] && next.is_none() == is_link)?;
            (cost, heading) = (cost + step + self.turn(heading, next), next);
        }
        self.start_refusal(cells[0]).is_none().then_some(cost)
    }
}
