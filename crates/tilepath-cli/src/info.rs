use std::io::Write;
use std::path::PathBuf;

use tilepath::{Axis, Diagonals, Gravity, Shape, Terrain};
use tilepath_maps::{Coordinates, Format, Map, shape_name};

use crate::Outcome;
use crate::console::printable;

const AXES: [(Axis, &str); 3] = [(Axis::X, "x"), (Axis::Y, "y"), (Axis::Z, "z")];

#[derive(clap::Args)]
pub struct Args {
    /// Text rows, a Moving AI .map or .3dmap, or a scene
    map: PathBuf,
    /// Print the facts as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Facts<'a> {
    format: Format,
    title: Option<&'a str>,
    shape: &'static str,
    width: usize,
    height: usize,
    depth: usize,
    origin: Coordinates,
    wrap: Vec<&'static str>,
    walls: usize,
    open: usize,
    min_weight: Option<f64>,
    max_weight: Option<f64>,
    links: usize,
    layers: &'a [String],
    diagonals: Diagonals,
    diagonal_cost: f64,
    size: u32,
    gravity: Option<Gravity>,
    rules: Vec<&'a str>,
}

pub fn info(args: &Args, out: &mut impl Write) -> Outcome {
    let map = Map::read(&args.map)?;
    let (grid, finder) = (&map.grid, &map.finder);
    let weights = grid.tiles().iter().filter(|tile| !tile.tile.is_wall()).map(Terrain::weight);
    let open = weights.clone().count();
    let facts = Facts {
        format: map.format,
        title: map.title.as_deref(),
        shape: shape_name(grid.shape()),
        width: grid.width(),
        height: grid.height(),
        depth: grid.depth(),
        origin: Coordinates::new(grid.origin(), grid.shape()),
        wrap: AXES.into_iter().filter(|&(axis, _)| grid.wraps(axis)).map(|(_, name)| name).collect(),
        walls: grid.tiles().len() - open,
        open,
        min_weight: weights.clone().reduce(f64::min),
        max_weight: weights.reduce(f64::max),
        links: grid.links().count(),
        layers: &map.layers,
        diagonals: finder.diagonals(),
        diagonal_cost: finder.diagonal_cost(),
        size: finder.size(),
        gravity: finder.gravity(),
        rules: finder.rules().map(|(_, rule)| rule.name()).collect(),
    };
    if args.json {
        writeln!(out, "{}", printable(serde_json::to_string(&facts).map_err(std::io::Error::from)?))?;
        return Ok(true);
    }

    for (label, value) in lines(&facts, &map) {
        if let Some(value) = value.filter(|value| !value.is_empty()) {
            writeln!(out, "{label:<10} {}", printable(value))?;
        }
    }
    Ok(true)
}

/// Each fact in words, unless there is nothing to say.
fn lines(facts: &Facts<'_>, map: &Map) -> [(&'static str, Option<String>); 14] {
    let Facts { width, height, depth, origin, size, .. } = *facts;
    let shape = map.grid.shape();
    let floors = if shape == Shape::Voxel { format!("×{depth}") } else { String::new() };
    let last =
        Coordinates::new(map.grid.bounds().max().on_floor(map.grid.origin().z + depth as i32 - 1), shape);
    let weights = |(min, max)| if min == max { format!("{min}") } else { format!("{min} to {max}") };
    let gravity = |Gravity { jump, fall, headroom }| format!("jump {jump}, fall {fall}, headroom {headroom}");
    let has_diagonals = !matches!(shape, Shape::Hex(_)) && facts.gravity.is_none();
    [
        ("read as", Some(facts.format.to_string())),
        ("title", facts.title.map(str::to_owned)),
        ("shape", (shape != Shape::Square).then(|| facts.shape.to_owned())),
        ("size", Some(format!("{width}×{height}{floors}, from {origin} to {last}"))),
        ("wrap", Some(facts.wrap.join(", "))),
        ("walls", Some(facts.walls.to_string())),
        ("open", Some(facts.open.to_string())),
        ("weights", facts.min_weight.zip(facts.max_weight).map(weights)),
        ("links", (facts.links > 0).then(|| facts.links.to_string())),
        ("layers", Some(facts.layers.join(", "))),
        (
            "diagonals",
            has_diagonals.then(|| format!("{}, at cost {:.4}", facts.diagonals, facts.diagonal_cost)),
        ),
        ("mover", (size > 1).then(|| format!("{size}×{size}"))),
        ("gravity", facts.gravity.map(gravity)),
        ("rules", Some(facts.rules.join(", "))),
    ]
}
