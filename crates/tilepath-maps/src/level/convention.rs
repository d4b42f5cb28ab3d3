//! Finds how a level marks its walls and costs, where its own names make that evident.

use std::collections::BTreeSet;

use super::{Kind, Layer, Level, check};
use crate::text::list;
use crate::{Choice, Costs, Error, Reading, Walls};

const SOLID: [&str; 13] = [
    "collision",
    "collide",
    "collider",
    "collidable",
    "solid",
    "blocked",
    "blocking",
    "blocker",
    "obstacle",
    "impassable",
    "unwalkable",
    "issolid",
    "isblocked",
];
const WALL: [&str; 2] = ["wall", "iswall"];
const OPEN: [&str; 4] = ["walkable", "passable", "iswalkable", "ispassable"];
const COST: [&str; 6] = ["cost", "movecost", "movementcost", "pathcost", "walkcost", "travelcost"];

/// Whether a name is one of these, but for case, punctuation, numbers, a plural, a word such as `layer`
/// after it, and Grid Engine's prefix.
fn is_like(name: &str, words: &[&str]) -> bool {
    let name =
        name.strip_prefix("ge_").unwrap_or(name).to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let endings = ["", "s", "layer", "slayer", "map", "mask", "tiles", "objects", "shapes"];
    words.iter().any(|word| name.strip_prefix(word).is_some_and(|rest| endings.contains(&rest)))
}

fn is_solid(name: &str) -> bool {
    is_like(name, &SOLID) || is_like(name, &WALL)
}

/// The reading with its gaps filled, and notes that say how.
pub(super) fn complete(level: &Level, given: &Reading) -> Result<(Reading, Vec<String>), Error> {
    let kinds = level.searched(given).flat_map(Layer::used_kinds);
    let properties: BTreeSet<&String> = kinds.clone().flat_map(|kind| kind.properties.keys()).collect();
    let mut taken = Reading::default();
    if given.walls.is_empty() && !given.legend.0.iter().any(|(_, tile)| tile.is_wall()) {
        let unclear = || check::undecided(level, given, "it is not evident what is a wall");
        taken.walls = walls(level, given, &properties).ok_or_else(unclear)?;
    }
    if given.costs.is_none() {
        let names: Vec<_> = properties.iter().filter(|name| is_like(name, &COST)).collect();
        let on_tiles = |name: &&&String| {
            kinds.clone().any(|kind| kind.value.is_some() && kind.properties.contains_key(**name))
        };
        match names.into_iter().filter(on_tiles).collect::<Vec<_>>()[..] {
            [] => {}
            [name] => taken.costs = Some(Costs::Property((*name).clone())),
            ref names => {
                let costs = names.iter().map(|&name| Costs::Property(name.to_string())).chain([Costs::None]);
                let choices = costs.map(Choice::costs).collect();
                return Err(Error::one_of("it is not evident what things cost; pass one of:", choices));
            }
        }
    }

    let mut notes =
        Vec::from_iter((taken != Reading::default()).then(|| format!("took the evident {taken}")));
    let reading = given.and(&taken);
    if !notes.is_empty() {
        notes.extend(doubts(level, &reading, &properties));
    }
    Ok((reading, notes))
}

fn walls(level: &Level, given: &Reading, properties: &BTreeSet<&String>) -> Option<Vec<Walls>> {
    let layers = level.searched(given);
    let kinds = layers.clone().flat_map(Layer::used_kinds);
    let mut walls = Vec::new();
    for layer in layers.clone() {
        let name = layer.path.iter().rfind(|name| is_like(name, &SOLID));
        if layer.is_int_grid {
            let has_other = layers.clone().any(|layer| layer.path.iter().any(|name| is_solid(name)));
            walls.extend(int_grid(layer, given, has_other)?);
        } else if let Some(name) = name {
            // With no gaps, one of its tiles must stand for open ground.
            if layer.kinds.len() > 1 && layer.values().all(|(_, value)| value != 0) {
                return None;
            }
            walls.push(Walls::Layer(name.clone()));
        }
    }
    let telling: Vec<_> = properties.iter().filter(|name| is_solid(name) || is_like(name, &OPEN)).collect();
    for &&name in &telling {
        // A value such as "top" means something that only the game knows.
        if kinds
            .clone()
            .filter_map(|kind| kind.properties.get(name))
            .any(|value| super::truth(value).is_none())
        {
            return None;
        }
        let value = is_like(name, &OPEN).then(|| "false".to_owned());
        // If only open ground is marked, the rest may or may not be walls.
        if value.is_some() && !kinds.clone().any(|kind| kind.has(name, value.as_deref())) {
            return None;
        }
        walls.push(Walls::Property(name.clone(), value));
    }
    // A property has the last word on its tile, whose shapes may be only a sensor.
    let is_untold = |kind: &Kind| !telling.iter().any(|name| kind.properties.contains_key(**name));
    walls.extend(kinds.clone().any(|kind| kind.has_shapes && is_untold(kind)).then_some(Walls::Shapes));
    if walls.is_empty() {
        // Beside a layer for collisions, one called Walls is only their look.
        let mut named = layers.filter(|layer| layer.name().to_lowercase().contains("wall"));
        let only = named.next().filter(|layer| layer.path.last().is_some_and(|name| is_like(name, &WALL)));
        walls.extend(only.filter(|_| named.next().is_none()).map(|layer| Walls::Layer(layer.name())));
    }
    let mut seen = BTreeSet::new();
    walls.retain(|walls| seen.insert(walls.to_string()));
    (!walls.is_empty()).then_some(walls)
}

/// An IntGrid's walls, or `None` if it holds a value, such as a ladder, that could go either way.
fn int_grid(layer: &Layer, given: &Reading, has_solid_layer: bool) -> Option<Option<Walls>> {
    let is_named = is_solid(&layer.name());
    let is_given = |kind: &&Kind| given.legend.0.iter().any(|(key, _)| kind.is_called(key));
    let values: Vec<_> = layer.kinds.values().filter(|kind| kind.value != Some(0)).collect();
    let (solid, rest): (Vec<_>, Vec<_>) = (values.iter().copied().filter(|kind| !is_given(kind)))
        .partition(|kind| is_solid(&kind.class) || is_named && values.len() == 1);
    if rest.iter().any(|kind| kind.count > 0) && (is_named || !has_solid_layer) {
        return None;
    }
    Some(match solid.len() {
        0 => None,
        all if all == values.len() => Some(Walls::Layer(layer.name())),
        _ => Some(Walls::Values(solid.iter().map(|kind| kind.class.clone()).collect())),
    })
}

/// What a user who didn't choose the reading may not expect of it.
fn doubts(level: &Level, reading: &Reading, properties: &BTreeSet<&String>) -> impl Iterator<Item = String> {
    let is_read = |name: &str| {
        reading.walls.iter().any(|walls| matches!(walls, Walls::Property(read, _) if read == name))
            || matches!(&reading.costs, Some(Costs::Property(read)) if read == name)
    };
    let kinds = level.searched(reading).flat_map(Layer::used_kinds);
    let unread: Vec<_> = (properties.iter())
        .filter(|name| ["colli", "cost", "weight"].iter().any(|part| name.to_lowercase().contains(part)))
        .filter(|name| !is_read(name) && kinds.clone().any(|kind| kind.has(name, None)))
        .collect();
    let hidden: Vec<_> = (level.searched(reading).filter(|layer| layer.is_hidden))
        .filter(|layer| {
            !reading.walls.iter().any(|walls| matches!(walls, Walls::Layer(name) if layer.is_called(name)))
        })
        .filter(|layer| layer.used_kinds().any(|kind| super::paint::is_wall(layer, kind, reading)))
        .map(Layer::name)
        .collect();
    [
        (!unread.is_empty()).then(|| format!("properties not read: {}", list(unread.iter()))),
        (!hidden.is_empty()).then(|| {
            format!("hidden layers that add walls, unless --layer leaves them out: {}", list(hidden.iter()))
        }),
    ]
    .into_iter()
    .flatten()
}
