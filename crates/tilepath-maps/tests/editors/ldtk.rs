use std::fs;

use serde_json::{Value, json};
use tilepath_maps::Map;

use crate::{check, parse, picture, reading};

const MINE: &str = include_str!("../../../../maps/mine.ldtk");

#[test]
fn an_int_grid_is_read_by_number_or_by_name() {
    for (options, wanted) in [
        ("", "!pass --level with one of: Shaft, Pit"),
        ("level Cave", r#"!no level "Cave""#),
        ("level Shaft", "!--walls value:N,N (Terrain holds 1 rock, 2 ladder)"),
        ("level Shaft; walls value:1", "...../###.#/....."),
        ("level Shaft; walls layer:Terrain", "...../#####/....."),
        ("level Shaft; walls layer:Entities", "#..../...../#...#"),
        ("level Shaft; legend rock=wall,ladder=3", "...../###3#/....."),
        ("level pit; walls value:0", ".#."),
    ] {
        check(MINE, options, wanted);
    }
    let walled = MINE.replace("rock", "walls");
    check(&walled, "level Pit", "#.#");
    check(&walled, "level Shaft", "!not evident");
    check(&walled, "level Shaft; legend ladder=2", "...../###2#/.....");
    check(MINE.replace("[1,0,1]", "[1,0]"), "level Pit", r#"!Pit, the layer "Terrain": 3×1 takes 3 values"#);
    check(MINE.replace(r#""__cWid": 3"#, r#""__cWid": 3000000"#), "level Pit", "!past the limit");
}

#[test]
fn an_entity_is_in_the_cell_that_the_editor_shows() {
    let map = parse(MINE, "level Shaft; walls value:1").unwrap();
    let cells = |name| map.places_called(name).iter().map(|place| place.cell).collect::<Vec<_>>();
    assert_eq!(cells("Miner"), [(0, 0)]);
    assert_eq!(cells("Gold"), [(0, 2), (4, 2)]);
}

#[test]
fn the_finest_layer_that_matters_sets_the_grid() {
    let grid = |name, size, width, height, values: &[u32]| {
        json!({"__identifier": name, "__type": "IntGrid", "__gridSize": size, "__cWid": width, "__cHei": height,
            "intGridCsv": values})
    };
    let layers = [grid("Big", 16, 2, 1, &[1, 0]), grid("Small", 8, 4, 2, &[0, 0, 0, 1, 0, 0, 0, 0])];
    let level = json!({"layerInstances": layers}).to_string();
    check(&level, "walls layer:Big", "#.");
    check(&level, "walls layer:Big; walls layer:Small", "##.#/##..");
    check(&level, "walls value:1", "!add one of --layer Small, --layer Big");
    check(&level, "walls value:1; layer Small", "...#/....");
}

#[test]
fn levels_may_lie_in_worlds_and_in_files_of_their_own() {
    let (folder, mine) = (tempfile::tempdir().unwrap(), serde_json::from_str::<Value>(MINE).unwrap());
    let stub = json!({"identifier": "Pit", "layerInstances": null, "externalRelPath": "Pit.ldtkl"});
    let worlds =
        json!([{"identifier": "A", "levels": mine["levels"]}, {"identifier": "B", "levels": [stub]}]);
    let project = json!({"jsonVersion": "1.5.3", "defs": mine["defs"], "levels": [], "worlds": worlds});
    fs::write(folder.path().join("p.ldtk"), project.to_string()).unwrap();
    let read = |level| {
        Map::read_with(folder.path().join("p.ldtk"), &reading(&format!("walls value:rock; level {level}")))
    };

    assert!(read("Pit").unwrap_err().cause.ends_with("one of: A/Shaft, A/Pit, B/Pit"));
    assert!(read("B/Pit").unwrap_err().cause.contains(r#"the level "Pit.ldtkl" is missing"#));
    fs::write(folder.path().join("Pit.ldtkl"), mine["levels"][1].to_string()).unwrap();
    assert_eq!(picture(&read("B/Pit").unwrap()), "#.#");
}

#[test]
fn tags_and_groups_are_names() {
    let tags = json!([{"enumValueId": "Solid", "tileIds": [0]}, {"enumValueId": "Mud", "tileIds": [5]}]);
    let values =
        json!([{"value": 2, "identifier": "dirt", "groupUid": 9}, {"value": 1, "identifier": "ladder"}]);
    let defs = json!({"tilesets": [{"uid": 7, "enumTags": tags}], "layers": [{"identifier": "Grid",
        "intGridValues": values, "intGridValuesGroups": [{"uid": 9, "identifier": "walls"}]}]});
    let stamps = [(0, 0), (0, 3), (8, 5), (16, 3)].map(|(x, tile)| json!({"px": [x, 0], "t": tile}));
    let project = |name, kind, tileset, csv: &[u32]| {
        let layer = json!({"__identifier": name, "__type": kind, "__gridSize": 8, "__cWid": 4, "__cHei": 1,
            "__tilesetDefUid": tileset, "autoLayerTiles": stamps, "intGridCsv": csv});
        json!({"jsonVersion": "1.5.3", "defs": defs, "levels": [{"layerInstances": [layer]}]}).to_string()
    };
    let tiles = project("Ground", "AutoLayer", 7, &[]);
    check(&tiles, "", "#...");
    check(&tiles, "legend Mud=4", "#4..");
    check(&tiles, "walls layer:Ground", "###.");
    check(project("Ground", "AutoLayer", 8, &[]), "", "!not evident");
    check(project("Grid", "IntGrid", 8, &[0, 0, 0, 2]), "", "...#");
    check(project("Grid", "IntGrid", 7, &[0, 0, 0, 2]), "", "#..#");
    check(project("Grid", "IntGrid", 7, &[0, 0, 0, 2]), "walls layer:Grid", "...#");
}

#[test]
fn a_levels_exact_name_comes_first() {
    check(MINE.replace("Shaft", "PIT"), "level Pit; walls value:1", "#.#");
}
