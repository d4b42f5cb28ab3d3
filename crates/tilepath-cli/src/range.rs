use std::io::Write;

use tilepath_maps::Answer;

use crate::console::{self, count};
use crate::options::{Common, Request, Start};
use crate::report::Report;
use crate::sketch::Sketch;
use crate::{Outcome, spot};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    start: Start,
    /// The most that the mover can spend
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    budget: f64,
    #[command(flatten)]
    common: Common,
}

pub fn range(args: &Args, out: &mut impl Write) -> Outcome {
    let (common, map) = (&args.common, args.common.load()?);
    let request = &common
        .apply(map, args.start.apply(map, Request::range(args.start.from.only_cell(map)?, args.budget))?);
    let result = map.finder.range(&map.grid, request);
    let (answer, failure) = (&|| Answer::of_range(&result), result.as_ref().err());
    let summary = vec![match &result {
        Ok(range) => {
            format!("{} in range for a budget of {}", count(range.len(), "cell"), console::cost(args.budget))
        }
        Err(failure) => format!("no range: {}", spot::tell(map, failure)),
    }];
    let sketch = Sketch { range: result.as_ref().ok(), ..Sketch::default() };
    Report { map, request, sketch, failure, answer, extras: (), summary }.give(common, out)?;
    Ok(result.is_ok())
}
