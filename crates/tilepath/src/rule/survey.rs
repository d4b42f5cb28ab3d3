use std::iter::zip;

use super::{Cover, Rule, Sight};
use crate::geometry::{Dir, Dirs, Layout};
use crate::grid::is_weight;
use crate::{Cell, Rect, Shape, limits};

/// The surveyed weight of a wall, a refused cell, or a cell off the grid.
pub(crate) const CLOSED: f32 = f32::INFINITY;

/// The surveyed weight of a cell whose weight or toll is not valid. It is below every real weight,
/// so whatever tracks the lightest weight finds it.
pub(crate) const FAULTY: f32 = 0.0;

#[inline]
pub(crate) fn is_toll(toll: f64) -> bool {
    (0.0..=limits::MAX_WEIGHT).contains(&toll)
}

/// A finder's reading of a cell, as the tables hold it.
#[inline]
pub(crate) fn rounded(weight: f64) -> f32 {
    if is_weight(weight) { weight as f32 } else { FAULTY }
}

#[inline]
fn is_open(weight: f32) -> bool {
    // As floats, the two comparisons compile to a long test of the number's class.
    (FAULTY.to_bits() + 1..CLOSED.to_bits()).contains(&weight.to_bits())
}

/// What the tiles and the rules say about a small area and the border around it.
#[derive(Debug, Default)]
pub struct Survey {
    pub(crate) layout: Layout,
    pub(crate) weights: Vec<f32>,
    /// Empty until there is a toll.
    pub(crate) tolls: Vec<f64>,
    /// For each cell, the directions that nothing has refused so far.
    pub(crate) exits: Vec<u8>,
    /// For each cell, the directions that a rule refused.
    pub(crate) barred: Vec<u8>,
    /// A cell for which a rule gave a toll that is not valid.
    pub(crate) fault: Option<Cell>,
    dirs: u8,
}

impl Survey {
    /// Starts over on `area`, with every cell closed and every step in `dirs` allowed.
    pub(crate) fn reset(&mut self, area: Rect, dirs: Dirs) {
        self.layout = Layout::new(area);
        let len = self.layout.len();
        crate::refill(&mut self.weights, len, CLOSED);
        crate::refill(&mut self.exits, len, dirs.0);
        crate::refill(&mut self.barred, len, 0);
        self.tolls.clear();
        self.fault = None;
        self.dirs = dirs.0;
    }

    /// Takes away whatever `rule` refuses here, and adds its tolls.
    pub(crate) fn ask<T>(&mut self, rule: &dyn Rule<T>, sight: &Sight<'_, T>) {
        let outer = self.layout.outer();
        for area in Cover(rule).areas(sight).filter_map(|area| area.intersection(outer)) {
            if sight.size == 1 {
                rule.survey(self, sight, area)
            } else {
                Cover(rule).survey(self, sight, area)
            }
        }
    }

    /// Leaves each cell the six directions that lead to adjacent hexes.
    pub(crate) fn keep_hex_steps(&mut self, shape: Shape) {
        let dirs = |cell: Cell| {
            Dirs::ALL
                .filter(|&dir| shape.steps(shape.offset(cell, cell.moved(dir, 1))) == 1)
                .map(Dir::bit)
                .sum()
        };
        let by_parity: [u8; 4] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|cell| dirs(cell.into()));
        for (exits, cell) in zip(&mut self.exits, self.layout.outer().cells()) {
            *exits = by_parity[(cell.x & 1 | (cell.y & 1) << 1) as usize];
        }
    }

    pub(crate) fn add_toll(&mut self, index: usize, toll: f64) {
        add_toll(&mut self.tolls, self.layout, index, toll);
    }

    pub(super) fn ask_cells<T>(&mut self, rule: &(impl Rule<T> + ?Sized), sight: &Sight<'_, T>, area: Rect) {
        for start in area.row_starts() {
            let span = self.layout.span(start, area.width());
            let row = zip(&mut self.weights[span.clone()], sight.grid.span(start, area.width()));
            for (i, (weight, tile)) in row.enumerate() {
                if !is_open(*weight) {
                    continue;
                }
                let at = sight.spot(Cell::new(start.x + i as i32, start.y), tile);
                if !rule.allows_cell(at) {
                    *weight = CLOSED;
                    continue;
                }
                let toll = rule.toll(at);
                if !is_toll(toll) {
                    (*weight, self.fault) = (FAULTY, Some(at.cell()));
                } else if toll > 0.0 {
                    add_toll(&mut self.tolls, self.layout, span.start + i, toll);
                }
            }
        }
    }

    pub(super) fn ask_steps<T>(&mut self, rule: &(impl Rule<T> + ?Sized), sight: &Sight<'_, T>, area: Rect) {
        let Some(known) = self.layout.outer().intersection(sight.grid.bounds()) else { return };
        for dir in Dirs(self.dirs) {
            let Some(sources) = area.moved(dir.opposite()).intersection(known) else { continue };
            let width = sources.width();
            // Nothing here can panic, so for a rule that allows every step the loops compile away.
            for start in sources.row_starts() {
                let end = start.moved(dir, 1);
                let (span, ends) = (self.layout.span(start, width), self.layout.span(end, width));
                let tiles = zip(sight.grid.span(start, width), sight.grid.span(end, width));
                let weights = |span| self.weights.get(span).unwrap_or_default();
                let row = zip(tiles, zip(weights(span.clone()), weights(ends)));
                for (i, ((from, to), (&from_weight, &to_weight))) in row.enumerate() {
                    let from = sight.spot(Cell::new(start.x + i as i32, start.y), from);
                    let to = sight.spot(Cell::new(end.x + i as i32, end.y), to);
                    let is_left = self.exits.get(span.start + i).is_some_and(|exits| exits & dir.bit() != 0);
                    if is_left && is_open(from_weight) && is_open(to_weight) && !rule.allows_step(from, to) {
                        self.exits[span.start + i] &= !dir.bit();
                        self.barred[span.start + i] |= dir.bit();
                    }
                }
            }
        }
    }
}

#[inline]
fn add_toll(tolls: &mut Vec<f64>, layout: Layout, index: usize, toll: f64) {
    tolls.resize(layout.len(), 0.0);
    tolls[index] += toll;
}
