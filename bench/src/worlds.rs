//! Other movers, and other shapes of grid.

use fastrand::Rng;
use tilepath::{Diagonals, Finder, Grid, Hex, Request, Tile};

use crate::case::{Case, Run, Trip, warm};
use crate::generate::{asteroids, trips};
use crate::peers::{VoxelYardstick, Yardstick};
use crate::report::{Table, figure, times};

const TURN_COST: u32 = 2;

fn run(grid: &Grid, finder: Finder, trips: &[Trip], turn_cost: u32) -> Run {
    let finder = warm(finder, grid);
    Run::steady(trips, |&(start, goal)| {
        finder
            .solve(grid, &Request::new(start, goal).turn_cost(turn_cost.into()))
            .ok()
            .map(|path| path.cost())
    })
}

/// Our speed-up over the peer on one trip in so many.
fn race(
    case: &Case,
    grid: &Grid,
    one_in: usize,
    turn_cost: u32,
    peer: impl Fn(Trip) -> Option<f64>,
) -> String {
    let finder = Finder::new();
    let has_path = |trip: &Trip| finder.connects(grid, &Request::new(trip.0, trip.1)) == Ok(true);
    let trips: Vec<Trip> = case.trips.iter().copied().rev().step_by(one_in).filter(has_path).collect();
    let (theirs, ours) = (Run::once(&trips, |&trip| peer(trip)), run(grid, Finder::new(), &trips, turn_cost));
    ours.must_match(&theirs, &case.name);
    times(theirs.mean_us / ours.mean_us)
}

pub fn flat(cases: &[Case]) {
    let table = Table::new(
        "A 2×2 mover's time against that of a small one on the same positions, and speed-ups over pathfinding",
        &["Map", "2×2 mover", "Hexes", "Turn cost"],
    );
    for case in cases {
        let (peer, hexes) =
            (Yardstick::new(&case.grid), case.grid.clone().with_hexes(Hex::OddR).expect("a flat grid"));
        let on_hexes = race(case, &hexes, 5, 0, |trip| peer.cost_on_hexes(trip));
        let with_turns = race(case, &case.grid, 25, TURN_COST, |trip| peer.cost_with_turns(trip, TURN_COST));
        table.row(&case.name, [large_mover(case).map_or("-".to_owned(), times), on_hexes, with_turns]);
    }
}

/// `None` if the map has weights, or no room for such a mover.
fn large_mover(case: &Case) -> Option<f64> {
    let (grid, large) = (&case.grid, || Finder::new().with_size(2).expect("a size within the limits"));
    let fits = |x, y| {
        [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            .iter()
            .all(|&cell| grid.get(cell) == Some(&Tile::OPEN))
    };
    let positions =
        Grid::from_fn(
            grid.width(),
            grid.height(),
            |at| if fits(at.x, at.y) { Tile::OPEN } else { Tile::WALL },
        )
        .ok()?;
    // The large mover names the same goal, and the small one the position at which the large one ends.
    let finder = case.is_uniform().then(large)?;
    let ends =
        |&(start, goal): &Trip| Some(((start, goal), (start, finder.find(grid, start, goal).ok()?.goal())));
    let (large_trips, small_trips): (Vec<Trip>, Vec<Trip>) = case.trips.iter().filter_map(ends).unzip();
    let (ours, small) =
        (run(grid, large(), &large_trips, 0), run(&positions, Finder::new(), &small_trips, 0));
    ours.must_match(&small, &case.name);
    (!large_trips.is_empty()).then(|| ours.mean_us / small.mean_us)
}

pub fn voxels(queries: usize) {
    let table =
        Table::new("Voxels, with 26 neighbours", &["Map", "pathfinding, µs", "tilepath, µs", "Speed-up"]);
    for side in [48, 160] {
        let rng = &mut Rng::with_seed(1);
        let (grid, finder) = (asteroids(rng, side), Finder::new().with_diagonals(Diagonals::BothFree));
        let (trips, peer) = (trips(rng, &grid, &finder, queries.div_ceil(5)), VoxelYardstick::new(&grid));
        let (theirs, ours) = (Run::once(&trips, |&trip| peer.cost(trip)), run(&grid, finder, &trips, 0));
        ours.must_match(&theirs, "voxels");
        table.row(
            &format!("asteroids, {side} a side"),
            [figure(theirs.mean_us), figure(ours.mean_us), times(theirs.mean_us / ours.mean_us)],
        );
    }
}
