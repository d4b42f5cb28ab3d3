use crate::Diagonals;
use crate::bake::Run;
use crate::geometry::Dir;

/// The way from a cell's parent to the cell: a sweep, then a ray. Either may be of length zero.
///
/// Two bytes hold it, where a parent's index would take four. The start has the empty leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Leg(pub u16);

impl Leg {
    pub const NONE: Self = Self(0);
    /// Legs of no length, for a step and a link whose parent is kept apart.
    pub const STEP: Self = Self(1);
    pub const LINK: Self = Self(2);
    pub const MAX_SWEEP: i32 = 31;

    #[inline]
    pub fn has_parent_apart(self) -> bool {
        self == Self::STEP || self == Self::LINK
    }

    #[inline]
    pub const fn sweep(dir: Dir, steps: i32) -> Self {
        Self::NONE.with(dir, steps, 9)
    }

    #[inline]
    pub const fn then_ray(self, dir: Dir, steps: i32) -> Self {
        self.with(dir, steps, 0)
    }

    #[inline]
    pub fn step(dir: Dir) -> Self {
        const STEPS: &[Leg; 8] = &{
            let (mut legs, mut i) = ([Leg::NONE; 8], 0);
            while i < 4 {
                (legs[i], legs[i + 4]) = (Leg::NONE.then_ray(Dir::new(i), 1), Leg::sweep(Dir::new(i + 4), 1));
                i += 1;
            }
            legs
        };
        STEPS[dir.index()]
    }

    #[inline]
    const fn with(self, dir: Dir, steps: i32, shift: u32) -> Self {
        Self(self.0 | ((steps as u16) << 2 | (dir.index() as u16 & 3)) << shift)
    }

    /// The direction and length of the ray, then of the sweep.
    #[inline(always)]
    pub fn parts(self, diagonals: Diagonals) -> [(Dir, i32); 2] {
        let bits = usize::from(self.0);
        let first_sweep = if diagonals == Diagonals::Never { 0 } else { 4 };
        let ray = (Dir::new(bits & 3), (bits >> 2) as i32 & i32::from(Run::MAX));
        [ray, (Dir::new(first_sweep + (bits >> 9 & 3)), (bits >> 11) as i32)]
    }

    /// Its [parts](Self::parts), less those of length zero.
    #[inline]
    pub fn backward(self, diagonals: Diagonals) -> impl Iterator<Item = (Dir, i32)> {
        self.parts(diagonals).into_iter().filter(|&(_, steps)| steps > 0)
    }
}
