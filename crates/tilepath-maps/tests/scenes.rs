//! Plays every file under `scenes/` with each engine, at once and in slices.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use tilepath::Engine;
use tilepath_maps::{Outcome, Scene};

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() {
        path.read_dir().unwrap().flat_map(|entry| files_under(entry.unwrap().path())).collect()
    } else {
        vec![path]
    }
}

fn play(file: &Path, engine: Option<Engine>, slice: Option<NonZeroU64>) -> Vec<Outcome> {
    let scenes = Scene::read_all(file).unwrap_or_else(|error| panic!("{error}"));
    let outcomes = scenes.into_iter().flat_map(|scene| scene.play_sliced(engine, slice));
    outcomes.map(|outcome| outcome.unwrap_or_else(|error| panic!("{}", error.in_file(file)))).collect()
}

#[test]
fn every_scene_gets_the_answers_that_it_expects_and_the_same_cells_in_slices() {
    let files = files_under(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes"));
    assert!(!files.is_empty(), "there are no scenes");
    for file in &files {
        for engine in [None, Some(Engine::AStar), Some(Engine::Jump)] {
            let blocking = play(file, engine, None);
            assert!(!blocking.is_empty(), "{file:?} asks no question");
            for slice in [None, NonZeroU64::new(1), NonZeroU64::new(1000)] {
                let outcomes = play(file, engine, slice);
                assert_eq!(outcomes.len(), blocking.len());
                for (Outcome { answer, mismatches, line, .. }, blocking) in outcomes.iter().zip(&blocking) {
                    let place = format!("{file:?}, line {line}, engine {engine:?}, slice {slice:?}");
                    assert_eq!(*mismatches, [""; 0], "{place}");
                    assert_eq!(answer.path, blocking.answer.path, "{place}");
                    assert_eq!(answer.cells, blocking.answer.cells, "{place}");
                }
            }
        }
    }
}
