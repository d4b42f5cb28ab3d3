//! The parts of Tiled's files that matter here, under the keys of its JSON. XML is read into the same.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::level::{Properties, add_property};

#[derive(Deserialize)]
pub struct Map {
    pub orientation: String,
    pub width: usize,
    pub height: usize,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub hexsidelength: Option<u32>,
    pub staggeraxis: Option<String>,
    pub staggerindex: Option<String>,
    pub skewx: Option<i32>,
    pub skewy: Option<i32>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub name: String,
    pub class: String,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
    pub encoding: String,
    pub compression: String,
    pub width: Option<usize>,
    pub height: Option<usize>,
    #[serde(deserialize_with = "data")]
    pub data: Option<String>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    /// Where it starts in an XML file, in bytes.
    #[serde(skip)]
    pub start: Option<usize>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    #[serde(deserialize_with = "data")]
    pub data: Option<String>,
}

/// What an object leaves out may come from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// What Tiled 1.9 calls the type.
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub template: Option<String>,
    pub ellipse: bool,
    pub capsule: bool,
    pub text: Option<Value>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub tilecount: Option<u32>,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tileoffset: Point,
    pub objectalignment: String,
    pub tilerendersize: String,
    #[serde(deserialize_with = "tiles")]
    pub tiles: BTreeMap<u32, Tile>,
    /// Where the tiles' properties were before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, BTreeMap<String, Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
    pub objectgroup: Option<Shapes>,
}

#[derive(Deserialize)]
pub struct Shapes {
    #[serde(default)]
    pub objects: Vec<Object>,
}

/// Tiled 1.2 turned several objects into lists.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of tiles or properties as Tiled writes it")]
enum Collection<Entry, Old> {
    List(Vec<Entry>),
    Keyed(BTreeMap<String, Old>),
}

#[derive(Deserialize)]
struct Property {
    name: String,
    #[serde(default)]
    value: Value,
}

fn properties<'de, D: Deserializer<'de>>(json: D) -> Result<Properties, D::Error> {
    let all: Vec<_> = match Collection::<Property, Value>::deserialize(json)? {
        Collection::List(all) => all.into_iter().map(|one| (one.name, one.value)).collect(),
        Collection::Keyed(all) => all.into_iter().collect(),
    };
    let mut properties = Properties::new();
    all.into_iter().for_each(|(name, value)| add_property(&mut properties, name, value));
    Ok(properties)
}

fn tiles<'de, D: Deserializer<'de>>(json: D) -> Result<BTreeMap<u32, Tile>, D::Error> {
    match Collection::<Tile, Tile>::deserialize(json)? {
        Collection::List(all) => Ok(all.into_iter().map(|tile| (tile.id, tile)).collect()),
        Collection::Keyed(all) => all
            .into_iter()
            .map(|(id, tile)| Ok((id.parse().map_err(serde::de::Error::custom)?, tile)))
            .collect(),
    }
}

/// Tiles as XML would hold them: without its brackets, a list is CSV.
fn data<'de, D: Deserializer<'de>>(json: D) -> Result<Option<String>, D::Error> {
    let text = <&RawValue>::deserialize(json)?.get();
    match text.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
        Some(list) => Ok(Some(list.to_owned())),
        None => serde_json::from_str(text)
            .map_err(|_| serde::de::Error::custom("expected a list of tiles, or text")),
    }
}
