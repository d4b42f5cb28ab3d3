//! Projects and levels from the LDtk editor.

use std::collections::BTreeSet;

use kurbo::{Affine, Point};
use serde::Deserialize;
use serde_json::Value;
use tilepath::{Rect, limits};

use crate::files::Files;
use crate::level::{Kind, Layer, Level, Object, Outline, Properties, property_text};
use crate::text::{self, list};
use crate::{Choice, Error, Format, Frame, Map, Reading};

/// A project, or a level's own file, which has only an identifier and layers.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    identifier: String,
    defs: Definitions,
    worlds: Vec<Node>,
    levels: Vec<Node>,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Instance>>,
}

#[derive(Default, Deserialize)]
struct Definitions {
    layers: Vec<Definition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Definition {
    identifier: String,
    #[serde(default)]
    int_grid_values: Vec<Named>,
}

#[derive(Deserialize)]
struct Named {
    value: Option<u32>,
    identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Instance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: usize,
    #[serde(rename = "__cHei")]
    height: usize,
    #[serde(rename = "__gridSize")]
    cell: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    left: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    top: f64,
    visible: Option<bool>,
    #[serde(default)]
    int_grid_csv: Vec<u32>,
    #[serde(default)]
    grid_tiles: Vec<Stamp>,
    #[serde(default)]
    auto_layer_tiles: Vec<Stamp>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Stamp {
    px: [f64; 2],
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    class: String,
    #[serde(default)]
    iid: String,
    #[serde(rename = "__grid")]
    cell: [i32; 2],
    #[serde(rename = "__pivot", default)]
    pivot: [f64; 2],
    px: [i32; 2],
    #[serde(default)]
    width: u32,
    #[serde(default)]
    height: u32,
    #[serde(rename = "fieldInstances", default)]
    fields: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value", default)]
    value: Value,
}

pub(crate) fn parse(text: &str, reading: &Reading, files: &mut Files<'_>) -> Result<Map, Error> {
    let project: Node = text::json(text)?;
    let levels = levels(&project);
    let choice = |(name, _): &(String, _)| {
        Choice::new(name, Reading { level: Some(name.clone()), ..Reading::default() })
    };
    let choices: Vec<_> = levels.iter().map(choice).collect();
    let (name, level) =
        choose(&levels, reading.level.as_deref()).map_err(|error| error.with_choices(choices.clone()))?;
    let external: Option<Node> = match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(file)) => Some(files.parse("level", file, text::json)?),
        _ => None,
    };
    let in_level = |error: Error| error.within(format!("in the level {name}, "));
    let instances = external.as_ref().unwrap_or(level).layer_instances.as_deref().unwrap_or_default();
    let mut cells = 0;
    // LDtk lists the top layer first.
    let layers = instances.iter().rev().map(|instance| {
        layer(instance, &project.defs, &mut cells)
            .map_err(|error| error.within(format!("the layer {:?}: ", instance.name)))
    });
    let layers: Vec<Layer> = layers.collect::<Result<_, _>>().map_err(in_level)?;
    let main = layers.iter().find(|layer| layer.is_int_grid).or(layers.first());
    let frame =
        main.and_then(|layer| layer.frame).ok_or_else(|| in_level(Error::new("there are no layers")))?;
    let level = Level { format: Format::Ldtk, frame, layers, spare_properties: BTreeSet::new() };
    let map = level.into_map(reading).map_err(in_level)?;
    Ok(Map { title: Some(name), choices: [map.choices, choices].concat(), ..map })
}

/// Each level with its full name.
fn levels(project: &Node) -> Vec<(String, &Node)> {
    let alone = project.layer_instances.is_some().then_some(project);
    let plain = alone.into_iter().chain(&project.levels).map(|level| (level.identifier.clone(), level));
    let in_worlds = project.worlds.iter().flat_map(|world| {
        world.levels.iter().map(move |level| (format!("{}/{}", world.identifier, level.identifier), level))
    });
    plain.chain(in_worlds).collect()
}

/// The level that is wanted, or the only one.
fn choose<'a>(all: &[(String, &'a Node)], wanted: Option<&str>) -> Result<(String, &'a Node), Error> {
    let is_wanted = |(name, level): &&(String, &Node)| {
        wanted.is_none_or(|wanted| {
            [name, &level.identifier].iter().any(|name| name.eq_ignore_ascii_case(wanted))
        })
    };
    let cause = match (&all.iter().filter(is_wanted).collect::<Vec<_>>()[..], wanted) {
        ([only], _) => return Ok((*only).clone()),
        ([], None) => return Err(Error::new("the project has no levels")),
        ([], Some(wanted)) => format!("there is no level {wanted:?}"),
        (several, Some(wanted)) => format!("{} levels are called {wanted:?}", several.len()),
        (several, None) => format!("the project has {} levels", several.len()),
    };
    Err(Error::new(format!("{cause}; pass --level with one of: {}", list(all.iter().map(|(name, _)| name)))))
}

/// `cells` counts those of all layers so far, since a layer of tiles states a size that it need not fill.
fn layer(instance: &Instance, definitions: &Definitions, cells: &mut usize) -> Result<Layer, Error> {
    let Instance { width, height, left, top, .. } = *instance;
    limits::check_size(width, height)?;
    *cells += width * height;
    crate::level::check_tiles(*cells)?;
    let (area, size) =
        (Rect::new((0, 0), (width as i32 - 1, height as i32 - 1)), f64::from(instance.cell.get()));
    let frame = Frame::squares(Affine::new([size, 0.0, 0.0, size, left, top]), area);
    let mut layer = Layer {
        path: vec![instance.name.clone()],
        is_hidden: instance.visible == Some(false),
        is_int_grid: instance.kind == "IntGrid",
        frame: Some(frame),
        objects: instance.entity_instances.iter().map(|one| entity(one, &frame, (left, top))).collect(),
        ..Layer::default()
    };
    if layer.is_int_grid {
        let values = instance.int_grid_csv.clone();
        if values.len() != width * height {
            let (count, found) = (width * height, values.len());
            return Err(Error::new(format!(
                "{width}×{height} takes {count} values, but intGridCsv holds {found}"
            )));
        }
        let definition = definitions.layers.iter().find(|layer| layer.identifier == instance.name);
        for (place, named) in (1..).zip(definition.iter().flat_map(|layer| &layer.int_grid_values)) {
            let (value, class) = (named.value.unwrap_or(place), named.identifier.clone().unwrap_or_default());
            layer.kinds.insert(value, Kind { value: Some(value), class, ..Kind::default() });
        }
        for &value in &values {
            layer
                .kinds
                .entry(value)
                .or_insert_with(|| Kind { value: Some(value), ..Kind::default() })
                .count += 1;
        }
        layer.patches.push((area, values));
    } else if let count @ 1.. = instance.grid_tiles.len() + instance.auto_layer_tiles.len() {
        let mut values = vec![0; width * height];
        for Stamp { px: [x, y] } in instance.grid_tiles.iter().chain(&instance.auto_layer_tiles) {
            let cell = frame.cell_at([left + x + size / 2.0, top + y + size / 2.0]);
            if area.contains(cell) {
                values[cell.y as usize * width + cell.x as usize] = 1;
            }
        }
        layer.kinds.insert(1, Kind { count, ..Kind::default() });
        layer.patches.push((area, values));
    }
    Ok(layer)
}

fn entity(entity: &Entity, frame: &Frame, (left, top): (f64, f64)) -> Object {
    let (width, height) = (f64::from(entity.width), f64::from(entity.height));
    let ([x, y], [across, down]) = (entity.px.map(f64::from), entity.pivot);
    let corner = Point::new(left + x - across * width, top + y - down * height);
    let fields = entity.fields.iter().filter(|field| !field.value.is_null());
    let properties: Properties =
        fields.map(|field| (field.name.clone(), property_text(field.value.clone()))).collect();
    let name =
        properties.iter().find(|(key, _)| key.eq_ignore_ascii_case("name")).map(|(_, name)| name.clone());
    Object {
        name: name.unwrap_or_default(),
        id: entity.iid.clone(),
        kind: Kind { class: entity.class.clone(), properties, count: 1, ..Kind::default() },
        // The cell that the editor shows for it. Its pivot is often on the edge of the floor below.
        anchor: Some(frame.point(entity.cell.into())),
        outlines: vec![Outline::of(kurbo::Rect::from_origin_size(corner, (width, height)))],
    }
}
