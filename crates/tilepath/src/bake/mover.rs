use std::iter::zip;

use crate::geometry::Movement;
use crate::grid::is_weight;
use crate::rule::{Chain, rounded};
use crate::{Cell, Grid, WALL, limits};

/// How a finder reads a tile's weight.
pub(crate) trait Reading<T>: Send + Sync {
    fn weigh(&self, tile: &T) -> f64;

    /// Reads a whole row with `weigh` inlined.
    fn weigh_all(&self, tiles: &[T], weights: &mut [f32]) {
        // The exact test needs 64 bits, so it is left for the rare row that comes near a limit.
        let usual = limits::MIN_WEIGHT as f32 * 2.0..limits::MAX_WEIGHT as f32;
        let mut odd = 0_u32;
        for (weight, tile) in zip(&mut *weights, tiles) {
            let exact = self.weigh(tile);
            *weight = exact as f32;
            odd |= u32::from(!((usual.start <= *weight) & (*weight < usual.end) | (exact == WALL)));
        }
        if odd != 0 {
            zip(weights, tiles).for_each(|(weight, tile)| *weight = rounded(self.weigh(tile)));
        }
    }
}

impl<T, F: Fn(&T) -> f64 + Send + Sync> Reading<T> for F {
    fn weigh(&self, tile: &T) -> f64 {
        self(tile)
    }
}

/// All that a bake depends on besides the grid.
pub(crate) struct Mover<T> {
    pub reading: Box<dyn Reading<T>>,
    pub movement: Movement,
    pub rules: Chain<'static, T>,
}

impl<T> Mover<T> {
    /// The weight of one tile; off the grid, a wall.
    pub fn tile_weight(&self, grid: &Grid<T>, cell: Cell) -> f64 {
        grid.get(cell).map_or(WALL, |tile| self.reading.weigh(tile))
    }

    /// The weight of a position: that of the dearest cell covered, or one that is not valid.
    #[inline]
    pub fn weight(&self, grid: &Grid<T>, at: Cell) -> f64 {
        if self.movement.size == 1 {
            return self.tile_weight(grid, at);
        }
        let cover = grid.topology().cover(at, self.movement.size);
        let weights = cover.map(|cell| cell.map_or(WALL, |cell| self.tile_weight(grid, cell)));
        weights.reduce(|a, b| if !is_weight(a) || is_weight(b) && a >= b { a } else { b }).unwrap_or(WALL)
    }

    /// Reads the weights of the positions from `start` rightward, which are all on the grid.
    pub fn weigh_row(&self, grid: &Grid<T>, start: Cell, weights: &mut [f32]) {
        if self.movement.size == 1 {
            return self.reading.weigh_all(grid.span(start, weights.len()), weights);
        }
        zip(weights, start.x..)
            .for_each(|(weight, x)| *weight = rounded(self.weight(grid, Cell { x, ..start })));
    }
}
