//! One test in a program of its own, since the allocator counts every thread.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use tilepath::{Engine, Finder, Grid, Request, Tile, rule::Avoid};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn memory_stays_small_and_a_warm_query_allocates_only_its_result() {
    let (mut rng, held) = (fastrand::Rng::with_seed(1), Region::new(ALLOCATOR));
    let mut is_wall = |x: i32| x % 511 != 0 && rng.u8(..10) == 0;
    let grid = Grid::from_fn(512, 512, |at| if is_wall(at.x) { Tile::WALL } else { Tile::OPEN }).unwrap();
    let finder = Finder::new();
    for engine in [Engine::AStar, Engine::Jump] {
        let request = || Request::new((0, 0), (511, 300)).engine(engine);
        for request in [request(), request().with_rule(Avoid::new((250, 150), 8))] {
            finder.solve(&grid, &request).unwrap();
            let warm = Region::new(ALLOCATOR);
            finder.solve(&grid, &request).unwrap();
            assert_eq!((warm.change().allocations, warm.change().reallocations), (1, 0));
        }
    }
    let bytes = held.change().bytes_allocated - held.change().bytes_deallocated;
    assert!(bytes <= 32 * 512 * 512, "{bytes} bytes");
}
