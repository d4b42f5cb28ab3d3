//! Plays every file under `scenes/` with each engine.

use std::path::{Path, PathBuf};

use tilepath::Engine;
use tilepath_maps::Scene;

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() {
        path.read_dir().unwrap().flat_map(|entry| files_under(entry.unwrap().path())).collect()
    } else {
        vec![path]
    }
}

#[test]
fn every_scene_gets_the_answers_that_it_expects() {
    let files = files_under(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes"));
    assert!(!files.is_empty(), "there are no scenes");
    for file in &files {
        for engine in [None, Some(Engine::AStar), Some(Engine::Jump)] {
            let scenes = Scene::read_all(file).unwrap_or_else(|error| panic!("{error}"));
            let outcomes: Vec<_> = scenes.into_iter().flat_map(|scene| scene.play(engine)).collect();
            assert!(!outcomes.is_empty(), "{file:?} asks no question");
            for outcome in outcomes {
                let outcome = outcome.unwrap_or_else(|error| panic!("{}", error.in_file(file)));
                assert_eq!(outcome.mismatches, [""; 0], "{file:?}, line {}, engine {engine:?}", outcome.line);
            }
        }
    }
}
