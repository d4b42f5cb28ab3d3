//! Links, seams, hexes, voxels and gravity.

use tilepath::rule::Avoid;
use tilepath::{
    Axis, Blocker, Cell, Diagonals, Finder, Gravity, Grid, Metric, NoPath, Point, Request, Shape, Tile,
};

use crate::{ENGINES, HEXES, assert_near, cells, open, rows};

/// How far `at` is from the line through `a` and `b`.
fn stray(a: Point, b: Point, at: Point) -> f64 {
    let [line, to] = [b, at].map(|point| [point.x - a.x, point.y - a.y, point.z - a.z]);
    let dot = |u: [f64; 3], v: [f64; 3]| u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
    (dot(to, to) - dot(to, line).powi(2) / dot(line, line)).max(0.0).sqrt()
}

#[test]
fn paths_look_straight_on_hexes_and_voxels() {
    let air = Grid::voxels_from_fn(30, 30, 30, |_| Tile::OPEN).unwrap();
    let mut rng = fastrand::Rng::with_seed(4);
    for grid in HEXES.map(|hex| open(30, 30).with_hexes(hex).unwrap()).into_iter().chain([air]) {
        let (finder, shape, depth) = (Finder::new(), grid.shape(), grid.depth() as i32);
        for engine in ENGINES.repeat(30) {
            let [a, b] = [(); 2].map(|()| Cell::from((rng.i32(1..29), rng.i32(1..29), rng.i32(0..depth))));
            for cell in finder.solve(&grid, &Request::new(a, b).engine(engine)).unwrap().cells() {
                let stray = stray(shape.centre(a), shape.centre(b), shape.centre(cell));
                assert!(stray <= 1.0, "{shape:?}, {a} to {b}: {cell} is {stray} off");
            }
        }
    }
}

#[test]
fn a_mover_passes_a_link_in_no_distance() {
    let mut grid = rows(["...#..."]);
    grid.add_link((2, 0), (4, 0), 7.0).unwrap();
    let path = Finder::new().find(&grid, (0, 0), (6, 0)).unwrap();
    assert_eq!((path.cost(), path.length(), path.steps()), (11.0, 4.0, 5));
    assert_eq!([-1.0, 1.75, 2.25, 9.0].map(|distance| path.position_at(distance).x), [0.0, 1.75, 4.25, 6.0]);
    assert!(Finder::new().find(&grid, (6, 0), (0, 0)).is_err());
    assert_eq!(grid.remove_link((2, 0), (4, 0)), Some(7.0));
    assert!(!Finder::new().holds(&grid, &path));
}

#[test]
fn a_mover_leaves_at_one_side_of_a_seam_and_comes_in_at_the_other() {
    let ring = open(10, 1).with_wrap(Axis::X).unwrap();
    let path = Finder::new().find(&ring, (8, 0), (1, 0)).unwrap();
    assert_eq!((cells(&path), path.length()), ([8, 9, 0, 1].map(|x| Cell::new(x, 0)).to_vec(), 3.0));
    assert_eq!([0.5, 1.25, 1.75, 2.5].map(|distance| path.position_at(distance).x), [8.5, 9.25, -0.25, 0.5]);
    // Crossing it is no turn, and zones reach over it.
    assert_eq!(Finder::new().solve(&ring, &Request::new((8, 0), (1, 0)).turn_cost(5.0)).unwrap().cost(), 3.0);
    let request = Request::new((5, 0), (9, 0)).with_rule(Avoid::new((0, 0), 1));
    assert!(matches!(Finder::new().solve(&ring, &request), Err(NoPath::GoalBlocked { .. })));
}

#[test]
fn axial_coordinates_make_the_six_steps_the_same_everywhere() {
    for (hex, expected) in HEXES.into_iter().zip([(2, 3), (1, 3), (3, 2), (3, 1)]) {
        assert_eq!(hex.to_axial((3, 3)), expected);
        let grid = open(9, 9).with_origin((-5, -3)).unwrap().with_hexes(hex).unwrap();
        for cell in tilepath::Rect::new((-4, -2), (2, 4)).cells() {
            let (q, r) = hex.to_axial(cell);
            assert_eq!(hex.to_cell(q, r), cell);
            let mut steps: Vec<_> =
                grid.neighbours(cell).map(|to| hex.to_axial(to)).map(|to| (to.0 - q, to.1 - r)).collect();
            steps.sort();
            assert_eq!(steps, [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]);
            let path = Finder::new().find(&grid, (0, 0), cell).unwrap();
            assert_eq!(path.cost(), f64::from(q.abs().max(r.abs()).max((q + r).abs())));
            assert_eq!(path.cost(), grid.distance(Metric::Manhattan, (0, 0), cell));
            assert_near(path.length(), path.cost());
            assert_eq!(path.position_at(99.0), Shape::Hex(hex).centre(cell));
        }
    }
}

#[test]
fn a_flier_has_6_or_26_neighbours_and_cuts_no_corner() {
    let mut air = Grid::voxels_from_fn(3, 3, 3, |_| Tile::OPEN).unwrap();
    let reach = |finder: Finder| finder.range(&air, &Request::range((1, 1, 1), 1.75)).unwrap().len() - 1;
    assert_eq!((reach(Finder::new().with_diagonals(Diagonals::Never)), reach(Finder::new())), (6, 26));
    air.set((1, 1, 0), Tile::WALL).unwrap();
    let cost = |mode| Finder::new().with_diagonals(mode).find(&air, (0, 0, 0), (1, 1, 1)).unwrap().cost();
    assert_near(cost(Diagonals::BothFree), 1.0 + 2_f64.sqrt());
    assert_near(cost(Diagonals::OneFree), 3_f64.sqrt());
}

/// One row of voxels, as seen from the side.
fn side_view<const N: usize>(floors: [&str; N]) -> Grid {
    Grid::from_floors(floors.into_iter().rev().map(|floor| [floor])).unwrap()
}

fn walk(
    grid: &Grid,
    [jump, fall, headroom]: [u8; 3],
    from: (i32, i32),
    to: (i32, i32),
) -> Result<f64, NoPath> {
    let walker = Finder::new().with_gravity(Gravity { jump, fall, headroom }).unwrap();
    walker.find(grid, (from.0, 0, from.1), (to.0, 0, to.1)).map(|path| path.cost())
}

#[test]
fn a_walker_jumps_and_falls_within_its_limits() {
    let cliff = side_view(["..", "..", ".#", ".#"]);
    assert_eq!(walk(&cliff, [2, 0, 2], (0, 0), (1, 2)), Ok(3.0));
    assert_eq!(walk(&cliff, [0, 2, 2], (1, 2), (0, 0)), Ok(3.0));
    assert_eq!(walk(&cliff, [255, 255, 1], (1, 2), (0, 0)), Ok(3.0));
    assert!(matches!(walk(&cliff, [1, 9, 2], (0, 0), (1, 2)), Err(NoPath::Unreachable { .. })));
    assert!(matches!(walk(&cliff, [9, 1, 2], (1, 2), (0, 0)), Err(NoPath::Unreachable { .. })));
    assert_eq!(walk(&cliff, [1, 3, 2], (0, 1), (0, 0)).unwrap_err().blocker(), Some(&Blocker::Gravity));
    assert_eq!(walk(&cliff, [1, 3, 2], (0, 0), (0, 1)).unwrap_err().blocker(), Some(&Blocker::Gravity));
}

#[test]
fn a_walker_needs_headroom_to_stand_to_jump_and_to_fall() {
    let tunnel = side_view([".#.", "..."]);
    assert_eq!(walk(&tunnel, [0, 0, 1], (0, 0), (2, 0)), Ok(2.0));
    assert!(walk(&tunnel, [0, 0, 2], (0, 0), (2, 0)).is_err());
    let lintel = side_view(["#.", "..", ".#"]);
    for (from, to) in [((0, 0), (1, 1)), ((1, 1), (0, 0))] {
        assert_eq!(walk(&lintel, [1, 1, 1], from, to), Ok(2.0));
        assert!(matches!(walk(&lintel, [1, 1, 2], from, to), Err(NoPath::Unreachable { .. })));
    }
    // Above the grid is open sky.
    assert_eq!(walk(&side_view(["..", ".#"]), [1, 1, 3], (0, 0), (1, 1)), Ok(2.0));
}

#[test]
fn a_walker_notices_the_ground_dug_from_under_its_path() {
    let (mut bridge, gravity) = (side_view(["...", "...", "###", "#.#"]), Gravity::default());
    let walker = Finder::new().with_gravity(gravity).unwrap();
    let path = walker.find(&bridge, (0, 0, 2), (2, 0, 2)).unwrap();
    let mut field = walker.field(&bridge, Request::field([(2, 0, 2)])).unwrap();
    bridge.set((1, 0, 1), Tile::WALL).unwrap();
    assert!(walker.holds(&bridge, &path));
    bridge.set((1, 0, 1), Tile::OPEN).unwrap();
    field.repair(&walker, &bridge).unwrap();
    assert!(!walker.holds(&bridge, &path) && field.cost((0, 0, 2)).is_none());
    bridge.add_link((1, 0, 0), (2, 0, 2), 4.0).unwrap();
    assert_eq!(walker.find(&bridge, (0, 0, 2), (2, 0, 2)).unwrap().cost(), 3.0 + 4.0);
}

#[test]
fn a_walker_crosses_level_ground_diagonally() {
    let (field, walker) = (Grid::voxels_from_fn(5, 5, 2, |_| Tile::OPEN).unwrap(), Finder::new());
    let walker = walker.with_gravity(Gravity::default()).unwrap();
    assert_near(walker.find(&field, (0, 0, 0), (4, 4, 0)).unwrap().cost(), 4.0 * 2_f64.sqrt());
}
