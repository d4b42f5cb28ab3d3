//! The same search on a graph of your own, with rules, slicing and traces.
//!
//! ```
//! use tilepath::graph::{self, Graph, Request};
//!
//! /// Towns along a road, with an express between every third.
//! struct Road;
//!
//! impl Graph for Road {
//!     type Node = u32;
//!
//!     fn neighbours(&self, &town: &u32) -> impl IntoIterator<Item = u32> {
//!         [town + 1, town + 3].into_iter().filter(move |&next| next < 10 && (next == town + 1 || town % 3 == 0))
//!     }
//!
//!     fn cost(&self, from: &u32, to: &u32) -> f64 {
//!         if to - from == 1 { 1.0 } else { 2.0 }
//!     }
//! }
//!
//! assert_eq!(graph::find(&Road, 0, 7)?.nodes(), [0, 3, 6, 7]);
//! let request = Request::new(0, 4).with_rule(graph::step("strike", |from: &u32, to: &u32| to - from == 1));
//! assert_eq!(graph::solve(&Road, request)?.cost(), 4.0);
//! # Ok::<(), graph::NoPath<u32>>(())
//! ```

mod rule;
mod search;

use std::hash::Hash;

pub use rule::{Rule, node, step, toll};
pub use search::Search;

use crate::{Blocker, Effort, RuleId};

/// Nodes, and the one-way steps between them.
pub trait Graph {
    /// A place. It is cloned often, so keep it small.
    type Node: Clone + Eq + Hash;

    /// The nodes that one step leads to.
    fn neighbours(&self, node: &Self::Node) -> impl IntoIterator<Item = Self::Node>;

    /// What the step to a neighbour costs: from 0 to [`MAX_WEIGHT`](crate::limits::MAX_WEIGHT), or
    /// [`WALL`](crate::WALL) if it can't be taken. The default is 1.
    #[allow(unused_variables, reason = "the names document the method")]
    fn cost(&self, from: &Self::Node, to: &Self::Node) -> f64 {
        1.0
    }

    /// A guess at the cost from a node to a goal, which speeds up the search. The path is a cheapest
    /// one if the guess is never too high. The default is 0.
    #[allow(unused_variables, reason = "the names document the method")]
    fn estimate(&self, from: &Self::Node, goal: &Self::Node) -> f64 {
        0.0
    }
}

/// A start, goals, limits and rules, as in a [request on a grid](crate::Request).
pub struct Request<'a, N> {
    start: N,
    goals: Vec<N>,
    rules: Vec<(RuleId, Box<dyn Rule<N> + 'a>)>,
    max_work: u64,
    max_cost: f64,
}

impl<'a, N> Request<'a, N> {
    /// A request for the cheapest path from `start` to `goal`.
    pub fn new(start: N, goal: N) -> Self {
        Self::to_any(start, [goal])
    }

    /// A request for the path to the cheapest of many goals.
    pub fn to_any(start: N, goals: impl IntoIterator<Item = N>) -> Self {
        Self {
            start,
            goals: goals.into_iter().collect(),
            rules: Vec::new(),
            max_work: u64::MAX,
            max_cost: f64::INFINITY,
        }
    }

    /// Adds a rule, which runs after those added before.
    pub fn with_rule(mut self, rule: impl Rule<N> + 'a) -> Self {
        self.rules.push((RuleId::next(), Box::new(rule)));
        self
    }

    /// Gives up after expanding this many nodes. On a graph with no end, it is what stops a search that has no path.
    pub fn max_work(self, work: u64) -> Self {
        Self { max_work: work, ..self }
    }

    /// Looks only for paths that cost this much or less.
    pub fn max_cost(self, cost: f64) -> Self {
        Self { max_cost: cost, ..self }
    }
}

/// A route through a graph.
#[derive(Clone, Debug, PartialEq)]
pub struct Path<N> {
    nodes: Vec<N>,
    cost: f64,
    effort: Effort,
}

impl<N> Path<N> {
    /// Every node, from the start to the goal.
    pub fn nodes(&self) -> &[N] {
        &self.nodes
    }

    /// The sum of the steps' costs and tolls.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The work that it took.
    pub fn effort(&self) -> Effort {
        self.effort
    }
}

/// Why a search of a graph gave no path.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum NoPath<N> {
    #[error("the start is blocked by {by}")]
    StartBlocked { by: Blocker },
    #[error("the goal is blocked by {by}")]
    GoalBlocked { by: Blocker },
    #[error("the request's limit on work or cost ran out before a path was found")]
    OverBudget { effort: Effort },
    #[error("no route leads from the start to the goal")]
    Unreachable { effort: Effort },
    #[error(
        "from {from:?} to {to:?}, a cost, a toll or an estimate is {value:?}: use a number from 0 to 1e30"
    )]
    BadCost { from: N, to: N, value: f64 },
    #[error("a limit on cost is zero or more")]
    BadLimit,
}

/// The cheapest path from `start` to `goal`.
pub fn find<G: Graph>(graph: &G, start: G::Node, goal: G::Node) -> Result<Path<G::Node>, NoPath<G::Node>> {
    solve(graph, Request::new(start, goal))
}

/// The cheapest path for a request.
pub fn solve<G: Graph>(graph: &G, request: Request<'_, G::Node>) -> Result<Path<G::Node>, NoPath<G::Node>> {
    let mut search = Search::new(request);
    loop {
        if let Some(answer) = search.advance(graph, u64::MAX) {
            return answer;
        }
    }
}
