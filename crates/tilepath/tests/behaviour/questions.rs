//! Goals, ranges, fields, chokepoints, size and turns.

use tilepath::rule::{self, Avoid, Fence};
use tilepath::{Cell, Diagonals, Finder, Grid, NoPath, Rect, Request, Tile};

use crate::{ENGINES, assert_near, fill, open, rows, ruins};

fn rook() -> Finder {
    Finder::new().with_diagonals(Diagonals::Never)
}

#[test]
fn the_cheapest_of_many_goals_is_named() {
    for engine in ENGINES {
        let request = Request::to_any((3, 0), [(0, 0), (1, 0), (2, 0), (7, 0), (7, 0)]).engine(engine);
        let path = Finder::new().solve(&rows([".#9....."]), &request).unwrap();
        assert_eq!((path.goal_index(), path.cost()), (Some(3), 4.0));
    }
}

#[test]
fn many_goals_take_no_more_work_than_the_questions_that_they_replace() {
    let (grid, finder, mut rng) = (ruins(200), Finder::new(), fastrand::Rng::with_seed(2));
    let goals: Vec<(i32, i32)> = (0..1000).map(|_| (rng.i32(100..200), rng.i32(0..200))).collect();
    let path = finder.solve(&grid, &Request::to_any((0, 0), goals.clone())).unwrap();
    let range = finder.range(&grid, &Request::range((0, 0), path.cost())).unwrap();
    assert!(path.effort().work <= range.effort().work + 1000, "{:?}, {:?}", path.effort(), range.effort());

    let three: Vec<_> =
        goals.into_iter().filter(|&goal| finder.find(&grid, (0, 0), goal).is_ok()).take(3).collect();
    let apart: u64 = three.iter().map(|&goal| finder.find(&grid, (0, 0), goal).unwrap().effort().work).sum();
    assert!(finder.solve(&grid, &Request::to_any((0, 0), three)).unwrap().effort().work <= apart);
}

#[test]
fn within_counts_steps_on_an_empty_grid_and_can_ask_for_sight() {
    for engine in ENGINES {
        let near = |steps| Request::new((0, 0), (6, 6)).within(steps).engine(engine);
        assert_eq!(Finder::new().solve(&open(7, 7), &near(2)).unwrap().goal(), (4, 4));
        assert_eq!(rook().solve(&open(7, 7), &near(2)).unwrap().cost(), 10.0);
        assert_eq!(Finder::new().solve(&open(7, 7), &near(u32::MAX)).unwrap().steps(), 0);

        let (grid, over) = (rows(["...#."]), || Request::new((0, 0), (4, 0)).within(3).engine(engine));
        assert_eq!(Finder::new().solve(&grid, &over()).unwrap().goal(), (1, 0));
        assert!(Finder::new().solve(&grid, &over().in_sight()).is_err());
        let at_the_wall = Request::new((0, 0), (3, 0)).within(2).in_sight().engine(engine);
        assert_eq!(Finder::new().solve(&grid, &at_the_wall).unwrap().goal(), (1, 0));
    }
}

#[test]
fn a_test_finds_the_cheapest_tile_that_passes() {
    let grid = rows(["29...2"]);
    let weighs = |weight| Request::to_where((2, 0), move |at| Tile::new(weight).as_ref() == Ok(at.tile()));
    let path = Finder::new().solve(&grid, &weighs(2.0)).unwrap();
    assert_eq!((path.goal(), path.cost(), path.goal_index()), ((5, 0).into(), 4.0, None));
    assert_eq!(Finder::new().solve(&grid, &weighs(1.0)).unwrap().steps(), 0);
    assert!(matches!(Finder::new().solve(&grid, &weighs(7.0)), Err(NoPath::Unreachable { .. })));
}

#[test]
fn closest_is_nearest_centre_to_centre_and_the_cheapest_among_ties() {
    for engine in ENGINES {
        let closest = |grid: Grid, from: (i32, i32), to: (i32, i32)| match rook()
            .solve(&grid, &Request::new(from, to).closest().engine(engine))
        {
            Err(NoPath::Partial(path)) => (path.goal().into(), path.cost()),
            other => panic!("{other:?}"),
        };
        assert_eq!(closest(rows([".9.", ".#9", "..."]), (0, 0), (1, 1)), ((0, 1), 1.0));
        assert_eq!(closest(rows(["....", "###.", "##..", ".###"]), (0, 0), (0, 3)), ((2, 2), 6.0));
        assert_eq!(closest(rows([".#."]), (0, 0), (2, 0)), ((0, 0), 0.0));
        assert!(rook().solve(&open(3, 1), &Request::new((0, 0), (2, 0)).closest().engine(engine)).is_ok());
    }
}

#[test]
fn a_click_on_a_wall_does_not_search_the_whole_map() {
    let mut grid = open(500, 500);
    fill(&mut grid, Rect::around((30, 30), 3), Tile::WALL);
    let request = Request::new((10, 30), (29, 30)).closest();
    let path = Finder::new().solve(&grid, &request).or_else(NoPath::into_closest).unwrap();
    assert!(path.goal() == (26, 30) && path.effort().work < 5000, "{path:?}");
}

#[test]
fn a_range_keeps_the_cells_that_cost_exactly_the_budget() {
    for (weight, budget, steps) in
        [(0.1, 0.3, 3), (0.1, 3.0, 30), (1.0 / 3.0, 1.0, 3), (0.7, 4.9, 7), (1.1, 0.0, 0)]
    {
        let grid = Grid::from_fn(40, 1, |_| Tile::new(weight).unwrap()).unwrap();
        let len = |budget| Finder::new().range(&grid, &Request::range((0, 0), budget)).unwrap().len();
        assert_eq!((len(budget), len(budget * (1.0 - 1e-8))), (steps + 1, steps.max(1)), "{weight}");
    }
    let (grid, finder) = (ruins(30), Finder::new());
    for (cell, cost) in finder.range(&grid, &Request::range((0, 0), 20.0)).unwrap().cells() {
        let budget = finder.find(&grid, (0, 0), cell).unwrap().cost();
        let path = finder.range(&grid, &Request::range((0, 0), budget)).unwrap().path(cell).unwrap();
        assert_near(finder.check(&grid, &Request::new((0, 0), cell), &path).unwrap(), cost);
    }
}

#[test]
fn a_range_takes_work_in_proportion_to_its_cells() {
    let range = Finder::new().range(&open(1000, 1000), &Request::range((500, 500), 6.0)).unwrap();
    assert!(range.effort().work <= 2 * range.len() as u64, "{:?}", range.effort());
}

#[test]
fn a_field_charges_the_way_to_the_goal_not_from_it() {
    let mut grid = rows(["5..2#."]);
    grid.add_link((5, 0), (1, 0), 0.5).unwrap();
    let request = Request::field([(0, 0)]).with_rule(Fence::new((1, 0), (2, 0)).unwrap().one_way());
    let field = Finder::new().field(&grid, request).unwrap();
    let costs = [0, 1, 2, 3, 4, 5].map(|x| field.cost((x, 0)));
    assert_eq!(costs, [Some(0.0), Some(5.0), Some(6.0), Some(7.0), None, Some(5.5)]);
    assert_eq!([0, 4, 5].map(|x| field.next((x, 0))), [None, None, Some(Cell::new(1, 0))]);
    assert!(field.path((5, 0)).unwrap().links().eq([(Cell::new(5, 0), Cell::new(1, 0))]));
}

#[test]
fn chokepoints_are_the_cells_that_cut_a_start_off() {
    let grid = rows(["..#...", "......", "..#.#.", "###.#."]);
    let routes = Request::between([(0, 0), (3, 3)], [(5, 3)]);
    let chokepoints = Finder::new().chokepoints(&grid, &routes).unwrap();
    assert_eq!(chokepoints.cells(), [(1, 1), (2, 1), (3, 1), (3, 2), (5, 1), (5, 2)]);
    for cell in grid.cells().filter(|&cell| cell != (0, 0) && cell != (3, 3) && cell != (5, 3)) {
        let cut_off = Finder::new().cut_off(&grid, &routes, [cell]).unwrap();
        assert_eq!(chokepoints.contains(cell), !cut_off.is_empty(), "{cell}");
    }
    assert_eq!(Finder::new().cut_off(&grid, &routes, [(0, 1), (1, 0)]).unwrap(), [(0, 0)]);
    assert_eq!(Finder::new().cut_off(&grid, &routes, [(0, 0)]).unwrap(), [(0, 0)]);
    assert_eq!(Finder::new().cut_off(&grid, &routes, [(5, 3)]).unwrap(), [(0, 0), (3, 3)]);
}

#[test]
fn connects_heeds_direction_rules_and_limits() {
    let (grid, finder) =
        (rows(["....#"]), Finder::new().with_rule(Fence::new((1, 0), (2, 0)).unwrap().one_way()));
    let connects = |request| finder.connects(&grid, &request);
    assert_eq!(connects(Request::new((3, 0), (0, 0))), Ok(true));
    assert_eq!(connects(Request::new((0, 0), (3, 0))), Ok(false));
    assert_eq!(connects(Request::new((3, 0), (4, 0))), Ok(false));
    assert_eq!(connects(Request::new((4, 0), (3, 0))), Ok(false));
    assert_eq!(connects(Request::new((3, 0), (0, 0)).with_rule(Avoid::new((1, 0), 0))), Ok(false));
    assert!(matches!(connects(Request::new((3, 0), (0, 0)).max_cost(2.0)), Err(NoPath::OverBudget { .. })));
    assert!(matches!(connects(Request::new((3, 0), (9, 0))), Err(NoPath::OutOfBounds { .. })));
}

#[test]
fn a_large_mover_pays_for_its_dearest_cell_and_arrives_by_covering_the_goal() {
    let toll = rule::toll("mud", |at| if at.cell().x == 4 { f64::from(10 + at.cell().y) } else { 0.0 });
    let ogre = Finder::new().with_size(2).unwrap().with_rule(toll);
    for engine in ENGINES {
        let path =
            ogre.solve(&rows(["..2..", "..3.."]), &Request::new((0, 0), (4, 1)).engine(engine)).unwrap();
        assert_eq!((path.goal(), path.cost()), ((3, 0).into(), 3.0 + 3.0 + 1.0 + 11.0));
    }
    assert!(matches!(ogre.find(&open(5, 2), (4, 0), (0, 0)), Err(NoPath::StartBlocked { .. })));
    let engine = |finder: Finder| finder.find(&open(200, 200), (0, 0), (190, 120)).unwrap().effort().engine;
    assert_eq!(engine(Finder::new().with_size(2).unwrap()), engine(Finder::new()));
}

#[test]
fn a_turn_costs_once_but_not_at_the_start_or_after_a_link() {
    let (mut grid, request) = (open(5, 5), || Request::new((0, 0), (4, 4)).turn_cost(10.0));
    let path = rook().solve(&grid, &request()).unwrap();
    assert_eq!((path.cost(), path.waypoints().len()), (18.0, 3));
    assert_eq!(rook().solve(&grid, &request().facing((0, 1))).unwrap().waypoints()[1], (0, 4));
    assert_eq!(rook().solve(&grid, &request().facing((1, 0))).unwrap().waypoints()[1], (4, 0));
    assert_eq!(rook().solve(&grid, &request().facing((-1, 0))).unwrap().cost(), 28.0);
    grid.add_link((3, 0), (4, 1), 2.0).unwrap();
    assert_eq!(rook().solve(&grid, &request()).unwrap().cost(), 8.0);

    let range = rook().range(&open(3, 3), &Request::range((0, 0), 3.0).turn_cost(1.0)).unwrap();
    assert_eq!((range.len(), range.cost((1, 1)), range.cost((2, 1))), (6, Some(3.0), None));
}

#[test]
fn a_field_with_a_limit_reaches_exactly_that_far() {
    let grid = Grid::from_fn(100, 1, |_| Tile::new(0.1).unwrap()).unwrap();
    let field = Finder::new().field(&grid, Request::field([(0, 0)]).max_cost(3.0)).unwrap();
    assert_eq!((field.cells().count(), field.next((31, 0))), (31, None));
    assert!(field.effort().work < 40, "{:?}", field.effort());
}
