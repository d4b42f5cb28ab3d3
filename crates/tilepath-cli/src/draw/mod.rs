//! Draws a map and an answer as text that fits the terminal. Colour only adds to what the characters say.

mod content;
mod mark;
mod view;

use std::collections::BTreeSet;
use std::fmt::Write;

use tilepath::Shape;
use tilepath_maps::{Coordinates, Map};

use crate::options::Request;
use crate::sketch::Sketch;
use crate::{console, spot};
use mark::Mark;
use view::{GUTTER, HEADING, View};

/// The columns and lines to fill when the output is not a terminal.
const PAGE: (usize, usize) = (100, 60);

pub fn draw(map: &Map, request: &Request, sketch: &Sketch<'_>) -> String {
    let page = terminal_size::terminal_size_of(std::io::stdout())
        .map_or(PAGE, |(width, height)| (usize::from(width.0).max(20), usize::from(height.0).max(30) - 5));
    let field = sketch.field.into_iter().flat_map(|field| field.cells()).map(|(cell, _)| cell);
    let subject = content::answers(map, request, sketch).map(|(cell, _)| cell).chain(field);
    let view = View::fit(&map.grid, subject.filter(|&cell| map.grid.contains(cell)), page);
    let marks = marks(map, request, sketch, &view);

    let mut text = panels(&view, &marks, page.0, map.grid.shape() == Shape::Voxel);
    text += "\n";
    text += &legend(&marks, page.0);
    for note in [links(map, sketch), extent(map, &view)].into_iter().flatten() {
        _ = writeln!(text, "{note}");
    }
    text
}

/// Every character of every panel; `None` for the spaces.
fn marks(map: &Map, request: &Request, sketch: &Sketch<'_>, view: &View) -> Vec<Option<Mark>> {
    let mut marks = vec![None; view.panels.len() * view.size().0 * view.size().1];
    let mut put = |cell, mark: Mark| {
        let Some(old) = view.place(cell).map(|place| &mut marks[place]) else { return };
        if old.is_none_or(|old| mark < old && !(old == Mark::Wall && mark.is_shading())) {
            *old = Some(mark);
        }
    };
    for floors in &view.panels {
        for block in view.blocks() {
            let (cell, middle) =
                (block.min().on_floor(*floors.start()), floors.start().midpoint(*floors.end()));
            put(cell, content::terrain(map, request, block, floors.clone()));
            let flow = sketch.field.and_then(|field| content::flow(&map.grid, field, block, middle));
            flow.into_iter().for_each(|mark| put(cell, mark));
        }
    }
    for (from, to, _) in map.grid.links() {
        put(from, Mark::LinkStart);
        put(to, Mark::LinkEnd);
    }
    content::answers(map, request, sketch).for_each(|(cell, mark)| put(cell, mark));
    marks
}

/// The floors side by side, in as many bands as they need.
fn panels(view: &View, marks: &[Option<Mark>], columns: usize, has_headings: bool) -> String {
    let ((width, height), mut bands) = (view.size(), Vec::new());
    let slot = width.max(HEADING) + GUTTER;
    let panels: Vec<_> = view.panels.iter().zip(marks.chunks(width * height)).collect();
    for band in panels.chunks(view.abreast(columns)) {
        let mut lines = vec![String::new(); height + 1];
        for (floors, marks) in band {
            let (low, high) = (floors.start(), floors.end());
            let heading =
                if low == high { format!("z = {low}") } else { format!("z = {low} to {high}, from above") };
            _ = write!(lines[0], "{heading:slot$}");
            for (line, marks) in lines[1..].iter_mut().zip(marks.chunks(width)) {
                for run in marks.chunk_by(PartialEq::eq) {
                    let (symbol, style, _) = run[0].map_or((' ', anstyle::Style::new(), ""), Mark::look);
                    _ = write!(line, "{style}{}{style:#}", symbol.to_string().repeat(run.len()));
                }
                *line += &" ".repeat(slot - width);
            }
        }
        let lines = lines.iter().skip(usize::from(!has_headings));
        bands.push(lines.map(|line| line.trim_end().to_owned() + "\n").collect::<String>());
    }
    bands.join("\n")
}

fn legend(marks: &[Option<Mark>], columns: usize) -> String {
    let in_use: BTreeSet<Mark> = marks.iter().flatten().copied().collect();
    let mut entries: Vec<&str> = in_use.into_iter().map(|mark| mark.look().2).collect();
    entries.dedup();
    let mut lines: Vec<String> = Vec::new();
    for entry in entries.into_iter().filter(|entry| !entry.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 3 + entry.chars().count() <= columns => {
                *line += &format!("   {entry}")
            }
            _ => lines.push(entry.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}

/// The marks don't say which end of a link belongs to which.
fn links(map: &Map, sketch: &Sketch<'_>) -> Option<String> {
    let (label, links): (_, Vec<_>) = match sketch.path {
        Some(path) => ("links taken", path.links().collect()),
        None => ("links", map.grid.links().map(|(from, to, _)| (from, to)).collect()),
    };
    let spell = |cell| spot::spell(map, cell);
    let list = console::list(links.iter().map(|&(from, to)| format!("{} > {}", spell(from), spell(to))));
    (!links.is_empty()).then(|| format!("{label}: {list}"))
}

/// Says so if the map is cropped or scaled.
fn extent(map: &Map, view: &View) -> Option<String> {
    let (low, high) = (*view.panels.first()?.start(), *view.panels.last()?.end());
    let [min, max] = [view.area.min().on_floor(low), view.area.max().on_floor(high)];
    let scale = match view.block {
        (1, 1) if view.hexes.is_none() && matches!(map.grid.shape(), Shape::Hex(_)) => {
            ", with the hexes unshifted".to_owned()
        }
        (1, 1) if view.area == map.grid.bounds() && (high - low) as usize + 1 == map.grid.depth() => {
            return None;
        }
        (1, 1) => String::new(),
        (width, height) => format!(", {width}×{height} cells to a character"),
    };
    let [min, max] = [min, max].map(|cell| Coordinates::new(cell, map.grid.shape()));
    Some(format!("showing {min} to {max}{scale}"))
}
