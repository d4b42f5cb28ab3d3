//! The searches of a whole map that preparing is made of.

use std::ops::Range;

use super::bare::Bare;
use super::pursuit::Pursuit;
use super::{Context, Question, Scratch};
use crate::bake::Baked;
use crate::geometry::Layout;
use crate::grid::Links;
use crate::request::{Cells, Options};
use crate::world::Way;
use crate::{Cell, Trip};

/// The cells of a pass over the map that count as one unit of work.
const PACE: usize = 8;

/// A copy of the map.
#[derive(Debug)]
pub(super) struct Map {
    pub baked: Baked,
    pub links: Links,
    /// The indices of the cells that a mover can be at.
    pub open: Vec<u32>,
}

/// Every cell's index, in squares within squares, so that cells that lie close come close together.
pub(super) fn tiled(layout: Layout) -> impl Iterator<Item = u32> {
    let (area, side) = (layout.inner(), 16);
    let (columns, rows) = area.piece_counts(side);
    let every_other = |bits: i32| bits & 1 | bits >> 1 & 2 | bits >> 2 & 4 | bits >> 3 & 8;
    (0..columns * rows).flat_map(move |tile| {
        let corner = area.piece((tile % columns, tile / columns), side).min();
        let cells =
            (0..256).map(move |i| Cell::new(corner.x + every_other(i), corner.y + every_other(i >> 1)));
        cells.filter(move |&cell| area.contains(cell)).map(move |cell| layout.index(cell) as u32)
    })
}

/// A search from some roots to every cell, and then a pass over the cells.
#[derive(Debug, Default)]
pub(super) struct Sweep {
    /// `None` once the search is over, or if none is needed.
    pursuit: Option<Pursuit>,
    pub trip: Trip,
    scratch: Scratch,
    /// What is left of the pass, as places in the list of open cells.
    left: Range<usize>,
}

impl Sweep {
    pub fn begin(&mut self, map: &Map, roots: Cells, way: Option<Way>) {
        self.pursuit =
            way.map(|way| Pursuit::new(if way == Way::In { Question::Field } else { Question::Spread }));
        (self.trip.goals, self.left) = (roots, 0..map.open.len());
    }

    /// Searches on, and then gives the next part of the pass, as far as the budget goes.
    pub fn advance(&mut self, map: &Map, budget: &mut u64) -> Range<usize> {
        if let Some(pursuit) = self.pursuit.as_mut().filter(|_| *budget > 0) {
            let (baked, before) = (&map.baked, pursuit.effort().work);
            let context = Context {
                baked,
                links: &map.links,
                referee: &Bare(baked),
                trip: &self.trip,
                options: &Options::DEFAULT,
            };
            // The map was checked when it was copied, so this can't fail.
            let outcome = pursuit
                .enter(context, &mut self.scratch)
                .and_then(|mut site| pursuit.spread(&mut site, before.saturating_add(*budget)));
            *budget = budget.saturating_sub(pursuit.effort().work - before);
            self.pursuit.take_if(|_| outcome != Ok(false));
        }
        let count =
            if self.pursuit.is_some() { 0 } else { (self.left.len().div_ceil(PACE) as u64).min(*budget) };
        *budget -= count;
        let part = self.left.start..self.left.end.min(self.left.start + count as usize * PACE);
        self.left.start = part.end;
        part
    }

    pub fn is_done(&self) -> bool {
        self.pursuit.is_none() && self.left.is_empty()
    }

    #[inline]
    pub fn cost(&self, index: u32) -> f64 {
        self.scratch.memory.frontier.cost(index as usize)
    }
}
