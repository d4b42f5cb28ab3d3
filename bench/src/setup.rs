//! What a finder costs to make and to keep.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use tilepath::{Finder, Request, rule};

use crate::case::{Case, warm};
use crate::peers::Yardstick;
use crate::report::{Table, figure, median, timed, times};

#[global_allocator]
pub static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

pub fn report(cases: &[Case]) {
    let table = Table::new(
        "Set-up and memory",
        &[
            "Map",
            "Finder, ms",
            "Against a pathfinding field",
            "Bytes a cell",
            "With a closure",
            "Allocations a query",
        ],
    );
    for case in cases {
        let (grid, peer) = (&case.grid, Yardstick::new(&case.grid));
        let field_us =
            median(case.trips.iter().rev().take(3).map(|trip| timed(|| peer.field(trip.0)).1).collect());
        // All are kept until the end, so that each pays for fresh memory.
        let finders: Vec<_> = (0..5).map(|_| timed(|| warm(Finder::new(), grid))).collect();
        let finder_us = median(finders.iter().map(|timing| timing.1).collect());

        // A finder keeps what its searches took, so what it holds afterwards is its peak.
        let held = Region::new(ALLOCATOR);
        let bytes_a_cell = || {
            (held.change().bytes_allocated - held.change().bytes_deallocated) as f64
                / grid.tiles().len() as f64
        };
        let (grid, finder) = (grid.clone(), Finder::new());
        let solve_all = || case.trips.iter().for_each(|&(start, goal)| drop(finder.find(&grid, start, goal)));
        solve_all();
        let plain = bytes_a_cell();

        let warm_pass = Region::new(ALLOCATOR);
        solve_all();
        let allocations = (warm_pass.change().allocations + warm_pass.change().reallocations) as f64
            / case.trips.len() as f64;
        for &(start, goal) in &case.trips {
            _ = finder.solve(&grid, &Request::new(start, goal).with_rule(rule::cell("any", |_| true)));
        }
        let ruled = bytes_a_cell();
        table.row(
            &case.name,
            [
                figure(finder_us / 1e3),
                times(finder_us / field_us),
                figure(plain),
                figure(ruled),
                figure(allocations),
            ],
        );
    }
}
