//! What only the engine can tell of a path, which JavaScript holds packed.

use tilepath::{Path, SmoothPath};
use wasm_bindgen::prelude::*;

use crate::wire::{List, Reply, reply};

pub fn path(packed: &[f64]) -> Path {
    Path::unpack(packed).expect_throw("this is not a path")
}

/// What paths of both kinds have in common.
fn route(packed: &[f64]) -> SmoothPath {
    SmoothPath::unpack(packed).expect_throw("this is not a path")
}

#[wasm_bindgen(js_name = pathCells)]
pub fn path_cells(packed: &[f64]) -> Reply {
    reply(List(path(packed).cells()))
}

#[wasm_bindgen(js_name = pathFacts)]
pub fn path_facts(packed: &[f64]) -> Reply {
    let path = path(packed);
    reply((path.steps(), path.is_cheapest(), path.goal_index(), path.effort()))
}

#[wasm_bindgen(js_name = pathCellAt)]
pub fn path_cell_at(packed: &[f64], distance: f64) -> Reply {
    reply(path(packed).cell_at(distance))
}

#[wasm_bindgen(js_name = pathNext)]
pub fn path_next(packed: &[f64], x: i32, y: i32, z: i32) -> Reply {
    reply(path(packed).next((x, y, z)))
}

#[wasm_bindgen(js_name = routeLinks)]
pub fn route_links(packed: &[f64]) -> Reply {
    reply(List(route(packed).links()))
}

#[wasm_bindgen(js_name = routeLength)]
pub fn route_length(packed: &[f64]) -> f64 {
    route(packed).length()
}

#[wasm_bindgen(js_name = routePositionAt)]
pub fn route_position_at(packed: &[f64], distance: f64) -> Reply {
    reply(route(packed).position_at(distance))
}
