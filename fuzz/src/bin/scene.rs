//! Scenes, which are read and then played.
#![no_main]

use tilepath_maps::Scene;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for scene in Scene::parse_all(text).unwrap_or_default() {
        scene.play(None).flatten().for_each(|outcome| _ = outcome.answer.to_string());
    }
});
