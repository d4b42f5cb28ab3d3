use std::fs;

use tilepath_maps::Map;

use crate::{MAPS, check, layer, parse, picture, tmx};

const RAW: &str = "AAAAAAIAAPAAAAAAAAAAAAAAAAABAAAA";
const ZLIB: &str = "eJxjYGBgYGJg+MCABBiBGAAQNAD0";
const GZIP: &str = "H4sIAAAAAAACA2NgYGBgYmD4wIAEGIEYAFLeiw8YAAAA";
const ZSTD: &str = "KLUv/SAYwQAAAAAAAAIAAPAAAAAAAAAAAAAAAAABAAAA";
/// 5,000 empty tiles, with zlib.
const MANY: &str = "eJztwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB";

fn json(tileset: &str, layer: &str) -> String {
    format!(
        r#"{{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 10, "tileheight": 10,
        "tilesets": [{{"firstgid": 1{tileset}}}], "layers": [{{"name": "Collision", {layer}}}]}}"#
    )
}

fn packed(compression: &str, data: &str) -> [String; 2] {
    let xml = format!(r#"<data encoding="base64" compression="{compression}"> {data} </data>"#);
    let data = data.replace('/', r"\/");
    [
        tmx("", &format!(r#"<layer name="Collision">{xml}</layer>"#)),
        json("", &format!(r#""encoding": "base64", "compression": "{compression}", "data": "{data}""#)),
    ]
}

#[test]
fn every_encoding_gives_the_same_tiles_however_it_is_saved() {
    let elements = r#"<tile/><tile gid="4026531842"/><tile/><tile/><tile gid="0"/><tile gid="1"/>"#;
    let plain = [
        tmx("", &layer("Collision", "\n0,4026531842,0,\n0,0,1\n")),
        tmx("", &format!(r#"<layer name="Collision"><data>{elements}</data></layer>"#)),
        json("", r#""data": [0, 4026531842, 0, 0, 0, 1]"#),
    ];
    let packed =
        [("", RAW), ("zlib", ZLIB), ("gzip", GZIP), ("zstd", ZSTD)].map(|(how, data)| packed(how, data));
    for map in plain.into_iter().chain(packed.into_iter().flatten()) {
        check(&map, "", ".#./..#");
        check(format!("\u{feff}{}\r\n\r\n", map.replace('\n', "\r\n")), "walls value:2", ".#./...");
    }
}

#[test]
fn an_infinite_map_keeps_its_coordinates() {
    let xml = r#"<layer name="Collision"><data encoding="csv">
        <chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="0" width="2" height="1">0,1</chunk>
        </data></layer><layer name="Empty"><data encoding="csv"/></layer>"#;
    let chunks = r#""chunks": [{"x": -2, "y": -1, "width": 2, "height": 1, "data": [1, 0]},
        {"x": 0, "y": 0, "width": 2, "height": 1, "data": [0, 1]}]"#;
    for text in [tmx("", xml).replace("<map", r#"<map infinite="1""#), json("", chunks)] {
        let map = parse(text, "").unwrap();
        assert_eq!((&*picture(&map), map.grid.origin()), ("#.../...#", (-2, -1).into()));
    }
}

#[test]
fn json_properties_are_read_in_the_old_form_and_the_new() {
    for tileset in [
        r#", "tiles": [{"id": 1, "properties": [{"name": "cost", "type": "string", "value": "3"}]}]"#,
        r#", "tileproperties": {"1": {"cost": 3}}, "tiles": {"1": {"type": "mud"}}"#,
    ] {
        check(json(tileset, r#""data": [1, 2, 1, 1, 1, 1]"#), "walls none", ".3./...");
    }
}

#[test]
fn tilesets_and_templates_are_found_from_the_file_that_names_them() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name| folder.path().join(name);
    let group = r#"<group name="g" offsetx="10"><objectgroup name="o" offsety="10">
        <object id="7" template="parts/rock.tx" y="10"/></objectgroup></group>"#;
    fs::write(file("A.TMX"), tmx("", group)).unwrap();
    let error = Map::read(file("A.TMX")).unwrap_err().to_string();
    assert!(
        error.contains(
            r#"A.TMX, line 3: in the layer "g/o", object 7: the template "parts/rock.tx" is missing"#
        ),
        "{error}"
    );

    fs::create_dir(file("parts")).unwrap();
    let template =
        r#"<template><tileset firstgid="1" source="set.tsj"/><object name="Rock" gid="1"/></template>"#;
    fs::write(file("parts/rock.tx"), template).unwrap();
    let set = r#"{"tilewidth": 10, "tileheight": 10, "tiles": [{"id": 0, "properties": {"solid": true}}]}"#;
    fs::write(file("parts/set.tsj"), set).unwrap();
    let map = Map::read(file("A.TMX")).unwrap();
    assert_eq!(picture(&map), ".../.#.");
    assert_eq!(["rock", "#7"].map(|name| map.places_called(name)[0].cell), [(1, 1); 2]);

    assert!(map.save_scene(file("parts/../parts/set.tsj")).is_err());
    assert_eq!(fs::read_to_string(file("parts/set.tsj")).unwrap(), set);
    let village = Map::read(format!("{MAPS}/village.tmx")).unwrap();
    assert_eq!(picture(&village), "...##.../...##.../...44.../........");
}

#[test]
fn a_bad_map_is_refused_with_its_place_and_cause() {
    let good = tmx("", &layer("a", "0,0,0,0,0,0"));
    let sized = |side| good.replace(r#""3" height="2""#, &format!(r#""{side}" height="{side}""#));
    for (map, cause) in [
        (tmx("", &layer("a", "0,0,0,0,10,0")), r#"line 3: in the layer "a", at (1, 1): unknown tile 10"#),
        (tmx("", &layer("a", "0,0,0,x,0,0")), r#"row 2, column 1, but found "x""#),
        (tmx("", &layer("a", "0,0,0")), "3×2 takes 6 tiles, but the data holds only 3"),
        (packed("zlib", MANY)[0].clone(), "3×2 takes 6 tiles, but the data holds more"),
        (packed("gzip", ZLIB)[1].clone(), "the data is damaged"),
        (packed("lzma", RAW)[0].clone(), r#"unknown compression "lzma""#),
        (good.replace("</map>", ""), "line 3: the file is cut off"),
        (good.replace("orthogonal", "round"), r#"unknown orientation "round""#),
        (good.replace(r#"tilewidth="10""#, r#"tilewidth="0""#), "cover no area"),
        (good.replace("tilecount", "source"), r#"the tileset "9" is missing"#),
        (sized(99_999), "99999×99999 is past the limit"),
        (sized(11_000).replace("</map>", &(layer("b", "0").repeat(2) + "</map>")), "unpack past the limit"),
        (tmx("", &"<group>".repeat(100_000)), "nested past the limit"),
        (tmx("", &"<group>/><!-- </a> -->".repeat(100_000)), "nested past the limit"),
        (tmx("", &"<group/>".repeat(2001)), "layers are past the limit"),
        (tmx("", &format!("<a{}/>", r#" b="""#.repeat(101))), "line 3: an element's attributes are past"),
        (r#"<!DOCTYPE map [<!ENTITY a "aaaa">]>"#.to_owned() + &good, "the doctype holds declarations"),
        ("<tileset/>".into(), "expected a Tiled <map>, but found <tileset>"),
    ] {
        check(map, "walls none", &format!("!{cause}"));
    }
}
