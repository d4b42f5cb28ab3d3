use super::{Draft, Runs};
use crate::geometry::Layout;
use crate::{Cell, Rect, Shape, refill};

/// The `around` of a cell near which there is more to the ground than walls: a change of weight, a
/// toll, or a step that a rule refuses. Jumps stop there. Every other open cell is *smooth*.
pub(crate) const ROUGH: u8 = 0;

/// The tables that a search reads, for a whole grid or for a patch of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Board {
    pub layout: Layout,
    /// The directions in which a mover may leave each cell.
    pub moves: Vec<u8>,
    /// Empty until there is a toll.
    pub tolls: Vec<f64>,
    /// Which neighbours of each cell are open, or [`ROUGH`]. The border is rough, so a jump that
    /// leaves a patch stops just outside it.
    pub around: Vec<u8>,
    /// Empty where nothing will jump.
    pub runs: Vec<Runs>,
}

impl Board {
    /// The tables for a whole grid. Only squares can jump; where nothing will, every cell counts as rough.
    pub fn new(layout: Layout, shape: Shape, will_jump: bool) -> Self {
        let len = |is_needed: bool| if is_needed { layout.len() } else { 0 };
        let (moves, runs) = (
            vec![0; len(shape != Shape::Voxel)],
            vec![Runs::CLOSED; len(will_jump && shape == Shape::Square)],
        );
        Self { layout, moves, tolls: Vec::new(), around: vec![ROUGH; layout.len()], runs }
    }

    pub fn can_jump(&self) -> bool {
        !self.runs.is_empty()
    }

    pub fn reset(&mut self, layout: Layout, can_jump: bool) {
        let jump_len = if can_jump { layout.len() } else { 0 };
        self.layout = layout;
        refill(&mut self.moves, layout.len(), 0);
        refill(&mut self.around, jump_len, ROUGH);
        refill(&mut self.runs, jump_len, Runs::CLOSED);
        self.tolls.clear();
    }

    /// Whether pasting a draft would change nothing.
    pub(super) fn matches(&self, draft: &Draft) -> bool {
        let (source, area, tolls) = (draft.survey.layout, draft.survey.layout.inner(), &draft.survey.tolls);
        let toll =
            |tolls: &[f64], layout: Layout, cell| tolls.get(layout.index(cell)).copied().unwrap_or(0.0);
        source.matches(area, &draft.moves, self.layout, &self.moves)
            && (!self.can_jump() || source.matches(area, &draft.around, self.layout, &self.around))
            && (tolls.is_empty() && self.tolls.is_empty()
                || area.cells().all(|cell| toll(tolls, source, cell) == toll(&self.tolls, self.layout, cell)))
    }

    /// Takes a draft's moves, and its tolls for `toll_area`.
    pub(super) fn paste(&mut self, draft: &Draft, toll_area: Rect) {
        let (source, tolls) = (draft.survey.layout, &draft.survey.tolls);
        source.copy(source.inner(), &draft.moves, self.layout, &mut self.moves);
        if self.can_jump() {
            source.copy(source.inner(), &draft.around, self.layout, &mut self.around);
        }
        if self.tolls.is_empty() {
            if tolls.is_empty() {
                return;
            }
            refill(&mut self.tolls, self.layout.len(), 0.0);
        }
        for start in toll_area.row_starts() {
            let row = &mut self.tolls[self.layout.span(start, toll_area.width())];
            match tolls.get(source.span(start, toll_area.width())) {
                Some(tolls) => row.copy_from_slice(tolls),
                None => row.fill(0.0),
            }
        }
    }
}

/// Where a search finds the tables for a cell: the bake itself, or an overlay on it.
pub(crate) trait Ground {
    /// `index` and `cell` are the same place; `index` is in the whole grid's layout.
    fn site(&mut self, index: usize, cell: Cell) -> Site<'_>;
}

/// One cell of a board.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub board: &'a Board,
    /// The cell's index in the board's own layout.
    pub at: usize,
    /// The areas where the board doesn't hold for this request. A jump must stop on entering one.
    pub windows: &'a [Rect],
}

impl Site<'_> {
    #[inline]
    pub fn moves(self) -> u8 {
        self.board.moves[self.at]
    }

    /// The toll for entering the cell at this offset from the site, in the board's layout.
    #[inline]
    pub fn toll(self, offset: isize) -> f64 {
        self.board.tolls.get(self.at.wrapping_add_signed(offset)).copied().unwrap_or(0.0)
    }
}
