use super::{Rule, Sight, Spot, is_toll};
use crate::geometry::Block;
use crate::{Cell, Rect};

/// A rule as it applies to a mover's position: it is asked about each cell of its area that the mover covers.
pub(crate) struct Cover<'a, T>(pub &'a dyn Rule<T>);

impl<T> Cover<'_, T> {
    /// The positions about which the rule can have something to say.
    pub fn areas(&self, sight: &Sight<'_, T>) -> impl Iterator<Item = Rect> + use<T> {
        sight.grid.topology().fold(Block::column(self.0.area()).under(sight.size)).map(|block| block.area)
    }

    fn applies(&self, at: Spot<'_, T>, cell: Cell) -> bool {
        let (area, topology) = (self.0.area(), at.sight.grid.topology());
        area.contains(cell)
            || topology.wraps() && topology.fold(Block::column(area)).any(|part| part.contains(cell))
    }

    fn spots<'a>(&self, at: Spot<'a, T>) -> impl Iterator<Item = Spot<'a, T>> {
        let cells = at.sight.grid.topology().cover(at.cell(), at.sight.size).flatten();
        cells.filter(move |&cell| self.applies(at, cell)).map(|cell| at.sight.at(cell))
    }
}

impl<T> Rule<T> for Cover<'_, T> {
    fn allows_cell(&self, at: Spot<'_, T>) -> bool {
        self.spots(at).all(|at| self.0.allows_cell(at))
    }

    fn allows_step(&self, from: Spot<'_, T>, to: Spot<'_, T>) -> bool {
        let sight = from.sight;
        let cover = |at: Spot<'_, T>| sight.grid.topology().cover(at.cell(), sight.size);
        let mut steps = cover(from).zip(cover(to)).filter_map(|(from, to)| from.zip(to));
        steps.all(|(a, b)| !self.applies(to, b) || self.0.allows_step(sight.at(a), sight.at(b)))
    }

    /// The dearest, or one that is not valid.
    fn toll(&self, at: Spot<'_, T>) -> f64 {
        let tolls = self.spots(at).map(|at| self.0.toll(at));
        tolls
            .fold(0.0, |most, toll| if !is_toll(most) || is_toll(toll) && toll <= most { most } else { toll })
    }
}
