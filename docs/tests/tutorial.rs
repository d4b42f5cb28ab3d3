//! Holds the pictures and numbers of `tutorial.md` to real traces. `UPDATE_PICTURES=1` rewrites the pictures.

use std::{env, fs};

use tilepath::{Cell, Diagonals, Estimate, Event, Finder, Grid, Path, Request, Tile, Trace, Visit};
use tilepath_maps::picture::Picture;

const PAGE: &str = include_str!("../tutorial.md");
const ROWS: [&str; 4] = ["......", "......", "...#..", "...##."];
const START: Cell = Cell::new(0, 1);
const GOAL: Cell = Cell::new(5, 2);

/// The page's map, mover and request, which its later sections vary.
struct Example {
    grid: Grid<Tile>,
    finder: Finder<Tile>,
    request: Request<'static, Tile>,
}

/// A cell that was closed, and what the search found from it.
struct Round {
    closed: Visit,
    opened: Vec<Visit>,
    improved: Vec<Visit>,
}

impl Example {
    fn new() -> Self {
        let finder = Finder::new().with_diagonal_cost(1.5).unwrap();
        Self { grid: Grid::from_rows(ROWS).unwrap(), finder, request: Request::new(START, GOAL) }
    }

    fn estimating(estimate: Estimate) -> Self {
        Self { request: Request::new(START, GOAL).estimate(estimate), ..Self::new() }
    }

    fn trace(&self) -> Trace {
        self.finder.trace(&self.grid, &self.request)
    }

    fn path(&self) -> Path {
        self.trace().answer.unwrap()
    }

    fn step(&self, from: Cell, to: Cell) -> Option<f64> {
        self.finder.check_step(&self.grid, &self.request, from, to).ok()
    }

    fn rounds(&self) -> Vec<Round> {
        let mut rounds = Vec::<Round>::new();
        for event in self.trace().events {
            match (event, rounds.last_mut()) {
                (Event::Closed(closed), _) => rounds.push(Round { closed, opened: vec![], improved: vec![] }),
                (Event::Opened(visit), Some(round)) => round.opened.push(visit),
                (Event::Improved(visit), Some(round)) => round.improved.push(visit),
                _ => {}
            }
        }
        rounds
    }

    fn closes(&self, cell: Cell) -> bool {
        self.rounds().iter().any(|round| round.closed.cell == cell)
    }

    fn assert_drawn(&self, name: &str, title: &str, trace: Option<&Trace>) {
        let picture = Picture::new(&self.grid, &self.finder, &self.request).title(title).trace(trace);
        let file = format!("{}/pictures/tutorial-{name}.svg", env!("CARGO_MANIFEST_DIR"));
        if env::var_os("UPDATE_PICTURES").is_some() {
            picture.save(&file).unwrap();
        }
        let is_current = fs::read_to_string(file).unwrap().lines().eq(picture.to_svg().lines());
        assert!(is_current, "tutorial-{name}.svg is out of date: run this with UPDATE_PICTURES=1");
    }
}

/// The prose that no check has accounted for yet. The page's code runs as a test of its own.
struct Unchecked(String);

impl Unchecked {
    #[track_caller]
    fn says(&mut self, passage: String) {
        assert!(self.0.contains(&passage), "tutorial.md should say: {passage}");
        self.0 = self.0.replacen(&passage, "", 1);
    }
}

#[test]
fn every_number_is_true() {
    assert!(PAGE.contains(&format!("{ROWS:?}")), "the page's code has another map");
    let mut page = Unchecked(PAGE.split("```").step_by(2).collect());
    for section in [set_up, first_rounds, whole_search, corners, weights, overshooting] {
        section(&mut page);
    }
    let left: Vec<_> = page.0.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit())).collect();
    assert!(left.is_empty(), "nothing checks the numbers in {left:#?}");
}

#[test]
fn the_pictures_are_current() {
    let example = Example::new();
    example.assert_drawn("grid", "The map", None);
    for (name, rounds) in [("open", 1), ("wall", 3), ("parent", 4)] {
        let begun = Example { request: example.request.clone().max_work(rounds), ..Example::new() };
        assert_eq!(begun.rounds().len() as u64, rounds);
        begun.assert_drawn(name, &format!("After round {rounds}"), Some(&begun.trace()));
    }
    for (name, title, example) in [
        ("path", "The goal is closed", example),
        ("corner", "Cutting a corner", slim()),
        ("mud", "Round the mud", muddy()),
        ("overshoot", "With H tripled", tripled()),
    ] {
        example.assert_drawn(name, title, Some(&example.trace()));
    }
}

fn set_up(page: &mut Unchecked) {
    let example = Example::new();
    page.says(format!("the start is {START} and the goal is {GOAL}"));
    let [straight, diagonal] = [1, 2].map(|y| example.step(START, Cell::new(1, y)).unwrap());
    page.says(format!("A straight step costs {straight} and a diagonal {diagonal}."));

    let Visit { g, h, .. } = example.rounds()[0].closed;
    let diagonals = GOAL.y - START.y;
    let straights = GOAL.x - START.x - diagonals;
    assert_eq!(h, f64::from(straights) * straight + f64::from(diagonals) * diagonal);
    page.says(format!("At the start, G is {g}."));
    page.says(format!("{straights} straight steps and {diagonals} diagonal away, so H is {h}."));
}

fn first_rounds(page: &mut Unchecked) {
    let [first, second, third, fourth, ..] = &Example::new().rounds()[..] else { panic!("too few rounds") };
    page.says(format!("opens its {} neighbours", first.opened.len()));

    let (taken, f) = (second.closed.cell, second.closed.f());
    let tied: Vec<_> = first.opened.iter().filter(|visit| visit.f() <= f).copied().collect();
    page.says(format!("Now {} share the lowest F, {f}.", list(&tied, " and ")));
    page.says(format!("takes {taken}. From there {} looks just as good", third.closed.cell));
    assert!(third.closed.f() == f && third.opened.is_empty());

    let Visit { cell, g, .. } = fourth.improved[0];
    let before = second.opened.iter().find(|visit| visit.cell == cell).unwrap().g;
    page.says(format!("That is {}. Its neighbour {cell} is already open", fourth.closed.cell));
    page.says(format!("a G of {before} by way of {taken}. From here it costs only {g}."));
}

fn whole_search(page: &mut Unchecked) {
    let example = Example::new();
    let rounds = example.rounds();
    for (Round { closed, opened, improved }, number) in rounds.iter().zip(1..) {
        let (Visit { cell, g, h, .. }, f) = (closed, closed.f());
        let (opened, improved) = (list(opened, ", "), list(improved, ", "));
        page.says(format!("| {number} | {cell} | {g} + {h} = {f} | {opened} | {improved} |"));
    }
    let visit = |cell| rounds.iter().map(|round| round.closed).find(|visit| visit.cell == cell);
    let parents = std::iter::successors(visit(GOAL), |child| visit(child.parent?));
    let cells: Vec<_> = parents.map(|visit| visit.cell.to_string()).collect();
    page.says(format!("from the goal: {}.", cells.join(", ")));
    page.says(format!("the goal's G, {}.", example.path().cost()));
}

fn slim() -> Example {
    let example = Example::new();
    Example { finder: example.finder.with_diagonals(Diagonals::OneFree), ..example }
}

fn corners(page: &mut Unchecked) {
    let (example, cells) = (Example::new(), slim().path().cells().collect::<Vec<_>>());
    let cut = cells.windows(2).find(|step| example.step(step[0], step[1]).is_none()).unwrap();
    let round = example.rounds().iter().position(|round| round.closed.cell == cut[0]).unwrap() + 1;
    page.says(format!("Round {round} closed {}, but did not open {}", cut[0], cut[1]));
}

const MUD: [Cell; 2] = [Cell::new(2, 1), Cell::new(3, 1)];
const MUD_WEIGHT: f64 = 3.0;

fn muddy() -> Example {
    let mut example = Example::new();
    for cell in MUD {
        example.grid.set(cell, Tile::new(MUD_WEIGHT).unwrap()).unwrap();
    }
    example
}

fn weights(page: &mut Unchecked) {
    let (example, old) = (muddy(), Example::new().path().cells().collect::<Vec<_>>());
    let through: f64 = old.windows(2).map(|step| example.step(step[0], step[1]).unwrap()).sum();
    page.says(format!("weight {MUD_WEIGHT} on {} and {}, and the old path costs {through}.", MUD[0], MUD[1]));
    page.says(format!("goes round them, for {}.", example.path().cost()));
    assert!(!MUD.into_iter().any(|cell| example.closes(cell)));
}

fn tripled() -> Example {
    Example::estimating(Estimate::Inflated(3.0))
}

fn overshooting(page: &mut Unchecked) {
    for (row, example) in [
        ("Dijkstra's algorithm", Example::estimating(Estimate::None)),
        ("with no walls", Example::new()),
        ("Three times that", tripled()),
    ] {
        page.says(format!("{row} | {} | {} |", example.rounds().len(), example.path().cost()));
    }
    let (example, best) = (tripled(), Example::new().path());
    let missed = best.cells().find(|&cell| !example.closes(cell)).unwrap();
    let f = example.rounds()[0].opened.iter().find(|visit| visit.cell == missed).unwrap().f();
    page.says(format!("{missed} gets an F of {f}, though the trip through it costs {}.", best.cost()));
}

/// The cells in reading order.
fn list(visits: &[Visit], separator: &str) -> String {
    let mut cells: Vec<_> = visits.iter().map(|visit| visit.cell).collect();
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(separator)
}
