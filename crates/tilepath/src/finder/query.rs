//! Takes one request from its checks to its answer.

use super::cache::{Lease, Scratch};
use super::judge::Judge;
use super::route::Pricer;
use crate::bake::{Baked, Ground, Mover, Openings, Overlay};
use crate::rule::CLOSED;
use crate::search::{self, Guide, Memory, Progress, Search, entry_weight};
use crate::{Blocker, Cell, Engine, Grid, NoPath, Path, Request};

pub(super) fn solve<T>(
    grid: &Grid<T>,
    mover: &Mover<T>,
    request: &Request<'_, T>,
    lease: &mut Lease<'_>,
) -> Result<Path, NoPath> {
    let (baked, Scratch { memory, patches, waypoints }) = lease.parts();
    let judge = Judge::new(grid, mover, request);
    let openings = admit(&judge, baked, request)?;

    let (summary, goal) = (baked.summary(), request.goal());
    let engine = search::choose(request.engine, request.estimate, &summary);
    let goal_weight = entry_weight(baked.weights[baked.layout().index(goal)]);
    let guide = Guide::new(request.estimate, baked.movement, summary.lightest, goal, goal_weight);
    let mut search = Search::new(baked, memory, engine, request.start(), guide);
    let pricer = Pricer { baked, weigh: &|cell| judge.weight(cell) };

    let areas = judge.live_areas().chain(openings.areas());
    let cost = if patches.reset(grid.bounds(), areas, engine == Engine::Jump) {
        let mut overlay =
            Overlay { base: baked, patches, openings, ask: &|survey| judge.ask_live_rules(survey) };
        run(&mut search, &mut overlay, memory, &pricer, waypoints)
    } else {
        run(&mut search, &mut { baked }, memory, &pricer, waypoints)
    };
    if let Some(cell) = patches.fault {
        return Err(judge.fault(cell));
    }
    let (effort, allowances) = (search.effort, request.allowances);
    let cost = cost.ok_or(NoPath::Unreachable { effort })?;
    Ok(Path { waypoints: waypoints[..].into(), cost, is_cheapest: guide.is_admissible, effort, allowances })
}

/// Runs a search to its end. If it finds a path, writes the waypoints and returns the cost.
fn run(
    search: &mut Search,
    ground: &mut impl Ground,
    memory: &mut Memory,
    pricer: &Pricer<'_>,
    waypoints: &mut Vec<Cell>,
) -> Option<f64> {
    let is_found = search.advance(pricer.baked, ground, memory, u64::MAX) == Progress::Found;
    let cost = is_found.then(|| {
        search.waypoints(pricer.baked, memory, waypoints);
        pricer.straighten(ground, waypoints)
    });
    memory.clear();
    cost
}

pub(super) fn check<T>(
    grid: &Grid<T>,
    mover: &Mover<T>,
    request: &Request<'_, T>,
    path: &Path,
    lease: &mut Lease<'_>,
) -> Result<f64, NoPath> {
    let (start, goal) = (request.start(), request.goal());
    let mut ahead = path.cells();
    if path.goal() != goal || !ahead.any(|cell| cell == start) {
        return Err(NoPath::OffPath { start, goal });
    }
    let (baked, Scratch { patches, waypoints, .. }) = lease.parts();
    let judge = Judge::new(grid, mover, request);
    let openings = admit(&judge, baked, request)?;

    patches.reset(grid.bounds(), judge.live_areas().chain(openings.areas()), false);
    let mut overlay = Overlay { base: baked, patches, openings, ask: &|survey| judge.ask_live_rules(survey) };
    let pricer = Pricer { baked, weigh: &|cell| judge.weight(cell) };
    waypoints.clear();
    let walked =
        pricer.walk(&mut overlay, start, ahead, waypoints).map(|()| pricer.price(&mut overlay, waypoints));
    if let Some(cell) = patches.fault {
        return Err(judge.fault(cell));
    }
    walked.map_err(|(from, dir)| {
        // The judge agrees with the bake, unless a rule gives two answers to one question.
        let by = judge.step(from, dir).err().unwrap_or(Blocker::Wall);
        NoPath::StepBlocked { from, to: from.moved(dir, 1), by }
    })
}

/// Makes every check that needs no search.
fn admit<T>(judge: &Judge<'_, T>, baked: &Baked, request: &Request<'_, T>) -> Result<Openings, NoPath> {
    if let Some(cell) = baked.fault() {
        return Err(judge.fault(cell));
    }
    if !request.estimate.is_valid() {
        return Err(NoPath::BadEstimate);
    }
    let bounds = judge.grid.bounds();
    if let Some(cell) = [request.start(), request.goal()].into_iter().find(|&cell| !bounds.contains(cell)) {
        return Err(NoPath::OutOfBounds { cell, bounds });
    }
    judge.admit(|cell| baked.weights[baked.layout().index(cell)] < CLOSED)
}
