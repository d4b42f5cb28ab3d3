//! Requests that carry a rule.

use tilepath::rule::{self, Avoid};
use tilepath::{Cell, Finder, Grid, Metric, Rect, Request, Tile};

use crate::case::{Case, Run, warm};
use crate::peers::Yardstick;
use crate::report::{Table, timed, times};

const RADII: [u32; 3] = [2, 8, 32];

pub fn report(cases: &[Case]) {
    let table = Table::new(
        "Request rules: an avoid zone's time against the zone walled, and a closure's speed-up over pathfinding",
        &["Map", "Avoid, radius 2", "Avoid, radius 8", "Avoid, radius 32", "Closure"],
    );
    for case in cases {
        let zones = RADII.map(|radius| avoid(case, radius).map_or("-".to_owned(), times));
        table.row(&case.name, zones.into_iter().chain([times(closure(case))]));
    }
}

/// Puts a zone on the middle of each best path. `None` if no path is long enough for one.
fn avoid(case: &Case, radius: u32) -> Option<f64> {
    let mut walled = case.grid.clone();
    let (finder, walled_finder) = (warm(Finder::new(), &case.grid), warm(Finder::new(), &walled));
    let is_in = |centre: Cell, cell: Cell| Metric::Manhattan.distance(centre, cell) <= radius.into();
    let middle = |&(start, goal): &(Cell, Cell)| {
        let path = finder.find(&case.grid, start, goal).ok()?;
        let centre = path.cells().nth(path.steps() / 2)?;
        (!is_in(centre, start) && !is_in(centre, goal)).then_some((start, goal, centre))
    };
    let trips: Vec<_> = case.trips.iter().filter_map(middle).collect();

    let ruled = Run::once(&trips, |&(start, goal, centre)| {
        let request = Request::new(start, goal).with_rule(Avoid::new(centre, radius));
        finder.solve(&case.grid, &request).ok().map(|path| path.cost())
    });
    let mut walled_us = 0.0;
    let expected = Run::once(&trips, |&(start, goal, centre)| {
        let zone = Rect::around(centre, radius);
        walled.edit(zone, |cell, tile| *tile = if is_in(centre, cell) { Tile::WALL } else { *tile });
        // The rebake is left out of the time.
        _ = walled_finder.find(&walled, start, start);
        let (path, us) = timed(|| walled_finder.find(&walled, start, goal));
        walled_us += us;
        walled.edit(zone, |cell, tile| *tile = *case.grid.get(cell).unwrap_or(tile));
        path.ok().map(|path| path.cost())
    });
    ruled.must_match(&expected, &format!("{}, avoid", case.name));
    (!trips.is_empty()).then(|| ruled.mean_us * trips.len() as f64 / walled_us)
}

/// A closure with no declared area keeps off the units that stand on one cell in a hundred. The peer
/// gets them as walls, and is spared the trips that they cut off.
fn closure(case: &Case) -> f64 {
    let (grid, width) = (&case.grid, case.grid.width());
    let mut rng = fastrand::Rng::with_seed(1);
    let has_unit: Vec<bool> = grid.tiles().iter().map(|_| rng.u8(0..100) == 0).collect();
    let is_free = |cell: Cell| !has_unit[cell.y as usize * width + cell.x as usize];
    let walled = Grid::from_fn(width, grid.height(), |cell| {
        *grid.get(cell).filter(|_| is_free(cell)).unwrap_or(&Tile::WALL)
    });

    let finder = warm(Finder::new(), grid);
    let solve = |&(start, goal): &(Cell, Cell)| {
        let request = Request::new(start, goal).with_rule(rule::cell("units", |at| is_free(at.cell())));
        finder.solve(grid, &request).ok().map(|path| path.cost())
    };
    let trips: Vec<_> = case.trips.iter().copied().filter(|trip| solve(trip).is_some()).collect();
    let peer = Yardstick::new(&walled.expect("the size of another grid"));
    let (theirs, ours) = (Run::once(&trips, |&trip| peer.cost(trip)), Run::steady(&trips, solve));
    ours.must_match(&theirs, &format!("{}, closure", case.name));
    theirs.mean_us / ours.mean_us
}
