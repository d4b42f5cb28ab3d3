use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use tilepath::{Finder, Grid, Path, Request, Terrain};
use tilepath_maps::{Query, Scenario, Verdict, VoxelScenario};

use crate::console;
use crate::values::EngineChoice;
use crate::{Failure, Outcome};

/// How many wrong answers are told one by one.
const MAX_TOLD: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A .scen or .3dscen file; the map or patches that it names lie beside it
    file: PathBuf,
    /// How to search
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: EngineChoice,
    /// Build an index first, which makes the queries quicker
    #[arg(long)]
    prepare: bool,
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
    #[serde(flatten)]
    prepared: Option<Prepared>,
}

#[derive(Clone, Copy, Default, serde::Serialize)]
struct Prepared {
    prepare_ms: f64,
    index_bytes: usize,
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

    /// A finder that has read the grid, and is prepared if that was asked for, so that no query's time includes either.
    fn finder<T: Terrain>(&mut self, grid: &Grid<T>) -> Result<Finder<T>, Failure> {
        let mut finder = Finder::new();
        if self.args.prepare {
            let clock = Instant::now();
            let index = finder
                .prepare(grid)
                .map_err(|cause| Failure::Query { file: self.args.file.clone(), cause })?;
            let prepared = self.tally.prepared.get_or_insert_default();
            prepared.prepare_ms += clock.elapsed().as_micros() as f64 / 1e3;
            prepared.index_bytes = prepared.index_bytes.max(index.bytes());
        }
        finder.warm_up(grid);
        Ok(finder)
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

fn check_flat(args: &Args) -> Result<Tally, Failure> {
    let scenarios = Scenario::read_all(&args.file)?;
    let mut checker = Checker::new(args, scenarios.iter().flat_map(Scenario::queries).count());
    for Scenario { mut grid, events, .. } in scenarios {
        let finder = checker.finder(&grid)?;
        for event in &events {
            if let Some(query) = event.apply(&mut grid) {
                checker.check(&finder, &grid, query);
            }
        }
    }
    Ok(checker.finish())
}

fn check_voxels(args: &Args) -> Result<Tally, Failure> {
    let VoxelScenario { grid, queries, .. } = VoxelScenario::read(&args.file)?;
    let mut checker = Checker::new(args, queries.len());
    let finder = checker.finder(&grid)?;
    queries.iter().for_each(|query| checker.check(&finder, &grid, query));
    Ok(checker.finish())
}

pub fn scen(args: &Args, out: &mut impl Write) -> Outcome {
    let tally = if VoxelScenario::is_named(&args.file) { check_voxels(args) } else { check_flat(args) }?;
    let Tally { queries, wrong, skipped, mean_us, prepared } = tally;
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&tally).map_err(std::io::Error::from)?)?;
    } else {
        writeln!(out, "queries: {queries}, wrong: {wrong}, skipped: {skipped}, mean time: {mean_us:.1} µs")?;
        if let Some(Prepared { prepare_ms, index_bytes }) = prepared {
            writeln!(out, "prepared in {prepare_ms:.1} ms, with an index of {index_bytes} bytes")?;
        }
    }
    Ok(wrong == 0)
}
