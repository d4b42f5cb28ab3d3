//! Writes a map as a scene.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde_json::{Value, json};
use tilepath::{Axis, Finder, Grid, Shape, Terrain, WALL};

use crate::{BuiltIn, Coordinates, Error, Map, MapTile, files, shape_name};

/// The parts of a scene, to be written. For a map from a file, [`Map::to_scene`] is shorter.
#[derive(Clone, Copy, Debug)]
pub struct Draft<'a> {
    /// The title.
    pub title: Option<&'a str>,
    /// The tiles.
    pub grid: &'a Grid<MapTile>,
    /// The names of the tiles' layers, in their order.
    pub layers: &'a [String],
    /// Gives the movement, but not the rules, which a finder can't tell.
    pub finder: &'a Finder<MapTile>,
    /// The finder's rules.
    pub rules: &'a [BuiltIn],
    /// Steps, as [`Scene::steps`](super::Scene::steps) gives them. They are not checked.
    pub steps: &'a [Value],
}

impl Draft<'_> {
    /// The text of the scene.
    pub fn to_scene(&self) -> Result<String, Error> {
        let (grid, finder, shape) = (self.grid, self.finder, self.grid.shape());
        let weights = grid.tiles().iter().map(Terrain::weight);
        let (symbols, legend) = symbols(weights.chain(self.steps.iter().filter_map(weight_set)))?;
        let table = |row: &dyn Fn(&[MapTile]) -> Value| {
            let floor = |tiles: &[MapTile]| lines(tiles.chunks(grid.width()).map(row));
            match shape {
                Shape::Voxel => lines(grid.tiles().chunks(grid.width() * grid.height()).map(floor)),
                _ => floor(grid.tiles()),
            }
        };
        let rows =
            table(&|row| row.iter().map(|tile| symbols[&tile.weight().to_bits()]).collect::<String>().into());
        let layers = self.layers.iter().enumerate().map(|(index, name)| {
            (name.as_str(), Some(table(&|row| row.iter().map(|tile| tile.layer(index)).collect())))
        });
        let spell = |cell| Coordinates::new(cell, shape);
        let links =
            grid.links().map(|(from, to, cost)| json!({"from": spell(from), "to": spell(to), "cost": cost}));
        let axes = [(Axis::X, "x"), (Axis::Y, "y"), (Axis::Z, "z")];
        let wrap: Vec<_> =
            axes.into_iter().filter(|&(axis, _)| grid.wraps(axis)).map(|(_, name)| name).collect();
        let grid = object([
            ("shape", Some(json!(shape_name(shape)).to_string())),
            ("origin", Some(json!(spell(grid.origin())).to_string())),
            ("wrap", (!wrap.is_empty()).then(|| json!(wrap).to_string())),
            ("legend", (!legend.is_empty()).then(|| json!(legend).to_string())),
            (if shape == Shape::Voxel { "floors" } else { "rows" }, Some(rows)),
            ("layers", (!self.layers.is_empty()).then(|| object(layers))),
            ("links", grid.links().next().map(|_| lines(links))),
        ]);
        let mut movement = json!({"diagonals": finder.diagonals(), "diagonal_cost": finder.diagonal_cost(), "size": finder.size()});
        if let Some(gravity) = finder.gravity() {
            movement["gravity"] = json!(gravity);
        }
        let rules = self.rules.iter().map(|rule| rule.spelled(shape));
        let steps = self.steps.iter().map(|step| match weight_set(step) {
            Some(weight) => json!({"set": {"at": step["set"]["at"], "tile": symbols[&weight.to_bits()]}}),
            None => step.clone(),
        });
        let scene = object([
            ("version", Some(super::schema::VERSION.to_string())),
            ("title", self.title.as_ref().map(|title| json!(title).to_string())),
            ("grid", Some(grid)),
            ("movement", Some(movement.to_string())),
            ("rules", (!self.rules.is_empty()).then(|| lines(rules))),
            ("steps", (!self.steps.is_empty()).then(|| lines(steps))),
        ]);
        Ok(scene + "\n")
    }
}

/// The weight that a step gives to a tile, if it does.
fn weight_set(step: &Value) -> Option<f64> {
    step["set"].get("weight").map(|weight| weight.as_f64().unwrap_or(WALL))
}

impl Map {
    /// The rules that came from the file.
    pub fn rules(&self) -> &[BuiltIn] {
        &self.rules
    }

    /// The grid and the mover as a scene with no steps. Of the rules it has those that came from the file.
    ///
    /// ```
    /// use tilepath_maps::Map;
    ///
    /// let scene = Map::parse(".#\n3.\n")?.to_scene()?;
    /// assert_eq!(Map::parse(&scene)?.grid.tiles(), Map::parse(".#\n3.\n")?.grid.tiles());
    /// # Ok::<(), tilepath_maps::Error>(())
    /// ```
    pub fn to_scene(&self) -> Result<String, Error> {
        let Self { title, grid, layers, finder, .. } = self;
        Draft { title: title.as_deref(), grid, layers, finder, rules: self.rules(), steps: &[] }.to_scene()
    }

    /// Writes [`to_scene`](Self::to_scene) to a file, whole or not at all. It refuses the map's own
    /// [`files`](Self::files).
    pub fn save_scene(&self, file: impl AsRef<Path>) -> Result<(), Error> {
        let file = file.as_ref();
        if file
            .canonicalize()
            .is_ok_and(|file| self.files.iter().flat_map(|own| own.canonicalize()).any(|own| own == file))
        {
            return Err(
                Error::new("the scene would overwrite a file that the map is read from").in_file(file)
            );
        }
        let scene = self.to_scene()?;
        if scene.len() as u64 > crate::MAX_FILE_BYTES {
            return Err(Error::new("the scene would be past the limit on a file's size").in_file(file));
        }
        files::replace(file, scene.as_bytes())
    }
}

/// A character for the bits of each weight.
type Symbols = HashMap<u64, char>;

/// The tiles' characters, and the legend for those that need one.
fn symbols(weights: impl Iterator<Item = f64>) -> Result<(Symbols, BTreeMap<char, f64>), Error> {
    let usual =
        "#.23456789".chars().filter_map(|symbol| Some((tilepath::Tile::from_symbol(symbol)?, symbol)));
    let mut symbols: HashMap<_, _> = usual.map(|(tile, symbol)| (tile.weight().to_bits(), symbol)).collect();
    let mut spare = ('A'..=char::MAX).filter(|symbol| symbol.is_alphabetic());
    let mut legend = BTreeMap::new();
    for weight in weights {
        if let std::collections::hash_map::Entry::Vacant(entry) = symbols.entry(weight.to_bits()) {
            let symbol =
                spare.next().ok_or_else(|| Error::new("the map has more weights than there are letters"))?;
            legend.insert(*entry.insert(symbol), weight);
        }
    }
    Ok((symbols, legend))
}

/// JSON with one row to a line, so that the map can be seen in it.
fn block(open: char, items: impl Iterator<Item = String>, close: char) -> String {
    format!("{open}\n  {}\n{close}", items.collect::<Vec<_>>().join(",\n").replace('\n', "\n  "))
}

fn lines(items: impl Iterator<Item = impl ToString>) -> String {
    block('[', items.map(|item| item.to_string()), ']')
}

fn object<'a>(entries: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    block(
        '{',
        entries.into_iter().filter_map(|(key, value)| Some(format!("{}: {}", json!(key), value?))),
        '}',
    )
}
