//! Traces, explanations, and questions about one step.

use std::collections::{HashMap, HashSet};

use tilepath::rule::{self, Avoid, Fence};
use tilepath::{Axis, Blocker, Cell, Diagonals, Event, Finder, Grid, Hex, NoPath, Request, Search, Visit};

use crate::{assert_near, cells, rows, ruins};

/// Plays a trace back on an open list, as a reader of the textbook would. Returns how many cells were improved.
fn replay(grid: &Grid, request: &Request) -> usize {
    let (finder, mut improved) = (Finder::new(), 0);
    let trace = finder.trace(grid, request);
    let (mut open, mut closed) = (HashMap::<Cell, Visit>::new(), HashMap::<Cell, Visit>::new());
    let mut current: Option<Visit> = None;
    for event in &trace.events {
        match *event {
            Event::Opened(visit) | Event::Improved(visit) => {
                assert!(!closed.contains_key(&visit.cell), "{event:?} after it was closed");
                assert_eq!(visit.parent, current.map(|parent| parent.cell));
                let step =
                    |from: Visit| from.g + finder.check_step(grid, request, from.cell, visit.cell).unwrap();
                assert_near(visit.g, current.map_or(0.0, step));
                let before = open.insert(visit.cell, visit);
                assert_eq!(before.is_some(), matches!(event, Event::Improved(_)), "{event:?}");
                assert!(before.is_none_or(|before| visit.g < before.g));
                improved += usize::from(before.is_some());
            }
            Event::Closed(visit) => {
                assert_eq!(open.remove(&visit.cell), Some(visit));
                assert!(
                    open.values().all(|other| other.f() >= visit.f() - 1e-9),
                    "{event:?} is not the lowest"
                );
                closed.insert(visit.cell, visit);
                current = Some(visit);
            }
            Event::Refused(ref step) => {
                assert_eq!(Some(step.from), current.map(|visit| visit.cell));
                let failure = finder.check_step(grid, request, step.from, step.to).unwrap_err();
                assert_eq!(failure.blocker(), Some(&step.by));
            }
            _ => panic!("{event:?}"),
        }
    }
    let path = trace.answer.unwrap();
    assert!(matches!(trace.events.last(), Some(Event::Closed(last)) if last.cell == path.goal()));
    assert!(cells(&path).windows(2).all(|pair| closed[&pair[1]].parent == Some(pair[0])));
    assert_near(path.cost(), finder.solve(grid, request).unwrap().cost());
    improved
}

#[test]
fn a_trace_takes_the_lowest_f_first_on_every_world() {
    let mut linked = ruins(40);
    linked.add_link((3, 3), (34, 34), 40.0).unwrap();
    let voxels = Grid::stack([ruins(40), ruins(40)].map(Ok::<_, tilepath::Error>)).unwrap();
    let request = Request::new((0, 0), (39, 39)).with_rule(Avoid::new((20, 20), 3));
    assert!(replay(&ruins(40), &request) > 0);
    for grid in
        [linked, voxels, ruins(40).with_hexes(Hex::EvenR).unwrap(), ruins(40).with_wrap(Axis::Y).unwrap()]
    {
        replay(&grid, &request);
    }
    replay(&crate::open(40, 40), &request);
}

#[test]
fn a_trace_names_the_rule_that_refused_each_step() {
    let finder =
        Finder::new().with_diagonals(Diagonals::Never).with_rule(Fence::new((1, 1), (1, 0)).unwrap());
    let request = Request::new((1, 1), (1, 2)).with_rule(Avoid::new((2, 1), 0));
    let trace = finder.trace(&rows(["...", "#..", "..."]), &request);
    let refused: HashSet<((i32, i32), &str)> = (trace.events.iter())
        .filter_map(|event| {
            if let Event::Refused(step) = event { Some((step.to.into(), step.by.name())) } else { None }
        })
        .collect();
    assert_eq!(refused, HashSet::from([((1, 0), "fence"), ((0, 1), "wall"), ((2, 1), "avoid")]));
}

#[test]
fn a_trace_in_slices_has_the_same_events() {
    let (grid, finder, request) = (ruins(30), Finder::new(), || Request::new((0, 0), (29, 29)));
    let (mut search, mut events) = (Search::traced(request()), Vec::new());
    let answer = std::iter::repeat_with(|| {
        let answer = search.advance(&finder, &grid, 1);
        events.extend(search.take_events());
        answer
    });
    let (answer, whole) = (answer.flatten().next().unwrap(), finder.trace(&grid, &request()));
    assert_eq!((answer, events), (whole.answer, whole.events));
}

#[test]
fn a_trace_of_a_failure_closes_all_that_can_be_reached() {
    let trace = Finder::new().trace(&rows(["..#.", "..#."]), &Request::new((0, 0), (3, 0)));
    assert!(matches!(trace.answer, Err(NoPath::Unreachable { .. })));
    assert_eq!(trace.events.iter().filter(|event| matches!(event, Event::Closed(_))).count(), 4);
}

#[test]
fn an_explanation_gives_the_region_and_what_closes_its_border() {
    let mut grid = rows(["..#.", "....", "....", "..##"]);
    grid.add_link((0, 0), (3, 3), 1.0).unwrap();
    let finder =
        Finder::new().with_diagonals(Diagonals::Never).with_rule(Fence::new((1, 1), (2, 1)).unwrap());
    let request = Request::new((0, 0), (3, 0)).with_rule(Avoid::new((2, 2), 0)).max_cost(1.0).max_work(1);
    let why = finder.explain(&grid, &request).unwrap();
    assert!(why.region.len() == 8 && why.region.cells().all(|(cell, _)| cell.x < 2));
    let mut border: Vec<(i32, i32, &str)> =
        why.border.iter().map(|s| (s.to.x, s.to.y, s.by.name())).collect();
    border.sort();
    assert_eq!(border, [(2, 0, "wall"), (2, 1, "fence"), (2, 2, "avoid"), (2, 3, "wall"), (3, 3, "wall")]);
    assert_eq!(why.blockers()[0], (&Blocker::Wall, 3));
    assert!(matches!(finder.explain(&grid, &Request::new((2, 0), (0, 0))), Err(NoPath::StartBlocked { .. })));
}

#[test]
fn one_step_has_a_cost_or_a_reason() {
    let mut grid = rows([".3#.", "....", "...."]);
    grid.add_link((0, 0), (3, 2), 0.5).unwrap();
    let request = Request::new((0, 0), (3, 0))
        .with_rule(Fence::new((0, 1), (0, 2)).unwrap().one_way())
        .with_rule(rule::toll("bridge", |at| if at.cell() == (3, 2) { 2.0 } else { 0.0 }));
    let step = |finder: &Finder, from: (i32, i32), to: (i32, i32)| {
        finder
            .check_step(&grid, &request, from, to)
            .map_err(|failure| failure.blocker().unwrap().name().to_owned())
    };
    let finder = Finder::new();
    assert_eq!(step(&finder, (0, 0), (1, 0)), Ok(3.0));
    assert_eq!(step(&finder, (0, 1), (1, 0)), Ok(3.0 * 2_f64.sqrt()));
    assert_eq!(step(&finder, (0, 0), (3, 2)), Ok(2.5));
    assert_eq!(step(&finder, (0, 2), (0, 1)), Ok(1.0));
    for (from, to, by) in [
        ((1, 0), (2, 0), "wall"),
        ((1, 0), (2, 1), "wall"),
        ((2, 0), (3, 0), "wall"),
        ((0, 1), (0, 2), "fence"),
        ((0, 1), (1, 2), "fence"),
        ((3, 2), (0, 0), "distance"),
        ((1, 1), (1, 1), "distance"),
    ] {
        assert_eq!(step(&finder, from, to), Err(by.into()), "{from:?} to {to:?}");
    }
    assert_eq!(step(&finder.with_diagonals(Diagonals::Never), (0, 0), (1, 1)), Err("diagonals".into()));
}

#[test]
fn a_trace_of_jumps_or_turns_closes_only_what_it_opened() {
    let (grid, finder, request) = (ruins(30), Finder::new(), || Request::new((0, 0), (29, 29)));
    for request in [request().engine(tilepath::Engine::Jump), request().turn_cost(2.0)] {
        let (trace, mut offered, mut last_f) = (finder.trace(&grid, &request), Vec::new(), 0.0);
        for event in trace.events {
            match event {
                Event::Opened(visit) | Event::Improved(visit) => offered.push(visit),
                Event::Closed(visit) => {
                    assert!(
                        offered.contains(&visit) && visit.f() >= last_f - 1e-4,
                        "{visit:?} after {last_f}"
                    );
                    last_f = visit.f();
                }
                _ => {}
            }
        }
        assert_near(last_f, finder.solve(&grid, &request).unwrap().cost());
        assert_near(last_f, trace.answer.unwrap().cost());
    }
}
