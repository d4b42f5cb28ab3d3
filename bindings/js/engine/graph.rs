//! Searches of the user's own graph, whose nodes JavaScript has numbered.

use tilepath::graph::{self, NoPath};
use wasm_bindgen::prelude::*;

use crate::frame::events_reply;
use crate::script::{Functions, ask_neighbours, ask_nodes};
use crate::wire::{Failure, List, Reader, Reason, Reply, answer, reply};

struct Graph {
    neighbours: u32,
    cost: u32,
    estimate: u32,
}

impl graph::Graph for Graph {
    type Node = u32;

    fn neighbours(&self, &node: &u32) -> impl IntoIterator<Item = u32> {
        ask_neighbours(self.neighbours, node)
    }

    fn cost(&self, &from: &u32, &to: &u32) -> f64 {
        ask_nodes(self.cost, from, to)
    }

    fn estimate(&self, &from: &u32, &goal: &u32) -> f64 {
        ask_nodes(self.estimate, from, goal)
    }
}

impl graph::Rule<u32> for Functions {
    fn name(&self) -> &str {
        &self.name
    }

    fn allows_node(&self, &node: &u32) -> bool {
        self.place.is_none_or(|id| ask_nodes(id, node, node) == 1.0)
    }

    fn allows_step(&self, &from: &u32, &to: &u32) -> bool {
        self.step.is_none_or(|id| ask_nodes(id, from, to) == 1.0)
    }

    fn toll(&self, &node: &u32) -> f64 {
        self.toll.map_or(0.0, |id| ask_nodes(id, node, node))
    }
}

impl From<NoPath<u32>> for Failure {
    fn from(failure: NoPath<u32>) -> Self {
        let message = failure.to_string();
        let (status, blocker, effort) = match failure {
            NoPath::StartBlocked { by } => ("start_blocked", Some(by), None),
            NoPath::GoalBlocked { by } => ("goal_blocked", Some(by), None),
            NoPath::OverBudget { effort } => ("over_budget", None, Some(effort)),
            NoPath::Unreachable { effort } => ("unreachable", None, Some(effort)),
            // The nodes' numbers would mean nothing to the user.
            NoPath::BadCost { .. } => return Self::bad(message.split_once(", ").map_or("", |parts| parts.1)),
            _ => return Self::bad(message),
        };
        Self::NoPath(Box::new(Reason { status, message, cell: None, blocker, effort, closest: None }))
    }
}

#[wasm_bindgen]
pub struct GraphSearch {
    graph: Graph,
    search: graph::Search<'static, u32>,
}

#[wasm_bindgen]
impl GraphSearch {
    #[wasm_bindgen(constructor)]
    pub fn new(is_traced: bool, numbers: &[f64]) -> Self {
        let wire = &mut Reader::new(numbers);
        let [neighbours, cost, estimate, start] = [(); 4].map(|()| wire.number() as u32);
        let request = graph::Request::to_any(start, wire.list(|wire| wire.number() as u32));
        let request = request.max_work(wire.number() as u64).max_cost(wire.number());
        let request = wire.list(Functions::read).into_iter().fold(request, graph::Request::with_rule);
        let search = if is_traced { graph::Search::traced(request) } else { graph::Search::new(request) };
        Self { graph: Graph { neighbours, cost, estimate }, search }
    }

    pub fn advance(&mut self, budget: f64) -> Option<Reply> {
        let found = self.search.advance(&self.graph, budget as u64)?;
        Some(answer(found.map(|path| (path.cost(), path.effort(), List(path.nodes().to_vec())))))
    }

    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&mut self) -> Reply {
        events_reply(&self.search.take_events(), |node| node.map_or(-1.0, |&node| node.into()))
    }

    pub fn effort(&self) -> Reply {
        reply(self.search.effort())
    }
}
