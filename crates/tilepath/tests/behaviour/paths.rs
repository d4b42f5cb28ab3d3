use tilepath::{Cell, Diagonals, Engine, Estimate, Finder, Grid, Request, Tile};

use crate::{ENGINES, open, rubble};

#[test]
fn paths_on_even_ground_stay_near_the_straight_line() {
    let (grid, start) = (open(81, 81), Cell::new(40, 40));
    for diagonals in [Diagonals::BothFree, Diagonals::OneFree, Diagonals::Always] {
        let finder = Finder::new().with_diagonals(diagonals);
        for (goal, engine) in grid.bounds().cells().step_by(37).flat_map(|goal| ENGINES.map(|e| (goal, e))) {
            let path = finder.solve(&grid, &Request::new(start, goal).engine(engine)).unwrap();
            let (dx, dy) = (goal.x - start.x, goal.y - start.y);
            for cell in path.cells() {
                let cross = (cell.x - start.x) * dy - (cell.y - start.y) * dx;
                assert!(cross * cross <= dx * dx + dy * dy, "{engine} strays to {cell} on the way to {goal}");
            }
        }
    }
}

#[test]
fn a_path_to_its_own_start_is_one_cell() {
    let path = Finder::new().find(&open(1, 1), (0, 0), (0, 0)).unwrap();
    assert_eq!((path.cost(), path.steps(), path.length()), (0.0, 0, 0.0));
    assert_eq!(path.waypoints(), [(0, 0)]);
    assert_eq!(path.position_at(3.0), (0.0, 0.0));
}

#[test]
fn positions_stop_at_the_ends() {
    let path = Finder::new().find(&open(4, 4), (3, 3), (0, 0)).unwrap();
    let places =
        [-1.0, f64::NAN, path.length() / 2.0, f64::INFINITY].map(|distance| path.position_at(distance));
    assert_eq!(places, [(3.0, 3.0), (3.0, 3.0), (1.5, 1.5), (0.0, 0.0)]);
}

#[test]
fn the_engine_follows_the_ground() {
    let (mut grid, finder) = (open(64, 64), Finder::new());
    let engine = |grid: &Grid| finder.find(grid, (0, 0), (63, 9)).unwrap().effort().engine;
    assert_eq!(engine(&grid), Engine::Jump);
    grid.edit(grid.bounds(), |cell, tile| *tile = Tile::new(f64::from(1 + cell.x % 2)).unwrap());
    assert_eq!(engine(&grid), Engine::AStar);
    grid.edit(grid.bounds(), |_, tile| *tile = Tile::new(3.0).unwrap());
    assert_eq!(engine(&grid), Engine::Jump);
}

#[test]
fn estimates_trade_work_for_certainty() {
    let mut grid = rubble(60);
    grid.edit(grid.bounds(), |cell, tile| *tile = if cell.y % 59 == 0 { Tile::OPEN } else { *tile });
    let paths =
        [Estimate::None, Estimate::Auto, Estimate::Manhattan, Estimate::Inflated(3.0)].map(|estimate| {
            Finder::new().solve(&grid, &Request::new((0, 0), (59, 59)).estimate(estimate)).unwrap()
        });
    assert_eq!(paths.each_ref().map(|path| path.is_cheapest()), [true, true, false, false]);
    assert!(paths.is_sorted_by(|a, b| a.effort().expanded > b.effort().expanded));
}

#[test]
fn a_finder_follows_whichever_grid_it_is_given() {
    let (finder, first) = (Finder::new(), open(3, 1));
    let mut second = first.clone();
    second.set((1, 0), Tile::new(5.0).unwrap()).unwrap();
    let costs =
        [&first, &second, &open(9, 9), &first].map(|grid| finder.find(grid, (0, 0), (2, 0)).unwrap().cost());
    assert_eq!(costs, [2.0, 6.0, 2.0, 2.0]);
}

#[test]
fn threads_get_the_answers_that_one_thread_gets() {
    fn fits_in_an_ecs<V: Send + Sync + 'static>(value: V) -> V {
        value
    }
    let (grid, finder) = (fits_in_an_ecs(rubble(50)), fits_in_an_ecs(Finder::new()));
    let requests: Vec<_> =
        grid.bounds().cells().step_by(13).map(|at| Request::new(at, (at.y, 49 - at.x))).collect();
    let solve_each = || requests.iter().map(|request| finder.solve(&grid, request)).collect::<Vec<_>>();
    let answers =
        std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(solve_each)).map(|t| t.join().unwrap()));
    assert!(answers.iter().all(|answers| *answers == solve_each()));
    #[cfg(feature = "rayon")]
    assert_eq!(finder.solve_all(&grid, &requests), answers[0]);
}
