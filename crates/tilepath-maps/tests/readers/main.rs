//! The readers, on files as people save and type them, and on bad ones.

mod maps;
mod scenarios;
mod scenes;
mod voxels;

use std::fmt::Debug;

use tilepath::{Grid, Terrain, WALL};
use tilepath_maps::Error;

/// A grid as text rows, with `/` between them.
fn picture(grid: &Grid<impl Terrain>) -> String {
    let symbol = |weight| match weight {
        WALL => "#".to_owned(),
        1.0 => ".".to_owned(),
        _ => weight.to_string(),
    };
    let rows = grid.tiles().chunks(grid.width());
    rows.map(|row| row.iter().map(|tile| symbol(tile.weight())).collect()).collect::<Vec<String>>().join("/")
}

/// The same text as other systems and editors save it.
fn savings(text: &str) -> [Vec<u8>; 9] {
    [
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        text.replace('\n', " \t\n\n").into(),
        format!("\n\n{text}").into(),
        format!("\u{feff}{text}").into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ]
}

/// Every text that comes from cutting `text` short, or from changing one character of it.
fn damaged(text: &str) -> impl Iterator<Item = String> {
    text.char_indices().flat_map(move |(at, symbol)| {
        let (before, after) = (&text[..at], &text[at + symbol.len_utf8()..]);
        let changes = ["", "\n", " ", ",", "\"", "-", "é", "0", "2147483647", "1e999"];
        changes.map(|change| format!("{before}{change}{after}")).into_iter().chain([before.to_owned()])
    })
}

#[track_caller]
fn assert_refused(result: Result<impl Debug, Error>, line: usize, cause: &str) {
    let error = result.expect_err(cause);
    assert!(
        error.line == Some(line) && error.cause.contains(cause),
        "wanted line {line}: {cause}\ngot {error}"
    );
}
