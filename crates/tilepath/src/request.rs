use std::fmt;

use crate::rule::{Chain, Trip};
use crate::{Cell, Engine, Error, Estimate, Rule, RuleId, Tile};

/// A start, a goal, options, and rules that bind this request only.
///
/// Its rules may borrow game state for the lifetime `'a`.
///
/// ```
/// use tilepath::{Finder, Grid, Request, rule::Avoid};
///
/// let grid = Grid::from_rows(["...#", "...."])?;
/// let to_the_chair = Request::new((0, 0), (3, 0)).allow_blocked_goal().with_rule(Avoid::new((1, 0), 0));
/// let path = Finder::new().solve(&grid, &to_the_chair)?;
/// assert_eq!(path.waypoints(), [(0, 0), (0, 1), (2, 1), (3, 0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Request<'a, T = Tile> {
    pub(crate) trip: Trip,
    pub(crate) allowances: Allowances,
    pub(crate) engine: Option<Engine>,
    pub(crate) estimate: Estimate,
    pub(crate) rules: Chain<'a, T>,
}

/// Which ends of a path may be blocked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Allowances {
    pub blocked_start: bool,
    pub blocked_goal: bool,
}

impl<'a, T> Request<'a, T> {
    /// A request for the cheapest path from `start` to `goal`.
    pub fn new(start: impl Into<Cell>, goal: impl Into<Cell>) -> Self {
        Self {
            trip: Trip { start: start.into(), goal: goal.into() },
            allowances: Allowances::default(),
            engine: None,
            estimate: Estimate::Auto,
            rules: Chain::new(),
        }
    }

    /// Where the mover starts.
    pub fn start(&self) -> Cell {
        self.trip.start
    }

    /// Where the mover is going.
    pub fn goal(&self) -> Cell {
        self.trip.goal
    }

    /// Lets the mover step out of a start that is a wall or that a rule refuses. Step rules still bind.
    pub fn allow_blocked_start(mut self) -> Self {
        self.allowances.blocked_start = true;
        self
    }

    /// Lets the last step enter a goal that is a wall, such as a chair, at weight 1. Rules still bind there.
    pub fn allow_blocked_goal(mut self) -> Self {
        self.allowances.blocked_goal = true;
        self
    }

    /// Asks for one engine, in place of the finder's choice (`None`). The cost is the same under each.
    pub fn engine(self, engine: impl Into<Option<Engine>>) -> Self {
        Self { engine: engine.into(), ..self }
    }

    /// Guides the search by another [`Estimate`].
    pub fn estimate(self, estimate: Estimate) -> Self {
        Self { estimate, ..self }
    }

    /// Adds a rule, which runs after the finder's and after those added before.
    pub fn with_rule(mut self, rule: impl Rule<T> + 'a) -> Self {
        self.add_rule(rule);
        self
    }

    /// Adds a rule, and returns the id by which to replace or remove it.
    pub fn add_rule(&mut self, rule: impl Rule<T> + 'a) -> RuleId {
        self.rules.add(rule).id
    }

    /// Puts `rule` in another's place, under the same id.
    pub fn replace_rule(&mut self, id: RuleId, rule: impl Rule<T> + 'a) -> Result<(), Error> {
        self.remove_rule(id)?;
        self.rules.insert(id, rule);
        Ok(())
    }

    /// Takes a rule away.
    pub fn remove_rule(&mut self, id: RuleId) -> Result<(), Error> {
        self.rules.remove(id).map(drop)
    }
}

impl<T> fmt::Debug for Request<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Request")
            .field("trip", &self.trip)
            .field("allowances", &self.allowances)
            .field("engine", &self.engine)
            .field("estimate", &self.estimate)
            .field("rules", &self.rules)
            .finish()
    }
}
