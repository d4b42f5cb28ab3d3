use std::borrow::Cow;

use super::{Rule, Spot};
use crate::Rect;

/// A rule made of a closure, by [`cell`], [`step`] or [`toll`].
#[derive(Clone, Debug)]
pub struct FnRule<Q> {
    name: Cow<'static, str>,
    area: Rect,
    is_live: bool,
    question: Q,
}

impl<Q> FnRule<Q> {
    fn new(name: Cow<'static, str>, question: Q) -> Self {
        Self { name, area: Rect::EVERYWHERE, is_live: false, question }
    }

    /// Confines the rule to an [area](Rule::area).
    pub fn with_area(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    /// Makes the rule [live](Rule::is_live): on a finder, it is asked afresh for each request.
    pub fn live(self) -> Self {
        Self { is_live: true, ..self }
    }
}

impl<T, Q: Rule<T>> Rule<T> for FnRule<Q> {
    fn name(&self) -> &str {
        &self.name
    }

    fn allows_cell(&self, at: Spot<'_, T>) -> bool {
        self.question.allows_cell(at)
    }

    fn allows_step(&self, from: Spot<'_, T>, to: Spot<'_, T>) -> bool {
        self.question.allows_step(from, to)
    }

    fn toll(&self, at: Spot<'_, T>) -> f64 {
        self.question.toll(at)
    }

    fn area(&self) -> Rect {
        self.area
    }

    fn is_live(&self) -> bool {
        self.is_live
    }
}

/// Marks a closure as the answer to [`Rule::allows_cell`].
#[derive(Clone, Debug)]
pub struct OnCell<F>(F);

impl<T, F: Fn(Spot<'_, T>) -> bool + Send + Sync> Rule<T> for OnCell<F> {
    fn allows_cell(&self, at: Spot<'_, T>) -> bool {
        (self.0)(at)
    }
}

/// Marks a closure as the answer to [`Rule::allows_step`].
#[derive(Clone, Debug)]
pub struct OnStep<F>(F);

impl<T, F: Fn(Spot<'_, T>, Spot<'_, T>) -> bool + Send + Sync> Rule<T> for OnStep<F> {
    fn allows_step(&self, from: Spot<'_, T>, to: Spot<'_, T>) -> bool {
        (self.0)(from, to)
    }
}

/// Marks a closure as the answer to [`Rule::toll`].
#[derive(Clone, Debug)]
pub struct OnToll<F>(F);

impl<T, F: Fn(Spot<'_, T>) -> f64 + Send + Sync> Rule<T> for OnToll<F> {
    fn toll(&self, at: Spot<'_, T>) -> f64 {
        (self.0)(at)
    }
}

/// A rule that allows only the cells for which `allows` is true.
///
/// ```
/// use tilepath::{Finder, Grid, Request, rule};
///
/// let grid = Grid::from_rows(["...", "..."])?;
/// let fires = vec![tilepath::Cell::new(1, 0)];
/// let request = Request::new((0, 0), (1, 0)).with_rule(rule::cell("fire", |at| !fires.contains(&at.cell())));
/// let failure = Finder::new().solve(&grid, &request).unwrap_err();
/// assert_eq!(failure.to_string(), r#"the goal (1, 0) is blocked by the rule "fire""#);
/// # Ok::<(), tilepath::Error>(())
/// ```
pub fn cell<T, F: Fn(Spot<'_, T>) -> bool + Send + Sync>(
    name: impl Into<Cow<'static, str>>,
    allows: F,
) -> FnRule<OnCell<F>> {
    FnRule::new(name.into(), OnCell(allows))
}

/// A rule that allows only the steps for which `allows(from, to)` is true.
///
/// ```
/// use tilepath::{Finder, Grid, rule};
///
/// let grid = Grid::from_rows([".", "."])?;
/// let finder = Finder::new().with_rule(rule::step("no way back", |from, to| to.cell().y >= from.cell().y));
/// assert!(finder.find(&grid, (0, 1), (0, 0)).is_err());
/// # Ok::<(), tilepath::Error>(())
/// ```
pub fn step<T, F: Fn(Spot<'_, T>, Spot<'_, T>) -> bool + Send + Sync>(
    name: impl Into<Cow<'static, str>>,
    allows: F,
) -> FnRule<OnStep<F>> {
    FnRule::new(name.into(), OnStep(allows))
}

/// A rule that charges what `toll` says, zero or more, on entering a cell.
///
/// ```
/// use tilepath::{Finder, Grid, rule};
///
/// let grid = Grid::from_rows(["..."])?;
/// let finder = Finder::new().with_rule(rule::toll("bridge", |at| if at.cell().x == 1 { 5.0 } else { 0.0 }));
/// assert_eq!(finder.find(&grid, (0, 0), (2, 0))?.cost(), 7.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn toll<T, F: Fn(Spot<'_, T>) -> f64 + Send + Sync>(
    name: impl Into<Cow<'static, str>>,
    toll: F,
) -> FnRule<OnToll<F>> {
    FnRule::new(name.into(), OnToll(toll))
}
