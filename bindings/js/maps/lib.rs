//! The readers and the writer behind `tilepath/maps`. They are a module of their own, so that a game
//! that reads no files doesn't load them. A map crosses as JSON, and its tiles as one list of numbers.

use serde::Deserialize;
use serde_json::{Value, json};
use tilepath::{Axis, Terrain, Tile};
use tilepath_maps::{Coordinates, Draft, Error, Format, Map, MapTile, Scene, shape_name};
use wasm_bindgen::prelude::*;

/// Scenes that have been read.
#[wasm_bindgen]
#[derive(Default)]
pub struct Shelf {
    siblings: Vec<(String, Vec<u8>)>,
    scenes: Vec<(Map, Vec<Value>)>,
}

/// Is thrown as JSON.
fn thrown(error: Error) -> String {
    let Error { file, line, choices, missing, .. } = &error;
    json!({"message": error.to_string(), "file": file, "line": line, "choices": choices, "missing": missing})
        .to_string()
}

fn with_steps(scene: Scene) -> (Map, Vec<Value>) {
    let steps = scene.steps().collect();
    (scene.map, steps)
}

#[wasm_bindgen]
impl Shelf {
    /// An empty one.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Offers a file that a map may name.
    #[wasm_bindgen(js_name = addSibling)]
    pub fn add_sibling(&mut self, name: String, content: Vec<u8>) {
        self.siblings.push((name, content));
    }

    /// Reads a map in any format, by a `Reading` in JSON.
    #[wasm_bindgen(js_name = readMap)]
    pub fn read_map(&mut self, name: &str, content: &[u8], reading: &str) -> Result<usize, JsValue> {
        let reading = serde_json::from_value(serde_json::from_str(reading).map_err(JsError::from)?);
        let siblings: Vec<_> = self.siblings.iter().map(|(name, content)| (&**name, &**content)).collect();
        let map = Map::parse_among(content, &reading.map_err(JsError::from)?, &siblings);
        let map =
            map.map_err(|error| thrown(if name.is_empty() { error } else { error.in_file(name.as_ref()) }))?;
        if map.format == Format::Scene {
            return self.read_scenes(content);
        }
        self.scenes = vec![(map, Vec::new())];
        Ok(1)
    }

    /// Reads scenes, and returns how many there are.
    #[wasm_bindgen(js_name = readScenes)]
    pub fn read_scenes(&mut self, content: &[u8]) -> Result<usize, JsValue> {
        self.scenes = Scene::parse_all(content).map_err(thrown)?.into_iter().map(with_steps).collect();
        Ok(self.scenes.len())
    }

    /// All of a scene but its tiles, as JSON.
    pub fn describe(&self, index: usize) -> String {
        let (map, steps) = &self.scenes[index];
        let (grid, finder) = (&map.grid, &map.finder);
        let spell = |cell| Coordinates::new(cell, grid.shape());
        let link = |(from, to, cost)| json!({"from": spell(from), "to": spell(to), "cost": cost});
        let places = map.places.iter().map(|place| {
            json!({"name": place.name, "class": place.class, "id": place.id, "cell": place.cell, "pixel": place.pixel})
        });
        let description = json!({
            "title": map.title,
            "grid": {
                "width": grid.width(),
                "height": grid.height(),
                "shape": shape_name(grid.shape()),
                "origin": spell(grid.origin()),
                "wrap": Vec::from_iter([Axis::X, Axis::Y, Axis::Z].into_iter().filter(|&axis| grid.wraps(axis))),
                "links": Vec::from_iter(grid.links().map(link)),
            },
            "layers": map.layers,
            "movement": {
                "diagonals": finder.diagonals(),
                "diagonal_cost": finder.diagonal_cost(),
                "size": finder.size(),
                "gravity": finder.gravity(),
            },
            "rules": Vec::from_iter(map.rules().iter().map(|rule| rule.spelled(grid.shape()))),
            "steps": steps,
            "format": map.format,
            "reading": map.reading,
            "choices": map.choices,
            "notes": map.notes,
            "places": Vec::from_iter(places),
        });
        description.to_string()
    }

    /// The values in a layer, or with none, the weights.
    pub fn values(&self, index: usize, layer: Option<usize>) -> Vec<f64> {
        let tiles = self.scenes[index].0.grid.tiles().iter();
        tiles.map(|tile| layer.map_or(tile.weight(), |layer| tile.layer(layer))).collect()
    }
}

#[derive(Deserialize)]
struct Parts {
    /// The scene on an empty grid, with no layers, rules or steps.
    frame: Value,
    layers: Vec<String>,
    rules: Vec<tilepath_maps::BuiltIn>,
    steps: Vec<Value>,
}

/// Writes a scene from its `Parts` in JSON. `values` are the weights, and then each layer.
#[wasm_bindgen(js_name = writeScene)]
pub fn write_scene(parts: &str, values: &[f64]) -> Result<String, JsError> {
    let Parts { frame, layers, rules, steps } = serde_json::from_value(serde_json::from_str(parts)?)?;
    let no_line = |error: Error| JsError::new(&error.cause);
    let Map { title, mut grid, finder, .. } =
        Scene::parse_all(&frame.to_string()).map_err(no_line)?.remove(0).map;
    let (count, mut index) = (grid.tiles().len(), 0);
    grid.edit(grid.bounds(), |_, tile| {
        *tile = MapTile::from(Tile::new(values[index]).unwrap_or(Tile::WALL));
        (0..layers.len()).for_each(|layer| tile.set_layer(layer, values[(layer + 1) * count + index]));
        index += 1;
    });
    let (title, grid, finder) = (title.as_deref(), &grid, &finder);
    let text = Draft { title, grid, layers: &layers, finder, rules: &rules, steps: &steps }.to_scene()?;
    // What is saved must open again.
    Scene::parse_all(&text).map_err(no_line)?;
    Ok(text)
}
