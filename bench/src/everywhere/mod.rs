//! Every feature through every interface, on three sizes of map.

mod peer;
mod trial;

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};

use fastrand::Rng;
use tilepath::rule::Avoid;
use tilepath::{NoPath, Request};
use tilepath_maps::{Map, Scene};

use crate::report::{Table, figure, timed};
use peer::Peer;
use trial::{Step, TRIALS, Trial};

/// Small, usual, and ten times the usual cells.
pub const SIDES: [i32; 3] = [32, 512, 1620];

/// The microseconds that a pass takes, and the sum of its paths' costs.
type Pass = (f64, f64);

/// The quickest pass in about a third of a second.
fn quickest(mut pass: impl FnMut() -> Option<f64>) -> Option<Pass> {
    let (mut spent, mut best) = (0.0, (f64::INFINITY, 0.0));
    while spent < 3e5 {
        let (sum, us) = timed(&mut pass);
        (spent, best) = (spent + us, (us.min(best.0), sum?));
    }
    Some(best)
}

fn take(Map { grid, finder, .. }: &mut Map, step: &Step) -> Result<f64, NoPath> {
    match *step {
        Step::Find(ref find) => {
            let request = match find.goals[..] {
                [goal] => Request::new(find.from, goal),
                _ => Request::to_any(find.from, find.goals.iter().copied()),
            };
            let mut request = request.within(find.within).turn_cost(find.turn_cost.into());
            find.avoid.into_iter().for_each(|(at, radius)| _ = request.add_rule(Avoid::new(at, radius)));
            let answer = finder.solve(grid, &if find.closest { request.closest() } else { request });
            return Ok(answer.or_else(NoPath::into_closest).map_or(0.0, |path| path.cost()));
        }
        Step::Set(cell, tile) => grid.get_mut(cell).into_iter().for_each(|own| own.tile = tile),
        Step::Range(from, budget) => _ = black_box(finder.range(grid, &Request::range(from, budget))?),
        Step::Field(goal) => _ = black_box(finder.field(grid, Request::field([goal]))?),
        Step::Chokepoints(from, to) => {
            _ = black_box(finder.chokepoints(grid, &Request::between([from], [to]))?)
        }
    }
    Ok(0.0)
}

/// Runs a binding's player, which prints the time for a question and the sum of the costs.
fn play(player: &str, scene: &Path) -> Result<Pass, Box<dyn Error>> {
    let mut words = player.split_whitespace();
    let output = Command::new(words.next().unwrap_or(player))
        .args(words)
        .arg(scene)
        .stderr(Stdio::inherit())
        .output()?;
    let text = String::from_utf8(output.stdout)?;
    let (us, sum) = text.trim().split_once(' ').ok_or(format!("{player} printed no figures"))?;
    Ok((us.parse()?, sum.parse()?))
}

/// A trial's figures, one for each column.
fn measure(
    trial: &Trial,
    command: &Path,
    players: &[(String, String)],
) -> Result<Vec<String>, Box<dyn Error>> {
    let (scene, file) = (trial.scene(), tempfile::NamedTempFile::new()?);
    std::fs::write(&file, &scene)?;
    let (mut map, count) = (Scene::parse_all(&scene)?.remove(0).map, trial.question_count() as f64);
    if trial.is_prepared {
        map.finder.prepare(&map.grid)?;
    }
    let mut ours = || trial.steps.iter().map(|step| take(&mut map, step).ok()).sum::<Option<f64>>();
    let (us, sum) = ours().and_then(|_| quickest(ours)).ok_or("a question failed")?;
    let check = |name: &str, (us, other): Pass| {
        assert!((other - sum).abs() <= 1e-5 * sum, "{name}'s costs come to {other}, and ours to {sum}");
        us
    };

    let mut peer = Peer::new(trial);
    let theirs = quickest(|| trial.steps.iter().map(|step| peer.take(trial, step)).sum());
    let (status, process_us) =
        timed(|| Command::new(command).arg("run").arg(file.path()).stdout(Stdio::null()).status());
    assert!(status?.success(), "the command failed");
    let gain = theirs.map_or("-".into(), |pass| figure(check("pathfinding", pass) / us));
    let mut figures = vec![figure(us / count), gain, figure(process_us / 1e3)];
    for (name, player) in players {
        figures.push(figure(check(name, play(player, file.path())?)));
    }
    Ok(figures)
}

pub fn report(task: &str, sides: &[i32], players: &[(String, String)]) -> Result<(), Box<dyn Error>> {
    let command = crate::loading::command()?;
    let names = players.iter().map(|(name, _)| format!("{name}, µs"));
    let headings: Vec<String> = ["Task", "Rust, µs", "Times pathfinding", "Command, ms"]
        .map(String::from)
        .into_iter()
        .chain(names)
        .collect();
    let title = format!("Everywhere, on maps with a side of {sides:?}");
    let table = Table::new(&title, &headings.iter().map(String::as_str).collect::<Vec<_>>());
    for (name, make) in TRIALS.iter().filter(|trial| trial.0.contains(task)) {
        let measure = |&side| measure(&make(&mut Rng::with_seed(2), side), &command, players);
        let by_side: Vec<Vec<String>> = sides.iter().map(measure).collect::<Result<_, _>>()?;
        let column =
            |place: usize| by_side.iter().map(|figures| &*figures[place]).collect::<Vec<_>>().join(" / ");
        table.row(name, (0..headings.len() - 1).map(column));
    }
    Ok(())
}
