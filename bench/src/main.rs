//! Times tilepath beside its peers, and checks every answer. A wrong one stops the run.

mod areas;
mod case;
mod edits;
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
    /// The parts to run [default: all but large]
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<Part>,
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
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args = Args::parse();
    let (cases, replays) = match &args.folder {
        Some(folder) => case::read_folder(folder, args.queries.into())?,
        None => (generate::cases(args.queries.into()), Vec::new()),
    };
    for part in Part::value_variants()
        .iter()
        .filter(|part| args.only.is_empty() && **part != Part::Large || args.only.contains(part))
    {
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
            Part::Loading => loading::report(&cases)?,
        }
    }
    Ok(())
}
