//! `run`, `scen` and `info` on hexes and voxels, and in slices.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

/// The exit status, standard output and standard error, in a folder that holds these files.
fn run(arguments: &str, files: &[(&str, &str)]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilepath"));
    let output = command.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn values(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn run_prints_voxels_with_three_numbers_at_once_and_in_slices() {
    let scene = r#"{"grid": {"shape": "voxel", "floors": [["..."]]}, "steps": [
        {"find": {"from": [0, 0, 0], "to_any": [[2, 0, 0], [1, 0, 0]]}},
        {"range": {"from": [1, 0, 0], "budget": 0}},
        {"field": {"to_any": [[0, 0, 0]], "max_cost": 1}},
        {"chokepoints": {"from_any": [[0, 0, 0]], "to_any": [[2, 0, 0]]}}]}"#;
    for arguments in ["run in", "run in --slice 1"] {
        let (status, out, err) = run(arguments, &[("in", scene)]);
        let answers = values(&out);
        assert_eq!((status, &*err, answers.len()), (0, "", 4));
        assert_eq!(answers[0]["path"], json!([[0, 0, 0], [1, 0, 0]]));
        assert_eq!((&answers[0]["goal_index"], answers[0].get("hurried")), (&json!(1), None));
        assert_eq!(answers[1]["cells"], json!([[1, 0, 0, 0.0]]));
        assert_eq!(answers[2]["cells"], json!([[0, 0, 0, 0.0], [1, 0, 0, 1.0]]));
        assert_eq!(answers[3]["cells"], json!([[1, 0, 0]]));
    }
}

#[test]
fn run_refuses_what_makes_no_sense() {
    let scene = r#"{"grid": {"shape": "hex_odd_r", "rows": ["..", ".."]}, "movement": {"size": 2},
        "steps": [{"find": {"from": [0, 0], "to": [1, 0]}}]}"#;
    for (arguments, message) in [
        ("run in", "in, line 2: a mover larger than one cell needs squares or voxels"),
        ("run in --slice 5", "in, line 2: a mover larger than one cell needs squares or voxels"),
        ("run in --slice 0", "a whole number of 1 or more"),
        ("run in --slice -1", "a whole number of 1 or more"),
    ] {
        let (status, out, err) = run(arguments, &[("in", scene)]);
        assert!(status == 2 && out.is_empty() && err.contains(message), "{arguments}: {status} {out} {err}");
    }
}

#[test]
fn scen_checks_a_voxel_scenario() {
    let scen = "version 1\na.3dmap\n0 0 0 1 1 1 1.73205081 1\n0 0 0 0 0 1 2 1\n0 0 0 2 0 0 2 1\n";
    let (status, out, err) =
        run("scen a.3DSCEN --json", &[("a.3DSCEN", scen), ("a.3dmap", "voxel 3 2 2\n2 0 0\n")]);
    let tally = &values(&out)[0];
    assert_eq!((status, &*err), (1, "a.3DSCEN, line 4: expected 2, but got 1\n"));
    assert_eq!([&tally["queries"], &tally["wrong"], &tally["skipped"]], [3, 1, 1]);
}

#[test]
fn info_tells_the_world_and_the_mover() {
    let scene = r#"{"movement": {"size": 2, "gravity": {"jump": 2}},
        "grid": {"shape": "voxel", "floors": [["..#"], ["..."]], "wrap": ["x"],
                 "links": [{"from": [0, 0, 0], "to": [2, 0, 1], "cost": 1}]}}"#;
    let facts = &values(&run("info in --json", &[("in", scene)]).1)[0];
    let wanted = json!({"shape": "voxel", "depth": 2, "origin": [0, 0, 0], "wrap": ["x"], "links": 1, "size": 2,
        "gravity": {"jump": 2, "fall": 3, "headroom": 2}});
    for (key, value) in wanted.as_object().unwrap() {
        assert_eq!(&facts[key], value, "{key}");
    }
    let words = run("info in", &[("in", scene)]).1;
    assert!(
        words.contains("3×1×2, from (0, 0, 0) to (2, 0, 1)") && words.contains("jump 2, fall 3"),
        "{words}"
    );
}
