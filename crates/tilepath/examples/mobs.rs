//! Mobs that patrol a keep whose gate shuts, in a game loop that gives pathfinding a budget each frame.
//!
//! `cargo run -p tilepath --example mobs`

use std::error::Error;

use tilepath::{Cell, Finder, Grid, Path, Queue, Request, Ticket, Tile};

const MAP: [&str; 7] = [
    "..........#..........",
    ".....................",
    "..###.....#....333...",
    "....#.....#....333...",
    "....#.....#..........",
    "..........#...####...",
    ".....................",
];
const GATE: Cell = Cell::new(10, 1);
const GATE_SHUTS: u32 = 12;

/// Units of work a frame. It is tiny so that searches take several frames; a game gives thousands.
const BUDGET: u64 = 10;

/// Cells a frame.
const SPEED: f64 = 0.5;

struct Mob {
    symbol: char,
    priority: i32,
    /// The last cell that it reached.
    cell: Cell,
    /// Where it has still to go, the next last.
    errands: Vec<Cell>,
    state: State,
}

enum State {
    Waiting(Ticket),
    Walking { path: Path, distance: f64 },
    Idle,
}

impl Mob {
    /// A mob that goes from home to a post and back.
    fn new(symbol: char, priority: i32, home: (i32, i32), post: (i32, i32)) -> Self {
        let errands = vec![home.into(), post.into()];
        Self { symbol, priority, cell: home.into(), errands, state: State::Idle }
    }

    fn request(&self) -> Option<Request<'static>> {
        Some(Request::new(self.cell, *self.errands.last()?).priority(self.priority))
    }

    /// Asks the way to its next errand, if it has one.
    fn ask(&mut self, queue: &mut Queue) {
        self.state = self.request().map_or(State::Idle, |request| State::Waiting(queue.submit(request)));
    }

    fn update(&mut self, queue: &mut Queue, finder: &Finder, grid: &Grid) -> Result<(), Box<dyn Error>> {
        let request = self.request();
        match &mut self.state {
            State::Waiting(ticket) => {
                if let Some(answer) = queue.poll(finder, grid, *ticket) {
                    self.state = State::Walking { path: answer?, distance: 0.0 };
                }
            }
            State::Walking { path, .. } if self.cell == path.goal() => {
                self.errands.pop();
                self.ask(queue);
            }
            // The request starts where the mob is, so this checks only what lies ahead.
            State::Walking { path, .. }
                if request.is_some_and(|it| finder.check(grid, &it, path).is_err()) =>
            {
                self.ask(queue);
            }
            State::Walking { path, distance } => {
                *distance += SPEED;
                // A game draws its sprite at `path.position_at(*distance)`. Text has only cells.
                self.cell = path.cell_at(*distance);
            }
            State::Idle => {}
        }
        Ok(())
    }
}

fn draw(grid: &Grid, mobs: &[Mob]) -> String {
    let mut text = String::new();
    for (cell, &tile) in grid.cells().zip(grid.tiles()) {
        text.push(match mobs.iter().find(|mob| mob.cell == cell) {
            Some(mob) => mob.symbol,
            None if tile.is_wall() => '#',
            None if tile == Tile::OPEN => '.',
            None => '~',
        });
        text.push(if cell.x == grid.bounds().max().x { '\n' } else { ' ' });
    }
    text
}

/// Plays until every mob is home again, and shows each frame to `watch`.
fn play(mut watch: impl FnMut(u32, &Grid, &[Mob])) -> Result<u32, Box<dyn Error>> {
    let (mut grid, finder, mut queue) = (Grid::from_rows(MAP)?, Finder::new(), Queue::new());
    // The captain asks last, and is answered first.
    let mut mobs = [
        Mob::new('a', 0, (0, 0), (20, 0)),
        Mob::new('b', 0, (20, 4), (3, 3)),
        Mob::new('C', 1, (0, 3), (20, 2)),
    ];
    finder.warm_up(&grid);
    mobs.iter_mut().for_each(|mob| mob.ask(&mut queue));

    let mut frame = 0;
    while mobs.iter().any(|mob| !mob.errands.is_empty()) {
        frame += 1;
        if frame == GATE_SHUTS {
            grid.set(GATE, Tile::WALL)?;
        }
        queue.tick(&finder, &grid, BUDGET);
        for mob in &mut mobs {
            mob.update(&mut queue, &finder, &grid)?;
        }
        watch(frame, &grid, &mobs);
    }
    Ok(frame)
}

fn main() -> Result<(), Box<dyn Error>> {
    let frames = play(|frame, grid, mobs| {
        if frame == GATE_SHUTS || frame % 30 == 1 {
            let waiting = mobs.iter().filter(|mob| matches!(mob.state, State::Waiting(_))).count();
            println!("Frame {frame}, {waiting} waiting for a path\n{}", draw(grid, mobs));
        }
    })?;
    println!("All are home after {frames} frames.");
    Ok(())
}

#[test]
fn the_captain_sets_out_first_and_all_go_round_the_gate_and_come_home() {
    let (mut first, mut trails) = (None, [const { Vec::new() }; 3]);
    let watch = |frame, grid: &Grid, mobs: &[Mob]| {
        assert!(frame < 1000);
        let walking = [0, 1, 2].map(|mob| matches!(mobs[mob].state, State::Walking { .. }));
        first = first.or(walking.contains(&true).then_some(walking));
        for (mob, trail) in mobs.iter().zip(&mut trails) {
            assert!(!grid.get(mob.cell).unwrap().is_wall());
            trail.push(mob.cell);
        }
    };
    play(watch).unwrap();
    assert!(matches!(first, Some([_, false, true])), "{first:?}");
    for (trail, post) in trails.iter().zip([(20, 0), (3, 3), (20, 2)]) {
        assert!(trail.contains(&post.into()) && trail.contains(&Cell::new(10, 6)));
        assert_eq!(trail.first(), trail.last());
    }
}
