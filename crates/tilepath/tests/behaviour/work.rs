//! Work is counted, not timed, so these hold on any machine.

use tilepath::{Finder, Grid, NoPath, Rect, Request, Tile, rule};

use crate::{ENGINES, open, rubble};

fn work_to_refuse(grid: &Grid, request: &Request) -> u64 {
    match Finder::new().solve(grid, request) {
        Err(NoPath::Unreachable { effort }) => effort.work,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_sealed_goal_is_refused_after_little_work() {
    let (mut grid, pocket) = (rubble(600), Rect::around((500, 500), 2));
    for area in [pocket, Rect::around((20, 20), 9)] {
        grid.edit(area, |_, tile| *tile = Tile::OPEN);
    }
    let mut walled = grid.clone();
    walled.edit(pocket.grown(1), |cell, tile| *tile = if pocket.contains(cell) { *tile } else { Tile::WALL });
    for engine in ENGINES {
        let request = || Request::new((20, 20), (500, 500)).engine(engine);
        let ring = rule::cell("ring", |at| pocket.contains(at.cell())).with_area(pocket.grown(1));
        assert!(Finder::new().solve(&grid, &request()).is_ok());
        assert!(work_to_refuse(&walled, &request()) < 2000);
        assert!(work_to_refuse(&grid, &request().with_rule(ring)) < 2000);
    }
}

#[test]
fn a_short_query_does_the_same_work_on_any_map() {
    for engine in ENGINES {
        let efforts = [128, 1024].map(|side| {
            let middle = side as i32 / 2;
            let request = Request::new((middle, middle), (middle + 10, middle + 4)).engine(engine);
            Finder::new().solve(&open(side, side), &request).unwrap().effort()
        });
        assert_eq!(efforts[0], efforts[1]);
    }
}

#[test]
fn very_uneven_weights_do_not_multiply_the_work() {
    let mut rng = fastrand::Rng::with_seed(1);
    let grid = Grid::from_fn(150, 150, |_| Tile::new(10_f64.powi(rng.i32(-12..12))).unwrap()).unwrap();
    for engine in ENGINES {
        let path = Finder::new().solve(&grid, &Request::new((0, 0), (149, 149)).engine(engine)).unwrap();
        assert!(path.effort().expanded < 2 * 150 * 150, "{:?}", path.effort());
    }
}
