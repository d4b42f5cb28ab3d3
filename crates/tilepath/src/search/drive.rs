//! Sets up the space that a run's plan calls for, and runs the loop on it.

use smallvec::SmallVec;

use super::aim::{Aim, Octile, Quick, Seeker};
use super::back::Backstepper;
use super::bearing::{Bearings, Guided};
use super::jump::Jumper;
use super::leap::Leaper;
use super::step::{Flat, Stepper};
use super::trace::Traced;
use super::walk::Walk;
use super::{Compass, Course, Frontier, Memory, Method, Plan, Progress, Run, Space, Tracer, search};
use crate::Rect;
use crate::world::{Arbiter, World};

impl Run {
    #[inline]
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
            (Method::Back, _) => driver.drive(Backstepper::new(baked, world.lengths[2], ceiling)),
            (Method::Walk, Some(Quick::Cubes(aim))) => driver.drive(Walk { world, states, aim, way, prunes }),
            (Method::Walk, _) => driver.drive(Walk { world, states, aim, way, prunes }),
            (_, Some(Quick::Cell(aim))) => match &compass.bearings {
                Some(bearings) if plan.method == Method::Jump => driver.leap(plan, aim, bearings, world),
                Some(bearings) => {
                    driver.drive_flat::<false>(plan, compass, Guided(aim, bearings.reader()), world)
                }
                None => driver.drive_flat::<true>(plan, compass, aim, world),
            },
            (_, Some(Quick::Rect(aim))) => driver.drive_flat::<true>(plan, compass, aim, world),
            (_, Some(Quick::Hexes(aim))) => driver.drive_flat::<false>(plan, compass, aim, world),
            _ => driver.drive_flat::<true>(plan, compass, aim, world),
        }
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
    #[inline(always)]
    fn drive(self, mut space: impl Space) -> Progress {
        let Some(tracer) = self.tracer else {
            return search(&mut space, self.frontier, self.course, self.work_limit);
        };
        let mut traced = Traced { space: &mut space, tracer, arbiter: self.arbiter };
        traced.note_opened(self.frontier, None);
        search(&mut traced, self.frontier, self.course, self.work_limit)
    }

    #[inline(always)]
    fn leap(self, plan: &Plan, aim: Octile<false>, bearings: &Bearings, world: &mut World<'_>) -> Progress {
        let (baked, overlay) = (self.arbiter.baked, &mut world.overlay);
        let windows = SmallVec::<[Rect; 8]>::from_slice(overlay.patches.windows());
        let jumper =
            Jumper::new(baked, Stepper::new(baked, Guided(aim, bearings.reader()), plan.chair, true));
        let leaper = Leaper {
            jumper,
            leaps: &bearings.landmarks.leaps,
            scars: baked.scars(&bearings.landmarks),
            windows: &windows,
        };
        if windows.is_empty() {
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
        aim: impl Aim,
        world: &mut World<'_>,
    ) -> Progress {
        let baked = self.arbiter.baked;
        let (stepper, overlay) =
            (Stepper::new(baked, aim, plan.chair, compass.is_admissible), &mut world.overlay);
        match (MAY_JUMP && plan.method == Method::Jump, overlay.patches.is_empty()) {
            (true, true) => self.drive(Flat(Jumper::new(baked, stepper), &mut { baked })),
            (true, false) => self.drive(Flat(Jumper::new(baked, stepper), overlay)),
            (false, true) => self.drive(Flat(stepper, &mut { baked })),
            (false, false) => self.drive(Flat(stepper, overlay)),
        }
    }
}
