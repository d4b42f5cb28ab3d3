//! Map files and scenes.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use pyo3::prelude::*;
use serde_json::{Value, json};
use tilepath::Tile;
use tilepath_maps::{Draft, Frame, Place, Reading, Scene};

use crate::convert::{Any, Number, Tuple, invalid};
use crate::finder::Finder;
use crate::grid::{Grid, Tiles};
use crate::request::engine;
use crate::rule::Rule;

/// A file's path, or its content.
#[derive(FromPyObject)]
pub enum Source {
    File(PathBuf),
    Content((Vec<u8>,)),
}

/// The keywords of `Map.read`, in the words of the command's options.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Keywords {
    walls: Vec<String>,
    costs: Option<String>,
    legend: Vec<(String, Number<f64>)>,
    layers: Vec<String>,
    level: Option<String>,
    threshold: Option<i64>,
    heights: Option<f64>,
}

fn parsed<V: FromStr<Err: Display>>(keyword: &str, text: &str) -> PyResult<V> {
    text.parse().map_err(|cause| invalid(format!("{keyword}={text:?}: {cause}")))
}

impl Keywords {
    fn reading(self) -> PyResult<Reading> {
        let entry = |(key, Number(weight))| Ok((key, Tile::new(weight).map_err(invalid)?));
        let threshold = self.threshold.map(u8::try_from).transpose();
        Ok(Reading {
            walls: self.walls.iter().map(|walls| parsed("walls", walls)).collect::<PyResult<_>>()?,
            costs: self.costs.map(|costs| parsed("costs", &costs)).transpose()?,
            legend: tilepath_maps::Legend(self.legend.into_iter().map(entry).collect::<PyResult<_>>()?),
            layers: self.layers,
            level: self.level,
            threshold: threshold.map_err(|_| invalid("a threshold is from 0 to 255"))?,
            heights: self.heights,
        })
    }
}

#[pyclass(frozen, module = "tilepath._native")]
pub struct Map {
    #[pyo3(get)]
    grid: Py<Grid>,
    /// All the rest as JSON, but for the places.
    #[pyo3(get)]
    details: String,
    /// Its grid has been taken out.
    map: tilepath_maps::Map,
}

/// The fields of Python's `Place`.
type PlaceFields<'a, 'py> = (&'a str, &'a str, &'a str, Tuple<'py>, (f64, f64));

impl Map {
    fn new(py: Python<'_>, mut map: tilepath_maps::Map, steps: Vec<Value>) -> PyResult<Self> {
        let tiles = std::mem::replace(
            &mut map.grid,
            Tiles::from_vec(1, 1, vec![Tile::OPEN.into()]).map_err(invalid)?,
        );
        let finder = &map.finder;
        let details = json!({
            "title": map.title,
            "format": map.format,
            "notes": map.notes,
            "files": map.files.iter().map(|file| file.to_string_lossy()).collect::<Vec<_>>(),
            "movement": {"diagonals": finder.diagonals(), "diagonal_cost": finder.diagonal_cost(), "size": finder.size()},
            "gravity": finder.gravity(),
            "rules": map.rules(),
            "steps": steps,
        });
        Ok(Self {
            grid: Py::new(py, Grid::new(tiles, map.layers.clone()))?,
            details: details.to_string(),
            map,
        })
    }

    fn frame(&self) -> PyResult<&Frame> {
        self.map.frame.as_ref().ok_or_else(|| invalid("only a map from an editor has pixels"))
    }
}

#[pymethods]
impl Map {
    #[new]
    fn read(py: Python<'_>, source: Source, keywords: Keywords) -> PyResult<Self> {
        let reading = keywords.reading()?;
        let map = py.detach(|| match source {
            Source::File(file) => tilepath_maps::Map::read_with(file, &reading),
            Source::Content((bytes,)) => tilepath_maps::Map::parse_with(&bytes, &reading),
        });
        Self::new(py, map.map_err(invalid)?, Vec::new())
    }

    /// All of them, or those called `name`.
    fn places<'py>(&self, py: Python<'py>, name: Option<&str>) -> PyResult<Vec<PlaceFields<'_, 'py>>> {
        let places =
            name.map_or_else(|| self.map.places.iter().collect(), |name| self.map.places_called(name));
        let extent = self.grid.get().extent;
        let fields = places.into_iter().map(|Place { name, class, id, cell, pixel, .. }| {
            Ok((&**name, &**class, &**id, extent.tuple(py, *cell)?, (*pixel).into()))
        });
        fields.collect()
    }

    fn centre(&self, cell: &Any<'_>) -> PyResult<(f64, f64)> {
        Ok(self.frame()?.centre(self.grid.get().extent.cell(cell)?).into())
    }

    fn cell_at(&self, pixel: [Number<f64>; 2]) -> PyResult<(i32, i32)> {
        Ok(self.frame()?.cell_at(pixel.map(|number| number.0)).into())
    }
}

#[pyfunction]
pub fn read_scenes(py: Python<'_>, source: Source) -> PyResult<Vec<Map>> {
    let scenes = py.detach(|| match source {
        Source::File(file) => Scene::read_all(file),
        Source::Content((bytes,)) => Scene::parse_all(&bytes),
    });
    let map = |scene: Scene| {
        let steps = scene.steps().collect();
        Map::new(py, scene.map, steps)
    };
    scenes.map_err(invalid)?.into_iter().map(map).collect()
}

/// `steps` is a JSON array.
#[pyfunction]
pub fn write_scene(
    py: Python<'_>,
    title: Option<&str>,
    finder: &Finder,
    rules: Vec<Rule>,
    steps: &str,
) -> PyResult<String> {
    let spell = |Rule { built_in, rule, .. }| {
        built_in.ok_or_else(|| {
            invalid(format!("a scene holds only built-in rules, and {:?} is not one", rule.name()))
        })
    };
    let rules = &rules.into_iter().map(spell).collect::<PyResult<Vec<_>>>()?;
    let steps = &serde_json::from_str::<Vec<Value>>(steps).map_err(invalid)?;
    let (grid, state) = (finder.grid.get().state.read(py)?, finder.state.read(py)?);
    let draft = Draft { title, grid: &grid.tiles, layers: &grid.layers, finder: &state.mover, rules, steps };
    py.detach(|| draft.to_scene()).map_err(invalid)
}

/// Each question's answer as JSON, and how it differs from what is expected.
#[pyfunction]
pub fn play_scene(
    py: Python<'_>,
    text: &str,
    engine_name: Option<&str>,
) -> PyResult<Vec<(String, Vec<String>)>> {
    let (engine, scenes) = (engine_name.map(engine).transpose()?, Scene::parse_all(text).map_err(invalid)?);
    let (mut outcomes, mut played) = (scenes.into_iter().flat_map(|scene| scene.play(engine)), Vec::new());
    while let Some(outcome) = py.detach(|| outcomes.next()) {
        let outcome = outcome.map_err(|error| invalid(error.cause))?;
        played.push((outcome.answer.to_string(), outcome.mismatches));
        py.check_signals()?;
    }
    Ok(played)
}
