//! A search in slices is the blocking search, and both keep to their limits.

use tilepath::rule::Avoid;
use tilepath::{Axis, Engine, Field, Finder, Grid, Hex, NoPath, Rect, Request, Search, Tile};

use crate::{ENGINES, fill, finish, open, rows, ruins};

pub fn worlds() -> Vec<(&'static str, Grid, Finder)> {
    let (mut linked, mut sealed) = (ruins(60), ruins(60));
    linked.add_link((3, 3), (54, 54), 70.0).unwrap();
    fill(&mut sealed, Rect::around((59, 59), 5), Tile::WALL);
    fill(&mut sealed, Rect::around((59, 59), 4), Tile::OPEN);
    vec![
        ("ruins", ruins(60), Finder::new()),
        ("open", open(60, 60), Finder::new()),
        ("sealed", sealed, Finder::new()),
        ("large", ruins(60), Finder::new().with_size(2).unwrap()),
        ("linked", linked, Finder::new()),
        ("wrapped", ruins(60).with_wrap(Axis::X).unwrap(), Finder::new()),
        ("hexes", ruins(60).with_hexes(Hex::OddQ).unwrap(), Finder::new()),
        ("voxels", Grid::stack([ruins(60), ruins(60)].map(Ok::<_, tilepath::Error>)).unwrap(), Finder::new()),
    ]
}

#[test]
fn slices_give_the_same_answer_and_effort() {
    let requests: [fn() -> Request<'static>; 8] = [
        || Request::new((0, 0), (59, 59)),
        || Request::new((0, 0), (59, 59)).closest(),
        || Request::new((0, 0), (59, 59)).within(9).in_sight(),
        || Request::new((0, 0), (59, 59)).turn_cost(0.5),
        || Request::new((0, 0), (59, 59)).with_rule(Avoid::new((30, 30), 9)),
        || Request::new((0, 0), (59, 59)).max_work(300).closest(),
        || Request::to_any((0, 0), [(59, 59), (30, 50), (50, 30)]).max_cost(90.0),
        || Request::to_where((0, 0), |at| at.cell().y == 40),
    ];
    for (name, grid, finder) in worlds() {
        for (request, engine) in requests.iter().flat_map(|request| ENGINES.map(|engine| (request, engine))) {
            let whole = finder.solve(&grid, &request().engine(engine));
            for budget in [1, 37, 1000] {
                let sliced = finish(&mut Search::new(request().engine(engine)), &finder, &grid, budget);
                assert_eq!(sliced, whole, "{name} by {budget}: {:?}", request().engine(engine));
            }
        }
    }
}

#[test]
fn ranges_fields_and_chokepoints_come_in_slices_too() {
    for (name, grid, finder) in worlds() {
        let range = || Request::range((0, 0), 25.0);
        let sliced = finish(&mut Search::range(range()), &finder, &grid, 3).unwrap();
        assert!(sliced.cells().eq(finder.range(&grid, &range()).unwrap().cells()), "{name}");

        let routes = || Request::between([(0, 0)], [(59, 59)]);
        let sliced = finish(&mut Search::chokepoints(routes()), &finder, &grid, 3).unwrap();
        assert_eq!(sliced.cells(), finder.chokepoints(&grid, &routes()).unwrap().cells(), "{name}");

        let mut field = Field::new(Request::field([(0, 0)]));
        while !field.advance(&finder, &grid, 3).unwrap() {}
        assert!(field.cells().eq(finder.field(&grid, Request::field([(0, 0)])).unwrap().cells()), "{name}");
    }
}

#[test]
fn a_search_dropped_midway_leaves_nothing_behind() {
    let (grid, finder) = (ruins(60), Finder::new());
    let expected = finder.find(&grid, (59, 59), (0, 0)).unwrap();
    for (engine, budget) in ENGINES.into_iter().flat_map(|engine| [0, 1, 500].map(|budget| (engine, budget)))
    {
        let mut search = Search::new(Request::new((0, 0), (59, 59)).engine(engine));
        assert_eq!(search.advance(&finder, &grid, budget), None);
        assert_eq!(finder.find(&grid, (59, 59), (0, 0)).as_ref(), Ok(&expected));
        drop(search);
        assert_eq!(finder.find(&grid, (59, 59), (0, 0)).as_ref(), Ok(&expected));
    }
}

#[test]
fn cells_scanned_while_jumping_count_as_work() {
    let mut grid = open(300, 300);
    fill(&mut grid, Rect::new((150, 0), (150, 298)), Tile::WALL);
    let effort =
        Finder::new().solve(&grid, &Request::new((0, 0), (299, 0)).engine(Engine::Jump)).unwrap().effort();
    // A straight run is one look-up, but a diagonal is scanned cell by cell.
    assert!(effort.work >= 2 * 148 + effort.expanded, "{effort:?}");
}

#[test]
fn a_limit_on_work_is_met_exactly() {
    let (grid, finder) = (ruins(60), Finder::new());
    for engine in ENGINES {
        let request = || Request::new((0, 0), (59, 59)).engine(engine);
        let path = finder.solve(&grid, &request()).unwrap();
        assert_eq!(finder.solve(&grid, &request().max_work(path.effort().work)).as_ref(), Ok(&path));
        for limit in [0, 1, path.effort().work / 2] {
            let Err(NoPath::OverBudget { effort, closest: None }) =
                finder.solve(&grid, &request().max_work(limit))
            else {
                panic!("{engine:?} should run out at {limit}")
            };
            assert!((limit..=limit + if engine == Engine::AStar { 1 } else { 100 }).contains(&effort.work));
        }
    }
}

#[test]
fn a_path_that_costs_exactly_the_limit_is_found() {
    let tenths = Grid::from_fn(31, 1, |_| Tile::new(0.1).unwrap()).unwrap();
    assert!(Finder::new().solve(&tenths, &Request::new((0, 0), (30, 0)).max_cost(3.0)).is_ok());
    assert!(Finder::new().solve(&tenths, &Request::new((0, 0), (0, 0)).max_cost(0.0).max_work(0)).is_ok());
    for (name, grid, finder) in worlds() {
        for engine in ENGINES {
            let request = || Request::new((0, 0), (59, 59)).engine(engine);
            let Ok(path) = finder.solve(&grid, &request()) else { continue };
            assert!(finder.solve(&grid, &request().max_cost(path.cost())).is_ok(), "{name}");
            let short = finder.solve(&grid, &request().max_cost(path.cost() * 0.99999));
            assert!(matches!(short, Err(NoPath::OverBudget { closest: None, .. })), "{name}: {short:?}");
        }
    }
}

#[test]
fn a_limit_that_is_not_reached_leaves_a_goal_unreachable() {
    for engine in ENGINES {
        let request = Request::new((0, 0), (3, 0)).engine(engine).max_cost(50.0).max_work(1000);
        assert!(matches!(Finder::new().solve(&rows(["..#."]), &request), Err(NoPath::Unreachable { .. })));
    }
}

#[test]
fn the_best_path_so_far_comes_with_a_limit_that_ran_out() {
    let (grid, finder) = (ruins(60), Finder::new());
    for engine in ENGINES {
        let request = || Request::new((0, 0), (59, 59)).engine(engine).closest();
        let Err(NoPath::OverBudget { closest: Some(path), .. }) =
            finder.solve(&grid, &request().max_work(400))
        else {
            panic!("{engine:?} should run out")
        };
        assert!(finder.holds(&grid, &path) && path.steps() > 5 && !path.is_cheapest());

        let request = Request::new((0, 0), (9, 0)).engine(engine).closest().max_cost(4.5);
        let path = finder.solve(&open(10, 1), &request).or_else(NoPath::into_closest).unwrap();
        assert_eq!((path.goal(), path.cost(), path.goal_index()), ((4, 0).into(), 4.0, None));
    }
}
