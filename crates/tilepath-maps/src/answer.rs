use std::fmt;

use serde::{Deserialize, Serialize};
use tilepath::{Cell, Engine, NoPath, Path};

/// How a question came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// The start or the goal is off the grid.
    OutOfBounds,
    /// The start is a wall, or a rule refuses it.
    StartBlocked,
    /// There is a path.
    Found,
    /// The goal is a wall, or a rule refuses it.
    GoalBlocked,
    /// No route exists.
    Unreachable,
}

/// An answer in the form that scenes and the command give it. It displays as one line of JSON.
///
/// ```
/// use tilepath_maps::{Answer, Map};
///
/// let map = Map::parse(".#")?;
/// let answer = Answer::new(&map.finder.find(&map.grid, (0, 0), (1, 0)))?;
/// assert!(answer.to_string().starts_with(r#"{"status":"goal_blocked","rule":"wall","#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// How the question came out.
    pub status: Status,
    /// What blocks the start or the goal: a rule's name, or `wall`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The path's cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// Whether the path is sure to be a cheapest one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cheapest: Option<bool>,
    /// The engine that ran, or `None` if no search was needed.
    pub engine: Option<Engine>,
    /// The search's [units of work](tilepath::Effort::work).
    pub work: u64,
    /// Every cell of the path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<Cell>>,
}

impl Answer {
    /// Describes a finder's result. A failure that means bad input, such as a negative toll, is no
    /// answer, and comes back as the error.
    pub fn new(result: &Result<Path, NoPath>) -> Result<Self, NoPath> {
        let (status, effort) = match result {
            Ok(path) => (Status::Found, Some(path.effort())),
            Err(NoPath::Unreachable { effort }) => (Status::Unreachable, Some(*effort)),
            Err(NoPath::OutOfBounds { .. }) => (Status::OutOfBounds, None),
            Err(NoPath::StartBlocked { .. }) => (Status::StartBlocked, None),
            Err(NoPath::GoalBlocked { .. }) => (Status::GoalBlocked, None),
            Err(bad_input) => return Err(bad_input.clone()),
        };
        let path = result.as_ref().ok();
        Ok(Self {
            status,
            rule: result.as_ref().err().and_then(NoPath::blocker).map(|by| by.name().to_owned()),
            cost: path.map(Path::cost),
            cheapest: path.map(Path::is_cheapest),
            engine: effort.map(|effort| effort.engine),
            work: effort.map_or(0, |effort| effort.work),
            path: path.map(|path| path.cells().collect()),
        })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
