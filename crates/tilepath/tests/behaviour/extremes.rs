//! Senseless combinations get a clear error, and no argument makes a call panic.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tilepath::rule::{self, Avoid};
use tilepath::{
    Axis, Cell, Error, Field, Finder, Gravity, Grid, Hex, Metric, NoPath, Queue, Request, Search, Tile,
};

use crate::{ENGINES, HEXES, assert_near, finish, open, ruins};

const NOWHERE: [(i32, i32); 0] = [];
const FAR: [(i32, i32, i32); 5] = [
    (i32::MIN, i32::MIN, 0),
    (i32::MAX, i32::MAX, 0),
    (i32::MIN, i32::MAX, i32::MIN),
    (0, 0, i32::MAX),
    (i32::MAX, 0, 0),
];

fn voxels(side: usize) -> Grid {
    Grid::voxels_from_fn(side, side, 3, |_| Tile::OPEN).unwrap()
}

fn walker() -> Finder {
    Finder::new().with_gravity(Gravity::default()).unwrap()
}

/// Open worlds on which a mover can go from (0, 0) to (4, 4).
fn worlds() -> Vec<(Grid, Finder)> {
    let wrapped = |grid: Grid| grid.with_wrap(Axis::X).unwrap().with_wrap(Axis::Y).unwrap();
    let (mut linked, ogre) = (open(8, 8), || Finder::new().with_size(3).unwrap());
    linked.add_link((0, 0), (4, 3), 0.0).unwrap();
    linked.add_link((4, 3), (0, 0), 0.0).unwrap();
    linked.add_link((0, 0), (0, 0), 0.0).unwrap();
    let hexes = || open(6, 6).with_hexes(Hex::EvenQ).unwrap();
    let plain = [open(6, 6), linked, wrapped(open(6, 6)), hexes(), wrapped(hexes()), voxels(6)];
    let mut worlds: Vec<_> = plain.into_iter().map(|grid| (grid, Finder::new())).collect();
    worlds.extend([(open(7, 7), ogre()), (wrapped(open(7, 7)), ogre()), (voxels(7), ogre())]);
    worlds.extend([(voxels(6), walker()), (wrapped(voxels(6)), walker())]);
    worlds.push((wrapped(voxels(6)).with_wrap(Axis::Z).unwrap(), Finder::new()));
    worlds
}

#[track_caller]
fn assert_refused<A>(answer: Result<A, NoPath>, word: &str) {
    match answer.err() {
        Some(NoPath::BadRequest(cause)) => assert!(cause.contains(word), "{cause}"),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_senseless_mover_or_grid_is_refused() {
    let (hexes, ogre) = (open(4, 4).with_hexes(Hex::OddR).unwrap(), Finder::new().with_size(2).unwrap());
    assert_refused(ogre.find(&hexes, (0, 0), (1, 1)), "hexes");
    assert_refused(ogre.field(&hexes, Request::field([(0, 0)])), "hexes");
    assert_refused(walker().find(&open(4, 4), (0, 0), (1, 1)), "voxels");
    assert_refused(walker().find(&voxels(4).with_wrap(Axis::Z).unwrap(), (0, 0), (1, 1)), "wrap");
    for shape in [
        voxels(4).with_hexes(Hex::OddR),
        open(4, 4).with_wrap(Axis::Z),
        open(4, 4).with_origin((0, 0, 1)),
        open(4, 5).with_hexes(Hex::OddR).unwrap().with_wrap(Axis::Y),
        open(5, 4).with_wrap(Axis::X).unwrap().with_hexes(Hex::EvenQ),
    ] {
        assert!(matches!(shape, Err(Error::BadShape(_))), "{shape:?}");
    }
    for size in [0, 17, u32::MAX] {
        assert_eq!(Finder::<Tile>::new().with_size(size).unwrap_err(), Error::BadSize(size));
    }
    let flat = Gravity { headroom: 0, ..Gravity::default() };
    assert_eq!(Finder::<Tile>::new().with_gravity(flat).unwrap_err(), Error::NoHeadroom);
    for cost in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(open(2, 1).add_link((0, 0), (1, 0), cost), Err(Error::BadLinkCost(_))));
    }
}

#[test]
fn a_senseless_request_is_refused() {
    let (grid, finder) = (open(4, 4), Finder::new());
    let (path, field) = (|| Request::new((0, 0), (3, 3)), || Request::field([(0, 0)]));
    for bad in [-1.0, f64::NAN, f64::NEG_INFINITY] {
        assert_refused(finder.solve(&grid, &path().turn_cost(bad)), "turn");
        assert_refused(finder.solve(&grid, &path().max_cost(bad)), "limit");
        assert_refused(finder.range(&grid, &Request::range((0, 0), bad)), "budget");
    }
    assert_refused(finder.solve(&grid, &path().turn_cost(f64::INFINITY)), "turn");
    assert_refused(finder.solve(&grid, &path().turn_cost(1.0).facing((0, 0))), "adjacent");
    assert_refused(finder.solve(&grid, &Request::to_where((0, 0), |_| true).closest()), "closest");
    assert_refused(finder.solve(&grid, &Request::to_where((0, 0), |_| true).within(1)), "within");
    assert_refused(finder.solve(&grid, &field()), "start");
    assert_refused(finder.explain(&grid, &field()), "start");
    assert_refused(finder.connects(&grid, &Request::between([(0, 0), (1, 1)], [(2, 2)])), "start");
    assert_refused(finder.range(&grid, &path()), "goal");
    assert_refused(finder.field(&grid, field().turn_cost(1.0)), "turn");
    assert_refused(finder.field(&grid, field().closest()), "closest");
    assert_refused(finder.field(&grid, field().allow_blocked_start()), "start");
    assert_refused(finder.chokepoints(&grid, &path().within(1).in_sight()), "in_sight");
    assert_refused(finder.chokepoints(&grid, &path().closest()), "closest");
    assert_refused(finder.cut_off(&grid, &path().max_cost(9.0), [(1, 1)]), "max_cost");
    assert_refused(walker().chokepoints(&voxels(4), &path()), "gravity");
}

#[test]
fn empty_lists_have_empty_answers() {
    for (grid, finder) in worlds() {
        for request in
            [Request::to_any((0, 0), NOWHERE), Request::to_any((0, 0), NOWHERE).closest().within(3)]
        {
            assert!(matches!(finder.solve(&grid, &request), Err(NoPath::Unreachable { .. })));
            assert_eq!(finder.connects(&grid, &request), Ok(false));
        }
        assert_eq!(finder.field(&grid, Request::field(NOWHERE)).unwrap().cells().count(), 0);
        let routes = [
            Request::between(NOWHERE, [(0, 0)]),
            Request::between([(0, 0)], NOWHERE),
            Request::between(NOWHERE, NOWHERE),
        ];
        for request in routes.iter().filter(|_| finder.gravity().is_none()) {
            assert!(finder.chokepoints(&grid, request).unwrap().cells().is_empty());
            assert_eq!(finder.cut_off(&grid, request, [(1, 1)]), Ok(vec![]));
            assert_eq!(finder.cut_off(&grid, &Request::new((0, 0), (4, 4)), NOWHERE), Ok(vec![]));
        }
    }
}

#[test]
fn cells_at_the_ends_of_the_integers_are_off_the_grid() {
    for (mut grid, finder) in worlds() {
        let request = || Request::new((0, 0), (4, 4));
        let path = finder.solve(&grid, &request()).unwrap();
        let range = finder.range(&grid, &Request::range((0, 0), f64::INFINITY)).unwrap();
        let field = finder.field(&grid, Request::field([(0, 0)])).unwrap();
        for far in FAR.map(Cell::from) {
            let mut failures = vec![
                finder.find(&grid, far, (0, 0)).err(),
                finder.solve(&grid, &Request::to_any((0, 0), [Cell::new(0, 0), far]).closest()).err(),
                finder.range(&grid, &Request::range(far, 1.0)).err(),
                finder.field(&grid, Request::field([far]).within(u32::MAX)).err(),
                finder.explain(&grid, &Request::new(far, far)).err(),
                finder.check_step(&grid, &request(), (0, 0), far).err(),
                finder.check_step(&grid, &request(), far, (0, 0)).err(),
                finder.smooth(&grid, &Request::new(far, (4, 4)), &path).err(),
            ];
            if finder.gravity().is_none() {
                failures.push(finder.chokepoints(&grid, &Request::between([far], [(0, 0)])).err());
                failures.push(finder.cut_off(&grid, &request(), [far]).err());
            }
            for (place, failure) in failures.into_iter().enumerate() {
                assert!(
                    matches!(failure, Some(NoPath::OutOfBounds { cell, .. }) if cell == far),
                    "{place}: {failure:?}"
                );
            }
            assert!(
                finder.sees(&grid, far, (0, 0)).is_err()
                    && finder.blocker_at(&grid, &request(), far).is_some()
            );
            assert!(range.path(far).is_none() && field.path(far).is_none() && field.next(far).is_none());
            assert!(grid.add_link(far, (0, 0), 1.0).is_err() && grid.remove_link(far, far).is_none());
            assert!(grid.distance(Metric::Euclidean, far, FAR[0]).is_finite());
            assert!(grid.neighbours(far).all(|cell| grid.contains(cell)));
            // Round a seam, these can be anywhere.
            let facing = finder.solve(&grid, &request().turn_cost(1.0).facing(far));
            assert!(matches!(facing, Err(NoPath::BadRequest(_))) || grid.wraps(Axis::X));
            let avoiding = finder.solve(&grid, &request().with_rule(Avoid::new(far, u32::MAX / 4)));
            assert!(avoiding.is_ok() || grid.wraps(Axis::X) || grid.bounds().contains((far.x, far.y)));
            for hex in HEXES {
                let (q, r) = hex.to_axial((far.x, far.y));
                assert_eq!(hex.to_axial(hex.to_cell(q / 2, r / 2)), (q / 2, r / 2));
            }
        }
    }
}

#[test]
fn the_largest_options_work_on_every_world() {
    for (grid, finder) in worlds() {
        for engine in ENGINES {
            let request = || Request::new((0, 0), (4, 4)).engine(engine);
            for within in [u32::MAX, u32::MAX / 2, 1 << 30] {
                for request in [request().within(within), request().within(within).in_sight().closest()] {
                    assert_eq!(finder.solve(&grid, &request).unwrap().steps(), 0);
                }
                let field = finder.field(&grid, Request::field([(4, 4)]).within(within)).unwrap();
                assert_eq!(field.cost((0, 0)), Some(0.0));
            }
            let path = finder.solve(&grid, &request()).unwrap();
            let mut search = Search::new(request().max_cost(f64::MAX).max_work(u64::MAX));
            search.advance(&finder, &grid, 1);
            assert_near(finish(&mut search, &finder, &grid, u64::MAX).unwrap().cost(), path.cost());
            assert!(finder.solve(&grid, &request().turn_cost(1e30)).unwrap().cost().is_finite());
            for distance in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
                assert!(path.position_at(distance).x.is_finite());
            }
        }
    }
}

#[test]
fn a_path_from_another_world_is_judged_on_this_one() {
    let request = Request::new((0, 0), (4, 4));
    for (home, its_finder) in worlds() {
        let path = its_finder.solve(&home, &request).unwrap();
        assert!(!Finder::new().holds(&open(2, 2), &path));
        for (grid, finder) in worlds() {
            let cost = finder.check(&grid, &request, &path);
            assert_eq!(finder.smooth(&grid, &request, &path).is_ok(), cost.is_ok());
            let cheapest = finder.solve(&grid, &request).unwrap().cost();
            assert!(cost.is_err() || cost.is_ok_and(|cost| cost >= cheapest - 1e-6));
            assert!(finder.draw(&grid, &path).contains('S'));
        }
    }
}

#[test]
fn a_search_or_a_field_handed_another_world_answers_for_that_one() {
    for engine in ENGINES {
        for (grid, finder) in worlds() {
            let (home, its_finder) = (ruins(60), Finder::new());
            let request = || Request::new((0, 0), (4, 4)).engine(engine);
            let mut search = Search::new(request());
            assert_eq!(search.advance(&its_finder, &home, 0), None);
            let path = finish(&mut search, &finder, &grid, 1).unwrap();
            assert_near(path.cost(), finder.solve(&grid, &request()).unwrap().cost());

            let mut far = Search::new(Request::new((0, 0), (59, 59)).engine(engine));
            assert_eq!(far.advance(&its_finder, &home, 200), None);
            assert!(matches!(finish(&mut far, &finder, &grid, 1), Err(NoPath::OutOfBounds { .. })));

            let mut field = Field::new(Request::field([(4, 4)]));
            assert_eq!(field.advance(&its_finder, &home, 200), Ok(false));
            field.repair(&finder, &grid).unwrap();
            assert_near(field.cost((0, 0)).unwrap(), path.cost());

            let mut queue = Queue::new();
            let ticket = queue.submit(request());
            queue.tick(&its_finder, &home, 1000);
            let polled = (0..3).find_map(|_| {
                queue.tick(&finder, &grid, 1000);
                queue.poll(&finder, &grid, ticket)
            });
            assert_near(polled.unwrap().unwrap().cost(), path.cost());
        }
    }
}

#[test]
fn everything_goes_on_after_a_rule_or_a_callback_panics() {
    for engine in ENGINES {
        let (grid, finder, is_armed) = (ruins(100), Finder::new(), Arc::new(AtomicBool::new(false)));
        let mine = || {
            let is_armed = Arc::clone(&is_armed);
            rule::cell("mine", move |at| {
                at.cell().x < 70 || !is_armed.swap(false, Relaxed) || panic!("a mine")
            })
        };
        let request = || Request::new((0, 0), (99, 99)).engine(engine).with_rule(mine());
        let expected = finder.solve(&grid, &request()).unwrap().cost();
        let blow_up = |work: &mut dyn FnMut()| {
            is_armed.store(true, Relaxed);
            assert!(catch_unwind(AssertUnwindSafe(|| (0..1000).for_each(|_| work()))).is_err());
        };

        let mut search = Search::new(request());
        blow_up(&mut || _ = search.advance(&finder, &grid, 100));
        assert_near(finish(&mut search, &finder, &grid, 100).unwrap().cost(), expected);

        let mut field = Field::new(Request::field([(99, 99)]).with_rule(mine()));
        blow_up(&mut || _ = field.advance(&finder, &grid, 100));
        field.repair(&finder, &grid).unwrap();
        assert_near(field.cost((0, 0)).unwrap(), expected);

        let mut queue = Queue::new();
        queue.submit_then(request(), |_, _| panic!("a callback"));
        let ticket = queue.submit(request());
        blow_up(&mut || _ = queue.tick(&finder, &grid, 100));
        assert!(catch_unwind(AssertUnwindSafe(|| queue.tick(&finder, &grid, u64::MAX))).is_err());
        queue.tick(&finder, &grid, u64::MAX);
        assert_near(queue.poll(&finder, &grid, ticket).unwrap().unwrap().cost(), expected);
        assert!(queue.is_empty());
    }
}
