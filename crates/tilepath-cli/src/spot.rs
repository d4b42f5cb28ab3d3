//! Places as the user names them, and as the grid does.
//!
//! On a staggered map the user's coordinates are the editor's, and the grid's are turned by 45°.

use std::str::FromStr;

use tilepath::{Cell, NoPath};
use tilepath_maps::{Coordinates, Frame, Map};

use crate::{Failure, console, values};

#[derive(Clone)]
pub enum Spot {
    Tile(Cell),
    Pixel([f64; 2]),
    Name(String),
}

impl FromStr for Spot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(pixel) = text.strip_prefix("px:") {
            let pixel = values::numbers::<f64>(pixel).and_then(|numbers| <[f64; 2]>::try_from(numbers).ok());
            let pixel = pixel.filter(|pixel| pixel.iter().all(|axis| axis.is_finite()));
            pixel.map(Self::Pixel).ok_or("expected a pixel's x and y, such as px:96,40.5")
        } else if text.contains(|symbol: char| symbol.is_alphabetic() || symbol == '#') {
            Ok(Self::Name(text.to_owned()))
        } else {
            values::cell(text).map(Self::Tile)
        }
    }
}

impl Spot {
    /// Every cell that it names, of which there is at least one.
    fn cells(&self, map: &Map) -> Result<Vec<Cell>, Failure> {
        match self {
            Self::Tile(tile) => Ok(vec![cell(map, *tile)?]),
            Self::Pixel(pixel) => match map.frame {
                Some(frame) => Ok(vec![frame.cell_at(*pixel)]),
                None => Err(unfit(
                    map,
                    "only Tiled and LDtk maps have pixels apart from cells: leave out px:".into(),
                )),
            },
            Self::Name(name) => match &map.places_called(name)[..] {
                [] => Err(unfit(map, format!("nothing is called {name:?}; {}", known_names(map)))),
                places => Ok(places.iter().map(|place| place.cell).collect()),
            },
        }
    }

    pub fn only_cell(&self, map: &Map) -> Result<Cell, Failure> {
        let cells = self.cells(map)?;
        match self {
            Self::Name(name) if cells.iter().any(|&cell| cell != cells[0]) => {
                let list = console::list(cells.iter().map(|&cell| spell(map, cell)));
                Err(unfit(map, format!("{} places are called {name:?}; pass one of: {list}", cells.len())))
            }
            _ => Ok(cells[0]),
        }
    }
}

pub fn all_cells(spots: &[Spot], map: &Map) -> Result<Vec<Cell>, Failure> {
    Ok(spots.iter().map(|spot| spot.cells(map)).collect::<Result<Vec<_>, _>>()?.concat())
}

/// The name of each place, or else its class, once.
pub fn names(map: &Map) -> Vec<&str> {
    let all = map.places.iter().map(|place| if place.name.is_empty() { &*place.class } else { &place.name });
    all.filter(|name| !name.is_empty()).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn known_names(map: &Map) -> String {
    match names(map) {
        names if names.is_empty() => {
            "the map has no named objects, so give a column and a row, such as 3,4".into()
        }
        names => format!("the map has {}; info --json lists them all", console::list(names.iter())),
    }
}

pub fn unfit(map: &Map, cause: String) -> Failure {
    Failure::Unfit { file: map.files.first().cloned().unwrap_or_default(), cause }
}

pub fn staggered(map: &Map) -> Option<Frame> {
    map.frame.filter(Frame::is_staggered)
}

/// The cell for the user's coordinates.
pub fn cell(map: &Map, tile: Cell) -> Result<Cell, Failure> {
    let Some(frame) = staggered(map) else { return Ok(tile) };
    // It could be on the turned grid, among the walls that fill its corners.
    if !frame.tiles().contains(tile) {
        let (first, last) = (frame.tiles().min(), frame.tiles().max());
        return Err(tilepath::Error::OutOfBounds { cell: tile, first, last }.into());
    }
    Ok(frame.cell_of_tile(tile))
}

/// As [`cell`], for one that may be off the map.
pub fn any_cell(map: &Map, tile: Cell) -> Cell {
    map.frame.map_or(tile, |frame| frame.cell_of_tile(tile))
}

/// The user's coordinates for a cell.
pub fn tile(map: &Map, cell: Cell) -> Cell {
    map.frame.map_or(cell, |frame| frame.tile_of_cell(cell))
}

pub fn spell(map: &Map, cell: Cell) -> Coordinates {
    Coordinates::new(tile(map, cell), map.grid.shape())
}

/// A failure in words, with the user's coordinates.
pub fn tell(map: &Map, failure: &NoPath) -> String {
    let cell = match (failure, staggered(map)) {
        (NoPath::StartBlocked { cell, .. } | NoPath::GoalBlocked { cell, .. }, _) => *cell,
        (NoPath::Partial(path), _) => path.goal(),
        (NoPath::OutOfBounds { cell, .. }, Some(_)) => return format!("{} is off the map", tile(map, *cell)),
        _ => return failure.to_string(),
    };
    failure.to_string().replacen(&cell.to_string(), &tile(map, cell).to_string(), 1)
}

/// The pixel at the centre of each cell, on a map that has pixels.
pub fn pixels(map: &Map, cells: impl Iterator<Item = Cell>) -> Option<Vec<[f64; 2]>> {
    map.frame.map(|frame| cells.map(|cell| frame.centre(cell)).collect())
}
