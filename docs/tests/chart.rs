//! Draws `pictures/speed.svg` from the first table of `performance.md`. `UPDATE_PICTURES=1` rewrites the file.

use std::fmt::Write;

const PAGE: &str = include_str!("../performance.md");

/// Where the scale begins, the width of each factor of ten, and the height of a row.
const LEFT: f64 = 400.0;
const DECADE: f64 = 110.0;
const ROW: usize = 26;

/// Each task with its peer, the speed-up measured, and the one aimed for.
fn rows() -> Vec<(String, f64, f64)> {
    let table =
        PAGE.lines().skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    let row = |line: &str| {
        let cells: Vec<&str> = line.split('|').map(|cell| cell.trim_matches([' ', '*', '×'])).collect();
        let label = format!("{} <tspan opacity='.6'>over {}</tspan>", cells[1], cells[2]).replace('`', "");
        (label, cells[3].parse().unwrap(), cells[4].parse().unwrap())
    };
    table.skip(2).map(row).collect()
}

#[test]
fn the_chart_shows_the_table() {
    let (rows, x) = (rows(), |speed_up: f64| (LEFT + DECADE * speed_up.log10()).round());
    let bottom = 40 + ROW * rows.len();
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 820 {}' font-family='sans-serif' font-size='13' fill='#222'>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='{LEFT}' y='20'>Times as fast. A tick marks the aim; orange falls short of it.</text>\n",
        bottom + 28
    );
    for mark in [1.0, 10.0, 100.0, 1000.0] {
        let (x, y) = (x(mark), bottom + 16);
        _ = writeln!(
            svg,
            "<path d='M{x} 34V{bottom}' stroke='#ddd'/><text x='{x}' y='{y}' text-anchor='middle'>{mark}×</text>"
        );
    }
    for (place, (label, measured, aim)) in rows.into_iter().enumerate() {
        let (y, colour) = (40 + ROW * place + ROW / 2, if measured < aim { "#e08a2e" } else { "#3572b0" });
        let (end, tick) = (x(measured), x(aim));
        _ = writeln!(
            svg,
            "<text x='{}' y='{y}' dy='4' text-anchor='end'>{label}</text>\
             <path d='M{LEFT} {y}H{end}' stroke='{colour}' stroke-width='16'/><path d='M{tick} {}v22' stroke='#222' stroke-width='2'/>\
             <text x='{}' y='{y}' dy='4' text-anchor='end'>{measured}×</text>",
            LEFT - 52.0,
            y - 11,
            LEFT - 6.0,
        );
    }
    svg += "</svg>\n";

    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/pictures/speed.svg");
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        std::fs::write(file, &svg).unwrap();
    }
    let stored = std::fs::read_to_string(file).unwrap();
    assert!(stored.lines().eq(svg.lines()), "the picture is out of date: run this with UPDATE_PICTURES=1");
}
