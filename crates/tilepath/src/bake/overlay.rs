//! One request's changes to the bake: its live rules, and the steps out of a blocked start or into
//! a blocked goal.
//!
//! The areas that they affect are *windows*. A window is baked in small *patches*, each when the
//! search first sets foot on it, by the code that bakes the grid. So both engines run under any
//! rule, and a rule costs nothing where the search doesn't go.

use std::iter::zip;

use super::{Baked, Board, Draft, Ground, ROUGH, Site};
use crate::geometry::{Dir, Dirs, Layout};
use crate::rule::Survey;
use crate::{Cell, Rect, Shape};

/// The side of a patch.
const PATCH: usize = 32;

/// Each jump is checked against every window, so beyond this many they are merged.
const MAX_WINDOWS: usize = 8;

/// The steps that a request adds, to leave a blocked start or to enter a blocked goal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Openings {
    /// The start, and the directions in which the mover may leave it.
    pub start: Option<(Cell, u8)>,
    /// The goal, the directions in which the mover may arrive, and the toll for entering it.
    pub goal: Option<(Cell, u8, f64)>,
}

impl Openings {
    fn steps(self) -> impl Iterator<Item = (Cell, Dir)> {
        let exits = self.start.into_iter().flat_map(|(start, dirs)| Dirs(dirs).map(move |dir| (start, dir)));
        let entries =
            self.goal.into_iter().flat_map(|(goal, dirs, _)| Dirs(dirs).map(move |d| (goal.moved(d, -1), d)));
        exits.chain(entries)
    }

    fn areas(self) -> impl Iterator<Item = Rect> {
        let ends = [self.start.map(|start| start.0), self.goal.map(|goal| goal.0)];
        ends.into_iter().flatten().map(|cell| Rect::around(cell, 0))
    }
}

/// An overlay's memory, which is kept from one request to the next.
#[derive(Debug, Default)]
pub(crate) struct Patches {
    windows: Vec<Rect>,
    /// Where each window's patches start in `slots`, and how many there are to a row.
    shelves: Vec<(usize, usize)>,
    /// For each patch of each window: 0 until it is baked, then 1 + its place in `boards`,
    /// negated once an edit has outdated it.
    slots: Vec<i32>,
    boards: Vec<Board>,
    /// The slot of each board that is in use.
    owners: Vec<usize>,
    /// How many boards may be in use. Past that the oldest is reused, and baked again if need be.
    capacity: usize,
    baked_count: usize,
    can_jump: bool,
    has_tolls: bool,
    draft: Draft,
    /// A cell for which a rule gave a toll that is not valid.
    pub fault: Option<Cell>,
}

impl Patches {
    /// Drops every patch, and makes room for those of the windows.
    fn reset(&mut self, bounds: Rect, can_jump: bool) {
        for slot in self.owners.drain(..) {
            self.slots[slot] = 0;
        }
        (self.baked_count, self.can_jump) = (0, can_jump);
        if self.windows.is_empty() {
            return;
        }

        self.shelves.clear();
        let mut slot_count = 0;
        for window in &self.windows {
            let (columns, rows) = window.piece_counts(PATCH);
            self.shelves.push((slot_count, columns));
            slot_count += columns * rows;
        }
        self.slots.resize(slot_count.max(self.slots.len()), 0);
        // A patch with jump tables takes 7 bytes a cell, so these get a third of the grid at most.
        self.capacity =
            if can_jump { (bounds.cell_count() / (3 * PATCH * PATCH)).max(64) } else { usize::MAX };
    }

    /// Has the patches that read any of `area` baked again when they are next needed.
    pub fn invalidate(&mut self, area: Rect) {
        for (&slot, board) in zip(&self.owners, &self.boards) {
            if board.layout.outer().intersection(area).is_some() {
                self.slots[slot] = -self.slots[slot].abs();
            }
        }
    }

    /// Gives a slot a board.
    fn place(&mut self, slot: usize) -> usize {
        if self.slots[slot] == 0 {
            let place = self.baked_count % self.capacity;
            self.baked_count += 1;
            match self.owners.get_mut(place) {
                Some(owner) => self.slots[std::mem::replace(owner, slot)] = 0,
                None => self.owners.push(slot),
            }
            self.slots[slot] = place as i32 + 1;
            if place == self.boards.len() {
                self.boards.push(Board::default());
            }
        }
        self.slots[slot] = self.slots[slot].abs();
        self.slots[slot] as usize - 1
    }

    /// Whether any of `area` is in a window.
    pub fn overlaps(&self, area: Rect) -> bool {
        self.windows.iter().any(|window| window.intersection(area).is_some())
    }

    #[inline]
    pub fn windows(&self) -> &[Rect] {
        &self.windows
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.windows.is_empty()
    }

    fn add_window(&mut self, mut area: Rect) {
        let growth = |window: &Rect| window.hull(area).cell_count() - window.cell_count();
        if let Some(nearest) = self.windows.iter().copied().min_by_key(growth)
            && (growth(&nearest) <= area.cell_count() || self.windows.len() == MAX_WINDOWS)
        {
            area = area.hull(nearest);
        }
        self.windows.retain(|&window| window.hull(area) != area);
        self.windows.push(area);
    }
}

/// The rules that a bake doesn't hold: a request's, and the finder's live ones.
pub(crate) trait LiveRules {
    /// Shows `visit` the positions about which each rule can have something to say.
    fn areas(&self, visit: &mut dyn FnMut(Rect));

    fn ask(&self, survey: &mut Survey);
}

/// The bake as one request sees it.
pub(crate) struct Overlay<'a> {
    pub base: &'a Baked,
    pub patches: &'a mut Patches,
    pub openings: Openings,
    pub rules: &'a dyn LiveRules,
}

impl Ground for Overlay<'_> {
    #[inline(always)]
    fn site(&mut self, index: usize, cell: Cell) -> Site<'_> {
        let Some(found) = self.patches.windows.iter().position(|window| window.contains(cell)) else {
            return Site { board: &self.base.board, at: index, windows: &self.patches.windows };
        };
        let window = self.patches.windows[found];
        let (column, row) = window.piece_of(cell, PATCH);
        let (first_slot, columns) = self.patches.shelves[found];
        let slot = first_slot + row * columns + column;
        if self.patches.slots[slot] <= 0 {
            self.bake(window, cell, slot);
        }
        let board = &self.patches.boards[self.patches.slots[slot] as usize - 1];
        Site { board, at: board.layout.index(cell), windows: &[] }
    }
}

impl Overlay<'_> {
    /// Sets the windows to what the rules and the openings now need. With `is_kept`, patches stay
    /// unless that moves a window.
    pub fn fit(&mut self, is_kept: bool) {
        let (patches, bounds) = (&mut *self.patches, self.base.topology.bounds.area);
        let old = if is_kept { patches.windows.clone() } else { Vec::new() };
        patches.windows.clear();
        // A cell's moves depend on the cells next to it.
        let mut add = |area: Rect| {
            area.grown(1).intersection(bounds).into_iter().for_each(|area| patches.add_window(area))
        };
        if self.base.topology.shape != Shape::Voxel {
            self.rules.areas(&mut add);
            self.openings.areas().for_each(add);
        }
        if !is_kept || old != patches.windows {
            (patches.has_tolls, patches.fault) = (patches.has_tolls && is_kept, None);
            patches.reset(bounds, is_kept && patches.can_jump);
        }
    }

    /// Has the rules asked afresh.
    pub fn forget(&mut self) {
        self.patches.reset(self.base.topology.bounds.area, self.patches.can_jump);
    }

    /// Sets whether patches have the tables for jumping.
    #[inline]
    pub fn set_jumping(&mut self, can_jump: bool) {
        if can_jump != self.patches.can_jump {
            self.patches.reset(self.base.topology.bounds.area, can_jump);
        }
    }

    /// Whether any site given out so far may have a toll.
    pub fn has_tolls(&self) -> bool {
        self.patches.has_tolls || !self.base.board.tolls.is_empty()
    }

    #[cold]
    #[inline(never)]
    fn bake(&mut self, window: Rect, cell: Cell, slot: usize) {
        let area = window.piece(window.piece_of(cell, PATCH), PATCH);
        self.draft(area);
        let patches = &mut *self.patches;
        let place = patches.place(slot);
        let board = &mut patches.boards[place];
        board.reset(Layout::new(area), patches.can_jump);
        board.paste(&patches.draft, area.grown(1));
        patches.has_tolls |= !board.tolls.is_empty();
        if patches.can_jump {
            board.measure(&self.base.pruning.seeds, area);
        }
    }

    fn draft(&mut self, area: Rect) {
        let (base, draft, diagonals) = (self.base, &mut self.patches.draft, self.base.movement.diagonals);
        let survey = &mut draft.survey;
        survey.reset(area, diagonals.dirs());
        let (layout, outer) = (survey.layout, survey.layout.outer());
        // Rules only take away, so the baked moves are the place to start from.
        base.layout().copy(outer, &base.weights, layout, &mut survey.weights);
        base.layout().copy(outer, &base.board.moves, layout, &mut survey.exits);
        if !base.board.tolls.is_empty() {
            for start in outer.row_starts() {
                let tolls = &base.board.tolls[base.layout().span(start, outer.width())];
                survey.tolls.extend(tolls);
            }
        }
        self.rules.ask(survey);
        self.patches.fault = self.patches.fault.or(survey.fault);
        if let Some((goal, _, toll)) =
            self.openings.goal.filter(|goal| goal.2 > 0.0 && outer.contains(goal.0))
        {
            survey.add_toll(layout.index(goal), toll);
        }

        draft.derive_moves(diagonals);
        if self.patches.can_jump {
            draft.mark_rough();
            for start in area.row_starts() {
                let baked = &base.board.around[base.layout().span(start, area.width())];
                for (around, &baked) in zip(&mut draft.around[layout.span(start, area.width())], baked) {
                    *around = if baked == ROUGH { ROUGH } else { *around };
                }
            }
        }
        for (from, dir) in self.openings.steps() {
            if area.contains(from) {
                draft.moves[layout.index(from)] |= dir.bit();
            }
            for end in [from, from.moved(dir, 1)].into_iter().filter(|&end| area.contains(end)) {
                draft.around[layout.index(end)] = ROUGH;
            }
        }
    }
}
