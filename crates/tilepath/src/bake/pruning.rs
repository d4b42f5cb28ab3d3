use std::sync::OnceLock;

use super::ROUGH;
use super::measure::Seeds;
use crate::geometry::{Dir, Dirs};
use crate::{Cell, Diagonals};

/// Which steps jump point search may leave out, for one diagonal mode (Harabor and Grastien,
/// "Online Graph Pruning for Pathfinding on Grid Maps", AAAI 2011).
///
/// Directions are of two kinds. *Sweeps* are the diagonals, or north and south without diagonals;
/// *rays* are the rest. Of two routes that cost the same, the one that ends in a ray is preferred.
/// The tables follow from one principle: after a step into a cell, a step out of it is left out if
/// the same place can be reached around the cell by a cheaper route, or a preferred one.
#[derive(Debug)]
pub(crate) struct Pruning {
    /// The sweep directions.
    pub sweeps: u8,
    /// By a cell's `around`, then by the direction of arrival: the directions worth taking.
    pub successors: [[u8; 8]; 256],
    /// By a cell's `around`: the directions of arrival for which it is a jump point.
    pub stops: [u8; 256],
    /// By a cell's `around`: the directions in which a mover may leave it.
    pub moves: [u8; 256],
    pub(super) seeds: Seeds,
}

const CENTRE: Cell = Cell::new(0, 0);

impl Pruning {
    pub fn of(diagonals: Diagonals) -> &'static Self {
        static TABLES: [OnceLock<Pruning>; 4] = [const { OnceLock::new() }; 4];
        TABLES[diagonals as usize].get_or_init(|| Self::derive(diagonals))
    }

    fn derive(diagonals: Diagonals) -> Self {
        let four_way = diagonals == Diagonals::Never;
        let sweeps = if four_way { Dir::NORTH.bit() | Dir::SOUTH.bit() } else { Dirs::DIAGONAL.0 };
        let square = |around: usize| Square { around: around as u8, diagonals };
        let moves: [u8; 256] = std::array::from_fn(|around| {
            let allowed = |dir: &Dir| square(around).allows(CENTRE, CENTRE.moved(*dir, 1));
            Dirs::ALL.filter(allowed).map(Dir::bit).sum()
        });

        let mut successors = moves.map(|moves| [moves; 8]);
        for (arrival, next) in Dirs::ALL.flat_map(|arrival| Dirs::ALL.map(move |next| (arrival, next))) {
            let (from, to) = (CENTRE.moved(arrival, -1), CENTRE.moved(next, 1));
            let rank = |via: Cell| {
                (length(from, via) + length(via, to), via != to && Dir::between(via, to).bit() & sweeps != 0)
            };
            let vias = Dirs::ALL.map(|dir| CENTRE.moved(dir, 1));
            let touches_both = |via: &Cell| via.steps_to(from) <= 1 && via.steps_to(to) <= 1;
            for via in vias.filter(touches_both).filter(|&via| rank(via) < rank(CENTRE)) {
                for (around, successors) in successors.iter_mut().enumerate() {
                    if square(around).allows(from, via) && square(around).allows(via, to) {
                        successors[arrival.index()] &= !next.bit();
                    }
                }
            }
        }

        let natural = successors[0xFF];
        let mut stops = successors.map(|successors| {
            let is_forced = |dir: &Dir| successors[dir.index()] & !natural[dir.index()] != 0;
            Dirs::ALL.filter(is_forced).map(Dir::bit).sum()
        });
        stops[usize::from(ROUGH)] = Dirs::ALL.0;
        let passes = std::array::from_fn(|around| moves[around] & !stops[around]);
        Self { sweeps, successors, stops, moves, seeds: Seeds::new(sweeps, &stops, &passes) }
    }
}

/// Any diagonal length strictly between 1 and 2 ranks routes of two steps the same way.
fn length(from: Cell, to: Cell) -> u32 {
    let (dx, dy) = from.gap(to);
    [0, 10, 14][(dx + dy) as usize]
}

/// The 3×3 cells around an open centre.
#[derive(Clone, Copy)]
struct Square {
    around: u8,
    diagonals: Diagonals,
}

impl Square {
    fn is_open(self, cell: Cell) -> bool {
        cell == CENTRE || self.around & Dir::between(CENTRE, cell).bit() != 0
    }

    /// Whether a mover may get from a cell to itself or to an adjacent one, in one step at most.
    fn allows(self, from: Cell, to: Cell) -> bool {
        let corner = |x, y| self.is_open(Cell::new(x, y));
        let is_straight = from.x == to.x || from.y == to.y;
        self.is_open(to) && (is_straight || self.diagonals.allows(corner(from.x, to.y), corner(to.x, from.y)))
    }
}
