use tilepath::rule::{self, Avoid, Fence};
use tilepath::{Cell, Error, Estimate, Finder, Grid, NoPath, Rect, Request, Tile, limits};

use crate::open;

const BAD_WEIGHTS: [f64; 6] = [0.0, -1.0, f64::NAN, f64::NEG_INFINITY, 1e-31, 1e31];

#[test]
fn bad_grids_are_refused() {
    assert_eq!(Grid::from_rows([""; 0]), Err(Error::EmptyGrid));
    assert_eq!(Grid::from_rows(["..", "."]), Err(Error::RaggedRow { row: 1, found: 1, expected: 2 }));
    assert_eq!(Grid::from_rows([".é"]), Err(Error::UnknownTile { symbol: 'é', column: 1, row: 0 }));
    assert_eq!(Grid::from_slice(2, 2, &[0; 3]), Err(Error::WrongTileCount { width: 2, height: 2, found: 3 }));
    assert_eq!(open(1, 1).with_origin((i32::MAX, 0)), Err(Error::OriginTooFar(Cell::new(i32::MAX, 0))));
    for (width, height) in [(usize::MAX, usize::MAX), (limits::MAX_SIDE + 1, 1), (20_000, 20_000)] {
        let grid = Grid::<Tile>::from_fn(width, height, |_| unreachable!());
        assert_eq!(grid, Err(Error::GridTooLarge { width, height }));
    }
}

#[test]
fn bad_settings_are_refused() {
    assert!(BAD_WEIGHTS.iter().all(|&weight| Tile::new(weight).is_err()));
    assert!(
        [0.99, 2.01, f64::NAN].iter().all(|&cost| Finder::<Tile>::new().with_diagonal_cost(cost).is_err())
    );
    assert!(Fence::new((0, 0), (0, 0)).is_err() && Fence::new((i32::MIN, 0), (i32::MAX, 0)).is_err());
    for factor in [0.5, f64::NAN, f64::INFINITY] {
        let request = Request::new((0, 0), (1, 0)).estimate(Estimate::Inflated(factor));
        assert_eq!(
            Finder::new().solve(&open(2, 1), &request),
            Err(NoPath::BadRequest("an estimate can be inflated by a factor from 1 to 1e6"))
        );
    }
}

#[test]
fn a_bad_weight_fails_queries_until_it_is_mended() {
    let mut grid = Grid::from_fn(40, 40, |_| 1.0).unwrap();
    let finder = Finder::reading(|&weight: &f64| weight);
    for weight in BAD_WEIGHTS {
        grid.set((33, 21), weight).unwrap();
        let failure = finder.find(&grid, (0, 0), (1, 0)).unwrap_err();
        assert!(matches!(failure, NoPath::BadWeight { cell, .. } if cell == (33, 21)), "{failure}");
        grid.set((33, 21), 1.0).unwrap();
        assert_eq!(finder.find(&grid, (0, 0), (1, 0)).unwrap().cost(), 1.0);
    }
}

#[test]
fn a_bad_toll_names_its_rule_and_cell() {
    for toll in [-1.0, f64::NAN, f64::INFINITY] {
        let tax = rule::toll("tax", move |at| if at.cell() == (1, 0) { toll } else { 0.0 });
        let on_finder = Finder::new().with_rule(tax.clone()).find(&open(3, 1), (0, 0), (2, 0));
        let on_request = Finder::new().solve(&open(3, 1), &Request::new((0, 0), (2, 0)).with_rule(tax));
        for failure in [on_finder, on_request].map(Result::unwrap_err) {
            assert!(
                matches!(&failure, NoPath::BadToll { cell, by, .. } if *cell == (1, 0) && by.name() == "tax")
            );
        }
    }
}

#[test]
fn extreme_coordinates_are_safe() {
    let far = limits::MAX_ORIGIN as i32;
    for origin in [far, -far] {
        let mut grid = open(3, 3).with_origin((origin, origin)).unwrap();
        let (start, goal) = ((origin, origin), (origin + 2, origin));
        grid.edit(Rect::EVERYWHERE, |_, tile| *tile = Tile::new(2.0).unwrap());
        for extreme in [(i32::MIN, i32::MAX), (i32::MAX, i32::MIN)] {
            let peek = rule::cell("peek", move |at| at.near(extreme.0, extreme.1).is_none());
            let finder = Finder::new().with_rule(peek).with_rule(Avoid::new(extreme, 5));
            assert_eq!(finder.find(&grid, start, goal).unwrap().cost(), 4.0);
            assert!(matches!(finder.find(&grid, start, extreme), Err(NoPath::OutOfBounds { .. })));
            let everywhere = Request::new(start, goal).with_rule(Avoid::new(start, u32::MAX));
            assert!(matches!(finder.solve(&grid, &everywhere), Err(NoPath::StartBlocked { .. })));
        }
    }
}
