use tilepath::{Cell, Finder, Grid, Hex, Request, Tile};
use tilepath_maps::picture::Picture;

use crate::{GROUND, Pixels, WALL, words};

fn pillars(cell: Cell) -> Tile {
    if cell.x % 64 >= 48 && cell.y % 64 >= 48 { Tile::WALL } else { Tile::OPEN }
}

#[test]
fn any_map_gives_a_picture_of_bounded_size() {
    let flat = |width, height| Grid::from_fn(width, height, pillars).unwrap();
    let solid = |width, height, depth| Grid::voxels_from_fn(width, height, depth, pillars).unwrap();
    for grid in [
        flat(1, 1),
        flat(170, 130),
        flat(2100, 1300),
        flat(100_000, 1),
        flat(1, 100_000),
        flat(300, 300).with_hexes(Hex::EvenQ).unwrap().with_origin((-1 << 30, 1 << 30)).unwrap(),
        solid(3, 3, 24),
        solid(1, 1, 5000),
        solid(100, 100, 40),
    ] {
        let (finder, request) = (Finder::new(), Request::new(grid.origin(), grid.cells().last().unwrap()));
        let path = finder.solve(&grid, &request).ok();
        let picture = Picture::new(&grid, &finder, &request).path(path.as_ref());
        let (image, bytes) = (Pixels::of(&picture).image, picture.to_svg().len());
        assert!(
            image.width() <= 1500 && image.height() <= 1300 && bytes < 2 << 20,
            "{image:?}, {bytes} bytes"
        );
    }
}

#[test]
fn a_large_map_is_an_image_in_which_cells_keep_their_places() {
    let (grid, finder) = (Grid::from_fn(1024, 1024, pillars).unwrap(), Finder::new());
    let request = Request::new((0, 0), (1023, 1000));
    let pixels = Pixels::of(&Picture::new(&grid, &finder, &request));
    let row = [47.0, 48.0, 63.0, 64.0].map(|x| pixels.at(640.1 + x, 688.1));
    assert_eq!(row, [GROUND, WALL, WALL, GROUND]);
}

#[test]
fn a_large_map_is_cropped_to_a_small_answer() {
    let (grid, finder) = (Grid::from_fn(1024, 1024, pillars).unwrap(), Finder::new());
    let request = Request::new((520, 520), (523, 520));
    let trace = finder.trace(&grid, &request);
    let words = words(&Picture::new(&grid, &finder, &request).trace(&trace));
    for text in ["showing (517, 517) to (525, 523) of 1024×1024 cells", "F"] {
        assert!(words.contains(&text.into()), "{text} in {words:?}");
    }
}

#[test]
fn many_floors_are_seen_from_above_and_from_the_front() {
    let (grid, finder) = (Grid::voxels_from_fn(10, 10, 40, pillars).unwrap(), Finder::new());
    let headings = |top| {
        let words = words(&Picture::new(&grid, &finder, &Request::new((0, 0, 5), (9, 9, top))));
        words
            .into_iter()
            .filter(|text| text.starts_with("z = ") || text.starts_with("from"))
            .collect::<Vec<_>>()
    };
    assert_eq!(headings(5), ["z = 4", "z = 5", "z = 6"]);
    assert_eq!(headings(39), ["from above: x and y", "from the front: x and z"]);
}
