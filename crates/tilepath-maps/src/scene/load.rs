//! Checks a scene's JSON, and builds the grid, the finder and the steps from it.

use std::collections::{BTreeMap, HashMap};

use tilepath::rule::{Avoid, Fence, Height, Occupancy, Toll};
use tilepath::{Cell, Finder, Grid, Rect, Request, Rule, Tile, WALL};

use super::source::{Raw, Source};
use super::{Scene, Step, schema};
use crate::text::excerpt;
use crate::{Error, Format, Map, MapTile, rows};

const KNOWN_TILES: &str =
    "use . for open ground, # for a wall, a weight from 1 to 9, or add it to the legend";

pub(super) fn scene<'a>(source: &Source<'a>, raw: Raw<'a>) -> Result<Scene, Error> {
    if let Some(version) = source.object::<schema::Versioned<'_>>(raw, "a scene")?.version
        && source.parse(version) != Ok(f64::from(schema::VERSION))
    {
        let cause = format!(
            "this release reads scenes of version {}, not {}",
            schema::VERSION,
            excerpt(version.get())
        );
        return Err(source.error(version, cause));
    }
    let scene: schema::Scene<'_> = source.parse(raw)?;
    let spec: schema::Grid<'_> = source.object(scene.grid, "a grid")?;
    let loader = Loader {
        source,
        legend: legend(source, &spec.legend)?,
        layers: spec.layers.keys().cloned().collect(),
    };

    let grid = loader.grid(scene.grid, &spec)?;
    let mut finder = scene.movement.map_or(Ok(Finder::new()), |movement| loader.finder(movement))?;
    for &rule in &scene.rules {
        finder.add_rule(loader.rule(rule)?);
    }
    let steps = scene.steps.iter().map(|&step| loader.step(step, &grid)).collect::<Result<_, _>>()?;
    let map = Map { grid, finder, layers: loader.layers, title: scene.title, format: Format::Scene };
    Ok(Scene { map, steps })
}

fn legend<'a>(source: &Source<'a>, weights: &BTreeMap<char, Raw<'a>>) -> Result<HashMap<char, Tile>, Error> {
    let entry = |(&symbol, &raw): (&char, &Raw<'a>)| {
        let weight = source.parse::<Option<f64>>(raw)?.unwrap_or(WALL);
        let cause = |error| format!("in the legend for {symbol:?}, {error} (null in a scene)");
        Ok((symbol, Tile::new(weight).map_err(|error| source.error(raw, cause(error)))?))
    };
    weights.iter().map(entry).collect()
}

struct Loader<'a, 's> {
    source: &'s Source<'a>,
    legend: HashMap<char, Tile>,
    layers: Vec<String>,
}

impl<'a> Loader<'a, '_> {
    fn tile(&self, symbol: char) -> Option<Tile> {
        self.legend.get(&symbol).copied().or(Tile::from_symbol(symbol))
    }

    fn layer(&self, name: &str, user: Raw<'a>) -> Result<usize, Error> {
        let missing =
            |_| self.source.error(user, format!("the grid has no layer {name:?}; it has {:?}", self.layers));
        self.layers.binary_search_by(|layer| layer.as_str().cmp(name)).map_err(missing)
    }

    fn grid(&self, raw: Raw<'a>, spec: &schema::Grid<'a>) -> Result<Grid<MapTile>, Error> {
        let source = self.source;
        let row = |&row: &Raw<'a>| Ok((source.line(row), source.parse::<String>(row)?));
        let rows: Vec<_> = spec.rows.iter().map(row).collect::<Result<_, Error>>()?;
        let mut grid: Grid<MapTile> = rows::grid(&rows, |symbol| self.tile(symbol), KNOWN_TILES)
            .map_err(|error| Error { line: error.line.or(Some(source.line(raw))), ..error })?;

        let (width, height) = (grid.width(), grid.height());
        for (name, &layer) in &spec.layers {
            let rows: Vec<Raw<'a>> = source.parse(layer)?;
            if rows.len() != height {
                let cause = format!("the layer {name:?} has {} rows, but the grid has {height}", rows.len());
                return Err(source.error(layer, cause));
            }
            for (y, row) in (0..).zip(rows) {
                let values: Vec<f64> = source.parse(row)?;
                if values.len() != width {
                    let cause = format!(
                        "this row of {name:?} has {} values, but the grid is {width} wide",
                        values.len()
                    );
                    return Err(source.error(row, cause));
                }
                let area = Rect::new((0, y), (width as i32 - 1, y));
                grid.edit(area, |cell, tile| tile.layers.push(values[cell.x as usize]));
            }
        }
        let Some(origin) = spec.origin else { return Ok(grid) };
        grid.with_origin(source.parse::<Cell>(origin)?).map_err(|error| source.error(origin, error))
    }

    fn finder(&self, raw: Raw<'a>) -> Result<Finder<MapTile>, Error> {
        let movement: schema::Movement = self.source.object(raw, "a movement")?;
        if movement.size.is_some_and(|size| size != 1) {
            return Err(self.source.error(raw, "only movers of size 1 are supported"));
        }
        let finder = Finder::new().with_diagonals(movement.diagonals);
        let cost = movement.diagonal_cost.unwrap_or(finder.diagonal_cost());
        finder.with_diagonal_cost(cost).map_err(|error| self.source.error(raw, error))
    }

    fn rule(&self, raw: Raw<'a>) -> Result<Box<dyn Rule<MapTile>>, Error> {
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
                let rule = Avoid::new(at, radius as u32);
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
                let rule = Fence::new(from, to).map_err(|error| self.source.error(raw, error))?;
                Box::new(if one_way { rule.one_way() } else { rule })
            }
            schema::Rule::Toll { layer } => Box::new(Toll::new(reader(&layer)?)),
        })
    }

    fn step(&self, raw: Raw<'a>, grid: &Grid<MapTile>) -> Result<Step, Error> {
        let step: schema::Step<'a> = self.source.object(raw, "a step")?;
        match (step.find, step.set, step.prepare, step.expect) {
            (Some(find), None, None, expect) => Ok(Step::Find {
                line: self.source.line(raw),
                request: self.request(find)?,
                expect: expect
                    .map(|expect| self.source.object(expect, "an answer"))
                    .transpose()?
                    .unwrap_or_default(),
            }),
            (None, Some(set), None, None) => self.set(set, grid),
            (None, None, Some(_), None) => Ok(Step::Prepare),
            _ => Err(self
                .source
                .error(raw, "a step is one of find, set and prepare, and only find takes expect")),
        }
    }

    fn request(&self, raw: Raw<'a>) -> Result<Request<'static, MapTile>, Error> {
        let find: schema::Find<'a> = self.source.object(raw, "a question")?;
        let mut request = Request::new(find.from, find.to);
        for &rule in &find.rules {
            request.add_rule(self.rule(rule)?);
        }
        let request = if find.allow_blocked_start { request.allow_blocked_start() } else { request };
        Ok(if find.allow_blocked_goal { request.allow_blocked_goal() } else { request })
    }

    fn set(&self, raw: Raw<'a>, grid: &Grid<MapTile>) -> Result<Step, Error> {
        let schema::Set { at, tile, layer, value } = self.source.object(raw, "an edit")?;
        grid.check_cell(at).map_err(|error| self.source.error(raw, error))?;
        match (tile, layer, value) {
            (Some(symbol), None, None) => {
                let unknown = || self.source.error(raw, format!("unknown tile {symbol:?}: {KNOWN_TILES}"));
                Ok(Step::SetTile(at, self.tile(symbol).ok_or_else(unknown)?))
            }
            (None, Some(layer), Some(value)) => Ok(Step::SetLayer(at, self.layer(&layer, raw)?, value)),
            _ => Err(self.source.error(raw, "set takes either a tile, or a layer and a value")),
        }
    }
}
