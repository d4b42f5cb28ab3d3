//! The built-in rules as data.

use serde::{Deserialize, Serialize};
use tilepath::rule::{Avoid, Fence, Height, Occupancy, Toll};
use tilepath::{Axis, Cell, Grid, Metric, Rule, Shape};

use crate::{Coordinates, Error, MapTile};

/// A built-in [rule](tilepath::rule) as a scene spells it. `C` is how it holds a cell.
///
/// ```
/// use tilepath_maps::{BuiltIn, Map};
///
/// let Map { grid, finder, layers, .. } = Map::parse("...")?;
/// let guard: BuiltIn = serde_json::from_str(r#"{"avoid": {"at": [1, 0], "radius": 0}}"#)?;
/// assert!(finder.with_rule(guard.build(&grid, &layers)?).find(&grid, (0, 0), (2, 0)).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields are the settings of the engine's rule")]
pub enum BuiltIn<C = Cell> {
    Avoid {
        at: C,
        radius: f64,
        #[serde(default, skip_serializing_if = "is_default")]
        escape: bool,
        #[serde(default, skip_serializing_if = "is_default", with = "MetricName")]
        metric: Metric,
    },
    /// Reads the layer `height`.
    Height {
        #[serde(skip_serializing_if = "is_default")]
        min: Option<f64>,
        #[serde(skip_serializing_if = "is_default")]
        max: Option<f64>,
        #[serde(skip_serializing_if = "is_default")]
        max_climb: Option<f64>,
        #[serde(skip_serializing_if = "is_default")]
        max_drop: Option<f64>,
    },
    /// Reads the layer `occupancy`.
    Occupancy {
        capacity: f64,
        #[serde(skip_serializing_if = "is_default")]
        weight: Option<f64>,
    },
    /// Both cells are on the grid, also across a seam.
    Fence {
        from: C,
        to: C,
        #[serde(default, skip_serializing_if = "is_default")]
        one_way: bool,
    },
    Toll {
        layer: String,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Metric", rename_all = "lowercase")]
enum MetricName {
    Manhattan,
    Chebyshev,
    Euclidean,
}

fn is_default<V: Default + PartialEq>(value: &V) -> bool {
    *value == V::default()
}

impl<C> BuiltIn<C> {
    /// The same rule, with its cells held another way.
    pub(crate) fn with_cells<D>(self, cell: impl Fn(C) -> Result<D, Error>) -> Result<BuiltIn<D>, Error> {
        Ok(match self {
            Self::Avoid { at, radius, escape, metric } => {
                BuiltIn::Avoid { at: cell(at)?, radius, escape, metric }
            }
            Self::Height { min, max, max_climb, max_drop } => {
                BuiltIn::Height { min, max, max_climb, max_drop }
            }
            Self::Occupancy { capacity, weight } => BuiltIn::Occupancy { capacity, weight },
            Self::Fence { from, to, one_way } => BuiltIn::Fence { from: cell(from)?, to: cell(to)?, one_way },
            Self::Toll { layer } => BuiltIn::Toll { layer },
        })
    }
}

impl BuiltIn {
    /// Its JSON in a scene whose grid has this shape.
    pub fn spelled(&self, shape: Shape) -> serde_json::Value {
        serde_json::json!(self.clone().with_cells(|cell| Ok(Coordinates::new(cell, shape))).ok())
    }

    /// Makes the rule for a grid whose tiles hold layers of these names, in this order.
    pub fn build(&self, grid: &Grid<MapTile>, layers: &[String]) -> Result<Box<dyn Rule<MapTile>>, Error> {
        let reader = |name| layer_index(layers, name).map(|index| move |tile: &MapTile| tile.layer(index));
        let any = f64::INFINITY;
        Ok(match *self {
            Self::Avoid { radius, .. } if radius < 0.0 || radius.is_nan() => {
                return Err(Error::new(format!("a radius is zero or more, not {radius}")));
            }
            Self::Avoid { radius, metric: Metric::Euclidean, .. } if radius.fract() > 0.0 => {
                return Err(Error::new(format!("a Euclidean radius is a whole number, not {radius}")));
            }
            Self::Avoid { at, radius, escape, metric } => {
                // The other distances are whole numbers, so a fraction changes nothing.
                let rule = Avoid::new(at, radius as u32).metric(metric);
                Box::new(if escape { rule.escape() } else { rule })
            }
            Self::Height { min, max, max_climb, max_drop } => {
                let rule = Height::new(reader("height")?).min(min.unwrap_or(-any)).max(max.unwrap_or(any));
                Box::new(rule.max_climb(max_climb.unwrap_or(any)).max_drop(max_drop.unwrap_or(any)))
            }
            Self::Occupancy { capacity, weight } => {
                Box::new(Occupancy::new(reader("occupancy")?, capacity).weight(weight.unwrap_or(1.0)))
            }
            Self::Fence { from, to, one_way } => {
                let rule = fence(grid, from, to)?;
                Box::new(if one_way { rule.one_way() } else { rule })
            }
            Self::Toll { ref layer } => Box::new(Toll::new(reader(layer)?)),
        })
    }
}

/// A layer's place among a grid's `layers`, for [`MapTile::layer`].
pub fn layer_index(layers: &[String], name: &str) -> Result<usize, Error> {
    let missing = || Error::new(format!("the grid has no layer {name:?}; it has {layers:?}"));
    layers.iter().position(|layer| layer == name).ok_or_else(missing)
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
