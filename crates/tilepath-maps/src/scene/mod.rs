//! Scenes: a map, a mover, and a script of questions and edits.

mod expect;
mod grid;
mod load;
mod play;
mod rules;
mod schema;
mod source;
mod steps;
mod write;

use std::num::NonZeroU64;
use std::path::Path;

use serde_json::value::RawValue;
use serde_json::{Value, json};
use tilepath::{Engine, Terrain};

use crate::{Answer, Coordinates, Error, Map, text};
use play::Step;
pub use rules::{BuiltIn, layer_index};
pub(crate) use source::json_error;
pub use write::Draft;

/// A map, a mover, and a script of questions and edits, read from JSON.
///
/// ```
/// use tilepath_maps::{Scene, Status};
///
/// let text = r#"{"grid": {"rows": ["..."]}, "steps": [
///     {"set": {"at": [1, 0], "tile": "5"}},
///     {"find": {"from": [0, 0], "to": [2, 0]}, "expect": {"cost": 6}}
/// ]}"#;
/// for outcome in Scene::parse_all(text)?.remove(0).play(None) {
///     let outcome = outcome?;
///     assert_eq!((outcome.answer.status, outcome.mismatches.len()), (Status::Found, 0));
/// }
/// # Ok::<(), tilepath_maps::Error>(())
/// ```
#[derive(Debug)]
pub struct Scene {
    /// The map and the mover, before any step.
    pub map: Map,
    steps: Vec<Step>,
    /// The steps as the file spells them.
    script: Vec<Box<RawValue>>,
}

/// A question's answer, and how it differs from what the scene expects.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The answer.
    pub answer: Answer,
    /// One sentence for each expected value that the answer doesn't have.
    pub mismatches: Vec<String>,
    /// The line on which the question starts.
    pub line: usize,
}

impl Scene {
    /// Reads and checks all the scenes in a file. There is at least one.
    pub fn read_all(file: impl AsRef<Path>) -> Result<Vec<Self>, Error> {
        text::read(file.as_ref(), Self::parse_all)
    }

    /// Reads a file's content as [`read_all`](Self::read_all) does the file.
    pub fn parse_all(content: &(impl AsRef<[u8]> + ?Sized)) -> Result<Vec<Self>, Error> {
        let text = text::decode(content.as_ref())?;
        let source = source::Source::new(&text);
        let scenes: Vec<Self> =
            source.values().map(|value| load::scene(&source, value?)).collect::<Result<_, _>>()?;
        if scenes.is_empty() { Err(Error::new("the file holds no scene")) } else { Ok(scenes) }
    }

    /// How many of the steps are questions.
    pub fn question_count(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Ask(_))).count()
    }

    /// The steps as the file spells them, but for one thing: with no legend to go by, a `set` has a
    /// `weight`, which is null for a wall, in place of its `tile`.
    pub fn steps(&self) -> impl Iterator<Item = Value> {
        self.steps.iter().zip(&self.script).map(|(step, raw)| match *step {
            Step::SetTile(at, tile) => {
                json!({"set": {"at": Coordinates::new(at, self.map.grid.shape()), "weight": tile.weight()}})
            }
            _ => json!(raw),
        })
    }

    /// Takes the steps in order, and gives each question's outcome. With no `engine`, the finder chooses.
    pub fn play(self, engine: Option<Engine>) -> impl Iterator<Item = Result<Outcome, Error>> {
        self.play_sliced(engine, None)
    }

    /// As [`play`](Self::play), but with a `slice` each question is answered as in a game's loop, that
    /// many [units of work](tilepath::Effort::work) a tick.
    pub fn play_sliced(
        self,
        engine: Option<Engine>,
        slice: Option<NonZeroU64>,
    ) -> impl Iterator<Item = Result<Outcome, Error>> {
        let mut map = self.map;
        self.steps.into_iter().filter_map(move |step| step.take(&mut map, engine, slice))
    }
}
