use std::io::Write;

use serde::Serialize;
use tilepath::{Cell, NoPath};
use tilepath_maps::{Answer, Coordinates, Map};

use crate::console::{self, count};
use crate::options::{Common, Goals, Optional, Request};
use crate::report::Report;
use crate::sketch::Sketch;
use crate::spot::{self, Spot};
use crate::{Outcome, values};

#[derive(clap::Args)]
pub struct Args {
    /// A start: a cell, a pixel as px:X,Y, or the name of objects; may be repeated
    #[arg(long, required = true, value_name = "X,Y|NAME", allow_hyphen_values = true)]
    from: Vec<Spot>,
    /// Let a mover step out of a start that is blocked
    #[arg(long)]
    allow_blocked_start: bool,
    #[command(flatten)]
    goals: Goals,
    /// Ask whether walls on all these cells would cut a start off, for exit status 1; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = values::cell, allow_hyphen_values = true)]
    build: Vec<Cell>,
    #[command(flatten)]
    common: Common,
}

impl Args {
    fn request(&self, map: &Map, starts: &[Cell], goals: &[Cell]) -> Request {
        let request = Request::between(starts.iter().copied(), goals.iter().copied())
            .when(self.allow_blocked_start, Request::allow_blocked_start);
        self.common.apply(map, self.goals.apply(request))
    }
}

#[derive(Serialize)]
struct Extras {
    #[serde(skip_serializing_if = "Option::is_none")]
    cut_off: Option<Vec<Coordinates>>,
}

pub fn chokepoints(args: &Args, out: &mut impl Write) -> Outcome {
    let (common, map) = (&args.common, args.common.load()?);
    let (starts, goals) = (spot::all_cells(&args.from, map)?, args.goals.cells(map)?);
    let built: Vec<Cell> = args.build.iter().map(|&tile| spot::cell(map, tile)).collect::<Result<_, _>>()?;
    let request = &args.request(map, &starts, &goals);
    let (grid, finder) = (&map.grid, &map.finder);
    built.iter().try_for_each(|&cell| grid.check_cell(cell))?;
    let mut cut_off = None;
    let result = finder.chokepoints(grid, request).and_then(|chokepoints| {
        if !built.is_empty() {
            cut_off = Some(finder.cut_off(grid, request, built.iter().copied())?);
        }
        Ok::<_, NoPath>(chokepoints)
    });
    let (answer, failure) = (&|| Answer::of_chokepoints(&result), result.as_ref().err());

    let spell = |cells: &[Cell]| cells.iter().map(|&cell| spot::spell(map, cell)).collect::<Vec<_>>();
    let list = |cells: &[Cell]| console::list(spell(cells).into_iter());
    let mut summary = Vec::new();
    match &result {
        Ok(chokepoints) => {
            summary.push(count(chokepoints.cells().len(), "chokepoint"));
            // Such a start has no chokepoints, which could be taken to mean that it is safe.
            let is_stranded =
                |start: &Cell| finder.connects(grid, &args.request(map, &[*start], &goals)) == Ok(false);
            let stranded: Vec<Cell> = starts.iter().copied().filter(is_stranded).collect();
            summary.extend(
                (!stranded.is_empty()).then(|| format!("already without a route: {}", list(&stranded))),
            );
        }
        Err(failure) => summary.push(format!("no answer: {}", spot::tell(map, failure))),
    }
    summary.extend(cut_off.as_deref().map(|starts| {
        let victims = if starts.is_empty() { "nobody".to_owned() } else { list(starts) };
        format!("building on {} would cut off {victims}", list(&built))
    }));

    let extras = Extras { cut_off: cut_off.as_deref().map(spell) };
    let cut_off = &cut_off.unwrap_or_default();
    let sketch = Sketch { chokepoints: result.as_ref().ok(), built: &built, cut_off, ..Sketch::default() };
    Report { map, request, sketch, failure, answer, extras, summary }.give(common, out)?;
    Ok(result.is_ok() && cut_off.is_empty())
}
