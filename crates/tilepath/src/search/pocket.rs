use super::Frontier;
use crate::Diagonals;
use crate::bake::{Baked, Ground};
use crate::geometry::Dirs;

/// A flood backward from the goal, which takes short turns beside the search.
///
/// If it runs dry before it meets the search, the goal is sealed in. That takes time in proportion
/// to the pocket, and needs no table that an edit or a request's rule could put out of date.
#[derive(Debug, Default)]
pub(super) struct Pocket {
    /// One bit for each cell in `cells`.
    seen: Vec<u64>,
    cells: Vec<u32>,
    flooded: usize,
    has_met_search: bool,
}

impl Pocket {
    pub fn fit(&mut self, len: usize) {
        if self.seen.len() != len.div_ceil(64) {
            self.seen = vec![0; len.div_ceil(64)];
        }
    }

    pub fn start(&mut self, goal: usize) {
        (self.flooded, self.has_met_search) = (0, false);
        self.add(goal);
    }

    fn add(&mut self, index: usize) {
        self.seen[index / 64] |= 1 << (index % 64);
        self.cells.push(index as u32);
    }

    /// Floods up to `budget` more cells, and returns how many it did.
    #[inline(never)]
    pub fn flood(
        &mut self,
        budget: u64,
        baked: &Baked,
        ground: &mut impl Ground,
        frontier: &Frontier,
    ) -> u64 {
        let layout = baked.layout();
        // In the other modes a diagonal step has a detour, so straight steps reach the same cells.
        let dirs = if baked.movement.diagonals == Diagonals::Always { Dirs::ALL } else { Dirs::STRAIGHT };
        let mut work = 0;
        while work < budget && !self.has_met_search && self.flooded < self.cells.len() {
            let index = self.cells[self.flooded] as usize;
            let cell = layout.cell(index);
            self.has_met_search = frontier.is_reached(index);
            for dir in dirs {
                let source = layout.step(index, dir.opposite());
                let is_new = self.seen[source / 64] & 1 << (source % 64) == 0;
                if is_new && ground.site(source, cell.moved(dir, -1)).moves() & dir.bit() != 0 {
                    self.add(source);
                }
            }
            self.flooded += 1;
            work += 1;
        }
        work
    }

    pub fn is_sealed(&self) -> bool {
        !self.has_met_search && self.flooded == self.cells.len()
    }

    pub fn clear(&mut self) {
        for index in self.cells.drain(..) {
            self.seen[index as usize / 64] = 0;
        }
    }
}
