//! Reading maps from files, timed as whole runs of the command.
//!
//! Within one process the allocator hands small grids pages that it has used before, and only large ones fresh
//! pages, which the kernel must first clear. That would make the large ones seem slower by the byte.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use fastrand::Rng;
use tilepath::{Cell, Finder, Grid, Terrain, Tile};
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

/// The command that `$TILEPATH` names, or else one that is built now, as this program was.
pub fn command() -> Result<PathBuf, Box<dyn Error>> {
    if let Some(command) = env::var_os("TILEPATH") {
        return Ok(command.into());
    }
    let command = env::current_exe()?.with_file_name(format!("tilepath{}", env::consts::EXE_SUFFIX));
    let folder = command.parent().and_then(Path::file_name).ok_or("this program is in no folder")?;
    let profile = if folder == "debug" { "dev".as_ref() } else { folder };
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--package", "tilepath-cli", "--profile"])
        .arg(profile)
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    if cargo.status()?.success() { Ok(command) } else { Err("the command didn't build".into()) }
}

/// The command, and the map that it is run on.
struct Runner {
    command: PathBuf,
    file: tempfile::NamedTempFile,
}

impl Runner {
    /// What it prints, and the microseconds from its start to its end.
    fn run(&self, verb: &str, options: &str) -> (String, f64) {
        let mut command = Command::new(&self.command);
        command.arg(verb).arg(self.file.path()).args(options.split_whitespace());
        let (output, time) = timed(|| command.output().expect("the command starts"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        (String::from_utf8_lossy(&output.stdout).into_owned(), time)
    }
}

pub fn report(cases: &[Case]) -> Result<(), Box<dyn Error>> {
    let runner = Runner { command: command()?, file: tempfile::NamedTempFile::new()? };
    formats(&runner)?;
    first_paths(&runner, cases)
}

fn formats(runner: &Runner) -> Result<(), Box<dyn Error>> {
    let table = Table::new(
        "A whole `tilepath info`, in ns for each byte of the file",
        &["Format", "512×512", "1024×1024", "2048×2048", "4096×4096"],
    );
    let grids = [512, 1024, 2048, 4096].map(|side| scatter(&mut Rng::with_seed(1), side, 0.2));
    for (name, write) in WRITERS {
        let walls = if name == "CSV" { vec!["value:1".parse()?] } else { Vec::new() };
        let (reading, mut cells) = (Reading { walls, ..Reading::default() }, Vec::new());
        let read = Map::parse_with(&write(&grids[0]), &reading)?.grid;
        assert!(read.tiles().iter().map(|tile| &tile.tile).eq(grids[0].tiles()), "misread: {name}");
        for grid in &grids {
            let text = write(grid);
            fs::write(&runner.file, &text)?;
            let times = (0..3).map(|_| runner.run("info", &reading.to_string()).1);
            cells.push(figure(1e3 * median(times.collect()) / text.len() as f64));
        }
        table.row(name, cells);
    }
    Ok(())
}

fn first_paths(runner: &Runner, cases: &[Case]) -> Result<(), Box<dyn Error>> {
    let table = Table::new(
        "A whole `tilepath find` on a 1024×1024 .map, with its drawing",
        &["Map", "tilepath, ms", "pathfinding field, ms", "Against the field"],
    );
    let rng = &mut Rng::with_seed(1);
    let made = [("10% walls", &scatter(rng, 1024, 0.1)), ("rubble", &rubble(rng, 1024))];
    let real = cases.iter().map(|case| (&*case.name, &case.grid));
    for (name, grid) in real.filter(|(_, grid)| [grid.width(), grid.height()] == [1024; 2]).chain(made) {
        fs::write(&runner.file, moving_ai(grid))?;
        let peer = Yardstick::new(grid);
        let time = |(start, goal): (Cell, Cell)| {
            let options = format!("--from {},{} --to {},{}", start.x, start.y, goal.x, goal.y);
            let (said, whole) = runner.run("find", &options);
            let cost = said.split_whitespace().skip_while(|&word| word != "cost").nth(1);
            let cost: f64 = cost.and_then(|cost| cost.parse().ok()).expect("a cost");
            assert!(peer.cost((start, goal)).is_some_and(|theirs| (theirs - cost).abs() <= 2e-6 * cost));
            [whole, timed(|| peer.field(start)).1]
        };
        let timings: Vec<[f64; 2]> = trips(rng, grid, &Finder::new(), 7).into_iter().map(time).collect();
        let [whole, field] = [0, 1].map(|i| median(timings.iter().map(|timing| timing[i]).collect()));
        table.row(name, [figure(whole / 1e3), figure(field / 1e3), times(whole / field)]);
    }
    Ok(())
}
