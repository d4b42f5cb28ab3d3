use rustc_hash::FxHashMap;

use super::{Frontier, Node, Space};
use crate::world::{Arbiter, Refusal, Way};
use crate::{Cell, RefusedStep};

/// One thing that a search did. `N` is the node of a [graph](crate::graph).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<N = Cell> {
    /// It found a first way to a cell, and put the cell on the open list. After an edit, a cell can be opened again.
    Opened(Visit<N>),
    /// It found a cheaper way to a cell, which so has a new parent.
    Improved(Visit<N>),
    /// It took the cell with the lowest F from the open list. What it found from there comes next.
    Closed(Visit<N>),
    /// It could not take a step from the cell that it had just closed.
    Refused(RefusedStep<N>),
}

/// A way to a cell. Its costs are the search's own, in which each step is rounded to seven digits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit<N = Cell> {
    /// The cell. Under a turn cost, each direction of arrival is opened and closed apart.
    pub cell: N,
    /// The cost from the start.
    pub g: f64,
    /// The estimate of the cost that remains.
    pub h: f64,
    /// The cell that this way comes from; `None` for the start.
    pub parent: Option<N>,
}

impl<N> Visit<N> {
    /// G + H, by which cells are taken from the open list.
    pub fn f(&self) -> f64 {
        self.g + self.h
    }
}

/// Turns what a search does into events.
#[derive(Debug)]
pub(crate) struct Tracer<N = Cell> {
    pub events: Vec<Event<N>>,
    latest: FxHashMap<u32, Visit<N>>,
}

impl<N> Default for Tracer<N> {
    fn default() -> Self {
        Self { events: Vec::new(), latest: FxHashMap::default() }
    }
}

impl<N: Clone> Tracer<N> {
    /// Notes what has been put on the open list since the last call. `describe` gives a node's place and estimate.
    pub fn note_opened(
        &mut self,
        frontier: &mut Frontier,
        parent: Option<N>,
        describe: impl Fn(usize) -> (N, f64),
    ) {
        for node in frontier.open.journal.iter_mut().flat_map(|journal| journal.drain(..)) {
            let ((cell, h), before) = (describe(node.index as usize), self.latest.get(&node.index));
            let parent = parent.clone().or_else(|| before?.parent.clone());
            let visit = Visit { cell, g: node.cost, h, parent };
            let is_improved = before.is_some_and(|before| node.cost < before.g);
            self.latest.insert(node.index, visit.clone());
            self.events.push(if is_improved { Event::Improved(visit) } else { Event::Opened(visit) });
        }
    }

    pub fn note_closed(&mut self, node: Node) {
        self.events.extend(self.latest.get(&node.index).cloned().map(Event::Closed));
    }

    /// For when a search starts over.
    pub fn restart(&mut self) {
        self.latest.clear();
    }
}

/// A space that is being watched. Only a traced search runs through it, so the others pay nothing.
pub(super) struct Traced<'a> {
    pub space: &'a mut dyn Space,
    pub tracer: &'a mut Tracer,
    pub arbiter: &'a Arbiter<'a>,
}

impl Traced<'_> {
    pub fn note_opened(&mut self, frontier: &mut Frontier, parent: Option<Cell>) {
        let space = &*self.space;
        self.tracer
            .note_opened(frontier, parent, |id| (space.locate(id), space.estimate(id, space.locate(id))));
    }
}

impl Space for Traced<'_> {
    fn locate(&self, id: usize) -> Cell {
        self.space.locate(id)
    }

    fn estimate(&self, id: usize, cell: Cell) -> f64 {
        self.space.estimate(id, cell)
    }

    fn is_goal(&mut self, node: Node, cell: Cell) -> bool {
        let is_goal = self.space.is_goal(node, cell);
        if is_goal {
            self.tracer.note_closed(node);
        }
        is_goal
    }

    fn expand(&mut self, node: Node, cell: Cell, frontier: &mut Frontier) -> u64 {
        self.tracer.note_closed(node);
        self.tracer.events.extend(self.arbiter.refused_steps(cell).map(Event::Refused));
        let work = self.space.expand(node, cell, frontier);
        self.note_opened(frontier, Some(cell));
        work
    }
}

impl Arbiter<'_> {
    /// The steps from a cell that are refused. Of a walker's, those that end in the air or in the ground are left out.
    pub fn refused_steps(&self, from: Cell) -> impl Iterator<Item = RefusedStep> {
        self.adjacent(from, Way::Out).filter_map(move |to| {
            let refusal = self.step(from, to).err()?;
            let is_idle = to.z != from.z
                && self.baked.movement.gravity.is_some()
                && matches!(self.cell(to), Err(Refusal::Wall | Refusal::Gravity));
            (!is_idle).then(|| RefusedStep { from, to, by: self.referee.blocker(refusal) })
        })
    }
}
