//! One scene for each feature and each hard case, at any size.

use fastrand::Rng;
use serde_json::{Value, json};
use tilepath::{Cell, Finder, Grid, Hex, Rect, Terrain, Tile};

use crate::generate::{asteroids, cell, fill, rubble, scatter, square, trips, wall_if, weight};

/// The weights that no digit stands for.
const LEGEND: [(char, f64); 5] = [('a', 0.001), ('b', 0.03), ('c', 30.0), ('d', 1e3), ('e', 1e6)];

#[derive(Clone, Debug, Default)]
pub struct Find {
    pub from: Cell,
    pub goals: Vec<Cell>,
    pub within: u32,
    pub closest: bool,
    pub turn_cost: u32,
    /// The centre and the radius.
    pub avoid: Option<(Cell, u32)>,
}

#[derive(Clone, Debug)]
pub enum Step {
    Find(Find),
    Set(Cell, Tile),
    Range(Cell, f64),
    Field(Cell),
    Chokepoints(Cell, Cell),
}

pub struct Trial {
    pub grid: Grid,
    pub size: u32,
    pub diagonal_cost: f64,
    /// Each is between a cell and the one to its right.
    pub fences: Vec<Cell>,
    pub is_prepared: bool,
    pub steps: Vec<Step>,
}

/// Makes a trial with a map of this side.
type Maker = fn(&mut Rng, i32) -> Trial;

pub const TRIALS: &[(&str, Maker)] = &[
    ("Walls", |rng, side| Trial::across(blocks(rng, side), rng)),
    ("Weights", |rng, side| Trial::across(rubble(rng, side), rng)),
    ("Walls, prepared", |rng, side| Trial { is_prepared: true, ..Trial::across(blocks(rng, side), rng) }),
    ("Weights, prepared", |rng, side| Trial { is_prepared: true, ..Trial::across(rubble(rng, side), rng) }),
    ("Diagonals that cost 1", |rng, side| Trial {
        diagonal_cost: 1.0,
        ..Trial::across(blocks(rng, side), rng)
    }),
    ("Avoid zone", |rng, side| {
        Trial::across(blocks(rng, side), rng).each(|find| {
            let middle = Cell::new((find.from.x + find.goals[0].x) / 2, (find.from.y + find.goals[0].y) / 2);
            find.avoid = Some((middle, (side as u32 / 16).min(8)));
        })
    }),
    ("100 goals", |rng, side| {
        Trial::across(blocks(rng, side), rng)
            .each(|find| find.goals.extend((1..100).map(|_| cell(rng, side))))
    }),
    ("Within 3", |rng, side| Trial::across(blocks(rng, side), rng).each(|find| find.within = 3)),
    ("Turn cost", |rng, side| Trial::across(blocks(rng, side), rng).each(|find| find.turn_cost = 2)),
    ("2×2 mover", |rng, side| Trial { size: 2, ..Trial::across(blocks(rng, side), rng) }),
    ("Hexes", |rng, side| Trial::across(blocks(rng, side).with_hexes(Hex::OddR).expect("a flat grid"), rng)),
    ("Wrapped", |rng, side| {
        Trial::across(blocks(rng, side).with_wrap(tilepath::Axis::X).expect("squares"), rng)
    }),
    ("Voxels", |rng, side| Trial::across(asteroids(rng, f64::from(side * side).cbrt() as i32), rng)),
    ("Range", |rng, side| Trial::across(rubble(rng, side), rng).asking(|find| Step::Range(find.from, 40.0))),
    ("Field", |rng, side| Trial::across(rubble(rng, side), rng).once().asking(|find| Step::Field(find.from))),
    ("Chokepoints", |rng, side| {
        Trial::across(blocks(rng, side), rng)
            .once()
            .asking(|find| Step::Chokepoints(find.from, find.goals[0]))
    }),
    ("Empty map", |rng, side| Trial::across(scatter(rng, side, 0.0), rng)),
    ("Spiral", |rng, side| Trial::across(spiral(side), rng)),
    ("Checkerboard of weights", |rng, side| {
        Trial::across(square(side, |at| weight(if (at.x + at.y) % 2 == 0 { 1.0 } else { 2.0 })), rng)
    }),
    ("Checkerboard of pillars", |rng, side| {
        Trial::across(square(side, |at| wall_if(at.x % 2 + at.y % 2 == 2)), rng)
    }),
    ("Weights from 0.001 to 1e6", |rng, side| {
        Trial::across(square(side, |_| weight(LEGEND[rng.usize(..LEGEND.len())].1)), rng)
    }),
    ("4 links", |rng, side| Trial::linked(rng, side, 4)),
    ("1,000 links", |rng, side| Trial::linked(rng, side, 1000)),
    ("1,000 fences", |rng, side| Trial {
        fences: (0..1000).map(|_| cell(rng, side - 1)).collect(),
        ..Trial::across(blocks(rng, side), rng)
    }),
    ("An edit before each query", |rng, side| {
        let mut trial = Trial::across(blocks(rng, side), rng);
        let door = Cell::new(side / 2, side / 2);
        let toggle = |(place, step)| [Step::Set(door, wall_if(place % 2 == 0)), step];
        trial.steps = trial.steps.into_iter().enumerate().flat_map(toggle).collect();
        trial
    }),
    ("Goal in a closed room", |rng, side| Trial::parted(rng, side, 4)),
    ("Goal in the other half", |rng, side| Trial::parted(rng, side, side / 2)),
    ("Closest to a closed room", |rng, side| Trial::parted(rng, side, 4).each(|find| find.closest = true)),
];

/// Walls in blocks of up to 6×6, on a fifth of the map.
fn blocks(rng: &mut Rng, side: i32) -> Grid {
    let mut grid = scatter(rng, side, 0.0);
    for _ in 0..side * side / 55 {
        let corner = cell(rng, side);
        fill(&mut grid, Rect::new(corner, (corner.x + rng.i32(0..6), corner.y + rng.i32(0..6))), Tile::WALL);
    }
    grid
}

/// One passage, two cells wide, that winds to the middle.
fn spiral(side: i32) -> Grid {
    square(side, |Cell { x, y, .. }| {
        // Rings, each with a bar across it and, just past that, a gap to the next.
        let depth = x.min(y).min(side - 1 - x).min(side - 1 - y);
        let bar = if depth == y { side - 4 - depth / 3 * 3 } else { -1 };
        wall_if(if depth % 3 == 2 { x != bar - 1 } else { x == bar })
    })
}

impl Trial {
    /// Paths between random cells: fewer, the larger the map.
    fn across(grid: Grid, rng: &mut Rng) -> Self {
        let count = 2 * (2000 / grid.tiles().len().isqrt()).max(2);
        let trips = trips(rng, &grid, &Finder::new(), count);
        let find = |(from, goal)| Step::Find(Find { from, goals: vec![goal], ..Find::default() });
        let steps = trips.into_iter().map(find).collect();
        Self {
            grid,
            size: 1,
            diagonal_cost: std::f64::consts::SQRT_2,
            fences: Vec::new(),
            is_prepared: false,
            steps,
        }
    }

    /// Paths to the top left corner, which is walled off in a room of this width.
    fn parted(rng: &mut Rng, side: i32, width: i32) -> Self {
        let (mut grid, height) = (blocks(rng, side), if width > 4 { side } else { width });
        fill(&mut grid, Rect::new((0, 0), (3, 3)), Tile::OPEN);
        fill(&mut grid, Rect::new((width, 0), (width, height)), Tile::WALL);
        fill(&mut grid, Rect::new((0, height), (width, height)), Tile::WALL);
        fill(&mut grid, Rect::new((side - 8, 0), (side, side)), Tile::OPEN);
        Self::across(grid, rng).each(|find| (find.from.x, find.goals) = (side - 1, vec![Cell::new(0, 0)]))
    }

    fn linked(rng: &mut Rng, side: i32, links: usize) -> Self {
        let mut grid = blocks(rng, side);
        (0..links).for_each(|_| _ = grid.add_link(cell(rng, side), cell(rng, side), f64::from(side) / 4.0));
        Self::across(grid, rng)
    }

    fn once(mut self) -> Self {
        self.steps.truncate(1);
        self
    }

    fn each(self, mut change: impl FnMut(&mut Find)) -> Self {
        self.asking(|mut find| {
            change(&mut find);
            Step::Find(find)
        })
    }

    fn asking(self, mut ask: impl FnMut(Find) -> Step) -> Self {
        let steps =
            self.steps.into_iter().map(|step| if let Step::Find(find) = step { ask(find) } else { step });
        Self { steps: steps.collect(), ..self }
    }

    pub fn question_count(&self) -> usize {
        self.steps.iter().filter(|step| !matches!(step, Step::Set(..))).count()
    }

    pub fn scene(&self) -> String {
        let (grid, is_flat) = (&self.grid, self.grid.depth() == 1);
        let at = |cell: Cell| json!([cell.x, cell.y, cell.z][..if is_flat { 2 } else { 3 }]);
        let rows: Vec<String> =
            grid.tiles().chunks(grid.width()).map(|row| row.iter().map(symbol).collect()).collect();
        let mut map = match grid.shape() {
            tilepath::Shape::Square => json!({"rows": rows}),
            tilepath::Shape::Hex(_) => json!({"rows": rows, "shape": "hex_odd_r"}),
            tilepath::Shape::Voxel => {
                json!({"floors": rows.chunks(grid.height()).collect::<Vec<_>>(), "shape": "voxel"})
            }
        };
        map["legend"] = LEGEND.into_iter().map(|(symbol, weight)| (symbol, json!(weight))).collect();
        map["links"] = grid
            .links()
            .map(|(from, to, cost)| json!({"from": at(from), "to": at(to), "cost": cost}))
            .collect();
        map["wrap"] = grid.wraps(tilepath::Axis::X).then_some("x").into_iter().collect();
        let fence = |&cell: &Cell| json!({"fence": {"from": at(cell), "to": [cell.x + 1, cell.y]}});
        let step = |step: &Step| match *step {
            Step::Find(Find { from, ref goals, within, closest, turn_cost, avoid }) => {
                let mut find = json!({"from": at(from)});
                match goals[..] {
                    [goal] => find["to"] = at(goal),
                    _ => find["to_any"] = goals.iter().copied().map(at).collect(),
                }
                let zone =
                    avoid.map(|(centre, radius)| json!([{"avoid": {"at": at(centre), "radius": radius}}]));
                let options = [
                    ("within", (within > 0).then(|| within.into())),
                    ("closest", closest.then(|| true.into())),
                    ("turn_cost", (turn_cost > 0).then(|| turn_cost.into())),
                    ("rules", zone),
                ];
                options
                    .into_iter()
                    .filter_map(|(key, value)| Some((key, value?)))
                    .for_each(|(key, value)| find[key] = value);
                json!({"find": find})
            }
            Step::Set(cell, tile) => json!({"set": {"at": at(cell), "tile": symbol(&tile)}}),
            Step::Range(from, budget) => json!({"range": {"from": at(from), "budget": budget}}),
            Step::Field(goal) => json!({"field": {"to_any": [at(goal)]}}),
            Step::Chokepoints(from, to) => {
                json!({"chokepoints": {"from_any": [at(from)], "to_any": [at(to)]}})
            }
        };
        let prepare = self.is_prepared.then(|| json!({"prepare": {}}));
        json!({
            "grid": map,
            "movement": {"size": self.size, "diagonal_cost": self.diagonal_cost},
            "rules": self.fences.iter().map(fence).collect::<Value>(),
            "steps": prepare.into_iter().chain(self.steps.iter().map(step)).collect::<Value>(),
        })
        .to_string()
    }
}

fn symbol(tile: &Tile) -> char {
    match LEGEND.iter().find(|entry| entry.1 == tile.weight()) {
        Some(entry) => entry.0,
        None if tile.is_wall() => '#',
        None => char::from(b'0' + tile.weight() as u8),
    }
}
