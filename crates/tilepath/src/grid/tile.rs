use crate::{Error, limits};

/// A tile that knows its own weight, so that [`Finder::new`](crate::Finder::new) can read it.
///
/// A tile type needs this only for convenience: [`Finder::reading`](crate::Finder::reading) takes any type.
///
/// ```
/// use tilepath::{Finder, Grid, Terrain, WALL};
///
/// #[derive(Clone)]
/// enum Land { Grass, Mud, Rock }
///
/// impl Terrain for Land {
///     fn weight(&self) -> f64 {
///         match self { Land::Grass => 1.0, Land::Mud => 3.0, Land::Rock => WALL }
///     }
/// }
///
/// let grid = Grid::from_slice(3, 1, &[Land::Grass, Land::Mud, Land::Rock])?;
/// assert_eq!(Finder::new().find(&grid, (0, 0), (1, 0))?.cost(), 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Terrain {
    /// What a step of length 1 into this tile costs: a positive number, or [`WALL`].
    fn weight(&self) -> f64;
}

/// The weight of a tile that can't be entered: infinity.
pub const WALL: f64 = f64::INFINITY;

/// Whether a search can honour `weight` to within its promised precision.
#[inline]
pub(crate) fn is_weight(weight: f64) -> bool {
    (limits::MIN_WEIGHT..=limits::MAX_WEIGHT).contains(&weight) || weight == WALL
}

/// The ready-made tile, for maps that have only walls and weights.
///
/// ```
/// use tilepath::{Terrain, Tile};
/// assert_eq!(Tile::new(0.5)?.weight(), 0.5);
/// assert_eq!(Tile::from_symbol('#'), Some(Tile::WALL));
/// assert!(Tile::new(0.0).is_err());
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Tile(f64);

impl Tile {
    /// Open ground, of weight 1.
    pub const OPEN: Self = Self(1.0);

    /// A wall.
    pub const WALL: Self = Self(WALL);

    /// A tile of this weight. Zero, negative numbers, NaN and numbers past the [limits] are refused.
    pub fn new(weight: f64) -> Result<Self, Error> {
        if is_weight(weight) { Ok(Self(weight)) } else { Err(Error::BadWeight(weight)) }
    }

    /// The tile that a character stands for: `.` weighs 1, `1` to `9` weigh that, and `#` is a wall.
    #[inline]
    pub fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '.' => Some(Self::OPEN),
            '#' => Some(Self::WALL),
            '1'..='9' => Some(Self(f64::from(symbol as u8 - b'0'))),
            _ => None,
        }
    }

    /// Whether this is a wall.
    #[inline]
    pub fn is_wall(self) -> bool {
        self.0 == WALL
    }
}

impl Default for Tile {
    fn default() -> Self {
        Self::OPEN
    }
}

impl Terrain for Tile {
    #[inline]
    fn weight(&self) -> f64 {
        self.0
    }
}
