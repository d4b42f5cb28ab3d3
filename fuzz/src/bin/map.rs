//! Text, CSV, Moving AI, voxel, Tiled and LDtk maps: as they are, and with the choices that they offer.
#![no_main]

use tilepath_maps::{Map, Reading};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((content, sibling)) = tilepath_fuzz::files(input) else { return };
    let siblings = [("a", sibling), ("village.tsx", include_bytes!("../../../maps/village.tsx"))];
    let mut reading = Reading::default();
    // A map may leave open its level, then its walls, and then its costs.
    for _ in 0..4 {
        let result = Map::parse_among(content, &reading, &siblings).inspect(check);
        let choices = result.map_or_else(|error| error.choices, |map| map.choices);
        let Some(place) = input.len().checked_rem(choices.len()) else { break };
        reading = reading.and(&choices[place].reading);
    }
});

/// A map can be searched, and is the same after it is written as a scene.
fn check(map: &Map) {
    if map.grid.tiles().len() > 1000 {
        return;
    }
    let copy = Map::parse(&map.to_scene().unwrap()).unwrap();
    assert_eq!((&copy.grid, copy.rules()), (&map.grid, map.rules()));
    let ends = [map.grid.bounds().min(), map.grid.bounds().max()];
    let cost = |map: &Map| map.finder.find(&map.grid, ends[0], ends[1]).ok().map(|path| path.cost());
    assert_eq!(cost(&copy), cost(map));
}
