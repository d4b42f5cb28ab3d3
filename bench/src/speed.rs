//! Plain queries.

use tilepath::{Diagonals, Engine, Finder, Request};

use crate::case::{Case, Run, warm};
use crate::peers::GridPathfinding;
use crate::report::{Table, figure, geometric_mean, times};

fn run(case: &Case, diagonals: Diagonals, engine: Option<Engine>) -> Run {
    let finder = warm(Finder::new().with_diagonals(diagonals), &case.grid);
    Run::steady(&case.trips, |&(start, goal)| {
        finder.solve(&case.grid, &Request::new(start, goal).engine(engine)).ok().map(|path| path.cost())
    })
}

pub fn queries(cases: &[Case]) {
    for (title, is_uniform) in [("Uniform maps", true), ("Weighted maps", false)] {
        let cases: Vec<&Case> = cases.iter().filter(|case| case.is_uniform() == is_uniform).collect();
        if cases.is_empty() {
            continue;
        }
        let table =
            Table::new(title, &["Map", "pathfinding, µs", "tilepath, µs", "Speed-up", "With A* forced"]);
        let (mut speed_ups, mut astar_speed_ups) = (Vec::new(), Vec::new());
        for case in cases {
            let peer = case.yardstick();
            let [auto, astar] =
                [None, Some(Engine::AStar)].map(|engine| run(case, Diagonals::BothFree, engine));
            auto.must_match(peer, &case.name);
            astar.must_match(peer, &case.name);
            let [speed_up, astar_speed_up] = [&auto, &astar].map(|run| peer.mean_us / run.mean_us);
            table.row(
                &case.name,
                [figure(peer.mean_us), figure(auto.mean_us), times(speed_up), times(astar_speed_up)],
            );
            speed_ups.push(speed_up);
            astar_speed_ups.push(astar_speed_up);
        }
        let [auto, astar] = [speed_ups, astar_speed_ups].map(|ratios| times(geometric_mean(&ratios)));
        table.row("Geometric mean", [String::new(), String::new(), auto, astar]);
    }
}

pub fn modes(cases: &[Case]) {
    let table = Table::new(
        "Diagonal modes: time against both_free, and speed-up over grid_pathfinding",
        &["Map", "never", "one_free", "always", "Speed-up, never", "Speed-up, always"],
    );
    for case in cases {
        let usual = run(case, Diagonals::BothFree, None);
        let (mut ratios, mut speed_ups) = (Vec::new(), Vec::new());
        for diagonals in [Diagonals::Never, Diagonals::OneFree, Diagonals::Always] {
            let ours = run(case, diagonals, None);
            // No peer has every mode, so each engine checks the other.
            let other_engine = if case.is_uniform() { Engine::AStar } else { Engine::Jump };
            ours.must_match(
                &run(case, diagonals, Some(other_engine)),
                &format!("{}, {diagonals}", case.name),
            );
            ratios.push(times(ours.mean_us / usual.mean_us));

            if let Some(peer) =
                case.is_uniform().then(|| GridPathfinding::new(&case.grid, diagonals)).flatten()
            {
                let theirs = Run::once(&case.trips, |&trip| peer.cost(trip));
                speed_ups.push(match theirs.differences(&ours, GridPathfinding::TOLERANCE) {
                    0 => times(theirs.mean_us / ours.mean_us),
                    count => format!("{} ({count} differ)", times(theirs.mean_us / ours.mean_us)),
                });
            }
        }
        speed_ups.resize(2, "-".to_owned());
        table.row(&case.name, ratios.into_iter().chain(speed_ups));
    }
}
