use super::pursuit::Pursuit;
use super::{Context, Question, Scratch};
use crate::geometry::{Layout, Movement, Route, Stop, Topology};
use crate::request::Options;
use crate::{Cell, Effort, NoPath, Path};

/// A search in from the goals, which is kept, and mended after edits.
#[derive(Debug)]
pub(crate) struct FieldTask {
    pursuit: Pursuit,
    scratch: Box<Scratch>,
    /// How to read the search's tables, once they are begun.
    key: Option<Key>,
    pub is_complete: bool,
}

#[derive(Clone, Copy, Debug)]
struct Key {
    topology: Topology,
    layout: Layout,
    movement: Movement,
    ceiling: f64,
}

impl FieldTask {
    pub fn new() -> Self {
        Self {
            pursuit: Pursuit::new(Question::Field),
            scratch: Box::default(),
            key: None,
            is_complete: false,
        }
    }

    pub fn advance(&mut self, context: Context<'_>, budget: u64) -> Result<bool, NoPath> {
        if self.is_complete && self.pursuit.has_seen(context) {
            return Ok(true);
        }
        if std::mem::take(&mut self.is_complete) {
            self.pursuit.reset_effort();
        }
        // It stays away if this fails, or if a rule panics.
        if self.key.take().is_none() {
            self.pursuit = Pursuit::new(Question::Field);
        }
        let work_limit = self.effort().work.saturating_add(budget);
        let mut site = self.pursuit.enter(context, &mut self.scratch)?;
        self.is_complete = self.pursuit.spread(&mut site, work_limit)?;
        let (topology, layout, movement) =
            (context.baked.topology, context.baked.layout(), context.baked.movement);
        self.key = self.pursuit.run.as_ref().map(|run| Key {
            topology,
            layout,
            movement,
            ceiling: run.course.ceiling,
        });
        Ok(self.is_complete)
    }

    pub fn effort(&self) -> Effort {
        self.pursuit.effort()
    }

    /// A cell's index, if it has a way to a goal.
    #[inline]
    fn find(&self, cell: Cell) -> Option<(&Key, usize)> {
        let key = self.key.as_ref().filter(|key| key.topology.bounds.contains(cell))?;
        let index = key.topology.index(key.layout, cell);
        (self.scratch.memory.frontier.cost(index) < key.ceiling).then_some((key, index))
    }

    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.find(cell).map(|(_, index)| self.scratch.memory.frontier.cost(index))
    }

    #[inline]
    pub fn next(&self, cell: Cell) -> Option<Stop> {
        let ((key, index), memory) = (self.find(cell)?, &self.scratch.memory);
        let next = memory.parent_in(key.layout, key.movement.diagonals, index)?;
        Some(Stop { cell: key.topology.cell_at(key.layout, next), by_link: memory.is_by_link(index) })
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        self.key
            .iter()
            .flat_map(|key| key.topology.bounds.cells())
            .filter_map(|cell| Some((cell, self.cost(cell)?)))
    }

    pub fn path(&self, from: Cell, goals: &[Cell], options: &Options) -> Option<Path> {
        let (key, _) = self.find(from).filter(|_| self.is_complete)?;
        let mut route = Route::default();
        route.follow(
            &key.topology,
            from,
            std::iter::successors(self.next(from), |stop| self.next(stop.cell)),
        );
        let (cost, effort) = (self.cost(from)?, self.effort());
        let distance =
            |&goal: &Cell| key.topology.reach(key.movement.metric(), route.end(), key.movement.size, goal);
        let chairs =
            goals.iter().copied().filter(|goal| options.blocked_goal && distance(goal) == 0.0).collect();
        // Which goals are in sight can't be told without the grid.
        let goal_index = goals.iter().position(|goal| {
            (!options.in_sight || goals.len() == 1) && distance(goal) <= options.within.into()
        });
        Some(Path { route, cost, is_cheapest: true, effort, goal_index, allows_blocked_start: false, chairs })
    }
}
