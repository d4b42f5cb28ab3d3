//! What Tiled's and LDtk's files have in common: layers of tiles and objects, which a [`Reading`] turns
//! into walls and weights.

mod check;
mod convention;
mod names;
mod outline;
mod paint;
mod sides;
mod size;

use std::collections::{BTreeMap, BTreeSet};

use kurbo::Point;
use serde_json::Value;
use tilepath::{Cell, Rect};

use crate::reading::is_same;
use crate::text::excerpt;
use crate::{Error, Format, Frame, Map, Place, Reading, Walls};
pub(crate) use outline::Outline;
pub(crate) use size::{Unpacked, property_bytes};

pub(crate) type Properties = BTreeMap<String, String>;

pub(crate) struct Level {
    pub format: Format,
    pub frame: Frame,
    /// The lowest first.
    pub layers: Vec<Layer>,
    /// The properties in the tilesets, which the level need not use.
    pub spare_properties: BTreeSet<String>,
}

#[derive(Default)]
pub(crate) struct Layer {
    /// The groups that it is in, and then its name.
    pub path: Vec<String>,
    /// Its class, and those of its groups.
    pub classes: Vec<String>,
    pub is_hidden: bool,
    pub is_int_grid: bool,
    /// In LDtk, each layer has a grid of its own.
    pub frame: Option<Frame>,
    /// Rectangles of values, row by row; 0 is empty.
    pub patches: Vec<(Rect, Vec<u32>)>,
    /// What the values stand for.
    pub kinds: BTreeMap<u32, Kind>,
    pub objects: Vec<Object>,
}

/// What a tile or an object is.
#[derive(Clone, Default)]
pub(crate) struct Kind {
    /// The number that `value:` and a legend know it by.
    pub value: Option<u32>,
    /// Its class, or the name of an IntGrid value.
    pub class: String,
    /// In LDtk, the tags of a tile or an entity, or the group of an IntGrid value.
    pub tags: Vec<String>,
    pub properties: Properties,
    pub has_shapes: bool,
    /// How often its layer uses it.
    pub count: usize,
}

pub(crate) struct Object {
    pub name: String,
    pub id: String,
    pub kind: Kind,
    /// The pixel that stands for it, if it is a place.
    pub anchor: Option<Point>,
    /// In pixels.
    pub outlines: Vec<Outline>,
}

impl Level {
    pub fn into_map(self, given: &Reading) -> Result<Map, Error> {
        check::reading(&self, given)?;
        let (reading, notes) = convention::complete(&self, given)?;
        let map = paint::map(&self, &reading)?;
        let frame = map.frame.unwrap_or(self.frame);
        let place = |object: &Object| {
            let pixel = object.anchor.map(|at| [at.x, at.y])?;
            let (name, class, id) = (object.name.clone(), object.kind.class.clone(), object.id.clone());
            Some(Place { name, class, id, pixel, cell: frame.cell_at(pixel) })
        };
        let places = self.layers.iter().flat_map(|layer| &layer.objects).filter_map(place).collect();
        let choices = check::choices(&self, &Reading::default());
        Ok(Map { reading, notes, choices, places, ..map })
    }

    /// The layers in which properties, shapes and values are sought.
    fn searched<'a>(&'a self, reading: &'a Reading) -> impl Iterator<Item = &'a Layer> + Clone {
        self.layers.iter().filter(|layer| layer.is_searched(reading))
    }
}

impl Layer {
    fn name(&self) -> String {
        self.path.join("/")
    }

    /// Whether a name is the layer's or that of a group around it, with or without the groups before it,
    /// or the class of either.
    fn is_called(&self, name: &str) -> bool {
        format!("/{}/", self.name()).to_lowercase().contains(&format!("/{name}/").to_lowercase())
            || self.classes.iter().any(|class| class.eq_ignore_ascii_case(name))
    }

    fn names(&self) -> impl DoubleEndedIterator<Item = &String> {
        self.classes.iter().chain(&self.path)
    }

    fn is_all_wall(&self, reading: &Reading) -> bool {
        reading.walls.iter().any(|walls| matches!(walls, Walls::Layer(name) if self.is_called(name)))
    }

    fn is_searched(&self, reading: &Reading) -> bool {
        reading.layers.is_empty() || reading.layers.iter().any(|name| self.is_called(name))
    }

    fn all_kinds(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.kinds.values().chain(self.objects.iter().map(|object| &object.kind))
    }

    /// The kinds that stand somewhere on the layer.
    fn used_kinds(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.all_kinds().filter(|kind| kind.count > 0 && kind.value != Some(0))
    }

    fn is_used(&self) -> bool {
        self.used_kinds().next().is_some()
    }

    fn values(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.patches.iter().flat_map(|(area, values)| area.cells().zip(values.iter().copied()))
    }
}

impl Kind {
    /// An IntGrid value's number and name.
    fn label(&self) -> String {
        format!("{} {}", self.value.unwrap_or(0), self.class).trim_end().to_owned()
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        [&self.class].into_iter().chain(&self.tags).filter(|name| !name.is_empty())
    }

    /// The properties that are true, or any other value than false and 0.
    fn true_properties(&self) -> impl Iterator<Item = &String> {
        let is_false = |value: &str| truth(value) == Some(false) || value.parse() == Ok(0.0);
        self.properties.iter().filter(move |(_, value)| !is_false(value)).map(|(name, _)| name)
    }

    fn is_called(&self, key: &str) -> bool {
        self.names().any(|name| name.eq_ignore_ascii_case(key))
            || self.value.is_some_and(|value| key.parse() == Ok(value))
    }

    /// Whether a property has this value or, with none given, is true.
    fn has(&self, name: &str, wanted: Option<&str>) -> bool {
        self.properties.get(name).is_some_and(|value| match wanted {
            Some(wanted) => {
                is_same(value, wanted) || truth(value).is_some_and(|value| truth(wanted) == Some(value))
            }
            None => truth(value).unwrap_or_else(|| value.parse::<f64>().is_ok_and(|number| number != 0.0)),
        })
    }
}

fn truth(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// Adds a property from JSON. The members of a class are added too, as `NAME.MEMBER`.
pub(crate) fn add_property(properties: &mut Properties, name: String, value: Value) {
    let text = match value {
        Value::String(text) => text,
        Value::Object(members) => {
            for (member, value) in members {
                add_property(properties, member_name(&name, &member), value);
            }
            String::new()
        }
        other => other.to_string(),
    };
    properties.insert(name, text);
}

pub(crate) fn member_name(owner: &str, member: &str) -> String {
    // Each member repeats its owner's name, which must not be long enough to fill the memory that way.
    format!("{}.{member}", excerpt(owner))
}
