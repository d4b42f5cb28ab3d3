use std::collections::BTreeSet;
use std::f64::consts::SQRT_2;

use tilepath::{Cell, Hex, Shape};
use tilepath_maps::Map;

use crate::parse;

/// An open map of 6×6 tiles of 32×16 pixels, with a place `P` saved at (40, 24).
fn map(orientation: &str, axis: &str, index: &str) -> Map {
    let text = format!(
        r#"<map orientation="{orientation}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="8"
        skewx="4" skewy="2" width="6" height="6" tilewidth="32" tileheight="16">
        <objectgroup><object name="P" x="40" y="24"/></objectgroup></map>"#
    );
    parse(text, "walls none").unwrap()
}

#[test]
fn cells_and_pixels_convert_both_ways() {
    for (orientation, axis, index, shape, centre) in [
        ("orthogonal", "y", "odd", Shape::Square, [80.0, 24.0]),
        ("oblique", "y", "odd", Shape::Square, [86.0, 29.0]),
        ("isometric", "y", "odd", Shape::Square, [112.0, 32.0]),
        ("staggered", "y", "odd", Shape::Square, [96.0, 16.0]),
        ("staggered", "y", "even", Shape::Square, [80.0, 16.0]),
        ("staggered", "x", "odd", Shape::Square, [48.0, 24.0]),
        ("staggered", "x", "even", Shape::Square, [48.0, 32.0]),
        ("hexagonal", "y", "odd", Shape::Hex(Hex::OddR), [96.0, 20.0]),
        ("hexagonal", "y", "even", Shape::Hex(Hex::EvenR), [80.0, 20.0]),
        ("hexagonal", "x", "odd", Shape::Hex(Hex::OddQ), [56.0, 24.0]),
        ("hexagonal", "x", "even", Shape::Hex(Hex::EvenQ), [56.0, 32.0]),
    ] {
        let (map, case) = (map(orientation, axis, index), (orientation, axis, index));
        let frame = map.frame.unwrap();
        assert_eq!((map.grid.shape(), frame.centre(frame.cell_of_tile((2, 1)))), (shape, centre), "{case:?}");
        assert_eq!(map.grid.tiles().iter().filter(|tile| !tile.tile.is_wall()).count(), 36, "{case:?}");
        for tile in frame.tiles().grown(8).cells() {
            assert_eq!(frame.tile_of_cell(frame.cell_of_tile(tile)), tile, "{case:?}");
        }
        // On the way to a neighbour's centre, the cell changes halfway.
        for cell in map.grid.cells() {
            for next in map.grid.neighbours(cell) {
                let (from, to) = (frame.centre(cell), frame.centre(next));
                let at = |part: f64| frame.cell_at([0, 1].map(|i| from[i] + part * (to[i] - from[i])));
                assert_eq!([0.0, 0.49, 0.51].map(at), [cell, cell, next], "{case:?}");
            }
        }
    }
}

#[test]
fn isometric_objects_are_saved_in_tile_heights() {
    let place = &map("isometric", "y", "odd").places[0];
    assert_eq!((place.cell, place.pixel), (Cell::new(2, 1), [112.0, 32.0]));
}

#[test]
fn staggered_tiles_that_share_an_edge_are_one_step_apart() {
    let map = map("staggered", "y", "odd");
    let frame = map.frame.unwrap();
    let at_cost = |cost: f64| -> BTreeSet<_> {
        let path =
            |to| map.finder.find(&map.grid, frame.cell_of_tile((2, 2)), frame.cell_of_tile(to)).unwrap();
        frame
            .tiles()
            .cells()
            .filter(|&to| (path(to).cost() - cost).abs() < 1e-9)
            .map(|to| (to.x, to.y))
            .collect()
    };
    assert_eq!(at_cost(1.0), [(1, 1), (2, 1), (1, 3), (2, 3)].into());
    assert_eq!(at_cost(SQRT_2), [(2, 0), (1, 2), (3, 2), (2, 4)].into());
}
