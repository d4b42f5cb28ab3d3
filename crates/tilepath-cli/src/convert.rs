use std::io::Write;
use std::path::PathBuf;

use crate::source::Source;
use crate::{Outcome, console, spot};

#[derive(clap::Args)]
pub struct Args {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "SCENE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
}

pub fn convert(args: &Args, out: &mut impl Write) -> Outcome {
    let map = args.source.read()?;
    if spot::staggered(&map).is_some() {
        console::note(
            "note: a scene can't be staggered, so it holds the grid turned by 45°, with other coordinates",
        );
    }
    match &args.output {
        Some(file) => map.save_scene(file)?,
        None => map.to_scene()?.lines().try_for_each(|line| writeln!(out, "{}", console::printable(line)))?,
    }
    Ok(true)
}
