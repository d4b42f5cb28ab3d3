//! The native build's side of the package's tests and benchmark.
//!
//! - `native play SLICE FILE...` prints the answer to each question in these scenes. A slice of 0 is none.
//! - `native time MAP PREPARE SECONDS` reads trips of four numbers from standard
//!   input, and prints the microseconds that one takes in the quickest pass.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use tilepath::{Finder, Grid};
use tilepath_maps::{Map, Scene};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", slice, ref files @ ..] => {
            for file in files {
                for scene in Scene::read_all(file)? {
                    for outcome in scene.play_sliced(None, slice.parse().ok()) {
                        println!("{}", outcome?.answer);
                    }
                }
            }
        }
        ["time", map, prepare, seconds] => {
            let tiles = Map::read(map)?.grid;
            let grid = Grid::from_vec(
                tiles.width(),
                tiles.height(),
                tiles.tiles().iter().map(|at| at.tile).collect(),
            )?;
            let mut finder = Finder::new();
            if prepare.parse()? {
                finder.prepare(&grid)?;
            }
            println!("{}", time(&finder, &grid, seconds.parse()?)?);
        }
        _ => return Err("expected play or time, as the top of this file says".into()),
    }
    Ok(())
}

fn time(finder: &Finder, grid: &Grid, seconds: f64) -> Result<f64, Box<dyn Error>> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let numbers = input.split_whitespace().map(str::parse).collect::<Result<Vec<i32>, _>>()?;
    finder.warm_up(grid);
    let (began, mut best) = (Instant::now(), f64::INFINITY);
    while began.elapsed().as_secs_f64() < seconds {
        let pass = Instant::now();
        for trip in numbers.chunks_exact(4) {
            black_box(finder.find(grid, (trip[0], trip[1]), (trip[2], trip[3]))?);
        }
        best = best.min(pass.elapsed().as_secs_f64());
    }
    Ok(best * 1e6 / (numbers.len() / 4) as f64)
}
