//! What the characters and numbers in rows of text stand for.

use std::collections::BTreeSet;

use tilepath::Tile;

use crate::reading::is_same;
use crate::text::list;
use crate::{Costs, Reading};

const USUAL: &str = "use . for open ground, # for a wall, or a weight from 1 to 9, or add it to --legend";

pub(crate) struct Symbols<'a> {
    pub reading: &'a Reading,
    /// Whether the rows have a `.` or a `#`. Then their digits are weights, and otherwise may be any code.
    pub is_drawn: bool,
}

/// The tile for a value that the user has named.
pub(crate) fn named(reading: &Reading, value: &str) -> Option<Tile> {
    reading
        .wall_values()
        .any(|wall| is_same(wall, value))
        .then_some(Tile::WALL)
        .or_else(|| reading.legend.get(value))
}

impl Symbols<'_> {
    pub fn tile(&self, value: &str) -> Option<Tile> {
        let Reading { walls, costs, legend, .. } = self.reading;
        named(self.reading, value).or_else(|| match value.parse::<f64>() {
            Ok(number) if *costs == Some(Costs::Value) => Tile::new(number).ok(),
            Ok(number) if !self.is_drawn && !walls.is_empty() => number.is_finite().then_some(Tile::OPEN),
            Ok(_) if !self.is_drawn && !legend.0.is_empty() => None,
            _ => value.parse().ok().and_then(Tile::from_symbol),
        })
    }

    /// What to do about an unknown tile, among these values.
    pub fn advice<'v>(&self, values: impl Iterator<Item = &'v str>) -> String {
        let values: BTreeSet<_> = values.take(1 << 20).collect();
        let is_number = |value: &&str| value.parse::<f64>().is_ok_and(f64::is_finite);
        if self.reading.costs == Some(Costs::Value) {
            "a weight is a number above 0; name other values in --walls value:N or --legend".into()
        } else if self.is_drawn || !values.iter().any(is_number) {
            USUAL.into()
        } else if !values.iter().all(is_number) {
            "among numbers, anything else needs a weight in --legend".into()
        } else {
            format!(
                "it is not evident what the numbers mean; pass --walls value:N,N (the file holds {}), \
                 --legend N=WEIGHT,N=wall for each, or --costs value if they are weights",
                list(values.iter())
            )
        }
    }
}
