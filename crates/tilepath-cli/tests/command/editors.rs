//! Maps from editors: names, pixels, staggered coordinates, and `convert`.

use std::fs;

use serde_json::json;

use crate::run;

/// 3×4 tiles of 20×10 pixels, with a wall at (1, 1), one object `Start` and two of the class `Exit`.
fn tmx(orientation: &str) -> String {
    format!(
        r#"<map orientation="{orientation}" width="3" height="4" tilewidth="20" tileheight="10">
        <tileset firstgid="1"/>
        <layer name="Collision"><data encoding="csv">0,0,0, 0,1,0, 0,0,0, 0,0,0</data></layer>
        <objectgroup><object name="Start" x="10" y="5"/><object name="&#x9b;31m"/>
        <object type="Exit" x="50" y="35"/><object type="Exit" x="50" y="5"/></objectgroup></map>"#
    )
}

#[test]
fn ends_are_named_by_object_or_pixel() {
    let map = tmx("orthogonal");
    let found = run("find in --from Start --to Exit --json", &map);
    assert_eq!(found.err, "note: took the evident --walls layer:Collision\n");
    assert_eq!(found.json()["pixels"], json!([[10.0, 5.0], [30.0, 5.0], [50.0, 5.0]]));
    assert_eq!(
        run("find in --from px:20,9.5 --to start --json", &map).json()["path"],
        json!([[1, 0], [0, 0]])
    );
    for question in
        ["range in --from Start --budget 1", "field in --to Exit", "chokepoints in --from Exit --to Start"]
    {
        assert_eq!(run(&format!("{question} --walls none --json"), &map).json()["status"], "found");
    }
    for (arguments, cause) in [
        ("find in --from Exit --to Start", r#"2 places are called "Exit"; pass one of: (2, 3), (2, 0)"#),
        ("find in --from Home --to Start", r#"nothing is called "Home"; the map has Exit, Start, \u009b31m"#),
        ("find a.map --from px:0,0 --to 1,0", "leave out px:"),
        ("find in --from 0,0 --to 1,0 --max-climb 1", "the map has no heights"),
    ] {
        let run = run(arguments, &map);
        assert!(run.status == 2 && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn a_staggered_map_keeps_the_editors_coordinates() {
    let map = tmx("staggered");
    let path = run("find in --from 0,0 --to 1,3 --json", &map).json();
    assert_eq!((&path["path"], &path["cost"]), (&json!([[0, 0], [0, 1], [1, 2], [1, 3]]), &json!(3.0)));
    assert!(run("find in --from 0,0 --to 1,1", &map).out.contains("the goal (1, 1) is blocked"));
    assert_eq!(run("find in --from 0,0 --to 1,3 --avoid 1,3,0 --json", &map).json()["rule"], "avoid");
    let info = run("info in --json", &map).json();
    assert_eq!([&info["width"], &info["height"], &info["walls"]], [3, 4, 1]);
}

#[test]
fn convert_writes_a_scene_but_never_over_its_input() {
    let map = tmx("hexagonal");
    let written = run("convert in -o scene.json", &map);
    let scene = fs::read_to_string(written.folder.path().join("scene.json")).unwrap();
    let info = run("info in --json", &scene).json();
    assert_eq!((&info["shape"], &info["walls"]), (&json!("hex_odd_r"), &json!(1)));

    for arguments in ["-o in", "-o ./in", "-o .", "-o no/scene.json", "-o scene.json --walls shapes"] {
        let refused = run(&format!("convert in {arguments}"), &map);
        assert_eq!(
            (refused.status, refused.folder.path().read_dir().unwrap().count()),
            (2, 2),
            "{refused:?}"
        );
        assert_eq!(fs::read_to_string(refused.folder.path().join("in")).unwrap(), map);
    }
}
