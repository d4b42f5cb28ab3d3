use crate::{check, layer, parse, tmx};

fn tile(id: u32, name: &str, value: &str) -> String {
    format!(r#"<tile id="{id}"><properties><property name="{name}" value="{value}"/></properties></tile>"#)
}

fn objects(objects: &str) -> String {
    tmx("", &format!(r#"<objectgroup name="Collisions">{objects}</objectgroup>"#))
}

const SHAPED: &str = r#"<tile id="1"><objectgroup><object width="4" height="4"/></objectgroup></tile>"#;

const MEMBER: &str = r#"<tile id="1"><properties><property name="body" type="class">
    <properties><property name="solid" value="true"/></properties></property></properties></tile>"#;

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
        (tmx("", &marks("a").replace("name=", r#"class="Collider" name="#)), "layer:Collider"),
        (tmx(r#"<tile id="1" type="Solid"/>"#, &ground), "value:Solid"),
        (tmx("", r#"<objectgroup><object type="Wall" x="15" y="5"/></objectgroup>"#), "value:Wall"),
        (tmx(MEMBER, &ground), "property:body.solid"),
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
    let fitted =
        tmx(tree, &layer("Trees", "0,0,0,2,0,0")).replace("tilecount", r#"tilerendersize="grid" tilecount"#);
    check(fitted, "", ".../#..");
}

#[test]
fn a_side_is_closed_only_where_the_meaning_is_known() {
    let costs = |map: tilepath_maps::Map| {
        [((0, 0), (1, 0)), ((1, 0), (0, 0))]
            .map(|(from, to)| map.finder.find(&map.grid, from, to).unwrap().cost())
    };
    let map = |name, value| {
        tmx(&(tile(0, "collides", "false") + &tile(1, name, value)), &layer("Ground", "1,2,1,1,1,1"))
    };
    let evident = parse(map("ge_collide_left", "true"), "").unwrap();
    let copy = parse(evident.to_scene().unwrap(), "").unwrap();
    assert_eq!([evident, copy].map(costs), [[3.0, 1.0]; 2]);
    assert_eq!(costs(parse(map("collidesLeft", "true"), "walls sides:collides").unwrap()), [3.0, 1.0]);
    assert_eq!(costs(parse(map("collidesLeft", "false"), "").unwrap()), [1.0, 1.0]);

    check(map("collidesLeft", "true"), "", "!--walls sides:collides");
    for name in ["top_solid", "passable-north", "one_way"] {
        check(map(name, "true"), "", "!holds in only some directions");
        assert_eq!(
            parse(map(name, "true"), "walls none").unwrap().notes,
            [format!("properties not read: {name}")]
        );
    }
    check(map("ge_collide_left", "true").replace("orthogonal", "isometric"), "", "!only some directions");
    check(map("ge_cost_down", "4"), "", "!pass one of: --costs property:ge_cost_down, --costs none");
    check(map("ge_cost_down", "4"), "costs property:ge_cost_down", ".4./...");
}

#[test]
fn a_layer_with_an_offset_counts_where_it_is_drawn() {
    let shifted = |offset| tmx("", &format!(r#"<group {offset}>{}</group>"#, layer("Solid", "1,0,0,0,0,0")));
    check(shifted(r#"offsetx="20" offsety="7""#), "", ".../..#");
    check(shifted(r#"offsetx="-4""#), "", "#../...");
    check(shifted(r#"offsetx="1e99""#), "", ".../...");
}

#[test]
fn a_large_shape_covers_what_its_cells_would_alone() {
    for orientation in ["orthogonal", "isometric", "staggered", "hexagonal"] {
        let disc = r#"<object x="50" y="50" width="200" height="200"><ellipse/></object>"#;
        let text = objects(disc).replace(r#""3" height="2""#, r#""60" height="60" hexsidelength="4""#);
        let map = parse(text.replace("orthogonal", orientation), "").unwrap();
        let (frame, [left, top]) = (map.frame.unwrap(), map.places[0].pixel);
        let stretch = if orientation == "isometric" { 2_f64.sqrt() } else { 1.0 };
        for cell in frame.tiles().cells().map(|tile| frame.cell_of_tile(tile)) {
            let [x, y] = frame.centre(cell);
            let (distance, is_wall) =
                ((x - left).hypot(y - top) * stretch, map.grid.get(cell).unwrap().tile.is_wall());
            assert!(if is_wall { distance < 106.0 } else { distance > 100.0 }, "{orientation} at {cell}");
        }
    }
}
