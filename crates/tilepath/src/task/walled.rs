use rustc_hash::FxHashSet;

use crate::bake::{Baked, LiveRules};
use crate::geometry::Block;
use crate::rule::{CLOSED, Survey};
use crate::world::{Referee, Refusal, Verdict};
use crate::{Blocker, Cell, NoPath, Rect};

/// Walls that are only supposed: the positions that they would close.
#[derive(Debug, Default)]
pub(super) struct Walls {
    blocks: Vec<Block>,
    pub closed: FxHashSet<Cell>,
}

impl Walls {
    pub fn new(baked: &Baked, cells: &[Cell]) -> Self {
        let blocks: Vec<Block> = cells
            .iter()
            .flat_map(|&cell| baked.topology.fold(Block::of(cell).under(baked.movement.size)))
            .collect();
        Self { closed: blocks.iter().flat_map(|block| block.cells()).collect(), blocks }
    }
}

/// A referee that also refuses what some supposed walls would close.
pub(super) struct Walled<'a>(pub &'a dyn Referee, pub &'a Walls);

impl LiveRules for Walled<'_> {
    fn areas(&self, visit: &mut dyn FnMut(Rect)) {
        self.0.areas(visit);
        self.1.blocks.iter().for_each(|block| visit(block.area));
    }

    fn ask(&self, survey: &mut Survey) {
        self.0.ask(survey);
        let outer = survey.layout.outer();
        for cell in
            self.1.blocks.iter().filter_map(|block| block.area.intersection(outer)).flat_map(Rect::cells)
        {
            survey.weights[survey.layout.index(cell)] = CLOSED;
        }
    }
}

impl Referee for Walled<'_> {
    fn tile_weight(&self, cell: Cell) -> f64 {
        self.0.tile_weight(cell)
    }

    fn weight(&self, at: Cell) -> f64 {
        self.0.weight(at)
    }

    fn cell_rules(&self, at: Cell, is_baked_open: bool) -> Verdict {
        if self.1.closed.contains(&at) { Err(Refusal::Wall) } else { self.0.cell_rules(at, is_baked_open) }
    }

    fn step_rules(&self, from: Cell, to: Cell) -> Verdict {
        self.0.step_rules(from, to)
    }

    fn toll(&self, at: Cell) -> Result<f64, NoPath> {
        self.0.toll(at)
    }

    fn has_rules(&self) -> bool {
        true
    }

    fn has_live_rules(&self) -> bool {
        true
    }

    fn has_rules_near(&self, at: Cell) -> bool {
        self.0.has_rules_near(at) || self.1.blocks.iter().any(|block| block.grown(1).contains(at))
    }

    fn passes_test(&self, at: Cell) -> bool {
        self.0.passes_test(at)
    }

    fn reach(&self) -> u32 {
        self.0.reach()
    }

    fn blocker(&self, refusal: Refusal) -> Blocker {
        self.0.blocker(refusal)
    }
}
