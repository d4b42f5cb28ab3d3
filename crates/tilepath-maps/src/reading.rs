//! How to read a map: what is a wall, and what things cost.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tilepath::{Terrain, Tile};

use crate::text::excerpt;
use crate::{Error, Format};

/// What a file leaves unsaid. Each field is the command's option of that name, and parses from the same
/// words. It displays as those options, and serde takes it as an object of those words.
///
/// ```
/// use tilepath_maps::{Map, Reading};
///
/// let reading = Reading { walls: vec!["value:1".parse()?], ..Reading::default() };
/// let map = Map::parse_with("0,1\n0,0\n", &reading)?;
/// assert_eq!(map.finder.find(&map.grid, (0, 0), (1, 1))?.cost(), 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    /// A cell is a wall if any of these says so. With none, the map's evident convention is taken.
    pub walls: Vec<Walls>,
    /// Where weights come from.
    pub costs: Option<Costs>,
    /// Weights for characters, numbers and names.
    pub legend: Legend,
    /// The layers in which properties, shapes and values are sought. With none, all of them.
    pub layers: Vec<String>,
    /// An LDtk level, as `Level` or `World/Level`.
    pub level: Option<String>,
    /// The darkest grey that counts as light; 128 by default.
    pub threshold: Option<u8>,
    /// Reads an image's greys into the layer `height`, from 0 for black to this for white.
    pub heights: Option<f64>,
}

/// A candidate for what a file leaves open, to offer to the user.
///
/// ```
/// use tilepath_maps::{Map, Reading};
///
/// let choices = Map::parse("0,1\n0,0\n").unwrap_err().choices;
/// assert_eq!(choices[1].reading.to_string(), "--walls value:1");
/// Map::parse_with("0,1\n0,0\n", &Reading::default().and(&choices[1].reading))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// A few words for it. They can quote the file.
    pub label: String,
    /// What to [add](Reading::and) to the reading. Several for walls may be added together.
    pub reading: Reading,
}

/// One way of marking walls.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum Walls {
    /// `layer:NAME`: whatever is on a layer, or in a group of layers.
    Layer(String),
    /// `property:NAME` or `property:NAME=VALUE`: whatever has the property true, or at that value.
    Property(String, Option<String>),
    /// `sides:NAME`: a tile with the property `NAME_left`, `NAME_up` or the like can't be entered from that side.
    Sides(String),
    /// `shapes`: tiles that have collision shapes.
    Shapes,
    /// `value:1,3`: cells that hold one of these numbers, characters or names.
    Values(Vec<String>),
    /// `empty`: cells that hold no tile.
    Empty,
    /// `dark`: pixels below the threshold.
    Dark,
    /// `light`: the other pixels.
    Light,
    /// `none`: nothing.
    None,
}

/// One way of giving weights.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum Costs {
    /// `property:NAME`: the number in a property.
    Property(String),
    /// `value`: the number in the cell.
    Value,
    /// `grey:BLACK,WHITE`: from the weight of black evenly to that of white. Plain `grey` is `grey:10,1`.
    Grey(Tile, Tile),
    /// `none`: only the legend gives weights.
    None,
}

/// Weights for what cells hold, such as `~=3,T=wall`. The key `space` stands for a space.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Legend(pub Vec<(String, Tile)>);

/// Whether two spellings are one value, as `1` and `1.0` are.
pub(crate) fn is_same(one: &str, other: &str) -> bool {
    one == other || one.parse::<f64>().is_ok_and(|one| other.parse() == Ok(one))
}

pub(crate) fn weight(text: &str) -> Result<Tile, Error> {
    match text.trim().parse() {
        Ok(weight) => Ok(Tile::new(weight)?),
        Err(_) if text.trim().eq_ignore_ascii_case("wall") => Ok(Tile::WALL),
        Err(_) => Err(Error::new(format!("expected a weight or wall, but found {:?}", excerpt(text)))),
    }
}

fn key(text: &str) -> String {
    let text = if text == " " { text } else { text.trim() };
    if text == "space" { " " } else { text }.to_owned()
}

/// An option with its value, as a shell takes it.
fn flag(name: &str, value: impl fmt::Display) -> String {
    let value = value.to_string();
    if value.chars().all(|symbol| symbol.is_alphanumeric() || "_-.,:=/".contains(symbol)) {
        format!("--{name} {value}")
    } else {
        format!("--{name} '{}'", value.replace('\'', r"'\''"))
    }
}

impl Legend {
    /// The last entry for a value.
    pub(crate) fn get(&self, value: &str) -> Option<Tile> {
        self.0.iter().rfind(|(key, _)| is_same(key, value)).map(|entry| entry.1)
    }
}

impl Choice {
    /// More values than this are no list to choose from.
    pub(crate) const MOST_VALUES: usize = 64;

    pub(crate) fn new(label: impl fmt::Display, reading: Reading) -> Self {
        Self { label: label.to_string(), reading }
    }

    pub(crate) fn walls(walls: Walls) -> Self {
        Self::new(walls.to_string(), Reading { walls: vec![walls], ..Reading::default() })
    }

    pub(crate) fn value(value: impl fmt::Display) -> Self {
        Self::walls(Walls::Values(vec![value.to_string()]))
    }

    pub(crate) fn costs(costs: Costs) -> Self {
        Self::new(format!("costs from {costs}"), Reading { costs: Some(costs), ..Reading::default() })
    }
}

impl Reading {
    /// Both readings at once. Where only one can hold, `other` does.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        fn union<V: Clone + PartialEq>(one: &[V], other: &[V]) -> Vec<V> {
            one.iter().filter(|item| !other.contains(item)).chain(other).cloned().collect()
        }
        Self {
            walls: union(&self.walls, &other.walls),
            costs: other.costs.clone().or_else(|| self.costs.clone()),
            legend: Legend(union(&self.legend.0, &other.legend.0)),
            layers: union(&self.layers, &other.layers),
            level: other.level.clone().or_else(|| self.level.clone()),
            threshold: other.threshold.or(self.threshold),
            heights: other.heights.or(self.heights),
        }
    }

    /// The values that `value:` names as walls.
    pub(crate) fn wall_values(&self) -> impl Iterator<Item = &String> {
        self.walls.iter().flat_map(|walls| if let Walls::Values(values) = walls { &values[..] } else { &[] })
    }

    /// Refuses what this format would have to ignore.
    pub(crate) fn check(&self, format: Format) -> Result<(), Error> {
        let is_level = matches!(format, Format::Tiled | Format::Ldtk);
        let is_image = format == Format::Image;
        let has_values = is_level || matches!(format, Format::Rows | Format::MovingAi);
        let walls = self.walls.iter().map(|walls| match walls {
            Walls::Layer(_) | Walls::Property(..) | Walls::Sides(_) | Walls::Shapes | Walls::Empty => {
                is_level
            }
            Walls::Values(_) => has_values,
            Walls::Dark | Walls::Light => is_image,
            Walls::None => is_level || is_image || format == Format::Rows,
        });
        let costs = self.costs.iter().map(|costs| match costs {
            Costs::Property(_) => is_level,
            Costs::Value => format == Format::Rows || format == Format::Ldtk,
            Costs::Grey(..) => is_image,
            Costs::None => is_level || is_image,
        });
        let fits = walls
            .chain(costs)
            .chain((!self.legend.0.is_empty()).then_some(has_values))
            .chain(self.layers.iter().map(|_| is_level))
            .chain(self.level.iter().map(|_| format == Format::Ldtk))
            .chain(self.threshold.map(|_| is_image))
            .chain(self.heights.map(|_| is_image));
        match self.flags().zip(fits).find(|(_, fits)| !fits) {
            Some((flag, _)) => Err(Error::new(format!("{flag} doesn't apply to this format ({format})"))),
            None => Ok(()),
        }
    }

    fn flags(&self) -> impl Iterator<Item = String> {
        (self.walls.iter().map(|walls| flag("walls", walls)))
            .chain(self.costs.iter().map(|costs| flag("costs", costs)))
            .chain((!self.legend.0.is_empty()).then(|| flag("legend", &self.legend)))
            .chain(self.layers.iter().map(|layer| flag("layer", layer)))
            .chain(self.level.iter().map(|level| flag("level", level)))
            .chain(self.threshold.map(|threshold| flag("threshold", threshold)))
            .chain(self.heights.map(|heights| flag("heights", heights)))
    }
}

impl FromStr for Walls {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (way, rest) = text.split_once(':').unwrap_or((text, ""));
        Ok(match (way.to_lowercase().as_str(), rest.is_empty()) {
            ("layer", false) => Self::Layer(rest.to_owned()),
            ("property", false) => match rest.split_once('=') {
                Some((name, value)) => Self::Property(name.to_owned(), Some(value.to_owned())),
                None => Self::Property(rest.to_owned(), None),
            },
            ("value", false) => Self::Values(rest.split(',').map(key).collect()),
            ("sides", false) => Self::Sides(rest.to_owned()),
            ("shapes", true) => Self::Shapes,
            ("empty", true) => Self::Empty,
            ("dark", true) => Self::Dark,
            ("light", true) => Self::Light,
            ("none", true) => Self::None,
            _ => Err(Error::new(
                "expected layer:NAME, property:NAME, sides:NAME, shapes, value:1,3, empty, dark, light or none",
            ))?,
        })
    }
}

impl FromStr for Costs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (way, rest) = text.split_once(':').unwrap_or((text, ""));
        Ok(match (way.to_lowercase().as_str(), rest.is_empty(), rest.split_once(',')) {
            ("property", false, _) => Self::Property(rest.to_owned()),
            ("value", true, _) => Self::Value,
            ("grey" | "gray", true, _) => Self::Grey(Tile::new(10.0)?, Tile::OPEN),
            ("grey" | "gray", _, Some((black, white))) => Self::Grey(weight(black)?, weight(white)?),
            ("none", true, _) => Self::None,
            _ => Err(Error::new("expected property:NAME, value, grey, grey:BLACK,WHITE or none"))?,
        })
    }
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(mut text: &str) -> Result<Self, Error> {
        let mut entries = Vec::new();
        // A key's first character is taken as it is, so that `,` and `=` can be tiles.
        while let Some(first) = text.chars().next() {
            let (end, _) = (text.match_indices('=').find(|&(at, _)| at >= first.len_utf8()))
                .ok_or_else(|| Error::new("expected tiles with their weights, such as ~=3,T=wall"))?;
            let (value, rest) = text[end + 1..].split_once(',').unwrap_or((&text[end + 1..], ""));
            entries.push((key(&text[..end]), weight(value)?));
            text = rest;
        }
        Ok(Self(entries))
    }
}

/// Lets serde take a type in the words of its option.
macro_rules! as_words {
    ($($name:ty),*) => {$(
        impl TryFrom<String> for $name {
            type Error = Error;

            fn try_from(text: String) -> Result<Self, Error> {
                text.parse()
            }
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

as_words!(Walls, Costs, Legend);

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.flags().collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Display for Walls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layer(name) => write!(f, "layer:{name}"),
            Self::Property(name, None) => write!(f, "property:{name}"),
            Self::Property(name, Some(value)) => write!(f, "property:{name}={value}"),
            Self::Sides(stem) => write!(f, "sides:{stem}"),
            Self::Shapes => f.write_str("shapes"),
            Self::Values(values) => write!(f, "value:{}", values.join(",")),
            Self::Empty => f.write_str("empty"),
            Self::Dark => f.write_str("dark"),
            Self::Light => f.write_str("light"),
            Self::None => f.write_str("none"),
        }
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Property(name) => write!(f, "property:{name}"),
            Self::Value => f.write_str("value"),
            Self::Grey(black, white) => write!(f, "grey:{},{}", black.weight(), white.weight()),
            Self::None => f.write_str("none"),
        }
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |(key, tile): &(String, Tile)| {
            if tile.is_wall() { format!("{key}=wall") } else { format!("{key}={}", tile.weight()) }
        };
        f.write_str(&self.0.iter().map(entry).collect::<Vec<_>>().join(","))
    }
}
