use std::cell::OnceCell;
use std::error::Error;
use std::path::{Path, PathBuf};

use tilepath::{Cell, Finder, Grid, Tile};
use tilepath_maps::{Query, Scenario, Verdict};

use crate::peers::Yardstick;
use crate::report::timed;

pub type Trip = (Cell, Cell);

/// A map, and trips on it that all have a path.
pub struct Case {
    pub name: String,
    pub grid: Grid,
    pub trips: Vec<Trip>,
    yardstick: OnceCell<Run>,
}

/// One pass over some trips.
pub struct Run {
    pub mean_us: f64,
    pub costs: Vec<Option<f64>>,
}

/// A scenario that edits its map between queries.
pub type Replay = (String, Scenario);

impl Run {
    pub fn once<V>(inputs: &[V], solve: impl FnMut(&V) -> Option<f64>) -> Self {
        let (costs, us) = timed(|| inputs.iter().map(solve).collect());
        Self { mean_us: us / inputs.len() as f64, costs }
    }

    /// The median of up to five passes: as many as fit in half a second.
    pub fn steady<V>(inputs: &[V], mut solve: impl FnMut(&V) -> Option<f64>) -> Self {
        let mut runs = vec![Self::once(inputs, &mut solve)];
        let more = (5e5 / (runs[0].mean_us * inputs.len() as f64)).min(4.0) as usize / 2 * 2;
        runs.extend((0..more).map(|_| Self::once(inputs, &mut solve)));
        runs.sort_by(|a, b| a.mean_us.total_cmp(&b.mean_us));
        runs.swap_remove(more / 2)
    }

    /// How many costs differ from another run's by more than this share.
    pub fn differences(&self, other: &Self, tolerance: f64) -> usize {
        let differs = |(a, b): &(&Option<f64>, &Option<f64>)| match (a, b) {
            (Some(a), Some(b)) => (a - b).abs() > tolerance * b,
            _ => a != b,
        };
        self.costs.iter().zip(&other.costs).filter(differs).count()
    }

    pub fn must_match(&self, other: &Self, what: &str) {
        assert_eq!(self.differences(other, 1e-6), 0, "wrong answers: {what}");
    }
}

impl Case {
    pub fn new(name: &str, grid: Grid, trips: Vec<Trip>) -> Self {
        Self { name: name.to_owned(), grid, trips, yardstick: OnceCell::new() }
    }

    pub fn is_uniform(&self) -> bool {
        self.grid.tiles().iter().all(|&tile| tile == Tile::OPEN || tile == Tile::WALL)
    }

    pub fn yardstick(&self) -> &Run {
        self.yardstick.get_or_init(|| {
            let peer = Yardstick::new(&self.grid);
            Run::once(&self.trips, |&trip| peer.cost(trip))
        })
    }
}

pub fn warm(finder: Finder, grid: &Grid) -> Finder {
    finder.warm_up(grid);
    finder
}

pub fn read_folder(folder: &Path, most: usize) -> Result<(Vec<Case>, Vec<Replay>), Box<dyn Error>> {
    let (mut cases, mut replays) = (Vec::new(), Vec::new());
    for file in scen_files(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let name =
            file.file_name().unwrap_or_default().to_string_lossy().replace(".scen", "").replace(".map", "");
        for scenario in Scenario::read_all(&file)? {
            let queries: Vec<&Query> = scenario.queries().collect();
            if queries.len() < scenario.events.len() {
                replays.push((name.clone(), scenario));
                continue;
            }
            let finder = Finder::new();
            let has_path = |query: &&Query| {
                let answer = finder.find(&scenario.grid, query.start, query.goal).map(|path| path.cost());
                assert_ne!(
                    query.judge(answer.as_ref().copied()),
                    Verdict::Wrong,
                    "{name}, line {}",
                    query.line
                );
                answer.is_ok()
            };
            let spread = queries.iter().copied().step_by(queries.len().div_ceil(most));
            let trips = spread.filter(has_path).map(|query| (query.start, query.goal)).collect();
            cases.push(Case::new(&name, scenario.grid, trips));
        }
    }
    cases.retain(|case| !case.trips.is_empty());
    if cases.is_empty() && replays.is_empty() {
        return Err(format!("{} holds no .scen file with a path to find", folder.display()).into());
    }
    Ok((cases, replays))
}

fn scen_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(scen_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen")) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
