//! What users are promised beyond a cheapest cost, which the property tests check.

mod input;
mod paths;
mod rules;
mod work;

use tilepath::{Engine, Grid, Tile};

const ENGINES: [Engine; 2] = [Engine::AStar, Engine::Jump];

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
