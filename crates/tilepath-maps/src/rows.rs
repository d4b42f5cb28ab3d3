//! Maps typed as rows of text.

use std::borrow::Cow;

use tilepath::{Grid, Tile, limits};

use crate::Error;
use crate::text::{self, Line, excerpt, is_separator};

const KNOWN_TILES: &str = "use . for open ground, # for a wall, or a weight from 1 to 9";

/// Reads rows into a grid, and turns the grid's errors into ones that name a line.
pub(crate) fn grid<T: From<Tile>>(
    rows: &[(usize, impl AsRef<str>)],
    legend: impl Fn(char) -> Option<Tile>,
    known: &str,
) -> Result<Grid<T>, Error> {
    let unknown_in = |row: usize| {
        let (line, text) = &rows[row];
        let (column, symbol) =
            (1..).zip(text.as_ref().chars()).find(|&(_, symbol)| legend(symbol).is_none())?;
        Some(Error::at(*line, format!("unknown tile {symbol:?} in column {column}: {known}")))
    };
    let grid = Grid::from_rows_with(rows.iter().map(|row| &row.1), |symbol| legend(symbol).map(T::from));
    grid.map_err(|error| {
        let placed = match error {
            // A stray character is the likelier cause of a wrong length, so it is told first.
            tilepath::Error::RaggedRow { row, found, expected } => {
                (0..=row).find_map(unknown_in).or_else(|| {
                    let cause = format!("this row has {found} tiles, but the first row has {expected}");
                    Some(Error::at(rows[row].0, cause))
                })
            }
            tilepath::Error::UnknownTile { row, .. } => unknown_in(row),
            _ => None,
        };
        placed.unwrap_or_else(|| Error { line: rows.first().map(|row| row.0), ..Error::new(error) })
    })
}

/// Reads a file of rows, and the title above them if there is one.
pub(crate) fn parse<'a, T: From<Tile>>(text: &'a str) -> Result<(Grid<T>, Option<String>), Error> {
    let lines: Vec<Line<'_>> = text::lines(text).take(2 * limits::MAX_SIDE).collect();
    let last = lines.last().ok_or_else(|| Error::new("the file holds no map"))?;
    let width = symbols(last.text).count();
    let heading = lines.iter().take_while(|line| is_title(line.text, width)).count();
    // A file that is all or mostly words is no map, and its first line will say so.
    let is_map = heading < lines.len() && heading <= text::MAX_TITLE_LINES;
    let (titles, lines) = lines.split_at(if is_map { heading } else { 0 });

    // A space in only some rows is more likely meant as a tile than as a separator.
    let is_spaced = lines.iter().all(|line| line.text.contains(is_separator));
    let row = |line: &Line<'a>| {
        let is_separated = is_spaced || line.separator() != ' ';
        Ok((line.number, if is_separated { Cow::from(joined(*line)?) } else { line.text.into() }))
    };
    let rows: Vec<_> = lines.iter().map(row).collect::<Result<_, Error>>()?;
    Ok((grid(&rows, Tile::from_symbol, KNOWN_TILES)?, titles.first().map(|title| title.text.to_owned())))
}

/// A row without its separators. `1,10,2` is refused rather than read as four tiles.
fn joined(line: Line<'_>) -> Result<String, Error> {
    let tile = |(column, field): (usize, &str)| {
        let unknown = |_| format!("unknown tile {:?} in column {column}: {KNOWN_TILES}", excerpt(field));
        field.parse::<char>().map_err(|error| line.error(unknown(error)))
    };
    (1..).zip(line.fields()).map(tile).collect()
}

fn symbols(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&symbol| !is_separator(symbol) && symbol != '"')
}

/// Whether a line is words, and can't be taken for a row that has a few wrong tiles or a note after it.
fn is_title(line: &str, width: usize) -> bool {
    let letters = symbols(line).filter(|symbol| symbol.is_alphabetic()).count();
    let tiles = symbols(line).filter(|&symbol| Tile::from_symbol(symbol).is_some()).count();
    let is_as_wide = symbols(line).count() == width || line.chars().count() == width;
    let is_word = |word: &str| word.chars().zip(word.chars().skip(1)).any(|(one, next)| one != next);
    let starts_as_row = symbols(line).take(width).all(|symbol| Tile::from_symbol(symbol).is_some());
    letters > tiles
        && !starts_as_row
        && (!is_as_wide || line.contains(' ') && line.split(is_separator).any(is_word))
}
