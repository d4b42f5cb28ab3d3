//! What Tiled's and LDtk's files have in common: layers of tiles and objects, which a [`Reading`] turns
//! into walls and weights.

mod check;
mod convention;
mod outline;
mod paint;

use std::collections::{BTreeMap, BTreeSet};

use kurbo::Point;
use tilepath::{Cell, Rect};

use crate::reading::is_same;
use crate::{Error, Format, Frame, Map, Place, Reading};
pub(crate) use outline::Outline;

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

/// Checks the number of tiles in all of a level's layers, since a small file can unpack to any number.
pub(crate) fn check_tiles(count: usize) -> Result<(), Error> {
    const MOST: usize = 2 * tilepath::limits::MAX_CELLS;
    if count > MOST {
        Err(Error::new(format!("the layers are past the limit of {MOST} tiles in all")))
    } else {
        Ok(())
    }
}

impl Level {
    pub fn into_map(self, given: &Reading) -> Result<Map, Error> {
        check::names(&self, given)?;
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

    /// Whether a name is the layer's or that of a group around it, with or without the groups before it.
    fn is_called(&self, name: &str) -> bool {
        format!("/{}/", self.name()).to_lowercase().contains(&format!("/{name}/").to_lowercase())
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

    fn is_called(&self, key: &str) -> bool {
        !key.is_empty() && self.class.eq_ignore_ascii_case(key)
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

/// A JSON value as the text of a property.
pub(crate) fn property_text(value: serde_json::Value) -> String {
    if let serde_json::Value::String(text) = value { text } else { value.to_string() }
}
