//! Maps from editors, images and spreadsheets, and the ways of saying what is a wall.

mod frames;
mod images;
mod ldtk;
mod memory;
mod tables;
mod tiled;
mod walls;

use tilepath::{Terrain, WALL};
use tilepath_maps::{Error, Map, Reading};

const MAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps");

/// A reading from the command's options, without their dashes and with `;` between them.
fn reading(options: &str) -> Reading {
    let mut reading = Reading::default();
    for (name, value) in options.split_terminator(';').map(|option| option.trim().split_once(' ').unwrap()) {
        match name {
            "walls" => reading.walls.push(value.parse().unwrap()),
            "costs" => reading.costs = Some(value.parse().unwrap()),
            "legend" => reading.legend = value.parse().unwrap(),
            "layer" => reading.layers.push(value.into()),
            "level" => reading.level = Some(value.into()),
            "threshold" => reading.threshold = Some(value.parse().unwrap()),
            "heights" => reading.heights = Some(value.parse().unwrap()),
            _ => panic!("no option {name}"),
        }
    }
    reading
}

fn parse(content: impl AsRef<[u8]>, options: &str) -> Result<Map, Error> {
    Map::parse_with(&content, &reading(options))
}

/// A map as text rows, with `/` between them.
fn picture(map: &Map) -> String {
    let symbol = |weight| match weight {
        WALL => "#".to_owned(),
        1.0 => ".".to_owned(),
        _ => weight.to_string(),
    };
    let rows = map.grid.tiles().chunks(map.grid.width());
    rows.map(|row| row.iter().map(|tile| symbol(tile.weight())).collect()).collect::<Vec<String>>().join("/")
}

/// `wanted` is a picture, or `!` and part of an error.
#[track_caller]
fn check(content: impl AsRef<[u8]>, options: &str, wanted: &str) {
    let text = String::from_utf8_lossy(content.as_ref()).into_owned();
    match (parse(content, options), wanted.strip_prefix('!')) {
        (Err(error), Some(cause)) => {
            assert!(error.to_string().contains(cause), "wanted {cause}\ngot {error}")
        }
        (result, _) => {
            assert_eq!(result.map(|map| picture(&map)).as_deref(), Ok(wanted), "{options} on {text}")
        }
    }
}

/// An orthogonal 3×2 map, with cells of 10 pixels and nine tiles, of which `tiles` describes some.
fn tmx(tiles: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10">
        <tileset firstgid="1" tilecount="9" tilewidth="10" tileheight="10">{tiles}</tileset>
        {layers}</map>"#
    )
}

fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{csv}</data></layer>"#)
}

#[test]
fn a_damaged_file_is_read_or_refused_but_never_panics() {
    let village = include_str!("../../../../maps/village.tmx").replace(r#"source="village.tsx""#, "");
    let (mut read, mut refused) = (0, 0);
    for (text, options) in [
        (&*village, "walls layer:Places"),
        (&village.replace("orthogonal", "staggered"), "walls layer:Places"),
        (&village.replace("orthogonal", "hexagonal"), "walls layer:Places"),
        (include_str!("../../../../maps/mine.ldtk"), "level Shaft; walls layer:Entities; walls value:1"),
        (include_str!("../../../../maps/hill.pgm"), "costs grey"),
    ] {
        for (at, _) in text.match_indices(|symbol: char| symbol.is_ascii_digit()) {
            for change in ["", "0", "-1", "2147483647", "4294967295", "1e999", "NaN", "é"] {
                let result = parse(format!("{}{change}{}", &text[..at], &text[at + 1..]), options);
                *if result.is_ok() { &mut read } else { &mut refused } += 1;
            }
            assert!(parse(&text[..at], options).is_err(), "{}", &text[..at]);
        }
    }
    assert!(read > 100 && refused > 100);
}

#[test]
fn a_scene_keeps_all_of_the_map() {
    let fence =
        r#"<objectgroup name="Solid"><object x="10"><polyline points="0,0 0,10"/></object></objectgroup>"#;
    let scene = r##"{"title": "a\"b", "movement": {"gravity": {"jump": 2}}, "rules": [{"toll": {"layer": "t"}}],
        "grid": {"shape": "voxel", "origin": [-1, 2, 3], "floors": [["..#"], ["..."]], "wrap": ["x"],
        "layers": {"t": [[[1, 2, 3]], [[4, 5, 6]]]}, "links": [{"from": [-1, 2, 3], "to": [0, 2, 4], "cost": 2}]}}"##;
    for (text, options) in [
        (&*tmx("", fence), ""),
        (&tmx("", fence).replace("orthogonal", "hexagonal"), ""),
        (include_str!("../../../../maps/hill.pgm"), "costs grey; heights 7; threshold 1"),
        (scene, ""),
    ] {
        let map = parse(text, options).unwrap();
        let copy = Map::parse(&map.to_scene().unwrap()).unwrap();
        assert_eq!((&copy.grid, &copy.layers, &copy.title), (&map.grid, &map.layers, &map.title));
        let mover = |map: &Map| (map.finder.rules().count(), map.finder.gravity());
        assert_eq!(mover(&copy), mover(&map));
    }
}
