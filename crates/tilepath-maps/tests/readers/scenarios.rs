use std::fs;

use tilepath::{Cell, Finder, Path};
use tilepath_maps::{Error, Scenario, Verdict};

use crate::{assert_refused, picture, savings};

const DYNAMIC: &str = "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch doors.patch\ncommands\n";

/// Reads a `.scen` file with two maps, a bad map and two patches beside it.
fn read(scen: impl AsRef<[u8]>) -> Result<Vec<Scenario>, Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("a.map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n"),
        ("b c.map", "type octile\nheight 1\nwidth 2\nmap\n.3\n"),
        ("bad.map", "type octile\nheight 1\nwidth 1\nmap\n?\n"),
        (
            "doors.patch",
            "type patch\npatches 2\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\npatch 1\nheight 1\nwidth 1\nmap\n.\n",
        ),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let file = folder.path().join("test.scen");
    fs::write(&file, scen).unwrap();
    Scenario::read_all(file)
}

/// The verdict on each query, and the map at the end.
fn play(Scenario { mut grid, events, .. }: Scenario) -> (Vec<Verdict>, String) {
    let finder = Finder::new();
    let verdicts = events.iter().filter_map(|event| {
        let query = event.apply(&mut grid)?;
        Some(query.judge(finder.find(&grid, query.start, query.goal).as_ref().map(Path::cost)))
    });
    (verdicts.collect(), picture(&grid))
}

#[test]
fn a_query_reads_the_same_however_it_is_typed_and_saved() {
    for text in [
        "version 1\n0\ta.map\t4\t2\t0\t1\t1\t0\t1.41\n",
        "Version 1.0\n0 maps/old/a.map  4 2\t0 1 1 0 1.41\n",
        "My queries\nversion 1\n0\tC:\\maps\\a.map 4 2 0 1 1 0 1.41\n",
        "0 a.map 4 2 0 1 1 0 1.41\n",
        "version 1,,,,,,,,\n,,,,,,,,\n0,a.map,4,2,0,1,1,0,1.41\n",
        "\"version 1\"\n\"0\"; \"a.map\"; 4; 2; 0; 1; 1; 0; 1.41\n",
    ] {
        for bytes in savings(text) {
            let scenarios = read(&bytes).unwrap_or_else(|error| panic!("{}: {error}", bytes.escape_ascii()));
            let queries = scenarios.iter().flat_map(Scenario::queries);
            let queries: Vec<_> = queries.map(|query| (query.start, query.goal, query.length)).collect();
            assert_eq!(queries, [(Cell::new(0, 1), Cell::new(1, 0), Some(1.41))], "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn answers_are_judged_by_the_published_length() {
    for (query, verdict) in [
        ("0 0 1 1 1.41421356", Verdict::Right),
        ("0 0 1 1 1.41", Verdict::Right),
        ("0 0 1 1 1.42", Verdict::Wrong),
        ("0 0 0 0 0", Verdict::Right),
        ("0 0 3 0 0", Verdict::Right),
        ("0 0 3 0 3", Verdict::Wrong),
        ("0 0 1 0 0", Verdict::Wrong),
        ("2 0 0 0 2", Verdict::Skipped),
    ] {
        assert_eq!(play(read(format!("0 a.map 4 2 {query}")).unwrap().remove(0)).0, [verdict], "{query}");
    }
}

#[test]
fn queries_are_grouped_by_their_map() {
    let scenarios = read("0 a.map 4 2 0 0 1 0 1\n0 b c.map 2 1 0 0 1 0 3\n0 x/a.map 4 2 0 0 0 1 1").unwrap();
    assert_eq!(
        scenarios.into_iter().map(play).collect::<Vec<_>>(),
        [(vec![Verdict::Right; 2], "..#./..#.".into()), (vec![Verdict::Right], ".3".into())]
    );
}

#[test]
fn each_query_sees_the_patches_before_it() {
    let commands = "Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 -1\np 0 1 1 1\nq 0 0 0 2 0 4\nP 0 0 2 1\n";
    for bytes in savings(&format!("{DYNAMIC}{commands}")) {
        assert_eq!(play(read(bytes).unwrap().remove(0)), (vec![Verdict::Right; 3], ".#./..#".into()));
    }
}

#[test]
fn a_bad_scenario_is_refused_with_its_line_and_cause() {
    for (text, line, cause) in [
        ("version 3", 1, "version 3 is unknown"),
        ("version 1\n0 a.map 4 2 0 0 1 1", 2, "expected 9 fields"),
        ("bucket map width height x y x y length", 1, "expected a width, but found \"width\""),
        ("0 gone.map 4 2 0 0 1 1 1", 1, "\"gone.map\" is missing"),
        ("0 a.map 2 4 0 0 1 1 1", 1, "a map of 2×4, but the map is 4×2"),
        ("0 a.map 4 2 0 0 4 1 1", 1, "(4, 1) is off the grid"),
        ("0 a.map 4 2 0 0 1 1 1,41", 1, "expected a length, but found \"1,41\""),
        ("0;a.map;4;2;0;0;1;1;1,41", 1, "expected a length, but found \"1,41\""),
        ("0 a.map 4 2 0 0 1 1 NaN", 1, "expected a length, but found NaN"),
        ("version 2\nwidth 3\ncommands", 3, "the header needs a height and a width"),
        ("version 2\nwidth 99999\nheight 99999\ncommands", 4, "past the limit"),
        ("version 2\ncost 2 octile", 2, "but found \"cost 2 octile\""),
        (&format!("{DYNAMIC}P 0 2 0 0"), 7, "there is no patch 2"),
        (&format!("{DYNAMIC}P 0 0 3 0"), 7, "(3, 0) is off the grid"),
        (&format!("{DYNAMIC}Q 0 0 0 1 1"), 7, "expected \"Q bucket"),
    ] {
        assert_refused(read(text), line, cause);
    }
    assert_eq!(read("version 1\n").unwrap_err().cause, "the file holds no queries");
}

#[test]
fn a_fault_in_a_named_map_is_placed_in_that_map() {
    let message = read("0 bad.map 1 1 0 0 0 0 0").unwrap_err().to_string();
    assert!(message.contains("bad.map, line 5: unknown tile '?'"), "{message}");
}
