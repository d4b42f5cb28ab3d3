use std::io::Write;
use std::path::PathBuf;

use tilepath::rule::Avoid;
use tilepath::{Cell, Diagonals, Estimate, Finder, Path, Request};
use tilepath_maps::{Answer, Map, MapTile, Status};

use crate::console::{self, count};
use crate::draw::Drawing;
use crate::values::{self, EngineChoice};
use crate::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// Text rows, a Moving AI .map, or a scene, whose movement and rules then apply
    map: PathBuf,
    /// The start: its column, and its row from the top
    #[arg(long, value_name = "X,Y", value_parser = values::cell, allow_hyphen_values = true)]
    from: Cell,
    /// The goal
    #[arg(long, value_name = "X,Y", value_parser = values::cell, allow_hyphen_values = true)]
    to: Cell,
    /// When to step diagonally: never, both_free (the default), one_free or always
    #[arg(long, value_name = "MODE")]
    diagonals: Option<Diagonals>,
    /// The length of a diagonal step, from 1 to 2 [default: √2]
    #[arg(long, value_name = "COST")]
    diagonal_cost: Option<f64>,
    /// Keep out of the cells within Manhattan distance R of X,Y; may be repeated
    #[arg(long, value_name = "X,Y,R", value_parser = values::avoid, allow_hyphen_values = true)]
    avoid: Vec<Avoid>,
    /// Let the mover step out of a start that is blocked
    #[arg(long)]
    allow_blocked_start: bool,
    /// Let the last step enter a goal that is a wall
    #[arg(long)]
    allow_blocked_goal: bool,
    /// How to search
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: EngineChoice,
    /// How to guess the remaining cost: auto, none, manhattan, or a factor that inflates auto
    #[arg(long, value_parser = values::estimate, default_value = "auto")]
    estimate: Estimate,
    /// Print the answer as one line of JSON, in place of the drawing
    #[arg(long)]
    json: bool,
}

impl Args {
    fn adjust(&self, finder: Finder<MapTile>) -> Result<Finder<MapTile>, tilepath::Error> {
        let cost = self.diagonal_cost.unwrap_or(finder.diagonal_cost());
        let diagonals = self.diagonals.unwrap_or(finder.diagonals());
        finder.with_diagonals(diagonals).with_diagonal_cost(cost)
    }

    fn request(&self) -> Request<'static, MapTile> {
        let request = Request::new(self.from, self.to).engine(self.engine).estimate(self.estimate);
        let request = self.avoid.iter().fold(request, |request, &zone| request.with_rule(zone));
        let request = if self.allow_blocked_start { request.allow_blocked_start() } else { request };
        if self.allow_blocked_goal { request.allow_blocked_goal() } else { request }
    }
}

pub fn find(args: &Args, out: &mut impl Write) -> Outcome {
    let Map { grid, finder, .. } = Map::read(&args.map)?;
    let (finder, request) = (args.adjust(finder)?, args.request());
    let result = finder.solve(&grid, &request);
    let answer = Answer::new(&result).map_err(|cause| Failure::Query { file: args.map.clone(), cause })?;
    if args.json {
        writeln!(out, "{answer}")?;
        return Ok(result.is_ok());
    }

    if answer.status != Status::OutOfBounds {
        let drawing = Drawing { grid: &grid, finder: &finder, request: &request, path: result.as_ref().ok() };
        out.write_all(drawing.render().as_bytes())?;
    }
    match &result {
        Ok(path) => writeln!(out, "{}", summary(path))?,
        Err(failure) => writeln!(out, "no path: {}", console::printable(failure))?,
    }
    Ok(result.is_ok())
}

fn summary(path: &Path) -> String {
    // Seven digits are as many as a cheapest cost is promised to.
    let cost: f64 = format!("{:.6e}", path.cost()).parse().unwrap_or(path.cost());
    let doubt = if path.is_cheapest() { "" } else { " (may not be the cheapest)" };
    let (steps, effort) = (count(path.steps(), "step"), path.effort());
    format!(
        "cost {cost}{doubt} in {steps}; the {} engine expanded {}",
        effort.engine,
        count(effort.expanded, "cell")
    )
}
