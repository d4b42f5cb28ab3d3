//! Properties that hold for one side of a tile, such as `ge_collide_down`.

use tilepath::Cell;

use super::Kind;

/// Each side's names, and the way to the neighbour there. Corners come first, as their names hold others.
const SIDES: [(&[&str], [i32; 2]); 8] = [
    (&["up-left"], [-1, -1]),
    (&["up-right"], [1, -1]),
    (&["down-left"], [-1, 1]),
    (&["down-right"], [1, 1]),
    (&["up", "top", "north"], [0, -1]),
    (&["down", "bottom", "south"], [0, 1]),
    (&["left", "west"], [-1, 0]),
    (&["right", "east"], [1, 0]),
];

/// Some of a cell's sides, a bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Sides(pub u8);

impl Sides {
    /// Those for which a kind has a true property of this stem.
    pub fn of(kind: &Kind, stem: &str) -> Self {
        let sides = kind.true_properties().filter_map(|name| split(name)).filter(|(own, _)| *own == stem);
        Self(sides.fold(0, |all, (_, side)| all | side.0))
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let sides = SIDES.iter().enumerate().filter(move |(bit, _)| self.0 >> bit & 1 == 1);
        sides.map(move |(_, (_, [x, y]))| Cell::new(cell.x + x, cell.y + y))
    }
}

/// The rest of a name that ends or starts with a side.
pub(super) fn stem(name: &str) -> Option<&str> {
    split(name).map(|(stem, _)| stem)
}

fn split(name: &str) -> Option<(&str, Sides)> {
    let without = |word: &str| {
        let ending = name.split_at_checked(name.len().checked_sub(word.len())?);
        let start = name.split_at_checked(word.len()).map(|(side, rest)| (rest, side));
        let (rest, _) = ending.into_iter().chain(start).find(|(_, side)| side.eq_ignore_ascii_case(word))?;
        Some(rest.trim_matches(|symbol: char| !symbol.is_alphanumeric())).filter(|rest| !rest.is_empty())
    };
    let side = |(bit, (words, _)): (usize, &(&[&str], _))| {
        Some((words.iter().find_map(|word| without(word))?, Sides(1 << bit)))
    };
    SIDES.iter().enumerate().find_map(side)
}
