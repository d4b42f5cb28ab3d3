//! Refuses a reading that names what the level lacks, and lists what the level has.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::{Kind, Layer, Level, names, sides};
use crate::text::list;
use crate::{Choice, Costs, Error, Reading, Walls};

pub(super) fn reading(level: &Level, reading: &Reading) -> Result<(), Error> {
    let kinds = level.searched(reading).flat_map(Layer::all_kinds);
    let properties = kinds.clone().flat_map(|kind| kind.properties.keys()).chain(&level.spare_properties);
    let layer = |name: &String| {
        if level.layers.iter().any(|layer| layer.is_called(name)) {
            return Ok(());
        }
        let known = list(level.layers.iter().map(|layer| format!("{:?}", layer.name())));
        Err(Error::new(format!("there is no layer {name:?}; the layers are {known}")))
    };
    let property = |name: &String| {
        let known: BTreeSet<_> = properties.clone().collect();
        if known.contains(name) {
            return Ok(());
        }
        let known = list(known.iter().map(|name| format!("{name:?}")));
        Err(Error::new(format!("nothing has a property {name:?}; the properties are {known}")))
    };
    let lacks = |what: String| undecided(level, reading, what);
    let is_known = |key: &String| kinds.clone().any(|kind| kind.is_called(key));

    reading.layers.iter().try_for_each(layer)?;
    for walls in &reading.walls {
        match walls {
            Walls::Layer(name) => layer(name)?,
            Walls::Property(name, _) => property(name)?,
            Walls::Sides(_) if !level.frame.is_orthogonal() => {
                return Err(Error::new("--walls sides applies only to an orthogonal map"));
            }
            Walls::Sides(stem) if !properties.clone().any(|name| sides::stem(name) == Some(stem)) => {
                return Err(lacks(format!("nothing has a property such as \"{stem}_left\"")));
            }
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
        let choice = |grid: &&Layer| {
            Choice::new(grid.name(), Reading { layers: vec![grid.name()], ..Reading::default() })
        };
        let choices = grids.iter().map(choice).collect();
        return Err(Error::one_of("each IntGrid numbers its own values, so add one of", choices));
    }
    Ok(())
}

/// An error that goes on to list what could be a wall.
pub(super) fn undecided(level: &Level, reading: &Reading, cause: impl Display) -> Error {
    let (choices, mut flags) = (choices(level, reading), Vec::new());
    for layer in level.searched(reading).filter(|layer| layer.is_int_grid && layer.is_used()) {
        let scope = Reading { layers: scope(level, layer), ..Reading::default() };
        let values = list(layer.used_kinds().map(Kind::label));
        flags.push(format!("{scope} --walls value:N,N ({} holds {values})", layer.name()).trim().to_owned());
    }
    // Numbers are told together, and nothing comes last.
    let is_told_apart = |reading: &&Reading| {
        reading.walls != [Walls::None] && reading.wall_values().all(|value| value.parse::<u32>().is_err())
    };
    flags.extend(choices.iter().map(|choice| &choice.reading).filter(is_told_apart).map(Reading::to_string));
    let tiles = tiles(level, reading);
    flags.extend(tiles.first().map(|_| format!("--walls value:N,N (the tiles are {})", list(tiles.iter()))));
    flags.push("--walls none".into());
    Error::new(format!("{cause}; pass one or more of: {}", list(flags.iter()))).with_choices(choices)
}

/// What could be a wall on this level, the likeliest first.
pub(super) fn choices(level: &Level, reading: &Reading) -> Vec<Choice> {
    let kinds = level.searched(reading).flat_map(Layer::used_kinds);
    let (grids, others): (Vec<_>, Vec<_>) =
        level.searched(reading).filter(|layer| layer.is_used()).partition(|layer| layer.is_int_grid);
    let mut choices = Vec::new();
    for layer in &grids {
        for kind in layer.used_kinds().take(Choice::MOST_VALUES) {
            let walls = Choice::value(kind.value.unwrap_or(0)).reading;
            let label = format!("{}: {}", layer.name(), kind.label());
            choices.push(Choice::new(label, Reading { layers: scope(level, layer), ..walls }));
        }
    }
    let properties: BTreeSet<_> = (kinds.clone())
        .flat_map(|kind| kind.properties.iter().filter(|(_, value)| *value == "true").map(|(name, _)| name))
        .collect();
    let is_side = |name: &&String| level.frame.is_orthogonal() && names::is_one_way(name);
    let stems: BTreeSet<_> =
        properties.iter().copied().filter(is_side).filter_map(|name| sides::stem(name)).collect();
    let classes: BTreeSet<_> =
        others.iter().flat_map(|layer| layer.used_kinds()).flat_map(Kind::names).collect();
    let ways = (properties.iter().map(|&name| Walls::Property(name.clone(), None)))
        .chain(stems.into_iter().map(|stem| Walls::Sides(stem.into())))
        .chain(kinds.clone().any(|kind| kind.has_shapes).then_some(Walls::Shapes))
        .chain(grids.iter().chain(&others).map(|layer| Walls::Layer(layer.name())));
    choices.extend(ways.map(Choice::walls));
    choices.extend(classes.into_iter().take(Choice::MOST_VALUES).map(Choice::value));
    let tiles = Some(tiles(level, reading)).filter(|tiles| tiles.len() <= Choice::MOST_VALUES);
    choices.extend(tiles.into_iter().flatten().map(Choice::value));
    choices.push(Choice::walls(Walls::None));
    choices
}

/// The layers to name along with an IntGrid's numbers.
fn scope(level: &Level, grid: &Layer) -> Vec<String> {
    Vec::from_iter(level.layers.iter().filter(|layer| layer.is_int_grid).nth(1).map(|_| grid.name()))
}

/// The numbers of the tiles in use.
fn tiles(level: &Level, reading: &Reading) -> BTreeSet<u32> {
    let layers = level.searched(reading).filter(|layer| !layer.is_int_grid);
    layers.flat_map(Layer::used_kinds).filter_map(|kind| kind.value).collect()
}
