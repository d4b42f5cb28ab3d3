//! A closed pipe and a full disk.

use std::fs::{self, File};
use std::process::{Command, Stdio};

const TILEPATH: &str = env!("CARGO_BIN_EXE_tilepath");
const KEEP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/keep.txt");

fn find(goal: &str, out: impl Into<Stdio>) -> (Option<i32>, String) {
    let mut command = Command::new(TILEPATH);
    let output = command.args(["find", KEEP, "--from", "1,10", "--to", goal]).stdout(out).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_closed_pipe_leaves_the_status_as_it_is() {
    for (goal, status) in [("20,5", 0), ("99,99", 1)] {
        let (_, writer) = std::io::pipe().unwrap();
        assert_eq!(find(goal, writer), (Some(status), String::new()));
    }
}

#[test]
fn a_full_disk_is_told_and_loses_nothing() {
    let (status, message) = find("20,5", File::options().write(true).open("/dev/full").unwrap());
    assert!(status == Some(2) && message.contains("can't write the result"), "{message}");

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scene.json");
    fs::write(&file, "old").unwrap();
    let arguments = ["-c", r#"ulimit -f 0; exec "$@""#, "-", TILEPATH, "convert", KEEP, "-o"];
    assert_eq!(Command::new("sh").args(arguments).arg(&file).output().unwrap().status.code(), Some(2));
    assert_eq!((&*fs::read_to_string(&file).unwrap(), fs::read_dir(&folder).unwrap().count()), ("old", 1));
}
