//! The values that options take.

use std::str::FromStr;

use tilepath::limits::MAX_INFLATION;
use tilepath::{Axis, Cell, Engine, Estimate, Gravity, Shape};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum EngineChoice {
    /// The faster one for the map
    #[default]
    Auto,
    /// Plain A*
    Astar,
    /// Jump point search
    Jump,
}

impl From<EngineChoice> for Option<Engine> {
    fn from(choice: EngineChoice) -> Self {
        match choice {
            EngineChoice::Auto => None,
            EngineChoice::Astar => Some(Engine::AStar),
            EngineChoice::Jump => Some(Engine::Jump),
        }
    }
}

/// Reads numbers as they are typed or pasted: `3,4`, `3, 4`, `(3, 4)` or `[3,4]`.
pub fn numbers<N: FromStr>(text: &str) -> Option<Vec<N>> {
    let fields = text.trim_matches(['(', ')', '[', ']', ' ']).split(',');
    fields.map(|field| field.trim().parse().ok()).collect()
}

pub fn cell(text: &str) -> Result<Cell, &'static str> {
    let cell = numbers(text).and_then(|numbers: Vec<i32>| numbers.try_into().ok());
    cell.ok_or("expected a column and a row, such as 3,4, and among voxels a floor too")
}

pub fn avoid(text: &str) -> Result<(Cell, u32), &'static str> {
    let zone = numbers(text).and_then(|mut numbers: Vec<i32>| {
        let radius = numbers.pop()?.try_into().ok()?;
        Some((Cell::try_from(numbers).ok()?, radius))
    });
    zone.ok_or("expected a cell and a radius of zero or more, such as 3,4,2")
}

pub fn rise(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|&rise| rise >= 0.0).ok_or("expected a number of zero or more")
}

pub fn link(text: &str) -> Result<(Cell, Cell, f64), &'static str> {
    let link = |from, to, cost: &str| Some((cell(from).ok()?, cell(to).ok()?, cost.trim().parse().ok()?));
    match text.split(':').collect::<Vec<_>>()[..] {
        [from, to] => link(from, to, "1"),
        [from, to, cost] => link(from, to, cost),
        _ => None,
    }
    .ok_or("expected two cells and perhaps a cost, with colons between, such as 1,0:8,5:2.5")
}

pub fn gravity(text: &str) -> Result<Gravity, &'static str> {
    match numbers(text).as_deref() {
        Some(&[jump, fall, headroom]) => Ok(Gravity { jump, fall, headroom }),
        _ => Err("expected a jump, a fall and a headroom, each at most 255, such as 1,3,2"),
    }
}

pub fn shape(text: &str) -> Result<Shape, tilepath_maps::Error> {
    tilepath_maps::shape_named(&text.to_lowercase().replace('-', "_"))
}

pub fn axis(text: &str) -> Result<Axis, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "x" => Ok(Axis::X),
        "y" => Ok(Axis::Y),
        "z" => Ok(Axis::Z),
        _ => Err("expected x, y or z, or several with commas between"),
    }
}

pub fn estimate(text: &str) -> Result<Estimate, String> {
    match text.to_lowercase().as_str() {
        "auto" => Ok(Estimate::Auto),
        "none" => Ok(Estimate::None),
        "manhattan" => Ok(Estimate::Manhattan),
        factor => match factor.parse() {
            Ok(factor @ 1.0..=MAX_INFLATION) => Ok(Estimate::Inflated(factor)),
            _ => Err(format!("expected auto, none, manhattan or a factor from 1 to {MAX_INFLATION}")),
        },
    }
}
