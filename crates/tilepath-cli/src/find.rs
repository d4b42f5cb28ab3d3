use std::io::Write;

use serde::Serialize;
use tilepath::{Estimate, NoPath, Path, SmoothPath};
use tilepath_maps::{Answer, Coordinates, Map};

use crate::console::{self, count};
use crate::explain::{Findings, Why};
use crate::options::{Common, Goals, Optional, Request, Start};
use crate::report::Report;
use crate::sketch::Sketch;
use crate::values::{self, EngineChoice};
use crate::{Failure, Outcome, spot};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    goals: Goals,
    /// If no goal can be reached, give the path to the cell nearest to one
    #[arg(long)]
    closest: bool,
    /// Look only for paths that cost this much or less
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    max_cost: Option<f64>,
    /// Also pull the path taut, into straight lines at any angle
    #[arg(long)]
    smooth: bool,
    /// Show the cells that the search opened and closed, and what shuts in a start that has no path
    #[arg(long)]
    explain: bool,
    /// How to search
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: EngineChoice,
    /// How to guess the remaining cost: auto, none, manhattan, or a factor that inflates auto
    #[arg(long, value_parser = values::estimate, default_value = "auto")]
    estimate: Estimate,
    #[command(flatten)]
    common: Common,
}

impl Args {
    fn request(&self, map: &Map) -> Result<Request, Failure> {
        let request = Request::to_any(self.start.from.only_cell(map)?, self.goals.cells(map)?)
            .engine(self.engine)
            .estimate(self.estimate)
            .when(self.closest, Request::closest)
            .with(self.max_cost, Request::max_cost);
        Ok(self.common.apply(map, self.goals.apply(self.start.apply(map, request)?)))
    }
}

#[derive(Serialize)]
struct Extras<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pixels: Option<Vec<[f64; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    smooth: Option<Taut>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explain: Option<Findings<'a>>,
}

#[derive(Serialize)]
struct Taut {
    cost: f64,
    waypoints: Vec<Coordinates>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pixels: Option<Vec<[f64; 2]>>,
}

pub fn find(args: &Args, out: &mut impl Write) -> Outcome {
    let (common, map) = (&args.common, args.common.load()?);
    let request = &args.request(map)?;
    let result = map.finder.solve(&map.grid, request);
    let (answer, failure) = (&|| Answer::new(&result), result.as_ref().err());
    let path = result.clone().or_else(NoPath::into_closest).ok();
    let smooth =
        path.as_ref().filter(|_| args.smooth).map(|path| map.finder.smooth(&map.grid, request, path));
    let smooth = smooth.transpose().map_err(|cause| common.fault(cause))?;
    let why =
        if args.explain { Some(Why::new(map, args.request(map)?, common.max_work, &result)) } else { None };

    let mut summary = Vec::new();
    summary.extend(failure.map(|failure| format!("no path: {}", spot::tell(map, failure))));
    summary.extend(path.as_ref().map(|path| describe(path, map, request, result.is_ok())));
    summary.extend(smooth.as_ref().map(|smooth| {
        let (cost, lines) = (console::cost(smooth.cost()), count(smooth.waypoints().len() - 1, "line"));
        format!("smoothed: cost {cost} in {lines}")
    }));
    let findings = why.as_ref().map(Why::findings);
    summary
        .extend(why.iter().zip(&findings).flat_map(|(why, findings)| why.summary(findings, path.as_ref())));

    let taut = |smooth: &SmoothPath| Taut {
        cost: smooth.cost(),
        waypoints: smooth.waypoints().iter().map(|&cell| spot::spell(map, cell)).collect(),
        pixels: spot::pixels(map, smooth.waypoints().iter().copied()),
    };
    let sketch = Sketch {
        path: path.as_ref(),
        smooth: smooth.as_ref(),
        trace: why.as_ref().map(|why| &why.trace),
        explanation: why.as_ref().and_then(|why| why.explanation.as_ref()),
        ..Sketch::default()
    };
    let pixels = path.as_ref().and_then(|path| spot::pixels(map, path.cells()));
    let extras = Extras { pixels, smooth: smooth.as_ref().map(taut), explain: findings };
    Report { map, request, sketch, failure, answer, extras, summary }.give(common, out)?;
    Ok(result.is_ok())
}

fn describe(path: &Path, map: &Map, request: &Request, is_found: bool) -> String {
    let doubt = if path.is_cheapest() { "" } else { " (may not be the cheapest)" };
    let is_evident = is_found && request.trip().goals() == [path.goal()];
    let end = if is_evident { String::new() } else { format!(" to {}", spot::spell(map, path.goal())) };
    let (cost, steps, effort) = (console::cost(path.cost()), count(path.steps(), "step"), path.effort());
    let expanded = count(effort.expanded, "cell");
    format!("cost {cost}{doubt} in {steps}{end}; the {} engine expanded {expanded}", effort.engine)
}
