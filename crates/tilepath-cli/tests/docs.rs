//! Runs the examples in the README and under `docs/`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use tilepath_maps::Scene;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn pages() -> Vec<PathBuf> {
    let root = Path::new(ROOT);
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([root.join("README.md")]);
    pages.filter(|page| page.is_file() && page.extension() == Some("md".as_ref())).collect()
}

/// The text of each fenced block in this language, with its page.
fn blocks(language: &str) -> Vec<(PathBuf, String)> {
    let mut blocks = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let fenced = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        let wanted = fenced.filter(|(label, _)| label.trim() == language);
        blocks.extend(wanted.map(|(_, block)| (page.clone(), block.to_owned())));
    }
    assert!(!blocks.is_empty(), "no page has a {language} block");
    blocks
}

/// `TRYCMD=overwrite` writes the real output into the pages.
#[test]
fn commands_print_what_the_pages_show() {
    // trycmd would pass over a program that it doesn't know.
    for (page, block) in blocks("console") {
        let stranger = block.lines().find(|line| line.starts_with("$ ") && !line.starts_with("$ tilepath "));
        assert_eq!(stranger, None, "{page:?}: put other programs in an sh block");
    }
    env::set_current_dir(ROOT).unwrap();
    let cases = trycmd::TestCases::new();
    cases.register_bin("tilepath", Path::new(env!("CARGO_BIN_EXE_tilepath")));
    for page in pages() {
        cases.case(page);
    }
    cases.run();
}

#[test]
fn scenes_get_the_answers_that_they_expect() {
    for (page, block) in blocks("json") {
        let scenes = Scene::parse_all(&block).unwrap_or_else(|error| panic!("{page:?}, in a block: {error}"));
        for outcome in scenes.into_iter().flat_map(|scene| scene.play(None)) {
            assert_eq!(outcome.unwrap().mismatches, [""; 0], "{page:?}");
        }
    }
}
