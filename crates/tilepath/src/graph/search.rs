use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Graph, NoPath, Path, Request, Rule};
use crate::rule::is_toll;
use crate::search::{Course, Frontier, Node, Progress, Space, Tracer, search};
use crate::{Blocker, Cell, Effort, Event, RefusedStep, WALL};

/// The estimate is the least over the goals, which for more than this many takes longer than it saves.
const MAX_ESTIMATED_GOALS: usize = 16;

/// How often a search starts over because its path costs something else by now.
const RESTARTS: u32 = 2;

/// A search of a graph that advances a slice at a time, as a [search of a grid](crate::Search) does.
///
/// It can't see the graph change between slices. So it walks its path again before it delivers it, and
/// starts over if a step is gone or costs something else. The third time, a path that can still be
/// walked is delivered as [hurried](Effort::is_hurried). It doesn't notice that a cheaper way has opened
/// behind it: if that matters, start a new search.
pub struct Search<'a, N> {
    request: Request<'a, N>,
    /// `None` before the first slice and after the last.
    state: Option<State<N>>,
    effort: Effort,
    tracer: Option<Tracer<N>>,
}

struct State<N> {
    nodes: Nodes<N>,
    frontier: Frontier,
    course: Course,
    restarts: u32,
}

/// Numbers the nodes as they are met, the goals first.
struct Nodes<N> {
    ids: FxHashMap<N, u32>,
    /// Each with its estimate, once that is known.
    list: Vec<(N, Option<f64>)>,
    goals: usize,
}

impl<N: Clone + Eq + Hash> Nodes<N> {
    #[inline]
    fn id(&mut self, node: &N) -> usize {
        let id = self.ids.get(node).copied().unwrap_or_else(|| {
            self.list.push((node.clone(), None));
            *self.ids.entry(node.clone()).or_insert(self.list.len() as u32 - 1)
        });
        id as usize
    }

    #[inline]
    fn estimate(&mut self, graph: &impl Graph<Node = N>, id: usize) -> Result<f64, NoPath<N>> {
        if let (_, Some(estimate)) = self.list[id] {
            return Ok(estimate);
        }
        let (from, mut least) = (
            &self.list[id].0,
            if id < self.goals || self.goals > MAX_ESTIMATED_GOALS { 0.0 } else { f64::INFINITY },
        );
        for (goal, _) in self.list[..self.goals].iter().filter(move |_| least > 0.0) {
            least = least.min(checked(from, goal, graph.estimate(from, goal))?);
        }
        Ok(*self.list[id].1.insert(least))
    }
}

#[inline]
fn checked<N: Clone>(from: &N, to: &N, value: f64) -> Result<f64, NoPath<N>> {
    // Adding zero turns -0 into 0, whose bits sort as the number does.
    if is_toll(value) {
        Ok(value + 0.0)
    } else {
        Err(NoPath::BadCost { from: from.clone(), to: to.clone(), value })
    }
}

impl<N: Clone> Request<'_, N> {
    #[inline]
    fn refusal(&self, refuses: impl Fn(&dyn Rule<N>) -> bool) -> Option<Blocker> {
        let (id, rule) = self.rules.iter().find(|(_, rule)| refuses(&**rule))?;
        Some(Blocker::Rule { id: *id, name: rule.name().to_owned() })
    }

    /// The cost of the step to a neighbour, or what refuses it.
    #[inline]
    fn step(
        &self,
        graph: &impl Graph<Node = N>,
        from: &N,
        to: &N,
    ) -> Result<Result<f64, Blocker>, NoPath<N>> {
        let cost = graph.cost(from, to);
        let refusal = || {
            self.refusal(|rule| !rule.allows_node(to))
                .or_else(|| self.refusal(|rule| !rule.allows_step(from, to)))
        };
        if let Some(by) = (cost == WALL).then_some(Blocker::Wall).or_else(refusal) {
            return Ok(Err(by));
        }
        self.rules
            .iter()
            .try_fold(checked(from, to, cost)?, |sum, (_, rule)| Ok(sum + checked(from, to, rule.toll(to))?))
            .map(Ok)
    }
}

impl<'a, N: Clone + Eq + Hash> Search<'a, N> {
    /// A search that has not begun.
    pub fn new(request: Request<'a, N>) -> Self {
        Self { request, state: None, effort: Effort::NONE, tracer: None }
    }

    /// A search that records what it does. Get its events with [`take_events`](Self::take_events).
    pub fn traced(request: Request<'a, N>) -> Self {
        Self { tracer: Some(Tracer::default()), ..Self::new(request) }
    }

    /// The events since the last call, if the search is [traced](Self::traced).
    pub fn take_events(&mut self) -> Vec<Event<N>> {
        self.tracer.as_mut().map(|tracer| std::mem::take(&mut tracer.events)).unwrap_or_default()
    }

    /// The work so far.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// Expands up to `budget` nodes. Returns the answer if it has one; a call after that starts the search over.
    pub fn advance(
        &mut self,
        graph: &impl Graph<Node = N>,
        budget: u64,
    ) -> Option<Result<Path<N>, NoPath<N>>> {
        self.work(graph, budget).transpose()
    }

    fn work(&mut self, graph: &impl Graph<Node = N>, budget: u64) -> Result<Option<Path<N>>, NoPath<N>> {
        let is_resumed = self.state.is_some();
        let mut state = self.state.take().map_or_else(|| self.begin(graph, Effort::NONE), Ok)?;
        let restarts = state.restarts;
        let State { nodes, frontier, course, .. } = &mut state;
        let (request, work_limit) =
            (&self.request, course.effort.work.saturating_add(budget).min(self.request.max_work));
        let mut space = GraphSpace { graph, request, nodes, tracer: self.tracer.as_mut(), fault: None };
        let mut progress = Progress::Rounded;
        while progress == Progress::Rounded {
            progress = search(&mut space, frontier, course, work_limit);
            space.fault.take().map_or(Ok(()), Err)?;
        }
        let effort = course.effort;
        self.effort = effort;
        let goal = match (progress, course.found) {
            (Progress::Ended, Some(goal)) => goal,
            (Progress::Ended, None) if !frontier.is_cut_short(course.ceiling) => {
                return Err(NoPath::Unreachable { effort });
            }
            (Progress::Paused, _) if effort.work < request.max_work => {
                self.state = Some(state);
                return Ok(None);
            }
            _ => return Err(NoPath::OverBudget { effort }),
        };

        let trail = std::iter::successors(Some(goal.id), |&id| frontier.parent(id));
        let mut path =
            Path { nodes: trail.map(|id| nodes.list[id].0.clone()).collect(), cost: goal.cost, effort };
        path.nodes.reverse();
        let cost = if is_resumed { self.walk(graph, &path.nodes)? } else { Some(path.cost) };
        if cost != Some(path.cost) {
            let Some(cost) = cost.filter(|_| restarts >= RESTARTS) else {
                self.state = Some(State { restarts: restarts + 1, ..self.begin(graph, effort)? });
                return Ok(None);
            };
            (path.cost, path.effort.is_hurried) = (cost, true);
        }
        if path.cost <= request.max_cost * (1.0 + 1e-9) {
            Ok(Some(path))
        } else {
            Err(NoPath::OverBudget { effort })
        }
    }

    fn begin(&mut self, graph: &impl Graph<Node = N>, effort: Effort) -> Result<State<N>, NoPath<N>> {
        let Request { start, goals, max_cost, .. } = &self.request;
        let refusal = |node: &N| self.request.refusal(|rule| !rule.allows_node(node));
        if !(0.0..=f64::INFINITY).contains(max_cost) {
            return Err(NoPath::BadLimit);
        } else if let Some(by) = refusal(start) {
            return Err(NoPath::StartBlocked { by });
        } else if goals.iter().all(|goal| refusal(goal).is_some()) {
            return Err(goals
                .first()
                .and_then(refusal)
                .map_or(NoPath::Unreachable { effort }, |by| NoPath::GoalBlocked { by }));
        }
        let mut nodes = Nodes { ids: FxHashMap::default(), list: Vec::new(), goals: 0 };
        goals.iter().for_each(|goal| _ = nodes.id(goal));
        nodes.goals = nodes.list.len();
        let (id, mut frontier) = (nodes.id(start), Frontier::default());
        let estimate = nodes.estimate(graph, id)?;
        frontier.grow(nodes.list.len());
        frontier.start(estimate, None, false, self.tracer.is_some(), 0);
        frontier.add_root(id, estimate);
        if let Some(tracer) = &mut self.tracer {
            tracer.restart();
            tracer.note_opened(&mut frontier, None, |_| (start.clone(), estimate));
        }
        Ok(State { nodes, frontier, course: Course::new(*max_cost, effort), restarts: 0 })
    }

    /// What a route costs now, if it can be walked.
    fn walk(&self, graph: &impl Graph<Node = N>, nodes: &[N]) -> Result<Option<f64>, NoPath<N>> {
        nodes.windows(2).try_fold(Some(0.0), |sum, pair| {
            let is_step = graph.neighbours(&pair[0]).into_iter().any(|next| next == pair[1]);
            let cost = if is_step { self.request.step(graph, &pair[0], &pair[1])?.ok() } else { None };
            Ok(sum.zip(cost).map(|(sum, cost)| sum + cost))
        })
    }
}

struct GraphSpace<'s, 'a, G: Graph> {
    graph: &'s G,
    request: &'s Request<'a, G::Node>,
    nodes: &'s mut Nodes<G::Node>,
    tracer: Option<&'s mut Tracer<G::Node>>,
    fault: Option<NoPath<G::Node>>,
}

impl<G: Graph> GraphSpace<'_, '_, G> {
    #[inline]
    fn offer(
        &mut self,
        node: Node,
        from: &G::Node,
        to: G::Node,
        frontier: &mut Frontier,
    ) -> Result<(), NoPath<G::Node>> {
        match self.request.step(self.graph, from, &to)? {
            Ok(step) => {
                let (id, cost) = (self.nodes.id(&to), node.cost + step);
                frontier.grow(id + 1);
                if frontier.improves(id, cost) {
                    frontier.reach_from(
                        node.index,
                        id,
                        false,
                        crate::world::Arrival::NONE,
                        cost,
                        self.nodes.estimate(self.graph, id)?,
                    );
                }
            }
            Err(by) => {
                if let Some(tracer) = &mut self.tracer {
                    tracer.events.push(Event::Refused(RefusedStep { from: from.clone(), to, by }));
                }
            }
        }
        Ok(())
    }
}

impl<G: Graph> Space for GraphSpace<'_, '_, G> {
    fn locate(&self, _: usize) -> Cell {
        Cell::default()
    }

    fn estimate(&self, id: usize, _: Cell) -> f64 {
        self.nodes.list[id].1.unwrap_or(0.0)
    }

    fn is_goal(&mut self, node: Node, _: Cell) -> bool {
        let is_goal = (node.index as usize) < self.nodes.goals;
        self.tracer.iter_mut().filter(|_| is_goal).for_each(|tracer| tracer.note_closed(node));
        is_goal
    }

    fn expand(&mut self, node: Node, _: Cell, frontier: &mut Frontier) -> u64 {
        let from = self.nodes.list[node.index as usize].0.clone();
        self.tracer.iter_mut().for_each(|tracer| tracer.note_closed(node));
        if let Err(fault) =
            self.graph.neighbours(&from).into_iter().try_for_each(|to| self.offer(node, &from, to, frontier))
        {
            self.fault.get_or_insert(fault);
        }
        if let Some(tracer) = &mut self.tracer {
            tracer.note_opened(frontier, Some(from), |id| {
                (self.nodes.list[id].0.clone(), self.nodes.list[id].1.unwrap_or(0.0))
            });
        }
        1
    }
}
