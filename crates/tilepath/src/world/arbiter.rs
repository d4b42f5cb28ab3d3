//! The definition of which cells and steps are allowed, for the few questions that a bake can't answer:
//! it knows what is refused but not by whom, and nothing of seams, gravity or blocked ends.

use super::{BLOCKED_GOAL_WEIGHT, Goals, Way};
use crate::bake::{Baked, LiveRules, Openings};
use crate::geometry::{Dir, Dirs, Offset};
use crate::grid::{Links, is_weight};
use crate::request::Options;
use crate::rule::CLOSED;
use crate::{Blocker, Cell, Diagonals, Gravity, NoPath, RuleId, Shape, Trip, WALL};

/// A [`Blocker`] that is cheap to pass around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Wall,
    Diagonals,
    Gravity,
    Distance,
    Rule(RuleId),
}

pub(crate) type Verdict = Result<(), Refusal>;

/// All that depends on the type of the tiles. Behind it, the engine is compiled once.
///
/// A position stands for all the cells that the mover covers there. Every position is on the grid.
pub(crate) trait Referee: LiveRules {
    /// The finder's reading of one tile.
    fn tile_weight(&self, cell: Cell) -> f64;
    fn weight(&self, at: Cell) -> f64;
    /// `is_baked_open` spares the finder's baked rules, which can be many.
    fn cell_rules(&self, at: Cell, is_baked_open: bool) -> Verdict;
    fn step_rules(&self, from: Cell, to: Cell) -> Verdict;
    fn toll(&self, at: Cell) -> Result<f64, NoPath>;
    fn has_rules(&self) -> bool;
    fn has_live_rules(&self) -> bool;
    /// Whether any rule applies to this position or to one next to it.
    fn has_rules_near(&self, at: Cell) -> bool;
    /// Whether one cell passes the request's test for goals.
    fn passes_test(&self, cell: Cell) -> bool;
    /// The farthest that a rule or the test has read from the cell that it was asked about.
    fn reach(&self) -> u32;
    fn blocker(&self, refusal: Refusal) -> Blocker;
}

#[derive(Clone, Copy)]
pub(crate) struct Arbiter<'a> {
    pub baked: &'a Baked,
    pub links: &'a Links,
    pub referee: &'a dyn Referee,
    pub trip: &'a Trip,
    pub options: &'a Options,
    pub goals: &'a Goals,
}

impl<'a> Arbiter<'a> {
    /// Whether a mover may be at a position.
    #[inline]
    pub fn cell(&self, at: Cell) -> Verdict {
        if self.is_wall(at) { Err(Refusal::Wall) } else { self.footing(at) }
    }

    /// Whether a move may end at a position, which as a goal may be a wall.
    #[inline]
    pub fn entry(&self, at: Cell) -> Verdict {
        if self.is_wall(at) && self.chair_weight(at).is_none() {
            Err(Refusal::Wall)
        } else {
            self.footing(at)
        }
    }

    /// Fails if a mover is refused where it starts, and may not step out.
    #[inline]
    pub fn check_start(&self, cell: Cell) -> Result<(), NoPath> {
        let refusal = if self.may_be_stuck(cell) { None } else { self.cell(cell).err() };
        refusal
            .map_or(Ok(()), |refusal| Err(NoPath::StartBlocked { cell, by: self.referee.blocker(refusal) }))
    }

    /// Whether a move may begin at a position.
    pub fn may_leave(&self, at: Cell) -> bool {
        self.may_be_stuck(at) || self.cell(at).is_ok()
    }

    #[inline]
    pub fn may_be_stuck(&self, at: Cell) -> bool {
        self.options.blocked_start && self.trip.starts.contains(&at)
    }

    #[inline]
    pub fn is_wall(&self, at: Cell) -> bool {
        self.is_closed(at) && (self.baked.topology.shape == Shape::Voxel || self.referee.weight(at) == WALL)
    }

    #[inline]
    fn is_closed(&self, at: Cell) -> bool {
        self.baked.weights[self.baked.index(at)] == CLOSED
    }

    #[inline]
    fn footing(&self, at: Cell) -> Verdict {
        if let Some(gravity) = self.baked.movement.gravity {
            // The tables have a closed floor below the grid.
            if !self.is_closed(at.on_floor(at.z - 1)) {
                return Err(Refusal::Gravity);
            }
            self.shaft(at, at.z + 1, at.z + i32::from(gravity.headroom))?;
        }
        self.referee.cell_rules(at, self.baked.topology.shape != Shape::Voxel && !self.is_closed(at))
    }

    /// Whether a body can pass through a column, from one floor up to another, that one left out.
    /// Above the grid is open air.
    fn shaft(&self, column: Cell, low: i32, high: i32) -> Verdict {
        (low..high.min(self.baked.topology.bounds.high + 1)).map(|z| column.on_floor(z)).try_for_each(|at| {
            if self.is_closed(at) { Err(Refusal::Wall) } else { self.referee.cell_rules(at, false) }
        })
    }

    /// Whether a mover that is at `from` may step to `to`.
    pub fn step(&self, from: Cell, to: Cell) -> Verdict {
        let (topology, movement) = (&self.baked.topology, self.baked.movement);
        let offset = topology.offset(from, to);
        if let Some(gravity) = movement.gravity.filter(|_| offset[2] != 0) {
            return self.stride(from, to, offset, gravity);
        }
        if topology.shape.steps(offset) != 1 {
            return Err(Refusal::Distance);
        }
        self.entry(to)?;
        self.referee.step_rules(from, to)?;
        match movement.diagonals {
            _ if topology.shape.faces(offset) == 1 => Ok(()),
            Diagonals::Never => Err(Refusal::Diagonals),
            Diagonals::Always => Ok(()),
            Diagonals::BothFree | Diagonals::OneFree => self.detours(from, to, offset),
        }
    }

    /// Judges the ways from one cell to another by straight steps.
    fn detours(&self, from: Cell, to: Cell, offset: Offset) -> Verdict {
        let topology = &self.baked.topology;
        if topology.shape.faces(offset) == 1 {
            return self.referee.step_rules(from, to);
        }
        let mut detours = (0..3).filter(|&axis| offset[axis] != 0).map(|axis| {
            let (mut first, mut rest) = ([0; 3], offset);
            std::mem::swap(&mut first[axis], &mut rest[axis]);
            let via = topology.moved(from, first).ok_or(Refusal::Wall)?;
            self.cell(via)?;
            self.referee.step_rules(from, via)?;
            self.detours(via, to, rest)
        });
        if self.baked.movement.diagonals == Diagonals::BothFree {
            detours.try_for_each(|verdict| verdict)
        } else {
            detours.reduce(|first, next| first.or_else(|refusal| next.or(Err(refusal)))).unwrap_or(Ok(()))
        }
    }

    /// A walker rises in its own column, moves across, and falls in the other.
    fn stride(&self, from: Cell, to: Cell, [dx, dy, rise]: Offset, gravity: Gravity) -> Verdict {
        if dx.abs() + dy.abs() != 1 {
            return Err(Refusal::Distance);
        }
        self.entry(to)?;
        if rise > gravity.jump.into() || -rise > gravity.fall.into() {
            return Err(Refusal::Gravity);
        }
        let (lower, headroom) = (if rise > 0 { from } else { to }, i32::from(gravity.headroom));
        self.shaft(lower, lower.z + headroom, from.z.max(to.z) + headroom)?;
        self.referee.step_rules(from, to)
    }

    /// The cells that are near enough for a step out of `cell`, or into it.
    pub fn adjacent(&self, cell: Cell, way: Way) -> impl Iterator<Item = Cell> + use<'a> {
        let (topology, movement) = (&self.baked.topology, self.baked.movement);
        let (fall, jump) = movement.gravity.map_or((0, 0), |gravity| way.order(gravity.fall, gravity.jump));
        let shape = if movement.gravity.is_some() { Shape::Square } else { topology.shape };
        let steps = shape
            .neighbours()
            .filter(move |&step| movement.diagonals != Diagonals::Never || shape.faces(step) == 1);
        steps.flat_map(move |[x, y, z]| {
            let (fall, jump) = if x != 0 && y != 0 { (0, 0) } else { (fall, jump) };
            (z - i64::from(fall)..=z + i64::from(jump)).filter_map(move |z| topology.moved(cell, [x, y, z]))
        })
    }

    /// Whether the tables hold every move between open cells, and always have.
    #[inline]
    pub fn is_in_tables(&self) -> bool {
        self.baked.topology.shape != Shape::Voxel && !self.baked.topology.wraps() && self.links.edits == 0
    }

    /// Whether the grid has a seam or a link.
    #[inline]
    pub fn has_ports(&self) -> bool {
        self.baked.topology.wraps() || !self.links.is_empty()
    }

    /// Whether some step out of this cell, or into it, may be missing from the bake.
    #[inline(always)]
    pub fn has_odd_steps(&self, cell: Cell, way: Way) -> bool {
        let (baked, options) = (self.baked, self.options);
        baked.movement.gravity.is_some()
            || baked.topology.is_on_seam(cell)
            || (options.blocked_start || options.blocked_goal) && self.is_by_blocked_end(cell, way)
    }

    fn is_by_blocked_end(&self, cell: Cell, way: Way) -> bool {
        self.adjacent(cell, way).any(|far| {
            let (from, to) = way.order(cell, far);
            self.may_be_stuck(from) || self.may_be_chair(to)
        })
    }

    #[inline]
    pub fn may_be_chair(&self, at: Cell) -> bool {
        self.options.blocked_goal && self.is_closed(at) && self.covers_goal(self.baked.index(at))
    }

    /// Whether any goal is a wall that may be entered.
    pub fn has_chairs(&self) -> bool {
        self.options.blocked_goal
            && self.goals.covering.list.iter().any(|&index| self.baked.weights[index as usize] == CLOSED)
    }

    /// The blocked goal that an overlay can open: the only goal, of a mover of one cell.
    #[inline]
    pub fn sole_chair(&self) -> Option<Cell> {
        (self.has_chairs() && self.trip.goals.len() == 1 && self.baked.movement.size == 1)
            .then(|| self.trip.goals[0])
    }

    /// The weight of a position whose only walls are goals that may be entered.
    fn chair_weight(&self, at: Cell) -> Option<f64> {
        let size = self.baked.movement.size;
        let weigh = |cell: Cell| match self.referee.tile_weight(cell) {
            WALL => (size == 1 || self.trip.goals.contains(&cell)).then_some(BLOCKED_GOAL_WEIGHT.into()),
            weight => Some(weight),
        };
        self.may_be_chair(at).then_some(())?;
        self.baked.topology.cover(at, size).try_fold(0.0, |most: f64, cell| Some(most.max(weigh(cell?)?)))
    }

    /// The true weight of a position that may be entered.
    #[inline]
    pub fn weight(&self, at: Cell) -> f64 {
        match self.referee.weight(at) {
            WALL => self.chair_weight(at).unwrap_or(WALL),
            weight => weight,
        }
    }

    /// The steps by which the tables of a flat grid let a mover leave a blocked start, and enter one blocked goal.
    pub fn openings(&self, start: Cell) -> Result<Openings, NoPath> {
        let bounds = self.baked.topology.bounds;
        let allows = |from: Cell, to: Cell| {
            bounds.contains(from) && bounds.contains(to) && self.step(from, to).is_ok()
        };
        let dirs = |is_in: &dyn Fn(Dir) -> bool| Dirs::ALL.filter(|&dir| is_in(dir)).map(Dir::bit).sum();
        let mut openings = Openings::default();
        if self.may_be_stuck(start) && self.cell(start).is_err() {
            openings.start = Some((start, dirs(&|dir| allows(start, start.moved(dir, 1)))));
        }
        if let Some(goal) = self.sole_chair().filter(|&goal| self.entry(goal).is_ok()) {
            let entries =
                dirs(&|dir| allows(goal.moved(dir, -1), goal) && self.cell(goal.moved(dir, -1)).is_ok());
            openings.goal = Some((goal, entries, self.referee.toll(goal)?));
        }
        Ok(openings)
    }

    /// Says what is wrong at a position that was found faulty.
    pub fn fault(&self, cell: Cell) -> NoPath {
        let weight = self.referee.weight(cell);
        let bad_toll = if is_weight(weight) { self.referee.toll(cell).err() } else { None };
        bad_toll.unwrap_or(NoPath::BadWeight { cell, weight })
    }
}
