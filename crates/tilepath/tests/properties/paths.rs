//! The checks on a request for a path.

use std::collections::HashMap;

use tilepath::{Cell, Engine, Estimate, Event, NoPath, Path, Search};

use crate::model::{Model, Question};
use crate::{World, is_close};

type Answer = Result<Path, NoPath>;

/// A question, and the cost to each cell that its mover can reach.
pub struct Truth<'a> {
    pub model: Model<'a>,
    costs: HashMap<Cell, f64>,
}

impl<'a> Truth<'a> {
    pub fn new(model: Model<'a>) -> Self {
        Self { costs: model.costs(model.question.starts[0], true), model }
    }

    fn cheapest(&self, is_in: impl Fn(Cell) -> bool) -> Option<f64> {
        self.costs.iter().filter(|&(&cell, _)| is_in(cell)).map(|(_, &cost)| cost).reduce(f64::min)
    }

    /// The failure that needs no search, if there is one.
    fn bad_ends(&self) -> Option<(bool, &'static str)> {
        let (model, question) = (&self.model, self.model.question);
        let is_open = |cell: Cell| model.refusal(cell, true).is_none() && model.is_goal(cell);
        let by = question.goals.first().and_then(|&goal| model.refusal(goal, true));
        let goal = by.filter(|_| {
            !question.closest && !model.is_goal(question.starts[0]) && !model.space.0.cells().any(is_open)
        });
        model.start_refusal(question.starts[0]).map(|by| (true, by)).or(goal.map(|by| (false, by)))
    }

    /// Checks an answer, whose cost may be up to `factor` times the cheapest. Of a hurried one, only
    /// that its path can be walked.
    #[track_caller]
    pub fn hold(&self, answer: &Answer, factor: f64) {
        let (model, question) = (&self.model, self.model.question);
        let blocked = match answer {
            Err(NoPath::StartBlocked { by, .. }) => Some((true, by.name())),
            Err(NoPath::GoalBlocked { by, .. }) => Some((false, by.name())),
            _ => None,
        };
        let effort = answer.as_ref().map_or_else(NoPath::effort, |path| Some(path.effort()));
        let is_hurried = effort.is_some_and(|effort| effort.is_hurried);
        let path = answer.clone().or_else(NoPath::into_closest).ok();
        if let Some(path) = &path {
            let walked = model.walk(path).unwrap_or_else(|| panic!("can't walk {answer:?}"));
            assert!(is_close(path.cost(), walked), "costs {walked}: {answer:?}");
            assert!(
                path.start() == question.starts[0] && walked <= question.max_cost * (1.0 + 1e-6),
                "{answer:?}"
            );
            assert!(
                !(is_hurried && path.is_cheapest()) && (answer.is_err() || model.is_goal(path.goal())),
                "{answer:?}"
            );
        }
        if is_hurried {
            return;
        }
        assert_eq!(blocked, self.bad_ends(), "{answer:?}");
        let best = self.cheapest(|cell| model.is_goal(cell));
        let is_affordable = |cost: f64| cost * factor <= question.max_cost * (1.0 + 1e-12);
        match (answer, path) {
            _ if blocked.is_some() => {}
            (Ok(path), _) => {
                assert!(
                    path.cost() <= best.unwrap() * factor * (1.0 + 1e-6),
                    "{best:?} is cheaper than {path:?}"
                );
                assert_eq!(
                    path.goal_index(),
                    question.goals.iter().position(|&goal| model.counts_for(path.goal(), goal))
                );
            }
            (Err(NoPath::Unreachable { .. }), _) => {
                assert!(best.is_none() && !question.closest, "{best:?} is the cost")
            }
            (Err(NoPath::OverBudget { .. }), None) => assert!(
                question.max_cost.is_finite() && !question.closest && !best.is_some_and(is_affordable),
                "{best:?} is the cost"
            ),
            (Err(failure), Some(path)) => {
                let is_partial = matches!(failure, NoPath::Partial(_));
                assert!(
                    question.closest && !best.is_some_and(|best| is_partial || is_affordable(best)),
                    "{best:?} is the cost"
                );
                assert!(is_partial || question.max_cost.is_finite());
                let nearness = model.nearness(path.goal());
                let nearer = self.cheapest(|cell| model.nearness(cell) < nearness);
                assert!(
                    !nearer.is_some_and(|cost| is_partial || is_affordable(cost)),
                    "a cell is nearer than {answer:?}"
                );
                let tied = self.cheapest(|cell| model.nearness(cell) == nearness).unwrap();
                assert!(path.cost() <= tied * factor * (1.0 + 1e-6), "{tied} is cheaper than {answer:?}");
            }
            (Err(other), _) => panic!("{other}"),
        }
    }
}

impl World {
    /// Asks one question in every way. Returns its path.
    pub fn ask_path(&mut self, question: &Question) -> Option<Path> {
        let (budget, other) = (
            self.dice.pick(&[1, 7, 200]),
            self.dice.pick(&[
                (Estimate::None, 1.0),
                (Estimate::Manhattan, 3.0),
                (Estimate::Inflated(1.3), 1.3),
            ]),
        );
        let (truth, Self { grid, finder, .. }) = (Truth::new(self.model(question)), &*self);
        let mut fresh = self.mover.finder();
        self.laws.iter().for_each(|(_, law)| _ = fresh.add_rule(law.to_rule()));
        self.index.iter().for_each(|index| fresh.install(grid, index).unwrap());
        for engine in [Engine::AStar, Engine::Jump] {
            let request = || question.request().engine(engine);
            let answer = finder.solve(grid, &request());
            truth.hold(&answer, 1.0);
            assert!(answer.iter().all(Path::is_cheapest));
            if answer.as_ref().is_err_and(|failure| failure.blocker().is_some()) {
                continue;
            }
            assert_eq!(answer, fresh.solve(grid, &request()), "the finder's past changed its answer");
            assert_eq!(answer, self.in_slices(Search::new(request()), budget));
        }
        let answer = finder.solve(grid, &question.request().estimate(other.0));
        truth.hold(&answer, if answer.as_ref().is_ok_and(Path::is_cheapest) { 1.0 } else { other.1 });

        let (request, answer) = (question.request(), finder.solve(grid, &question.request()));
        assert_eq!(
            finder.connects(grid, &request),
            self.in_slices(Search::connects(request.clone()), budget)
        );
        match finder.connects(grid, &request) {
            Ok(connects) => assert_eq!(connects, answer.is_ok()),
            Err(failure) => assert!(matches!(failure, NoPath::OverBudget { .. }) && answer.is_err()),
        }
        let trace = finder.trace(grid, &request);
        truth.hold(&trace.answer, 1.0);
        check_events(&truth.model, &trace.events);
        answer.inspect(|path| self.check_smoothing(&truth.model, path)).ok()
    }

    fn check_smoothing(&self, model: &Model<'_>, path: &Path) {
        let request = model.question.request();
        assert!(self.finder.check(&self.grid, &request, path).is_ok_and(|cost| is_close(cost, path.cost())));
        let taut = self.finder.smooth(&self.grid, &request, path).unwrap();
        let (mut packed, mut packed_taut) = (Vec::new(), Vec::new());
        path.pack(&mut packed);
        taut.pack(&mut packed_taut);
        assert_eq!(Path::unpack(&packed).as_ref(), Some(path));
        assert_eq!(tilepath::SmoothPath::unpack(&packed_taut).as_ref(), Some(&taut));
        let (waypoints, cells): (_, Vec<Cell>) = (taut.waypoints(), path.cells().collect());
        assert!(taut.cost() <= path.cost() * (1.0 + 1e-9) && taut.links().eq(path.links()));
        assert_eq!((waypoints[0], waypoints[waypoints.len() - 1]), (path.start(), path.goal()));
        let is_kept =
            |pair: &[Cell]| cells.windows(2).chain(path.waypoints().windows(2)).any(|own| own == pair);
        for line in waypoints.windows(2).filter(|pair| !is_kept(pair)) {
            let touched = model.space.touched(line[0], line[1]);
            let fold =
                |cell: Cell| model.space.fold(cell).unwrap_or_else(|| panic!("{line:?} leaves the grid"));
            for &cell in &touched {
                assert!(
                    cell == line[0] || model.refusal(fold(cell), true).is_none(),
                    "{line:?} touches {cell}"
                );
                let is_onward = |&next: &Cell| {
                    model.space.squared(tilepath::Metric::Euclidean, next, line[1])
                        < model.space.squared(tilepath::Metric::Euclidean, cell, line[1])
                };
                let sides = model
                    .space
                    .around(cell, tilepath::Metric::Manhattan)
                    .filter(|next| touched.contains(next));
                let wraps = model.space.images(cell, 1).count() > 1;
                assert!(
                    wraps || sides.filter(is_onward).all(|next| model.laws_allow(cell, next)),
                    "{line:?} crosses from {cell}"
                );
            }
        }
    }

    /// Checks a path from before some edits.
    pub fn check_old_path(&self, question: &Question, path: &Path) {
        let model = self.model(question);
        let walked = model.walk(path).filter(|_| question.closest || model.is_goal(path.goal()));
        match (self.finder.check(&self.grid, &question.request(), path), walked) {
            (Ok(cost), Some(walked)) => assert!(is_close(cost, walked), "{cost} for {walked}"),
            (checked, walked) => assert_eq!(checked.ok(), walked),
        }
    }
}

/// Each way is a move from its parent, each refused step is refused, and F never falls.
fn check_events(model: &Model<'_>, events: &[Event]) {
    let is_plain = !model.question.closest && !model.question.blocked_goal;
    let (mut closed, mut moves) = (None, Vec::new());
    for event in events.iter().take(600) {
        match event {
            Event::Closed(visit) => {
                assert!(
                    !is_plain || closed.is_none_or(|(_, f)| f <= visit.f() * (1.0 + 1e-6)),
                    "{visit:?} after {closed:?}"
                );
                (closed, moves) = (Some((visit.cell, visit.f())), model.moves(visit.cell));
            }
            Event::Opened(visit) | Event::Improved(visit) if visit.parent.is_some() => {
                assert!(
                    visit.parent == closed.map(|closed| closed.0)
                        && moves.iter().any(|next| next.0 == visit.cell),
                    "{visit:?}"
                );
            }
            Event::Refused(step) => {
                assert!(!moves.iter().any(|next| next.0 == step.to && next.1.is_some()), "{step:?}")
            }
            _ => {}
        }
    }
}
