//! The keys of a scene file. A part that can be wrong in more than its shape stays [`Raw`] here, so
//! that the error can name its line.

use std::collections::BTreeMap;

use serde::Deserialize;
use tilepath::{Cell, Diagonals};

use super::source::Raw;

pub const VERSION: u32 = 1;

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
    pub rows: Vec<Raw<'a>>,
    #[serde(default)]
    pub legend: BTreeMap<char, Raw<'a>>,
    pub origin: Option<Raw<'a>>,
    #[serde(default)]
    pub layers: BTreeMap<String, Raw<'a>>,
    #[serde(rename = "shape")]
    _shape: Option<Shape>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Shape {
    Square,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Movement {
    #[serde(default)]
    pub diagonals: Diagonals,
    pub diagonal_cost: Option<f64>,
    pub size: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Rule {
    Avoid {
        at: Cell,
        radius: f64,
        #[serde(default)]
        escape: bool,
    },
    Height {
        min: Option<f64>,
        max: Option<f64>,
        max_climb: Option<f64>,
        max_drop: Option<f64>,
    },
    Occupancy {
        capacity: f64,
        weight: Option<f64>,
    },
    Fence {
        from: Cell,
        to: Cell,
        #[serde(default)]
        one_way: bool,
    },
    Toll {
        layer: String,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step<'a> {
    #[serde(borrow)]
    pub find: Option<Raw<'a>>,
    pub set: Option<Raw<'a>>,
    pub prepare: Option<Prepare>,
    pub expect: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Find<'a> {
    pub from: Cell,
    pub to: Cell,
    #[serde(default)]
    pub allow_blocked_start: bool,
    #[serde(default)]
    pub allow_blocked_goal: bool,
    #[serde(default, borrow)]
    pub rules: Vec<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    pub at: Cell,
    pub tile: Option<char>,
    pub layer: Option<String>,
    pub value: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prepare {}
