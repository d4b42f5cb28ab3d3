//! Each question and option, by its JSON and its exit status.

use serde_json::{Value, json};

use crate::{VOXELS, run};

const GAP: &str = "..#..\n.....\n..#..";
const WALLED: &str = "..#..";

fn assert_answers(cases: &[(&str, &str, i32, Value)]) {
    for (arguments, map, status, answer) in cases {
        let run = run(&format!("{arguments} in --json"), map);
        assert_eq!((run.status, &*run.err), (*status, ""), "{arguments}");
        for (key, value) in answer.as_object().unwrap() {
            assert_eq!(&run.json()[key], value, "{key} of {arguments}");
        }
    }
}

#[test]
fn find_takes_every_kind_of_goal_and_limit() {
    assert_answers(&[
        ("find --from 0,1 --to 4,1 --to 1,1", GAP, 0, json!({"goal_index": 1, "cost": 1.0})),
        ("find --from 0,0 --to 3,0 --within 2", WALLED, 0, json!({"path": [[0, 0], [1, 0]]})),
        ("find --from 0,0 --to 3,0 --within 2 --in-sight", WALLED, 1, json!({"status": "unreachable"})),
        ("find --from 0,0 --to 4,0 --closest", WALLED, 1, json!({"status": "partial", "cost": 1.0})),
        ("find --from 0,1 --to 4,1 --max-cost 4", GAP, 0, json!({"cost": 4.0})),
        ("find --from 0,1 --to 4,1 --max-cost 3.9", GAP, 1, json!({"status": "over_budget"})),
        ("find --from 0,0 --to 4,0 --max-work 1", GAP, 1, json!({"status": "over_budget"})),
        ("find --from 0,1 --to 4,1 --turn-cost 5 --facing 0,0", GAP, 0, json!({"cost": 9.0})),
        (
            "find --from 0,0 --to 4,3 --smooth",
            &".....\n".repeat(4),
            0,
            json!({"smooth": {"cost": 5.0, "waypoints": [[0, 0], [4, 3]]}}),
        ),
        (
            "find --from 0,0 --to 4,0 --closest --smooth",
            WALLED,
            1,
            json!({"smooth": {"cost": 1.0, "waypoints": [[0, 0], [1, 0]]}}),
        ),
    ]);
}

#[test]
fn options_change_the_mover_and_the_world() {
    let below_zero = r#"{"grid": {"shape": "voxel", "floors": [[".#."]], "origin": [-3, -2, -1]}}"#;
    assert_answers(&[
        ("find --from 0,0 --to 4,0 --size 2", GAP, 1, json!({"status": "unreachable"})),
        ("find --from 0,0 --to 4,0 --wrap X,y", WALLED, 0, json!({"path": [[0, 0], [4, 0]]})),
        ("find --from 0,0 --to 4,0 --link 1,0:3,0:0.5", WALLED, 0, json!({"cost": 2.5})),
        ("find --from 0,0 --to 1,1 --shape hex_odd_r", GAP, 0, json!({"cost": 2.0})),
        ("find --from 0,0 --to 1,1 --shape HEX-EVEN-R", GAP, 0, json!({"cost": 1.0})),
        ("find --from 1,0 --to 0,1 --shape hex_odd_q", GAP, 0, json!({"cost": 1.0})),
        ("find --from 1,0 --to 0,1 --shape hex_even_q", GAP, 0, json!({"cost": 2.0})),
        ("find --gravity --from 1,0,0 --to 2,0,1", VOXELS, 0, json!({"path": [[1, 0, 0], [2, 0, 1]]})),
        ("find --from 1,0,0 --to 2,0,1 --gravity 0,3,2", VOXELS, 1, json!({"status": "unreachable"})),
        ("find --from 0,0,0 --to 0,0,2 --avoid 0,0,2,0", VOXELS, 1, json!({"rule": "avoid"})),
        ("find --from -3,-2,-1 --to -1,-2,-1 --link -3,-2,-1:-1,-2,-1", below_zero, 0, json!({"cost": 1.0})),
    ]);
}

#[test]
fn range_field_and_chokepoints_list_their_cells() {
    assert_answers(&[
        ("range --from 0,0 --budget 2", ".2.", 0, json!({"cells": [[0, 0, 0.0], [1, 0, 2.0]]})),
        ("range --from 0,0,0 --budget 0", VOXELS, 0, json!({"cells": [[0, 0, 0, 0.0]]})),
        ("range --from 2,0 --budget 2", WALLED, 1, json!({"status": "start_blocked", "cells": null})),
        ("field --to 0,0 --to 4,0 --max-cost 0.5", WALLED, 0, json!({"cells": [[0, 0, 0.0], [4, 0, 0.0]]})),
        ("field --to 4,0", WALLED, 0, json!({"cells": [[3, 0, 1.0], [4, 0, 0.0]]})),
        ("field --to 5,0", WALLED, 1, json!({"status": "out_of_bounds"})),
        ("field --to 0,0 --max-work 1", GAP, 1, json!({"status": "over_budget"})),
        (
            "chokepoints --from 0,0 --to 4,0",
            GAP,
            0,
            json!({"cells": [[1, 1], [2, 1], [3, 1]], "cut_off": null}),
        ),
        ("chokepoints --from 0,0 --to 4,0 --build 1,0", GAP, 0, json!({"cut_off": []})),
        (
            "chokepoints --from 0,0 --from 0,2 --to 4,0 --build 1,0 --build 0,1",
            GAP,
            1,
            json!({"status": "found", "cut_off": [[0, 0]]}),
        ),
    ]);
}

#[test]
fn explain_adds_to_the_answer_and_changes_none_of_it() {
    let pillar = ".......\n...#...\n...#...\n...#...\n.......";
    for options in
        ["--to 6,2", "--to 6,4 --shape hex_odd_q", "--to 3,2", "--to 3,2 --closest", "--to 6,0 --max-work 9"]
    {
        let [plain, explained] = ["", "--explain"]
            .map(|explain| run(&format!("find in --json --from 0,2 {options} {explain}"), pillar));
        let mut answer = explained.json();
        assert!(answer.as_object_mut().unwrap().remove("explain").is_some());
        assert_eq!((answer, explained.status), (plain.json(), plain.status), "{options}");
    }
    let border = json!([{"rule": "avoid", "steps": 2}]);
    assert_answers(&[(
        "find --from 1,0 --to 3,0 --explain",
        ".....",
        0,
        json!({"explain": {"closed": 3, "open": 1}}),
    )]);
    let shut_in =
        run("find in --json --from 1,0 --to 4,0 --avoid 0,0,0 --avoid 3,0,0 --explain", ".....").json();
    assert_eq!([&shut_in["explain"]["reachable"], &shut_in["explain"]["border"]], [&json!(2), &border]);
}

#[test]
fn what_makes_no_sense_gets_status_2_and_only_a_message() {
    for (arguments, map, message) in [
        (
            "find --from 0,0 --to 1,0 --size 2 --shape hex_odd_r",
            GAP,
            "in: a mover larger than one cell needs",
        ),
        ("find --from 0,0 --to 1,0 --size 0", GAP, "a mover's size is from 1 to 16"),
        ("find --from 0,0 --to 1,0 --gravity --explain", GAP, "gravity needs a grid of voxels"),
        ("find --from 0,0 --to 1,0 --gravity 1,3,0", VOXELS, "headroom is 1 or more"),
        ("find --from 0,0 --to 1,0 --gravity 1,300", VOXELS, "expected a jump, a fall and a headroom"),
        ("find --from 0,0 --to 1,0 --turn-cost -1", GAP, "a turn costs from 0"),
        ("find --from 0,0 --to 1,0 --turn-cost 1 --facing 4,0", GAP, "adjacent to its start"),
        ("find --from 0,0 --to 1,0 --facing 1,0", GAP, "--turn-cost"),
        ("find --from 0,0 --to 1,0 --in-sight", GAP, "--within"),
        ("find --from 0,0 --to 1,0 --shape round", GAP, "hex_odd_r, hex_even_r"),
        ("find --from 0,0 --to 1,0 --shape voxel", GAP, "the map's shape is square"),
        ("find --from 0,0 --to 1,0 --shape hex_odd_r", VOXELS, "voxels can't be hexes"),
        ("find --from 0,0 --to 1,0 --wrap z", GAP, "only voxels have a z axis"),
        ("find --from 0,0 --to 1,0 --link 0,0", GAP, "expected two cells"),
        ("find --from 0,0 --to 1,0 --link 0,0:9,9", GAP, "(9, 9) is off the grid"),
        ("find --from 0,0 --to 1,0 --link 0,0:1,1:-1", GAP, "a link costs from 0"),
        ("find --from 0,0,0,0 --to 1,0", GAP, "expected a column and a row"),
        ("range --from 0,0 --budget nan", GAP, "is zero or more"),
        ("range --from 0,0 --budget -1 --json", GAP, "is zero or more"),
        ("field", GAP, "--to"),
        ("chokepoints --from 0,0 --to 1,0 --build 9,9", GAP, "(9, 9) is off the grid"),
        ("chokepoints --from 0,0 --to 1,0 --gravity", VOXELS, "under gravity a new wall is also new ground"),
    ] {
        let run = run(&arguments.replacen(' ', " in ", 1), map);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(message), "{arguments}: {run:?}");
    }
}
