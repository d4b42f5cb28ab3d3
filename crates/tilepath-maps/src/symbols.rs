//! What the characters and numbers in rows of text stand for.

use std::collections::BTreeSet;

use tilepath::Tile;

use crate::reading::is_same;
use crate::text::list;
use crate::{Choice, Costs, Reading, Walls};

const USUAL: &str = "use . for open ground, # for a wall, or a weight from 1 to 9, or add it to --legend";

/// How many different values are noted, for advice.
const MOST_CODES: usize = 1000;

pub(crate) struct Symbols<'a> {
    reading: &'a Reading,
    /// The values in rows that have no `.` and no `#`, which may be any code. Among those two, digits are weights.
    codes: Option<BTreeSet<&'a str>>,
}

/// The tile for a value that the user has named.
pub(crate) fn named(reading: &Reading, value: &str) -> Option<Tile> {
    reading
        .wall_values()
        .any(|wall| is_same(wall, value))
        .then_some(Tile::WALL)
        .or_else(|| reading.legend.get(value))
}

impl<'a> Symbols<'a> {
    /// For rows that have a `.` or a `#`.
    pub fn drawn(reading: &'a Reading) -> Self {
        Self { reading, codes: None }
    }

    pub fn of(reading: &'a Reading, values: impl Iterator<Item = &'a str>) -> Self {
        let mut codes = BTreeSet::new();
        for value in values {
            if value == "." || value == "#" {
                return Self::drawn(reading);
            }
            if codes.len() < MOST_CODES {
                codes.insert(value);
            }
        }
        Self { reading, codes: Some(codes) }
    }

    pub fn is_drawn(&self) -> bool {
        self.codes.is_none()
    }

    pub fn tile(&self, value: &str) -> Option<Tile> {
        let Reading { walls, costs, legend, .. } = self.reading;
        named(self.reading, value).or_else(|| match value.parse::<f64>() {
            Ok(number) if *costs == Some(Costs::Value) => Tile::new(number).ok(),
            Ok(number) if !self.is_drawn() && !walls.is_empty() => number.is_finite().then_some(Tile::OPEN),
            Ok(_) if !self.is_drawn() && !legend.0.is_empty() => None,
            _ => value.parse().ok().and_then(Tile::from_symbol),
        })
    }

    /// What to do about an unknown tile.
    pub fn advice(&self) -> String {
        let codes = self.codes.iter().flatten();
        if self.reading.costs == Some(Costs::Value) {
            "a weight is a number above 0; name other values in --walls value:N or --legend".into()
        } else if !codes.clone().any(is_number) {
            USUAL.into()
        } else if !codes.clone().all(is_number) {
            "among numbers, anything else needs a weight in --legend".into()
        } else {
            format!(
                "it is not evident what the numbers mean; pass --walls value:N,N (the file holds {}), \
                 --legend N=WEIGHT,N=wall for each, or --costs value if they are weights",
                list(codes)
            )
        }
    }

    /// What the values could mean, if they are all numbers.
    pub fn choices(&self) -> Vec<Choice> {
        let Some(codes) = self.codes.as_ref().filter(|codes| codes.iter().all(is_number)) else {
            return Vec::new();
        };
        let values = codes.iter().filter(|_| codes.len() <= Choice::MOST_VALUES).map(Choice::value);
        values.chain([Choice::costs(Costs::Value), Choice::walls(Walls::None)]).collect()
    }
}

fn is_number(value: &&str) -> bool {
    value.parse::<f64>().is_ok_and(f64::is_finite)
}
