use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use tilepath::{Finder, Grid, Path, Request, Terrain};
use tilepath_maps::{Query, Scenario, Verdict, VoxelScenario};

use crate::Outcome;
use crate::console;
use crate::values::EngineChoice;

/// How many wrong answers are told one by one.
const MAX_TOLD: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A .scen or .3dscen file; the map or patches that it names lie beside it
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

/// Solves queries, times them, and counts how they compare with the file.
struct Checker<'a> {
    args: &'a Args,
    tally: Tally,
    spent: Duration,
    progress: ProgressBar,
}

impl<'a> Checker<'a> {
    fn new(args: &'a Args, queries: usize) -> Self {
        let tally = Tally { queries, ..Tally::default() };
        Self { args, tally, spent: Duration::ZERO, progress: console::progress(queries) }
    }

    fn check<T>(&mut self, finder: &Finder<T>, grid: &Grid<T>, query: &Query) {
        let clock = Instant::now();
        let result = finder.solve(grid, &Request::new(query.start, query.goal).engine(self.args.engine));
        self.spent += clock.elapsed();

        match query.judge(result.as_ref().map(Path::cost)) {
            Verdict::Right => {}
            Verdict::Skipped => self.tally.skipped += 1,
            Verdict::Wrong => {
                self.tally.wrong += 1;
                if self.tally.wrong <= MAX_TOLD {
                    let [expected, got] = [query.length, result.ok().map(|path| path.cost())]
                        .map(|cost| cost.map_or("no path".to_owned(), |cost| cost.to_string()));
                    let place = format!("{}, line {}", self.args.file.display(), query.line);
                    self.progress.suspend(|| {
                        console::note(format_args!("{place}: expected {expected}, but got {got}"))
                    });
                }
            }
        }
        self.progress.inc(1);
    }

    fn finish(self) -> Tally {
        let solved = (self.tally.queries - self.tally.skipped).max(1);
        Tally { mean_us: (self.spent.as_nanos() / solved as u128) as f64 / 1e3, ..self.tally }
    }
}

/// A finder that has read the grid, so that no query's time includes that.
fn warm_finder<T: Terrain>(grid: &Grid<T>) -> Finder<T> {
    let finder = Finder::new();
    finder.warm_up(grid);
    finder
}

fn check_flat(args: &Args) -> Result<Tally, tilepath_maps::Error> {
    let scenarios = Scenario::read_all(&args.file)?;
    let mut checker = Checker::new(args, scenarios.iter().flat_map(Scenario::queries).count());
    for Scenario { mut grid, events, .. } in scenarios {
        let finder = warm_finder(&grid);
        for event in &events {
            if let Some(query) = event.apply(&mut grid) {
                checker.check(&finder, &grid, query);
            }
        }
    }
    Ok(checker.finish())
}

fn check_voxels(args: &Args) -> Result<Tally, tilepath_maps::Error> {
    let VoxelScenario { grid, queries, .. } = VoxelScenario::read(&args.file)?;
    let (finder, mut checker) = (warm_finder(&grid), Checker::new(args, queries.len()));
    queries.iter().for_each(|query| checker.check(&finder, &grid, query));
    Ok(checker.finish())
}

pub fn scen(args: &Args, out: &mut impl Write) -> Outcome {
    let tally = if VoxelScenario::is_named(&args.file) { check_voxels(args) } else { check_flat(args) }?;
    let Tally { queries, wrong, skipped, mean_us } = tally;
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&tally).map_err(std::io::Error::from)?)?;
    } else {
        writeln!(out, "queries: {queries}, wrong: {wrong}, skipped: {skipped}, mean time: {mean_us:.1} µs")?;
    }
    Ok(wrong == 0)
}
