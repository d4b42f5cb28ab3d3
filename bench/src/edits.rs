//! Work that must not grow with the map.

use fastrand::Rng;
use tilepath::{Cell, Engine, Finder, Grid, NoPath, Rect, Request, Tile, rule};
use tilepath_maps::Verdict;

use crate::case::{Replay, Run, warm};
use crate::generate::{fill, scatter};
use crate::report::{Table, figure, timed};

const SIDES: [i32; 3] = [64, 512, 4096];
const REPEATS: usize = 2000;

/// A map, and the cell that things happen around.
struct Stage {
    grid: Grid,
    finder: Finder,
    centre: Cell,
}

type Act = fn(&mut Stage) -> Run;

pub fn report(replays: &[Replay]) {
    let table = Table::new(
        "Local work, in µs",
        &["Task, and the map's share of walls", "64×64", "512×512", "4096×4096"],
    );
    let acts: [(&str, Act); 6] = [
        ("10 steps", Stage::stroll),
        ("10 steps round a wall", Stage::detour),
        ("Edit, then 10 steps", Stage::edit_and_stroll),
        ("Sealed goal", |stage| stage.sealed(false)),
        ("Edit that seals the goal", |stage| stage.sealed(true)),
        ("Rule that seals the goal", Stage::sealed_by_rule),
    ];
    for walls in [0.0, 0.1] {
        let mut stages = SIDES.map(|side| Stage::new(side, walls));
        for (name, act) in acts {
            let cells = stages.each_mut().map(|stage| figure(act(stage).mean_us));
            table.row(&format!("{name}, {}%", walls * 100.0), cells);
        }
    }
    if !replays.is_empty() {
        let table =
            Table::new("Replays with edits", &["Scenario", "Edits", "Queries", "µs a query, edits included"]);
        replays.iter().for_each(|(name, scenario)| table.row(name, replay(name, scenario)));
    }
}

impl Stage {
    /// The middle 64×64 cells are the same on every side.
    fn new(side: i32, walls: f64) -> Self {
        let (mut grid, middle) =
            (scatter(&mut Rng::with_seed(1), side, walls), scatter(&mut Rng::with_seed(2), 64, walls));
        let corner = side / 2 - 32;
        grid.edit(Rect::new((corner, corner), (corner + 63, corner + 63)), |cell, tile| {
            *tile = *middle.get((cell.x - corner, cell.y - corner)).unwrap_or(tile);
        });
        Self { finder: warm(Finder::new(), &grid), grid, centre: Cell::new(side / 2, side / 2) }
    }

    fn at(&self, dx: i32, dy: i32) -> Cell {
        Cell::new(self.centre.x + dx, self.centre.y + dy)
    }

    /// Trips of ten steps between open cells near the centre.
    fn short_trips(&self) -> Vec<(Cell, Cell)> {
        let mut rng = Rng::with_seed(3);
        let trips = std::iter::repeat_with(|| {
            let (x, y) = (rng.i32(-15..5), rng.i32(-10..10));
            (self.at(x, y), self.at(x + 10, y + rng.i32(-10..=10)))
        });
        trips.filter(|trip| self.finder.find(&self.grid, trip.0, trip.1).is_ok()).take(REPEATS).collect()
    }

    fn cost(&self, (start, goal): (Cell, Cell), engine: Option<Engine>) -> Option<f64> {
        self.finder.solve(&self.grid, &Request::new(start, goal).engine(engine)).ok().map(|path| path.cost())
    }

    fn stroll(&mut self) -> Run {
        let trips = self.short_trips();
        let run = Run::steady(&trips, |&trip| self.cost(trip, None));
        run.must_match(&Run::once(&trips, |&trip| self.cost(trip, Some(Engine::AStar))), "short trips");
        run
    }

    fn detour(&mut self) -> Run {
        self.with_walls(Rect::new(self.at(0, -4), self.at(0, 4)), |_| true, Self::stroll)
    }

    /// Before each trip a wall beside its start is built or torn down, and the one before is restored.
    fn edit_and_stroll(&mut self) -> Run {
        let trips = self.short_trips();
        let mut pass = |engine| {
            Run::steady(&trips, |&trip| {
                let cell = (trip.0.x + 1, trip.0.y);
                let tile = self.grid.set(cell, Tile::WALL).ok()?;
                let cost = self.cost(trip, engine);
                self.grid.set(cell, tile).ok().and(cost)
            })
        };
        let run = pass(None);
        run.must_match(&pass(Some(Engine::AStar)), "short trips after edits");
        run
    }

    /// The ring around a pocket of 7×7 cells.
    fn ring(&self) -> (Rect, impl Fn(Cell) -> bool + use<>) {
        let pocket = Rect::around(self.centre, 3);
        (pocket.grown(1), move |cell| !pocket.contains(cell))
    }

    fn sealed(&mut self, is_resealed: bool) -> Run {
        let ((area, is_ring), gate) = (self.ring(), Rect::around(self.at(4, 0), 0));
        let trips = self.trips_into_pocket();
        self.with_walls(area, is_ring, |stage| {
            Run::steady(&trips, |&(start, goal)| {
                if is_resealed {
                    fill(&mut stage.grid, gate, Tile::OPEN);
                    _ = stage.finder.find(&stage.grid, start, start);
                    fill(&mut stage.grid, gate, Tile::WALL);
                }
                must_be_sealed(stage.finder.find(&stage.grid, start, goal).err())
            })
        })
    }

    fn sealed_by_rule(&mut self) -> Run {
        let (area, is_ring) = self.ring();
        let ring = rule::cell("ring", |at| !is_ring(at.cell())).with_area(area);
        Run::steady(&self.trips_into_pocket(), |&(start, goal)| {
            must_be_sealed(self.finder.solve(&self.grid, &Request::new(start, goal).with_rule(&ring)).err())
        })
    }

    fn trips_into_pocket(&self) -> Vec<(Cell, Cell)> {
        let is_open = |cell: &Cell| self.grid.get(*cell) == Some(&Tile::OPEN);
        let goals = || Rect::around(self.centre, 2).cells().filter(is_open);
        (-20..20)
            .map(|y| self.at(-20, y))
            .filter(is_open)
            .flat_map(|start| goals().map(move |goal| (start, goal)))
            .collect()
    }

    /// Acts while the cells of `area` that `is_wall` picks are walls.
    fn with_walls(
        &mut self,
        area: Rect,
        is_wall: impl Fn(Cell) -> bool,
        act: impl FnOnce(&mut Self) -> Run,
    ) -> Run {
        let mut saved = Vec::new();
        self.grid.edit(area, |cell, tile| {
            saved.push(std::mem::replace(tile, if is_wall(cell) { Tile::WALL } else { *tile }))
        });
        let (run, mut saved) = (act(self), saved.into_iter());
        self.grid.edit(area, |_, tile| *tile = saved.next().unwrap_or(*tile));
        run
    }
}

fn must_be_sealed(failure: Option<NoPath>) -> Option<f64> {
    assert!(matches!(failure, Some(NoPath::Unreachable { .. })), "a sealed goal gave {failure:?}");
    None
}

fn replay(name: &str, scenario: &tilepath_maps::Scenario) -> [String; 3] {
    let (mut grid, queries) = (scenario.grid.clone(), scenario.queries().count());
    let finder = warm(Finder::new(), &grid);
    let ((), us) = timed(|| {
        for event in &scenario.events {
            let Some(query) = event.apply(&mut grid) else { continue };
            let cost = finder.find(&grid, query.start, query.goal).map(|path| path.cost());
            assert_eq!(query.judge(cost.as_ref().copied()), Verdict::Right, "{name}, line {}", query.line);
        }
    });
    [(scenario.events.len() - queries).to_string(), queries.to_string(), figure(us / queries as f64)]
}
