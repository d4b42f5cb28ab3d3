//! Which part of a map is drawn, and where each character goes.

use std::ops::RangeInclusive;

use tilepath::{Cell, Grid, Hex, Rect, Shape};

/// The blank columns between two floors.
pub const GUTTER: usize = 4;

/// A floor is at least as wide as its heading.
pub const HEADING: usize = 8;

pub struct View {
    pub area: Rect,
    /// The floors that each panel shows: one, or all at once.
    pub panels: Vec<RangeInclusive<i32>>,
    /// How many columns and rows go to one character.
    pub block: (usize, usize),
    /// How many characters, and how many lines, lie from one mark to the next.
    pitch: (usize, usize),
    /// The layout of hexes, if there is room to show it.
    pub hexes: Option<Hex>,
}

impl View {
    /// The finest view of `subject` and its surroundings that fits a page of this many columns and lines.
    pub fn fit<T>(grid: &Grid<T>, subject: impl Iterator<Item = Cell>, page: (usize, usize)) -> Self {
        let (bounds, all) = (grid.bounds(), (grid.origin().z, grid.origin().z + grid.depth() as i32 - 1));
        let boxes = subject.map(|cell| (Rect::around(cell, 0), (cell.z, cell.z)));
        let hull = boxes.reduce(|(a, (low, high)), (b, (z, _))| (a.hull(b), (low.min(z), high.max(z))));
        let (subject, floors) = hull.unwrap_or((bounds, all));
        let margin = subject.width().max(subject.height()) / 16 + 8;
        let near = subject.grown(margin as u32).intersection(bounds).unwrap_or(bounds);

        // A character is twice as tall as it is wide, so a space after each makes cells square.
        let (hexes, pitches): (_, &[_]) = match grid.shape() {
            Shape::Hex(hex @ (Hex::OddQ | Hex::EvenQ)) => (Some(hex), &[(3, 2), (2, 2)]),
            Shape::Hex(hex) => (Some(hex), &[(2, 1)]),
            _ => (None, &[(2, 1), (1, 1)]),
        };
        let exact = [(bounds, all), (near, floors)].into_iter().flat_map(|(area, (low, high))| {
            pitches.iter().map(move |&pitch| Self {
                area,
                panels: (low..=high).map(|z| z..=z).collect(),
                block: (1, 1),
                pitch,
                hexes,
            })
        });
        exact.into_iter().find(|view| view.fits(page)).unwrap_or_else(|| {
            let block = match (near.width().div_ceil(page.0), near.height().div_ceil(page.1)) {
                (1, 1) => (1, 1),
                // Twice as tall as wide, like a character, give or take a row.
                (width, height) => (width.max(height.div_ceil(2)), height.max(2 * width - 1)),
            };
            let block = (block.0.min(near.width()), block.1.min(near.height()));
            Self { area: near, panels: vec![floors.0..=floors.1], block, pitch: (1, 1), hexes: None }
        })
    }

    fn fits(&self, (columns, lines): (usize, usize)) -> bool {
        let ((width, height), bands) = (self.size(), self.panels.len().div_ceil(self.abreast(columns)));
        // Each band of floors has a heading, and a blank line parts it from the next.
        width <= columns && bands * (height + 2) <= lines + 2
    }

    /// How many panels go side by side.
    pub fn abreast(&self, columns: usize) -> usize {
        ((columns + GUTTER) / (self.size().0.max(HEADING) + GUTTER)).max(1)
    }

    /// The characters and the lines of one panel.
    pub fn size(&self) -> (usize, usize) {
        let (column, line) = self.unshifted(self.area.max());
        let (right, down) = self.shift();
        (column + right + 1, line + down + 1)
    }

    /// How far the shifted rows or columns of hexes stand out.
    fn shift(&self) -> (usize, usize) {
        match self.hexes {
            Some(Hex::OddR | Hex::EvenR) => (1, 0),
            Some(_) => (0, 1),
            None => (0, 0),
        }
    }

    fn unshifted(&self, cell: Cell) -> (usize, usize) {
        let min = self.area.min();
        let (x, y) = ((cell.x - min.x) as usize, (cell.y - min.y) as usize);
        (x / self.block.0 * self.pitch.0, y / self.block.1 * self.pitch.1)
    }

    /// The place of a cell's mark, counted through the lines of each panel in turn.
    pub fn place(&self, cell: Cell) -> Option<usize> {
        let panel = self.panels.iter().position(|floors| floors.contains(&cell.z));
        let panel = panel.filter(|_| self.area.contains(cell))?;
        let is_shifted = self.hexes.is_some_and(|hex| match hex {
            Hex::OddR => cell.y % 2 != 0,
            Hex::EvenR => cell.y % 2 == 0,
            Hex::OddQ => cell.x % 2 != 0,
            Hex::EvenQ => cell.x % 2 == 0,
        });
        let (right, down) = if is_shifted { self.shift() } else { (0, 0) };
        let ((column, line), (width, height)) = (self.unshifted(cell), self.size());
        Some((panel * height + line + down) * width + column + right)
    }

    /// The columns and rows of each character of a panel.
    pub fn blocks(&self) -> impl Iterator<Item = Rect> {
        let (min, max, (width, height)) = (self.area.min(), self.area.max(), self.block);
        let block = move |x: i32, y: i32| {
            Rect::new((x, y), (max.x.min(x + width as i32 - 1), max.y.min(y + height as i32 - 1)))
        };
        (min.y..=max.y)
            .step_by(height)
            .flat_map(move |y| (min.x..=max.x).step_by(width).map(move |x| block(x, y)))
    }
}
