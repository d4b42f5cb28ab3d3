use crate::bake::{Baked, LiveRules};
use crate::rule::Survey;
use crate::world::{Referee, Refusal, Verdict};
use crate::{Blocker, Cell, NoPath, Rect};

/// A referee that knows only the tables. It allows every move that the true one does, at no higher cost.
pub(super) struct Bare<'a>(pub &'a Baked);

impl LiveRules for Bare<'_> {
    fn areas(&self, _: &mut dyn FnMut(Rect)) {}

    fn ask(&self, _: &mut Survey) {}
}

impl Referee for Bare<'_> {
    fn tile_weight(&self, cell: Cell) -> f64 {
        self.weight(cell)
    }

    fn weight(&self, at: Cell) -> f64 {
        self.0.weights[self.0.index(at)].into()
    }

    fn cell_rules(&self, _: Cell, _: bool) -> Verdict {
        Ok(())
    }

    fn step_rules(&self, _: Cell, _: Cell) -> Verdict {
        Ok(())
    }

    fn toll(&self, _: Cell) -> Result<f64, NoPath> {
        Ok(0.0)
    }

    fn has_rules(&self) -> bool {
        false
    }

    fn has_live_rules(&self) -> bool {
        false
    }

    fn has_rules_near(&self, _: Cell) -> bool {
        false
    }

    fn passes_test(&self, _: Cell) -> bool {
        false
    }

    fn reach(&self) -> u32 {
        0
    }

    fn blocker(&self, _: Refusal) -> Blocker {
        Blocker::Wall
    }
}
