use super::Cell;

/// One of the eight directions: the four straight ones clockwise from east, then the four diagonals
/// clockwise from south-east.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dir(u8);

// References, since an array by value can be built anew on the stack at each lookup.
const DX: &[i32; 8] = &[1, 0, -1, 0, 1, -1, -1, 1];
const DY: &[i32; 8] = &[0, 1, 0, -1, 1, 1, -1, -1];
const BY_SIGNS: &[[u8; 3]; 3] = &[[6, 3, 7], [2, 0, 0], [5, 1, 4]];

impl Dir {
    pub const EAST: Self = Self(0);
    pub const SOUTH: Self = Self(1);
    pub const WEST: Self = Self(2);
    pub const NORTH: Self = Self(3);

    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u8 & 7)
    }

    /// The direction in which `to` lies, by the signs of its offset. The cells must differ.
    #[inline]
    pub fn between(from: Cell, to: Cell) -> Self {
        let third = |a: i32, b: i32| (b.cmp(&a) as isize + 1) as usize;
        Self(BY_SIGNS[third(from.y, to.y)][third(from.x, to.x)])
    }

    /// Masked, so that indexing a table of eight needs no bounds check.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize & 7
    }

    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self.index()
    }

    #[inline]
    pub const fn dx(self) -> i32 {
        DX[self.index()]
    }

    #[inline]
    pub const fn dy(self) -> i32 {
        DY[self.index()]
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    #[inline]
    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// The straight directions on either side: a diagonal's two parts, or a straight's right angles.
    #[inline]
    pub const fn sides(self) -> [Self; 2] {
        let left = if self.is_diagonal() { self.0 } else { self.0 + 3 };
        [Self(left & 3), Self((self.0 + 1) & 3)]
    }
}

/// A set of directions, one bit each, which iterates in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dirs(pub u8);

impl Dirs {
    pub const ALL: Self = Self(0xFF);
    pub const STRAIGHT: Self = Self(0x0F);
    pub const DIAGONAL: Self = Self(0xF0);
}

impl Iterator for Dirs {
    type Item = Dir;

    #[inline]
    fn next(&mut self) -> Option<Dir> {
        if self.0 == 0 {
            return None;
        }
        let dir = Dir(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(dir)
    }
}
