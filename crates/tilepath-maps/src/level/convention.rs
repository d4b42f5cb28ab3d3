//! Finds how a level marks its walls and costs, where its own names make that evident.

use std::collections::BTreeSet;

use super::{Kind, Layer, Level, check, names, paint, sides, truth};
use crate::text::list;
use crate::{Choice, Costs, Error, Reading, Walls};

/// Its manual says what its properties for one side mean. Those of other games could mean the way out, or the
/// way that the mover heads.
const GRID_ENGINE: &str = "ge_collide";

/// The reading with its gaps filled, and notes that say how.
pub(super) fn complete(level: &Level, given: &Reading) -> Result<(Reading, Vec<String>), Error> {
    let kinds = level.searched(given).flat_map(Layer::used_kinds);
    let in_force: BTreeSet<&String> = kinds.flat_map(Kind::true_properties).collect();
    let mut taken = Reading::default();
    if given.walls.is_empty() && !given.legend.0.iter().any(|(_, tile)| tile.is_wall()) {
        let unclear =
            |why: &str| check::undecided(level, given, format!("{why}it is not evident what is a wall"));
        let is_known = |name: &str| level.frame.is_orthogonal() && sides::stem(name) == Some(GRID_ENGINE);
        let (known, unknown): (Vec<&String>, _) =
            in_force.iter().filter(|name| names::is_one_way(name)).partition(|name| is_known(name));
        if let Some(name) = unknown.first() {
            return Err(unclear(&format!("the property {name:?} holds in only some directions, so ")));
        }
        taken.walls = walls(level, given).ok_or_else(|| unclear(""))?;
        taken.walls.extend(known.first().map(|_| Walls::Sides(GRID_ENGINE.into())));
    }
    if given.costs.is_none() {
        taken.costs = costs(level, given, &in_force)?;
    }

    let (reading, is_taken) = (given.and(&taken), taken != Reading::default());
    let unread = in_force.into_iter().filter(|name| {
        (names::is_one_way(name) || is_taken && names::is_suggestive(name)) && !is_read(name, &reading)
    });
    let notes = [
        is_taken.then(|| format!("took the evident {taken}")),
        note("properties not read", unread),
        note(
            "hidden layers that add walls, unless --layer leaves them out",
            hidden(level, &reading).filter(|_| is_taken),
        ),
    ];
    Ok((reading, notes.into_iter().flatten().collect()))
}

fn note(label: &str, items: impl Iterator<Item = impl std::fmt::Display>) -> Option<String> {
    let mut items = items.peekable();
    items.peek().is_some().then(|| format!("{label}: {}", list(items)))
}

fn is_read(name: &str, reading: &Reading) -> bool {
    matches!(&reading.costs, Some(Costs::Property(read)) if read == name)
        || reading.walls.iter().any(|walls| match walls {
            Walls::Property(read, _) => read == name,
            Walls::Sides(stem) => sides::stem(name) == Some(stem),
            _ => false,
        })
}

/// The hidden layers that add walls without being named.
fn hidden<'a>(level: &'a Level, reading: &'a Reading) -> impl Iterator<Item = String> {
    (level.searched(reading).filter(|layer| layer.is_hidden && !layer.is_all_wall(reading)))
        .filter(|layer| layer.used_kinds().any(|kind| paint::is_marked(kind, reading)))
        .map(Layer::name)
}

fn costs(level: &Level, given: &Reading, in_force: &BTreeSet<&String>) -> Result<Option<Costs>, Error> {
    let tiles = level.searched(given).flat_map(Layer::used_kinds).filter(|kind| kind.value.is_some());
    let on_tiles: BTreeSet<_> = tiles.flat_map(|kind| kind.properties.keys()).collect();
    let of_side = in_force.iter().copied().find(|name| names::is_cost_of_side(name));
    let all = on_tiles.into_iter().filter(|name| names::is_cost(name)).chain(of_side);
    let mut all: Vec<_> = all.cloned().map(Costs::Property).collect();
    let why = match of_side {
        Some(name) => format!("a weight holds in every direction and {name:?} in only one, so "),
        None if all.len() > 1 => String::new(),
        None => return Ok(all.pop()),
    };
    let choices = all.into_iter().chain([Costs::None]).map(Choice::costs).collect();
    Err(Error::one_of(&format!("{why}it is not evident what things cost; pass one of:"), choices))
}

fn walls(level: &Level, given: &Reading) -> Option<Vec<Walls>> {
    let layers = level.searched(given);
    let has_solid_layer = layers.clone().flat_map(Layer::names).any(|name| names::is_solid(name));
    let (mut walls, mut classes) = (Vec::new(), BTreeSet::new());
    for layer in layers.clone() {
        if layer.is_int_grid {
            walls.extend(int_grid(layer, given, has_solid_layer)?);
        } else if let Some(name) = layer.names().rfind(|name| names::is_collision(name)) {
            // With no gaps, one of its tiles must stand for open ground.
            let (area, tiles) = (layer.frame.unwrap_or(level.frame).tiles(), layer.kinds.values());
            if tiles.len() > 1 && tiles.map(|kind| kind.count).sum::<usize>() >= area.width() * area.height()
            {
                return None;
            }
            walls.push(Walls::Layer(name.clone()));
        } else {
            for kind in layer.used_kinds() {
                let is_solid = if kind.value.is_some() { names::is_collision } else { names::is_solid };
                classes.extend(kind.names().filter(|name| is_solid(name)));
            }
        }
    }
    walls.extend((!classes.is_empty()).then(|| Walls::Values(classes.into_iter().cloned().collect())));
    walls.extend(properties(layers.clone().flat_map(Layer::used_kinds))?);
    if walls.is_empty() {
        // Beside a layer for collisions, one called Walls is only their look.
        let mut named = layers.filter(|layer| layer.name().to_lowercase().contains("wall"));
        let only = named.next().filter(|layer| layer.path.last().is_some_and(|name| names::is_wall(name)));
        walls.extend(only.filter(|_| named.next().is_none()).map(|layer| Walls::Layer(layer.name())));
    }
    let mut seen = BTreeSet::new();
    walls.retain(|walls| seen.insert(walls.to_string()));
    (!walls.is_empty()).then_some(walls)
}

/// The walls that properties and collision shapes mark, or `None` if a property could go either way.
fn properties<'a>(kinds: impl Iterator<Item = &'a Kind> + Clone) -> Option<Vec<Walls>> {
    let all = kinds.clone().flat_map(|kind| &kind.properties);
    let mut telling: BTreeSet<_> = all.clone().map(|(name, _)| name).collect();
    telling.retain(|name| names::is_solid(name) || names::is_open(name));
    let mut denied = BTreeSet::new();
    for (name, value) in all.filter(|(name, _)| telling.contains(name)) {
        // A value such as "top" means something that only the game knows.
        denied.extend((!truth(value)?).then_some(name));
    }
    let way = |&name: &&String| match names::is_open(name) {
        // If only open ground is marked, the rest may or may not be walls.
        true => denied.contains(name).then(|| Walls::Property(name.clone(), Some("false".into()))),
        false => Some(Walls::Property(name.clone(), None)),
    };
    // A property has the last word on its tile, whose shapes may be only a sensor.
    let is_untold = |kind: &&Kind| !kind.properties.keys().any(|name| telling.contains(name));
    let shapes = kinds.filter(|kind| kind.has_shapes).find(is_untold).map(|_| Some(Walls::Shapes));
    telling.iter().map(way).chain(shapes).collect()
}

/// An IntGrid's walls, or `None` if it holds a value, such as a ladder, that could go either way.
fn int_grid(layer: &Layer, given: &Reading, has_solid_layer: bool) -> Option<Option<Walls>> {
    let is_named = names::is_solid(&layer.name());
    let is_given = |kind: &&Kind| given.legend.0.iter().any(|(key, _)| kind.is_called(key));
    let solid_name = |kind: &Kind| kind.names().find(|name| names::is_solid(name)).cloned();
    let values: Vec<_> = layer.kinds.values().filter(|kind| kind.value != Some(0)).collect();
    let (solid, rest): (Vec<_>, Vec<_>) = (values.iter().copied().filter(|kind| !is_given(kind)))
        .partition(|kind| solid_name(kind).is_some() || is_named && values.len() == 1);
    if rest.iter().any(|kind| kind.count > 0) && (is_named || !has_solid_layer) {
        return None;
    }
    let names: BTreeSet<_> = solid.iter().filter_map(|kind| solid_name(kind)).collect();
    Some(match solid.len() {
        0 => None,
        all if all == values.len() => Some(Walls::Layer(layer.name())),
        _ => Some(Walls::Values(names.into_iter().collect())),
    })
}
