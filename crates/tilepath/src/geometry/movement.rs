use std::fmt;
use std::str::FromStr;

use super::{Dirs, Metric, Shape};
use crate::Error;

/// When a mover may step diagonally.
///
/// A diagonal step has two *detours*, each of two straight steps. A detour is clear when the cell
/// that it passes through is open and no rule refuses a step of it. Among voxels, every order of a
/// diagonal's straight steps is a detour. Hexes have no diagonals, so the mode doesn't matter there.
///
/// ```
/// use tilepath::{Diagonals, Finder, Grid};
/// let grid = Grid::from_rows([".#", ".."])?;
/// let steps = |mode| Finder::new().with_diagonals(mode).find(&grid, (0, 0), (1, 1)).map(|p| p.steps());
/// assert_eq!(steps(Diagonals::BothFree)?, 2);
/// assert_eq!(steps(Diagonals::OneFree)?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Diagonals {
    /// Four directions only.
    Never,
    /// When both detours are clear: corners are never cut.
    #[default]
    BothFree,
    /// When at least one detour is clear.
    OneFree,
    /// Whenever the cell entered is open, even between two walls.
    Always,
}

impl Diagonals {
    /// The four modes, strictest first.
    pub const ALL: [Self; 4] = [Self::Never, Self::BothFree, Self::OneFree, Self::Always];

    /// The mode's name in files and on the command line, such as `both_free`.
    pub fn name(self) -> &'static str {
        ["never", "both_free", "one_free", "always"][self as usize]
    }

    /// Judges a diagonal step by whether each of its detours is clear.
    #[inline]
    pub(crate) fn allows(self, first: bool, second: bool) -> bool {
        match self {
            Self::Never => false,
            Self::BothFree => first & second,
            Self::OneFree => first | second,
            Self::Always => true,
        }
    }

    #[inline]
    pub(crate) fn dirs(self) -> Dirs {
        if self == Self::Never { Dirs::STRAIGHT } else { Dirs::ALL }
    }
}

impl fmt::Display for Diagonals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Diagonals {
    type Err = Error;

    /// Reads a [name](Self::name) in any case, with `-` or `_`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.to_lowercase().replace('-', "_");
        let mode = Self::ALL.into_iter().find(|mode| mode.name() == name);
        mode.ok_or_else(|| Error::UnknownDiagonals(text.to_owned()))
    }
}

/// The limits of a mover that walks among voxels, in cells.
///
/// It stands on walls, or on the bottom of the grid. On the level it steps as on a flat grid, where a
/// cell that it can't stand in is closed. It jumps or falls only as it takes a straight step, and each
/// floor that it rises or drops adds 1 to that step's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct Gravity {
    /// How far it can rise in one step. The default is 1.
    pub jump: u8,
    /// How far it may drop in one step. The default is 3.
    pub fall: u8,
    /// How tall it is: 1 or more. The default is 2.
    pub headroom: u8,
}

impl Default for Gravity {
    fn default() -> Self {
        Self { jump: 1, fall: 3, headroom: 2 }
    }
}

/// How a mover steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Movement {
    pub diagonals: Diagonals,
    pub diagonal_cost: f64,
    pub size: u32,
    pub gravity: Option<Gravity>,
}

impl Default for Movement {
    fn default() -> Self {
        Self {
            diagonals: Diagonals::default(),
            diagonal_cost: std::f64::consts::SQRT_2,
            size: 1,
            gravity: None,
        }
    }
}

impl Movement {
    /// The movement as it applies to a shape. In columns and rows, two of a hex's six steps are
    /// diagonals that have no detours and are 1 long.
    pub fn on(self, shape: Shape) -> Self {
        if shape.is_hex() { Self { diagonals: Diagonals::Always, diagonal_cost: 1.0, ..self } } else { self }
    }

    /// The length of a step along so many axes.
    #[inline]
    pub fn length(self, axes: usize) -> f64 {
        [0.0, 1.0, self.diagonal_cost, 1.732_050_807_568_877_2][axes]
    }

    /// Counts the steps between two cells of an empty grid.
    pub fn metric(self) -> Metric {
        if self.diagonals == Diagonals::Never { Metric::Manhattan } else { Metric::Chebyshev }
    }

    /// A diagonal's length while searching. It stays strictly between 1 and 2, so that no zigzag
    /// ties with a straight run: pruning relies on that, and paths look better for it.
    pub fn search_diagonal(self) -> f32 {
        (self.diagonal_cost as f32).clamp(1.0 + f32::EPSILON, 2.0 - 2.0 * f32::EPSILON)
    }

    /// The direction of a step, as far as turning goes. A walker doesn't turn by jumping.
    #[inline]
    pub fn heading(self, [x, y, z]: super::Offset) -> super::Offset {
        [x, y, if self.gravity.is_some() { 0 } else { z }]
    }
}
