//! Turns tiles and rules into the flat tables that searches read, and keeps those tables current.

mod board;
mod draft;
mod measure;
mod overlay;
mod pruning;
mod runs;
mod summary;

pub(crate) use board::{Board, Ground, ROUGH, Site};
pub(crate) use overlay::{Openings, Overlay, Patches};
pub(crate) use pruning::Pruning;
pub(crate) use runs::{Run, Runs};
pub(crate) use summary::Summary;

use crate::geometry::{Layout, Movement};
use crate::grid::Version;
use crate::rule::{CLOSED, Chain, FAULTY, Sight, Survey};
use crate::{Cell, Grid, Rect};
use draft::Draft;
use summary::SummaryTree;

/// The side of the squares in which a large area is baked, so that a draft stays in the cache.
const PIECE: usize = 64;

/// How a finder reads a tile's weight.
pub(crate) trait Reading<T>: Send + Sync {
    fn weigh(&self, tile: &T) -> f64;

    /// Reads a whole area with `weigh` inlined.
    fn survey(&self, survey: &mut Survey, grid: &Grid<T>) {
        survey.read_tiles(grid, |tile| self.weigh(tile));
    }
}

impl<T, F: Fn(&T) -> f64 + Send + Sync> Reading<T> for F {
    fn weigh(&self, tile: &T) -> f64 {
        self(tile)
    }
}

/// All that a bake depends on besides the grid.
pub(crate) struct Mover<T> {
    pub reading: Box<dyn Reading<T>>,
    pub movement: Movement,
    pub rules: Chain<'static, T>,
}

/// One mover's view of one state of a grid. Its tables depend on that state alone, never on the
/// edits that led to it.
#[derive(Debug)]
pub(crate) struct Baked {
    pub board: Board,
    pub weights: Vec<f32>,
    pub movement: Movement,
    pub pruning: &'static Pruning,
    summaries: SummaryTree,
    version: Version,
    /// The farthest that any rule has read from the cell that it was asked about.
    reach: u32,
    /// The areas of rules that changed since the last bake.
    stale: Vec<Rect>,
    draft: Draft,
}

impl Baked {
    pub fn new<T>(grid: &Grid<T>, mover: &Mover<T>) -> Self {
        let layout = Layout::new(grid.bounds());
        let mut baked = Self {
            board: Board::default(),
            weights: vec![CLOSED; layout.len()],
            movement: mover.movement,
            pruning: Pruning::of(mover.movement.diagonals),
            summaries: SummaryTree::new(grid.bounds()),
            version: grid.log().version(),
            reach: 0,
            stale: Vec::new(),
            draft: Draft::default(),
        };
        baked.board.reset(layout, true);
        baked.bake(grid, mover, grid.bounds());
        baked
    }

    #[inline]
    pub fn layout(&self) -> Layout {
        self.board.layout
    }

    pub fn summary(&self) -> Summary {
        self.summaries.total()
    }

    /// A cell whose weight or toll is not valid, if there is one.
    pub fn fault(&self) -> Option<Cell> {
        let is_faulty = |cell: &Cell| self.weights[self.layout().index(*cell)] == FAULTY;
        (self.summary().lightest == FAULTY)
            .then(|| self.summaries.lightest_block().cells().find(is_faulty))?
    }

    pub fn is_current<T>(&self, grid: &Grid<T>) -> bool {
        self.version == grid.log().version() && self.stale.is_empty()
    }

    /// Notes that the rules for `area` changed.
    pub fn invalidate(&mut self, area: Rect) {
        let bounds = self.layout().inner();
        self.stale.extend(area.intersection(bounds));
        // Keeps the list bounded for a finder whose rules change often between queries.
        if self.stale.len() * FIXED_EFFORT > effort(bounds) {
            self.stale.splice(.., [bounds]);
        }
    }

    /// Rebakes around what changed. Returns false, and does nothing, if the grid can't say what did.
    pub fn catch_up<T>(&mut self, grid: &Grid<T>, mover: &Mover<T>) -> bool {
        let Some(edits) = grid.log().since(self.version) else { return false };
        let (reach, mut stale) = (self.reach, std::mem::take(&mut self.stale));
        stale.extend(edits.map(|area| area.grown(reach)));
        // A cell's moves depend on the cells next to it.
        for area in &mut stale {
            *area = area.grown(1).intersection(grid.bounds()).unwrap_or(*area);
        }
        stale.dedup_by(|next, area| {
            let hull = area.hull(*next);
            let is_cheaper_together = effort(hull) <= effort(*area) + effort(*next);
            if is_cheaper_together {
                *area = hull;
            }
            is_cheaper_together
        });
        if stale.iter().fold(0, |sum, &area| effort(area).saturating_add(sum)) > effort(grid.bounds()) {
            stale.splice(.., [grid.bounds()]);
        }
        for area in stale.drain(..) {
            self.bake(grid, mover, area);
        }
        (self.stale, self.version) = (stale, grid.log().version());
        true
    }

    fn bake<T>(&mut self, grid: &Grid<T>, mover: &Mover<T>, area: Rect) {
        let sight = Sight::new(grid, None);
        let (layout, diagonals) = (self.layout(), self.movement.diagonals);
        let (columns, rows) = area.piece_counts(PIECE);
        for piece in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let piece = area.piece(piece, PIECE);
            let survey = &mut self.draft.survey;
            survey.reset(piece, diagonals.dirs());
            mover.reading.survey(survey, grid);
            for link in mover.rules.baked() {
                survey.ask(&*link.rule, &sight);
            }
            survey.layout.copy(piece, &survey.weights, layout, &mut self.weights);
            self.draft.derive_moves(diagonals);
            self.draft.mark_rough();
            self.board.paste(&self.draft, piece);
        }
        self.board.measure(&self.pruning.seeds, area);
        self.summaries.refresh(area, &self.board, &self.weights);
        self.reach = self.reach.max(sight.reach());
    }
}

/// What any bake costs besides its cells, in cells.
const FIXED_EFFORT: usize = 128;

fn effort(area: Rect) -> usize {
    area.cell_count() + FIXED_EFFORT
}

impl Ground for &Baked {
    #[inline]
    fn site(&mut self, index: usize, _: Cell) -> Site<'_> {
        Site { board: &self.board, at: index, windows: &[] }
    }

    fn has_tolls(&self) -> bool {
        !self.board.tolls.is_empty()
    }
}
