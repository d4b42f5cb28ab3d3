//! Sets up the space that a run's plan calls for, and runs the loop on it.

use smallvec::SmallVec;

use super::aim::{Aim, Octile, Quick, Seeker};
use super::back::Backstepper;
use super::bearing::{Bearings, Guided};
use super::jump::Jumper;
use super::leap::Leaper;
use super::port::Ported;
use super::step::{Flat, Stepper, Successors};
use super::trace::Traced;
use super::walk::Walk;
use super::{Compass, Course, Frontier, Memory, Method, Node, Plan, Progress, Run, Space, Tracer, search};
use crate::bake::Site;
use crate::world::{Arbiter, World};
use crate::{Cell, Rect};

/// A web page has to download each copy of the loop. So there only the commonest requests have their
/// own, and the rest share some through dynamic calls. The answers are the same.
pub(super) const IS_COMPACT: bool = cfg!(target_family = "wasm");

impl Run {
    pub(super) fn search(
        &mut self,
        world: &mut World<'_>,
        memory: &mut Memory,
        work_limit: u64,
        tracer: Option<&mut Tracer>,
    ) -> Progress {
        let Self { plan, course, compass, nearest, stand_ins, .. } = self;
        let (Memory { frontier, states, .. }, arbiter, baked) =
            (memory, &{ world.arbiter }, world.arbiter.baked);
        let aim = Seeker {
            arbiter,
            compass,
            stand_ins: stand_ins.as_ref().map(|(_, cells)| cells),
            nearest: plan.notes_nearest.then_some((std::cell::Cell::from_mut(nearest), course.ceiling)),
            is_endless: plan.is_endless,
        };
        let ceiling = course.ceiling;
        let driver = Driver { frontier, course, work_limit, arbiter, tracer };
        let (way, prunes) = (plan.way, compass.is_admissible && driver.tracer.is_none());
        match (plan.method, compass.quick) {
            (Method::Back, _) => driver.run(Backstepper::new(baked, world.lengths[2], ceiling)),
            _ if plan.is_ported => {
                let aim: &dyn Aim = &aim;
                let jumper = AnyJumper(Jumper::new(baked, Stepper::new(baked, aim, plan.chair, true)));
                driver.share(&mut Ported(jumper, Walk { world, states, aim, way, prunes }))
            }
            (Method::Walk, quick) if IS_COMPACT => {
                let aim: &dyn Aim = if let Some(Quick::Cubes(cubes)) = &quick { cubes } else { &aim };
                driver.share(&mut Walk { world, states, aim, way, prunes })
            }
            (Method::Walk, Some(Quick::Cubes(aim))) => driver.drive(Walk { world, states, aim, way, prunes }),
            (Method::Walk, _) => driver.drive(Walk { world, states, aim, way, prunes }),
            (_, Some(Quick::Cell(aim))) => match &compass.bearings {
                Some(bearings) if plan.method == Method::Jump => driver.leap(plan, aim, bearings, world),
                Some(bearings) => {
                    driver.drive_flat::<false>(plan, compass, Guided(aim, bearings.reader()), world)
                }
                None => driver.drive_flat::<true>(plan, compass, aim, world),
            },
            (_, Some(Quick::Rect(aim))) if IS_COMPACT => driver.share_flat(plan, compass, &aim, world),
            (_, Some(Quick::Hexes(aim))) if IS_COMPACT => driver.share_flat(plan, compass, &aim, world),
            _ if IS_COMPACT => driver.share_flat(plan, compass, &aim, world),
            (_, Some(Quick::Rect(aim))) => driver.drive_flat::<true>(plan, compass, aim, world),
            (_, Some(Quick::Hexes(aim))) => driver.drive_flat::<false>(plan, compass, aim, world),
            _ => driver.drive_flat::<true>(plan, compass, aim, world),
        }
    }
}

/// The one copy of jumping that serves any aim.
pub(super) struct AnyJumper<'a>(Jumper<'a, &'a dyn Aim>);

impl<'a> Successors for AnyJumper<'a> {
    type Aim = &'a dyn Aim;

    #[inline(always)]
    fn stepper(&self) -> &Stepper<'_, Self::Aim> {
        self.0.stepper()
    }

    #[inline(never)]
    fn expand(&self, node: Node, cell: Cell, site: Site<'_>, frontier: &mut Frontier) -> u64 {
        self.0.expand(node, cell, site, frontier)
    }
}

/// Runs the loop on a space, watched or not.
struct Driver<'a> {
    frontier: &'a mut Frontier,
    course: &'a mut Course,
    work_limit: u64,
    arbiter: &'a Arbiter<'a>,
    tracer: Option<&'a mut Tracer>,
}

impl Driver<'_> {
    /// On a copy of the loop that is this space's own. It is not watched.
    #[inline(always)]
    fn run(self, mut space: impl Space) -> Progress {
        search(&mut space, self.frontier, self.course, self.work_limit)
    }

    /// On a copy of the loop that serves any space.
    #[inline(never)]
    fn share(self, space: &mut dyn Space) -> Progress {
        let Some(tracer) = self.tracer else {
            return search(space, self.frontier, self.course, self.work_limit);
        };
        let mut traced = Traced { space, tracer, arbiter: self.arbiter };
        traced.note_opened(self.frontier, None);
        search(&mut traced as &mut dyn Space, self.frontier, self.course, self.work_limit)
    }

    #[inline(always)]
    fn drive(self, mut space: impl Space) -> Progress {
        if self.tracer.is_some() { self.share(&mut space) } else { self.run(space) }
    }

    /// For any aim on a flat grid.
    #[inline(never)]
    fn share_flat(self, plan: &Plan, compass: &Compass, aim: &dyn Aim, world: &mut World<'_>) -> Progress {
        let baked = self.arbiter.baked;
        let stepper = Stepper::new(baked, aim, plan.chair, compass.is_admissible);
        if plan.method == Method::Jump {
            self.share(&mut Flat(AnyJumper(Jumper::new(baked, stepper)), &mut world.overlay))
        } else {
            self.share(&mut Flat(stepper, &mut world.overlay))
        }
    }

    #[inline(always)]
    fn leap(self, plan: &Plan, aim: Octile<false>, bearings: &Bearings, world: &mut World<'_>) -> Progress {
        let (baked, overlay) = (self.arbiter.baked, &mut world.overlay);
        let windows = SmallVec::<[Rect; 8]>::from_slice(overlay.patches.windows());
        let aim = Guided(aim, bearings.reader());
        let any = || AnyJumper(Jumper::new(baked, Stepper::new(baked, &aim, plan.chair, true)));
        let leaper = Leaper {
            jumper: Jumper::new(baked, Stepper::new(baked, aim, plan.chair, true)),
            stand_in: IS_COMPACT.then(any),
            leaps: &bearings.landmarks.leaps,
            scars: baked.scars(&bearings.landmarks),
            windows: &windows,
        };
        if windows.is_empty() && !IS_COMPACT {
            self.drive(Flat(leaper, &mut { baked }))
        } else {
            self.drive(Flat(leaper, overlay))
        }
    }

    #[inline(always)]
    fn drive_flat<const MAY_JUMP: bool>(
        self,
        plan: &Plan,
        compass: &Compass,
        aim: impl Aim + Copy,
        world: &mut World<'_>,
    ) -> Progress {
        if self.tracer.is_some() || IS_COMPACT && !world.overlay.patches.is_empty() {
            return self.share_flat(plan, compass, &aim, world);
        }
        let baked = self.arbiter.baked;
        let (stepper, overlay) =
            (Stepper::new(baked, aim, plan.chair, compass.is_admissible), &mut world.overlay);
        match (MAY_JUMP && plan.method == Method::Jump, IS_COMPACT || overlay.patches.is_empty()) {
            (true, true) => self.run(Flat(Jumper::new(baked, stepper), &mut { baked })),
            (true, false) => self.run(Flat(Jumper::new(baked, stepper), overlay)),
            (false, true) => self.run(Flat(stepper, &mut { baked })),
            (false, false) => self.run(Flat(stepper, overlay)),
        }
    }
}
