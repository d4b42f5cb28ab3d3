use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Grid;
use crate::geometry::Block;
use crate::{Cell, Error, limits};

/// A grid's one-way jumps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    pub costs: BTreeMap<(Cell, Cell), f64>,
    /// How often one has come, changed or gone. Taking away the last is a change that no table shows.
    pub edits: u64,
    /// For each cell with a link: the far ends of those that leave it, and of those that enter it.
    /// They are sorted, so that the order in which links were added changes no path.
    ends: FxHashMap<Cell, [Vec<Cell>; 2]>,
    /// Worked out when it is first needed after an edit.
    outline: OnceLock<Option<Outline>>,
}

/// Stands for all the links at once: the blocks around their starts and their ends, and the lowest cost.
pub(crate) type Outline = (Block, Block, f64);

impl Links {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.costs.is_empty()
    }

    #[inline]
    pub fn ends(&self, cell: Cell, is_backward: bool) -> &[Cell] {
        self.ends.get(&cell).map_or(&[], |ends| &ends[usize::from(is_backward)])
    }

    pub fn outline(&self) -> Option<Outline> {
        *self.outline.get_or_init(|| {
            let links = self.costs.iter().map(|(&(from, to), &cost)| (Block::of(from), Block::of(to), cost));
            links.reduce(|all, link| (all.0.hull(link.0), all.1.hull(link.1), all.2.min(link.2)))
        })
    }

    /// Sets or removes a link, and returns what it cost before.
    fn set(&mut self, from: Cell, to: Cell, cost: Option<f64>) -> Option<f64> {
        self.edits += u64::from(cost.is_some() || !self.is_empty());
        self.outline.take();
        for (side, near, far) in [(0, from, to), (1, to, from)] {
            let ends = self.ends.entry(near).or_default();
            match (ends[side].binary_search(&far), cost) {
                (Err(place), Some(_)) => ends[side].insert(place, far),
                (Ok(place), None) => drop(ends[side].remove(place)),
                _ => {}
            }
            if ends.iter().all(Vec::is_empty) {
                self.ends.remove(&near);
            }
        }
        match cost {
            Some(cost) => self.costs.insert((from, to), cost),
            None => self.costs.remove(&(from, to)),
        }
    }

    pub(super) fn moved(&self, moved: impl Fn(Cell) -> Cell) -> Self {
        let mut links = Self::default();
        self.costs.iter().for_each(|(&(from, to), &cost)| _ = links.set(moved(from), moved(to), Some(cost)));
        links
    }
}

impl<T> Grid<T> {
    /// Adds a one-way jump between any two cells, such as a portal or a staircase, or changes its cost.
    ///
    /// It costs `cost`, which may be zero, plus the tolls of the cell entered. That cell must be
    /// open. Rules about steps don't apply to it.
    ///
    /// ```
    /// use tilepath::{Finder, Grid};
    /// let mut grid = Grid::from_rows(["..#.."])?;
    /// grid.add_link((1, 0), (4, 0), 0.5)?;
    /// assert_eq!(Finder::new().find(&grid, (0, 0), (3, 0))?.cost(), 2.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_link(&mut self, from: impl Into<Cell>, to: impl Into<Cell>, cost: f64) -> Result<(), Error> {
        let (from, to) = (from.into(), to.into());
        self.check_cell(from).and(self.check_cell(to))?;
        if !(0.0..=limits::MAX_WEIGHT).contains(&cost) {
            return Err(Error::BadLinkCost(cost));
        }
        // Adding zero turns -0 into 0, whose bits sort as the number does.
        self.links.set(from, to, Some(cost + 0.0));
        [from, to].into_iter().for_each(|end| self.log.record(Block::of(end)));
        Ok(())
    }

    /// Takes a link away, and returns its cost, or `None` if there was none.
    pub fn remove_link(&mut self, from: impl Into<Cell>, to: impl Into<Cell>) -> Option<f64> {
        let (from, to) = (from.into(), to.into());
        let cost = self.links.set(from, to, None)?;
        [from, to].into_iter().for_each(|end| self.log.record(Block::of(end)));
        Some(cost)
    }

    /// The cost of the link from one cell to another, if there is one.
    pub fn link(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Option<f64> {
        self.links.costs.get(&(from.into(), to.into())).copied()
    }

    /// Each link's start, end and cost.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell, f64)> {
        self.links.costs.iter().map(|(&(from, to), &cost)| (from, to, cost))
    }

    #[inline]
    pub(crate) fn link_table(&self) -> &Links {
        &self.links
    }
}
