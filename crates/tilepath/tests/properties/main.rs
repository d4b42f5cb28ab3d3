//! Holds every answer to a naive Dijkstra, on random worlds of every kind, under random rules and edits.
//!
//! A failure prints its seed, which `TILEPATH_SEED` runs alone. `TILEPATH_ROUNDS=100` runs a hundred
//! times as many worlds.

mod areas;
mod dice;
mod frames;
mod laws;
mod model;
mod once;
mod paths;
mod space;

use std::ops::Range;

use dice::Dice;
use laws::{Land, Law};
use model::{Model, Mover, Question};
use tilepath::{Field, Finder, Grid, Index, Preparation, Readiness, RuleId, WALL};

/// How many worlds to play, and the ranges of their two sides.
type Worlds = (u64, Range<i32>, Range<i32>);

const WORLDS: [Worlds; 4] = [
    (600, 1..9, 1..9),
    (80, 8..30, 8..30),
    // Larger than a patch, a summary block and the longest sweep.
    (6, 50..100, 50..100),
    // Longer than the longest run and than a piece of a bake.
    (8, 260..400, 2..16),
];

#[test]
fn paths() {
    // The last is large enough that a request's patches are reused.
    for worlds in WORLDS.into_iter().chain([(1, 270..300, 270..300)]) {
        let (mut found, count) = (0, worlds.0);
        play(worlds, |world| found += world.ask_paths());
        assert!(
            found >= count - 1 || setting("TILEPATH_SEED").is_some(),
            "only {found} questions had a path"
        );
    }
}

#[test]
fn paths_without_a_grid() {
    WORLDS.into_iter().for_each(|worlds| play(worlds, |world| (0..8).for_each(|_| world.ask_once())));
}

#[test]
fn searches_between_edits() {
    WORLDS
        .into_iter()
        .for_each(|worlds| play(worlds, |world| (0..4).for_each(|_| world.ask_between_edits())));
}

#[test]
fn queues() {
    WORLDS.into_iter().take(2).for_each(|worlds| play(worlds, World::run_queue));
}

#[test]
fn ranges() {
    WORLDS.into_iter().for_each(|worlds| play(worlds, |world| (0..2).for_each(|_| world.ask_range())));
}

#[test]
fn fields() {
    for worlds in WORLDS {
        play(worlds, |world| {
            let question = world.field_question();
            let mut field = Field::new(question.request());
            for _ in 0..5 {
                world.repair_field(&question, &mut field);
                world.change();
            }
        });
    }
}

#[test]
fn chokepoints() {
    [(500, 1..9, 1..9), (10, 8..20, 8..20)]
        .into_iter()
        .for_each(|worlds| play(worlds, World::ask_chokepoints));
}

/// Worlds that once went wrong, and that lie beyond the usual rounds.
#[test]
fn rare_worlds() {
    let world = |seed| World::new(seed, Dice::new(seed, 1..9, 1..9));
    // Many starts, of which some are blocked goals.
    world(1_001_527).ask_chokepoints();
    // A limit on cost that a search passes, to allow for a blocked goal.
    world(1_004_515).ask_paths();
    // The best path within a limit, polled after edits.
    world(1_009_163).run_queue();
    // Hexes that tie, after a toll has come and gone.
    World::new(8_000_304, Dice::new(8_000_304, 8..30, 8..30)).ask_paths();
    // The last digit of a cost, likewise.
    World::new(260_000_255, Dice::new(260_000_255, 260..400, 2..16)).ask_paths();
}

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().unwrap())
}

fn play((count, width, height): Worlds, mut act: impl FnMut(&mut World)) {
    let first = 1_000_000 * width.start as u64;
    let seeds = first..first + count * setting("TILEPATH_ROUNDS").unwrap_or(1);
    let alone = setting("TILEPATH_SEED")
        .map(|seed| if seed / 1_000_000 == first / 1_000_000 { seed..seed + 1 } else { 0..0 });
    for seed in alone.unwrap_or(seeds) {
        act(&mut World::new(seed, Dice::new(seed, width.clone(), height.clone())));
    }
}

fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 3e-7 * b
}

struct World {
    seed: u64,
    dice: Dice,
    grid: Grid<Land>,
    mover: Mover,
    finder: Finder<Land>,
    laws: Vec<(RuleId, Law)>,
    preparation: Option<Preparation>,
    index: Option<Index>,
    last_question: Option<Question>,
}

impl World {
    fn new(seed: u64, mut dice: Dice) -> Self {
        let grid = dice.grid();
        let mover = dice.mover(&grid);
        let mut finder = mover.finder();
        let laws = dice.laws().into_iter().map(|law| (finder.add_rule(law.to_rule()), law)).collect();
        Self { seed, dice, grid, mover, finder, laws, preparation: None, index: None, last_question: None }
    }

    fn question(&mut self) -> Question {
        self.last_question.insert(self.dice.question(&self.grid, self.mover)).clone()
    }

    fn model<'a>(&'a self, question: &'a Question) -> Model<'a> {
        Model::new(&self.grid, self.mover, self.laws.iter().map(|(_, law)| law.clone()), question)
    }

    /// Asks a few questions between changes, and returns how many had a path.
    fn ask_paths(&mut self) -> u64 {
        let (mut last, mut found) = (None, 0);
        for _ in 0..8 {
            self.change();
            last.iter().for_each(|(question, path)| self.check_old_path(question, path));
            let question = self.question();
            last = self.ask_path(&question).map(|path| (question, path));
            found += u64::from(last.is_some());
        }
        found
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
        self.prepare_sometimes();
    }

    /// In some worlds: prepares at once, or in slices while the map goes on changing.
    fn prepare_sometimes(&mut self) {
        if self.seed.is_multiple_of(2) || self.grid.tiles().len() > 20_000 {
            return;
        }
        if let Some(mut preparation) = self.preparation.take() {
            preparation.advance(self.dice.pick(&[1, 100, 5000]));
            self.finder.install(&self.grid, self.index.insert(preparation.finish())).unwrap();
        } else if self.dice.chance(0.1) {
            self.preparation = Some(self.finder.preparation(&self.grid, None).unwrap());
        } else if self.finder.readiness(&self.grid) != Readiness::Prepared && self.dice.chance(0.5) {
            self.index = Some(self.finder.prepare(&self.grid).unwrap());
            assert_eq!(self.finder.readiness(&self.grid), Readiness::Prepared);
            for _ in 0..self.dice.pick(&[0, 1, 5]) {
                self.grid.get_mut(self.dice.cell()).unwrap().weight = WALL;
            }
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let Self { seed, grid, mover, laws, last_question, .. } = self;
            let wraps =
                [tilepath::Axis::X, tilepath::Axis::Y, tilepath::Axis::Z].map(|axis| grid.wraps(axis));
            println!("seed {seed}: {:?} from {}, wraps {wraps:?}, {mover:?}", grid.shape(), grid.origin());
            println!("links {:?}\n{laws:?}\n{last_question:?}", grid.links().collect::<Vec<_>>());
            if grid.tiles().len() < 100 {
                println!("{}", self.finder.draw(grid, None));
            }
        }
    }
}
