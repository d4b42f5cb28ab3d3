//! Line of sight, and paths pulled taut.

use tilepath::rule::{self, Avoid, Fence, Height};
use tilepath::{Axis, Cell, Diagonals, Finder, Gravity, Grid, NoPath, Point, Request, SmoothPath, Tile};

use crate::{HEXES, assert_near, open, rows, rubble, ruins};

fn taut<T>(finder: &Finder<T>, grid: &Grid<T>, request: &Request<T>) -> SmoothPath {
    let path = finder.solve(grid, request).unwrap();
    let taut = finder.smooth(grid, request, &path).unwrap();
    assert!(taut.cost() <= path.cost());
    assert_eq!([taut.waypoints()[0], *taut.waypoints().last().unwrap()], [path.start(), path.goal()]);
    taut
}

/// Points along a path, a hundredth of a cell apart.
fn samples(path: &SmoothPath) -> Vec<Point> {
    (0..=(path.length() * 100.0) as u32).map(|i| path.position_at(f64::from(i) / 100.0)).collect()
}

/// Whether the line between two centres meets a cell's square, edges and corners included.
fn touches(a: Cell, b: Cell, cell: Cell) -> bool {
    let (dx, dy) = (b.x - a.x, b.y - a.y);
    let across = dx * (cell.y - a.y) - dy * (cell.x - a.x);
    tilepath::Rect::new(a, b).contains(cell) && 2 * across.abs() <= dx.abs() + dy.abs()
}

#[test]
fn sight_is_blocked_by_just_the_walls_that_the_line_touches() {
    let (grid, finder) = (rubble(14), Finder::new().with_rule(Avoid::new((7, 7), 3)));
    let walls: Vec<Cell> = grid.cells().filter(|&cell| grid.get(cell) == Some(&Tile::WALL)).collect();
    for (a, b) in grid.cells().flat_map(|a| grid.cells().map(move |b| (a, b))) {
        let is_hidden = walls.iter().any(|&wall| wall != a && wall != b && touches(a, b, wall));
        assert_eq!(finder.sees(&grid, a, b), Ok(!is_hidden), "{a} to {b}");
    }
}

#[test]
fn sight_is_mutual_on_every_world_and_crosses_seams() {
    let finder = Finder::new();
    let voxels = Grid::stack([rubble(6), open(6, 6), rubble(6)].map(Ok::<_, tilepath::Error>)).unwrap();
    let torus = rubble(10).with_wrap(Axis::X).unwrap().with_wrap(Axis::Y).unwrap();
    for grid in HEXES.map(|hex| rubble(10).with_hexes(hex).unwrap()).into_iter().chain([voxels, torus]) {
        for (a, b) in grid.cells().flat_map(|a| grid.cells().map(move |b| (a, b))) {
            assert_eq!(finder.sees(&grid, a, b), finder.sees(&grid, b, a), "{:?}: {a}, {b}", grid.shape());
        }
    }
    assert!(finder.sees(&rows(["...#..."]).with_wrap(Axis::X).unwrap(), (1, 0), (5, 0)).unwrap());
}

#[test]
fn sight_names_a_tile_in_the_way_that_has_no_valid_weight() {
    let (grid, finder) =
        (Grid::from_vec(3, 1, vec![1.0, 0.0, 1.0]).unwrap(), Finder::reading(|&light: &f64| light));
    assert_eq!(finder.sees(&grid, (0, 0), (2, 0)).unwrap_err().cell(), Some(Cell::new(1, 0)));
}

#[test]
fn a_point_is_in_the_cell_with_the_nearest_centre() {
    use tilepath::Shape;
    let mut rng = fastrand::Rng::with_seed(1);
    for shape in HEXES.map(Shape::Hex).into_iter().chain([Shape::Square]) {
        for _ in 0..300 {
            let (x, y) = (rng.f64() * 8.0 - 4.0, rng.f64() * 8.0 - 4.0);
            let gap = |cell: &Cell| (shape.centre(cell).x - x).hypot(shape.centre(cell).y - y);
            let nearest = tilepath::Rect::around((0, 0), 6).cells().min_by(|a, b| gap(a).total_cmp(&gap(b)));
            assert_eq!(Some(shape.nearest((x, y))), nearest);
        }
        assert!(!open(2, 2).contains(shape.nearest((1e300, f64::NEG_INFINITY))));
    }
}

#[test]
fn open_ground_is_crossed_in_one_line() {
    for mode in Diagonals::ALL {
        let path = taut(&Finder::new().with_diagonals(mode), &open(30, 30), &Request::new((1, 2), (25, 9)));
        assert_eq!((path.waypoints().len(), path.length()), (2, 25.0));
        assert_near(path.cost(), 25.0);
    }
    for hex in HEXES {
        let grid = open(30, 30).with_hexes(hex).unwrap();
        assert_eq!(taut(&Finder::new(), &grid, &Request::new((1, 2), (25, 9))).waypoints().len(), 2);
    }
    let air = Grid::voxels_from_fn(9, 9, 9, |_| Tile::OPEN).unwrap();
    assert_near(taut(&Finder::new(), &air, &Request::new((0, 0, 0), (2, 3, 6))).cost(), 7.0);
    assert_eq!(taut(&Finder::new(), &air, &Request::new((1, 1), (1, 1))).waypoints(), [(1, 1)]);
}

#[test]
fn a_line_touches_no_wall_or_refused_cell_with_any_part_of_the_mover() {
    let mut rng = fastrand::Rng::with_seed(5);
    for size in [1, 2, 3].repeat(10) {
        let mut is_wall = |at: Cell| (5..35).contains(&at.x) && rng.u8(..40) == 0;
        let grid = Grid::from_fn(40, 40, |at| if is_wall(at) { Tile::WALL } else { Tile::OPEN }).unwrap();
        let finder = Finder::new().with_size(size).unwrap();
        let request = Request::new((0, 0), (38, 30)).with_rule(Avoid::new((20, 15), 4));
        for line in taut(&finder, &grid, &request).waypoints().windows(2) {
            for at in grid.cells().filter(|&at| touches(line[0], line[1], at)) {
                assert_eq!(finder.blocker_at(&grid, &request, at), None, "size {size}: {line:?} at {at}");
            }
        }
    }
}

#[test]
fn a_line_crosses_no_fence() {
    let mut finder = Finder::new();
    (0..7).for_each(|y| _ = finder.add_rule(Fence::new((4, y), (5, y)).unwrap()));
    let path = taut(&finder, &open(10, 10), &Request::new((0, 0), (9, 1)));
    assert!(samples(&path).iter().all(|at| (at.x - 4.5).abs() > 0.02 || at.y > 6.5), "{path:?}");
    assert!(path.waypoints().len() <= 4, "{path:?}");
}

#[test]
fn a_line_climbs_no_cliff_but_may_drop_off_one() {
    let heights = Grid::from_rows_with(["0000022222", "0000022222", "0000022222", "0000112222"], |symbol| {
        symbol.to_digit(10).map(f64::from)
    });
    let (heights, finder) =
        (heights.unwrap(), Finder::reading(|_| 1.0).with_rule(Height::new(|h: &f64| *h).max_climb(1.0)));
    let up = taut(&finder, &heights, &Request::new((0, 0), (9, 1)));
    assert!(samples(&up).iter().all(|at| (at.x - 4.5).abs() > 0.02 || at.y > 2.5), "{up:?}");
    assert_eq!(taut(&finder, &heights, &Request::new((9, 1), (0, 0))).waypoints().len(), 2);
}

#[test]
fn a_line_does_not_cut_through_a_swamp_or_a_toll() {
    let request = Request::new((0, 0), (6, 0));
    let toll = rule::toll("toll", |at| if at.cell().x == 3 && at.cell().y < 2 { 9.0 } else { 0.0 });
    let round_a_swamp = taut(&Finder::new(), &rows(["...9...", "...9...", "......."]), &request);
    for path in [round_a_swamp, taut(&Finder::new().with_rule(toll), &open(7, 3), &request)] {
        assert!(samples(&path).iter().all(|at| (at.x - 3.0).abs() > 0.45 || at.y > 1.45), "{path:?}");
    }
    for turn_cost in [0.0, 3.0] {
        taut(&Finder::new(), &ruins(60), &Request::new((0, 0), (59, 59)).turn_cost(turn_cost));
    }
}

#[test]
fn links_seams_and_jumps_stay_as_they_are() {
    let mut grid = rows([".....#.....", ".....#.....", ".....#.....", ".....#....."]);
    grid.add_link((4, 3), (6, 0), 2.0).unwrap();
    let path = taut(&Finder::new(), &grid, &Request::new((0, 0), (10, 3)));
    assert_eq!(path.waypoints(), [(0, 0), (4, 3), (6, 0), (10, 3)]);
    assert!(path.links().eq([(Cell::new(4, 3), Cell::new(6, 0))]));
    assert_eq!((path.length(), path.position_at(7.5)), (10.0, Point { x: 8.0, y: 1.5, z: 0.0 }));
    assert_near(path.cost(), 12.0);

    let ring = open(20, 1).with_wrap(Axis::X).unwrap();
    let path = taut(&Finder::new(), &ring, &Request::new((2, 0), (17, 0)));
    assert_eq!((path.waypoints(), path.length()), (&[2, 0, 19, 17].map(|x| Cell::new(x, 0))[..], 5.0));

    let ledge = Grid::from_floors([["...###"], ["......"], ["......"]]).unwrap();
    let walker = Finder::new().with_gravity(Gravity::default()).unwrap();
    let path = taut(&walker, &ledge, &Request::new((0, 0, 0), (5, 0, 1)));
    assert_eq!(path.waypoints(), [(0, 0, 0), (2, 0, 0), (3, 0, 1), (5, 0, 1)]);
}

#[test]
fn only_what_lies_ahead_is_smoothed_and_it_must_still_hold() {
    let (mut grid, finder) = (open(6, 1), Finder::new());
    let path = finder.find(&grid, (0, 0), (5, 0)).unwrap();
    grid.set((1, 0), Tile::WALL).unwrap();
    assert_eq!(
        finder.smooth(&grid, &Request::new((2, 0), (5, 0)), &path).unwrap().waypoints(),
        [(2, 0), (5, 0)]
    );
    assert!(matches!(
        finder.smooth(&grid, &Request::new((0, 0), (5, 0)), &path),
        Err(NoPath::StepBlocked { .. })
    ));
}

#[test]
fn a_line_enters_no_wall_among_hexes_or_voxels() {
    let voxels = Grid::stack([ruins(20), open(20, 20), ruins(20)].map(Ok::<_, tilepath::Error>)).unwrap();
    for grid in HEXES.map(|hex| ruins(24).with_hexes(hex).unwrap()).into_iter().chain([voxels]) {
        let (shape, goal) = (grid.shape(), grid.cells().last().unwrap());
        let walls: Vec<Cell> = grid.cells().filter(|&cell| grid.get(cell) == Some(&Tile::WALL)).collect();
        for at in samples(&taut(&Finder::new(), &grid, &Request::new((0, 0), goal))) {
            let gap = |wall: Point| (wall.x - at.x).hypot(wall.y - at.y).hypot(wall.z - at.z);
            assert!(walls.iter().all(|&wall| gap(shape.centre(wall)) > 0.5), "{shape:?}: {at:?}");
        }
    }
}
