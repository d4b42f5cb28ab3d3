//! Scenes: a map, a mover, and a script of questions and edits.

mod expect;
mod load;
mod schema;
mod source;

use std::path::Path;

use tilepath::{Cell, Engine, Request, Tile};

use crate::{Answer, Error, Map, MapTile, text};
use expect::Expect;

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
}

#[derive(Debug)]
enum Step {
    Find { line: usize, request: Request<'static, MapTile>, expect: Expect },
    SetTile(Cell, Tile),
    SetLayer(Cell, usize, f64),
    Prepare,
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

    /// Reads text as [`read_all`](Self::read_all) does a file.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Error> {
        let source = source::Source::new(text);
        let scenes: Vec<Self> =
            source.values().map(|value| load::scene(&source, value?)).collect::<Result<_, _>>()?;
        if scenes.is_empty() { Err(Error::new("the file holds no scene")) } else { Ok(scenes) }
    }

    /// How many of the steps are questions.
    pub fn question_count(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Find { .. })).count()
    }

    /// Takes the steps in order, and gives each question's outcome. With no `engine`, the finder chooses.
    pub fn play(self, engine: Option<Engine>) -> impl Iterator<Item = Result<Outcome, Error>> {
        let Map { mut grid, finder, .. } = self.map;
        self.steps.into_iter().filter_map(move |step| {
            match step {
                Step::SetTile(at, tile) => grid.get_mut(at)?.tile = tile,
                Step::SetLayer(at, layer, value) => *grid.get_mut(at)?.layers.get_mut(layer)? = value,
                Step::Prepare => finder.warm_up(&grid),
                Step::Find { line, request, expect } => {
                    let answer = Answer::new(&finder.solve(&grid, &request.engine(engine)));
                    let outcome =
                        answer.map(|answer| Outcome { mismatches: expect.mismatches(&answer), answer, line });
                    return Some(outcome.map_err(|cause| Error::at(line, cause)));
                }
            }
            None
        })
    }
}
