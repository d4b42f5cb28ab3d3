use std::fmt;
use std::path::Path;

use thin_vec::ThinVec;
use tilepath::{Finder, Grid, Terrain, Tile};

use crate::{Error, Scene, movingai, rows, text};

/// A tile from a file: its weight, and its value in each of the map's layers.
#[derive(Clone, Debug, PartialEq)]
pub struct MapTile {
    /// The weight, or a wall.
    pub tile: Tile,
    /// One pointer wide, and free on the many maps that have no layers.
    pub(crate) layers: ThinVec<f64>,
}

impl MapTile {
    /// The tile's value in a layer, by that layer's place in [`Map::layers`]; 0 if it has none.
    pub fn layer(&self, index: usize) -> f64 {
        self.layers.get(index).copied().unwrap_or(0.0)
    }
}

impl From<Tile> for MapTile {
    fn from(tile: Tile) -> Self {
        Self { tile, layers: ThinVec::new() }
    }
}

impl Terrain for MapTile {
    fn weight(&self) -> f64 {
        self.tile.weight()
    }
}

/// The kinds of file that hold a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Rows of `.`, `#` and digits.
    Rows,
    /// A Moving AI `.map`.
    MovingAi,
    /// A Moving AI `.3dmap`.
    #[serde(rename = "movingai_voxel")]
    MovingAiVoxel,
    /// A [`Scene`].
    Scene,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rows => "text rows",
            Self::MovingAi => "Moving AI map",
            Self::MovingAiVoxel => "Moving AI voxel map",
            Self::Scene => "scene",
        })
    }
}

/// A grid from a file, and a finder with the movement and rules that the file gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct Map {
    /// The tiles.
    pub grid: Grid<MapTile>,
    /// The file's mover, or the default one.
    pub finder: Finder<MapTile>,
    /// The names of the layers, sorted.
    pub layers: Vec<String>,
    /// The title, if the file has one.
    pub title: Option<String>,
    /// What the file was read as.
    pub format: Format,
}

impl Map {
    /// Reads a file in any [`Format`], which its content tells. Of a scene it takes the map and the
    /// mover, before any step.
    pub fn read(file: impl AsRef<Path>) -> Result<Self, Error> {
        text::read(file.as_ref(), Self::parse)
    }

    /// Reads text as [`read`](Self::read) does a file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let plain =
            |format, grid, title| Self { grid, finder: Finder::new(), layers: Vec::new(), title, format };
        if text.trim_start().starts_with(['{', '[']) {
            match <[Scene; 1]>::try_from(Scene::parse_all(text)?) {
                Ok([scene]) => Ok(scene.map),
                Err(scenes) => {
                    Err(Error::new(format!("expected one map, but found {} scenes", scenes.len())))
                }
            }
        } else if movingai::is_map(text) {
            Ok(plain(Format::MovingAi, movingai::parse_map(text)?, None))
        } else if movingai::is_voxel_map(text) {
            let grid = movingai::parse_voxels(text, Tile::OPEN.into(), Tile::WALL.into())?;
            Ok(plain(Format::MovingAiVoxel, grid, None))
        } else {
            rows::parse(text).map(|(grid, title)| plain(Format::Rows, grid, title))
        }
    }
}
