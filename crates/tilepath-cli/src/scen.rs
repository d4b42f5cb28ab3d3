use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tilepath::{Finder, Path, Request};
use tilepath_maps::{Scenario, Verdict};

use crate::Outcome;
use crate::console;
use crate::values::EngineChoice;

/// How many wrong answers are told one by one.
const MAX_TOLD: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A .scen file; the map or patches that it names lie beside it
    file: PathBuf,
    /// How to search
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: EngineChoice,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, serde::Serialize)]
struct Tally {
    queries: usize,
    wrong: usize,
    skipped: usize,
    mean_us: f64,
}

pub fn scen(args: &Args, out: &mut impl Write) -> Outcome {
    let scenarios = Scenario::read_all(&args.file)?;
    let mut tally =
        Tally { queries: scenarios.iter().flat_map(Scenario::queries).count(), ..Tally::default() };
    let (progress, mut spent) = (console::progress(tally.queries), Duration::ZERO);
    for Scenario { mut grid, events, .. } in scenarios {
        let finder = Finder::new();
        finder.warm_up(&grid);
        for event in &events {
            let Some(query) = event.apply(&mut grid) else { continue };
            let clock = Instant::now();
            let result = finder.solve(&grid, &Request::new(query.start, query.goal).engine(args.engine));
            spent += clock.elapsed();

            match query.judge(result.as_ref().map(Path::cost)) {
                Verdict::Right => {}
                Verdict::Skipped => tally.skipped += 1,
                Verdict::Wrong => {
                    tally.wrong += 1;
                    if tally.wrong <= MAX_TOLD {
                        let [expected, got] = [query.length, result.ok().map(|path| path.cost())]
                            .map(|cost| cost.map_or("no path".to_owned(), |cost| cost.to_string()));
                        let place = format!("{}, line {}", args.file.display(), query.line);
                        progress.suspend(|| {
                            console::note(format_args!("{place}: expected {expected}, but got {got}"))
                        });
                    }
                }
            }
            progress.inc(1);
        }
    }
    drop(progress);

    tally.mean_us = (spent.as_nanos() / (tally.queries - tally.skipped).max(1) as u128) as f64 / 1e3;
    let Tally { queries, wrong, skipped, mean_us } = tally;
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&tally).map_err(std::io::Error::from)?)?;
    } else {
        writeln!(out, "queries: {queries}, wrong: {wrong}, skipped: {skipped}, mean time: {mean_us:.1} µs")?;
    }
    Ok(wrong == 0)
}
