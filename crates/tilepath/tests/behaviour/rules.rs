use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use tilepath::rule::{self, Avoid};
use tilepath::{Blocker, Error, Finder, Request, Rule, Spot, Tile};

use crate::open;

#[test]
fn the_first_refusal_is_reported() {
    let no = |name: &'static str| rule::cell(name, |at| at.cell().x != 2);
    let (grid, mut finder) = (open(3, 1), Finder::new());
    let (first, second) = (finder.add_rule(no("first").live()), finder.add_rule(no("second")));
    let request = Request::new((0, 0), (2, 0)).with_rule(no("third"));
    let blocker = |finder: &Finder| finder.solve(&grid, &request).unwrap_err().blocker().unwrap().clone();

    finder.replace_rule(first, no("in its place")).unwrap();
    assert_eq!(blocker(&finder), Blocker::Rule { id: first, name: "in its place".into() });
    finder.remove_rule(first).unwrap();
    assert_eq!(blocker(&finder).name(), "second");
    finder.remove_rule(second).unwrap();
    assert_eq!(blocker(&finder).name(), "third");
}

#[test]
fn an_id_works_only_where_it_was_given() {
    let mut request: Request = Request::new((0, 0), (2, 0));
    let (mut finder, id) = (Finder::new(), request.add_rule(Avoid::new((1, 0), 0)));
    finder.add_rule(Avoid::new((9, 9), 0));
    assert_eq!(finder.remove_rule(id), Err(Error::UnknownRule));
    assert!(finder.solve(&open(3, 1), &request).is_err());
    assert_eq!([request.remove_rule(id), request.remove_rule(id)], [Ok(()), Err(Error::UnknownRule)]);
    assert!(finder.solve(&open(3, 1), &request).is_ok());
}

#[test]
fn a_rule_is_named_after_its_type() {
    struct Lava<const HOT: bool>;
    impl Rule<Tile> for Lava<true> {}
    assert_eq!(Lava::<true>.name(), "Lava");
}

#[test]
fn a_finders_rule_is_asked_again_only_around_an_edit() {
    let asked = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&asked);
    let finder =
        Finder::new().with_rule(rule::cell("count", move |_| counter.fetch_add(1, Relaxed) < usize::MAX));
    let mut grid = open(200, 200);
    finder.warm_up(&grid);
    asked.store(0, Relaxed);
    finder.find(&grid, (0, 0), (199, 150)).unwrap();
    assert_eq!(asked.load(Relaxed), 0);
    grid.set((100, 100), Tile::WALL).unwrap();
    finder.find(&grid, (0, 0), (199, 150)).unwrap();
    assert!((1..=25).contains(&asked.load(Relaxed)));
}

#[test]
fn a_finder_outlives_a_rule_that_panics() {
    static IS_ARMED: AtomicBool = AtomicBool::new(true);
    let bomb = |at: Spot<Tile>| {
        assert!(!IS_ARMED.load(Relaxed) || at.cell() != (50, 0));
        true
    };
    let grid = open(99, 1);
    for rule in [rule::cell("baked", bomb), rule::cell("live", bomb).live()] {
        let finder = Finder::new().with_rule(rule);
        IS_ARMED.store(true, Relaxed);
        assert!(catch_unwind(AssertUnwindSafe(|| finder.find(&grid, (0, 0), (98, 0)))).is_err());
        IS_ARMED.store(false, Relaxed);
        assert_eq!(finder.find(&grid, (0, 0), (98, 0)).unwrap().cost(), 98.0);
    }
}
