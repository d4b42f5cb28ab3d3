//! What a scene expects of an answer.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::json;
use tilepath::{Cell, Engine};

use super::load::Loader;
use super::play::Kind;
use super::schema;
use super::source::Raw;
use crate::{Answer, Coordinates, Error, Status};

/// How many of the cells that differ are told one by one.
const MAX_TOLD: usize = 5;

/// Cells, each with its cost if the question gives one.
type Cells = BTreeMap<Cell, Option<f64>>;

/// Only the keys that it has are compared.
#[derive(Debug, Default)]
pub(super) struct Expect {
    status: Option<Status>,
    rule: Option<String>,
    cost: Option<f64>,
    cheapest: Option<bool>,
    hurried: Option<bool>,
    engine: Option<Engine>,
    work: Option<u64>,
    goal_index: Option<usize>,
    path: Option<Vec<Cell>>,
    cells: Option<Cells>,
}

impl<'a> Loader<'a, '_> {
    pub fn expect(&self, raw: Raw<'a>, kind: Kind) -> Result<Expect, Error> {
        let keys: schema::Expect<'a> = self.source.object(raw, "an answer")?;
        Ok(Expect {
            status: keys.status,
            rule: keys.rule,
            cost: keys.cost,
            cheapest: keys.cheapest,
            hurried: keys.hurried,
            engine: keys.engine,
            work: keys.work.map(|work| work.0),
            goal_index: keys.goal_index.map(|index| index.0),
            path: keys.path.map(|path| self.cells(&path)).transpose()?,
            cells: keys.cells.map(|cells| self.expected_cells(&cells, kind)).transpose()?,
        })
    }

    fn expected_cells(&self, raws: &[Raw<'a>], kind: Kind) -> Result<Cells, Error> {
        let mut cells = Cells::new();
        for &raw in raws {
            let mut numbers: Vec<f64> = self.source.parse(raw)?;
            let cost = if matches!(kind, Kind::Range | Kind::Field) { numbers.pop() } else { None };
            let cell = self.cell_of(&numbers).map_err(|cause| match cost {
                Some(_) => self.source.error(
                    raw,
                    format!("expected [{}, cost], in whole numbers but for the cost", self.axes()),
                ),
                None => self.source.error(raw, cause),
            })?;
            if cells.insert(cell, cost).is_some() {
                return Err(self
                    .source
                    .error(raw, format!("{} is listed twice", Coordinates::new(cell, self.shape))));
            }
        }
        Ok(cells)
    }
}

impl Expect {
    pub fn mismatches(&self, answer: &Answer) -> Vec<String> {
        let spelled = |path: &Option<Vec<Cell>>| path.as_ref().map(|path| answer.spelled(path));
        let mismatches = [
            mismatch("status", &self.status, &Some(answer.status)),
            mismatch("rule", &self.rule, &answer.rule),
            mismatch("cost", &self.cost.filter(|_| !is_close(self.cost, answer.cost)), &answer.cost),
            mismatch("cheapest", &self.cheapest, &answer.cheapest),
            mismatch("hurried", &self.hurried, &Some(answer.hurried)),
            mismatch("engine", &self.engine, &answer.engine),
            mismatch("work", &self.work, &Some(answer.work)),
            mismatch("goal_index", &self.goal_index, &answer.goal_index),
            mismatch("path", &spelled(&self.path), &spelled(&answer.path)),
        ];
        let cells = self.cells.iter().flat_map(|expected| cell_mismatches(expected, answer));
        mismatches.into_iter().flatten().chain(cells).collect()
    }
}

fn is_close(expected: Option<f64>, got: Option<f64>) -> bool {
    match (expected, got) {
        (Some(expected), Some(got)) => (got - expected).abs() <= 1e-6 * expected.abs(),
        _ => expected == got,
    }
}

fn mismatch<V: PartialEq + Serialize>(key: &str, expected: &Option<V>, got: &Option<V>) -> Option<String> {
    (expected.is_some() && expected != got)
        .then(|| format!("expected {key} {}, but got {}", json!(expected), json!(got)))
}

fn cell_mismatches(expected: &Cells, answer: &Answer) -> Vec<String> {
    let Some(got) = &answer.cells else {
        return vec![format!("expected cells, but got none, with status {}", json!(answer.status))];
    };
    let got: Cells = got.iter().copied().collect();
    let all: BTreeSet<Cell> = expected.keys().chain(got.keys()).copied().collect();
    let mut mismatches = all.into_iter().filter_map(|cell| {
        let entry = |&cost| json!(Coordinates::new(cell, answer.shape).with_cost(cost));
        match (expected.get(&cell), got.get(&cell)) {
            (Some(&wanted), Some(&cost)) if is_close(wanted, cost) => None,
            (Some(wanted), Some(cost)) => {
                Some(format!("expected {} in cells, but got {}", entry(wanted), entry(cost)))
            }
            (Some(wanted), None) => Some(format!("expected {} in cells, but it is missing", entry(wanted))),
            (None, cost) => cost.map(|cost| format!("got {} in cells, which is not expected", entry(cost))),
        }
    });
    let mut told: Vec<_> = mismatches.by_ref().take(MAX_TOLD).collect();
    if let more @ 1.. = mismatches.count() {
        told.push(format!("{} cells differ in all", MAX_TOLD + more));
    }
    told
}
