//! The command as a user runs it: what it prints where, and its exit status.

mod drawing;
mod editors;
#[cfg(target_os = "linux")]
mod outputs;
mod pictures;
mod questions;

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
    folder: tempfile::TempDir,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}

/// Runs the command in a folder that holds `text` as the file `in`, and a small `a.map`.
fn run_with(variables: &[(&str, &str)], arguments: &str, text: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), text).unwrap();
    fs::write(folder.path().join("a.map"), "type octile\nheight 1\nwidth 3\nmap\n..@\n").unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_tilepath"))
        .args(arguments.split_whitespace())
        .current_dir(&folder)
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR_FORCE")
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err, folder }
}

fn run(arguments: &str, text: &str) -> Run {
    run_with(&[], arguments, text)
}

const VOXELS: &str = r#"{"grid": {"shape": "voxel", "floors": [["..#"], ["..."], ["..."]]}}"#;

/// Makes the command write to a pipe as it does to a terminal, with nothing stripped.
const COLOUR: &[(&str, &str)] = &[("CLICOLOR_FORCE", "1")];

#[test]
fn find_answers_in_json() {
    for (options, status, answer) in [
        ("--from 0,0 --to 2,0", 0, json!({"status": "found", "cost": 4.0, "cheapest": true})),
        ("--from (0,0) --to [0,1]", 0, json!({"path": [[0, 0], [0, 1]]})),
        ("--from 0,0 --to 2,0 --diagonals One-Free --diagonal-cost 1.25", 0, json!({"cost": 2.5})),
        ("--from 0,0 --to 1,0 --allow-blocked-goal", 0, json!({"cost": 1.0})),
        ("--from 1,0 --to 0,0 --allow-blocked-start", 0, json!({"cost": 1.0})),
        ("--from 0,0 --to 2,0 --engine astar", 0, json!({"engine": "astar"})),
        ("--from 0,0 --to 2,0 --engine JUMP", 0, json!({"engine": "jump"})),
        ("--from 0,0 --to 2,0 --estimate 2", 0, json!({"cheapest": false})),
        (
            "--from 0,0 --to 2,0 --avoid 9,9,0 --avoid 1,1,0",
            1,
            json!({"status": "unreachable", "path": null}),
        ),
        ("--from 0,0 --to 2,0 --avoid -1,0,1", 1, json!({"status": "start_blocked", "rule": "avoid"})),
        ("--from 0,0 --to 1,0", 1, json!({"status": "goal_blocked", "rule": "wall"})),
        ("--from -1,0 --to 1,0", 1, json!({"status": "out_of_bounds"})),
    ] {
        let run = run(&format!("find in --json {options}"), ".#.\n...\n");
        assert_eq!((run.status, &*run.err), (status, ""), "{options}");
        for (key, value) in answer.as_object().unwrap() {
            assert_eq!(&run.json()[key], value, "{options}");
        }
    }
}

#[test]
fn find_draws_the_map_and_says_how_it_went() {
    let scene = r#"{"grid": {"rows": ["..rH"], "legend": {"r": 0.5, "H": 20}, "origin": [-1, -1]}}"#;
    for (map, options, status, start) in [
        (
            ".#.3\n....",
            "--from 0,0 --to 2,0",
            0,
            "S # G 3\n* * * .\n\nS start   G goal   * path   # wall   1-9 weight\ncost 4 in 4 steps;",
        ),
        (
            scene,
            "--from -1,-1 --to 0,-1",
            0,
            "S G _ +\n\nS start   G goal   _ weight below 1   + weight above 9\ncost 1 in 1 step;",
        ),
        (
            "...",
            "--from 0,0 --to 2,0 --avoid 1,0,0",
            1,
            "S x G\n\nS start   G goal   x refused by a rule\nno path: no route",
        ),
        (
            "...",
            "--from 0,0 --to 3,0",
            1,
            "no path: (3, 0) is off the grid, which runs from (0, 0) to (2, 0)\n",
        ),
    ] {
        let run = run(&format!("find in {options}"), map);
        assert!(run.status == status && run.out.starts_with(start) && run.err.is_empty(), "{run:?}");
    }
}

#[test]
fn a_large_map_is_cropped_or_scaled_to_the_page() {
    let open = format!("{}\n", ".".repeat(400));
    let thin_wall = format!("{}{}.\n{}", open.repeat(200), "#".repeat(399), open.repeat(199));
    for (map, ends, drawn, scale) in [
        (&thin_wall, "--from 50,50 --to 52,50", "S * G", "showing (42, 42) to (60, 58)\n"),
        (
            &thin_wall,
            "--from 0,0 --to 0,399",
            "::::::::",
            "showing (0, 0) to (399, 399), 4×7 cells to a character\n",
        ),
        (&open, "--from 0,0 --to 399,0", "***G", "showing (0, 0) to (399, 0), 4×1 cells to a character\n"),
    ] {
        let out = run(&format!("find in {ends}"), map).out;
        assert!(out.contains(drawn) && out.contains(scale), "{out}");
        assert!(out.lines().count() <= 64 && out.lines().all(|line| line.chars().count() <= 100), "{out}");
    }
}

#[test]
fn colour_only_adds_to_the_drawing() {
    let [plain, coloured] =
        [&[], COLOUR].map(|colour| run_with(colour, "find in --from 0,0 --to 2,0", "...3#").out);
    assert!(coloured.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
}

#[test]
fn run_prints_every_answer_and_fails_only_on_an_expectation() {
    for (cost, status, err) in [(1, 0, ""), (2, 1, "in, line 2: expected cost 2.0, but got 1.0\n")] {
        let scene = format!(
            r#"{{"grid": {{"rows": ["..#"]}}, "steps": [
                {{"find": {{"from": [0, 0], "to": [1, 0]}}, "expect": {{"cost": {cost}}}}},
                {{"prepare": {{}}}}, {{"find": {{"from": [0, 0], "to": [2, 0]}}}}]}}"#
        );
        let run = run("run in --engine astar", &scene);
        assert_eq!((run.status, &*run.err), (status, err));
        let answers: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let answers: Vec<_> = answers.iter().map(|answer| [&answer["status"], &answer["engine"]]).collect();
        assert_eq!(json!(answers), json!([["found", "astar"], ["goal_blocked", null]]));
    }
}

#[test]
fn scen_counts_all_wrong_answers_and_tells_the_first_ten() {
    for (wrong, status, told) in [(0, 0, 0), (12, 1, 10)] {
        let rows = "0 a.map 3 1 0 0 1 0 1\n0 a.map 3 1 2 0 0 0 2\n".to_owned()
            + &"0 a.map 3 1 0 0 1 0 5\n".repeat(wrong);
        let run = run("scen in --json", &rows);
        let err: String =
            (3..3 + told).map(|line| format!("in, line {line}: expected 5, but got 1\n")).collect();
        assert_eq!((run.status, &run.err), (status, &err));
        let tally = run.json();
        assert_eq!(json!([tally["queries"], tally["wrong"], tally["skipped"]]), json!([2 + wrong, wrong, 1]));
        assert!(tally["mean_us"].as_f64() > Some(0.0));
    }
}

#[test]
fn info_says_what_was_read() {
    let scene = r#"{"title": "Ford", "movement": {"diagonals": "never", "diagonal_cost": 1.5},
        "grid": {"rows": ["r#4"], "legend": {"r": 0.5}, "origin": [-1, 2], "layers": {"fee": [[0, 0, 1]]}},
        "rules": [{"toll": {"layer": "fee"}}]}"#;
    assert_eq!(
        run("info in --json", scene).json(),
        json!({"format": "scene", "title": "Ford", "shape": "square", "width": 3, "height": 1, "depth": 1,
            "origin": [-1, 2], "wrap": [], "links": 0, "size": 1, "gravity": null, "walls": 1,
            "open": 2, "min_weight": 0.5, "max_weight": 4.0, "layers": ["fee"], "diagonals": "never",
            "diagonal_cost": 1.5, "rules": ["toll"], "read_with": "", "notes": [], "places": []})
    );
}

#[test]
fn bad_input_gets_status_2_and_only_a_message() {
    let debt =
        r#"{"grid": {"rows": [".."], "layers": {"t": [[0, -1]]}}, "rules": [{"toll": {"layer": "t"}}]}"#;
    for (arguments, text, message) in [
        ("", "", "Usage:"),
        ("info gone.txt", "", "error: gone.txt: "),
        ("info in", "", "error: in: the file holds no map"),
        ("info in", "..\n.x", "error: in, line 2: unknown tile 'x' in column 2"),
        (
            "info in",
            "height 99999\nwidth 99999\nmap",
            "error: in, line 3: a grid of 99999×99999 is past the limit",
        ),
        ("run in", "{\n\"grid\": }", "error: in, line 2: this is not valid JSON"),
        ("scen in", "version 1\n0 b.map 1 1 0 0 0 0 0", "error: in, line 2: the file \"b.map\" is missing"),
        ("find in --from 0,0 --to 1,0", debt, "error: in: at (1, 0), the rule \"toll\" gives the toll -1"),
        ("find in --from 0 --to 1,0", "..", "expected a column and a row"),
        ("find in --from 0,0 --to 1,0 --avoid 0,0,-1", "..", "a radius of zero or more"),
        ("find in --from 0,0 --to 1,0 --diagonals no", "..", "use never, both_free, one_free or always"),
        ("find in --from 0,0 --to 1,0 --diagonal-cost nan", "..", "a diagonal step costs from 1 to 2"),
        ("find in --from 0,0 --to 1,0 --estimate 0.5", "..", "a factor from 1 to 1000000"),
    ] {
        let run = run(arguments, text);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(message), "{arguments}: {run:?}");
    }
}

#[test]
fn control_characters_from_a_file_are_spelled_out() {
    let name = "bold\x1b[1m\u{9b}1m\x7f";
    let titled = json!({"title": name, "grid": {"rows": ["."], "layers": {name: [[0]]}}}).to_string();
    let expect = json!({"find": {"from": [0, 0], "to": [0, 0]}, "expect": {"rule": name}});
    for (arguments, text) in [
        ("info in", format!("{name}\n.")),
        ("info in", format!("height 1\n{name}")),
        ("info in", titled.clone()),
        ("info in --json", titled.clone()),
        ("run in", json!({name: 1}).to_string()),
        ("run in", json!({"grid": {"rows": ["."]}, "steps": [expect]}).to_string()),
        ("scen in", format!("0 {name} 1 1 0 0 0 0 0")),
    ] {
        let run = run_with(COLOUR, arguments, &text);
        let all = run.out + &run.err;
        assert!(all.contains("bold\\u") && !all.replace('\n', "").contains(char::is_control), "{all:?}");
    }
    assert_eq!(run("info in --json", &titled).json()["title"], name);
}
