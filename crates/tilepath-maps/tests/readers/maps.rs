use std::fs;

use tilepath::limits::MAX_SIDE;
use tilepath_maps::{Format, MAX_FILE_BYTES, Map};

use crate::{assert_refused, damaged, picture, savings};

const MOVING_AI: &str = "type octile\nheight 2\nwidth 3\nmap\n..@\n.3.\n";

#[test]
fn a_map_reads_the_same_however_it_is_typed_and_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (format, title, text) in [
        (Format::Rows, None, "..#\n.3.\n"),
        (Format::Rows, None, "  11#\n  131\n"),
        (Format::Rows, None, ". . #\n.  3  .\n"),
        (Format::Rows, None, ".,.,#\n,,\n.,3,.\n"),
        (Format::Rows, None, ".;.;#;;\n.;3;.;;\n"),
        (Format::Rows, None, ".\t.\t#\n.\t3\t.\n"),
        (Format::Rows, None, ". | . | #\n. , 3 , .\n"),
        (Format::Rows, None, "\".\",\".\",\"#\"\n\".\",3,\".\"\n"),
        (Format::Rows, Some("Level 1"), "Level 1\nby Zoë\n..#\n.3.\n"),
        (Format::Rows, Some("# Cellar"), "# Cellar,,\n.,.,#\n.,3,.\n"),
        (Format::Rows, Some("My a"), "My a\n..#\n.3.\n"),
        (Format::MovingAi, None, MOVING_AI),
        (Format::MovingAi, None, "Cellar\nTYPE Octile\nWidth\t3\nHeight  2\nMAP\ngsw\nG3S\n"),
        (Format::MovingAi, None, "height,2\nwidth,3\nmap,\n..#\n.3.\n"),
        (
            Format::Scene,
            Some("Cellar"),
            "{\"title\": \"Cellar\",\n\"grid\": {\"rows\": [\"..#\", \".3.\"]}}\n",
        ),
    ] {
        for bytes in savings(text) {
            fs::write(&file, &bytes).unwrap();
            let map = Map::read(&file).unwrap_or_else(|error| panic!("{}: {error}", bytes.escape_ascii()));
            let found = (&*picture(&map.grid), map.format, map.title.as_deref());
            assert_eq!(found, ("..#/.3.", format, title), "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn moving_ai_letters_are_ground_or_walls() {
    let map = Map::parse("height 1\nwidth 9\nmap\n.GS@OTW#9").unwrap();
    assert_eq!(picture(&map.grid), "...#####9");
}

#[test]
fn a_bad_map_is_refused_with_its_line_and_cause() {
    for (text, line, cause) in [
        ("...\n\n..\n", 3, "this row has 2 tiles, but the first row has 3"),
        ("...\r.0.\r", 2, "unknown tile '0' in column 2"),
        ("..# door\n...\n", 1, "unknown tile ' ' in column 4"),
        ("#####\n# # #\n#####\n", 2, "unknown tile ' ' in column 2"),
        ("1,1,1\n1,10,2\n", 2, "unknown tile \"10\" in column 2"),
        ("1;1;1\n1;2,5;2\n", 2, "unknown tile \"2,5\" in column 2"),
        ("1\t\t1\n1\t\t1\n", 1, "unknown tile \"\" in column 2"),
        ("TTT\n...\n", 1, "unknown tile 'T' in column 1"),
        ("WW WW\n.....\n", 1, "unknown tile 'W' in column 1"),
        ("only words\nhere\n", 2, "unknown tile 'h' in column 1"),
        ("only some words\n", 1, "unknown tile \"only\" in column 1"),
        (&("<layer>\n".repeat(8) + "1,1\n"), 1, "unknown tile \"<\" in column 1"),
        (&".".repeat(MAX_SIDE + 1), 1, "past the limit"),
        (&".\n".repeat(MAX_SIDE + 1), 1, "past the limit"),
        ("type octile\nheight two\n", 2, "expected a height, but found \"two\""),
        ("height 1\ndepth 1\n", 2, "expected type, height, width or map, but found \"depth 1\""),
        ("height 1\nmap\n.\n", 2, "the header needs a height and a width"),
        ("height 0\nwidth 1\nmap\n", 3, "at least one cell"),
        ("height 99999\nwidth 99999\nmap\n", 3, "99999×99999 is past the limit"),
        ("height 1\nwidth 2\nmap\n...\n", 4, "this row has 3 tiles, but the header gives the width 2"),
        ("height 2\nwidth 1\nmap\n.\n", 4, "the file ends after 1 of 2 rows"),
        ("height 1\nwidth 1\nmap\n.\n.\n", 5, "more rows follow"),
        ("height 1\nwidth 2\nmap\n.X\n", 4, "unknown tile 'X' in column 2"),
    ] {
        assert_refused(Map::parse(text), line, cause);
    }
}

#[test]
fn a_file_must_hold_one_map() {
    for (text, message) in [
        (" \n,,\n", "the file holds no map"),
        ("height 1\n", "the file ends before the line \"map\""),
        (&r#"{"grid": {"rows": ["."]}}"#.repeat(2), "expected one map, but found 2 scenes"),
    ] {
        assert_eq!(Map::parse(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
    let error = Map::read(&file).unwrap_err();
    assert_eq!(error.file.as_deref(), Some(file.path()));
    assert_eq!(error.cause, "the file is past the limit of 256 MiB");
}

#[test]
fn damage_is_never_placed_past_the_end() {
    for text in [MOVING_AI, "Cellar\n., ., #\n., 3, .\n"].into_iter().flat_map(damaged) {
        let line = Map::parse(&text).err().and_then(|error| error.line);
        assert!(line <= Some(text.lines().count()), "{text:?}");
    }
}
