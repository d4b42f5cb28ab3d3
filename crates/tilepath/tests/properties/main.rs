//! Holds each engine to a naive Dijkstra, on random maps under random rules and edits.
//!
//! A failure names its seed. `TILEPATH_ROUNDS=100` runs a hundred times as many worlds.

mod dice;
mod model;

use std::ops::Range;

use dice::Dice;
use model::{Answer, Land, Law, Question};
use tilepath::{Cell, Diagonals, Engine, Estimate, Finder, Grid, NoPath, Path, Request, RuleId};

#[test]
fn tiny_worlds() {
    play_worlds(2500, 1..9, 1..9);
}

#[test]
fn small_worlds() {
    play_worlds(500, 8..30, 8..30);
}

/// Larger than a patch, a summary block and the longest sweep.
#[test]
fn medium_worlds() {
    play_worlds(40, 50..100, 50..100);
}

/// Longer than the longest run and than a piece of a bake.
#[test]
fn long_worlds() {
    play_worlds(50, 260..400, 2..16);
}

/// Large enough that a request's patches are reused.
#[test]
fn large_worlds() {
    play_worlds(2, 270..300, 270..300);
}

fn play_worlds(count: u64, width: Range<i32>, height: Range<i32>) {
    let rounds: u64 = std::env::var("TILEPATH_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let mut found = 0;
    for seed in 0..count * rounds {
        let mut world = World::new(Dice::new(seed, width.clone(), height.clone()));
        for turn in 0..10 {
            world.change();
            found += u64::from(world.ask(&format!("seed {seed}, turn {turn}")));
        }
    }
    assert!(found >= 2 * count * rounds, "only {found} questions had a path");
}

struct World {
    dice: Dice,
    grid: Grid<Land>,
    finder: Finder<Land>,
    laws: Vec<(RuleId, Law)>,
    last_path: Option<Path>,
}

impl World {
    fn new(mut dice: Dice) -> Self {
        let grid = dice.grid();
        let sqrt_2 = std::f64::consts::SQRT_2;
        let mut finder = finder(dice.pick(&Diagonals::ALL), dice.pick(&[sqrt_2, sqrt_2, 1.0, 1.4, 1.5, 2.0]));
        let laws = dice.laws().into_iter().map(|law| (finder.add_rule(law.to_rule()), law)).collect();
        Self { dice, grid, finder, laws, last_path: None }
    }

    fn change(&mut self) {
        // Sometimes more edits than the grid's log holds.
        for _ in 0..self.dice.pick(&[0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 6, 6, 10, 70]) {
            self.dice.edit(&mut self.grid);
        }
        let (law, chosen) = (self.dice.law(), self.dice.rng.choice(0..self.laws.len()));
        match (self.dice.rng.usize(0..10), chosen) {
            (0, _) => self.laws.push((self.finder.add_rule(law.to_rule()), law)),
            (1, Some(i)) => self.finder.remove_rule(self.laws.remove(i).0).unwrap(),
            (2, Some(i)) => {
                self.finder.replace_rule(self.laws[i].0, law.to_rule()).unwrap();
                self.laws[i].1 = law;
            }
            _ => {}
        }
    }

    /// Asks one question in every way. Returns whether it has a path.
    fn ask(&mut self, context: &str) -> bool {
        let own_laws = self.dice.laws();
        let (mut start, mut goal) = (self.dice.cell(), self.dice.cell());
        if let Some(path) = self.last_path.as_ref().filter(|_| self.dice.chance(0.3)) {
            (start, goal) = (path.cells().nth(self.dice.rng.usize(..=path.steps())).unwrap(), path.goal());
        } else if self.dice.chance(0.02) {
            goal.x = self.grid.bounds().max().x + 1;
        }
        let question = Question {
            grid: &self.grid,
            diagonals: self.finder.diagonals(),
            diagonal_cost: self.finder.diagonal_cost(),
            laws: self.laws.iter().map(|(_, law)| law).chain(&own_laws).cloned().collect(),
            start,
            goal,
            blocked_start: self.dice.chance(0.5),
            blocked_goal: self.dice.chance(0.5),
        };
        let request = || request(&question, &own_laws);
        let expected = question.answer();

        let mut fresh = finder(question.diagonals, question.diagonal_cost);
        self.laws.iter().for_each(|(_, law)| _ = fresh.add_rule(law.to_rule()));
        for engine in [Engine::AStar, Engine::Jump] {
            let context = format!("{context}, {engine}");
            let answer = self.finder.solve(&self.grid, &request().engine(engine));
            hold_to(&question, &expected, &answer, 1.0, &context);
            if let Ok(path) = &answer {
                assert!(path.is_cheapest() && path.effort().engine == engine, "{context}");
                let from_fresh = fresh.solve(&self.grid, &request().engine(engine));
                assert_eq!(answer, from_fresh, "{context}: the finder's past changed its answer");
            }
        }

        let (estimate, factor) = self.dice.pick(&[
            (Estimate::None, 1.0),
            (Estimate::Manhattan, 2.0),
            (Estimate::Inflated(1.3), 1.3),
        ]);
        let answer = self.finder.solve(&self.grid, &request().estimate(estimate));
        let factor = if answer.as_ref().is_ok_and(Path::is_cheapest) { 1.0 } else { factor };
        hold_to(&question, &expected, &answer, factor, &format!("{context}, {estimate:?}"));

        if let Some(path) = &self.last_path {
            let ahead: Vec<Cell> = path.cells().skip_while(|&cell| cell != start).collect();
            let is_walkable = ahead.last() == Some(&goal) && question.bad_ends().is_none();
            let walked = is_walkable.then(|| question.walk(&ahead)).flatten();
            match (self.finder.check(&self.grid, &request(), path), walked) {
                (Ok(cost), Some(walked)) => assert!(is_close(cost, walked), "{context}: {cost} for {walked}"),
                (checked, walked) => assert_eq!(checked.ok(), walked, "{context}: check"),
            }
        }
        self.last_path = answer.ok();
        self.last_path.is_some()
    }
}

fn finder(diagonals: Diagonals, diagonal_cost: f64) -> Finder<Land> {
    Finder::reading(|land: &Land| land.weight)
        .with_diagonals(diagonals)
        .with_diagonal_cost(diagonal_cost)
        .unwrap()
}

fn request(question: &Question, laws: &[Law]) -> Request<'static, Land> {
    let mut request = Request::new(question.start, question.goal);
    laws.iter().for_each(|law| _ = request.add_rule(law.to_rule()));
    let request = if question.blocked_start { request.allow_blocked_start() } else { request };
    if question.blocked_goal { request.allow_blocked_goal() } else { request }
}

fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-7 * b
}

/// Checks an answer, whose cost may be up to `factor` times the cheapest.
fn hold_to(
    question: &Question,
    expected: &Answer,
    answer: &Result<Path, NoPath>,
    factor: f64,
    context: &str,
) {
    let got = match answer {
        Ok(path) => Answer::Found(path.cost()),
        Err(NoPath::OutOfBounds { .. }) => Answer::OutOfBounds,
        Err(NoPath::StartBlocked { by, .. }) => Answer::StartBlocked(by.name().into()),
        Err(NoPath::GoalBlocked { by, .. }) => Answer::GoalBlocked(by.name().into()),
        Err(NoPath::Unreachable { .. }) => Answer::Unreachable,
        Err(other) => panic!("{context}: {other}"),
    };
    let (Ok(path), &Answer::Found(cheapest)) = (answer, expected) else {
        return assert_eq!(&got, expected, "{context}: {:?}", question.laws);
    };
    let cells: Vec<Cell> = path.cells().collect();
    assert_eq!((cells[0], cells[path.steps()]), (question.start, question.goal), "{context}");
    let walked = question.walk(&cells).unwrap_or_else(|| panic!("{context}: can't walk {cells:?}"));
    assert!(is_close(path.cost(), walked), "{context}: says {} but costs {walked}", path.cost());
    assert!(walked <= cheapest * factor * (1.0 + 1e-6), "{context}: costs {walked}, not {cheapest}");
}
