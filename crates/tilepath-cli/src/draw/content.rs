//! Chooses the marks for the terrain and for the answers.

use std::f64::consts::FRAC_PI_4;
use std::ops::RangeInclusive;

use tilepath::{Blocker, Cell, Event, Field, Grid, Path, Rect, Terrain};
use tilepath_maps::{Map, MapTile};

use super::mark::Mark;
use crate::options::Request;
use crate::sketch::Sketch;

/// The mark for a block of cells, before any answer is drawn on it.
pub fn terrain(map: &Map, request: &Request, block: Rect, floors: RangeInclusive<i32>) -> Mark {
    let (min, depth) = (block.min(), floors.clone().count());
    let centre = Cell::new(min.x + block.width() as i32 / 2, min.y + block.height() as i32 / 2);
    let blocker =
        map.finder.blocker_at(&map.grid, request, centre.on_floor(floors.start() + depth as i32 / 2));

    let (mut open, mut weights) = (0, 0.0);
    for row in floors.flat_map(|z| rows(&map.grid, block, z)) {
        // With no branch, since scattered walls can't be predicted.
        open += row.iter().filter(|tile| !tile.tile.is_wall()).count();
        weights += row.iter().map(|tile| [tile.weight(), 0.0][usize::from(tile.tile.is_wall())]).sum::<f64>();
    }
    let cells = block.width() * block.height() * depth;
    match blocker {
        _ if 2 * open < cells => Mark::Wall,
        Some(Blocker::Rule { .. }) => Mark::Refused,
        Some(_) if cells == 1 && map.finder.gravity().is_some() => Mark::NoFooting,
        // A wall one cell thick fills little of a block, yet it is what shapes a maze.
        _ if 16 * (cells - open) > cells => Mark::SomeWall,
        _ => Mark::of_weight(weights / open as f64),
    }
}

/// The tiles of a block that is on the grid.
fn rows(grid: &Grid<MapTile>, block: Rect, z: i32) -> impl Iterator<Item = &[MapTile]> {
    let (min, origin) = (block.min(), grid.origin());
    let [x, y, z] = [min.x - origin.x, min.y - origin.y, z - origin.z].map(|offset| offset as usize);
    let rows = grid.tiles().chunks(grid.width()).skip(z * grid.height() + y);
    rows.take(block.height()).map(move |row| &row[x..x + block.width()])
}

/// The marks of the request's ends and of the answers. Only a field's are left out, since one
/// cell's arrow will do for a whole block.
pub fn answers<'a>(
    map: &'a Map,
    request: &'a Request,
    sketch: &'a Sketch<'_>,
) -> impl Iterator<Item = (Cell, Mark)> {
    let listed = [
        (sketch.cut_off, Mark::CutOff),
        (sketch.built, Mark::Built),
        (request.trip().starts(), Mark::Start),
        (request.trip().goals(), Mark::Goal),
        (sketch.chokepoints.map_or(&[][..], |chokepoints| chokepoints.cells()), Mark::Chokepoint),
        (sketch.smooth.map_or(&[][..], |smooth| smooth.waypoints()), Mark::Corner),
    ];
    let listed = listed.into_iter().flat_map(|(cells, mark)| cells.iter().map(move |&cell| (cell, mark)));
    let areas = [(sketch.range, Mark::InRange), (sketch.explanation.map(|why| &why.region), Mark::Reachable)];
    let areas = areas.into_iter().flat_map(|(range, mark)| {
        range.into_iter().flat_map(|range| range.cells()).map(move |(cell, _)| (cell, mark))
    });
    let visits = sketch.trace.into_iter().flat_map(|trace| &trace.events).filter_map(|event| match event {
        Event::Opened(visit) => Some((visit.cell, Mark::Open)),
        Event::Closed(visit) => Some((visit.cell, Mark::Closed)),
        _ => None,
    });
    listed.chain(areas).chain(visits).chain(sketch.path.into_iter().flat_map(|path| along(map, path)))
}

fn along(map: &Map, path: &Path) -> impl Iterator<Item = (Cell, Mark)> {
    let nexts = path.cells().skip(1).chain([path.goal()]);
    let steps = path.cells().zip(nexts).map(|(from, to)| {
        let rise = map.grid.unwrapped(from, to).z - from.z;
        (from, [Mark::Down, Mark::Path, Mark::Up][(rise.signum() + 1) as usize])
    });
    let swept = path.cells().flat_map(|at| map.finder.cover(&map.grid, at)).map(|cell| (cell, Mark::Swept));
    steps.chain(swept)
}

/// The way that a field leads from the middle of a block.
pub fn flow(grid: &Grid<MapTile>, field: &Field<'_, MapTile>, block: Rect, z: i32) -> Option<Mark> {
    let min = block.min();
    let from = Cell { x: min.x + block.width() as i32 / 2, y: min.y + block.height() as i32 / 2, z };
    let Some(next) = field.next(from) else { return field.cost(from).map(|_| Mark::InRange) };
    let [from, to] = [from, grid.unwrapped(from, next)].map(|cell| grid.shape().centre(cell));
    let (across, down) = (to.x - from.x, to.y - from.y);
    Some(match (across, down) {
        (0.0, 0.0) if to.z > from.z => Mark::Up,
        (0.0, 0.0) => Mark::Down,
        _ => Mark::Arrow((down.atan2(across) / FRAC_PI_4).round().rem_euclid(8.0) as u8),
    })
}
