use tilepath::{Grid, Tile, limits};

use crate::text::{self, Line, excerpt};
use crate::{Error, Reading, rows, symbols};

const KNOWN_TILES: &str = "use . G or S for open ground, @ O T W or # for a wall, or a weight from 1 to 9";
pub(super) const NO_SIZE: &str = "the header needs a height and a width";

fn tile(symbol: char) -> Option<Tile> {
    match symbol.to_ascii_uppercase() {
        'G' | 'S' => Some(Tile::OPEN),
        '@' | 'O' | 'T' | 'W' => Some(Tile::WALL),
        _ => Tile::from_symbol(symbol),
    }
}

/// Whether a line is one of those that can start a map's header.
fn starts_header(line: &Line<'_>) -> bool {
    let (key, value) = line.key_and_value();
    matches!(key.as_str(), "height" | "width") && value.parse::<i64>().is_ok()
        || key == "type" && value.eq_ignore_ascii_case("octile")
}

pub(crate) fn is_map(text: &str) -> bool {
    text::lines(text).take(text::MAX_TITLE_LINES + 1).any(|line| starts_header(&line))
}

pub(crate) fn parse_map<T: From<Tile>>(text: &str) -> Result<Grid<T>, Error> {
    parse_map_with(text, &Reading::default())
}

pub(crate) fn parse_map_with<T: From<Tile>>(text: &str, reading: &Reading) -> Result<Grid<T>, Error> {
    // A title may stand above the header.
    let has_header = is_map(text);
    let mut lines = text::lines(text).skip_while(|line| has_header && !starts_header(line));
    let grid = block(&mut lines, |symbol| {
        symbols::named(reading, symbol.encode_utf8(&mut [0; 4])).or(tile(symbol))
    })?;
    match lines.next() {
        Some(extra) => {
            Err(extra.error(format!("the header gives the height {}, but more rows follow", grid.height())))
        }
        None => Ok(grid),
    }
}

/// Reads a `.patch` file: numbered blocks, each like a map.
pub(super) fn parse_patches(text: &str) -> Result<Vec<Grid>, Error> {
    let (mut lines, mut patches) = (text::lines(text), Vec::new());
    while let Some(line) = lines.next() {
        match line.key_and_value() {
            (key, _) if key == "type" || key == "patches" => {}
            (key, number) if key == "patch" && number.parse() == Ok(patches.len()) => {
                patches.push(block(&mut lines, tile)?)
            }
            _ => {
                return Err(line.error(format!(
                    "expected \"patch {}\", but found {:?}",
                    patches.len(),
                    excerpt(line.text)
                )));
            }
        }
    }
    Ok(patches)
}

/// Reads a header up to its line `map`, and the rows that it announces.
fn block<'a, T: From<Tile>>(
    lines: &mut impl Iterator<Item = Line<'a>>,
    tile: impl Fn(char) -> Option<Tile>,
) -> Result<Grid<T>, Error> {
    let (mut width, mut height) = (None, None);
    let header_end = loop {
        let line = lines.next().ok_or_else(|| Error::new("the file ends before the line \"map\""))?;
        let (key, value) = line.key_and_value();
        match key.as_str() {
            "type" => {}
            "width" => width = Some(line.number(value, "a width")?),
            "height" => height = Some(line.number(value, "a height")?),
            "map" => break line,
            _ => {
                return Err(line.error(format!(
                    "expected type, height, width or map, but found {:?}",
                    excerpt(line.text)
                )));
            }
        }
    };
    let (width, height) = width.zip(height).ok_or_else(|| header_end.error(NO_SIZE))?;
    limits::check_size(width, height).map_err(|error| header_end.error(error))?;

    let rows: Vec<_> = lines.take(height).map(|line| (line.number, line.text)).collect();
    if let Some((line, found)) =
        rows.iter().map(|row| (row.0, row.1.chars().count())).find(|row| row.1 != width)
    {
        return Err(Error::at(
            line,
            format!("this row has {found} tiles, but the header gives the width {width}"),
        ));
    }
    if rows.len() < height {
        let last = rows.last().map_or(header_end.number, |row| row.0);
        return Err(Error::at(last, format!("the file ends after {} of {height} rows", rows.len())));
    }
    rows::grid(&rows, tile, || KNOWN_TILES.into())
}
