use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use tilepath_maps::Scene;

use crate::Outcome;
use crate::console;
use crate::values::EngineChoice;

#[derive(clap::Args)]
pub struct Args {
    /// A file of one or more scenes
    scene: PathBuf,
    /// How to search
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: EngineChoice,
    /// Answer as in a game's loop, N units of work a tick; paths go through the request queue
    #[arg(long, value_name = "N", value_parser = slice, allow_negative_numbers = true)]
    slice: Option<NonZeroU64>,
}

fn slice(text: &str) -> Result<NonZeroU64, &'static str> {
    text.trim()
        .parse()
        .map_err(|_| "expected a whole number of 1 or more, since a tick without work gets nowhere")
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let scenes = Scene::read_all(&args.scene)?;
    let progress = console::progress(scenes.iter().map(Scene::question_count).sum());
    // On a terminal the answers themselves show the progress, and a bar would get between them.
    if std::io::IsTerminal::is_terminal(&std::io::stdout()) {
        progress.set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }
    let mut is_all_right = true;
    for outcome in scenes.into_iter().flat_map(|scene| scene.play_sliced(args.engine.into(), args.slice)) {
        let outcome = outcome.map_err(|error| error.in_file(&args.scene))?;
        writeln!(out, "{}", outcome.answer)?;
        for mismatch in &outcome.mismatches {
            is_all_right = false;
            progress.suspend(|| {
                console::note(format_args!("{}, line {}: {mismatch}", args.scene.display(), outcome.line))
            });
        }
        progress.inc(1);
    }
    Ok(is_all_right)
}
