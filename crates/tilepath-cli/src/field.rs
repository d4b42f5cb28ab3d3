use std::io::Write;

use tilepath_maps::Answer;

use crate::Outcome;
use crate::console::{self, count};
use crate::options::{Common, Goals, Optional, Request};
use crate::report::Report;
use crate::sketch::Sketch;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    goals: Goals,
    /// Leave out the cells from which a goal costs more than this
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    max_cost: Option<f64>,
    #[command(flatten)]
    common: Common,
}

impl Args {
    fn request(&self) -> Request {
        let request = Request::field(self.goals.to.iter().copied()).with(self.max_cost, Request::max_cost);
        self.common.apply(self.goals.apply(request))
    }
}

pub fn field(args: &Args, out: &mut impl Write) -> Outcome {
    let (common, map, request) = (&args.common, &args.common.load()?, &args.request());
    let result = map.finder.field(&map.grid, args.request());
    let (answer, failure) = (&|| Answer::of_field(&result), result.as_ref().err());
    let summary = vec![match &result {
        Ok(field) => {
            let (cells, most) =
                field.cells().fold((0_usize, 0.0), |(cells, most), (_, cost)| (cells + 1, cost.max(most)));
            format!("{} can reach a goal, at a cost of up to {}", count(cells, "cell"), console::cost(most))
        }
        Err(failure) => format!("no field: {failure}"),
    }];
    let sketch = Sketch { field: result.as_ref().ok(), ..Sketch::default() };
    Report { map, request, sketch, failure, answer, extras: (), summary }.give(common, out)?;
    Ok(result.is_ok())
}
