use tilepath_maps::{Error, Outcome, Scene};

use crate::{assert_refused, damaged};

fn play(text: &str) -> Result<Vec<Outcome>, Error> {
    Scene::parse_all(text)?.into_iter().flat_map(|scene| scene.play(None)).collect()
}

/// A scene on three cells in a row, with more keys on its second line.
fn scene(keys: &str) -> String {
    format!("{{\"grid\": {{\"rows\": [\"...\"], \"layers\": {{\"debt\": [[0, -1, 0]]}}}},\n{keys}}}")
}

#[test]
fn expect_compares_only_its_own_keys() {
    for (expect, mismatches) in [
        ("", ""),
        (r#""cost": 1.0000009, "cheapest": true, "path": [[0, 0], [1, 0]]"#, ""),
        (r#""cost": 1.00001"#, "expected cost 1.00001, but got 1.0"),
        (r#""status": "unreachable""#, r#"expected status "unreachable", but got "found""#),
        (r#""rule": "wall""#, r#"expected rule "wall", but got null"#),
        (r#""path": [[0, 0]]"#, "expected path [[0,0]], but got [[0,0],[1,0]]"),
    ] {
        let steps =
            format!(r#""steps": [{{"find": {{"from": [0, 0], "to": [1, 0]}}, "expect": {{{expect}}}}}]"#);
        let outcome = play(&scene(&steps)).unwrap().remove(0);
        assert_eq!((outcome.line, &*outcome.mismatches.concat()), (2, mismatches));
    }
}

#[test]
fn a_bad_key_is_refused_with_its_line_and_cause() {
    for (keys, cause) in [
        (r#""step": []"#, "unknown key `step`"),
        (r#""steps": [],"#, "this is not valid JSON"),
        (r#""version": 1.4, "tilesets": []"#, "scenes of version 1, not 1.4"),
        (r#""movement": ["never"]"#, "expected a movement: an object in braces"),
        (r#""movement": {"diagonals": "sometimes"}"#, "unknown name `sometimes`, expected one of `never`"),
        (r#""movement": {"diagonal_cost": 3}"#, "a diagonal step costs from 1 to 2"),
        (r#""movement": {"diagonal_cost": "1"}"#, "expected a number"),
        (r#""movement": {"size": 0}"#, "a mover's size is from 1 to 16"),
        (r#""movement": {"gravity": {"jump": 256}}"#, "256.0 is too large"),
        (r#""movement": {"gravity": {"headroom": 0}}"#, "headroom is 1 or more"),
        (
            r#""movement": {"gravity": {}}, "steps": [{"field": {"to_any": [[0, 0]]}}]"#,
            "needs a grid of voxels",
        ),
        (r#""steps": [{"range": {"from": [0, 0], "budget": -1}}]"#, "zero or more"),
        (r#""steps": [{"find": {"from": [0, 0], "to": [1, 0], "within": -1}}]"#, "-1.0 is too small"),
        (r#""steps": [{"find": {"from": [0, 0], "to": [1, 0], "facing": [2, 0]}}]"#, "adjacent to its start"),
        (r#""steps": [{"field": {"to_any": [0, 0]}}]"#, "expected a list"),
        (r#""steps": [{"field": {"to_any": []}, "expect": {"cells": [[0, 0]]}}]"#, "expected [x, y, cost]"),
        (
            r#""steps": [{"field": {"to_any": []}, "expect": {"cells": [[0, 0, 1], [0, 0, 2]]}}]"#,
            "listed twice",
        ),
        (r#""rules": [{}]"#, "a rule is one name"),
        (r#""rules": [{"toll": "debt"}]"#, "a rule is one name"),
        (r#""rules": [{"toll": {"layer": "debt"}, "height": {}}]"#, "a rule is one name"),
        (r#""rules": [{"height": {}}]"#, r#"the grid has no layer "height"; it has ["debt"]"#),
        (r#""rules": [{"avoid": {"at": [0, 0], "radius": -1}}]"#, "a radius is zero or more"),
        (r#""rules": [{"fence": {"from": [0, 0], "to": [2, 0]}}]"#, "between adjacent cells"),
        (
            r#""rules": [{"toll": {"layer": "debt"}}], "steps": [{"find": {"from": [0, 0], "to": [2, 0]}}]"#,
            "gives the toll -1",
        ),
        (r#""steps": [{}]"#, "a step is one of find, range, field, chokepoints, set and prepare"),
        (r#""steps": [{"find": {"from": [0, 0]}}]"#, "either to or to_any"),
        (r#""steps": [{"find": {"from": [0]}}]"#, "a cell is [x, y], but this one has 1 number"),
        (r#""steps": [{"find": {"from": [0, 0, 0]}}]"#, "a cell is [x, y], but this one has 3 numbers"),
        (r#""steps": [{"find": {"from": [0.5, 0]}}]"#, "expected a whole number"),
        (r#""steps": [{"set": {"at": [3, 0], "tile": "."}}]"#, "(3, 0) is off the grid"),
        (r#""steps": [{"set": {"at": [0, 0], "tile": "x"}}]"#, "unknown tile 'x'"),
        (r#""steps": [{"set": {"at": [0, 0], "layer": "debt"}}]"#, "either a tile, or a layer and a value"),
    ] {
        assert_refused(play(&scene(keys)), 2, cause);
        assert_refused(play(&format!("{}\n{}", scene(r#""steps": []"#), scene(keys))), 4, cause);
    }
}

#[test]
fn a_bad_grid_is_refused_with_its_line_and_cause() {
    for (rest, cause) in [
        (r#""."]"#, "this row has 1 tiles, but the first row has 2"),
        (r#"".r"]"#, "unknown tile 'r' in column 2"),
        (r#"".r"], "legend": {"r": 0}"#, "in the legend for 'r', 0.0 is not a weight"),
        (r#"".."], "layers": {"h": [[0, 0]]}"#, r#"the layer "h" has 1 rows, but the grid has 2"#),
        (r#"".."], "layers": {"h": [[0, 0], [0]]}"#, "has 1 values, but the grid is 2 wide"),
        (r#"".."], "floors": [[".."]]"#, "floors need"),
        (r#"".."], "wrap": ["z"]"#, "only voxels have a z axis"),
        (r#"".."], "links": [{"from": [0, 0], "to": [2, 0], "cost": 1}]"#, "(2, 0) is off the grid"),
        (r#"".."], "links": [{"from": [0, 0], "to": [1, 0], "cost": -1}]"#, "a link costs from 0"),
        (r#"".."], "origin": [-2147483648, 0]"#, "is farther than 1073741824 from zero"),
        (r#"".."], "shape": "hex""#, r#"unknown shape "hex": use one of square, hex_odd_r"#),
    ] {
        assert_refused(play(&format!("{{\"grid\": {{\"rows\": [\"..\",\n{rest}}}}}")), 2, cause);
    }
}

#[test]
fn bad_voxels_are_refused_with_their_line_and_cause() {
    for (rest, cause) in [
        (r#"["."]]}"#, "floor 1 is 1×1, but the lowest is 2×1"),
        (r#"[".x"]]}"#, "unknown tile 'x'"),
        (r#"[".."]], "rows": [".."]}"#, "voxels take floors in place of rows"),
        (r#"[".."]], "layers": {"h": [[[0, 0]]]}}"#, "has 1 floors, but the grid has 2"),
        (r#"[".."]], "layers": {"h": [[[0, 0]], []]}}"#, "has 0 rows, but the grid has 1"),
        (
            r#"[".."]]}, "steps": [{"set": {"at": [0, 0], "tile": "."}}]"#,
            "a cell is [x, y, z], but this one has 2",
        ),
    ] {
        let text = format!("{{\"grid\": {{\"shape\": \"voxel\", \"floors\": [[\"..\"],\n{rest}}}");
        assert_refused(play(&text), 2, cause);
    }
}

#[test]
fn a_fence_between_hexes_that_do_not_touch_is_refused() {
    let text = r#"{"grid": {"shape": "hex_odd_r", "rows": ["..", ".."]},
        "rules": [{"fence": {"from": [0, 0], "to": [1, 1]}}]}"#;
    assert_refused(play(text), 2, "between adjacent cells");
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    let steps =
        r#""steps": [{"find": {"from": [0.0, -0.0], "to": [2.0, 0], "within": 1.0, "max_work": 1e3}}]"#;
    assert_eq!(play(&scene(steps)).unwrap()[0].answer.cost, Some(1.0));
}

#[test]
fn of_two_links_between_the_same_cells_the_cheaper_counts() {
    let text = r#"{"steps": [{"find": {"from": [0, 0], "to": [2, 0]}}], "grid": {"rows": [".#."], "links": [
        {"from": [0, 0], "to": [2, 0], "cost": 3}, {"from": [0, 0], "to": [2, 0], "cost": 5}]}}"#;
    assert_eq!(play(text).unwrap()[0].answer.cost, Some(3.0));
}

#[test]
fn expected_cells_are_compared_in_any_order() {
    for (cells, mismatches) in [
        ("[1, 0, 1.0000009], [0, 0, 0]", ""),
        ("[1, 0, 1.1], [0, 0, 0]", "expected [1,0,1.1] in cells, but got [1,0,1.0]"),
        ("[0, 0, 0]", "got [1,0,1.0] in cells, which is not expected"),
        ("[0, 0, 0], [1, 0, 1], [2, 0, 2]", "expected [2,0,2.0] in cells, but it is missing"),
    ] {
        let steps = format!(
            r#""steps": [{{"range": {{"from": [0, 0], "budget": 1}}, "expect": {{"cells": [{cells}]}}}}]"#
        );
        assert_eq!(play(&scene(&steps)).unwrap()[0].mismatches.concat(), mismatches);
    }
}

#[test]
fn damage_is_always_placed_on_a_line() {
    let text = r#"{"grid": {"rows": [".r", ".."], "legend": {"r": 2}, "origin": [0, 0], "layers": {"height": [[0, 1], [0, 0]]}},
        "rules": [{"height": {"max_climb": 1}}, {"toll": {"layer": "height"}}, {"fence": {"from": [0, 0], "to": [0, 1]}}],
        "steps": [{"set": {"at": [0, 1], "layer": "height", "value": 1}},
        {"find": {"from": [0, 0], "to": [1, 1], "rules": [{"avoid": {"at": [0, 1], "radius": 0}}]}}]}"#;
    assert_eq!(play(text).unwrap()[0].answer.cost, Some(4.0));
    for text in damaged(text).filter(|text| !text.is_empty()) {
        if let Err(error) = play(&text) {
            assert!(matches!(error.line, Some(1..=5)), "{error} in {text}");
        }
    }
}
