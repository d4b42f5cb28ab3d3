//! What users are promised beyond a cheapest cost, which the property tests check.

mod edits;
mod extremes;
mod graphs;
mod input;
mod paths;
mod prepared;
mod questions;
mod queue;
mod rules;
mod slices;
mod smoothing;
mod why;
mod work;
mod worlds;

use tilepath::{Cell, Engine, Finder, Grid, Hex, NoPath, Path, Rect, Search, Tile};

const ENGINES: [Engine; 2] = [Engine::AStar, Engine::Jump];
const HEXES: [Hex; 4] = [Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ];

fn open(width: usize, height: usize) -> Grid {
    Grid::from_fn(width, height, |_| Tile::OPEN).unwrap()
}

/// Walls on one cell in five, and some weights.
fn rubble(side: usize) -> Grid {
    let mut rng = fastrand::Rng::with_seed(7);
    Grid::from_fn(side, side, |_| {
        Tile::from_symbol(rng.choice(b"##......23").map_or('.', |&b| b.into())).unwrap()
    })
    .unwrap()
}

/// Rubble with a clearing at the first cell and at the last, which a path joins.
fn ruins(side: usize) -> Grid {
    let mut grid = rubble(side);
    for corner in [grid.bounds().min(), grid.bounds().max()] {
        fill(&mut grid, Rect::around(corner, 6), Tile::OPEN);
    }
    grid
}

fn rows<const N: usize>(rows: [&str; N]) -> Grid {
    Grid::from_rows(rows).unwrap()
}

fn fill(grid: &mut Grid, area: Rect, new: Tile) {
    grid.edit(area, |_, tile| *tile = new);
}

fn cells(path: &Path) -> Vec<Cell> {
    path.cells().collect()
}

/// Advances a search to its answer.
fn finish<A>(search: &mut Search<Tile, A>, finder: &Finder, grid: &Grid, budget: u64) -> Result<A, NoPath> {
    (0..10_000_000).find_map(|_| search.advance(finder, grid, budget)).expect("the search should end")
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-6 * expected.abs().max(1.0), "{found} is not {expected}");
}
