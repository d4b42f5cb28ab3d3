use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use tilepath::{Cell, Grid, NoPath, Rect, Tile};

use super::map::{NO_SIZE, parse_map, parse_patches};
use crate::Error;
use crate::files::Files;
use crate::text::{self, Line, excerpt};

pub(super) const NO_QUERIES: &str = "the file holds no queries";

/// A map from a `.scen` file, with the queries and edits to play on it in order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// The map before any edit.
    pub grid: Grid,
    /// What happens on it.
    pub events: Vec<Event>,
}

/// One row of a `.scen` file.
#[derive(Clone, Debug)]
pub enum Event {
    /// A path to find.
    Query(Query),
    /// Tiles to paste, with their top left corner at a cell.
    Patch(Cell, Arc<Grid>),
}

/// A path to find, and its published length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// Where the path starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The cheapest cost with diagonals and no corner cutting; `None` if there is no path.
    pub length: Option<f64>,
    /// The line of the file.
    pub line: usize,
}

/// How an answer compares with the published one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// They agree.
    Right,
    /// They don't.
    Wrong,
    /// The row gives a length, but an end is on a tile that can't be walked.
    Skipped,
}

impl Query {
    /// Compares a cost, or the lack of a path, with the published length.
    pub fn judge(&self, answer: Result<f64, &NoPath>) -> Verdict {
        match (answer, self.length) {
            // Files give two decimals, six significant digits or more.
            (Ok(cost), Some(length)) if (cost - length).abs() <= (1e-5 * length).max(0.00501) => {
                Verdict::Right
            }
            (Err(_), None) => Verdict::Right,
            (Err(failure), Some(_)) if failure.blocker().is_some() => Verdict::Skipped,
            _ => Verdict::Wrong,
        }
    }

    /// Reads the coordinates of two cells, and a length.
    pub(super) fn parse<T>(line: Line<'_>, fields: &[&str], grid: &Grid<T>) -> Result<Self, Error> {
        let axes = fields.len() / 2;
        let (start, goal) = (cell(line, &fields[..axes], grid)?, cell(line, &fields[axes..2 * axes], grid)?);
        let length: f64 = line.number(fields[2 * axes], "a length")?;
        if !length.is_finite() {
            return Err(line.error(format!("expected a length, but found {length}")));
        }
        let has_path = length > 0.0 || length == 0.0 && start == goal;
        Ok(Self { start, goal, length: has_path.then_some(length), line: line.number })
    }
}

/// Reads two or three coordinates, which must be on the grid.
pub(super) fn cell<T>(line: Line<'_>, fields: &[&str], grid: &Grid<T>) -> Result<Cell, Error> {
    let floor = fields.get(2).map_or(Ok(0), |z| line.number(z, "a floor"));
    let cell =
        Cell::new(line.number(fields[0], "a column")?, line.number(fields[1], "a row")?).on_floor(floor?);
    grid.check_cell(cell).map(|()| cell).map_err(|error| line.error(error))
}

/// The version, which is 1 unless a line gives it, and the lines after that. A title may stand above it.
pub(super) fn split_version(text: &str, latest: u8) -> Result<(u8, impl Iterator<Item = Line<'_>>), Error> {
    let place = text::lines(text)
        .take(text::MAX_TITLE_LINES + 1)
        .position(|line| line.key_and_value().0 == "version");
    let mut lines = text::lines(text).skip(place.unwrap_or(0));
    let Some(line) = place.and_then(|_| lines.next()) else { return Ok((1, lines)) };
    let given: f64 = line.number(line.key_and_value().1, "a version")?;
    let known = if latest == 1 { "1" } else { "1 and 2" };
    let version = (1..=latest).find(|&version| f64::from(version) == given);
    Ok((
        version.ok_or_else(|| line.error(format!("version {given} is unknown: {known} can be read")))?,
        lines,
    ))
}

impl Event {
    /// Makes the edit, if this is one, or else returns the query.
    pub fn apply(&self, grid: &mut Grid) -> Option<&Query> {
        match self {
            Self::Query(query) => Some(query),
            Self::Patch(at, patch) => {
                let size = patch.bounds().max();
                let area = Rect::new(*at, (at.x.saturating_add(size.x), at.y.saturating_add(size.y)));
                grid.edit(area, |cell, tile| {
                    *tile = *patch.get((cell.x - at.x, cell.y - at.y)).unwrap_or(tile)
                });
                None
            }
        }
    }
}

impl Scenario {
    /// Reads a `.scen` file of version 1, or a dynamic one of version 2, and the files that it names,
    /// which lie beside it. There is one scenario for each map named.
    pub fn read_all(file: impl AsRef<Path>) -> Result<Vec<Self>, Error> {
        let file = file.as_ref();
        text::read(file, |text| Self::load(text, &mut Files::beside(file)))
    }

    /// Reads a file's content as [`read_all`](Self::read_all) does the file, with the names and contents
    /// of the files that it names.
    pub fn parse_all(content: &[u8], siblings: &[(&str, &[u8])]) -> Result<Vec<Self>, Error> {
        Self::load(&text::decode(content)?, &mut Files::among(siblings))
    }

    fn load(text: &str, files: &mut Files<'_>) -> Result<Vec<Self>, Error> {
        let scenarios = match split_version(text, 2)? {
            (1, lines) => parse_static(lines, files)?,
            (_, lines) => vec![parse_dynamic(lines, files)?],
        };
        let has_queries = scenarios.iter().any(|scenario| scenario.queries().next().is_some());
        if has_queries { Ok(scenarios) } else { Err(Error::new(NO_QUERIES)) }
    }

    /// The queries, without the edits between them.
    pub fn queries(&self) -> impl Iterator<Item = &Query> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Query(query) = event { Some(query) } else { None })
    }
}

/// Reads a file that a line names. Published rows name folders that no longer exist, so only the
/// last part of the name counts.
pub(super) fn read_beside<V>(
    files: &mut Files<'_>,
    line: Line<'_>,
    name: &str,
    parse: fn(&str) -> Result<V, Error>,
) -> Result<V, Error> {
    files.parse("file", last_part(name), parse).map_err(|error| match error.file {
        Some(_) => error,
        None => Error { line: Some(line.number), ..error },
    })
}

fn last_part(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

fn parse_static<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    files: &mut Files<'_>,
) -> Result<Vec<Scenario>, Error> {
    let (mut scenarios, mut places) = (Vec::new(), HashMap::new());
    for line in lines {
        let fields: Vec<&str> = line.words().take(64).collect();
        // Counted from the end, since a map's name may hold spaces.
        let Some(numbers) = fields.len().checked_sub(7).filter(|&numbers| numbers >= 2) else {
            return Err(line.error(format!(
                "expected 9 fields (bucket, map, width, height, start x and y, goal x and y, length), \
                 but found {}",
                fields.len()
            )));
        };
        let size = (line.number(fields[numbers], "a width")?, line.number(fields[numbers + 1], "a height")?);
        let name = fields[1..numbers].join(" ");
        let place = *places.entry(last_part(&name).to_owned()).or_insert(scenarios.len());
        if place == scenarios.len() {
            scenarios
                .push(Scenario { grid: read_beside(files, line, &name, parse_map)?, events: Vec::new() });
        }
        let Scenario { grid, events } = &mut scenarios[place];
        if size != (grid.width(), grid.height()) {
            let (width, height) = (grid.width(), grid.height());
            return Err(line.error(format!(
                "this row is for a map of {}×{}, but the map is {width}×{height}",
                size.0, size.1
            )));
        }
        events.push(Event::Query(Query::parse(line, &fields[numbers + 2..], grid)?));
    }
    Ok(scenarios)
}

fn parse_dynamic<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    files: &mut Files<'_>,
) -> Result<Scenario, Error> {
    let (mut width, mut height, mut patches) = (None, None, Vec::new());
    let grid = loop {
        let line = lines.next().ok_or_else(|| Error::new("the file ends before the line \"commands\""))?;
        let (key, value) = line.key_and_value();
        match key.as_str() {
            "width" => width = Some(line.number(value, "a width")?),
            "height" => height = Some(line.number(value, "a height")?),
            "cost" if line.words().map(str::to_lowercase).eq(["cost", "1", "octile"]) => {}
            "patch" => {
                patches = read_beside(files, line, value, parse_patches)?.into_iter().map(Arc::new).collect()
            }
            "commands" => {
                let (width, height) = width.zip(height).ok_or_else(|| line.error(NO_SIZE))?;
                break Grid::from_fn(width, height, |_| Tile::OPEN).map_err(|error| line.error(error))?;
            }
            _ => {
                let expected = "height, width, \"cost 1 octile\", patch or commands";
                return Err(line.error(format!("expected {expected}, but found {:?}", excerpt(line.text))));
            }
        }
    };

    let event = |line: Line<'_>| match line.words().take(8).collect::<Vec<_>>()[..] {
        ["Q" | "q", _, ref query @ ..] if query.len() == 5 => {
            Query::parse(line, query, &grid).map(Event::Query)
        }
        ["P" | "p", _, patch, x, y] => {
            let number: usize = line.number(patch, "a patch's number")?;
            let patch =
                patches.get(number).ok_or_else(|| line.error(format!("there is no patch {number}")))?;
            Ok(Event::Patch(cell(line, &[x, y], &grid)?, Arc::clone(patch)))
        }
        _ => Err(line.error("expected \"Q bucket x y x y length\" or \"P bucket patch x y\"")),
    };
    let events = lines.map(event).collect::<Result<_, _>>()?;
    Ok(Scenario { grid, events })
}
