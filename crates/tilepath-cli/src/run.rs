use std::io::Write;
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
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let scenes = Scene::read_all(&args.scene)?;
    let progress = console::progress(scenes.iter().map(Scene::question_count).sum());
    // On a terminal the answers themselves show the progress, and a bar would get between them.
    if std::io::IsTerminal::is_terminal(&std::io::stdout()) {
        progress.set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }
    let mut is_all_right = true;
    for outcome in scenes.into_iter().flat_map(|scene| scene.play(args.engine.into())) {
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
