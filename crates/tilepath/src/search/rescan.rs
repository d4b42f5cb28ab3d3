//! Mends a jump point search after edits.
//!
//! A jump leaves no record of the cells that it scanned, so this goes through the nodes themselves,
//! which are few. It forgets each whose leg is broken or whose parent is forgotten, until none is
//! left. Then it opens again each node that could have scanned an edit, or jumped to a forgotten node.

use super::leg::Leg;
use super::memory::Memory;
use super::mend::SLACK;
use super::run::Run;
use crate::bake::{self, Baked};
use crate::geometry::{Block, Dir, Dirs};
use crate::world::World;
use crate::{Cell, Rect};

/// How far a sweep, and a whole jump, can go.
const SWEEP: u32 = Leg::MAX_SWEEP as u32 + 1;
const JUMP: u32 = SWEEP + bake::Run::MAX as u32;

/// How many nodes are looked at for one unit of work.
const PACE: usize = 16;

/// Each node is checked against every doubt, so beyond this many they are merged.
const MAX_DOUBTS: usize = 16;

/// An edit that the search has not been mended for.
#[derive(Clone, Copy, Debug)]
struct Doubt {
    area: Rect,
    /// No path that comes near it costs less. Until the search gets that far, it doesn't matter.
    lowest_cost: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Pass {
    #[default]
    None,
    Forget {
        has_forgotten: bool,
    },
    Reopen,
}

#[derive(Debug, Default)]
pub(super) struct Rescan {
    doubts: Vec<Doubt>,
    /// The rectangle around so many of the listed nodes.
    hull: Option<(Rect, usize)>,
    /// The search's work before which another rescan would take more than its share.
    pub rest_until: u64,
    pass: Pass,
    place: usize,
    /// The edits being mended, the areas from which a jump can come to them, and the rectangle around the forgotten nodes.
    areas: Vec<Rect>,
    bands: Vec<Rect>,
    lost: Option<Rect>,
}

impl Rescan {
    pub fn has_doubt_below(&self, cost: f64) -> bool {
        self.doubts.iter().any(|doubt| doubt.lowest_cost < cost)
    }

    pub fn is_under_way(&self) -> bool {
        self.pass != Pass::None
    }

    /// For when the estimate, by which they were put off, has changed.
    pub fn hasten(&mut self) {
        self.doubts.iter_mut().for_each(|doubt| doubt.lowest_cost = 0.0);
    }

    /// Takes up the doubts below this cost, and drops those that no jump can have come near.
    pub fn begin(&mut self, cost: f64, baked: &Baked, memory: &Memory) {
        let hull = self.hull(baked, memory);
        self.areas.clear();
        self.bands.clear();
        for doubt in self.doubts.extract_if(.., |doubt| doubt.lowest_cost < cost) {
            let bands = bands(doubt.area, baked).map(|band| band.grown(SWEEP));
            if bands.iter().any(|band| band.intersection(hull).is_some()) {
                self.areas.push(doubt.area);
                self.bands.extend(bands);
            }
        }
        if !self.areas.is_empty() {
            (self.pass, self.place, self.lost) = (Pass::Forget { has_forgotten: false }, 0, None);
        }
    }

    fn hull(&mut self, baked: &Baked, Memory { frontier, .. }: &Memory) -> Rect {
        if !frontier.is_listing() {
            return Rect::EVERYWHERE;
        }
        let around = |place: usize| Rect::around(baked.cell(frontier.listed(place)), 0);
        let (hull, seen) = self.hull.unwrap_or((around(0), 1));
        self.hull
            .insert(((seen..frontier.list_len()).map(around).fold(hull, Rect::hull), frontier.list_len()))
            .0
    }
}

/// The rows, and the columns, along which a ray can come to an area.
fn bands(area: Rect, baked: &Baked) -> [Rect; 2] {
    let mut bands = [area; 2];
    for dir in Dirs::STRAIGHT {
        let can_come = |cell: &Cell| baked.board.moves[baked.index(*cell)] & dir.opposite().bit() != 0;
        let corner = if dir.dx() + dir.dy() > 0 { area.max() } else { area.min() };
        let edge = if dir.dy() == 0 {
            Rect::new((corner.x, area.min().y), (corner.x, area.max().y))
        } else {
            Rect::new((area.min().x, corner.y), (area.max().x, corner.y))
        };
        let farthest = edge
            .cells()
            .filter_map(|cell| (1..).map(|steps| cell.moved(dir, steps)).take_while(can_come).last());
        let band = &mut bands[dir.index() % 2];
        *band = farthest.fold(*band, |band, cell| band.hull(Rect::around(cell, 0)));
    }
    bands
}

impl Run {
    pub(super) fn notice_jumps(&mut self, area: Block, baked: &Baked) {
        let Some(area) = area.grown(1).intersection(baked.topology.bounds) else { return };
        let doubt =
            Doubt { area: area.area, lowest_cost: self.compass.by_way_of(self.plan.start, area.grown(1)) };
        let doubts = &mut self.rescan.doubts;
        let growth = |other: &&mut Doubt| other.area.hull(doubt.area).cell_count() - other.area.cell_count();
        let is_full = doubts.len() == MAX_DOUBTS;
        match doubts.iter_mut().min_by_key(growth).filter(|other| is_full || growth(other) == 0) {
            Some(other) => {
                *other = Doubt {
                    area: other.area.hull(doubt.area),
                    lowest_cost: other.lowest_cost.min(doubt.lowest_cost),
                }
            }
            None => doubts.push(doubt),
        }
    }

    /// Does one unit of mending.
    pub(super) fn mend_jumps(&mut self, world: &mut World<'_>, memory: &mut Memory) {
        let (baked, len) = (world.arbiter.baked, memory.frontier.list_len());
        let places = self.rescan.place..len.min(self.rescan.place + PACE);
        self.rescan.place = places.end;
        for place in places {
            let id = memory.frontier.listed(place);
            if !memory.frontier.is_reached(id) {
                continue;
            }
            let (cell, Rescan { pass, bands, lost, .. }) = (baked.cell(id), &self.rescan);
            let here = Rect::around(cell, 0);
            if *pass == Pass::Reopen {
                let is_by_lost = lost.is_some_and(|lost| {
                    lost.grown(JUMP).contains(cell) && lost.grown(SWEEP).shares_a_line_with(here)
                });
                if is_by_lost || bands.iter().any(|band| band.contains(cell)) {
                    self.reopen(id, world, memory);
                }
            } else if self.is_broken(id, cell, world, memory) {
                memory.frontier.forget(id);
                self.rescan.lost = Some(lost.map_or(here, |lost| lost.hull(here)));
                self.rescan.pass = Pass::Forget { has_forgotten: true };
            }
        }
        if self.rescan.place == len {
            self.rescan.place = 0;
            self.rescan.rest_until = self.course.effort.work + (8 * len / PACE) as u64;
            self.rescan.pass = match self.rescan.pass {
                Pass::Forget { has_forgotten: true } => Pass::Forget { has_forgotten: false },
                Pass::Forget { has_forgotten: false } => Pass::Reopen,
                Pass::Reopen | Pass::None => Pass::None,
            };
        }
    }

    fn is_broken(&self, id: usize, cell: Cell, world: &mut World<'_>, memory: &Memory) -> bool {
        let (baked, frontier) = (world.arbiter.baked, &memory.frontier);
        let Some(parent) = memory.parent(baked, id) else { return false };
        let span = Rect::new(baked.cell(parent), cell);
        if !frontier.is_reached(parent)
            || self.rescan.areas.iter().all(|area| area.intersection(span).is_none())
        {
            return !frontier.is_reached(parent);
        }
        let dirs = frontier
            .leg(id)
            .backward(baked.movement.diagonals)
            .flat_map(|(dir, steps)| (0..steps).map(move |_| dir));
        let step_back = |(to, cost): (Cell, f64), dir: Dir| {
            let from = to.moved(dir, -1);
            Some((from, cost + world.step(from, to)?))
        };
        { dirs }
            .try_fold((cell, frontier.cost(parent)), step_back)
            .is_none_or(|(_, cost)| cost > frontier.cost(id) * (1.0 + SLACK))
    }
}
