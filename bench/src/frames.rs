//! Searches that are spread over frames.

use fastrand::Rng;
use stats_alloc::Region;
use tilepath::{Finder, Queue, Request, Search};

use crate::case::{Case, Run, warm};
use crate::generate::{rubble, scatter, trips};
use crate::report::{Table, figure, median, timed, times};
use crate::setup::ALLOCATOR;

const SLICE: u64 = 1000;

pub fn report(cases: &[Case], queries: usize) {
    let table =
        Table::new("Slices of 1,000 units: time against a blocking search", &["Map", "Search", "Queue"]);
    cases.iter().for_each(|case| table.row(&case.name, slices(case).map(times)));

    let table = Table::new(
        "Ticks of 1,000 units, with 10,000 requests waiting on 1024×1024",
        &["Map", "Bytes a request", "Median, µs", "99th percentile", "Memory in use, bytes a cell"],
    );
    let rng = &mut Rng::with_seed(1);
    for (name, grid) in [("scatter", scatter(rng, 1024, 0.1)), ("rubble", rubble(rng, 1024))] {
        let (finder, mut queue) = (warm(Finder::new(), &grid), Queue::new());
        let trips = trips(rng, &grid, &finder, 200);
        let held = Region::new(ALLOCATOR);
        let bytes = || held.change().bytes_allocated as f64 - held.change().bytes_deallocated as f64;
        trips
            .iter()
            .cycle()
            .take(10_000)
            .for_each(|&(start, goal)| _ = queue.submit(Request::new(start, goal)));
        let waiting = bytes();
        let tick = |_| {
            let us = timed(|| queue.tick(&finder, &grid, SLICE)).1;
            while let Some((_, answer)) = queue.pop(&finder, &grid) {
                assert!(answer.is_ok(), "{answer:?}");
            }
            us
        };
        let mut ticks: Vec<f64> = (0..40 * queries).map(tick).collect();
        ticks.sort_by(f64::total_cmp);
        let (middle, slow) = (ticks[ticks.len() / 2], ticks[ticks.len() * 99 / 100]);
        table.row(
            name,
            [
                figure(waiting / 1e4),
                figure(middle),
                times(slow / middle),
                figure((bytes() - waiting) / grid.tiles().len() as f64),
            ],
        );
    }
}

/// The ways take turns, so that the machine's moods touch all alike.
fn slices(case: &Case) -> [f64; 2] {
    let (grid, finder, mut queue) = (&case.grid, warm(Finder::new(), &case.grid), Queue::new());
    let trips: Vec<_> = case.trips.iter().copied().step_by(if case.is_uniform() { 1 } else { 5 }).collect();
    let pass = |_| {
        let blocking = Run::once(&trips, |&(start, goal)| Some(finder.find(grid, start, goal).ok()?.cost()));
        let sliced = Run::once(&trips, |&(start, goal)| {
            let mut search = Search::new(Request::new(start, goal));
            Some(
                std::iter::repeat_with(|| search.advance(&finder, grid, SLICE))
                    .flatten()
                    .next()?
                    .ok()?
                    .cost(),
            )
        });
        let queued = Run::once(&trips, |&(start, goal)| {
            queue.submit(Request::new(start, goal));
            let mut tick = || {
                queue.tick(&finder, grid, SLICE);
                queue.pop(&finder, grid)
            };
            Some(std::iter::repeat_with(&mut tick).flatten().next()?.1.ok()?.cost())
        });
        [sliced, queued].map(|run| {
            run.must_match(&blocking, &case.name);
            run.mean_us / blocking.mean_us
        })
    };
    let passes: Vec<[f64; 2]> = (0..7).map(pass).collect();
    [0, 1].map(|way| median(passes.iter().map(|pass| pass[way]).collect()))
}
