//! Draws the pictures in `docs/why.md`. `UPDATE_PICTURES=1` rewrites the files.

use std::{env, fs};

use tilepath::rule::{Avoid, Fence};
use tilepath::{Finder, Grid, Request, Tile};
use tilepath_maps::picture::Picture;

fn assert_stored(name: &str, picture: &Picture<'_, Tile>) {
    let file = format!("{}/../../docs/pictures/{name}", env!("CARGO_MANIFEST_DIR"));
    if env::var_os("UPDATE_PICTURES").is_some() {
        picture.save(&file).unwrap();
    }
    let is_current = fs::read_to_string(file).unwrap().lines().eq(picture.to_svg().lines());
    assert!(is_current, "{name} is out of date: run this with UPDATE_PICTURES=1");
}

#[test]
fn the_trace_is_current() {
    let rows = [".........", "....#....", "....#....", "....#....", "..333....", "........."];
    let (grid, finder) = (Grid::from_rows(rows).unwrap(), Finder::new());
    let request = Request::new((2, 2), (7, 3));
    let trace = finder.trace(&grid, &request);
    assert_stored("trace.svg", &Picture::new(&grid, &finder, &request).title("Round the wall").trace(&trace));
}

#[test]
fn the_failure_is_current() {
    let rows =
        ["....#.......", "....#...22..", "........33..", "....#....2..", "............", "..###......."];
    let grid = Grid::from_rows(rows).unwrap();
    let finder = Finder::new().with_rule(Fence::new((3, 4), (4, 4)).unwrap());
    let request = Request::new((1, 1), (10, 3)).with_rule(Avoid::new((6, 2), 1));
    let why = finder.explain(&grid, &request).unwrap();
    assert_stored("shut-in.svg", &Picture::new(&grid, &finder, &request).title("Shut in").explanation(&why));
}
