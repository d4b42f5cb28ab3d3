//! Graphs of the user's own.

use tilepath::graph::{self, Graph, NoPath, Request, Search};
use tilepath::{Event, WALL};

use crate::assert_near;

/// `costs[from][to]`, in which `None` is no step. Each node has an estimate, whatever the goal.
#[derive(Default)]
struct Table {
    costs: Vec<Vec<Option<f64>>>,
    estimates: Vec<f64>,
}

impl Table {
    fn new(nodes: usize, steps: impl IntoIterator<Item = (usize, usize, f64)>) -> Self {
        let mut costs = vec![vec![None; nodes]; nodes];
        steps.into_iter().for_each(|(from, to, cost)| costs[from][to] = Some(cost));
        Self { costs, estimates: vec![0.0; nodes] }
    }

    /// From 0 to 3 by way of 1 costs 2, and by way of 2 costs 5.
    fn diamond() -> Self {
        Self::new(4, [(0, 1, 1.0), (1, 3, 1.0), (0, 2, 2.0), (2, 3, 3.0)])
    }

    /// Each node's cost to `goal`, by Dijkstra's algorithm with no heap.
    fn costs_to(&self, goal: usize) -> Vec<f64> {
        let (mut best, mut open) = (vec![WALL; self.costs.len()], Vec::from_iter(0..self.costs.len()));
        best[goal] = 0.0;
        while let Some(place) = (0..open.len()).min_by(|&a, &b| best[open[a]].total_cmp(&best[open[b]])) {
            let to = open.swap_remove(place);
            for &from in &open {
                best[from] = best[from].min(best[to] + self.costs[from][to].unwrap_or(WALL));
            }
        }
        best
    }
}

impl Graph for Table {
    type Node = usize;

    fn neighbours(&self, &from: &usize) -> impl IntoIterator<Item = usize> {
        (0..self.costs.len()).filter(move |&to| self.costs[from][to].is_some())
    }

    fn cost(&self, &from: &usize, &to: &usize) -> f64 {
        self.costs[from][to].unwrap()
    }

    fn estimate(&self, &from: &usize, _: &usize) -> f64 {
        self.estimates[from]
    }
}

/// All the integers, each a step from the next.
struct Line;

impl Graph for Line {
    type Node = i64;

    fn neighbours(&self, node: &i64) -> impl IntoIterator<Item = i64> {
        [node - 1, node + 1]
    }
}

fn finish(
    search: &mut Search<usize>,
    table: &Table,
    budget: u64,
) -> Result<graph::Path<usize>, NoPath<usize>> {
    (0..100_000).find_map(|_| search.advance(table, budget)).expect("the search should end")
}

#[test]
fn random_graphs_match_dijkstra_whole_and_in_slices() {
    let mut found = 0;
    for seed in 0..1500 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let nodes = rng.usize(1..60);
        let cost = |rng: &mut fastrand::Rng| match (seed % 3, rng.u8(..12)) {
            (_, 0) => 0.0,
            (_, 1) => WALL,
            (0, _) => rng.u8(1..4).into(),
            (1, _) => rng.f64(),
            _ => 10_f64.powi(rng.i32(-20..20)),
        };
        let steps = (0..3 * nodes).map(|_| (rng.usize(..nodes), rng.usize(..nodes), cost(&mut rng)));
        let (mut table, goal) = (Table::new(nodes, steps), nodes - 1);
        let best = table.costs_to(goal);
        // Never too high, but not consistent either.
        table.estimates = best.iter().map(|cost| cost.min(1e25) * rng.f64() * (seed % 2) as f64).collect();
        let whole = graph::find(&table, 0, goal);
        assert_eq!(finish(&mut Search::new(Request::new(0, goal)), &table, 1), whole, "seed {seed}");
        let Ok(path) = whole else {
            assert!(best[0] == WALL && matches!(whole, Err(NoPath::Unreachable { .. })), "seed {seed}");
            continue;
        };
        found += 1;
        assert!((path.cost() - best[0]).abs() <= 1e-6 * best[0], "seed {seed}: {path:?}, not {}", best[0]);
        assert_eq!((path.nodes()[0], path.nodes().last()), (0, Some(&goal)));
        assert_near(path.nodes().windows(2).map(|step| table.cost(&step[0], &step[1])).sum(), path.cost());
        assert!(graph::solve(&table, Request::new(0, goal).max_cost(best[0])).is_ok(), "seed {seed}");
    }
    assert!(found > 500);
}

#[test]
fn rules_refuse_nodes_and_steps_and_charge_tolls() {
    let (table, request) = (Table::diamond(), || Request::new(0, 3));
    let cost = |request| graph::solve(&table, request).map(|path| path.cost()).map_err(|no| no.to_string());
    let closed = |node| graph::node("closed", move |at: &usize| *at != node);
    assert_eq!(cost(request().with_rule(closed(1))), Ok(5.0));
    assert_eq!(cost(request().with_rule(graph::step("ford", |&from, &to| (from, to) != (1, 3)))), Ok(5.0));
    assert_eq!(cost(request().with_rule(graph::toll("tax", |_| 0.25))), Ok(2.5));
    assert_eq!(
        cost(request().with_rule(closed(0))),
        Err(r#"the start is blocked by the rule "closed""#.into())
    );
    assert_eq!(
        cost(request().with_rule(closed(3))),
        Err(r#"the goal is blocked by the rule "closed""#.into())
    );
    assert_eq!(cost(Request::to_any(0, [1, 3, 2]).with_rule(closed(1))), Ok(2.0));
    assert!(matches!(graph::solve(&table, Request::to_any(0, [])), Err(NoPath::Unreachable { .. })));
}

#[test]
fn a_trace_shows_each_node_and_each_refusal() {
    let table = Table::new(4, [(0, 1, 1.0), (0, 2, 5.0), (0, 3, 1.0), (1, 2, 1.0)]);
    let mut search = Search::traced(Request::new(0, 2).with_rule(graph::node("lava", |&at| at != 3)));
    assert_eq!(finish(&mut search, &table, 1).unwrap().nodes(), [0, 1, 2]);
    let story = search.take_events().into_iter().map(|event| match event {
        Event::Opened(visit) => format!("open {} at {}", visit.cell, visit.g),
        Event::Improved(visit) => format!("improve {} to {}", visit.cell, visit.g),
        Event::Closed(visit) => format!("close {}", visit.cell),
        Event::Refused(step) => format!("{} refuses {}", step.by.name(), step.to),
        other => panic!("{other:?}"),
    });
    assert_eq!(
        story.collect::<Vec<_>>().join(", "),
        "open 0 at 0, close 0, lava refuses 3, open 1 at 1, open 2 at 5, close 1, improve 2 to 2, close 2"
    );
}

#[test]
fn a_bad_cost_toll_estimate_or_limit_is_an_error() {
    for bad in [-1.0, f64::NAN, f64::NEG_INFINITY, 1e31] {
        let failure = graph::find(&Table::new(2, [(0, 1, bad)]), 0, 1);
        assert!(matches!(failure, Err(NoPath::BadCost { from: 0, to: 1, .. })), "{failure:?}");
        let tolled = Request::new(0, 3).with_rule(graph::toll("bad", move |_| bad));
        assert!(matches!(graph::solve(&Table::diamond(), tolled), Err(NoPath::BadCost { .. })));
        let table = Table { estimates: vec![0.0, bad, 0.0, 0.0], ..Table::diamond() };
        assert!(matches!(graph::find(&table, 0, 3), Err(NoPath::BadCost { from: 1, .. })));
    }
    for bad in [-1.0, f64::NAN] {
        assert_eq!(graph::solve(&Line, Request::new(0, 1).max_cost(bad)), Err(NoPath::BadLimit));
    }
}

#[test]
fn limits_end_a_search_of_an_endless_graph() {
    let walled = || Request::new(0, 9).with_rule(graph::node("wall", |&at| at != 5));
    let failure = graph::solve(&Line, walled().max_work(500));
    assert!(matches!(failure, Err(NoPath::OverBudget { effort }) if effort.work == 500), "{failure:?}");
    assert!(matches!(graph::solve(&Line, walled().max_cost(500.0)), Err(NoPath::OverBudget { .. })));
    assert_eq!(graph::solve(&Line, Request::new(0, -300).max_cost(300.0)).unwrap().cost(), 300.0);
}

#[test]
fn a_step_that_goes_between_slices_is_not_in_the_path() {
    let (mut table, mut search) = (Table::diamond(), Search::new(Request::new(0, 3)));
    assert_eq!(search.advance(&table, 1), None);
    table.costs[0][1] = None;
    assert_eq!(finish(&mut search, &table, 1).unwrap().nodes(), [0, 2, 3]);
}

#[test]
fn a_search_ends_though_costs_change_at_every_slice() {
    let mut table = Table::new(10, (0..9).map(|from| (from, from + 1, 1.0)));
    let mut search = Search::new(Request::new(0, 9));
    let path = (1..1000).find_map(|slice| {
        table.costs[0][1] = Some(f64::from(slice));
        search.advance(&table, 2)
    });
    assert_eq!(path.expect("the search should end").unwrap().cost(), 8.0 + table.cost(&0, &1));
}
