//! The values that options take.

use std::str::FromStr;

use tilepath::limits::MAX_INFLATION;
use tilepath::rule::Avoid;
use tilepath::{Cell, Engine, Estimate};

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
fn numbers<N: FromStr, const COUNT: usize>(text: &str) -> Option<[N; COUNT]> {
    let fields = text.trim_matches(['(', ')', '[', ']', ' ']).split(',');
    fields.map(|field| field.trim().parse().ok()).collect::<Option<Vec<N>>>()?.try_into().ok()
}

pub fn cell(text: &str) -> Result<Cell, &'static str> {
    numbers::<i32, 2>(text).map(Cell::from).ok_or("expected a column and a row, such as 3,4")
}

pub fn avoid(text: &str) -> Result<Avoid, &'static str> {
    let zone =
        numbers(text).and_then(|[x, y, radius]: [i32; 3]| Some(Avoid::new((x, y), radius.try_into().ok()?)));
    zone.ok_or("expected a column, a row and a radius of zero or more, such as 3,4,2")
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
