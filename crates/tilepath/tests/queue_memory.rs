//! One test in a program of its own, since the allocator counts every thread.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use tilepath::{Estimate, Finder, Grid, Queue, Request, Tile};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn requests_that_wait_take_no_memory_for_the_map() {
    let grid = Grid::from_fn(512, 512, |at| Tile::new(f64::from(1 + (at.x ^ at.y) % 3)).unwrap()).unwrap();
    let (finder, mut queue) = (Finder::new(), Queue::new());
    let request = || Request::new((0, 0), (511, 511)).estimate(Estimate::None);
    let held = |region: &Region<System>| region.change().bytes_allocated - region.change().bytes_deallocated;
    finder.warm_up(&grid);

    let region = Region::new(ALLOCATOR);
    (0..10_000).for_each(|_| _ = queue.submit(request()));
    queue.tick(&finder, &grid, 100);
    assert!(held(&region) < 10_000 * 1000, "{} bytes", held(&region));

    // Each of these breaks in on the one before, which has begun.
    let region = Region::new(ALLOCATOR);
    for priority in 1..100 {
        queue.submit(request().priority(priority));
        queue.tick(&finder, &grid, 100);
    }
    assert!(held(&region) < 5 * 24 * 512 * 512, "{} bytes", held(&region));
}
