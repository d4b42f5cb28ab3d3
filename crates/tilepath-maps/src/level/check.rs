//! Refuses a reading that names what the level lacks, and lists what the level has.

use std::collections::BTreeSet;

use super::{Kind, Layer, Level};
use crate::reading::flag;
use crate::text::list;
use crate::{Costs, Error, Reading, Walls};

pub(super) fn names(level: &Level, reading: &Reading) -> Result<(), Error> {
    let kinds = level.searched(reading).flat_map(Layer::all_kinds);
    let layer = |name: &String| {
        if level.layers.iter().any(|layer| layer.is_called(name)) {
            return Ok(());
        }
        let known = list(level.layers.iter().map(|layer| format!("{:?}", layer.name())));
        Err(Error::new(format!("there is no layer {name:?}; the layers are {known}")))
    };
    let property = |name: &String| {
        let known: BTreeSet<_> =
            kinds.clone().flat_map(|kind| kind.properties.keys()).chain(&level.spare_properties).collect();
        if known.contains(name) {
            return Ok(());
        }
        let known = list(known.iter().map(|name| format!("{name:?}")));
        Err(Error::new(format!("nothing has a property {name:?}; the properties are {known}")))
    };
    let lacks = |what: String| Error::new(format!("{what}; {}", candidates(level, reading)));
    let is_known = |key: &String| kinds.clone().any(|kind| kind.is_called(key));

    reading.layers.iter().try_for_each(layer)?;
    for walls in &reading.walls {
        match walls {
            Walls::Layer(name) => layer(name)?,
            Walls::Property(name, _) => property(name)?,
            Walls::Shapes if !kinds.clone().any(|kind| kind.has_shapes) => {
                return Err(lacks("no tile on the map has collision shapes".into()));
            }
            Walls::Values(values) if !values.iter().any(is_known) => {
                return Err(lacks(format!("nothing on the map has the value {}", values.join(" or "))));
            }
            _ => {}
        }
    }
    if let Some(Costs::Property(name)) = &reading.costs {
        property(name)?;
    }
    let keys = reading.wall_values().chain(reading.legend.0.iter().map(|entry| &entry.0));
    let (numbers, names): (Vec<_>, Vec<_>) = keys.partition(|key| key.parse::<u32>().is_ok());
    if let Some(name) = names.into_iter().find(|name| !is_known(name)) {
        return Err(lacks(format!("nothing on the map is called {name:?}")));
    }
    let grids: Vec<_> = level.searched(reading).filter(|layer| layer.is_int_grid).collect();
    if (!numbers.is_empty() || reading.costs == Some(Costs::Value))
        && grids.len() > 1
        && reading.layers.is_empty()
    {
        let flags = list(grids.iter().map(|layer| flag("layer", layer.name())));
        return Err(Error::new(format!("each IntGrid numbers its own values, so add one of {flags}")));
    }
    Ok(())
}

/// The options that would mark walls on this level.
pub(super) fn candidates(level: &Level, reading: &Reading) -> String {
    let kinds = level.searched(reading).flat_map(Layer::used_kinds);
    let (grids, others): (Vec<_>, Vec<_>) = (level.searched(reading))
        .filter(|layer| layer.used_kinds().next().is_some())
        .partition(|layer| layer.is_int_grid);
    let label = |kind: &Kind| format!("{} {}", kind.value.unwrap_or(0), kind.class).trim_end().to_owned();
    let mut flags = Vec::new();
    for layer in &grids {
        let is_alone = level.layers.iter().filter(|layer| layer.is_int_grid).count() == 1;
        let scope = if is_alone { String::new() } else { flag("layer", layer.name()) + " " };
        let values = list(layer.used_kinds().map(label));
        flags.push(format!("{scope}--walls value:N,N ({} holds {values})", layer.name()));
    }
    let properties: BTreeSet<_> = (kinds.clone())
        .flat_map(|kind| kind.properties.iter().filter(|(_, value)| *value == "true").map(|(name, _)| name))
        .collect();
    flags.extend(properties.into_iter().map(|name| flag("walls", Walls::Property(name.clone(), None))));
    flags.extend(kinds.clone().any(|kind| kind.has_shapes).then(|| flag("walls", Walls::Shapes)));
    flags.extend(grids.iter().chain(&others).map(|layer| flag("walls", Walls::Layer(layer.name()))));
    let tiles: BTreeSet<_> =
        others.iter().flat_map(|layer| layer.used_kinds()).filter_map(|kind| kind.value).collect();
    if !tiles.is_empty() {
        flags.push(format!("--walls value:N,N (the tiles are {})", list(tiles.iter())));
    }
    flags.push(flag("walls", Walls::None));
    format!("pass one or more of: {}", list(flags.iter()))
}
