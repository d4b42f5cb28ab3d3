//! A map's file, and the options that say how to read it.

use std::path::PathBuf;

use tilepath_maps::{Costs, Error, Legend, Map, Reading, Walls};

use crate::console;

const HEADING: &str = "Reading the map";

#[derive(clap::Args)]
pub struct Source {
    /// A Tiled or LDtk file, a PNG or PGM image, CSV or text rows, a Moving AI .map or .3dmap, or a scene
    pub map: PathBuf,
    /// What is a wall: layer:NAME, property:NAME, sides:NAME, shapes, value:1,3, empty, dark, light or none;
    /// may be repeated [default: what the map makes evident]
    #[arg(long, value_name = "WAY", help_heading = HEADING)]
    walls: Vec<Walls>,
    /// Where weights come from: property:NAME, value, grey, grey:BLACK,WHITE or none
    #[arg(long, value_name = "WAY", help_heading = HEADING)]
    costs: Option<Costs>,
    /// Weights for characters, numbers or names, such as '~=3,T=wall'; may be repeated
    #[arg(long, value_name = "TILE=WEIGHT,...", allow_hyphen_values = true, help_heading = HEADING)]
    legend: Vec<Legend>,
    /// Seek properties, shapes and values only in this layer or group; may be repeated
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    layer: Vec<String>,
    /// The level of an LDtk project, as LEVEL or WORLD/LEVEL
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    level: Option<String>,
    /// In an image, greys below this are dark; from 0 to 255 [default: 128]
    #[arg(long, value_name = "GREY", help_heading = HEADING)]
    threshold: Option<u8>,
    /// Read an image's greys as heights, from 0 for black to this for white
    #[arg(long, value_name = "WHITE", allow_negative_numbers = true, help_heading = HEADING)]
    heights: Option<f64>,
}

impl Source {
    /// Reads the map, and says on standard error what was taken as evident.
    pub fn read(&self) -> Result<Map, Error> {
        let reading = Reading {
            walls: self.walls.clone(),
            costs: self.costs.clone(),
            legend: Legend(self.legend.iter().flat_map(|legend| legend.0.clone()).collect()),
            layers: self.layer.clone(),
            level: self.level.clone(),
            threshold: self.threshold,
            heights: self.heights,
        };
        let map = Map::read_with(&self.map, &reading)?;
        map.notes.iter().for_each(|note| console::note(format_args!("note: {note}")));
        Ok(map)
    }
}
