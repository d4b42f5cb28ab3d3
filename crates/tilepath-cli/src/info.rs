use std::io::Write;

use tilepath::{Axis, Diagonals, Gravity, Rect, Shape, Terrain};
use tilepath_maps::{Coordinates, Format, Map, shape_name};

use crate::console::{self, printable};
use crate::source::Source;
use crate::{Outcome, spot};

const AXES: [(Axis, &str); 3] = [(Axis::X, "x"), (Axis::Y, "y"), (Axis::Z, "z")];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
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
    /// The options that say what is a wall and what things cost, whether given or taken as evident.
    read_with: String,
    notes: &'a [String],
    places: Vec<Place<'a>>,
}

#[derive(serde::Serialize)]
struct Place<'a> {
    name: &'a str,
    class: &'a str,
    id: &'a str,
    cell: Coordinates,
    pixel: [f64; 2],
}

pub fn info(args: &Args, out: &mut impl Write) -> Outcome {
    let map = args.source.read()?;
    let (grid, finder) = (&map.grid, &map.finder);
    let weights = grid.tiles().iter().filter(|tile| !tile.tile.is_wall()).map(Terrain::weight);
    let open = weights.clone().count();
    let area = map.frame.map_or(grid.bounds(), |frame| frame.tiles());
    let places = map.places.iter().map(|tilepath_maps::Place { name, class, id, cell, pixel, .. }| Place {
        name,
        class,
        id,
        cell: spot::spell(&map, *cell),
        pixel: *pixel,
    });
    let facts = Facts {
        format: map.format,
        title: map.title.as_deref(),
        shape: spot::staggered(&map).map_or(shape_name(grid.shape()), |_| "staggered"),
        width: area.width(),
        height: area.height(),
        depth: grid.depth(),
        origin: Coordinates::new(area.min().on_floor(grid.origin().z), grid.shape()),
        wrap: AXES.into_iter().filter(|&(axis, _)| grid.wraps(axis)).map(|(_, name)| name).collect(),
        walls: area.width() * area.height() * grid.depth() - open,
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
        read_with: map.reading.to_string(),
        notes: &map.notes,
        places: places.collect(),
    };
    if args.json {
        writeln!(out, "{}", printable(serde_json::to_string(&facts).map_err(std::io::Error::from)?))?;
        return Ok(true);
    }

    for (label, value) in lines(&facts, &map, area) {
        if let Some(value) = value.filter(|value| !value.is_empty()) {
            writeln!(out, "{label:<10} {}", printable(value))?;
        }
    }
    Ok(true)
}

/// Each fact in words, unless there is nothing to say.
fn lines(facts: &Facts<'_>, map: &Map, area: Rect) -> [(&'static str, Option<String>); 16] {
    let Facts { width, height, depth, origin, size, .. } = *facts;
    let shape = map.grid.shape();
    let floors = if shape == Shape::Voxel { format!("×{depth}") } else { String::new() };
    let last = Coordinates::new(area.max().on_floor(map.grid.origin().z + depth as i32 - 1), shape);
    let weights = |(min, max)| if min == max { format!("{min}") } else { format!("{min} to {max}") };
    let gravity = |Gravity { jump, fall, headroom }| format!("jump {jump}, fall {fall}, headroom {headroom}");
    let has_diagonals = !matches!(shape, Shape::Hex(_)) && facts.gravity.is_none();
    let rules = facts.rules.chunk_by(PartialEq::eq).map(|run| match run.len() {
        1 => run[0].to_owned(),
        many => format!("{} ×{many}", run[0]),
    });
    [
        ("read as", Some(facts.format.to_string())),
        ("read with", Some(facts.read_with.clone())),
        ("title", facts.title.map(str::to_owned)),
        ("shape", (facts.shape != shape_name(Shape::Square)).then(|| facts.shape.to_owned())),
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
        ("rules", Some(rules.collect::<Vec<_>>().join(", "))),
        ("places", Some(console::list(spot::names(map).iter()))),
    ]
}
