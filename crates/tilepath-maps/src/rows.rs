//! Maps typed as rows of text.

use std::collections::HashMap;

use tilepath::{Grid, Tile, limits};

use crate::symbols::Symbols;
use crate::text::{self, Line, excerpt, is_separator};
use crate::{Costs, Error, Format, Map, MapTile, Reading};

/// Reads rows into a grid, and turns the grid's errors into ones that name a line.
pub(crate) fn grid<T: From<Tile>>(
    rows: &[(usize, impl AsRef<str>)],
    legend: impl Fn(char) -> Option<Tile>,
    advice: impl Fn() -> String,
) -> Result<Grid<T>, Error> {
    let unknown_in = |row: usize| {
        let (line, text) = &rows[row];
        let (column, symbol) =
            (1..).zip(text.as_ref().chars()).find(|&(_, symbol)| legend(symbol).is_none())?;
        Some(Error::at(*line, format!("unknown tile {symbol:?} in column {column}: {}", advice())))
    };
    // A legend may be slow, and nearly every map is ASCII.
    let ascii: [_; 128] = std::array::from_fn(|code| legend(char::from(code as u8)));
    let tile = |symbol| ascii.get(symbol as usize).copied().unwrap_or_else(|| legend(symbol)).map(T::from);
    let grid = Grid::from_rows_with(rows.iter().map(|row| &row.1), tile);
    grid.map_err(|error| {
        let placed = match error {
            // A stray character is the likelier cause of a wrong length, so it is told first.
            tilepath::Error::RaggedRow { row, found, expected } => {
                (0..=row).find_map(unknown_in).or_else(|| Some(ragged(rows[row].0, found, expected)))
            }
            tilepath::Error::UnknownTile { row, .. } => unknown_in(row),
            _ => None,
        };
        placed.unwrap_or_else(|| Error { line: rows.first().map(|row| row.0), ..Error::new(error) })
    })
}

fn ragged(line: usize, found: usize, expected: usize) -> Error {
    Error::at(line, format!("this row has {found} tiles, but the first row has {expected}"))
}

/// Reads a file of rows, and the title above them if there is one.
pub(crate) fn parse(text: &str, reading: &Reading) -> Result<Map, Error> {
    // Where a space or a `|` is a tile, nothing is trimmed and nothing separates.
    let mut keys = reading.wall_values().chain(reading.legend.0.iter().map(|entry| &entry.0));
    let is_verbatim = keys.any(|key| key.parse().is_ok_and(is_separator));
    let lines: Vec<Line<'_>> = match is_verbatim {
        true => {
            text::raw_lines(text).filter(|line| !line.text.is_empty()).take(2 * limits::MAX_SIDE).collect()
        }
        false => text::lines(text).take(2 * limits::MAX_SIDE).collect(),
    };
    // Excel's line that names the separator, which may have been trimmed from it.
    let is_hint = |line: &Line<'_>| line.text.trim_end_matches(is_separator) == "sep=";
    let lines = &lines[usize::from(lines.first().is_some_and(is_hint))..];
    let last = lines.last().ok_or_else(|| Error::new("the file holds no map"))?;
    let known = Symbols::drawn(reading);
    let heading = lines
        .iter()
        .take(text::MAX_TITLE_LINES + 1)
        .take_while(|line| is_title(**line, *last, &known))
        .count();
    // A file that is all or mostly words is no map, and its first line will say so.
    let is_map = heading < lines.len() && heading <= text::MAX_TITLE_LINES;
    let (titles, lines) = lines.split_at(if is_map { heading } else { 0 });

    // A space in only some rows is more likely meant as a tile than as a separator.
    let is_spaced = lines.iter().all(|line| line.text.contains(is_separator));
    let is_separated = |line: &Line<'_>| !is_verbatim && (is_spaced || line.separator() != ' ');
    let known = Symbols::of(reading, lines.iter().flat_map(|line| values(*line, is_separated(line))));
    let grid = if lines.iter().any(is_separated) {
        table(lines, is_separated, &known)
    } else {
        let rows: Vec<_> = lines.iter().map(|line| (line.number, line.text)).collect();
        grid(&rows, |symbol| known.tile(symbol.encode_utf8(&mut [0; 4])), || known.advice())
    };
    let grid = grid.map_err(|error| error.with_choices(known.choices()))?;

    let title = titles.first().map(|title| title.text.to_owned());
    let mut map =
        Map { title, reading: reading.clone(), choices: known.choices(), ..Map::new(Format::Rows, grid) };
    if !known.is_drawn() && *reading == Reading::default() {
        map.reading.costs = Some(Costs::Value);
        map.notes.push("took the digits as weights; if some are walls, pass --walls value:N,N".into());
    }
    Ok(map)
}

/// A row's fields, or its characters.
fn values(line: Line<'_>, is_separated: bool) -> impl Iterator<Item = &str> {
    let characters = (!is_separated).then(|| line.text.split_inclusive(|_| true));
    is_separated.then(|| line.fields()).into_iter().flatten().chain(characters.into_iter().flatten())
}

/// Reads rows whose tiles may be longer than a character.
fn table(
    lines: &[Line<'_>],
    is_separated: impl Fn(&Line<'_>) -> bool,
    known: &Symbols<'_>,
) -> Result<Grid<MapTile>, Error> {
    let width = values(lines[0], is_separated(&lines[0])).count();
    limits::check_size(width, lines.len()).map_err(|error| lines[0].error(error))?;
    let (mut tiles, mut seen) = (Vec::new(), HashMap::new());
    for line in lines {
        for (column, value) in (1..).zip(values(*line, is_separated(line))).take(width) {
            let unknown = || {
                line.error(format!(
                    "unknown tile {:?} in column {column}: {}",
                    excerpt(value),
                    known.advice()
                ))
            };
            tiles.push(seen.entry(value).or_insert_with(|| known.tile(value)).ok_or_else(unknown)?.into());
        }
        let found = values(*line, is_separated(line)).count();
        if found != width {
            return Err(ragged(line.number, found, width));
        }
    }
    Ok(Grid::from_vec(width, lines.len(), tiles)?)
}

fn symbols(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&symbol| !is_separator(symbol) && symbol != '"')
}

/// Whether a line is words, and can't be taken for a row that has a few wrong tiles or a note after it.
fn is_title(line: Line<'_>, last: Line<'_>, known: &Symbols<'_>) -> bool {
    let is_tile = |symbol: char| known.tile(symbol.encode_utf8(&mut [0; 4])).is_some();
    let is_value =
        |field: &str| known.tile(field).is_some() || field.parse::<f64>().is_ok_and(f64::is_finite);
    // Split as the last row is, since a stray word would pass for a field that a space ends.
    let fields = line.text.split(last.separator()).map(str::trim);
    let is_row = line.fields().all(is_value)
        || fields.clone().count() == last.fields().count() && fields.clone().any(is_value);
    let (line, width) = (line.text, symbols(last.text).count());
    let letters = symbols(line).filter(|symbol| symbol.is_alphabetic()).count();
    let tiles = symbols(line).filter(|&symbol| is_tile(symbol)).count();
    let is_as_wide = symbols(line).count() == width || line.chars().count() == width;
    let is_word = |word: &str| word.chars().zip(word.chars().skip(1)).any(|(one, next)| one != next);
    let starts_as_row = symbols(line).take(width).all(is_tile);
    letters > tiles
        && !is_row
        && !starts_as_row
        && (!is_as_wide || line.contains(' ') && line.split(is_separator).any(is_word))
}
