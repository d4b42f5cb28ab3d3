//! The drawing of each kind of answer and world.

use crate::{VOXELS, run};

#[test]
fn each_answer_and_world_has_its_marks() {
    for (arguments, map, drawing, words) in [
        ("find in --from 1,0 --to 4,0 --explain", "......", "o S * * G .", "closed 4 cells and left 1 open"),
        ("find in --from 0,0 --to 4,0 --explain", "..#..", "S ~ # . G", "2 cells, shut in by wall (1 step)"),
        ("find in --from 0,0 --to 4,0 --closest", "..#..", "S * # . G", "cost 1 in 1 step to (1, 0)"),
        ("find in --from 0,0 --to 2,0 --smooth", ".#.\n...", "S # G\n@ * @", "smoothed: cost 4 in 3 lines"),
        ("find in --from 0,0 --to 3,0 --size 2", "....\n....", "S * * G\n% % % %", "% swept by the mover"),
        ("find in --from 1,0 --to 4,0 --wrap x", "..#..", "* S # . G", "cost 2"),
        ("find in --from 0,0 --to 4,0 --link 1,0:3,0", "..#..", "S > # < G", "links taken: (1, 0) > (3, 0)"),
        ("find in --from 0,0 --to 1,0 --shape hex_odd_r", "..\n..", "S G\n . .", "cost 1"),
        ("find in --from 0,0 --to 1,0 --shape hex_even_r", "..\n..", " S G\n. .", "cost 1"),
        ("find in --from 0,0 --to 1,0 --shape hex_odd_q", "..\n..", "S\n   G\n.\n   .", "cost 1"),
        ("find in --from 0,0 --to 1,0 --shape hex_even_q", "..\n..", "   G\nS\n   .\n.", "cost 1"),
        (
            "find in --from 0,0,0 --to 2,0,1 --gravity",
            VOXELS,
            "z = 0       z = 1       z = 2\nS ^ #       ` ` G       ` ` `",
            "^ goes up",
        ),
        ("range in --from 1,0 --budget 1", "...3", "o S o 3", "3 cells in range for a budget of 1"),
        ("field in --to 0,0 --wrap x", ".....\n.####", "G ← ← → →\n↑ # # # #", "6 cells can reach a goal"),
        ("chokepoints in --from 0,0 --to 3,0 --build 1,0", "....", "C B ! G", "(1, 0) would cut off (0, 0)"),
        ("chokepoints in --from 0,0 --to 2,0", ".#.", "S # G", "already without a route: (0, 0)"),
    ] {
        let run = run(arguments, map);
        let (drawn, rest) = run.out.split_once("\n\n").unwrap_or_default();
        assert!(drawn == drawing && rest.contains(words), "{arguments}:\n{}{}", run.out, run.err);
    }
}

#[test]
fn large_worlds_fit_the_page() {
    let open = format!("{}\n", ".".repeat(90)).repeat(50);
    for (arguments, map, note) in [
        ("field in --to 0,0 --shape hex_odd_q", &*open, "with the hexes unshifted"),
        ("range in --from 45,25 --budget 2 --shape hex_odd_r", &open, "showing (35, 15) to (55, 35)\n"),
        ("find in --from 0,0,0 --to 39,39,39", "voxel 40 40 40", "z = 0 to 39, from above"),
        ("find in --from 0,0,7 --to 3,0,8", "voxel 40 40 40", "showing (0, 0, 7) to (11, 8, 8)"),
    ] {
        let out = run(arguments, map).out;
        assert!(out.contains(note), "{arguments}:\n{out}");
        assert!(out.lines().count() <= 65 && out.lines().all(|line| line.chars().count() <= 100), "{out}");
    }
}
