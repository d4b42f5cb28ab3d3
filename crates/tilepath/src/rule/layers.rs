//! The built-in rules that read one number from each tile.

use super::{Rule, Spot};

/// Whether `a + b <= limit`, give or take rounding: 0.1 + 0.2 fits a limit of 0.3. NaN never fits.
#[inline]
fn fits(a: f64, b: f64, limit: f64) -> bool {
    a + b <= limit + 2.0 * f64::EPSILON * a.abs().max(b.abs()).min(f64::MAX)
}

/// Limits how high a mover may be, and how far it may climb or drop in one step. Its name is `height`.
///
/// ```
/// use tilepath::{Finder, Grid, rule::Height};
///
/// let heights = Grid::from_slice(3, 1, &[0_u8, 1, 4])?;
/// let finder = Finder::reading(|_| 1.0).with_rule(Height::new(|&tile: &u8| tile).max_climb(1));
/// assert!(finder.find(&heights, (0, 0), (2, 0)).is_err());
/// assert!(finder.find(&heights, (2, 0), (0, 0)).is_ok());
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Height<F> {
    height: F,
    min: f64,
    max: f64,
    max_climb: f64,
    max_drop: f64,
}

impl<F> Height<F> {
    /// Reads each tile's height with `height`. It limits nothing until you add a limit.
    pub fn new<T, N: Into<f64>>(height: F) -> Self
    where
        F: Fn(&T) -> N,
    {
        let any = f64::INFINITY;
        Self { height, min: -any, max: any, max_climb: any, max_drop: any }
    }

    /// Refuses cells below this height.
    pub fn min(self, height: impl Into<f64>) -> Self {
        Self { min: height.into(), ..self }
    }

    /// Refuses cells above this height.
    pub fn max(self, height: impl Into<f64>) -> Self {
        Self { max: height.into(), ..self }
    }

    /// Refuses steps that rise by more than this.
    pub fn max_climb(self, rise: impl Into<f64>) -> Self {
        Self { max_climb: rise.into(), ..self }
    }

    /// Refuses steps that fall by more than this.
    pub fn max_drop(self, fall: impl Into<f64>) -> Self {
        Self { max_drop: fall.into(), ..self }
    }
}

impl<T, N: Into<f64>, F: Fn(&T) -> N + Send + Sync> Rule<T> for Height<F> {
    fn name(&self) -> &str {
        "height"
    }

    fn allows_cell(&self, at: Spot<'_, T>) -> bool {
        (self.min..=self.max).contains(&(self.height)(at.tile()).into())
    }

    fn allows_step(&self, from: Spot<'_, T>, to: Spot<'_, T>) -> bool {
        let (from, to) = ((self.height)(from.tile()).into(), (self.height)(to.tile()).into());
        fits(to, -from, self.max_climb) && fits(from, -to, self.max_drop)
    }
}

/// Refuses cells that have no room for the mover, except those that it starts on. Its name is
/// `occupancy`, and it is [live](Rule::is_live).
///
/// ```
/// use tilepath::{Finder, Grid, rule::Occupancy};
///
/// let units = Grid::from_slice(3, 2, &[1_u8, 1, 0, 0, 0, 0])?;
/// let finder = Finder::reading(|_| 1.0).with_rule(Occupancy::new(|&tile: &u8| tile, 1));
/// assert_eq!(finder.find(&units, (0, 0), (2, 0))?.cost(), 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Occupancy<F> {
    occupancy: F,
    capacity: f64,
    weight: f64,
}

impl<F> Occupancy<F> {
    /// Reads how full each tile is with `occupancy`; a tile holds `capacity` at most.
    pub fn new<T, N: Into<f64>>(occupancy: F, capacity: impl Into<f64>) -> Self
    where
        F: Fn(&T) -> N,
    {
        Self { occupancy, capacity: capacity.into(), weight: 1.0 }
    }

    /// How much room the mover takes. The default is 1.
    pub fn weight(self, weight: impl Into<f64>) -> Self {
        Self { weight: weight.into(), ..self }
    }
}

impl<T, N: Into<f64>, F: Fn(&T) -> N + Send + Sync> Rule<T> for Occupancy<F> {
    fn name(&self) -> &str {
        "occupancy"
    }

    fn allows_cell(&self, at: Spot<'_, T>) -> bool {
        fits((self.occupancy)(at.tile()).into(), self.weight, self.capacity) || at.is_start()
    }

    fn is_live(&self) -> bool {
        true
    }
}

/// Charges a number read from each tile, zero or more, on entering it. Its name is `toll`.
///
/// ```
/// use tilepath::{Finder, Grid, rule::Toll};
///
/// let danger = Grid::from_slice(3, 1, &[9.0, 0.5, 0.0])?;
/// let finder = Finder::reading(|_| 1.0).with_rule(Toll::new(|&tile: &f64| tile));
/// assert_eq!(finder.find(&danger, (0, 0), (2, 0))?.cost(), 2.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Toll<F>(F);

impl<F> Toll<F> {
    /// Reads each tile's toll with `toll`.
    pub fn new<T, N: Into<f64>>(toll: F) -> Self
    where
        F: Fn(&T) -> N,
    {
        Self(toll)
    }
}

impl<T, N: Into<f64>, F: Fn(&T) -> N + Send + Sync> Rule<T> for Toll<F> {
    fn name(&self) -> &str {
        "toll"
    }

    fn toll(&self, at: Spot<'_, T>) -> f64 {
        (self.0)(at.tile()).into()
    }
}
