use std::path::{Path, PathBuf};

use thin_vec::ThinVec;
use tilepath::{Cell, Finder, Grid, Terrain, Tile};

use crate::files::Files;
use crate::{BuiltIn, Choice, Error, Format, Frame, Reading, Scene, movingai, rows, text};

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

    /// Sets the tile's value in a [layer](Self::layer).
    pub fn set_layer(&mut self, index: usize, value: f64) {
        // A zero past the end needs no memory.
        if index >= self.layers.len() && value.to_bits() != 0 {
            self.layers.resize(index + 1, 0.0);
        }
        if let Some(place) = self.layers.get_mut(index) {
            *place = value;
        }
    }
}

impl From<Tile> for MapTile {
    fn from(tile: Tile) -> Self {
        Self { tile, layers: ThinVec::new() }
    }
}

impl Terrain for MapTile {
    #[inline]
    fn weight(&self) -> f64 {
        self.tile.weight()
    }
}

/// An object or an entity that stands on a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// An object's name, or an entity's field `name`. It may be empty.
    pub name: String,
    /// An object's class, or an entity's identifier. It may be empty.
    pub class: String,
    /// An object's ID, or an entity's IID.
    pub id: String,
    /// The cell that holds [`pixel`](Self::pixel). It may be off the grid.
    pub cell: Cell,
    /// The centre of an object, the start of a polyline, or the centre of an entity's cell.
    pub pixel: [f64; 2],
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
    /// How it was read: what was asked for, and the evident convention where nothing was.
    pub reading: Reading,
    /// Sentences for the user on what was taken as evident.
    pub notes: Vec<String>,
    /// What could be a wall on a map from an editor, an image or a table of numbers, and the levels of an
    /// LDtk project.
    pub choices: Vec<Choice>,
    /// Where the cells lie among the pixels, for a map from an editor.
    pub frame: Option<Frame>,
    /// The objects or entities.
    pub places: Vec<Place>,
    /// The map's file, and the tilesets, templates or level that were read with it.
    pub files: Vec<PathBuf>,
    /// The file's rules as a scene spells them, which the finder can't tell.
    pub(crate) rules: Vec<BuiltIn>,
}

impl Map {
    pub(crate) fn new(format: Format, grid: Grid<MapTile>) -> Self {
        Self {
            grid,
            finder: Finder::new(),
            layers: Vec::new(),
            title: None,
            format,
            reading: Reading::default(),
            notes: Vec::new(),
            choices: Vec::new(),
            frame: None,
            places: Vec::new(),
            files: Vec::new(),
            rules: Vec::new(),
        }
    }

    /// Reads a file in any [`Format`], which its content tells. Of a scene it takes the map and the
    /// mover, before any step. If it is not evident what is a wall, the error lists the candidates.
    pub fn read(file: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_with(file, &Reading::default())
    }

    /// As [`read`](Self::read), but is told what is a wall and what things cost.
    pub fn read_with(file: impl AsRef<Path>, reading: &Reading) -> Result<Self, Error> {
        let file = file.as_ref();
        let bytes = text::read_bytes(file)?;
        Self::load(&bytes, reading, Files::beside(file)).map_err(|error| error.in_file(file))
    }

    /// Reads a file's content as [`read`](Self::read) does the file. It opens no file.
    pub fn parse(content: &(impl AsRef<[u8]> + ?Sized)) -> Result<Self, Error> {
        Self::parse_with(content, &Reading::default())
    }

    /// As [`parse`](Self::parse), but is told what is a wall and what things cost.
    pub fn parse_with(content: &(impl AsRef<[u8]> + ?Sized), reading: &Reading) -> Result<Self, Error> {
        Self::parse_among(content, reading, &[])
    }

    /// As [`parse_with`](Self::parse_with), with the names and contents of the tilesets, templates and levels
    /// that the map names. A name is a path from the map's folder, or anything that ends as only that path
    /// does, such as the bare name of a file. If one is lacking, [`Error::missing`] names it.
    pub fn parse_among(
        content: &(impl AsRef<[u8]> + ?Sized),
        reading: &Reading,
        siblings: &[(&str, &[u8])],
    ) -> Result<Self, Error> {
        Self::load(content.as_ref(), reading, Files::among(siblings))
    }

    /// The places with this name; failing that, those of this class; failing that, the one with this ID,
    /// which may follow a `#`. Case matters only if some place has the exact spelling.
    pub fn places_called(&self, name: &str) -> Vec<&Place> {
        let tests: [&dyn Fn(&Place) -> bool; 5] = [
            &|place| place.name == name,
            &|place| place.class == name,
            &|place| place.name.to_lowercase() == name.to_lowercase(),
            &|place| place.class.to_lowercase() == name.to_lowercase(),
            &|place| place.id == name.trim_start_matches('#'),
        ];
        let found = tests.map(|test| self.places.iter().filter(|place| test(place)).collect::<Vec<_>>());
        found.into_iter().find(|places| !name.is_empty() && !places.is_empty()).unwrap_or_default()
    }

    #[cfg_attr(not(any(feature = "tiled", feature = "ldtk")), allow(unused_mut))]
    fn load(bytes: &[u8], reading: &Reading, mut files: Files<'_>) -> Result<Self, Error> {
        let is_image = Format::is_image(bytes);
        let text = &*if is_image { "".into() } else { text::decode(bytes)? };
        let format = if is_image { Format::Image } else { Format::of(text) };
        if bytes.is_empty() {
            return Err(Error::new("the file holds no map"));
        }
        reading.check(format)?;
        let map = match format {
            Format::Rows => rows::parse(text, reading)?,
            Format::MovingAi => Self {
                reading: reading.clone(),
                ..Self::new(format, movingai::parse_map_with(text, reading)?)
            },
            Format::MovingAiVoxel => {
                Self::new(format, movingai::parse_voxels(text, Tile::OPEN.into(), Tile::WALL.into())?)
            }
            Format::Scene => match <[Scene; 1]>::try_from(Scene::parse_all(text)?) {
                Ok([scene]) => scene.map,
                Err(scenes) => {
                    Err(Error::new(format!("expected one map, but found {} scenes", scenes.len())))?
                }
            },
            #[cfg(feature = "tiled")]
            Format::Tiled => crate::tiled::parse(text, reading, &mut files)?,
            #[cfg(feature = "ldtk")]
            Format::Ldtk => crate::ldtk::parse(text, reading, &mut files)?,
            #[cfg(feature = "image")]
            Format::Image => {
                crate::image::parse(if is_image { bytes } else { text.trim_start().as_bytes() }, reading)?
            }
            #[allow(unreachable_patterns, reason = "it is reached when a feature is off")]
            _ => Err(Error::new(format!(
                "tilepath-maps was built without the feature for this format ({format})"
            )))?,
        };
        Ok(Self { files: files.read, ..map })
    }
}
