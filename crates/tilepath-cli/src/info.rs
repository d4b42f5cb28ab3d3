use std::io::Write;
use std::path::PathBuf;

use tilepath::{Cell, Diagonals, Terrain};
use tilepath_maps::{Format, Map};

use crate::Outcome;
use crate::console::printable;

#[derive(clap::Args)]
pub struct Args {
    /// Text rows, a Moving AI .map, or a scene
    map: PathBuf,
    /// Print the facts as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Facts<'a> {
    format: Format,
    title: Option<&'a str>,
    width: usize,
    height: usize,
    origin: Cell,
    walls: usize,
    open: usize,
    min_weight: Option<f64>,
    max_weight: Option<f64>,
    layers: &'a [String],
    diagonals: Diagonals,
    diagonal_cost: f64,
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
        width: grid.width(),
        height: grid.height(),
        origin: grid.origin(),
        walls: grid.tiles().len() - open,
        open,
        min_weight: weights.clone().reduce(f64::min),
        max_weight: weights.reduce(f64::max),
        layers: &map.layers,
        diagonals: finder.diagonals(),
        diagonal_cost: finder.diagonal_cost(),
        rules: finder.rules().map(|(_, rule)| rule.name()).collect(),
    };
    if args.json {
        writeln!(out, "{}", printable(serde_json::to_string(&facts).map_err(std::io::Error::from)?))?;
        return Ok(true);
    }

    let weights = facts.min_weight.zip(facts.max_weight);
    let lines = [
        ("read as", facts.format.to_string()),
        ("title", facts.title.unwrap_or_default().to_owned()),
        (
            "size",
            format!("{}×{}, from {} to {}", facts.width, facts.height, facts.origin, grid.bounds().max()),
        ),
        ("walls", facts.walls.to_string()),
        ("open", open.to_string()),
        (
            "weights",
            weights
                .map(|(min, max)| if min == max { format!("{min}") } else { format!("{min} to {max}") })
                .unwrap_or_default(),
        ),
        ("layers", facts.layers.join(", ")),
        ("diagonals", format!("{}, at cost {:.4}", facts.diagonals, facts.diagonal_cost)),
        ("rules", facts.rules.join(", ")),
    ];
    for (label, value) in lines.iter().filter(|(_, value)| !value.is_empty()) {
        writeln!(out, "{label:<10} {}", printable(value))?;
    }
    Ok(true)
}
