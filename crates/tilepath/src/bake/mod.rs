//! Turns tiles and rules into the flat tables that searches read, and keeps those tables current.

mod board;
mod draft;
mod landmarks;
mod leaps;
mod measure;
mod mover;
mod overlay;
mod pruning;
mod runs;
mod summary;

pub(crate) use board::{Board, Ground, ROUGH, Site};
pub(crate) use landmarks::{Landmarks, Lanes, MAX_LANE, Table};
pub(crate) use leaps::{Fan, Landing, Leaps, Scars};
pub(crate) use mover::Mover;
pub(crate) use overlay::{LiveRules, Openings, Overlay, Patches};
pub(crate) use pruning::Pruning;
pub(crate) use runs::{Run, Runs};
pub(crate) use summary::Summary;

use crate::geometry::{Block, Layout, Movement, Topology};
use crate::grid::{EditLog, Version};
use crate::rule::{CLOSED, FAULTY, Sight};
use crate::{Cell, Grid, Rect, Shape};
use draft::Draft;
use landmarks::Installed;
use summary::SummaryTree;

/// The side of the squares in which a large area is baked, so that a draft stays in the cache.
const PIECE: usize = 64;

/// An area in which tiles or rules have changed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub area: Block,
    /// False if the tables came out as they were, as they do when a game edits what the finder doesn't read.
    pub alters_tables: bool,
}

/// One mover's view of one state of a grid. Its tables depend on that state alone, never on the
/// edits that led to it. Of voxels it holds the weights only.
#[derive(Debug)]
pub(crate) struct Baked {
    pub board: Board,
    pub weights: Vec<f32>,
    pub topology: Topology,
    pub movement: Movement,
    /// A diagonal's length while searching.
    pub diagonal: f32,
    pub pruning: &'static Pruning,
    /// For the searches that are under way.
    pub changes: EditLog<Change>,
    summaries: SummaryTree,
    version: Version,
    /// The farthest that any rule has read from the cell that it was asked about.
    reach: u32,
    /// The areas of rules that changed since the last bake.
    stale: Vec<Block>,
    draft: Draft,
    installed: Option<Installed>,
}

impl Baked {
    pub fn new<T>(grid: &Grid<T>, mover: &Mover<T>) -> Self {
        Self::build(grid, mover, true)
    }

    /// For a single search, which jumping would save less time than its tables take.
    pub fn without_jumps<T>(grid: &Grid<T>, mover: &Mover<T>) -> Self {
        Self::build(grid, mover, false)
    }

    fn build<T>(grid: &Grid<T>, mover: &Mover<T>, will_jump: bool) -> Self {
        let topology = *grid.topology();
        let (layout, movement) = (Layout::new(topology.stack()), mover.movement.on(topology.shape));
        let mut baked = Self {
            board: Board::new(layout, topology.shape, will_jump),
            weights: vec![CLOSED; layout.len()],
            topology,
            movement,
            diagonal: if topology.shape.is_hex() { 1.0 } else { movement.search_diagonal() },
            pruning: Pruning::of(movement.diagonals),
            changes: EditLog::new(layout.len()),
            summaries: SummaryTree::new(layout.inner()),
            version: grid.log().version(),
            reach: 0,
            stale: Vec::new(),
            draft: Draft::default(),
            installed: None,
        };
        baked.bake(grid, mover, topology.bounds);
        baked
    }

    /// The tables as they stand, to be searched but never brought up to date.
    pub fn copy(&self) -> Self {
        Self {
            board: self.board.clone(),
            weights: self.weights.clone(),
            changes: EditLog::new(0),
            summaries: self.summaries.clone(),
            stale: Vec::new(),
            draft: Draft::default(),
            installed: None,
            ..*self
        }
    }

    #[inline]
    pub fn layout(&self) -> Layout {
        self.board.layout
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        self.topology.index(self.layout(), cell)
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        self.topology.cell_at(self.layout(), index)
    }

    /// The directions in which a jump can come to a cell, and then stops there.
    pub fn stops(&self, index: usize) -> u8 {
        let around = self.board.around[index];
        let exits = if around == ROUGH { u8::MAX } else { self.pruning.moves[usize::from(around)] };
        // Among smooth cells every step can be walked back.
        self.pruning.stops[usize::from(around)] & (exits << 2 & 0xCC | exits >> 2 & 0x33)
    }

    pub fn summary(&self) -> Summary {
        self.summaries.total()
    }

    /// A position whose weight or toll is not valid, if there is one.
    pub fn fault(&self) -> Option<Cell> {
        let is_faulty = |place: &Cell| self.weights[self.layout().index(*place)] == FAULTY;
        let place = (self.summary().lightest == FAULTY)
            .then(|| self.summaries.lightest_block().cells().find(is_faulty));
        place?.map(|place| self.topology.unstacked(place))
    }

    pub fn is_current<T>(&self, grid: &Grid<T>) -> bool {
        self.version == grid.log().version() && self.stale.is_empty()
    }

    /// Notes that the rules for `area` changed. A live rule is not baked, but searches must hear of it.
    pub fn invalidate(&mut self, area: Rect, is_live: bool) {
        let (bounds, area) = (self.topology.bounds, Block::column(area));
        if is_live {
            return self
                .topology
                .fold(area.under(self.movement.size).grown(1))
                .for_each(|area| self.changes.record(Change { area, alters_tables: true }));
        }
        self.stale.extend(self.topology.fold(area));
        // Keeps the list bounded for a finder whose rules change often between queries.
        if self.stale.len() * FIXED_EFFORT > effort(bounds) {
            self.stale.splice(.., [bounds]);
        }
    }

    /// Rebakes around what changed. Returns false, and does nothing, if this is another grid.
    pub fn catch_up<T>(&mut self, grid: &Grid<T>, mover: &Mover<T>) -> bool {
        if !grid.log().is_source_of(self.version) {
            return false;
        }
        let (topology, reach, mut stale) = (self.topology, self.reach, std::mem::take(&mut self.stale));
        match grid.log().since(self.version) {
            Some(edits) => stale.extend(edits.flat_map(|area| topology.fold(area.grown(reach)))),
            None => stale.push(topology.bounds),
        }
        // A cell's moves depend on the cells next to it.
        let (count, margin) = (stale.len(), u32::from(topology.shape != Shape::Voxel));
        for i in 0..count {
            let area = stale[i].under(self.movement.size).grown(margin);
            stale.extend(topology.fold(area));
        }
        stale.drain(..count);
        stale.dedup_by(|next, area| {
            let hull = area.hull(*next);
            let is_cheaper_together = effort(hull) <= effort(*area) + effort(*next);
            if is_cheaper_together {
                *area = hull;
            }
            is_cheaper_together
        });
        if stale.iter().fold(0, |sum, &area| effort(area).saturating_add(sum)) > effort(topology.bounds) {
            stale.splice(.., [topology.bounds]);
        }
        for area in stale.drain(..) {
            let alters_tables = self.minding_landmarks(area, |baked| baked.bake(grid, mover, area));
            self.changes.record(Change { area, alters_tables });
        }
        self.check_links(grid.link_table());
        (self.stale, self.version) = (stale, grid.log().version());
        true
    }

    /// Returns whether the tables may have changed.
    fn bake<T>(&mut self, grid: &Grid<T>, mover: &Mover<T>, block: Block) -> bool {
        if self.topology.shape != Shape::Voxel {
            return self.bake_plane(grid, mover, block.area);
        }
        for z in block.low..=block.high {
            for start in block.area.row_starts().map(|start| start.on_floor(z)) {
                let first = self.index(start);
                mover.weigh_row(grid, start, &mut self.weights[first..][..block.area.width()]);
            }
            let [min, max] =
                [block.min(), block.max()].map(|corner| self.topology.stacked(corner.on_floor(z)));
            self.summaries.refresh(Rect::new(min, max), &self.board, &self.weights);
        }
        true
    }

    fn bake_plane<T>(&mut self, grid: &Grid<T>, mover: &Mover<T>, area: Rect) -> bool {
        let mut is_altered = false;
        let sight = Sight::new(grid, self.movement.size, None);
        let (layout, diagonals, shape) = (self.layout(), self.movement.diagonals, self.topology.shape);
        let (columns, rows) = area.piece_counts(PIECE);
        for piece in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let piece = area.piece(piece, PIECE);
            let survey = &mut self.draft.survey;
            survey.reset(piece, diagonals.dirs());
            if shape.is_hex() {
                survey.keep_hex_steps(shape);
            }
            let known = piece.grown(1).intersection(grid.bounds()).unwrap_or(piece);
            for start in known.row_starts() {
                mover.weigh_row(grid, start, &mut survey.weights[survey.layout.span(start, known.width())]);
            }
            for link in mover.rules.baked() {
                survey.ask(&*link.rule, &sight);
            }
            self.draft.derive_moves(diagonals);
            if self.board.can_jump() {
                self.draft.mark_rough();
            }
            let survey = &self.draft.survey;
            is_altered = is_altered
                || !survey.layout.matches(piece, &survey.weights, layout, &self.weights)
                || !self.board.matches(&self.draft);
            survey.layout.copy(piece, &survey.weights, layout, &mut self.weights);
            self.board.paste(&self.draft, piece);
        }
        if is_altered {
            if self.board.can_jump() {
                self.board.measure(&self.pruning.seeds, area);
            }
            self.summaries.refresh(area, &self.board, &self.weights);
        }
        self.reach = self.reach.max(sight.reach());
        is_altered
    }
}

/// What any bake costs besides its cells, in cells.
const FIXED_EFFORT: usize = 128;

fn effort(area: Block) -> usize {
    area.cell_count() + FIXED_EFFORT
}

impl Ground for &Baked {
    #[inline]
    fn site(&mut self, index: usize, _: Cell) -> Site<'_> {
        Site { board: &self.board, at: index, windows: &[] }
    }
}
