//! The kinds of map file, and how to tell them apart.

use std::collections::HashMap;
use std::fmt;

use serde::de::IgnoredAny;

use crate::movingai;

/// The kinds of file that hold a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Rows of characters or numbers, as plain text or CSV.
    Rows,
    /// A Moving AI `.map`.
    MovingAi,
    /// A Moving AI `.3dmap`.
    #[serde(rename = "movingai_voxel")]
    MovingAiVoxel,
    /// A [`Scene`](crate::Scene).
    Scene,
    /// A Tiled map, in XML or JSON. It needs the feature `tiled`.
    Tiled,
    /// An LDtk project or level. It needs the feature `ldtk`.
    Ldtk,
    /// A PNG or PGM image. It needs the feature `image`.
    Image,
}

impl Format {
    pub(crate) fn is_image(bytes: &[u8]) -> bool {
        matches!(bytes, [0x89, b'P', b'N', b'G', ..] | [b'P', b'2' | b'5', b' ' | b'\t' | b'\r' | b'\n', ..])
    }

    pub(crate) fn of(text: &str) -> Self {
        let start = text.trim_start();
        if start.starts_with(['{', '[']) {
            // The reader of scenes tells what is wrong with JSON that doesn't parse.
            let keys: HashMap<String, IgnoredAny> = serde_json::from_str(text).unwrap_or_default();
            let has_any = |names: &[&str]| names.iter().any(|&name| keys.contains_key(name));
            match () {
                () if has_any(&["grid"]) => Self::Scene,
                () if has_any(&["orientation", "tilewidth"]) => Self::Tiled,
                () if has_any(&["jsonVersion", "layerInstances"]) => Self::Ldtk,
                () => Self::Scene,
            }
        } else if ["<?xml", "<!", "<map", "<tileset"].iter().any(|tag| start.starts_with(tag)) {
            Self::Tiled
        } else if Self::is_image(start.as_bytes()) {
            Self::Image
        } else if movingai::is_map(text) {
            Self::MovingAi
        } else if movingai::is_voxel_map(text) {
            Self::MovingAiVoxel
        } else {
            Self::Rows
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rows => "text rows",
            Self::MovingAi => "Moving AI map",
            Self::MovingAiVoxel => "Moving AI voxel map",
            Self::Scene => "scene",
            Self::Tiled => "Tiled map",
            Self::Ldtk => "LDtk level",
            Self::Image => "image",
        })
    }
}
