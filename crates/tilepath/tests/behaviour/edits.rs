//! What a change of map costs a search that is under way, and a field.

use tilepath::rule::Avoid;
use tilepath::{Cell, Finder, Grid, NoPath, Path, Rect, Request, Search, Tile};

use crate::{ENGINES, assert_near, cells, fill, finish, open, ruins};

fn toggle(grid: &mut Grid, cell: impl Into<Cell>) {
    let tile = grid.get_mut(cell).unwrap();
    *tile = if tile.is_wall() { Tile::OPEN } else { Tile::WALL };
}

/// Runs a search with a change after each slice, which is handed the slice's number.
fn disturbed(
    request: Request,
    finder: &Finder,
    grid: &mut Grid,
    budget: u64,
    mut change: impl FnMut(&mut Grid, usize),
) -> Result<Path, NoPath> {
    let mut search = Search::new(request);
    let answer = (0..20_000).find_map(|slice| {
        search.advance(finder, grid, budget).or_else(|| {
            change(grid, slice);
            None
        })
    });
    answer.expect("the search should end")
}

#[test]
fn edits_far_from_a_search_add_no_work() {
    for engine in ENGINES {
        let (mut grid, finder) = (ruins(300), Finder::new());
        grid.set((60, 60), Tile::OPEN).unwrap();
        let request = || Request::new((0, 0), (60, 60)).engine(engine);
        let calm = finder.solve(&grid, &request()).unwrap();
        let far = |grid: &mut Grid, slice| toggle(grid, (200 + slice as i32 % 90, 250));
        assert_eq!(disturbed(request(), &finder, &mut grid, 20, far), Ok(calm));
    }
}

#[test]
fn an_edit_near_the_goal_keeps_most_of_the_work() {
    for engine in ENGINES {
        let (mut grid, finder) = (ruins(150), Finder::new());
        let request = || Request::new((0, 0), (149, 149)).engine(engine);
        let calm = finder.solve(&grid, &request()).unwrap();
        let mut search = Search::new(request());
        while search.effort().work < calm.effort().work * 99 / 100 {
            assert_eq!(search.advance(&finder, &grid, 1), None);
        }
        grid.set(cells(&calm)[calm.steps() - 10], Tile::WALL).unwrap();
        let (path, fresh) =
            (finish(&mut search, &finder, &grid, 50).unwrap(), finder.solve(&grid, &request()).unwrap());
        assert_near(path.cost(), fresh.cost());
        assert!(path.is_cheapest() && finder.holds(&grid, &path));
        assert!(
            path.effort().work < fresh.effort().work * 3 / 2,
            "{:?}, {:?}",
            path.effort(),
            fresh.effort()
        );
    }
}

#[test]
fn a_way_that_opens_behind_a_search_is_taken() {
    let changes: [fn(&mut Grid); 2] =
        [|grid| toggle(grid, (2, 0)), |grid| grid.add_link((1, 0), (3, 0), 2.0).unwrap()];
    for (engine, change) in ENGINES.into_iter().flat_map(|engine| changes.map(|change| (engine, change))) {
        let (mut grid, finder) = (open(5, 400), Finder::new());
        fill(&mut grid, Rect::new((2, 0), (2, 398)), Tile::WALL);
        let mut search = Search::new(Request::new((0, 0), (4, 0)).engine(engine));
        assert_eq!(search.advance(&finder, &grid, 8), None);
        change(&mut grid);
        assert_eq!(finish(&mut search, &finder, &grid, 100).unwrap().cost(), 4.0);
    }
}

#[test]
fn a_rule_added_to_the_finder_binds_a_search_under_way() {
    for engine in ENGINES {
        let (grid, mut finder) = (ruins(100), Finder::new());
        let request = || Request::new((0, 0), (99, 99)).engine(engine);
        let (before, mut search) = (finder.solve(&grid, &request()).unwrap(), Search::new(request()));
        assert_eq!(search.advance(&finder, &grid, 1000), None);
        finder.add_rule(Avoid::new(cells(&before)[4], 1));
        let path = finish(&mut search, &finder, &grid, 100).unwrap();
        assert!(finder.holds(&grid, &path) && !finder.holds(&grid, &before));
        assert_near(path.cost(), finder.solve(&grid, &request()).unwrap().cost());
    }
}

#[test]
fn an_end_that_is_walled_in_midway_is_reported() {
    for engine in ENGINES {
        let wall_at = |cell: (i32, i32)| {
            let request = Request::new((0, 0), (99, 99)).engine(engine);
            disturbed(request, &Finder::new(), &mut ruins(100), 100, |grid, _| toggle(grid, cell))
        };
        assert!(matches!(wall_at((0, 0)), Err(NoPath::StartBlocked { .. })));
        assert!(matches!(wall_at((99, 99)), Err(NoPath::GoalBlocked { .. })));
    }
}

#[test]
fn under_steady_edits_a_search_ends_with_a_walkable_path_and_says_it_was_hurried() {
    for engine in ENGINES {
        let (mut grid, finder) = (ruins(150), Finder::new());
        // Two doors by the start, of which one is open at a time. All of the search lies beyond them.
        fill(&mut grid, Rect::new((0, 3), (3, 3)), Tile::WALL);
        fill(&mut grid, Rect::new((3, 0), (3, 3)), Tile::WALL);
        toggle(&mut grid, (3, 1));
        let request = || Request::new((0, 0), (149, 149)).engine(engine);
        let calm = finder.solve(&grid, &request()).unwrap();
        let swap = |grid: &mut Grid, _| [(3, 1), (1, 3)].into_iter().for_each(|door| toggle(grid, door));
        let path = disturbed(request(), &finder, &mut grid, 200, swap).unwrap();
        assert!(path.effort().is_hurried && !path.is_cheapest());
        assert_near(finder.check(&grid, &request(), &path).unwrap(), path.cost());
        assert!(path.effort().work < 10 * calm.effort().work, "{:?}, {:?}", path.effort(), calm.effort());
    }
}

#[test]
fn a_field_is_repaired_with_work_that_follows_the_cells_that_change() {
    let (mut grid, finder, mut rng) = (ruins(200), Finder::new(), fastrand::Rng::with_seed(3));
    let mut field = finder.field(&grid, Request::field([(0, 0)])).unwrap();
    for _ in 0..60 {
        let before: Vec<_> = grid.cells().map(|cell| field.cost(cell)).collect();
        toggle(&mut grid, (rng.i32(5..200), rng.i32(5..200)));
        field.repair(&finder, &grid).unwrap();
        let changed =
            grid.cells().zip(before).filter(|&(cell, cost)| field.cost(cell) != cost).count() as u64;
        assert!(field.effort().work <= 10 * changed + 200, "{:?} for {changed} cells", field.effort());
    }
    let fresh = finder.field(&grid, Request::field([(0, 0)])).unwrap();
    grid.cells()
        .for_each(|cell| assert_near(field.cost(cell).unwrap_or(-1.0), fresh.cost(cell).unwrap_or(-1.0)));
}

#[test]
fn a_field_on_open_ground_is_repaired_as_cheaply() {
    let (mut grid, finder) = (open(200, 200), Finder::new());
    let mut field = finder.field(&grid, Request::field([(0, 0)])).unwrap();
    for cell in [(20, 9), (9, 40), (100, 50)] {
        let before: Vec<_> = grid.cells().map(|cell| field.cost(cell).unwrap_or(-1.0)).collect();
        toggle(&mut grid, cell);
        field.repair(&finder, &grid).unwrap();
        let differs = |&(cell, cost): &(Cell, f64)| (field.cost(cell).unwrap_or(-1.0) - cost).abs() > 1e-4;
        let changed = grid.cells().zip(before).filter(differs).count() as u64;
        assert!(field.effort().work <= 10 * changed + 200, "{:?} for {changed} cells", field.effort());
    }
}

#[test]
fn a_field_follows_its_goal_being_walled_in_and_freed() {
    let (mut grid, finder) = (open(5, 1), Finder::new());
    let mut field = finder.field(&grid, Request::field([(0, 0)])).unwrap();
    for expected in [None, Some(4.0), None, Some(4.0)] {
        toggle(&mut grid, (0, 0));
        field.repair(&finder, &grid).unwrap();
        assert_eq!(field.cost((4, 0)), expected);
    }
}

/// Advances a search, with a change to a cell off the map's rim after each slice.
fn under_fire<A>(mut search: Search<Tile, A>, finder: &Finder, grid: &mut Grid) -> Option<Result<A, NoPath>> {
    let mut rng = fastrand::Rng::with_seed(9);
    (0..20_000).find_map(|_| {
        let (cell, before) = ((rng.i32(3..55), rng.i32(3..55)), search.effort().work);
        grid.set(cell, if rng.u8(..10) == 0 { Tile::WALL } else { Tile::OPEN }).unwrap();
        let answer = search.advance(finder, grid, 20);
        assert!(search.effort().work <= before + 20 + 120, "{:?} after {before}", search.effort());
        answer
    })
}

#[test]
fn under_steady_edits_paths_and_ranges_end_on_every_world_and_keep_to_their_budget() {
    for (name, grid, finder) in crate::slices::worlds() {
        for (engine, turn_cost) in ENGINES.into_iter().flat_map(|engine| [(engine, 0.0), (engine, 1.0)]) {
            let request = || Request::new((0, 0), (59, 59)).engine(engine).turn_cost(turn_cost).closest();
            let mut grid = grid.clone();
            let answer = under_fire(Search::new(request()), &finder, &mut grid).expect(name);
            let path = answer.or_else(NoPath::into_closest).unwrap();
            assert_near(finder.check(&grid, &request(), &path).unwrap(), path.cost());
            assert_eq!(path.is_cheapest(), !path.effort().is_hurried, "{name}");
        }
        let mut grid = grid.clone();
        let range = under_fire(Search::range(Request::range((0, 0), 50.0)), &finder, &mut grid);
        let range = range.expect(name).unwrap();
        assert!(range.cells().all(|(cell, _)| finder.holds(&grid, &range.path(cell).unwrap())), "{name}");
    }
}

#[test]
fn under_steady_edits_a_search_for_chokepoints_ends() {
    let search = Search::chokepoints(Request::between([(0, 0)], [(59, 59)]));
    assert!(under_fire(search, &Finder::new(), &mut open(60, 60)).unwrap().unwrap().effort().is_hurried);
}

#[test]
fn edits_that_leave_the_tiles_as_they_were_add_no_work() {
    for engine in ENGINES {
        let (mut grid, finder) = (ruins(100), Finder::new());
        let request = || Request::new((0, 0), (99, 99)).engine(engine);
        let calm = finder.solve(&grid, &request()).unwrap();
        let idle = |grid: &mut Grid, _| fill(grid, Rect::around((2, 2), 2), Tile::OPEN);
        assert_eq!(disturbed(request(), &finder, &mut grid, 100, idle), Ok(calm));
    }
}

#[test]
fn a_live_rule_whose_state_changes_never_yields_a_path_that_it_refuses() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    for engine in ENGINES {
        let (grid, finder, is_shut) = (ruins(100), Finder::new(), AtomicBool::new(false));
        let door = cells(&finder.solve(&grid, &Request::new((0, 0), (99, 99)).engine(engine)).unwrap())[4];
        let rule = tilepath::rule::cell("door", |at| at.cell() != door || !is_shut.load(Relaxed));
        let mut search = Search::new(Request::new((0, 0), (99, 99)).engine(engine).with_rule(rule));
        assert_eq!(search.advance(&finder, &grid, 1000), None);
        is_shut.store(true, Relaxed);
        assert!(finish(&mut search, &finder, &grid, 100).unwrap().cells().all(|cell| cell != door));
    }
}
