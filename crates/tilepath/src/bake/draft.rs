use std::iter::zip;
use std::ops::Range;

use super::ROUGH;
use crate::geometry::{Dir, Dirs, Layout};
use crate::rule::{CLOSED, Survey};
use crate::{Diagonals, refill};

/// Works out moves and roughness from a survey.
///
/// Each pass runs over the planes as flat slices, shifted by one direction, so that it compiles to
/// vector instructions. What that leaves in the border is meaningless, and is never pasted.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub survey: Survey,
    pub moves: Vec<u8>,
    pub around: Vec<u8>,
    /// All bits set for an open cell.
    open: Vec<u8>,
    /// The steps that no rule refuses and that join open cells, whatever their detours.
    steps: Vec<u8>,
}

impl Draft {
    pub fn derive_moves(&mut self, diagonals: Diagonals) {
        let (layout, survey) = (self.survey.layout, &self.survey);
        self.open.clear();
        self.open.extend(survey.weights.iter().map(|&weight| mask(weight < CLOSED)));

        // A detour can start in the border, so the border needs its straight steps too.
        refill(&mut self.around, layout.len(), 0);
        for dir in Dirs::ALL {
            let (here, there) = pairs(layout, dir);
            for (around, open) in zip(&mut self.around[here], &self.open[there]) {
                *around |= open & dir.bit();
            }
        }
        zip(&mut self.around, &self.open).for_each(|(around, open)| *around &= open);
        self.steps.clear();
        self.steps.extend(zip(&self.around, &survey.exits).map(|(around, exits)| around & exits));

        self.moves.clone_from(&self.steps);
        // Asked outside the loop, which a match inside would keep from being vectorised.
        let [by_none, by_one] = [false, true].map(|is_clear| mask(diagonals.allows(is_clear, false)));
        for dir in Dirs(diagonals.dirs().0 & Dirs::DIAGONAL.0) {
            let [a, b] = dir.sides();
            let here = core(layout);
            let from = |dir| &self.steps[layout.step(here.start, dir)..];
            for (moves, (via_a, via_b)) in zip(&mut self.moves[here.clone()], zip(from(a), from(b))) {
                let first = mask(*moves & a.bit() != 0) & mask(via_a & b.bit() != 0);
                let second = mask(*moves & b.bit() != 0) & mask(via_b & a.bit() != 0);
                *moves &= by_none | by_one & (first | second) | first & second | !dir.bit();
            }
        }
    }

    /// Marks each cell that has, in the 3×3 around it, two weights, a toll or a refused step.
    pub fn mark_rough(&mut self) {
        let Survey { layout, weights, tolls, barred, .. } = &self.survey;
        let here = core(*layout);
        let around = &mut self.around[here.clone()];
        let first_weight = weights.iter().copied().find(|&weight| weight < CLOSED).unwrap_or(CLOSED);
        let is_uneven = weights.iter().fold(false, |any, &w| any | (w != first_weight) & (w < CLOSED));
        let is_barred = barred.iter().fold(0, |any, dirs| any | dirs) != 0;

        for side in Dirs::ALL.map(Some).chain([None]) {
            let there = side.map_or(here.start, |dir| layout.step(here.start, dir));
            if is_uneven {
                for (around, (&own, &other)) in
                    zip(&mut *around, zip(&weights[here.start..], &weights[there..]))
                {
                    roughen(around, (other != own) & (other < CLOSED));
                }
            }
            if is_barred {
                let inward = steps_within_square(side);
                zip(&mut *around, &barred[there..])
                    .for_each(|(cell, dirs)| roughen(cell, dirs & inward != 0));
            }
            if !tolls.is_empty() {
                zip(&mut *around, &tolls[there..]).for_each(|(cell, &toll)| roughen(cell, toll > 0.0));
            }
        }
    }
}

#[inline]
fn mask(condition: bool) -> u8 {
    u8::from(condition).wrapping_neg()
}

#[inline]
fn roughen(around: &mut u8, is_rough: bool) {
    *around = if is_rough { ROUGH } else { *around };
}

/// The indices from the first inner cell to the last.
fn core(layout: Layout) -> Range<usize> {
    layout.stride() + 1..layout.len() - layout.stride() - 1
}

/// The indices that have another at a step in `dir`, and those others.
fn pairs(layout: Layout, dir: Dir) -> (Range<usize>, Range<usize>) {
    let (offset, len) = (layout.offset(dir), layout.len());
    let (low, high) = (0..len - offset.unsigned_abs(), offset.unsigned_abs()..len);
    if offset > 0 { (low, high) } else { (high, low) }
}

/// The steps that stay in a 3×3 square, from the cell on this side of its centre.
fn steps_within_square(side: Option<Dir>) -> u8 {
    let (x, y) = side.map_or((0, 0), |dir| (dir.dx(), dir.dy()));
    let stays = |dir: &Dir| (x + dir.dx()).abs() <= 1 && (y + dir.dy()).abs() <= 1;
    Dirs::ALL.filter(stays).map(Dir::bit).sum()
}
