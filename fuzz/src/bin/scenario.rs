//! Moving AI scenarios, flat and of voxels, with their maps and patches.
#![no_main]

use tilepath_maps::{Scenario, VoxelScenario};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((content, sibling)) = tilepath_fuzz::files(input) else { return };
    let siblings = [("a", sibling)];
    for Scenario { mut grid, events, .. } in Scenario::parse_all(content, &siblings).unwrap_or_default() {
        for event in &events {
            let query = event.apply(&mut grid);
            assert!(query.is_none_or(|query| grid.contains(query.start) && grid.contains(query.goal)));
        }
    }
    if let Ok(VoxelScenario { grid, queries, .. }) = VoxelScenario::parse(content, &siblings) {
        assert!(queries.iter().all(|query| grid.contains(query.start) && grid.contains(query.goal)));
    }
});
