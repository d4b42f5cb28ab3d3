//! Maps typed as rows of text.

use std::borrow::Cow;

use tilepath::{Grid, Tile, limits};

use crate::Error;
use crate::text::{self, Line};

/// Reads rows into a grid, and turns the grid's errors into ones that name a line.
pub(crate) fn grid<T: From<Tile>>(
    rows: &[(usize, impl AsRef<str>)],
    legend: impl Fn(char) -> Option<Tile>,
    known: &str,
) -> Result<Grid<T>, Error> {
    let grid = Grid::from_rows_with(rows.iter().map(|row| &row.1), |symbol| legend(symbol).map(T::from));
    grid.map_err(|error| match error {
        tilepath::Error::RaggedRow { row, found, expected } => {
            Error::at(rows[row].0, format!("this row has {found} tiles, but the first row has {expected}"))
        }
        tilepath::Error::UnknownTile { symbol, column, row } => {
            Error::at(rows[row].0, format!("unknown tile {symbol:?} in column {}: {known}", column + 1))
        }
        _ => Error { line: rows.first().map(|row| row.0), ..Error::new(error) },
    })
}

/// Reads a file of rows, and the title above them if there is one.
pub(crate) fn parse<T: From<Tile>>(text: &str) -> Result<(Grid<T>, Option<String>), Error> {
    // A spreadsheet writes an empty row as separators alone.
    let lines = text::lines(text).filter(|line| !line.text.chars().all(is_separator));
    let lines: Vec<Line<'_>> = lines.take(2 * limits::MAX_SIDE).collect();
    let width = lines.last().map_or(0, |line| tiles(line.text).chars().count());
    let heading = lines.iter().take_while(|line| is_title(line.text, width)).count();
    // If every line reads like a title, the file is no map, and its first line will say so.
    let (titles, lines) = lines.split_at(if heading < lines.len() { heading } else { 0 });

    let rows: Vec<_> = lines.iter().map(|line| (line.number, tiles(line.text))).collect();
    let grid =
        grid(&rows, Tile::from_symbol, "use . for open ground, # for a wall, or a weight from 1 to 9")?;
    Ok((grid, titles.first().map(|title| title.text.trim_end_matches(is_separator).to_owned())))
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';' | '|')
}

/// A row without its separators, if it has them between all its tiles. Any other row stays as it is,
/// so that `1,10,2` is refused rather than read as four tiles.
fn tiles(row: &str) -> Cow<'_, str> {
    let is_single = |field: &str| field.chars().count() == 1;
    let fields = || row.split_whitespace().flat_map(|word| word.split_terminator(is_separator));
    // Spaces may stand around a separator, but two separators in a row mean a missing tile.
    let is_separated = row.chars().nth(1).is_some_and(is_separator) && fields().all(is_single);
    if is_separated { fields().collect::<String>().into() } else { row.into() }
}

/// Whether a line is words, and can't be taken for a row that has a few wrong tiles.
fn is_title(line: &str, width: usize) -> bool {
    let line = tiles(line);
    let letters = line.chars().filter(|symbol| symbol.is_alphabetic()).count();
    let symbols = line.chars().filter(|&symbol| Tile::from_symbol(symbol).is_some()).count();
    letters > symbols && (line.chars().count() != width || line.contains(' '))
}
