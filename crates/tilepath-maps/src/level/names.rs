//! What people call their walls and costs.

use super::sides;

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

/// Whether a name is one of these, but for case, punctuation, numbers, a plural, a word such as `layer`
/// after it, Grid Engine's prefix, and the property that it is a member of.
fn is_like(name: &str, words: &[&str]) -> bool {
    let name = name.rsplit('.').find(|part| part.contains(char::is_alphabetic)).unwrap_or(name);
    let name =
        name.strip_prefix("ge_").unwrap_or(name).to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let endings = ["", "s", "layer", "slayer", "map", "mask", "tiles", "objects", "shapes"];
    words.iter().any(|word| name.strip_prefix(word).is_some_and(|rest| endings.contains(&rest)))
}

pub(super) fn is_collision(name: &str) -> bool {
    is_like(name, &SOLID)
}

/// Of a layer or a tile, this may tell only how it looks.
pub(super) fn is_wall(name: &str) -> bool {
    is_like(name, &["wall", "iswall"])
}

pub(super) fn is_solid(name: &str) -> bool {
    is_collision(name) || is_wall(name)
}

pub(super) fn is_open(name: &str) -> bool {
    is_like(name, &["walkable", "passable", "iswalkable", "ispassable"])
}

pub(super) fn is_cost(name: &str) -> bool {
    is_like(name, &["cost", "movecost", "movementcost", "pathcost", "walkcost", "travelcost"])
}

/// Whether it lets a mover pass in only some directions.
pub(super) fn is_one_way(name: &str) -> bool {
    sides::stem(name).is_some_and(|stem| is_collision(stem) || is_open(stem))
        || is_like(name, &["oneway", "isoneway", "onewayplatform"])
}

pub(super) fn is_cost_of_side(name: &str) -> bool {
    sides::stem(name).is_some_and(is_cost)
}

/// Whether it may bear on movement, in a way that only the game knows.
pub(super) fn is_suggestive(name: &str) -> bool {
    ["colli", "cost", "weight", "enter_from", "exit_from"]
        .iter()
        .any(|part| name.to_lowercase().contains(part))
}
