//! The finder's blocking calls, and preparing.

use tilepath::{Diagonals, Gravity, NoPath, Readiness, RuleId};
use tilepath_maps::MapTile;
use wasm_bindgen::prelude::*;

use crate::grid::Grid;
use crate::path::path;
use crate::register::Register;
use crate::request::{request, rule};
use crate::wire::{Failure, List, Put, Reader, Reply, answer, reply};
use crate::{Request, script};

#[wasm_bindgen]
pub struct Finder {
    pub(crate) inner: tilepath::Finder<MapTile>,
    rules: Register<RuleId>,
}

/// Reads a request, and replies with what `question` makes of it.
pub fn ask<A: Put>(
    grid: &Grid,
    numbers: &[f64],
    question: impl FnOnce(&Request) -> Result<A, NoPath>,
) -> Reply {
    answer(request(numbers, grid).map_err(Failure::from).and_then(|request| Ok(question(&request)?)))
}

#[wasm_bindgen]
impl Finder {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &[f64]) -> Result<Self, JsError> {
        let wire = &mut Reader::new(settings);
        let inner = match wire.option() {
            Some(id) => tilepath::Finder::reading(move |tile| script::weigh(id as u32, tile)),
            None => tilepath::Finder::new(),
        };
        let inner = inner.with_diagonals(wire.pick(&Diagonals::ALL).unwrap_or_default());
        let inner = wire.option().into_iter().try_fold(inner, tilepath::Finder::with_diagonal_cost)?;
        let mut inner =
            wire.option().into_iter().try_fold(inner, |inner, size| inner.with_size(size as u32))?;
        if wire.flag() {
            let (usual, mut or) =
                (Gravity::default(), |usual| wire.option().map_or(usual, |given| given as u8));
            let gravity =
                Gravity { jump: or(usual.jump), fall: or(usual.fall), headroom: or(usual.headroom) };
            inner = inner.with_gravity(gravity)?;
        }
        Ok(Self { inner, rules: Register::default() })
    }

    /// Adds a rule, or replaces the one that has this number.
    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, grid: &Grid, number: u32, numbers: &[f64]) -> Result<(), JsError> {
        let rule = rule(&mut Reader::new(numbers), grid)?;
        match self.rules.get(number) {
            Some(id) => self.inner.replace_rule(id, rule)?,
            None => self.rules.add(number, self.inner.add_rule(rule)),
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = removeRule)]
    pub fn remove_rule(&mut self, number: u32) -> Result<(), JsError> {
        Ok(self.inner.remove_rule(self.rules.remove(number).ok_or(tilepath::Error::UnknownRule)?)?)
    }

    /// Drops the tables, which hold made-up answers if a function threw while they were baked.
    pub fn forget(&mut self) {
        let (diagonals, inner) = (self.inner.diagonals(), std::mem::take(&mut self.inner));
        self.inner = inner.with_diagonals(diagonals);
    }

    #[allow(clippy::too_many_arguments, reason = "numbers cross the boundary quickest one by one")]
    pub fn find(&self, grid: &Grid, x: i32, y: i32, z: i32, to_x: i32, to_y: i32, to_z: i32) -> Reply {
        answer(self.inner.find(&grid.tiles, (x, y, z), (to_x, to_y, to_z)))
    }

    pub fn solve(&self, grid: &Grid, request: &[f64]) -> Reply {
        ask(grid, request, |request| self.inner.solve(&grid.tiles, request))
    }

    pub fn connects(&self, grid: &Grid, request: &[f64]) -> Reply {
        ask(grid, request, |request| self.inner.connects(&grid.tiles, request))
    }

    #[wasm_bindgen(js_name = cutOff)]
    pub fn cut_off(&self, grid: &Grid, request: &[f64], cells: &[f64]) -> Reply {
        ask(grid, request, |request| {
            self.inner.cut_off(&grid.tiles, request, Reader::new(cells).cells()).map(List)
        })
    }

    pub fn sees(&self, grid: &Grid, ends: &[f64]) -> Result<bool, JsError> {
        let wire = &mut Reader::new(ends);
        Ok(self.inner.sees(&grid.tiles, wire.cell(), wire.cell())?)
    }

    pub fn holds(&self, grid: &Grid, packed: &[f64]) -> bool {
        self.inner.holds(&grid.tiles, &path(packed))
    }

    pub fn check(&self, grid: &Grid, request: &[f64], packed: &[f64]) -> Reply {
        ask(grid, request, |request| self.inner.check(&grid.tiles, request, &path(packed)))
    }

    pub fn smooth(&self, grid: &Grid, request: &[f64], packed: &[f64]) -> Reply {
        ask(grid, request, |request| self.inner.smooth(&grid.tiles, request, &path(packed)))
    }

    #[wasm_bindgen(js_name = checkStep)]
    pub fn check_step(&self, grid: &Grid, request: &[f64], ends: &[f64]) -> Reply {
        let wire = &mut Reader::new(ends);
        ask(grid, request, |request| self.inner.check_step(&grid.tiles, request, wire.cell(), wire.cell()))
    }

    #[wasm_bindgen(js_name = blockerAt)]
    pub fn blocker_at(&self, grid: &Grid, request: &[f64], x: i32, y: i32, z: i32) -> Reply {
        ask(grid, request, |request| Ok(self.inner.blocker_at(&grid.tiles, request, (x, y, z))))
    }

    pub fn weight(&self, grid: &Grid, x: i32, y: i32, z: i32) -> f64 {
        self.inner.weight(&grid.tiles, (x, y, z))
    }

    pub fn draw(&self, grid: &Grid, packed: Option<Vec<f64>>) -> String {
        self.inner.draw(&grid.tiles, packed.as_deref().map(path).as_ref())
    }

    #[wasm_bindgen(js_name = warmUp)]
    pub fn warm_up(&self, grid: &Grid) {
        self.inner.warm_up(&grid.tiles);
    }

    pub fn unprepare(&mut self) {
        self.inner.unprepare();
    }

    pub fn readiness(&self, grid: &Grid) -> usize {
        match self.inner.readiness(&grid.tiles) {
            Readiness::Unprepared => 0,
            Readiness::Prepared => 1,
            Readiness::Outdated => 2,
        }
    }
}

/// Past this, an index would crowd the 4 GiB that WebAssembly can address.
const MAX_INDEX_BYTES: usize = 1 << 30;

#[wasm_bindgen]
pub struct Preparation(tilepath::Preparation);

#[wasm_bindgen]
impl Preparation {
    #[wasm_bindgen(constructor)]
    pub fn new(finder: &Finder, grid: &Grid, max_bytes: Option<f64>) -> Result<Self, JsError> {
        let is_large = grid.tiles.tiles().len() > MAX_INDEX_BYTES / 256;
        let asked = max_bytes.map(|bytes| MAX_INDEX_BYTES.min(bytes as usize));
        Ok(Self(finder.inner.preparation(&grid.tiles, asked.or(is_large.then_some(MAX_INDEX_BYTES)))?))
    }

    pub fn advance(&mut self, budget: f64) -> bool {
        self.0.advance(budget as u64)
    }

    pub fn progress(&self) -> f64 {
        self.0.progress()
    }

    pub fn finish(self, finder: &mut Finder, grid: &Grid) -> Result<Reply, JsError> {
        // The old index goes first, so that there are never two.
        finder.inner.unprepare();
        let index = self.0.finish();
        finder.inner.install(&grid.tiles, &index)?;
        Ok(reply((index.bytes(), index.landmarks())))
    }
}
