//! What preparing leaves behind: each cell's cost to and from a few far places (Goldberg and Harrelson,
//! "Computing the Shortest Path: A* Search Meets Graph Theory", SODA 2005).
//!
//! A mover that is so much farther from a landmark than its goal is has at least that much to pay. New
//! walls, dearer tiles and a request's rules only add to what it pays, so the bound outlives them.

use std::collections::BTreeMap;
use std::iter::zip;
use std::sync::Arc;

use super::{Baked, Leaps, Scars};
use crate::geometry::{Block, Movement, Topology};
use crate::grid::Links;
use crate::rule::CLOSED;
use crate::{Cell, Rect};

/// For each of four landmarks: the cost to it, and what the cost from it falls short of the largest
/// number. No move lowers a lane by more than it costs. Where every move can be walked back at the
/// same cost, none raises it by more either, so it holds the cost to each of eight.
///
/// Very many cells tie with a path's cost under these bounds. A search can pass them over only if
/// the lanes are finer than the accuracy that it promises: with 16 bits, it expands twice as many.
pub(crate) type Lanes = [u32; 8];

/// The largest number in a lane.
pub(crate) const MAX_LANE: u32 = (1 << 29) - 1;

/// Some *planes*, each with lanes for every open cell.
#[derive(Debug, Default)]
pub(crate) struct Table {
    pub lanes: Vec<u32>,
    /// Where each plane begins, and how far apart its places are.
    pub planes: Vec<usize>,
    pub stride: usize,
    pub is_symmetric: bool,
    /// The cost that a lane counts in. Lanes are rounded down, so a difference can be one too many.
    pub unit: f64,
}

impl Table {
    /// Jumps land far apart, so for them a cell's lanes in all planes fill two cache lines. Steps stay
    /// close together and read a few planes of many, so for them each plane is apart.
    pub fn new(planes: usize, places: usize, is_for_jumps: bool, is_symmetric: bool) -> Self {
        let lanes = vec![0; 8 * planes * places + 31];
        let first = lanes.as_ptr().addr().wrapping_neg() % 128 / size_of::<u32>();
        let (gap, stride) = if is_for_jumps { (8, 8 * planes) } else { (8 * places, 8) };
        Self {
            lanes,
            planes: (0..planes).map(|plane| first + plane * gap).collect(),
            stride,
            is_symmetric,
            unit: 0.0,
        }
    }

    pub fn landmarks_per_plane(&self) -> usize {
        if self.is_symmetric { 8 } else { 4 }
    }
}

#[derive(Debug)]
pub(crate) struct Landmarks {
    pub table: Table,
    /// By a cell's index: its place in each plane, or 0 if it was closed.
    pub places: Vec<u32>,
    pub leaps: Leaps,
    /// The map that they were measured on.
    topology: Topology,
    movement: Movement,
    weights: Vec<f32>,
    moves: Vec<u8>,
    tolls: Vec<f64>,
    links: BTreeMap<(Cell, Cell), f64>,
}

impl Landmarks {
    pub fn new(table: Table, places: Vec<u32>, leaps: Leaps, baked: Baked, links: Links) -> Self {
        let Baked { topology, movement, weights, board, .. } = baked;
        Self {
            table,
            places,
            leaps,
            topology,
            movement,
            weights,
            moves: board.moves,
            tolls: board.tolls,
            links: links.costs,
        }
    }

    pub fn count(&self) -> usize {
        self.table.planes.len() * self.table.landmarks_per_plane()
    }

    pub fn bytes(&self) -> usize {
        let map = size_of_val(&self.weights[..]) + self.moves.len() + size_of_val(&self.tolls[..]);
        size_of_val(&self.table.lanes[..])
            + size_of_val(&self.places[..])
            + self.leaps.bytes()
            + map
            + self.links.len() * size_of::<((Cell, Cell), f64)>()
    }

    pub(super) fn fits(&self, baked: &Baked) -> bool {
        (self.topology, self.movement) == (baked.topology, baked.movement)
    }

    /// How many cells of a block are more open or cheaper than they were.
    pub(super) fn eased_cells(&self, baked: &Baked, block: Block) -> usize {
        let (board, is_walker) = (&baked.board, self.movement.gravity.is_some());
        let starts = (block.low..=block.high)
            .flat_map(|z| block.area.row_starts().map(move |start| baked.index(start.on_floor(z))));
        let is_eased = |&(index, (&now, &then)): &(usize, (&f32, &f32))| {
            // A walker can stand on a new wall.
            now < then
                || is_walker && now == CLOSED && then < CLOSED
                || board.moves.get(index).is_some_and(|moves| moves & !self.moves[index] != 0)
                || now < CLOSED && toll(&board.tolls, index) < toll(&self.tolls, index)
        };
        let row = |first: usize| {
            zip(first..first + block.area.width(), zip(&baked.weights[first..], &self.weights[first..]))
        };
        starts.flat_map(row).filter(is_eased).count()
    }

    /// Counts the cells of an area that are not as they were, in or out.
    fn count_scars(&self, baked: &Baked, area: Rect, scars: &mut Scars, change: i32) {
        let is_changed = |&cell: &Cell| {
            let index = baked.index(cell);
            (baked.weights[index], baked.board.moves[index], toll(&baked.board.tolls, index))
                != (self.weights[index], self.moves[index], toll(&self.tolls, index))
        };
        if !self.leaps.fans.is_empty() {
            area.cells().filter(is_changed).for_each(|cell| scars.count(cell, change));
        }
    }

    pub(super) fn has_eased_link(&self, links: &Links) -> bool {
        links.costs.iter().any(|(ends, cost)| self.links.get(ends).is_none_or(|then| cost < then))
    }
}

fn toll(tolls: &[f64], index: usize) -> f64 {
    tolls.get(index).copied().unwrap_or(0.0)
}

/// The landmarks that a finder has, and whether they still hold.
#[derive(Debug)]
pub(super) struct Installed {
    pub landmarks: Arc<Landmarks>,
    pub eased_cells: usize,
    scars: Scars,
    /// As of so many edits to links.
    pub has_eased_link: (bool, u64),
}

impl Baked {
    /// Returns false, and does nothing, if they were measured for another shape of grid or way of moving.
    pub fn install(&mut self, landmarks: Arc<Landmarks>, links: &Links) -> bool {
        let fits = landmarks.fits(self);
        if fits {
            let (eased_cells, has_eased_link) = (
                landmarks.eased_cells(self, self.topology.bounds),
                (landmarks.has_eased_link(links), links.edits),
            );
            let mut scars = Scars::new(self.topology.bounds.area);
            landmarks.count_scars(self, self.topology.bounds.area, &mut scars, 1);
            self.installed = Some(Installed { landmarks, eased_cells, scars, has_eased_link });
        }
        fits
    }

    pub fn uninstall(&mut self) {
        self.installed = None;
    }

    pub fn has_landmarks(&self) -> bool {
        self.installed.is_some()
    }

    /// The landmarks, if they still give a bound.
    #[inline]
    pub fn landmarks(&self) -> Option<&Arc<Landmarks>> {
        self.installed
            .as_ref()
            .filter(|installed| installed.eased_cells == 0 && !installed.has_eased_link.0)
            .map(|installed| &installed.landmarks)
    }

    /// Where the map has changed since these landmarks were measured, if they are the finder's and have leaps.
    #[inline]
    pub fn scars(&self, landmarks: &Arc<Landmarks>) -> Option<&Scars> {
        let installed =
            self.installed.as_ref().filter(|installed| Arc::ptr_eq(&installed.landmarks, landmarks))?;
        (!landmarks.leaps.fans.is_empty()).then_some(&installed.scars)
    }

    /// Rebakes a block by `bake`, and notes what that means for the landmarks.
    pub(super) fn minding_landmarks<V>(&mut self, block: Block, bake: impl FnOnce(&mut Self) -> V) -> V {
        let Some(mut installed) = self.installed.take() else { return bake(self) };
        let Installed { landmarks, eased_cells, scars, .. } = &mut installed;
        *eased_cells -= landmarks.eased_cells(self, block);
        landmarks.count_scars(self, block.area, scars, -1);
        let outcome = bake(self);
        *eased_cells += landmarks.eased_cells(self, block);
        landmarks.count_scars(self, block.area, scars, 1);
        self.installed = Some(installed);
        outcome
    }

    pub(super) fn check_links(&mut self, links: &Links) {
        if let Some(installed) =
            self.installed.as_mut().filter(|installed| installed.has_eased_link.1 != links.edits)
        {
            installed.has_eased_link = (installed.landmarks.has_eased_link(links), links.edits);
        }
    }
}
