use crate::{check, layer, parse, tmx};

fn tile(id: u32, name: &str, value: &str) -> String {
    format!(r#"<tile id="{id}"><properties><property name="{name}" value="{value}"/></properties></tile>"#)
}

fn objects(objects: &str) -> String {
    tmx("", &format!(r#"<objectgroup name="Collisions">{objects}</objectgroup>"#))
}

const SHAPED: &str = r#"<tile id="1"><objectgroup><object width="4" height="4"/></objectgroup></tile>"#;

#[test]
fn the_evident_convention_is_taken_and_told() {
    let ground = layer("Ground", "1,2,1,1,1,1");
    let marks = |name| layer(name, "0,3,0,0,0,0");
    for (map, taken) in [
        (tmx("", &(ground.clone() + &marks("collision_layer"))), "layer:collision_layer"),
        (tmx("", &format!(r#"<group name="Solid" visible="0">{}</group>"#, marks("a"))), "layer:Solid"),
        (tmx("", &marks("Walls")), "layer:Walls"),
        (tmx("", &(layer("Walls", "1,1,1,0,0,0") + &marks("Collision"))), "layer:Collision"),
        (tmx(&(tile(0, "collides", "false") + &tile(1, "collides", "true")), &ground), "property:collides"),
        (tmx(&tile(1, "walkable", "false"), &ground), "property:walkable=false"),
        (tmx(SHAPED, &ground), "shapes"),
        (objects(r#"<object x="10" width="10" height="10"/>"#), "layer:Collisions"),
    ] {
        check(&map, "", ".#./...");
        assert_eq!(parse(&map, "").unwrap().notes, [format!("took the evident --walls {taken}")]);
        check(&map, &format!("walls {taken}"), ".#./...");
        assert_eq!(parse(&map, &format!("walls {taken}")).unwrap().notes, [""; 0]);
    }
}

#[test]
fn what_is_not_evident_is_not_guessed() {
    let ground = layer("Ground", "1,2,1,1,1,1");
    for map in [
        tmx("", &ground),
        tmx("", &layer("No collision", "0,3,0,0,0,0")),
        tmx("", &layer("Collision", "1,2,1,1,1,1")),
        tmx(&tile(1, "collides", "top"), &ground),
        tmx(&tile(1, "walkable", "true"), &ground),
    ] {
        check(map, "", "!not evident what is a wall; pass one or more of: --walls ");
    }
}

#[test]
fn options_choose_walls_and_weights() {
    let tiles = tile(1, "price", "3")
        + &tile(2, "price", "2")
        + r#"<tile id="3" type="lava"/>"#
        + &tile(4, "bad", "0");
    let map = tmx(&tiles, &(layer("Low", "1,2,2,4,5,0") + &layer("High", "0,0,3,0,0,0")));
    for (options, wanted) in [
        ("walls value:1,3", "#.#/..."),
        ("walls value:lava; walls empty", ".../#.#"),
        ("walls value:1,3; layer low", "#../..."),
        ("walls property:price=2", "..#/..."),
        ("walls none; costs property:price", ".32/..."),
        ("legend lava=wall,1=7", "7../#.."),
        ("walls layer:Top", r#"!no layer "Top"; the layers are "Low", "High""#),
        ("walls property:cost", r#"!the properties are "bad", "price""#),
        ("walls shapes", "!no tile on the map has collision shapes"),
        ("walls value:9", "!nothing on the map has the value 9"),
        ("legend lavva=wall", r#"!is called "lavva""#),
        ("walls none; costs property:bad", r#"!the property "bad" of tile 5: 0.0 is not a weight"#),
        ("walls dark", "!--walls dark doesn't apply"),
    ] {
        check(&map, options, wanted);
    }
}

#[test]
fn a_shape_closes_the_cells_whose_middles_it_reaches() {
    for (object, wanted) in [
        (r#"<object x="9" y="-1" width="12" height="12"/>"#, ".#./..."),
        (r#"<object x="12" y="12" width="1" height="1"/>"#, ".../.#."),
        (r#"<object x="20" y="10"><point/></object>"#, ".../..#"),
        (r#"<object x="10" width="20" height="10" rotation="90"/>"#, "#../#.."),
        (r#"<object><polygon points="0,0 20,0 0,20"/></object>"#, "##./#.."),
        (r#"<object x="5" y="5"><polyline points="0,10 0,0 20,0"/></object>"#, "###/#.."),
        (r#"<object x="-22" y="-22" width="36" height="36"><ellipse/></object>"#, "##./#.."),
        (r#"<object gid="1" x="10" y="10" width="20" height="10"/>"#, ".##/..."),
        (r#"<object width="30" height="20"><text>Hello</text></object>"#, ".../..."),
    ] {
        check(objects(object), "", wanted);
    }
}

#[test]
fn a_line_between_cells_is_a_fence() {
    let map = parse(objects(r#"<object x="10"><polyline points="0,0 0,10"/></object>"#), "").unwrap();
    assert_eq!(map.finder.find(&map.grid, (0, 0), (1, 0)).unwrap().cost(), 3.0);
}

#[test]
fn the_shapes_of_a_large_tile_lie_where_they_are_drawn() {
    let tree = r#"<tile id="1"><image width="20" height="20"/>
        <objectgroup><object x="10" width="10" height="10"/></objectgroup></tile>"#;
    for (flips, wanted) in
        [(0_u32, ".#./..."), (8, "#../..."), (4, ".../.#."), (2, ".../#.."), (10, ".../.#.")]
    {
        check(tmx(tree, &layer("Trees", &format!("0,0,0,{},0,0", flips << 28 | 2))), "", wanted);
    }
}
