//! The keys of a scene file. A part that can be wrong in more than its shape stays [`Raw`] here, so
//! that the error can name its line.

use std::collections::BTreeMap;

use serde::Deserialize;
use tilepath::{Diagonals, Engine};

use super::source::Raw;
use crate::Status;

pub const VERSION: u32 = 1;

/// A whole number, which may be written as `2.0` or `1e6`, as many programs do.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64", bound = "N: TryFrom<i128>")]
pub struct Whole<N>(pub N);

impl<N: TryFrom<i128>> TryFrom<f64> for Whole<N> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number.fract() != 0.0 {
            return Err(format!("expected a whole number, but found {number:?}"));
        }
        let side = if number < 0.0 { "small" } else { "large" };
        N::try_from(number as i128).map(Self).map_err(|_| format!("{number:?} is too {side} here"))
    }
}

/// Read before the rest, whose keys a later version may have changed.
#[derive(Deserialize)]
pub struct Versioned<'a> {
    #[serde(borrow)]
    pub version: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene<'a> {
    #[serde(rename = "version")]
    _version: Option<f64>,
    pub title: Option<String>,
    #[serde(borrow)]
    pub grid: Raw<'a>,
    pub movement: Option<Raw<'a>>,
    #[serde(default)]
    pub rules: Vec<Raw<'a>>,
    #[serde(default)]
    pub steps: Vec<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grid<'a> {
    #[serde(borrow)]
    pub rows: Option<Raw<'a>>,
    pub floors: Option<Raw<'a>>,
    #[serde(default)]
    pub legend: BTreeMap<char, Raw<'a>>,
    pub origin: Option<Raw<'a>>,
    #[serde(default)]
    pub layers: BTreeMap<String, Raw<'a>>,
    pub shape: Option<Raw<'a>>,
    #[serde(default)]
    pub links: Vec<Raw<'a>>,
    #[serde(default)]
    pub wrap: Vec<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link<'a> {
    #[serde(borrow)]
    pub from: Raw<'a>,
    pub to: Raw<'a>,
    pub cost: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Movement<'a> {
    #[serde(default)]
    pub diagonals: Diagonals,
    pub diagonal_cost: Option<f64>,
    pub size: Option<Whole<u32>>,
    #[serde(borrow)]
    pub gravity: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gravity {
    pub jump: Option<Whole<u8>>,
    pub fall: Option<Whole<u8>>,
    pub headroom: Option<Whole<u8>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step<'a> {
    #[serde(borrow)]
    pub find: Option<Raw<'a>>,
    pub range: Option<Raw<'a>>,
    pub field: Option<Raw<'a>>,
    pub chokepoints: Option<Raw<'a>>,
    pub set: Option<Raw<'a>>,
    pub prepare: Option<Prepare>,
    pub expect: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Find<'a> {
    #[serde(borrow)]
    pub from: Raw<'a>,
    pub to: Option<Raw<'a>>,
    pub to_any: Option<Vec<Raw<'a>>>,
    pub within: Option<Whole<u32>>,
    #[serde(default)]
    pub in_sight: bool,
    #[serde(default)]
    pub closest: bool,
    #[serde(default)]
    pub allow_blocked_start: bool,
    #[serde(default)]
    pub allow_blocked_goal: bool,
    pub turn_cost: Option<f64>,
    pub facing: Option<Raw<'a>>,
    pub max_work: Option<Whole<u64>>,
    pub max_cost: Option<f64>,
    #[serde(default)]
    pub rules: Vec<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Range<'a> {
    #[serde(borrow)]
    pub from: Raw<'a>,
    pub budget: f64,
    #[serde(default)]
    pub allow_blocked_start: bool,
    pub turn_cost: Option<f64>,
    pub facing: Option<Raw<'a>>,
    #[serde(default)]
    pub rules: Vec<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field<'a> {
    #[serde(borrow)]
    pub to_any: Vec<Raw<'a>>,
    pub within: Option<Whole<u32>>,
    #[serde(default)]
    pub allow_blocked_goal: bool,
    pub max_cost: Option<f64>,
    #[serde(default)]
    pub rules: Vec<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chokepoints<'a> {
    #[serde(borrow)]
    pub from_any: Vec<Raw<'a>>,
    pub to_any: Vec<Raw<'a>>,
    #[serde(default)]
    pub rules: Vec<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expect<'a> {
    pub status: Option<Status>,
    pub rule: Option<String>,
    pub cost: Option<f64>,
    pub cheapest: Option<bool>,
    pub hurried: Option<bool>,
    pub engine: Option<Engine>,
    pub work: Option<Whole<u64>>,
    pub goal_index: Option<Whole<usize>>,
    #[serde(borrow)]
    pub path: Option<Vec<Raw<'a>>>,
    pub cells: Option<Vec<Raw<'a>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set<'a> {
    #[serde(borrow)]
    pub at: Raw<'a>,
    pub tile: Option<char>,
    pub layer: Option<String>,
    pub value: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prepare {}
