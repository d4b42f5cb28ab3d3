//! `--picture`. What the pictures show is tested with the library.

use std::fs;
use std::process::Command;

use crate::run;

#[test]
fn every_question_writes_its_answer_and_prints_the_same() {
    let scene = r#"{"title": "<Ford> & co", "grid": {"rows": ["..#..", ".....", "..#.."]}}"#;
    for (arguments, words) in [
        ("find in --from 0,0 --to 4,0 --smooth", ">smoothed<"),
        ("find in --from 0,0 --to 4,0 --explain --json", ">to the parent<"),
        ("find in --from 0,0 --to 4,0 --explain --avoid 2,1,0", ">border closed by avoid<"),
        ("find in --from 0,0 --to 9,9", "(9, 9) is off the grid"),
        ("range in --from 0,0 --budget 2", ">cost 0 to 2<"),
        ("field in --to 0,0", ">next step<"),
        ("chokepoints in --from 0,0 --to 4,0 --build 2,1", ">start that is cut off<"),
    ] {
        let (plain, drawn) = (run(arguments, scene), run(&format!("{arguments} --picture out.Svg"), scene));
        assert_eq!((drawn.status, &drawn.out, &*drawn.err), (plain.status, &plain.out, ""), "{arguments}");
        let svg = fs::read_to_string(drawn.folder.path().join("out.Svg")).unwrap();
        assert!(svg.contains(words) && svg.contains(">&lt;Ford&gt; &amp; co<"), "{arguments}: {svg}");
    }
    let drawn = run("field in --to 0,0 --picture out.PNG", scene);
    assert!(fs::read(drawn.folder.path().join("out.PNG")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_bad_name_is_refused_before_the_map_is_read_and_bad_input_writes_nothing() {
    for (options, map, message) in [
        ("--picture out.jpg", "", "error: out.jpg: a picture's name must end in .png or .svg\n"),
        ("--picture out", "", "error: out: a picture's name must end in .png or .svg\n"),
        ("--picture gone/out.png", "", "error: gone/out.png: the picture's folder doesn't exist\n"),
        ("--picture out.png --gravity", "..", "error: in: gravity needs a grid of voxels\n"),
    ] {
        let run = run(&format!("find in --from 0,0 --to 1,0 {options}"), map);
        assert_eq!((run.status, &*run.out, &*run.err), (2, "", message));
        assert_eq!(run.folder.path().read_dir().unwrap().count(), 2, "{options}");
    }
}

#[test]
fn the_map_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.svg");
    fs::write(&map, "..").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilepath"));
    command.args(["field", "--to", "0,0", "--picture", "./map.svg"]).arg(&map).current_dir(&folder);
    let output = command.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("would overwrite the map"), "{output:?}");
    assert_eq!((output.status.code(), &*fs::read_to_string(map).unwrap()), (Some(2), ".."));
}
