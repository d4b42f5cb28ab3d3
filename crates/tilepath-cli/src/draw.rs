//! Draws a map and a path as text that fits the terminal. Colour only adds to what the characters say.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use tilepath::{Blocker, Cell, Finder, Grid, Path, Rect, Request, Terrain};
use tilepath_maps::MapTile;

/// The columns and rows to fill when the output is not a terminal.
const PAGE: (usize, usize) = (100, 60);

/// What one character shows, in the order of the legend.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Start,
    Goal,
    Path,
    Refused,
    Wall,
    SomeWall,
    Light,
    Weight(u8),
    Heavy,
    Open,
}

impl Mark {
    fn look(self) -> (char, Style, &'static str) {
        let (plain, dim) = (Style::new(), Style::new().dimmed());
        let end = AnsiColor::Yellow.on_default().bold().invert();
        match self {
            Self::Start => ('S', end, "S start"),
            Self::Goal => ('G', end, "G goal"),
            Self::Path => ('*', AnsiColor::Yellow.on_default().bold(), "* path"),
            Self::Refused => ('x', AnsiColor::Magenta.on_default(), "x refused by a rule"),
            Self::Wall => ('#', plain, "# wall"),
            Self::SomeWall => (':', dim, ": partly wall"),
            Self::Light => ('_', AnsiColor::Cyan.on_default(), "_ weight below 1"),
            Self::Weight(weight) => (char::from(b'0' + weight), AnsiColor::Blue.on_default(), "1-9 weight"),
            Self::Heavy => ('+', AnsiColor::Blue.on_default().bold(), "+ weight above 9"),
            Self::Open => ('.', dim, ""),
        }
    }

    fn of_weight(weight: f64) -> Self {
        match weight {
            1.0 => Self::Open,
            ..1.0 => Self::Light,
            ..9.5 => Self::Weight(weight.round() as u8),
            _ => Self::Heavy,
        }
    }
}

pub struct Drawing<'a> {
    pub grid: &'a Grid<MapTile>,
    pub finder: &'a Finder<MapTile>,
    pub request: &'a Request<'a, MapTile>,
    pub path: Option<&'a Path>,
}

impl Drawing<'_> {
    pub fn render(&self) -> String {
        let (columns, rows) = terminal_size::terminal_size_of(std::io::stdout())
            .map_or(PAGE, |(width, height)| {
                (usize::from(width.0).max(20), usize::from(height.0).max(30) - 5)
            });
        let view = View::fit(self.grid.bounds(), self.subject(), columns, rows);

        let mut marks: Vec<Mark> = view.blocks().map(|block| self.terrain(block)).collect();
        let path = self.path.into_iter().flat_map(Path::cells).map(|cell| (cell, Mark::Path));
        for (cell, mark) in path.chain([
            (self.request.trip().goals()[0], Mark::Goal),
            (self.request.trip().starts()[0], Mark::Start),
        ]) {
            marks[view.place(cell)] = mark;
        }

        let mut text = String::new();
        // A character is twice as tall as it is wide, so a space after each makes cells square.
        let gap = if view.block == (1, 1) && 2 * view.columns() <= columns { " " } else { "" };
        for row in marks.chunks(view.columns()) {
            let runs = row.chunk_by(PartialEq::eq).map(|run| {
                let (symbol, style, _) = run[0].look();
                format!("{style}{}{style:#}", vec![symbol.to_string(); run.len()].join(gap))
            });
            _ = writeln!(text, "{}", runs.collect::<Vec<_>>().join(gap));
        }
        let legend: BTreeMap<Mark, &str> = marks.iter().map(|&mark| (mark, mark.look().2)).collect();
        let mut legend: Vec<&str> = legend.into_values().filter(|entry| !entry.is_empty()).collect();
        legend.dedup();
        _ = writeln!(text, "\n{}", legend.join("   "));
        if view.area != self.grid.bounds() || view.block != (1, 1) {
            let (min, max, (width, height)) = (view.area.min(), view.area.max(), view.block);
            let scale = format!(", {width}×{height} cells to a character");
            _ = writeln!(text, "showing {min} to {max}{}", if view.block == (1, 1) { "" } else { &scale });
        }
        text
    }

    /// The cells that the drawing must show.
    fn subject(&self) -> Rect {
        let waypoints = self.path.map_or(&[][..], Path::waypoints);
        let ends = Rect::new(self.request.trip().starts()[0], self.request.trip().goals()[0]);
        waypoints.iter().fold(ends, |area, &cell| area.hull(Rect::around(cell, 0)))
    }

    fn terrain(&self, block: Rect) -> Mark {
        let tiles = block.cells().filter_map(|cell| self.grid.get(cell)).filter(|tile| !tile.tile.is_wall());
        let (open, weights) = tiles.fold((0, 0.0), |(open, sum), tile| (open + 1, sum + tile.weight()));
        let (min, cells) = (block.min(), block.width() * block.height());
        let centre = (min.x + block.width() as i32 / 2, min.y + block.height() as i32 / 2);
        if 2 * open < cells {
            Mark::Wall
        } else if matches!(
            self.finder.blocker_at(self.grid, self.request, centre),
            Some(Blocker::Rule { .. })
        ) {
            Mark::Refused
        } else if 16 * (cells - open) > cells {
            // A wall one cell thick fills little of a block, yet it is what shapes a maze.
            Mark::SomeWall
        } else {
            Mark::of_weight(weights / open as f64)
        }
    }
}

/// The part of a map that is drawn, and how many of its columns and rows go to one character.
struct View {
    area: Rect,
    block: (usize, usize),
}

impl View {
    /// The finest view of `subject` and its surroundings that fits the page.
    fn fit(bounds: Rect, subject: Rect, columns: usize, rows: usize) -> Self {
        let scale = |area: Rect| (area.width().div_ceil(columns), area.height().div_ceil(rows));
        let around = |margin: usize| subject.grown(margin as u32).intersection(bounds).unwrap_or(bounds);
        let area = if scale(bounds) == (1, 1) {
            bounds
        } else {
            around(subject.width().max(subject.height()) / 16 + 8)
        };
        let block = match scale(area) {
            (1, 1) => (1, 1),
            // Twice as tall as wide, like a character, give or take a row.
            (width, height) => (width.max(height.div_ceil(2)), height.max(2 * width - 1)),
        };
        Self { area, block: (block.0.min(area.width()), block.1.min(area.height())) }
    }

    fn columns(&self) -> usize {
        self.area.width().div_ceil(self.block.0)
    }

    fn place(&self, cell: Cell) -> usize {
        let min = self.area.min();
        (cell.y - min.y) as usize / self.block.1 * self.columns() + (cell.x - min.x) as usize / self.block.0
    }

    fn blocks(&self) -> impl Iterator<Item = Rect> {
        let (min, max, (width, height)) = (self.area.min(), self.area.max(), self.block);
        let block = move |x: i32, y: i32| {
            Rect::new((x, y), (max.x.min(x + width as i32 - 1), max.y.min(y + height as i32 - 1)))
        };
        (min.y..=max.y)
            .step_by(height)
            .flat_map(move |y| (min.x..=max.x).step_by(width).map(move |x| block(x, y)))
    }
}
