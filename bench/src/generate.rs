//! Seeded maps of the kinds that games have.

use fastrand::Rng;
use tilepath::{Cell, Finder, Grid, Rect, Request, Tile};

use crate::case::{Case, Trip};

const SIDE: i32 = 512;

pub fn cases(queries: usize) -> Vec<Case> {
    let rng = &mut Rng::with_seed(1);
    let (caves, hills) = (Noise::new(rng, 40.0), Noise::new(rng, 64.0));
    let biome = |cell| match hills.at(cell) {
        ..0.3 => Tile::WALL,
        ..0.55 => weight(2.0),
        ..0.58 => Tile::OPEN,
        ..0.7 => weight(4.0),
        _ => weight(8.0),
    };
    let grids = [
        ("caves", square(SIDE, |cell| wall_if(caves.at(cell) < 0.42))),
        ("town", town(rng)),
        ("scatter", scatter(rng, SIDE, 0.1)),
        ("maze", maze(rng, 9)),
        ("rooms", rooms(rng, 16)),
        ("hills", square(SIDE, |cell| weight((hills.at(cell) * 14.0 - 2.0).round().clamp(1.0, 9.0)))),
        ("noise", square(SIDE, |_| weight(rng.u8(1..=9).into()))),
        ("biomes", square(SIDE, biome)),
    ];
    let case = |(name, grid): (&str, Grid)| {
        let trips = trips(rng, &grid, &Finder::new(), queries);
        Case::new(name, grid, trips)
    };
    grids.into_iter().map(case).collect()
}

pub fn scatter(rng: &mut Rng, side: i32, walls: f64) -> Grid {
    square(side, |_| wall_if(rng.f64() < walls))
}

/// Weights from 1 to 9, with one cell in ten a wall.
pub fn rubble(rng: &mut Rng, side: i32) -> Grid {
    square(side, |_| if rng.u8(..10) == 0 { Tile::WALL } else { weight(rng.u8(1..=9).into()) })
}

/// Voxels: boxes of rock that hang in the air.
pub fn asteroids(rng: &mut Rng, side: i32) -> Grid {
    let mut grid = Grid::voxels_from_fn(side as usize, side as usize, side as usize, |_| Tile::OPEN)
        .expect("a size within the limits");
    for _ in 0..side.pow(3) / 2500 {
        let (corner, low) = (cell(rng, side), rng.i32(0..side));
        let (area, floors) = (
            Rect::new(corner, (corner.x + rng.i32(2..16), corner.y + rng.i32(2..16))),
            low..low + rng.i32(3..17),
        );
        floors
            .flat_map(|z| area.cells().map(move |cell| cell.on_floor(z)))
            .for_each(|cell| _ = grid.set(cell, Tile::WALL));
    }
    grid
}

/// Random trips that have a path.
pub fn trips(rng: &mut Rng, grid: &Grid, finder: &Finder, count: usize) -> Vec<Trip> {
    let mut cell = || Cell {
        x: rng.i32(0..grid.width() as i32),
        y: rng.i32(0..grid.height() as i32),
        z: rng.i32(0..grid.depth() as i32),
    };
    let trips = std::iter::repeat_with(|| (cell(), cell()));
    trips
        .filter(|&(start, goal)| finder.connects(grid, &Request::new(start, goal)) == Ok(true))
        .take(count)
        .collect()
}

pub fn square(side: i32, tile: impl FnMut(Cell) -> Tile) -> Grid {
    Grid::from_fn(side as usize, side as usize, tile).expect("a size within the limits")
}

pub fn cell(rng: &mut Rng, side: i32) -> Cell {
    Cell::new(rng.i32(0..side), rng.i32(0..side))
}

pub fn weight(weight: f64) -> Tile {
    Tile::new(weight).expect("a positive weight")
}

pub fn wall_if(is_wall: bool) -> Tile {
    if is_wall { Tile::WALL } else { Tile::OPEN }
}

pub fn fill(grid: &mut Grid, area: Rect, tile: Tile) {
    grid.edit(area, |_, place| *place = tile);
}

fn town(rng: &mut Rng) -> Grid {
    let mut grid = square(SIDE, |_| Tile::OPEN);
    for _ in 0..260 {
        let corner = cell(rng, SIDE);
        fill(
            &mut grid,
            Rect::new(corner, (corner.x + rng.i32(6..30), corner.y + rng.i32(6..30))),
            Tile::WALL,
        );
    }
    grid
}

/// Walls along every `pitch`th row and column.
fn lattice(pitch: i32) -> Grid {
    square(SIDE, |cell| wall_if(cell.x % pitch == 0 || cell.y % pitch == 0))
}

fn rooms(rng: &mut Rng, pitch: i32) -> Grid {
    let mut grid = lattice(pitch);
    for room in Rect::new((0, 0), (SIDE / pitch, SIDE / pitch)).cells() {
        let (x, y) = (room.x * pitch, room.y * pitch);
        for door in [(x + rng.i32(1..pitch), y), (x, y + rng.i32(1..pitch))] {
            fill(&mut grid, Rect::around(door, 0), wall_if(rng.f64() < 0.2));
        }
    }
    grid
}

/// Carved by a depth-first walk from room to room.
fn maze(rng: &mut Rng, pitch: i32) -> Grid {
    let mut grid = lattice(pitch);
    let rooms = Rect::new((0, 0), (SIDE / pitch - 1, SIDE / pitch - 1));
    let floor = |room: Cell| {
        Rect::new(
            (room.x * pitch + 1, room.y * pitch + 1),
            ((room.x + 1) * pitch - 1, (room.y + 1) * pitch - 1),
        )
    };
    let (mut trail, mut seen) = (vec![rooms.min()], std::collections::HashSet::from([rooms.min()]));
    while let Some(&room) = trail.last() {
        let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| Cell::new(room.x + dx, room.y + dy));
        let unseen: Vec<Cell> =
            sides.into_iter().filter(|next| rooms.contains(*next) && !seen.contains(next)).collect();
        let Some(next) = rng.choice(unseen) else {
            trail.pop();
            continue;
        };
        fill(&mut grid, floor(room).hull(floor(next)), Tile::OPEN);
        seen.insert(next);
        trail.push(next);
    }
    grid
}

/// Smooth random values from 0 to 1, in two octaves.
struct Noise {
    knots: Vec<f64>,
    wavelength: f64,
}

impl Noise {
    const KNOTS: usize = 64;

    fn new(rng: &mut Rng, wavelength: f64) -> Self {
        Self { knots: (0..Self::KNOTS * Self::KNOTS).map(|_| rng.f64()).collect(), wavelength }
    }

    fn at(&self, cell: Cell) -> f64 {
        0.7 * self.octave(cell, self.wavelength) + 0.3 * self.octave(cell, self.wavelength / 3.0)
    }

    fn octave(&self, cell: Cell, wavelength: f64) -> f64 {
        let (x, y) = (f64::from(cell.x) / wavelength, f64::from(cell.y) / wavelength);
        let knot = |dx: usize, dy: usize| self.knots[(y as usize + dy) * Self::KNOTS + x as usize + dx];
        let blend = |a: f64, b: f64, t: f64| a + (b - a) * t * t * (3.0 - 2.0 * t);
        let [top, bottom] = [0, 1].map(|dy| blend(knot(0, dy), knot(1, dy), x.fract()));
        blend(top, bottom, y.fract())
    }
}
