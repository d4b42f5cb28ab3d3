//! Finders with an index.

use fastrand::Rng;
use stats_alloc::Region;
use tilepath::rule::Avoid;
use tilepath::{Cell, Finder, Grid, Index, Readiness, Request, Tile};

use crate::case::{Case, Run, Trip, warm};
use crate::generate::{rubble, trips};
use crate::peers::Yardstick;
use crate::report::{Table, figure, geometric_mean, median, timed, times};
use crate::setup::ALLOCATOR;

/// The index, the microseconds that it took on two threads, and the most memory in use between rounds, for each cell.
fn build(finder: &Finder, grid: &Grid) -> (Index, f64, f64) {
    let (held, mut most) = (Region::new(ALLOCATOR), 0);
    let note = |_| {
        most = most.max(held.change().bytes_allocated.saturating_sub(held.change().bytes_deallocated));
        true
    };
    let (index, us) = timed(|| finder.preparation(grid, None).ok()?.finish_while(note));
    (index.expect("an index"), us, most as f64 / grid.tiles().len() as f64)
}

fn run(
    finder: &Finder,
    grid: &Grid,
    trips: &[Trip],
    request: impl Fn(usize, Trip) -> Request<'static>,
) -> Run {
    finder.warm_up(grid);
    let requests: Vec<Request<'_>> =
        trips.iter().enumerate().map(|(place, &trip)| request(place, trip)).collect();
    Run::steady(&requests, |request| finder.solve(grid, request).ok().map(|path| path.cost()))
}

/// How many times as fast a prepared finder is as one that is not.
fn gain(
    prepared: &Finder,
    grid: &Grid,
    trips: &[Trip],
    request: impl Fn(usize, Trip) -> Request<'static>,
) -> f64 {
    let (with, without) = (run(prepared, grid, trips, &request), run(&Finder::new(), grid, trips, &request));
    with.must_match(&without, "prepared");
    without.mean_us / with.mean_us
}

fn plain(_: usize, (start, goal): Trip) -> Request<'static> {
    Request::new(start, goal)
}

pub fn report(cases: &[Case]) {
    let mut builds = Vec::new();
    for (title, is_uniform) in [("Prepared, on uniform maps", true), ("Prepared, on weighted maps", false)] {
        let headings =
            ["Map", "µs", "Over pathfinding", "Over unprepared", "With avoid", "With 50 walls", "Outdated"];
        let (table, mut rows) = (Table::new(title, &headings), Vec::new());
        for case in cases.iter().filter(|case| case.is_uniform() == is_uniform) {
            let (mut grid, trips, rng) = (case.grid.clone(), &case.trips[..], &mut Rng::with_seed(1));
            let mut finder = warm(Finder::new(), &grid);
            let alone = timed(|| {
                finder.preparation(&grid, None).is_ok_and(|mut preparation| preparation.advance(u64::MAX))
            })
            .1;
            let (index, us, most) = build(&finder, &grid);
            finder.install(&grid, &index).expect("its own index");
            let peer = Yardstick::new(&grid);
            let field_us =
                median(trips.iter().rev().take(3).map(|trip| timed(|| peer.field(trip.0)).1).collect());
            let bytes = index.bytes() as f64 / grid.tiles().len() as f64;
            builds.push((&case.name, [alone / 1e3, alone / field_us, us / 1e3, bytes, most]));

            let ours = run(&finder, &grid, trips, plain);
            ours.must_match(case.yardstick(), &case.name);
            let open: Vec<Cell> =
                grid.cells().filter(|&cell| grid.get(cell).is_some_and(|tile| !tile.is_wall())).collect();
            let zones: Vec<Avoid> =
                trips.iter().map(|_| Avoid::new(open[rng.usize(..open.len())], 8)).collect();
            let mut row = vec![case.yardstick().mean_us / ours.mean_us, gain(&finder, &grid, trips, plain)];
            row.push(gain(&finder, &grid, trips, |place, trip| plain(place, trip).with_rule(zones[place])));
            (0..50).for_each(|_| _ = grid.set(open[rng.usize(..open.len())], Tile::WALL));
            row.push(gain(&finder, &grid, trips, plain));
            let dearest = case
                .grid
                .cells()
                .find(|&cell| case.grid.get(cell) != Some(&Tile::OPEN))
                .expect("a wall or a weight");
            _ = grid.set(dearest, Tile::OPEN);
            assert_eq!(finder.readiness(&grid), Readiness::Outdated);
            row.push(gain(&finder, &grid, trips, plain));
            table.row(&case.name, [figure(ours.mean_us)].into_iter().chain(row.iter().copied().map(times)));
            rows.push(row);
        }
        let mean =
            |column: usize| times(geometric_mean(&rows.iter().map(|row| row[column]).collect::<Vec<_>>()));
        table.row(
            "Geometric mean",
            [String::new()].into_iter().chain((0..5).filter(|_| !rows.is_empty()).map(mean)),
        );
    }
    let table = Table::new(
        "Preparing",
        &[
            "Map",
            "One thread, ms",
            "In pathfinding fields",
            "Two threads, ms",
            "Bytes a cell",
            "While building",
        ],
    );
    builds.into_iter().for_each(|(name, figures)| table.row(name, figures.map(figure)));
}

pub fn large(queries: usize) {
    let table = Table::new(
        "Prepared, on 4096×4096",
        &["Map", "Two threads, s", "Bytes a cell", "While building", "Over unprepared"],
    );
    let rng = &mut Rng::with_seed(1);
    let (grid, mut finder) = (rubble(rng, 4096), Finder::new());
    let trips = trips(rng, &grid, &finder, queries.div_ceil(25));
    let (index, us, most) = build(&finder, &grid);
    finder.install(&grid, &index).expect("its own index");
    let figures = [us / 1e6, index.bytes() as f64 / grid.tiles().len() as f64, most].map(figure);
    table.row("rubble", figures.into_iter().chain([times(gain(&finder, &grid, &trips, plain))]));
}
