//! The parts of LDtk's JSON that matter here.

use serde::Deserialize;
use serde_json::Value;

/// A project, or a level's own file, which has only an identifier and layers.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Node {
    pub identifier: String,
    pub defs: Definitions,
    pub worlds: Vec<Node>,
    pub levels: Vec<Node>,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<Instance>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<Definition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    #[serde(default)]
    pub enum_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Definition {
    pub identifier: String,
    #[serde(default)]
    pub int_grid_values: Vec<Named>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<Group>,
}

#[derive(Deserialize)]
pub struct Group {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Named {
    pub group_uid: Option<i64>,
    pub value: Option<u32>,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Instance {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub width: usize,
    #[serde(rename = "__cHei")]
    pub height: usize,
    #[serde(rename = "__gridSize")]
    pub cell: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub left: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub top: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub grid_tiles: Vec<Stamp>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Stamp>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct Stamp {
    pub px: [f64; 2],
    #[serde(rename = "t", default)]
    pub tile: u32,
}

#[derive(Deserialize)]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub class: String,
    #[serde(default)]
    pub iid: String,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__grid")]
    pub cell: [i32; 2],
    #[serde(rename = "__pivot", default)]
    pub pivot: [f64; 2],
    pub px: [i32; 2],
    #[serde(default)]
    pub width: u32,
    #[serde(default)]
    pub height: u32,
    #[serde(rename = "fieldInstances", default)]
    pub fields: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
