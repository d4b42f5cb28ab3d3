use crate::bake::{LiveRules, Mover};
use crate::rule::{Cover, Link, Sight, Survey, is_toll};
use crate::world::{Referee, Refusal, Verdict};
use crate::{Blocker, Cell, Grid, NoPath, Rect, Request, Rule};

/// Asks the tiles and the rules, for one request.
pub(super) struct Judge<'a, T> {
    grid: &'a Grid<T>,
    mover: &'a Mover<T>,
    request: &'a Request<'a, T>,
    /// What the finder's baked rules see, and what the live rules see.
    baked_sight: Sight<'a, T>,
    live_sight: Sight<'a, T>,
}

type Asked<'a, T> = (&'a Link<'a, T>, &'a Sight<'a, T>);

impl<'a, T> Judge<'a, T> {
    #[inline]
    pub fn new(grid: &'a Grid<T>, mover: &'a Mover<T>, request: &'a Request<'a, T>) -> Self {
        let [baked_sight, live_sight] =
            [None, Some(&request.trip)].map(|trip| Sight::new(grid, mover.movement.size, trip));
        Self { grid, mover, request, baked_sight, live_sight }
    }

    /// The rules that the bake doesn't hold, in order, each with what it sees.
    fn live_rules(&self) -> impl Iterator<Item = Asked<'_, T>> {
        self.mover.rules.live().chain(self.request.rules.all()).map(|link| (link, &self.live_sight))
    }

    fn rules(&self) -> impl Iterator<Item = Asked<'_, T>> {
        let sight = |link: &Link<'_, T>| if link.is_live { &self.live_sight } else { &self.baked_sight };
        let finder = self.mover.rules.all().map(move |link| (link, sight(link)));
        finder.chain(self.request.rules.all().map(|link| (link, &self.live_sight)))
    }
}

fn verdict<T>(refusal: Option<Asked<'_, T>>) -> Verdict {
    refusal.map_or(Ok(()), |(link, _)| Err(Refusal::Rule(link.id)))
}

impl<T> LiveRules for Judge<'_, T> {
    fn areas(&self, visit: &mut dyn FnMut(Rect)) {
        self.live_rules().for_each(|(link, sight)| Cover(&*link.rule).areas(sight).for_each(&mut *visit));
    }

    fn ask(&self, survey: &mut Survey) {
        self.live_rules().for_each(|(link, sight)| survey.ask(&*link.rule, sight));
    }
}

impl<T> Referee for Judge<'_, T> {
    fn tile_weight(&self, cell: Cell) -> f64 {
        self.mover.tile_weight(self.grid, cell)
    }

    fn weight(&self, at: Cell) -> f64 {
        self.mover.weight(self.grid, at)
    }

    fn cell_rules(&self, at: Cell, is_baked_open: bool) -> Verdict {
        let refuses = |(link, sight): &Asked<'_, T>| !Cover(&*link.rule).allows_cell(sight.at(at));
        verdict(if is_baked_open { self.live_rules().find(refuses) } else { self.rules().find(refuses) })
    }

    fn step_rules(&self, from: Cell, to: Cell) -> Verdict {
        verdict(
            self.rules().find(|(link, sight)| !Cover(&*link.rule).allows_step(sight.at(from), sight.at(to))),
        )
    }

    fn toll(&self, at: Cell) -> Result<f64, NoPath> {
        self.rules().try_fold(0.0, |sum, (link, sight)| match Cover(&*link.rule).toll(sight.at(at)) {
            toll if is_toll(toll) => Ok(sum + toll),
            toll => Err(NoPath::BadToll { cell: at, by: self.blocker(Refusal::Rule(link.id)), toll }),
        })
    }

    fn has_rules(&self) -> bool {
        self.rules().next().is_some()
    }

    fn has_live_rules(&self) -> bool {
        self.live_rules().next().is_some()
    }

    fn has_rules_near(&self, at: Cell) -> bool {
        self.rules()
            .any(|(link, sight)| Cover(&*link.rule).areas(sight).any(|area| area.grown(1).contains(at)))
    }

    fn passes_test(&self, cell: Cell) -> bool {
        self.request.test.as_ref().is_some_and(|test| test(self.live_sight.at(cell)))
    }

    fn reach(&self) -> u32 {
        self.baked_sight.reach().max(self.live_sight.reach())
    }

    fn blocker(&self, refusal: Refusal) -> Blocker {
        match refusal {
            Refusal::Wall => Blocker::Wall,
            Refusal::Diagonals => Blocker::Diagonals,
            Refusal::Gravity => Blocker::Gravity,
            Refusal::Distance => Blocker::Distance,
            Refusal::Rule(id) => {
                let names = [
                    self.mover.rules.get(id).map(|link| link.rule.name()),
                    self.request.rules.get(id).map(|link| link.rule.name()),
                ];
                Blocker::Rule { id, name: names.into_iter().flatten().collect() }
            }
        }
    }
}
