use std::io::Write;

use tilepath_maps::{Answer, Map};

use crate::console::{self, count};
use crate::options::{Common, Goals, Optional, Request};
use crate::report::Report;
use crate::sketch::Sketch;
use crate::{Failure, Outcome, spot};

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
    fn request(&self, map: &Map) -> Result<Request, Failure> {
        let request = Request::field(self.goals.cells(map)?).with(self.max_cost, Request::max_cost);
        Ok(self.common.apply(map, self.goals.apply(request)))
    }
}

pub fn field(args: &Args, out: &mut impl Write) -> Outcome {
    let (common, map) = (&args.common, args.common.load()?);
    let request = &args.request(map)?;
    let result = map.finder.field(&map.grid, args.request(map)?);
    let (answer, failure) = (&|| Answer::of_field(&result), result.as_ref().err());
    let summary = vec![match &result {
        Ok(field) => {
            let (cells, most) =
                field.cells().fold((0_usize, 0.0), |(cells, most), (_, cost)| (cells + 1, cost.max(most)));
            format!("{} can reach a goal, at a cost of up to {}", count(cells, "cell"), console::cost(most))
        }
        Err(failure) => format!("no field: {}", spot::tell(map, failure)),
    }];
    let sketch = Sketch { field: result.as_ref().ok(), ..Sketch::default() };
    Report { map, request, sketch, failure, answer, extras: (), summary }.give(common, out)?;
    Ok(result.is_ok())
}
