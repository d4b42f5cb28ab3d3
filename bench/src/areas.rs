//! Questions about many cells.

use fastrand::Rng;
use tilepath::{Cell, Finder, Request, Tile};

use crate::case::{Case, Run, warm};
use crate::generate::rubble;
use crate::peers::Yardstick;
use crate::report::{Table, figure, geometric_mean, median, timed, times};

pub fn fields(cases: &[Case]) {
    let table = Table::new(
        "Fields and chokepoints",
        &["Map", "pathfinding, ms", "Field, ms", "Speed-up", "Chokepoints, in fields"],
    );
    let rng = &mut Rng::with_seed(1);
    let grid = rubble(rng, 512);
    let extra = Case::new("rubble", grid.clone(), crate::generate::trips(rng, &grid, &Finder::new(), 5));
    let mut speed_ups = Vec::new();
    for case in cases.iter().chain([&extra]) {
        let (grid, peer, finder) = (&case.grid, Yardstick::new(&case.grid), warm(Finder::new(), &case.grid));
        let time = |&(start, goal): &(Cell, Cell)| {
            let (count, theirs) = timed(|| peer.field(goal));
            let field = || timed(|| finder.field(grid, Request::field([goal])).expect("a field"));
            let ours = median((0..3).map(|_| field().1).collect());
            let (field, path) = (field().0, finder.find(grid, start, goal).expect("a path"));
            assert!(
                field.cells().count() == count + 1
                    && field.cost(start).is_some_and(|cost| (cost - path.cost()).abs() <= 1e-6 * cost)
            );
            let chokepoints = || {
                timed(|| finder.chokepoints(grid, &Request::between([start], [goal])).expect("chokepoints"))
            };
            assert!(chokepoints().0.cells().iter().all(|&cell| path.cells().any(|other| other == cell)));
            [theirs, ours, median((0..3).map(|_| chokepoints().1).collect())]
        };
        let timings: Vec<[f64; 3]> = case.trips.iter().rev().take(5).map(time).collect();
        let [theirs, ours, chokepoints] =
            [0, 1, 2].map(|i| median(timings.iter().map(|timing| timing[i]).collect()));
        table.row(
            &case.name,
            [figure(theirs / 1e3), figure(ours / 1e3), times(theirs / ours), figure(chokepoints / ours)],
        );
        speed_ups.push(theirs / ours);
    }
    if !cases.is_empty() {
        table.row(
            "Geometric mean, less rubble",
            [String::new(), String::new(), times(geometric_mean(&speed_ups[..cases.len()])), String::new()],
        );
    }
}

/// Work that must follow the cells of the answer, not those of the map.
pub fn local() {
    let table = Table::new(
        "Ranges and repairs on rubble, in ns for each cell returned or changed",
        &["Task", "128×128", "512×512", "2048×2048"],
    );
    let mut stages = [128, 512, 2048].map(|side| {
        let (mut grid, centre) = (rubble(&mut Rng::with_seed(1), side), Cell::new(side / 2, side / 2));
        _ = grid.set(centre, Tile::OPEN);
        (warm(Finder::new(), &grid), grid, centre)
    });
    for budget in [20.0, 150.0] {
        let cells = stages.iter().map(|(finder, grid, centre)| {
            let range = || timed(|| finder.range(grid, &Request::range(*centre, budget)).expect("a range"));
            figure(1e3 * median((0..21).map(|_| range().1).collect()) / range().0.len() as f64)
        });
        table.row(&format!("Range of {budget}"), cells);
    }
    let cells = stages.iter_mut().map(|(finder, grid, centre)| {
        let mut field = finder.field(grid, Request::field([*centre])).expect("a field");
        let (rng, side) = (&mut Rng::with_seed(2), grid.width() as i32);
        let (mut changed, mut us) = (0, 0.0);
        for _ in 0..100 {
            let (before, cell): (Vec<_>, _) =
                (grid.cells().map(|cell| field.cost(cell)).collect(), (rng.i32(0..side), rng.i32(0..side)));
            _ = grid.set(cell, if rng.bool() { Tile::WALL } else { Tile::OPEN });
            us += timed(|| field.repair(finder, grid).expect("a field")).1;
            changed += grid.cells().zip(before).filter(|&(cell, cost)| field.cost(cell) != cost).count();
        }
        assert!(field.cells().eq(finder.field(grid, Request::field([*centre])).expect("a field").cells()));
        figure(1e3 * us / changed as f64)
    });
    table.row("Repair after one edit", cells);
}

pub fn goals(cases: &[Case]) {
    let table = Table::new(
        "Many goals",
        &[
            "Map",
            "1,000 goals, µs",
            "Range to the winner, µs",
            "Reading the list, µs",
            "3 goals, in 3 searches",
        ],
    );
    for case in cases {
        let (grid, finder, rng) = (&case.grid, warm(Finder::new(), &case.grid), &mut Rng::with_seed(1));
        let open: Vec<Cell> =
            grid.cells().filter(|&cell| grid.get(cell).is_some_and(|tile| !tile.is_wall())).collect();
        let cost = |request: &Request<'_>| Some(finder.solve(grid, request).ok()?.cost());
        let starts = || case.trips.iter().take(100).map(|trip| trip.0);

        let lists: Vec<Request<'_>> = starts()
            .map(|start| Request::to_any(start, (0..1000).map(|_| open[rng.usize(..open.len())])))
            .collect();
        let many = Run::steady(&lists, cost);
        let ranges: Vec<Request<'_>> = starts()
            .zip(&many.costs)
            .map(|(start, cost)| Request::range(start, cost.unwrap_or(f64::INFINITY)))
            .collect();
        let spread = Run::steady(&ranges, |request| Some(finder.range(grid, request).ok()?.len() as f64));
        // What a user would do with that range: look up each goal.
        let read: Vec<_> = lists
            .iter()
            .zip(&ranges)
            .map(|(list, range)| (list, finder.range(grid, range).expect("a range")))
            .collect();
        let reading = Run::steady(&read, |(list, range)| {
            list.trip().goals().iter().filter_map(|&goal| range.cost(goal)).reduce(f64::min)
        });
        many.must_match(&reading, &case.name);

        let mut goal = || case.trips[rng.usize(..case.trips.len())].1;
        let threes: Vec<(Cell, [Cell; 3])> =
            starts().map(|start| (start, [goal(), goal(), goal()])).collect();
        let together = Run::steady(&threes, |&(start, goals)| cost(&Request::to_any(start, goals)));
        let apart = Run::steady(&threes, |&(start, goals)| {
            goals.iter().filter_map(|&goal| cost(&Request::new(start, goal))).reduce(f64::min)
        });
        together.must_match(&apart, &case.name);
        table.row(
            &case.name,
            [many.mean_us, spread.mean_us, reading.mean_us]
                .map(figure)
                .into_iter()
                .chain([times(together.mean_us / apart.mean_us)]),
        );
    }
}
