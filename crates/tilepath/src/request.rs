use std::fmt;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::rule::Chain;
use crate::{Cell, Engine, Error, Estimate, Rule, RuleId, Spot, Tile};

/// A list of cells that takes no allocation for one.
pub(crate) type Cells = SmallVec<[Cell; 1]>;

/// A test for goals.
pub(crate) type Test<'a, T> = dyn Fn(Spot<'_, T>) -> bool + Send + Sync + 'a;

/// A start, a goal, options, and rules that bind this request only.
///
/// Its rules may borrow game state for the lifetime `'a`. A clone shares them.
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
    pub(crate) options: Options,
    pub(crate) test: Option<Arc<Test<'a, T>>>,
    pub(crate) rules: Chain<'a, T>,
}

/// The ends of a request, as a [live rule](Rule::is_live) sees them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trip {
    pub(crate) starts: Cells,
    pub(crate) goals: Cells,
}

impl Trip {
    /// Where the mover starts: one cell for a path or a range, none for a field, any number for chokepoints.
    pub fn starts(&self) -> &[Cell] {
        &self.starts
    }

    /// The goals that the request names.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }
}

/// All of a request that doesn't depend on the type of the tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Options {
    pub blocked_start: bool,
    pub blocked_goal: bool,
    pub has_test: bool,
    pub within: u32,
    pub in_sight: bool,
    pub closest: bool,
    pub turn_cost: f64,
    pub facing: Option<Cell>,
    pub max_work: u64,
    pub max_cost: f64,
    pub priority: i32,
    pub engine: Option<Engine>,
    pub estimate: Estimate,
}

impl Options {
    pub const DEFAULT: Self = Self {
        blocked_start: false,
        blocked_goal: false,
        has_test: false,
        within: 0,
        in_sight: false,
        closest: false,
        turn_cost: 0.0,
        facing: None,
        max_work: u64::MAX,
        max_cost: f64::INFINITY,
        priority: 0,
        engine: None,
        estimate: Estimate::Auto,
    };
}

fn collect(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Cells {
    cells.into_iter().map(Into::into).collect::<Vec<_>>().into()
}

impl<'a, T> Request<'a, T> {
    /// A request for the cheapest path from `start` to `goal`.
    pub fn new(start: impl Into<Cell>, goal: impl Into<Cell>) -> Self {
        Self::of(smallvec![start.into()], smallvec![goal.into()])
    }

    /// A request for the path to the cheapest of many goals. [`Path::goal_index`](crate::Path::goal_index)
    /// says which that is.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Request};
    ///
    /// let grid = Grid::from_rows([".9...."])?;
    /// let path = Finder::new().solve(&grid, &Request::to_any((2, 0), [(0, 0), (5, 0)]))?;
    /// assert_eq!((path.goal_index(), path.cost()), (Some(1), 3.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_any(start: impl Into<Cell>, goals: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self::of(smallvec![start.into()], collect(goals))
    }

    /// A request for the path to the cheapest cell that passes a test.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Request};
    ///
    /// let grid = Grid::from_rows_with(["o..o.."], Some)?;
    /// let to_ore = Request::to_where((2, 0), |at| *at.tile() == 'o');
    /// assert_eq!(Finder::reading(|_| 1.0).solve(&grid, &to_ore)?.goal(), (3, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_where(start: impl Into<Cell>, test: impl Fn(Spot<'_, T>) -> bool + Send + Sync + 'a) -> Self {
        Self {
            trip: Trip { starts: smallvec![start.into()], goals: Cells::new() },
            ..Self::field_where(test)
        }
    }

    /// A request for the [`Range`](crate::Range) of a mover that can spend `budget`.
    pub fn range(start: impl Into<Cell>, budget: f64) -> Self {
        Self::of(smallvec![start.into()], Cells::new()).max_cost(budget)
    }

    /// A request for a [`Field`](crate::Field) that leads to the cheapest of these goals.
    pub fn field(goals: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self::of(Cells::new(), collect(goals))
    }

    /// A request for a [`Field`](crate::Field) that leads to the cheapest cell that passes a test.
    pub fn field_where(test: impl Fn(Spot<'_, T>) -> bool + Send + Sync + 'a) -> Self {
        let options = Options { has_test: true, ..Options::DEFAULT };
        Self { trip: Trip::default(), options, test: Some(Arc::new(test)), rules: Chain::new() }
    }

    /// A request about the routes from many starts to many goals, for
    /// [`Finder::chokepoints`](crate::Finder::chokepoints) and [`Finder::cut_off`](crate::Finder::cut_off).
    pub fn between(
        starts: impl IntoIterator<Item = impl Into<Cell>>,
        goals: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Self {
        Self::of(collect(starts), collect(goals))
    }

    #[inline]
    pub(crate) fn of(starts: Cells, goals: Cells) -> Self {
        Self { trip: Trip { starts, goals }, options: Options::DEFAULT, test: None, rules: Chain::new() }
    }

    /// The starts and the goals.
    pub fn trip(&self) -> &Trip {
        &self.trip
    }

    /// Lets the mover step out of a start that is a wall or that a rule refuses. Step rules still bind.
    pub fn allow_blocked_start(mut self) -> Self {
        self.options.blocked_start = true;
        self
    }

    /// Lets the last step enter a named goal that is a wall, such as a chair, at weight 1. Rules still bind there.
    pub fn allow_blocked_goal(mut self) -> Self {
        self.options.blocked_goal = true;
        self
    }

    /// Counts as a goal every cell that is this many steps or fewer from a named one, on an empty grid.
    pub fn within(mut self, steps: u32) -> Self {
        self.options.within = steps;
        self
    }

    /// Counts a cell [`within`](Self::within) reach of a goal only if it also [sees](crate::Finder::sees) that goal.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Request};
    ///
    /// let grid = Grid::from_rows([".#.", "...", "..."])?;
    /// let to_shoot = Request::new((0, 0), (2, 0)).within(2).in_sight();
    /// assert_eq!(Finder::new().solve(&grid, &to_shoot)?.goal(), (1, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn in_sight(mut self) -> Self {
        self.options.in_sight = true;
        self
    }

    /// If no goal can be reached, gives the path to the cell nearest to one, as [`NoPath::Partial`](crate::NoPath::Partial).
    ///
    /// ```
    /// use tilepath::{Finder, Grid, NoPath, Request};
    ///
    /// let grid = Grid::from_rows(["...#."])?;
    /// let path = Finder::new().solve(&grid, &Request::new((0, 0), (4, 0)).closest()).or_else(NoPath::into_closest)?;
    /// assert_eq!(path.goal(), (2, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn closest(mut self) -> Self {
        self.options.closest = true;
        self
    }

    /// Adds this cost at each change of direction. A link, and the step after one, pay none. Nor does
    /// the first step, unless the mover is [`facing`](Self::facing) some other way.
    pub fn turn_cost(mut self, cost: f64) -> Self {
        self.options.turn_cost = cost;
        self
    }

    /// Turns the mover, at its start, toward an adjacent cell. It matters only with a [`turn_cost`](Self::turn_cost).
    pub fn facing(mut self, cell: impl Into<Cell>) -> Self {
        self.options.facing = Some(cell.into());
        self
    }

    /// Gives up, as [`NoPath::OverBudget`](crate::NoPath::OverBudget), after this many [units of work](crate::Effort::work).
    pub fn max_work(mut self, work: u64) -> Self {
        self.options.max_work = work;
        self
    }

    /// Looks only for paths that cost this much or less. If the limit cuts the search short, the answer is
    /// [`NoPath::OverBudget`](crate::NoPath::OverBudget).
    pub fn max_cost(mut self, cost: f64) -> Self {
        self.options.max_cost = cost;
        self
    }

    /// In a [`Queue`](crate::Queue), a higher priority goes first. The default is 0.
    pub fn priority(mut self, priority: i32) -> Self {
        self.options.priority = priority;
        self
    }

    /// Asks for one engine, in place of the finder's choice (`None`). The cost is the same under each.
    /// Where jumping is not possible, A* runs; [`Effort::engine`](crate::Effort::engine) says which did.
    pub fn engine(mut self, engine: impl Into<Option<Engine>>) -> Self {
        self.options.engine = engine.into();
        self
    }

    /// Guides the search by another [`Estimate`].
    pub fn estimate(mut self, estimate: Estimate) -> Self {
        self.options.estimate = estimate;
        self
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

    /// The request's own rules, in order.
    pub fn rules(&self) -> impl Iterator<Item = (RuleId, &dyn Rule<T>)> {
        self.rules.all().map(|link| (link.id, &*link.rule as &dyn Rule<T>))
    }

    /// Takes a rule away.
    pub fn remove_rule(&mut self, id: RuleId) -> Result<(), Error> {
        self.rules.remove(id).map(drop)
    }
}

impl<T> Clone for Request<'_, T> {
    fn clone(&self) -> Self {
        Self {
            trip: self.trip.clone(),
            options: self.options,
            test: self.test.clone(),
            rules: self.rules.clone(),
        }
    }
}

impl<T> fmt::Debug for Request<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { trip, options, rules, .. } = self;
        f.debug_struct("Request").field("trip", trip).field("options", options).field("rules", rules).finish()
    }
}
