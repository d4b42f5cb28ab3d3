//! The `tilepath` command.

mod chokepoints;
mod console;
mod convert;
mod draw;
mod explain;
mod field;
mod find;
mod info;
mod options;
mod range;
mod report;
mod run;
mod scen;
mod sketch;
mod source;
mod spot;
mod values;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// On a large map, most of a command's time would go to faulting in small pages. This asks for huge ones.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Finds cheapest paths on tile maps.
///
/// Exit status: 0 for success, 1 for no path or a wrong answer, 2 for bad input.
#[derive(Parser)]
#[command(name = "tilepath", version)]
enum Command {
    /// Find one path, and draw it
    Find(find::Args),
    /// Show the cells that can be reached for a budget
    Range(range::Args),
    /// Show the cost and the next step from every cell to the cheapest goal
    Field(field::Args),
    /// Show where a wall would cut a start off from every goal
    Chokepoints(chokepoints::Args),
    /// Play a file of scenes: one line of JSON for each question
    Run(run::Args),
    /// Solve a Moving AI scenario, and check every length
    Scen(scen::Args),
    /// Say what a map file holds, and how it was read
    Info(info::Args),
    /// Write a map of any format as a scene
    Convert(convert::Args),
}

/// What stops a command.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    File(#[from] tilepath_maps::Error),
    #[error(transparent)]
    Setting(#[from] tilepath::Error),
    #[error("{}: {cause}", file.display())]
    Query { file: PathBuf, cause: tilepath::NoPath },
    #[error("{}: {cause}", file.display())]
    Unfit { file: PathBuf, cause: String },
    #[error("can't write the result: {0}")]
    Output(#[from] io::Error),
}

/// Whether all went well: a path was found, or every answer was right.
type Outcome = Result<bool, Failure>;

fn main() -> ExitCode {
    // Past a limit on the size of files, a write then fails and is cleaned up, where it would end the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let out = &mut console::Results(anstream::stdout().lock());
    let outcome = match Command::parse() {
        Command::Find(args) => find::find(&args, out),
        Command::Range(args) => range::range(&args, out),
        Command::Field(args) => field::field(&args, out),
        Command::Chokepoints(args) => chokepoints::chokepoints(&args, out),
        Command::Run(args) => run::run(&args, out),
        Command::Scen(args) => scen::scen(&args, out),
        Command::Info(args) => info::info(&args, out),
        Command::Convert(args) => convert::convert(&args, out),
    };
    match outcome.and_then(|is_good| Ok(out.flush().map(|()| is_good)?)) {
        Ok(is_good) => ExitCode::from(u8::from(!is_good)),
        Err(failure) => {
            console::note(format_args!("error: {failure}"));
            ExitCode::from(2)
        }
    }
}
