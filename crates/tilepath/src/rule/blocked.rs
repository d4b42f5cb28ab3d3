use rustc_hash::FxHashSet;

use super::{Rule, Spot};
use crate::{Cell, Rect};

/// Refuses some cells, such as those that other units stand on. Its name is `blocked`.
///
/// It never refuses the cells that the mover starts on, so the list may hold the mover's own. It does
/// refuse a goal: to walk up to another unit, ask for a cell [`within`](crate::Request::within) 1.
///
/// ```
/// use tilepath::{Finder, Grid, Request, rule::Blocked};
///
/// let (grid, units) = (Grid::from_rows(["...", "..."])?, [(0, 0), (1, 0)]);
/// let request = Request::new((0, 0), (2, 0)).with_rule(Blocked::new(units));
/// assert_eq!(Finder::new().solve(&grid, &request)?.cost(), 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocked {
    cells: FxHashSet<Cell>,
    area: Rect,
}

impl Blocked {
    /// Refuses these cells.
    pub fn new(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        let cells: FxHashSet<Cell> = cells.into_iter().map(Into::into).collect();
        let area = cells.iter().map(|&cell| Rect::around(cell, 0)).reduce(Rect::hull);
        Self { cells, area: area.unwrap_or(Rect::around((0, 0), 0)) }
    }
}

impl<T> Rule<T> for Blocked {
    fn name(&self) -> &str {
        "blocked"
    }

    fn allows_cell(&self, at: Spot<'_, T>) -> bool {
        !self.cells.contains(&at.cell()) || at.is_start()
    }

    fn area(&self) -> Rect {
        self.area
    }

    fn is_live(&self) -> bool {
        true
    }
}
