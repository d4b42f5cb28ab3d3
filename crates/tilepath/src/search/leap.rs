//! Jumping on a prepared map.

use prefetch_index::prefetch_index;

use super::aim::{Aim, Octile};
use super::bearing::Guided;
use super::drive::{AnyJumper, IS_COMPACT};
use super::jump::Jumper;
use super::leg::Leg;
use super::open::NOW;
use super::step::{Stepper, Successors};
use super::{Frontier, Node};
use crate::bake::{Fan, Leaps, Scars, Site};
use crate::{Cell, Rect};

type Target<'a> = Guided<'a, Octile<false>>;

/// The successors that a [`Jumper`] gives, read from the record wherever no goal, window or edit is in their way.
pub(super) struct Leaper<'a> {
    pub jumper: Jumper<'a, Target<'a>>,
    /// Takes the jumper's place where the record is of no use, if code is to be small.
    pub stand_in: Option<AnyJumper<'a>>,
    pub leaps: &'a Leaps,
    /// `None` if there is no record for this map.
    pub scars: Option<&'a Scars>,
    pub windows: &'a [Rect],
}

impl Leaper<'_> {
    #[inline(never)]
    fn jump(&self, node: Node, cell: Cell, site: Site<'_>, frontier: &mut Frontier) -> u64 {
        if IS_COMPACT {
            self.stand_in.as_ref().map_or(0, |jumper| jumper.expand(node, cell, site, frontier))
        } else {
            self.jumper.expand(node, cell, site, frontier)
        }
    }
}

impl<'a> Successors for Leaper<'a> {
    type Aim = Target<'a>;

    #[inline(always)]
    fn stepper(&self) -> &Stepper<'_, Target<'a>> {
        self.jumper.stepper()
    }

    #[inline(always)]
    fn expand(&self, node: Node, cell: Cell, site: Site<'_>, frontier: &mut Frontier) -> u64 {
        let (Self { jumper, leaps, .. }, Guided(plain, reader)) = (self, &self.stepper().aim);
        let Some(scars) = self.scars else { return self.jump(node, cell, site, frontier) };
        let fan = match leaps.landings.get(node.landing as usize) {
            Some(landing) => landing.onward,
            None if node.leg == Leg::NONE => Fan::UNKNOWN,
            None => leaps.fan(node.index, node.heading),
        };
        let area = fan.area(cell);
        let meets = |other: &Rect| other.intersection(area).is_some();
        if meets(&plain.target[0])
            || self.windows.iter().any(meets)
            || scars.may_touch(area)
            || !jumper.has_exact_sums(node)
        {
            return self.jump(node, cell, site, frontier);
        }
        for (id, landing) in std::iter::zip(fan.landings(), &leaps.landings[fan.landings()]) {
            let leg = Leg(landing.leg);
            let (index, cell, cost) = jumper.end_of(leg, node, cell);
            let estimate = reader.raise(plain.estimate(index, cell), landing.place);
            if frontier.improves(index, cost) {
                prefetch_index(&leaps.landings, landing.onward.landings().start);
                let node = Node { landing: id as u32, ..Node::new(index, landing.heading, leg, cost) };
                frontier.open_node::<NOW>(node, estimate);
            }
        }
        1 + fan.landings().len() as u64
    }
}
