use tilepath::rule::{Avoid, Fence};
use tilepath::{Axis, Cell, Finder, Gravity, Grid, Hex, Request, Rule, Spot, Tile};
use tilepath_maps::picture::Picture;

use crate::{GROUND, PATH, Pixels, WALL, legend, texts, words};

/// The pixels to a cell of a small map.
const CELL: f64 = 44.0;

#[test]
fn cells_and_paths_lie_where_the_shape_puts_them() {
    for hex in [None, Some(Hex::OddR), Some(Hex::EvenR), Some(Hex::OddQ), Some(Hex::EvenQ)] {
        let grid =
            Grid::from_rows([".#...", ".#.#.", "...#.", "....."]).unwrap().with_origin((-3, -1)).unwrap();
        let grid = hex.into_iter().try_fold(grid, Grid::with_hexes).unwrap();
        let (finder, request) = (Finder::new(), Request::new((-3, -1), (1, 0)));
        let path = finder.solve(&grid, &request).unwrap();
        let pixels = Pixels::of(&Picture::new(&grid, &finder, &request).path(&path));
        for cell in grid.cells().filter(|&cell| cell != path.start() && cell != path.goal()) {
            let [from, to] = [path.start(), cell].map(|cell| grid.shape().centre(cell));
            let bare = if grid.get(cell) == Some(&Tile::WALL) { WALL } else { GROUND };
            let expected = if path.cells().any(|step| step == cell) { PATH } else { bare };
            assert_eq!(pixels.at((to.x - from.x) * CELL, (to.y - from.y) * CELL), expected, "{hex:?} {cell}");
        }
    }
}

#[test]
fn a_wrapped_path_leaves_at_one_edge_and_comes_in_at_the_other() {
    let grid = Grid::from_rows([".........."]).unwrap().with_wrap(Axis::X).unwrap();
    let (finder, request) = (Finder::new(), Request::new((1, 0), (8, 0)));
    let path = finder.solve(&grid, &request).unwrap();
    let picture = Picture::new(&grid, &finder, &request).path(&path);
    let pixels = Pixels::of(&picture);
    assert_eq!([-1.4, 3.0, 8.4].map(|cells| pixels.at(cells * CELL, 0.0)), [PATH, GROUND, PATH]);
    assert_eq!(legend(&picture), ["edge that wraps", "goal", "path", "start"]);
}

#[test]
fn a_trace_shows_f_g_and_h_in_each_cell() {
    let (grid, finder) = (Grid::from_rows(["..3."]).unwrap(), Finder::new());
    let request = Request::new((1, 0), (3, 0));
    let trace = finder.trace(&grid, &request);
    let picture = Picture::new(&grid, &finder, &request).trace(&trace);
    let texts = texts(&picture);
    let [x, y] = texts.iter().find(|(text, _)| text == "S").unwrap().1;
    let numbers_in = |cells: f64| -> Vec<&str> {
        let is_inside = |at: [f64; 2]| (at[0] - x - cells * 64.0).abs() < 32.0 && (at[1] - y).abs() < 32.0;
        texts.iter().filter(|(_, at)| is_inside(*at)).map(|(text, _)| &**text).collect()
    };
    assert_eq!([numbers_in(-1.0), numbers_in(1.0)], [["4", "1", "3"], ["4", "3", "1"]]);
    assert!(
        ["closed", "path", "to the parent"].iter().all(|&label| legend(&picture).contains(&label.into()))
    );
}

#[test]
fn the_legend_names_just_the_marks_in_use() {
    let (mut grid, finder) = (Grid::from_rows(["..#..", ".....", "..#.."]).unwrap(), Finder::new());
    let bare = ["goal", "start", "wall"];
    let added = |picture: Picture<'_, Tile>| -> Vec<String> {
        legend(&picture).into_iter().filter(|label| !bare.contains(&&**label)).collect()
    };
    let request = Request::new((0, 0), (4, 0));
    let picture = || Picture::new(&grid, &finder, &request);
    assert_eq!(legend(&picture()), bare);

    let path = finder.solve(&grid, &request).unwrap();
    let smooth = finder.smooth(&grid, &request, &path).unwrap();
    assert_eq!(added(picture().path(&path).smooth(&smooth)), ["path", "smoothed"]);
    let range = finder.range(&grid, &Request::range((0, 0), 2.0)).unwrap();
    assert_eq!(added(picture().range(&range)), ["cost 0 to 2"]);
    let field = finder.field(&grid, Request::field([(4, 0)])).unwrap();
    assert_eq!(added(picture().field(&field)), ["cost 0 to 4.8", "next step"]);
    let chokepoints = finder.chokepoints(&grid, &request).unwrap();
    let (walls, starts) = ([Cell::new(2, 1)], [Cell::new(0, 0)]);
    assert_eq!(
        added(picture().chokepoints(&chokepoints).building(&walls, &starts)),
        ["chokepoint", "new wall", "start that is cut off"]
    );

    let gate = Fence::new((1, 1), (2, 1)).unwrap().one_way();
    let ruled = Request::new((0, 0), (4, 0)).with_rule(gate).with_rule(Avoid::new((4, 2), 0));
    let picture = || Picture::new(&grid, &finder, &ruled);
    assert_eq!(added(picture()), ["refused by avoid", "refused this way only", "step refused by fence"]);
    let why = finder.explain(&grid, &ruled).unwrap();
    assert_eq!(
        added(picture().explanation(&why)),
        [
            "border closed by fence",
            "border closed by terrain",
            "reachable",
            "refused by avoid",
            "refused this way only"
        ]
    );

    let brute = Finder::new().with_size(2).unwrap();
    grid.add_link((0, 0), (3, 0), 1.0).and(grid.add_link((4, 2), (0, 2), 1.0)).unwrap();
    let path = brute.solve(&grid, &request).unwrap();
    assert_eq!(
        added(Picture::new(&grid, &brute, &request).path(&path)),
        [
            "end of the path",
            "link",
            "link taken",
            "path",
            "swept by the mover",
            "the mover",
            "too tight for the mover"
        ]
    );
}

#[test]
fn voxels_come_floor_by_floor() {
    let grid = Grid::from_floors([[".#"], [".."], [".."]]).unwrap();
    let walker = Finder::new().with_gravity(Gravity::default()).unwrap();
    let request = Request::new((0, 0, 0), (1, 0, 1));
    let path = walker.solve(&grid, &request).unwrap();
    let words = words(&Picture::new(&grid, &walker, &request).path(&path));
    for text in ["z = 0", "z = 1", "z = 2", "goes up", "can't stand here"] {
        assert!(words.contains(&text.into()), "{text} in {words:?}");
    }
}

#[test]
fn titles_and_names_stay_text() {
    struct Named(&'static str);
    impl Rule<char> for Named {
        fn name(&self) -> &str {
            self.0
        }

        fn allows_cell(&self, at: Spot<'_, char>) -> bool {
            *at.tile() != 'x'
        }
    }
    let grid = Grid::from_rows_with([".x."], Some).unwrap();
    let (markup, request) = (r#"</text><b a="1">&amp;]]>"#, Request::new((0, 0), (2, 0)));
    let finder = Finder::reading(|_| 1.0).with_rule(Named(markup));
    let picture = Picture::new(&grid, &finder, &request).title(markup).caption("é\u{0}\u{ffff}\n日本");
    for text in [markup, &format!("refused by {markup}"), "é\u{fffd}\u{fffd}", "日本"] {
        assert!(words(&picture).contains(&text.into()), "{text}");
    }

    let wordy = picture.title("long ".repeat(10_000)).caption("é".repeat(10_000));
    assert_eq!(words(&wordy).iter().filter(|line| line.ends_with('…')).count(), 2);
    assert!(Pixels::of(&wordy).image.height() < 400);
}

#[test]
fn a_request_that_fails_still_gets_its_map() {
    let grid = Grid::from_slice(4, 1, &[1.0, f64::NAN, -1.0, 1e300]).unwrap();
    let (finder, request) = (Finder::reading(|&weight| weight), Request::new((0, 0), (i32::MAX, i32::MIN)));
    let trace = finder.trace(&grid, &request);
    let pixels = Pixels::of(&Picture::new(&grid, &finder, &request).trace(&trace));
    assert_eq!(pixels.at(64.0, 0.0), WALL);
}
