//! The steps among voxels, worked out for all 26 at once. Each bit of a mask stands for one cell of the
//! 3×3×3 cube around the mover, x first.

use wide::f32x4;

use super::{EXACT_SUMS, Move, Way, World, step_cost, toll_cost};
use crate::geometry::Stop;
use crate::rule::CLOSED;
use crate::{Cell, Diagonals};

const CENTRE: u32 = 1 << 13;
const STRIDES: [usize; 3] = [1, 3, 9];

/// Each cell's offset from the centre, and the faces that a step to it crosses.
const OFFSETS: &[([i32; 3], usize); 32] = &{
    let (mut offsets, mut bit) = ([([0; 3], 0); 32], 0);
    while bit < 27 {
        let [x, y, z] = [bit % 3 - 1, bit / 3 % 3 - 1, bit / 9 - 1];
        offsets[bit as usize] = ([x, y, z], (x * x + y * y + z * z) as usize);
        bit += 1;
    }
    offsets
};

/// The cells that are level with the centre on each axis, and those that lie 0 to 3 faces from it.
const MASKS: ([u32; 3], [u32; 4]) = {
    let (mut masks, mut i) = (([0; 3], [0; 4]), 0);
    while i < 27 * 3 {
        let (bit, axis) = (i / 3, i % 3);
        masks.0[axis] |= ((OFFSETS[bit].0[axis] == 0) as u32) << bit;
        masks.1[OFFSETS[bit].1] |= 1 << bit;
        i += 1;
    }
    masks
};

/// The step by which a voxel was reached, as a bit of the cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrival(u8);

impl Arrival {
    pub const NONE: Self = Self(13);
}

/// For each step, the steps that go along some or all of its axes and no others.
const ONWARD: &[u32; 32] = &{
    let (mut onward, mut i) = ([0; 32], 0);
    while i < 27 * 27 {
        let ([a, b, c], [x, y, z]) = (OFFSETS[i / 27].0, OFFSETS[i % 27].0);
        onward[i / 27] |=
            ((x * (x - a) == 0 && y * (y - b) == 0 && z * (z - c) == 0) as u32) << (i % 27) & !CENTRE;
        i += 1;
    }
    onward
};

#[inline(always)]
fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize % 32);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

#[inline(always)]
fn cell_at(centre: Cell, bit: usize) -> Cell {
    let [x, y, z] = OFFSETS[bit].0;
    Cell { x: centre.x + x, y: centre.y + y, z: centre.z + z }
}

/// The open cells whose detours satisfy the mode. `faces` has, for each axis, the cells that may be
/// entered by a step away from the centre along it.
#[inline(always)]
fn reachable(diagonals: Diagonals, open: u32, faces: [u32; 3]) -> u32 {
    let (levels, shells) = MASKS;
    let mut clear = CENTRE;
    for shell in &shells[1..] {
        let entered = [0, 1, 2].map(|axis| {
            let level = clear & levels[axis];
            (level << STRIDES[axis] | level >> STRIDES[axis]) & faces[axis]
        });
        let by_all = (entered[0] | levels[0]) & (entered[1] | levels[1]) & (entered[2] | levels[2]);
        clear |= shell
            & open
            & if diagonals == Diagonals::BothFree { by_all } else { entered[0] | entered[1] | entered[2] };
    }
    match diagonals {
        Diagonals::Never => clear & shells[1],
        Diagonals::Always => open & !CENTRE,
        Diagonals::BothFree | Diagonals::OneFree => clear & !CENTRE,
    }
}

impl World<'_> {
    /// What a step along each axis adds to an index.
    #[inline(always)]
    fn strides(&self) -> (usize, usize) {
        let row = self.arbiter.baked.layout().stride();
        (row, row * self.arbiter.baked.topology.floor_rows() as usize)
    }

    #[inline(always)]
    fn voxel_move(&self, index: usize, cell: Cell, bit: usize, weight: f32) -> Move {
        let ((row, floor), ([x, y, z], faces)) = (self.strides(), OFFSETS[bit]);
        let index =
            index.wrapping_add_signed(x as isize + y as isize * row as isize + z as isize * floor as isize);
        Move {
            index,
            stop: Stop::on_foot(cell_at(cell, bit)),
            cost: step_cost(weight, self.lengths[faces % 4]),
            arrival: Arrival(bit as u8),
        }
    }

    /// In a cube that is all of one weight, two steps can be swapped for one along all their axes and
    /// then one along those that they share, at no greater cost. So only steps along the axes of the last
    /// are worth taking. Returns false, and shows none, if the cube is not such a one.
    #[inline(always)]
    pub(super) fn onward_steps(
        &self,
        arrival: Arrival,
        cost: f64,
        index: usize,
        cell: Cell,
        visit: &mut impl FnMut(Move),
    ) -> bool {
        if !self.is_orderly || arrival == Arrival::NONE || self.arbiter.baked.topology.is_on_seam(cell) {
            return false;
        }
        let (weights, (row, floor)) = (&self.arbiter.baked.weights[..], self.strides());
        let (weight, cube) = (weights[index], &weights[index - floor - row - 1..][..2 * floor + 2 * row + 4]);
        let line = |line: usize| {
            f32x4::from(&cube[line / 3 * floor + line % 3 * row..][..4]).simd_eq(f32x4::splat(weight))
        };
        let is_even = (1..9).fold(line(0), |all, next| all & line(next)).to_bitmask() & 7 == 7;
        if !is_even
            || cost > f64::from(weight) * EXACT_SUMS
            || self.has_rules && self.arbiter.referee.has_rules_near(cell)
        {
            return false;
        }
        for bit in bits(ONWARD[usize::from(arrival.0) % 32]) {
            visit(self.voxel_move(index, cell, bit, weight));
        }
        true
    }

    #[inline(always)]
    pub(super) fn voxel_steps(
        &mut self,
        has_diagonals: bool,
        index: usize,
        cell: Cell,
        way: Way,
        visit: &mut impl FnMut(Move),
    ) {
        let baked = self.arbiter.baked;
        let diagonals = if has_diagonals { baked.movement.diagonals } else { Diagonals::Never };
        let (row, floor) = self.strides();
        let (corner, mut weights, mut open) = (index - floor - row - 1, [CLOSED; 32], 0);
        for line in 0..9 {
            weights[3 * line..][..3]
                .copy_from_slice(&baked.weights[corner + line / 3 * floor + line % 3 * row..][..3]);
        }
        for (bit, &weight) in weights.iter().enumerate() {
            open |= u32::from(weight < CLOSED) << bit;
        }
        let is_ruled = self.has_rules && self.arbiter.referee.has_rules_near(cell);
        let steps = if is_ruled {
            self.ruled_steps(diagonals, open, cell, way)
        } else {
            reachable(diagonals, open, [!0; 3])
        };
        for bit in bits(if open & CENTRE == 0 { 0 } else { steps }) {
            let step = self.voxel_move(index, cell, bit, weights[way.order(13, bit).1]);
            let toll = if is_ruled { toll_cost(self.toll(way.order(cell, step.stop.cell).1)) } else { 0.0 };
            visit(Move { cost: step.cost + toll, ..step });
        }
    }

    #[inline(never)]
    fn ruled_steps(&self, diagonals: Diagonals, open: u32, cell: Cell, way: Way) -> u32 {
        let referee = self.arbiter.referee;
        let keep = |mask: u32, passes: &dyn Fn(usize) -> bool| {
            bits(mask).filter(|&bit| passes(bit)).map(|bit| 1 << bit).sum::<u32>()
        };
        let allows = |near: usize, far: usize| {
            let (from, to) = way.order(cell_at(cell, near), cell_at(cell, far));
            referee.step_rules(from, to).is_ok()
        };
        let wanted = reachable(diagonals, open, [!0; 3]) | open & CENTRE;
        let open = keep(wanted, &|bit| referee.cell_rules(cell_at(cell, bit), false).is_ok());
        if open & CENTRE == 0 {
            return 0;
        }
        let faces = [0, 1, 2].map(|axis| {
            let inner = |bit: usize| {
                bit.wrapping_add_signed(-(OFFSETS[bit].0[axis] as isize) * STRIDES[axis] as isize)
            };
            keep(open & !MASKS.0[axis], &|bit| open & 1 << inner(bit) != 0 && allows(inner(bit), bit))
        });
        keep(reachable(diagonals, open, faces), &|bit| allows(13, bit))
    }
}
