//! Which positions count as a request's goal.

use std::ops::Range;

use super::{Arbiter, Marks};
use crate::bake::Baked;
use crate::geometry::{Block, Topology, cross};
use crate::request::Options;
use crate::{Cell, Metric, NoPath, WALL};

/// Makes it quick to ask about many goals.
#[derive(Debug, Default)]
pub(crate) struct Goals {
    /// The positions at which the mover covers a named goal.
    pub covering: Marks,
    /// The block around the named goals.
    pub hull: Option<Block>,
    /// Where distances matter: the goals' places in the request, with those that lie close together
    /// side by side, and the block around each such run.
    order: Vec<usize>,
    groups: Vec<(Block, Range<usize>)>,
}

impl Goals {
    /// Fails with a goal that is off the grid.
    #[inline]
    pub fn load(&mut self, baked: &Baked, goals: &[Cell], options: &Options) -> Result<(), NoPath> {
        self.hull = Block::around(goals);
        if self.hull.is_some_and(|hull| hull.hull(baked.topology.bounds) != baked.topology.bounds) {
            check_bounds(&baked.topology, goals.iter().copied())?;
        }
        self.covering.reset(baked.layout().len());
        match baked.movement.size {
            1 => self.covering.extend(goals.iter().map(|&goal| baked.index(goal))),
            size => {
                let blocks = goals.iter().flat_map(|&goal| baked.topology.fold(Block::of(goal).under(size)));
                blocks.flat_map(Block::cells).for_each(|at| self.covering.insert(baked.index(at)));
            }
        }
        self.order.clear();
        self.groups.clear();
        if options.within > 0 || options.closest {
            self.order.extend(0..goals.len());
            self.group(goals, 0..goals.len());
        }
        Ok(())
    }

    /// Halves a run across its longest side until it is about as long as there are runs.
    fn group(&mut self, goals: &[Cell], run: Range<usize>) {
        let order = &mut self.order[run.clone()];
        let Some(hull) = order.iter().map(|&place| Block::of(goals[place])).reduce(Block::hull) else {
            return;
        };
        if run.len() <= goals.len().isqrt().max(4) {
            return self.groups.push((hull, run));
        }
        let axis = (0..3).max_by_key(|&axis| hull.max().axes()[axis] - hull.min().axes()[axis]).unwrap_or(0);
        order.select_nth_unstable_by_key(run.len() / 2, |&place| goals[place].axes()[axis]);
        let middle = run.start + run.len() / 2;
        self.group(goals, run.start..middle);
        self.group(goals, middle..run.end);
    }
}

#[inline]
pub(crate) fn check_bounds(topology: &Topology, mut cells: impl Iterator<Item = Cell>) -> Result<(), NoPath> {
    let (first, last) = (topology.bounds.min(), topology.bounds.max());
    cells
        .find(|&cell| !topology.bounds.contains(cell))
        .map_or(Ok(()), |cell| Err(NoPath::OutOfBounds { cell, first, last }))
}

/// Whether the line between two cells' centres touches no wall, not even at a corner. The ends may be walls.
pub(crate) fn sees(topology: &Topology, from: Cell, to: Cell, mut is_wall: impl FnMut(Cell) -> bool) -> bool {
    // Halfway round a wrapped axis, both ends must pick the same of the two ways.
    let (from, to) = (from.min(to), from.max(to));
    let mut is_clear = |offset| topology.moved(from, offset).is_none_or(|cell| cell == to || !is_wall(cell));
    cross(topology.shape, topology.offset(from, to), |crossing| is_clear(crossing.to))
}

impl Arbiter<'_> {
    #[inline(always)]
    pub fn covers_goal(&self, index: usize) -> bool {
        self.goals.covering.contains(index)
    }

    #[inline(always)]
    pub fn is_goal(&self, index: usize, at: Cell) -> bool {
        self.covers_goal(index)
            || self.options.has_test && self.covers_match(at)
            || self.options.within > 0 && self.is_within_reach(at)
    }

    #[inline(never)]
    fn covers_match(&self, at: Cell) -> bool {
        self.baked
            .topology
            .cover(at, self.baked.movement.size)
            .flatten()
            .any(|cell| self.referee.passes_test(cell))
    }

    #[inline(never)]
    fn is_within_reach(&self, at: Cell) -> bool {
        self.goals_near(at, self.options.within.into()).any(|goal| self.counts_for(at, goal))
    }

    /// The place in the request of the first goal that a position counts for.
    #[inline]
    pub fn goal_index(&self, at: Cell) -> Option<usize> {
        let is_exact = self.options.within == 0 && self.baked.movement.size == 1;
        self.trip.goals.iter().position(|&goal| if is_exact { goal == at } else { self.counts_for(at, goal) })
    }

    fn counts_for(&self, at: Cell, goal: Cell) -> bool {
        let (topology, movement) = (&self.baked.topology, self.baked.movement);
        let is_near =
            |cell: Cell| topology.distance(movement.metric(), cell, goal) <= self.options.within.into();
        let is_seen_from =
            |cell: Cell| sees(topology, cell, goal, |cell| self.referee.tile_weight(cell) == WALL);
        topology.reach(movement.metric(), at, movement.size, goal) <= self.options.within.into()
            && (!self.options.in_sight
                || topology
                    .cover(at, movement.size)
                    .flatten()
                    .any(|cell| is_near(cell) && is_seen_from(cell)))
    }

    /// At least the goals that are this near to a position, by any metric.
    fn goals_near(&self, at: Cell, distance: f64) -> impl Iterator<Item = Cell> {
        let (topology, size) = (&self.baked.topology, self.baked.movement.size);
        // Rows of hexes are less than a cell apart.
        let is_near = move |hull: Block| {
            topology.gap(Block::of(at), hull.under(size)).iter().all(|&gap| gap as f64 * 0.5 <= distance)
        };
        let groups = self.goals.groups.iter().filter(move |group| is_near(group.0));
        groups.flat_map(|group| &self.goals.order[group.1.clone()]).map(|&place| self.trip.goals[place])
    }

    /// How far the nearest named goal is as the crow flies, unless that is more than `limit`.
    pub fn nearness(&self, at: Cell, limit: f64) -> Option<f64> {
        let distance =
            |goal| self.baked.topology.reach(Metric::Euclidean, at, self.baked.movement.size, goal);
        self.goals_near(at, limit).map(distance).filter(|&distance| distance <= limit).reduce(f64::min)
    }

    /// The block that holds the positions that count for a goal. It may reach past the grid.
    #[inline]
    pub fn goal_block(&self, goal: Cell) -> Block {
        Block::of(goal).under(self.baked.movement.size).grown(self.options.within)
    }

    /// The blocks of all the named goals, on the grid.
    #[inline]
    pub fn goal_blocks(&self) -> impl Iterator<Item = Block> {
        self.trip.goals.iter().flat_map(|&goal| self.baked.topology.fold(self.goal_block(goal)))
    }

    /// Whether there are at most so many named goals, and so many positions in their blocks.
    #[inline]
    pub fn has_few_goals(&self, goals: usize, positions: usize) -> bool {
        self.trip.goals.len() <= goals
            && self.goal_blocks().map(Block::cell_count).sum::<usize>() <= positions
    }

    /// The positions that count as a goal and may be entered, some more than once.
    pub fn goal_positions(&self) -> impl Iterator<Item = Cell> {
        let blocks = self.goal_blocks().chain(self.options.has_test.then_some(self.baked.topology.bounds));
        blocks.flat_map(Block::cells).filter(|&at| self.is_open_goal(at))
    }

    #[inline]
    pub fn is_open_goal(&self, at: Cell) -> bool {
        self.entry(at).is_ok() && self.is_goal(self.baked.index(at), at)
    }

    /// Fails if the request names goals, and no position that counts for one may be entered.
    #[inline]
    pub fn check_goals(&self) -> Result<(), NoPath> {
        let Some(&cell) = self.trip.goals.first() else { return Ok(()) };
        match self.entry(cell) {
            Err(refusal) if self.goal_positions().next().is_none() => {
                Err(NoPath::GoalBlocked { cell, by: self.referee.blocker(refusal) })
            }
            _ => Ok(()),
        }
    }
}
