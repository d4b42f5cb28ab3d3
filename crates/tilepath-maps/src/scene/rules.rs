//! Builds the rules that a scene names.

use std::collections::BTreeMap;

use tilepath::rule::{Avoid, Fence, Height, Occupancy, Toll};
use tilepath::{Axis, Cell, Grid, Metric, Rule};

use super::load::Loader;
use super::schema;
use super::source::Raw;
use crate::{Error, MapTile};

impl<'a> Loader<'a, '_> {
    pub fn rule(&self, raw: Raw<'a>, grid: &Grid<MapTile>) -> Result<Box<dyn Rule<MapTile>>, Error> {
        let keys: BTreeMap<String, Raw<'a>> = self.source.object(raw, "a rule")?;
        if keys.len() != 1 || keys.values().any(|fields| !fields.get().starts_with('{')) {
            return Err(self.source.error(
                raw,
                r#"a rule is one name with its keys in braces, such as {"toll": {"layer": "danger"}}"#,
            ));
        }
        let reader = |name: &str| self.layer(name, raw).map(|index| move |tile: &MapTile| tile.layer(index));
        let any = f64::INFINITY;
        Ok(match self.source.parse(raw)? {
            schema::Rule::Avoid { radius, .. } if radius < 0.0 => {
                return Err(self.source.error(raw, format!("a radius is zero or more, not {radius}")));
            }
            schema::Rule::Avoid { at, radius, escape } => {
                // Manhattan distances are whole numbers, so the fraction changes nothing.
                let rule = Avoid::new(self.cell(at)?, radius as u32);
                Box::new(if escape { rule.escape() } else { rule })
            }
            schema::Rule::Height { min, max, max_climb, max_drop } => {
                let rule = Height::new(reader("height")?).min(min.unwrap_or(-any)).max(max.unwrap_or(any));
                Box::new(rule.max_climb(max_climb.unwrap_or(any)).max_drop(max_drop.unwrap_or(any)))
            }
            schema::Rule::Occupancy { capacity, weight } => {
                Box::new(Occupancy::new(reader("occupancy")?, capacity).weight(weight.unwrap_or(1.0)))
            }
            schema::Rule::Fence { from, to, one_way } => {
                let rule = fence(grid, self.cell(from)?, self.cell(to)?)
                    .map_err(|error| self.source.error(raw, error))?;
                Box::new(if one_way { rule.one_way() } else { rule })
            }
            schema::Rule::Toll { layer } => Box::new(Toll::new(reader(&layer)?)),
        })
    }
}

fn fence(grid: &Grid<MapTile>, from: Cell, to: Cell) -> Result<Fence, tilepath::Error> {
    // The engine knows no grid here, and would take hexes that don't touch.
    if grid.distance(Metric::Chebyshev, from, to) != 1.0 {
        return Err(tilepath::Error::FenceNotAdjacent(from, to));
    }
    // Across a seam, the engine wants the far cell named as if the grid went on.
    let beside = |axis, side: usize, near: i32, far: i32| {
        if grid.wraps(axis) && near.abs_diff(far) as usize == side - 1 {
            near.saturating_add((near - far).signum())
        } else {
            far
        }
    };
    let x = beside(Axis::X, grid.width(), from.x, to.x);
    let y = beside(Axis::Y, grid.height(), from.y, to.y);
    let z = beside(Axis::Z, grid.depth(), from.z, to.z);
    Fence::new(from, (x, y, z))
}
