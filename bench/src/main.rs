//! Times tilepath beside its peers, and checks every answer. A wrong one stops the run.

mod areas;
mod case;
mod edits;
mod everywhere;
mod frames;
mod generate;
mod loading;
mod peers;
mod prepared;
mod report;
mod rules;
mod setup;
mod speed;
mod worlds;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

/// Times tilepath beside its peers on one thread, and prints tables in Markdown.
#[derive(Parser)]
struct Args {
    /// A folder of Moving AI .scen and .map files, searched through; without it, maps are generated
    folder: Option<PathBuf>,
    /// The most queries for each map, evenly spread over its file
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u16).range(1..))]
    queries: u16,
    /// The parts to run [default: all but large and everywhere]
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<Part>,
    /// For everywhere: only the tasks whose names hold this
    #[arg(long, default_value = "", hide_default_value = true)]
    task: String,
    /// For everywhere: the sides of the maps
    #[arg(long, value_delimiter = ',', default_values_t = everywhere::SIDES, value_parser = clap::value_parser!(i32).range(32..))]
    sides: Vec<i32>,
    /// For everywhere: a binding's name, and the command that plays a scene through it
    #[arg(long, value_name = "NAME=COMMAND", value_parser = player)]
    player: Vec<(String, String)>,
}

fn player(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, command)| (name.into(), command.into())).ok_or("there is no =")
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Queries, beside the pathfinding crate
    Speed,
    /// The other diagonal modes, beside the grid_pathfinding crate
    Modes,
    /// Rules on a request
    Rules,
    /// Set-up time, memory and allocations
    Setup,
    /// Short queries, edits and sealed goals, on small and large maps
    Edits,
    /// Slices, and the queue
    Frames,
    /// Fields and chokepoints
    Fields,
    /// Repairs and ranges, on small and large maps
    Areas,
    /// Many goals
    Goals,
    /// Large movers, hexes and turn costs
    Worlds,
    /// Voxels
    Voxels,
    /// Finders with an index
    Prepared,
    /// An index for 4096×4096, which takes minutes and 4 GB
    Large,
    /// Reading files, and a first path
    Loading,
    /// Every feature and hard case through every interface, which takes minutes
    Everywhere,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args = Args::parse();
    let (cases, replays) = match &args.folder {
        Some(folder) => case::read_folder(folder, args.queries.into())?,
        None => (generate::cases(args.queries.into()), Vec::new()),
    };
    for part in Part::value_variants().iter().filter(|part| {
        args.only.is_empty() && !matches!(part, Part::Large | Part::Everywhere) || args.only.contains(part)
    }) {
        match part {
            Part::Speed => speed::queries(&cases),
            Part::Modes => speed::modes(&cases),
            Part::Rules => rules::report(&cases),
            Part::Setup => setup::report(&cases),
            Part::Edits => edits::report(&replays),
            Part::Frames => frames::report(&cases, args.queries.into()),
            Part::Fields => areas::fields(&cases),
            Part::Areas => areas::local(),
            Part::Goals => areas::goals(&cases),
            Part::Worlds => worlds::flat(&cases),
            Part::Prepared => prepared::report(&cases),
            Part::Large => prepared::large(args.queries.into()),
            Part::Voxels => worlds::voxels(args.queries.into()),
            Part::Everywhere => everywhere::report(&args.task, &args.sides, &args.player)?,
            Part::Loading => loading::report(&cases)?,
        }
    }
    Ok(())
}
