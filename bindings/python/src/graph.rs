//! The search on a graph of Python objects.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::prelude::*;
use tilepath::graph::{self, NoPath};

use crate::convert::{self, Any, EffortFields, Number, invalid};
use crate::failure::exception;
use crate::lock::Lock;
use crate::why::events;
use crate::work::{Gil, call};

/// Any object that can be a key in a `dict`, with its hash.
#[derive(Clone)]
struct Node(Arc<Py<PyAny>>, isize);

impl Node {
    fn new(value: Any<'_>) -> PyResult<Self> {
        value.hash().map(|hash| Self(Arc::new(value.unbind()), hash))
    }

    fn value(&self) -> &Py<PyAny> {
        &self.0
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.1 == other.1 && (self.0.is(other.value()) || call(|py| self.0.bind(py).eq(other.value())))
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.1.hash(state);
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Python::attach(|py| self.0.bind(py).fmt(f))
    }
}

/// The functions `neighbours`, `cost` and `estimate`.
#[derive(FromPyObject)]
struct Graph(Py<PyAny>, Py<PyAny>, Py<PyAny>);

fn number(function: &Py<PyAny>, a: &Node, b: &Node) -> f64 {
    call(|py| function.bind(py).call1((a.value(), b.value()))?.extract::<Number<f64>>()).0
}

impl graph::Graph for Graph {
    type Node = Node;

    fn neighbours(&self, node: &Node) -> impl IntoIterator<Item = Node> {
        call(|py| {
            self.0
                .bind(py)
                .call1((node.value(),))?
                .try_iter()?
                .map(|next| Node::new(next?))
                .collect::<PyResult<Vec<_>>>()
        })
    }

    fn cost(&self, from: &Node, to: &Node) -> f64 {
        number(&self.1, from, to)
    }

    fn estimate(&self, from: &Node, goal: &Node) -> f64 {
        number(&self.2, from, goal)
    }
}

/// A name, and any of the functions `allows_node`, `allows_step` and `toll`.
#[derive(FromPyObject)]
struct Rule(String, Option<Py<PyAny>>, Option<Py<PyAny>>, Option<Py<PyAny>>);

impl graph::Rule<Node> for Rule {
    fn name(&self) -> &str {
        &self.0
    }

    fn allows_node(&self, node: &Node) -> bool {
        self.1.as_ref().is_none_or(|allows| call(|py| allows.bind(py).call1((node.value(),))?.is_truthy()))
    }

    fn allows_step(&self, from: &Node, to: &Node) -> bool {
        self.2
            .as_ref()
            .is_none_or(|allows| call(|py| allows.bind(py).call1((from.value(), to.value()))?.is_truthy()))
    }

    fn toll(&self, node: &Node) -> f64 {
        let ask =
            |toll: &Py<PyAny>| call(|py| toll.bind(py).call1((node.value(),))?.extract::<Number<f64>>());
        self.3.as_ref().map_or(0.0, |toll| ask(toll).0)
    }
}

#[pyclass(frozen, module = "tilepath._native")]
pub struct GraphSearch(Lock<graph::Search<'static, Node>>);

/// The fields of Python's `graph.Path`.
type Found = (Vec<Py<PyAny>>, f64, EffortFields);

#[pymethods]
impl GraphSearch {
    #[new]
    fn new(
        start: Any<'_>,
        goals: Vec<Any<'_>>,
        rules: Vec<Rule>,
        max_work: Option<Number<u64>>,
        max_cost: Option<Number<f64>>,
        is_traced: bool,
    ) -> PyResult<Self> {
        let goals = goals.into_iter().map(Node::new).collect::<PyResult<Vec<_>>>()?;
        let request = rules
            .into_iter()
            .fold(graph::Request::to_any(Node::new(start)?, goals), graph::Request::with_rule);
        let request = request
            .max_work(max_work.map_or(u64::MAX, |work| work.0))
            .max_cost(max_cost.map_or(f64::INFINITY, |cost| cost.0));
        let begin = if is_traced { graph::Search::traced } else { graph::Search::new };
        Ok(Self(Lock::new("search", crate::work::catching(|| begin(request))?)))
    }

    /// With no budget, it goes on to the end.
    fn advance(&self, py: Python<'_>, graph: Graph, budget: Option<Number<u64>>) -> PyResult<Option<Found>> {
        let (search, budget) = (&mut *self.0.write(py)?, budget.map_or(u64::MAX, |budget| budget.0));
        let answer = Gil::Kept.budgeted(py, budget, |budget| search.advance(&graph, budget))?;
        Ok(answer.transpose().map_err(|cause| failure(py, cause))?.map(|path| {
            let nodes = path.nodes().iter().map(|node| node.0.clone_ref(py)).collect();
            (nodes, path.cost(), convert::effort(path.effort()))
        }))
    }

    fn take_events<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        events(py, &self.0.write(py)?.take_events(), |node| Ok(node.0.clone_ref(py)))
    }

    #[getter]
    fn effort(&self, py: Python<'_>) -> PyResult<EffortFields> {
        Ok(convert::effort(self.0.read(py)?.effort()))
    }
}

fn failure(py: Python<'_>, failure: NoPath<Node>) -> PyErr {
    let (class, by, effort) = match &failure {
        NoPath::StartBlocked { by } => ("StartBlocked", Some(by), None),
        NoPath::GoalBlocked { by } => ("GoalBlocked", Some(by), None),
        NoPath::OverBudget { effort } => ("OverBudget", None, Some(*effort)),
        NoPath::Unreachable { effort } => ("Unreachable", None, Some(*effort)),
        bad_input => return invalid(bad_input),
    };
    exception(py, class, failure.to_string(), |fields| {
        fields.set_item("rule", by.map(|by| by.name()))?;
        fields.set_item("effort", effort.map(convert::effort))
    })
}
