//! Checks a scene's JSON, and builds the scene from its parts.

use std::collections::{BTreeMap, HashMap};

use tilepath::{Cell, Finder, Gravity, Grid, Rule, Shape, Tile, WALL};

use super::schema::{self, Whole};
use super::source::{Raw, Source};
use super::{BuiltIn, Scene, layer_index};
use crate::text::excerpt;
use crate::{Error, Format, Map, MapTile, shape_named};

pub(super) const KNOWN_TILES: &str =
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
        shape: spec.shape.map_or(Ok(Shape::Square), |name| shape(source, name))?,
    };

    let grid = loader.grid(scene.grid, &spec)?;
    let mut finder = scene.movement.map_or(Ok(Finder::new()), |movement| loader.finder(movement))?;
    let mut rules = Vec::new();
    for &raw in &scene.rules {
        let (data, rule) = loader.rule(raw, &grid)?;
        rules.push(data);
        finder.add_rule(rule);
    }
    let steps = scene.steps.iter().map(|&step| loader.step(step, &grid)).collect::<Result<_, _>>()?;
    let map =
        Map { finder, layers: loader.layers, title: scene.title, rules, ..Map::new(Format::Scene, grid) };
    Ok(Scene { map, steps, script: scene.steps.into_iter().map(ToOwned::to_owned).collect() })
}

fn shape<'a>(source: &Source<'a>, raw: Raw<'a>) -> Result<Shape, Error> {
    shape_named(&source.parse::<String>(raw)?).map_err(|error| source.error(raw, error))
}

fn legend<'a>(source: &Source<'a>, weights: &BTreeMap<char, Raw<'a>>) -> Result<HashMap<char, Tile>, Error> {
    let entry = |(&symbol, &raw): (&char, &Raw<'a>)| {
        let weight = source.parse::<Option<f64>>(raw)?.unwrap_or(WALL);
        let cause = |error| format!("in the legend for {symbol:?}, {error} (null in a scene)");
        Ok((symbol, Tile::new(weight).map_err(|error| source.error(raw, cause(error)))?))
    };
    weights.iter().map(entry).collect()
}

/// What every part of a scene is read against.
pub(super) struct Loader<'a, 's> {
    pub source: &'s Source<'a>,
    pub shape: Shape,
    legend: HashMap<char, Tile>,
    layers: Vec<String>,
}

impl<'a> Loader<'a, '_> {
    pub fn tile(&self, symbol: char) -> Option<Tile> {
        self.legend.get(&symbol).copied().or(Tile::from_symbol(symbol))
    }

    pub fn layer(&self, name: &str, user: Raw<'a>) -> Result<usize, Error> {
        layer_index(&self.layers, name).map_err(|error| self.source.error(user, error))
    }

    pub fn rule(
        &self,
        raw: Raw<'a>,
        grid: &Grid<MapTile>,
    ) -> Result<(BuiltIn, Box<dyn Rule<MapTile>>), Error> {
        let keys: BTreeMap<String, Raw<'a>> = self.source.object(raw, "a rule")?;
        if keys.len() != 1 || keys.values().any(|fields| !fields.get().starts_with('{')) {
            return Err(self.source.error(
                raw,
                r#"a rule is one name with its keys in braces, such as {"toll": {"layer": "danger"}}"#,
            ));
        }
        let data = self.source.parse::<BuiltIn<Raw<'a>>>(raw)?.with_cells(|cell| self.cell(cell))?;
        let rule = data.build(grid, &self.layers).map_err(|error| self.source.error(raw, error))?;
        Ok((data, rule))
    }

    pub fn cell(&self, raw: Raw<'a>) -> Result<Cell, Error> {
        self.cell_of(&self.source.parse::<Vec<f64>>(raw)?).map_err(|cause| self.source.error(raw, cause))
    }

    pub fn cells(&self, raws: &[Raw<'a>]) -> Result<Vec<Cell>, Error> {
        raws.iter().map(|&raw| self.cell(raw)).collect()
    }

    pub fn cell_of(&self, numbers: &[f64]) -> Result<Cell, String> {
        let whole = |number: f64| Whole::<i32>::try_from(number).map(|whole| whole.0);
        match (numbers, self.shape == Shape::Voxel) {
            (&[x, y], false) => Ok((whole(x)?, whole(y)?).into()),
            (&[x, y, z], true) => Ok((whole(x)?, whole(y)?, whole(z)?).into()),
            _ => Err(format!(
                "on this grid a cell is [{}], but this one has {}",
                self.axes(),
                if numbers.len() == 1 { "1 number".into() } else { format!("{} numbers", numbers.len()) }
            )),
        }
    }

    pub fn axes(&self) -> &'static str {
        if self.shape == Shape::Voxel { "x, y, z" } else { "x, y" }
    }

    fn finder(&self, raw: Raw<'a>) -> Result<Finder<MapTile>, Error> {
        let movement: schema::Movement<'a> = self.source.object(raw, "a movement")?;
        let finder = Finder::new().with_diagonals(movement.diagonals);
        let cost = movement.diagonal_cost.unwrap_or(finder.diagonal_cost());
        let size = movement.size.map_or(finder.size(), |size| size.0);
        let finder = finder.with_diagonal_cost(cost).and_then(|finder| finder.with_size(size));
        let finder = finder.map_err(|error| self.source.error(raw, error))?;

        let Some(raw) = movement.gravity else { return Ok(finder) };
        let (keys, usual) = (self.source.object::<schema::Gravity>(raw, "gravity")?, Gravity::default());
        let gravity = Gravity {
            jump: keys.jump.map_or(usual.jump, |jump| jump.0),
            fall: keys.fall.map_or(usual.fall, |fall| fall.0),
            headroom: keys.headroom.map_or(usual.headroom, |headroom| headroom.0),
        };
        finder.with_gravity(gravity).map_err(|error| self.source.error(raw, error))
    }
}
