//! Times queries in Rust for the Python benchmark. It reads `[rows, trips]` as JSON, and prints
//! `[seconds a query, costs]`.

use std::hint::black_box;
use std::time::Instant;

use tilepath::{Cell, Finder, Grid};

const PASSES: usize = 200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (rows, trips): (Vec<String>, Vec<[Cell; 2]>) = serde_json::from_reader(std::io::stdin().lock())?;
    let (grid, finder) = (Grid::from_rows(rows)?, Finder::new());
    let cost = |&[start, goal]: &[Cell; 2]| finder.find(&grid, start, goal).map(|path| path.cost());
    let costs = trips.iter().map(cost).collect::<Result<Vec<_>, _>>()?;
    let pass = || {
        let began = Instant::now();
        trips.iter().for_each(|&[start, goal]| _ = black_box(finder.find(&grid, start, goal)));
        began.elapsed().as_secs_f64() / trips.len() as f64
    };
    let best = std::iter::repeat_with(pass).take(PASSES).fold(f64::INFINITY, f64::min);
    println!("{}", serde_json::json!([best, costs]));
    Ok(())
}
