use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use tilepath::{Cell, Chokepoints, Effort, Engine, Field, NoPath, Path, Range, Shape};

use crate::Coordinates;

/// How a question came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// A start or a goal is off the grid.
    OutOfBounds,
    /// The start is a wall, or a rule refuses it.
    StartBlocked,
    /// There is a path, or a list of cells.
    Found,
    /// The limit on work or on cost ran out first.
    OverBudget,
    /// No goal can be reached, and the path leads as near to one as it can.
    Partial,
    /// The goal is a wall, or a rule refuses it.
    GoalBlocked,
    /// No route exists.
    Unreachable,
}

impl Status {
    /// The status of a failure. One that means bad input, or that only checking a path gives, has none.
    pub fn of(failure: &NoPath) -> Option<Self> {
        Some(match failure {
            NoPath::OutOfBounds { .. } => Self::OutOfBounds,
            NoPath::StartBlocked { .. } => Self::StartBlocked,
            NoPath::OverBudget { .. } => Self::OverBudget,
            NoPath::Partial(_) => Self::Partial,
            NoPath::GoalBlocked { .. } => Self::GoalBlocked,
            NoPath::Unreachable { .. } => Self::Unreachable,
            _ => return None,
        })
    }

    /// Its name in a scene, such as `start_blocked`.
    pub fn name(self) -> &'static str {
        ["out_of_bounds", "start_blocked", "found", "over_budget", "partial", "goal_blocked", "unreachable"]
            [self as usize]
    }
}

/// An answer in the form that scenes and the command give it. It displays as one line of JSON.
///
/// ```
/// use tilepath_maps::{Answer, Map};
///
/// let map = Map::parse(".#")?;
/// let answer = Answer::new(&map.finder.find(&map.grid, (0, 0), (1, 0)))?.on(map.grid.shape());
/// assert!(answer.to_string().starts_with(r#"{"status":"goal_blocked","rule":"wall","#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// How the question came out.
    pub status: Status,
    /// What blocks the start or the goal: a rule's name, or `wall`.
    pub rule: Option<String>,
    /// The path's cost.
    pub cost: Option<f64>,
    /// Whether the path is sure to be a cheapest one.
    pub cheapest: Option<bool>,
    /// Whether edits [hurried](Effort::is_hurried) the search.
    pub hurried: bool,
    /// The engine that ran, or `None` if no search was needed.
    pub engine: Option<Engine>,
    /// The search's [units of work](Effort::work).
    pub work: u64,
    /// Which of the goals the path reaches, counted from 0.
    pub goal_index: Option<usize>,
    /// Every cell of the path, which may be the one that comes closest.
    pub path: Option<Vec<Cell>>,
    /// The cells of a range or a field, with their costs, or the chokepoints; in the order of the tiles.
    pub cells: Option<Vec<(Cell, Option<f64>)>>,
    pub(crate) shape: Shape,
}

impl Answer {
    /// Describes the result of a search for a path. A failure that means bad input, such as a
    /// negative toll, is no answer, and comes back as the error. The same goes for the other constructors.
    pub fn new(result: &Result<Path, NoPath>) -> Result<Self, NoPath> {
        let found = |path: &Path| Self::bare(Status::Found, Some(path.effort())).with_path(path);
        result.as_ref().map(found).or_else(Self::of_failure)
    }

    /// Describes a range.
    pub fn of_range(result: &Result<Range, NoPath>) -> Result<Self, NoPath> {
        let found = |range: &Range| Self::of_cells(range.effort(), range.cells().map(priced));
        result.as_ref().map(found).or_else(Self::of_failure)
    }

    /// Describes a field.
    pub fn of_field<T>(result: &Result<Field<'_, T>, NoPath>) -> Result<Self, NoPath> {
        let found = |field: &Field<'_, T>| Self::of_cells(field.effort(), field.cells().map(priced));
        result.as_ref().map(found).or_else(Self::of_failure)
    }

    /// Describes chokepoints.
    pub fn of_chokepoints(result: &Result<Chokepoints, NoPath>) -> Result<Self, NoPath> {
        let found =
            |all: &Chokepoints| Self::of_cells(all.effort(), all.cells().iter().map(|&cell| (cell, None)));
        result.as_ref().map(found).or_else(Self::of_failure)
    }

    /// Tells the shape of the grid, so that voxels print with three numbers even on floor 0.
    pub fn on(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    fn of_failure(failure: &NoPath) -> Result<Self, NoPath> {
        let status = Status::of(failure).ok_or_else(|| failure.clone())?;
        let closest = match failure {
            NoPath::OverBudget { closest, .. } => closest.as_deref(),
            NoPath::Partial(path) => Some(&**path),
            _ => None,
        };
        let rule = failure.blocker().map(|by| by.name().to_owned());
        let answer = Self { rule, ..Self::bare(status, failure.effort()) };
        Ok(closest.into_iter().fold(answer, Self::with_path))
    }

    fn of_cells(effort: Effort, cells: impl Iterator<Item = (Cell, Option<f64>)>) -> Self {
        let mut cells: Vec<_> = cells.collect();
        cells.sort_unstable_by_key(|(cell, _)| (cell.z, cell.y, cell.x));
        Self { cells: Some(cells), ..Self::bare(Status::Found, Some(effort)) }
    }

    fn with_path(self, path: &Path) -> Self {
        Self {
            cost: Some(path.cost()),
            cheapest: Some(path.is_cheapest()),
            goal_index: path.goal_index(),
            path: Some(path.cells().collect()),
            ..self
        }
    }

    fn bare(status: Status, effort: Option<Effort>) -> Self {
        Self {
            status,
            rule: None,
            cost: None,
            cheapest: None,
            hurried: effort.is_some_and(|effort| effort.is_hurried),
            engine: effort.map(|effort| effort.engine),
            work: effort.map_or(0, |effort| effort.work),
            goal_index: None,
            path: None,
            cells: None,
            shape: Shape::Square,
        }
    }

    pub(crate) fn spelled(&self, cells: &[Cell]) -> Vec<Coordinates> {
        cells.iter().map(|&cell| Coordinates::new(cell, self.shape)).collect()
    }
}

fn priced((cell, cost): (Cell, f64)) -> (Cell, Option<f64>) {
    (cell, Some(cost))
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        fn optional<M: SerializeMap>(
            map: &mut M,
            key: &str,
            value: Option<impl Serialize>,
        ) -> Result<(), M::Error> {
            value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
        }
        let spelled = |&(cell, cost): &(Cell, _)| Coordinates::new(cell, self.shape).with_cost(cost);
        let cells = self.cells.as_ref().map(|cells| cells.iter().map(spelled).collect::<Vec<_>>());

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", &self.status)?;
        optional(&mut map, "rule", self.rule.as_ref())?;
        optional(&mut map, "cost", self.cost)?;
        optional(&mut map, "cheapest", self.cheapest)?;
        optional(&mut map, "hurried", self.hurried.then_some(true))?;
        map.serialize_entry("engine", &self.engine)?;
        map.serialize_entry("work", &self.work)?;
        optional(&mut map, "goal_index", self.goal_index)?;
        optional(&mut map, "path", self.path.as_ref().map(|path| self.spelled(path)))?;
        optional(&mut map, "cells", cells)?;
        map.end()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
