use std::fs;

use tilepath::{Finder, Path};
use tilepath_maps::{Error, Format, Map, Verdict, VoxelScenario};

use crate::{assert_refused, damaged, picture, savings};

/// A wall across the middle, with a hole on the upper floor.
const CAVE: &str = "voxel 3 2 2\n1 0 0\n1 1 0\n1 0 1\n";

fn read(scen: impl AsRef<[u8]>) -> Result<VoxelScenario, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a cave.3dmap"), CAVE).unwrap();
    fs::write(folder.path().join("flat.3dmap"), "\n...\n").unwrap();
    fs::write(folder.path().join("test.3dscen"), scen).unwrap();
    VoxelScenario::read(folder.path().join("test.3dscen"))
}

#[test]
fn a_map_reads_the_same_however_it_is_typed() {
    for text in [
        CAVE,
        &CAVE.replace(' ', "\t"),
        &CAVE.replace(' ', ";"),
        &format!("Voxel cave 2\n{}", CAVE.to_uppercase()),
    ] {
        let map = Map::parse(text).unwrap();
        assert_eq!((map.format, map.grid.depth()), (Format::MovingAiVoxel, 2));
        assert_eq!(picture(&map.grid), ".#./.#./.#./...");
    }
}

#[test]
fn a_bad_map_is_refused_with_its_line_and_cause() {
    for (text, line, cause) in [
        ("voxel 100000 1000 100000", 1, "past the limit"),
        ("voxel 99999999999999999999 1 1", 1, "expected a width"),
        ("voxel 2 2 0", 1, "at least one cell"),
        ("voxel 2 2 -1", 1, "expected a depth"),
        ("voxel 2 2", 1, "a width, a height and a depth"),
        ("voxel 2 2 2\n0 0", 2, "the x, y and z of a solid voxel"),
        ("voxel 2 2 2\n0 0 0 0", 2, "the x, y and z of a solid voxel"),
        ("voxel 2 2 2\n\n0 0 2", 3, "(0, 0, 2) is off the grid"),
        ("voxel 2 2 2\n0 0 0.5", 2, "expected a floor"),
    ] {
        assert_refused(Map::parse(text), line, cause);
    }
    for error in damaged(CAVE).filter(|text| !text.is_empty()).filter_map(|text| Map::parse(&text).err()) {
        assert!(matches!(error.line, Some(1..=5)), "{error}");
    }
}

#[test]
fn a_scenario_reads_the_same_however_it_is_saved() {
    for bytes in savings("version 1\nold/a cave.3dmap\n0 0 0 2 0 0 4.82842712 2.414\n0 0 0 0 1 1 1\n") {
        let (VoxelScenario { grid, queries, .. }, finder) = (read(bytes).unwrap(), Finder::new());
        let verdicts = queries
            .iter()
            .map(|query| query.judge(finder.find(&grid, query.start, query.goal).as_ref().map(Path::cost)));
        assert_eq!(verdicts.collect::<Vec<_>>(), [Verdict::Right, Verdict::Wrong]);
    }
}

#[test]
fn a_bad_scenario_is_refused_with_its_line_and_cause() {
    for (text, line, cause) in [
        ("version 2\na cave.3dmap", 1, "version 2 is unknown"),
        ("version 1\ngone.3dmap", 2, "\"gone.3dmap\" is missing"),
        ("flat.3dmap", 2, "expected \"voxel\""),
        ("version 1\na cave.3dmap\n0 0 2 0 2", 3, "expected 8 fields"),
        ("version 1\na cave.3dmap\n0 0 0 0 0 2 2 1", 3, "(0, 0, 2) is off the grid"),
        ("version 1\na cave.3dmap\n0 0 0 0 0 1 1,0 1", 3, "expected a length"),
    ] {
        assert_refused(read(text), line, cause);
    }
    assert_eq!(read("version 1\na cave.3dmap").unwrap_err().cause, "the file holds no queries");
}
