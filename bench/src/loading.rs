//! Reading maps from files.

use std::fs;

use fastrand::Rng;
use tilepath::{Finder, Grid, Terrain, Tile};
use tilepath_maps::{Map, Reading};

use crate::case::Case;
use crate::generate::{rubble, scatter, trips};
use crate::peers::Yardstick;
use crate::report::{Table, figure, median, timed, times};

/// A format's name, and how to write a grid in it.
type Writer = (&'static str, fn(&Grid) -> String);

const WRITERS: [Writer; 7] = [
    ("Moving AI", moving_ai),
    ("Text rows", |grid| rows(grid, [".", "#"], "", "\n")),
    ("CSV", |grid| rows(grid, ["0", "1"], ",", "\n")),
    ("PGM", |grid| format!("P2 {0} {0} 255\n{1}\n", grid.width(), rows(grid, ["255", "0"], " ", "\n"))),
    ("Tiled, XML", |grid| {
        let (side, tiles) = (grid.width(), rows(grid, ["0", "1"], ",", ",\n"));
        format!(
            r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="8" tileheight="8">
            <tileset firstgid="1"/><layer name="Collision"><data encoding="csv">{tiles}</data></layer></map>"#
        )
    }),
    ("Tiled, JSON", |grid| {
        let (side, tiles) = (grid.width(), rows(grid, ["0", "1"], ",", ",\n"));
        format!(
            r#"{{"orientation": "orthogonal", "width": {side}, "height": {side}, "tilewidth": 8, "tileheight": 8,
            "tilesets": [{{"firstgid": 1}}], "layers": [{{"name": "Collision", "data": [{tiles}]}}]}}"#
        )
    }),
    ("LDtk", |grid| {
        let (side, tiles) = (grid.width(), rows(grid, ["0", "1"], ",", ",\n"));
        format!(
            r#"{{"layerInstances": [{{"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 8,
            "__cWid": {side}, "__cHei": {side}, "intGridCsv": [{tiles}]}}]}}"#
        )
    }),
];

fn rows(grid: &Grid, open_and_wall: [&str; 2], between_tiles: &str, between_rows: &str) -> String {
    let tiles: Vec<_> = grid.tiles().iter().map(|tile| open_and_wall[usize::from(tile.is_wall())]).collect();
    tiles.chunks(grid.width()).map(|row| row.join(between_tiles)).collect::<Vec<_>>().join(between_rows)
}

fn moving_ai(grid: &Grid) -> String {
    let symbol = |tile: &Tile| match *tile {
        Tile::WALL => '@',
        Tile::OPEN => '.',
        _ => char::from(b'0' + tile.weight() as u8),
    };
    let rows = grid.tiles().chunks(grid.width()).flat_map(|row| row.iter().map(symbol).chain(['\n']));
    format!("type octile\nheight {0}\nwidth {0}\nmap\n", grid.width()) + &rows.collect::<String>()
}

pub fn report(cases: &[Case]) -> Result<(), Box<dyn std::error::Error>> {
    let file = tempfile::NamedTempFile::new()?;
    let table = Table::new(
        "Loading, in ns for each byte of the file",
        &["Format", "512×512", "1024×1024", "2048×2048"],
    );
    let grids = [512, 1024, 2048].map(|side| scatter(&mut Rng::with_seed(1), side, 0.2));
    for (name, write) in WRITERS {
        let walls = if name == "CSV" { vec!["value:1".parse()?] } else { Vec::new() };
        let (reading, mut cells) = (Reading { walls, ..Reading::default() }, Vec::new());
        for grid in &grids {
            let text = write(grid);
            fs::write(&file, &text)?;
            let load = || timed(|| Map::read_with(&file, &reading));
            assert!(load().0?.grid.tiles().iter().map(|tile| &tile.tile).eq(grid.tiles()), "misread: {name}");
            cells.push(figure(1e3 * median((0..3).map(|_| load().1).collect()) / text.len() as f64));
        }
        table.row(name, cells);
    }

    let table = Table::new(
        "A first path from a 1024×1024 .map",
        &["Map", "Load, ms", "Load and find, ms", "pathfinding field, ms", "Against the field"],
    );
    let rng = &mut Rng::with_seed(1);
    let made = [("10% walls", &scatter(rng, 1024, 0.1)), ("rubble", &rubble(rng, 1024))];
    let real = cases.iter().map(|case| (&*case.name, &case.grid));
    for (name, grid) in real.filter(|(_, grid)| [grid.width(), grid.height()] == [1024; 2]).chain(made) {
        fs::write(&file, moving_ai(grid))?;
        let peer = Yardstick::new(grid);
        let time = |(start, goal)| {
            let (map, load) = timed(|| Map::read(&file).expect("a map"));
            let (cost, find) = timed(|| map.finder.find(&map.grid, start, goal).expect("a path").cost());
            assert!(peer.cost((start, goal)).is_some_and(|theirs| (theirs - cost).abs() <= 1e-6 * cost));
            [load, load + find, timed(|| peer.field(start)).1]
        };
        let timings: Vec<[f64; 3]> = trips(rng, grid, &Finder::new(), 7).into_iter().map(time).collect();
        let [load, whole, field] =
            [0, 1, 2].map(|i| median(timings.iter().map(|timing| timing[i]).collect()));
        table.row(
            name,
            [load, whole, field].map(|us| figure(us / 1e3)).into_iter().chain([times(whole / field)]),
        );
    }
    Ok(())
}
