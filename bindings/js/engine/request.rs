//! Reads requests and rules, in the order in which `src/request.ts` and `src/rules.ts` write them.

use tilepath::rule::Blocked;
use tilepath::{Engine, Estimate, Metric, Rule};
use tilepath_maps::{BuiltIn, Error, MapTile};

use crate::Request;
use crate::grid::Grid;
use crate::script::{self, CustomRule};
use crate::wire::Reader;

pub const METRICS: [Metric; 3] = [Metric::Manhattan, Metric::Chebyshev, Metric::Euclidean];

pub fn request(numbers: &[f64], grid: &Grid) -> Result<Request, Error> {
    let wire = &mut Reader::new(numbers);
    let (starts, goals) = (wire.cells(), wire.cells());
    let mut request = match wire.option() {
        None => Request::between(starts, goals),
        Some(id) => {
            let test = move |at: tilepath::Spot<'_, MapTile>| script::ask(id as u32, at, at) == 1.0;
            starts.first().map_or_else(|| Request::field_where(test), |&start| Request::to_where(start, test))
        }
    };
    for flag in
        [Request::in_sight, Request::closest, Request::allow_blocked_start, Request::allow_blocked_goal]
    {
        request = if wire.flag() { flag(request) } else { request };
    }
    let numbers: [fn(Request, f64) -> Request; 6] = [
        |request, steps| request.within(steps as u32),
        |request, work| request.max_work(work as u64),
        |request, priority| request.priority(priority as i32),
        Request::max_cost,
        Request::turn_cost,
        |request, factor| request.estimate(Estimate::Inflated(factor)),
    ];
    for set in numbers {
        request = wire.option().into_iter().fold(request, set);
    }
    let estimate = wire.pick(&[Estimate::Auto, Estimate::None, Estimate::Manhattan]);
    request = estimate.into_iter().fold(request, Request::estimate);
    request = request.engine(wire.pick(&[Engine::AStar, Engine::Jump]));
    request = wire.cells().into_iter().fold(request, Request::facing);
    for _ in 0..wire.number() as usize {
        request.add_rule(rule(wire, grid)?);
    }
    Ok(request)
}

pub fn rule(wire: &mut Reader<'_>, grid: &Grid) -> Result<Box<dyn Rule<MapTile>>, Error> {
    let data = match wire.number() as u8 {
        0 => BuiltIn::Avoid {
            at: wire.cell(),
            radius: wire.number(),
            escape: wire.flag(),
            metric: wire.pick(&METRICS).unwrap_or_default(),
        },
        1 => BuiltIn::Height {
            min: wire.option(),
            max: wire.option(),
            max_climb: wire.option(),
            max_drop: wire.option(),
        },
        2 => BuiltIn::Occupancy { capacity: wire.number(), weight: wire.option() },
        3 => BuiltIn::Fence { from: wire.cell(), to: wire.cell(), one_way: wire.flag() },
        4 => BuiltIn::Toll { layer: wire.text() },
        5 => return Ok(Box::new(Blocked::new(wire.cells()))),
        _ => return Ok(Box::new(CustomRule::read(wire))),
    };
    data.build(&grid.tiles, &grid.layers)
}
