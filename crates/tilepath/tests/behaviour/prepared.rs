//! What preparing promises beyond unchanged costs.

use tilepath::rule::{self, Avoid};
use tilepath::{Diagonals, Engine, Error, Finder, Grid, NoPath, Readiness, Request, Search, Tile};

use crate::{open, ruins};

const SIDE: usize = 120;

fn trip() -> Request<'static> {
    Request::new((0, 0), (119, 119))
}

fn prepared(grid: &Grid) -> Finder {
    let mut finder = Finder::new();
    finder.prepare(grid).unwrap();
    finder
}

/// Checks the cost, and gives the share of an unprepared search's work that it takes.
fn share(finder: &Finder, grid: &Grid, request: &Request<'_>) -> f64 {
    let [with, without] = [finder, &Finder::new()].map(|finder| finder.solve(grid, request).unwrap());
    assert!((with.cost() - without.cost()).abs() <= 1e-6 * without.cost());
    with.effort().work as f64 / without.effort().work as f64
}

#[test]
fn the_index_keeps_working_under_rules_walls_and_dearer_tiles() {
    let mut grid = ruins(SIDE);
    let finder = prepared(&grid);
    assert!(share(&finder, &grid, &trip()) < 0.3);
    assert!(share(&finder, &grid, &trip().with_rule(Avoid::new((90, 20), 8))) < 0.3);
    assert!(share(&finder, &grid, &trip().with_rule(rule::toll("mud", |_| 0.01))) < 0.5);
    assert!(share(&finder, &grid, &trip().within(2)) < 0.3);

    let path = finder.solve(&grid, &trip()).unwrap();
    grid.set(path.cells().nth(60).unwrap(), Tile::WALL).unwrap();
    grid.set(path.cells().nth(20).unwrap(), Tile::new(9.0).unwrap()).unwrap();
    assert_eq!(finder.readiness(&grid), Readiness::Prepared);
    assert!(share(&finder, &grid, &trip()) < 0.6);
}

#[test]
fn an_eased_map_outdates_the_index_until_that_is_undone() {
    let mut grid = ruins(SIDE);
    let mut finder = prepared(&grid);
    let wall = grid.cells().find(|&cell| grid.get(cell) == Some(&Tile::WALL)).unwrap();
    for (cell, eased) in [(wall, Tile::OPEN), ((1, 1).into(), Tile::new(0.5).unwrap())] {
        let old = grid.set(cell, eased).unwrap();
        assert_eq!((finder.readiness(&grid), share(&finder, &grid, &trip())), (Readiness::Outdated, 1.0));
        grid.set(cell, old).unwrap();
        assert_eq!(finder.readiness(&grid), Readiness::Prepared);
    }

    grid.add_link((1, 1), (118, 118), 1.0).unwrap();
    assert_eq!((finder.readiness(&grid), share(&finder, &grid, &trip())), (Readiness::Outdated, 1.0));
    grid.remove_link((1, 1), (118, 118));
    assert_eq!(finder.readiness(&grid), Readiness::Prepared);

    let zone = finder.add_rule(Avoid::new((3, 3), 1));
    assert_eq!(finder.readiness(&grid), Readiness::Prepared);
    finder.prepare(&grid).unwrap();
    finder.remove_rule(zone).unwrap();
    assert_eq!(finder.readiness(&grid), Readiness::Outdated);
    finder.unprepare();
    assert_eq!(finder.readiness(&grid), Readiness::Unprepared);
}

#[test]
fn closing_a_door_and_opening_it_again_outdates_nothing() {
    let mut grid = ruins(SIDE);
    let finder = prepared(&grid);
    for tile in [Tile::WALL, Tile::OPEN] {
        grid.set((2, 2), tile).unwrap();
        assert_eq!(finder.readiness(&grid), Readiness::Prepared);
    }
}

#[test]
fn a_search_under_way_lets_go_of_an_index_that_an_edit_outdates() {
    let mut grid = ruins(SIDE);
    let (finder, mut search) = (prepared(&grid), Search::new(trip()));
    assert!(search.advance(&finder, &grid, 20).is_none());
    grid.add_link((0, 6), (119, 119), 1.0).unwrap();
    assert_eq!(search.advance(&finder, &grid, u64::MAX).unwrap().unwrap().cost(), 7.0);
}

#[test]
fn slices_threads_and_one_call_build_the_same_index() {
    let (grid, mut finder) = (ruins(SIDE), Finder::new());
    let (mut sliced, mut progress) = (finder.preparation(&grid, None).unwrap(), vec![0.0]);
    while !sliced.advance(3000) {
        progress.push(sliced.progress());
    }
    assert!(progress.len() > 100 && progress.is_sorted() && sliced.progress() == 1.0);

    let apart = finder.preparation(&grid, None).unwrap();
    let thread = std::thread::spawn(|| apart.finish());
    assert_eq!(share(&finder, &grid, &trip()), 1.0);
    for index in [sliced.finish(), thread.join().unwrap()] {
        finder.install(&grid, &index).unwrap();
        assert_eq!(finder.solve(&grid, &trip()), prepared(&grid).solve(&grid, &trip()));
    }
}

#[test]
fn a_preparation_can_be_cancelled_partway() {
    let (grid, finder, mut last) = (ruins(SIDE), Finder::new(), 0.0);
    let index = finder.preparation(&grid, None).unwrap().finish_while(|progress| {
        last = progress;
        progress < 0.5
    });
    assert!(index.is_none() && (0.5..0.6).contains(&last));
}

#[test]
fn the_index_is_the_best_that_fits_its_budget() {
    let (grid, cells) = (ruins(SIDE), SIDE * SIDE);
    let build = |bytes: Option<usize>| {
        Finder::new().preparation(&grid, bytes).map(|preparation| preparation.finish())
    };
    let [small, usual] = [Some(100 * cells), None].map(|bytes| build(bytes).unwrap());
    assert!(
        small.bytes() <= 100 * cells && usual.bytes() <= 256 * cells && small.landmarks() < usual.landmarks()
    );
    assert!(matches!(build(Some(10 * cells)), Err(NoPath::BadRequest(_))));
}

#[test]
fn each_large_region_gets_landmarks() {
    let mut grid = ruins(SIDE);
    crate::fill(&mut grid, tilepath::Rect::new((0, 60), (119, 60)), Tile::WALL);
    crate::fill(&mut grid, tilepath::Rect::new((0, 54), (119, 59)), Tile::OPEN);
    crate::fill(&mut grid, tilepath::Rect::new((0, 61), (5, 66)), Tile::OPEN);
    let finder = prepared(&grid);
    assert!(share(&finder, &grid, &Request::new((0, 0), (119, 59))) < 0.3);
    assert!(share(&finder, &grid, &Request::new((0, 61), (119, 119))) < 0.3);
}

#[test]
fn an_index_for_another_grid_or_mover_is_refused_or_unused() {
    let (grid, mut finder) = (ruins(SIDE), Finder::new());
    let index = finder.prepare(&grid).unwrap();
    assert_eq!(finder.install(&open(5, 5), &index), Err(Error::WrongIndex));
    assert_eq!(
        Finder::new().with_diagonals(Diagonals::Always).install(&grid, &index),
        Err(Error::WrongIndex)
    );
    let other = open(SIDE, SIDE);
    finder.install(&other, &index).unwrap();
    assert_eq!(finder.readiness(&other), Readiness::Outdated);
}

#[test]
fn a_map_of_walls_alone_can_be_prepared() {
    let grid = Grid::from_rows(["##"]).unwrap();
    let request = Request::new((0, 0), (1, 0)).allow_blocked_start().allow_blocked_goal();
    assert_eq!(prepared(&grid).solve(&grid, &request).unwrap().cost(), 1.0);
}

/// Blocks of wall far enough apart that jumps are recorded.
fn town(rng: &mut fastrand::Rng) -> Grid {
    let mut grid = open(300, 200);
    for _ in 0..150 {
        let corner = (rng.i32(0..300), rng.i32(0..200));
        let area = tilepath::Rect::new(corner, (corner.0 + rng.i32(0..20), corner.1 + rng.i32(0..20)));
        crate::fill(&mut grid, area, Tile::WALL);
    }
    grid
}

#[test]
fn recorded_jumps_give_way_to_each_kind_of_change_on_the_path() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for diagonals in [Diagonals::Never, Diagonals::BothFree, Diagonals::OneFree, Diagonals::Always] {
        let (mut grid, plain) = (town(rng), Finder::new().with_diagonals(diagonals));
        let mut finder = Finder::new().with_diagonals(diagonals);
        finder.prepare(&grid).unwrap();
        let mut paths = 0;
        for _ in 0..40 {
            let request =
                Request::new((rng.i32(0..300), rng.i32(0..200)), (rng.i32(0..300), rng.i32(0..200)));
            let Ok(path) = finder.solve(&grid, &request) else { continue };
            paths += 1;
            let hold = |grid: &Grid, request: Request<'_>| {
                let [ours, truth] =
                    [finder.solve(grid, &request), plain.solve(grid, &request.engine(Engine::AStar))];
                assert_eq!(ours.is_ok(), truth.is_ok());
                ours.iter()
                    .zip(&truth)
                    .for_each(|(ours, truth)| crate::assert_near(ours.cost(), truth.cost()));
            };
            let cell = path.cells().nth(rng.usize(..=path.steps())).unwrap();
            hold(&grid, request.clone());
            hold(&grid, request.clone().with_rule(Avoid::new(cell, 2)));
            for tile in [Tile::WALL, Tile::new(5.0).unwrap()] {
                grid.set(cell, tile).unwrap();
                hold(&grid, request.clone());
            }
            grid.set(cell, Tile::OPEN).unwrap();
            assert_eq!(finder.solve(&grid, &request), Ok(path), "an edit that is undone leaves no mark");
        }
        assert!(paths > 10);
    }
}

#[test]
fn cells_that_tie_with_the_path_are_passed_over() {
    // Every route that never turns back costs the same, and only the landmarks know that it is dear.
    let mut grid = Grid::from_fn(SIDE, SIDE, |_| Tile::new(3.0).unwrap()).unwrap();
    grid.set((0, 119), Tile::new(2.9).unwrap()).unwrap();
    let mut finder = Finder::new().with_diagonals(Diagonals::Never);
    finder.prepare(&grid).unwrap();
    let path = finder.solve(&grid, &Request::new((10, 10), (110, 100)).engine(Engine::AStar)).unwrap();
    assert!(path.effort().expanded < 2 * path.steps() as u64, "{:?}", path.effort());
}
