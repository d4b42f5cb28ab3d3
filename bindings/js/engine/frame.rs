//! What lasts from one call to the next: searches, ranges, fields and queues.

use tilepath::{Chokepoints, Event, Path, Ticket, WALL};
use tilepath_maps::MapTile;
use wasm_bindgen::prelude::*;

use crate::finder::{Finder, ask};
use crate::grid::Grid;
use crate::register::Register;
use crate::request::request;
use crate::script::deliver;
use crate::wire::{List, Reply, answer, reply};

type SearchFor<A> = tilepath::Search<'static, MapTile, A>;

enum Kind {
    Path(SearchFor<Path>),
    Range(SearchFor<tilepath::Range>),
    Chokepoints(SearchFor<Chokepoints>),
}

#[wasm_bindgen]
pub struct Search {
    kind: Kind,
    range: Range,
}

#[wasm_bindgen]
impl Search {
    /// The `kind` is 0 for a path, 1 for a traced one, 2 for a range and 3 for chokepoints.
    #[wasm_bindgen(constructor)]
    pub fn new(kind: u8, grid: &Grid, numbers: &[f64]) -> Result<Self, JsError> {
        let request = request(numbers, grid)?;
        let kind = match kind {
            0 => Kind::Path(SearchFor::new(request)),
            1 => Kind::Path(SearchFor::traced(request)),
            2 => Kind::Range(SearchFor::range(request)),
            _ => Kind::Chokepoints(SearchFor::chokepoints(request)),
        };
        Ok(Self { kind, range: Range::default() })
    }

    /// A range is left for `takeRange`.
    pub fn advance(&mut self, finder: &Finder, grid: &Grid, budget: f64) -> Option<Reply> {
        let (finder, tiles, budget) = (&finder.inner, &grid.tiles, budget as u64);
        Some(match &mut self.kind {
            Kind::Path(search) => answer(search.advance(finder, tiles, budget)?),
            Kind::Range(search) => {
                answer(search.advance(finder, tiles, budget)?.map(|range| self.range.0 = Some(range)))
            }
            Kind::Chokepoints(search) => {
                let found = search.advance(finder, tiles, budget)?;
                answer(found.map(|found| (found.effort(), List(found.cells().to_vec()))))
            }
        })
    }

    #[wasm_bindgen(js_name = takeRange)]
    pub fn take_range(&mut self) -> Range {
        std::mem::take(&mut self.range)
    }

    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&mut self, grid: &Grid) -> Reply {
        let events = if let Kind::Path(search) = &mut self.kind { search.take_events() } else { Vec::new() };
        events_reply(&events, |cell| grid.index(cell.copied()))
    }

    pub fn effort(&self) -> Reply {
        reply(match &self.kind {
            Kind::Path(search) => search.effort(),
            Kind::Range(search) => search.effort(),
            Kind::Chokepoints(search) => search.effort(),
        })
    }
}

/// The names of the blockers, and then each event: its kind, node, parent, G, H and blocker.
pub fn events_reply<N>(events: &[Event<N>], number: impl Fn(Option<&N>) -> f64) -> Reply {
    let (mut names, mut rows) = (Vec::new(), Vec::with_capacity(events.len()));
    for event in events {
        let (kind, visit) = match event {
            Event::Opened(visit) => (0.0, visit),
            Event::Improved(visit) => (1.0, visit),
            Event::Closed(visit) => (2.0, visit),
            Event::Refused(step) => {
                let name = names.iter().position(|&name| name == step.by.name()).unwrap_or_else(|| {
                    names.push(step.by.name());
                    names.len() - 1
                });
                rows.push((3.0, number(Some(&step.to)), number(Some(&step.from)), 0.0, 0.0, name));
                continue;
            }
            _ => continue,
        };
        rows.push((kind, number(Some(&visit.cell)), number(visit.parent.as_ref()), visit.g, visit.h, 0));
    }
    reply((List(names), List(rows)))
}

/// Empty after a failure.
#[wasm_bindgen]
#[derive(Default)]
pub struct Range(Option<tilepath::Range>);

#[wasm_bindgen]
impl Range {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Becomes the region that the start can reach. Replies with its border and its blockers.
    pub fn explain(&mut self, finder: &Finder, grid: &Grid, request: &[f64]) -> Reply {
        ask(grid, request, |request| {
            let why = finder.inner.explain(&grid.tiles, request)?;
            let blockers: Vec<_> =
                why.blockers().into_iter().map(|(by, steps)| (by.clone(), steps)).collect();
            self.0 = Some(why.region);
            Ok((List(why.border), List(blockers)))
        })
    }

    pub fn cells(&self) -> Reply {
        reply(List(self.0.iter().flat_map(|range| range.cells().map(|(cell, _)| cell))))
    }

    pub fn cost(&self, x: i32, y: i32, z: i32) -> Option<f64> {
        self.0.as_ref()?.cost((x, y, z))
    }

    pub fn path(&self, x: i32, y: i32, z: i32) -> Reply {
        reply(self.0.as_ref().and_then(|range| range.path((x, y, z))))
    }

    pub fn effort(&self) -> Reply {
        reply(self.0.as_ref().map(tilepath::Range::effort))
    }
}

#[wasm_bindgen]
pub struct Field(tilepath::Field<'static, MapTile>);

#[wasm_bindgen]
impl Field {
    #[wasm_bindgen(constructor)]
    pub fn new(grid: &Grid, numbers: &[f64]) -> Result<Self, JsError> {
        Ok(Self(tilepath::Field::new(request(numbers, grid)?)))
    }

    pub fn advance(&mut self, finder: &Finder, grid: &Grid, budget: f64) -> Reply {
        answer(self.0.advance(&finder.inner, &grid.tiles, budget as u64))
    }

    /// Infinite where no goal is reached.
    pub fn cost(&self, x: i32, y: i32, z: i32) -> f64 {
        self.0.cost((x, y, z)).unwrap_or(WALL)
    }

    /// The next cell's index.
    pub fn next(&self, grid: &Grid, x: i32, y: i32, z: i32) -> f64 {
        grid.index(self.0.next((x, y, z)))
    }

    pub fn costs(&self, grid: &Grid) -> Vec<f64> {
        grid.tiles.cells().map(|at| self.cost(at.x, at.y, at.z)).collect()
    }

    pub fn nexts(&self, grid: &Grid) -> Vec<i32> {
        grid.tiles.cells().map(|at| self.next(grid, at.x, at.y, at.z) as i32).collect()
    }

    pub fn path(&self, x: i32, y: i32, z: i32) -> Reply {
        reply(self.0.path((x, y, z)))
    }

    pub fn effort(&self) -> Reply {
        reply(self.0.effort())
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Queue {
    inner: tilepath::Queue<MapTile>,
    tickets: Register<Ticket>,
}

#[wasm_bindgen]
impl Queue {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn submit(&mut self, grid: &Grid, id: u32, numbers: &[f64]) -> Result<(), JsError> {
        let ticket =
            self.inner.submit_then(request(numbers, grid)?, move |found, _| deliver(id, answer(found)));
        self.tickets.add(id, ticket);
        Ok(())
    }

    /// Forgets a request, whether or not it has been answered.
    pub fn remove(&mut self, id: u32) {
        self.tickets.remove(id).map(|ticket| self.inner.cancel(ticket));
    }

    pub fn tick(&mut self, finder: &Finder, grid: &Grid, budget: f64) -> f64 {
        self.inner.tick(&finder.inner, &grid.tiles, budget as u64) as f64
    }
}
