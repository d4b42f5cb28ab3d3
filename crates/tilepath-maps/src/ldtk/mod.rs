//! Projects and levels from the LDtk editor.

mod layers;
mod schema;

use std::collections::BTreeSet;

use crate::files::Files;
use crate::level::Level;
use crate::text::{self, list};
use crate::{Choice, Error, Format, Map, Reading};
use layers::Loader;
use schema::Node;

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
    let (mut loader, mut layers) = (Loader::new(&project.defs), Vec::new());
    // LDtk lists the top layer first.
    for instance in instances.iter().rev() {
        let in_layer = |error: Error| in_level(error.within(format!("the layer {:?}: ", instance.name)));
        layers.extend(loader.layers(instance).map_err(in_layer)?);
    }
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
    let called = |is_same: fn(&str, &str) -> bool| -> Vec<_> {
        let names = |(name, level): &(String, &'a Node), wanted| {
            is_same(name, wanted) || is_same(&level.identifier, wanted)
        };
        all.iter().filter(|level| wanted.is_none_or(|wanted| names(level, wanted))).collect()
    };
    let exact = called(str::eq);
    let found = if exact.is_empty() { called(str::eq_ignore_ascii_case) } else { exact };
    let cause = match (&found[..], wanted) {
        ([only], _) => return Ok((*only).clone()),
        ([], None) => return Err(Error::new("the project has no levels")),
        ([], Some(wanted)) => format!("there is no level {wanted:?}"),
        (several, Some(wanted)) => format!("{} levels are called {wanted:?}", several.len()),
        (several, None) => format!("the project has {} levels", several.len()),
    };
    Err(Error::new(format!("{cause}; pass --level with one of: {}", list(all.iter().map(|(name, _)| name)))))
}
