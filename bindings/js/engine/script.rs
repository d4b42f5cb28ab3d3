//! The user's functions. Each stays in JavaScript under a number, and `src/host.ts` calls it. None of
//! these imports throws: the host keeps the exception until the engine has returned.

use tilepath::{Rect, Rule, Spot, Terrain};
use tilepath_maps::MapTile;
use wasm_bindgen::prelude::*;

use crate::wire::{Reader, Reply};

#[wasm_bindgen(raw_module = "../dist/host.js")]
extern "C" {
    /// `look` [reads](read) the tile at an offset from the first spot (0) or the second (1).
    #[wasm_bindgen(js_name = askSpots)]
    #[allow(clippy::too_many_arguments, reason = "numbers cross the boundary quickest one by one")]
    fn ask_spots(
        id: u32,
        x: i32,
        y: i32,
        z: i32,
        to_x: i32,
        to_y: i32,
        to_z: i32,
        look: &dyn Fn(usize, i32, i32, i32, i32) -> f64,
    ) -> f64;

    #[wasm_bindgen(js_name = askTile)]
    fn ask_tile(id: u32, read: &dyn Fn(i32) -> f64) -> f64;

    #[wasm_bindgen(js_name = askNodes)]
    pub fn ask_nodes(id: u32, from: u32, to: u32) -> f64;

    #[wasm_bindgen(js_name = askNeighbours)]
    pub fn ask_neighbours(id: u32, node: u32) -> Vec<u32>;

    /// Hands over the answer to a queued request.
    pub fn deliver(id: u32, answer: Reply);
}

const IS_START: i32 = -2;

/// The value in a layer, or with a negative number the weight.
pub fn read(tile: &MapTile, layer: i32) -> f64 {
    usize::try_from(layer).map_or(tile.weight(), |layer| tile.layer(layer))
}

/// Calls a function with one spot or two.
pub fn ask(id: u32, from: Spot<'_, MapTile>, to: Spot<'_, MapTile>) -> f64 {
    let look = |which: usize, dx, dy, dz, layer| match (if which == 0 { from } else { to }, layer) {
        (at, IS_START) => at.is_start().into(),
        (at, _) => at.near_3d(dx, dy, dz).map_or(f64::NAN, |tile| read(tile, layer)),
    };
    let (from, to) = (from.cell(), to.cell());
    ask_spots(id, from.x, from.y, from.z, to.x, to.y, to.z, &look)
}

/// Calls a finder's reading.
pub fn weigh(id: u32, tile: &MapTile) -> f64 {
    ask_tile(id, &|layer| read(tile, layer))
}

/// A rule's name, and the functions that it has.
pub struct Functions {
    pub name: String,
    pub place: Option<u32>,
    pub step: Option<u32>,
    pub toll: Option<u32>,
}

impl Functions {
    pub fn read(wire: &mut Reader<'_>) -> Self {
        let (name, [place, step, toll]) = (wire.text(), [(); 3].map(|()| wire.option().map(|id| id as u32)));
        Self { name, place, step, toll }
    }
}

pub struct CustomRule {
    functions: Functions,
    is_live: bool,
    area: Rect,
}

impl CustomRule {
    pub fn read(wire: &mut Reader<'_>) -> Self {
        Self {
            functions: Functions::read(wire),
            is_live: wire.flag(),
            area: wire.list(Reader::rect).pop().unwrap_or(Rect::EVERYWHERE),
        }
    }
}

impl Rule<MapTile> for CustomRule {
    fn name(&self) -> &str {
        &self.functions.name
    }

    fn allows_cell(&self, at: Spot<'_, MapTile>) -> bool {
        self.functions.place.is_none_or(|id| ask(id, at, at) == 1.0)
    }

    fn allows_step(&self, from: Spot<'_, MapTile>, to: Spot<'_, MapTile>) -> bool {
        self.functions.step.is_none_or(|id| ask(id, from, to) == 1.0)
    }

    fn toll(&self, at: Spot<'_, MapTile>) -> f64 {
        self.functions.toll.map_or(0.0, |id| ask(id, at, at))
    }

    fn area(&self) -> Rect {
        self.area
    }

    fn is_live(&self) -> bool {
        self.is_live
    }
}
