//! Reading with no file system, and errors as data.

use tilepath_maps::{Choice, Error, Map, Reading, Scenario};

use crate::{layer, parse, picture, reading, tmx};

const VILLAGE: &str = include_str!("../../../../maps/village.tmx");
const TILES: &[u8] = include_bytes!("../../../../maps/village.tsx");
const MINE: &str = include_str!("../../../../maps/mine.ldtk");

fn village(source: &str, given: &[&str]) -> Result<Map, Error> {
    let siblings: Vec<_> = given.iter().map(|&name| (name, TILES)).collect();
    Map::parse_among(&VILLAGE.replace("village.tsx", source), &Reading::default(), &siblings)
}

fn options(choices: &[Choice]) -> Vec<String> {
    choices.iter().map(|choice| choice.reading.to_string()).collect()
}

#[test]
fn a_sibling_is_found_by_its_path_or_by_how_that_ends() {
    let wanted = picture(&Map::read(format!("{}/village.tmx", crate::MAPS)).unwrap());
    for (source, given, taken) in [
        ("../sets/a.tsx", &["a.tsx"][..], "a.tsx"),
        ("../sets/a.tsx", &["game/old/a.tsx", "game/sets/a.tsx"], "game/sets/a.tsx"),
        (r"x\..\a.tsx", &["old/a.tsx", "./a.tsx"], "./a.tsx"),
    ] {
        let map = village(source, given).unwrap();
        assert_eq!((picture(&map), map.files), (wanted.clone(), vec![taken.into()]));
    }
    for given in [&[][..], &["old/a.tsx"], &["x/sets/a.tsx", "y/sets/a.tsx"], &[""]] {
        assert_eq!(village("sets/a.tsx", given).unwrap_err().missing.as_deref(), Some("sets/a.tsx"));
    }
}

#[test]
fn one_sibling_does_not_stand_for_two_files() {
    let error = village(r#"x/a.tsx"/><tileset firstgid="99" source="y/a.tsx"#, &["a.tsx"]).unwrap_err();
    assert_eq!(error.missing.as_deref(), Some("y/a.tsx"));
}

#[test]
fn a_scenario_takes_its_map_from_memory() {
    let (scen, map) =
        (include_bytes!("../../../../maps/yard.scen"), include_bytes!("../../../../maps/yard.map"));
    assert_eq!(Scenario::parse_all(scen, &[("yard.map", map)]).unwrap()[0].queries().count(), 5);
    assert_eq!(Scenario::parse_all(scen, &[]).unwrap_err().missing.as_deref(), Some("yard.map"));
}

#[test]
fn each_choice_leads_to_a_map() {
    assert!(options(&parse(MINE, "").unwrap_err().choices).contains(&"--level Shaft".into()));
    for (text, given, first) in [
        (MINE, "level Shaft", "--walls value:1"),
        (&tmx("", &layer("Ground", "1,2,1,1,1,1")), "", "--walls layer:Ground"),
        ("P2 2 1 255 100 150", "", "--walls dark"),
        ("10,11\n10,10", "", "--walls value:10"),
    ] {
        let choices = parse(text, given).unwrap_err().choices;
        assert_eq!(options(&choices)[0], first);
        for choice in &choices {
            let map = Map::parse_with(text, &reading(given).and(&choice.reading)).unwrap();
            assert!(map.choices.starts_with(&choices), "{choice:?}");
        }
    }
}

#[test]
fn a_reading_is_json_in_the_words_of_its_options() {
    let json = r#"{"walls": ["value:1,3", "shapes"], "costs": "grey:2,1", "legend": "~=3,T=wall"}"#;
    let read: Reading = serde_json::from_str(json).unwrap();
    assert_eq!(read, reading("walls value:1,3; walls shapes; costs grey:2,1; legend ~=3,T=wall"));
    assert_eq!(serde_json::from_value::<Reading>(serde_json::to_value(&read).unwrap()).unwrap(), read);
}
