use serde::{Deserialize, Serialize};
use serde_json::json;
use tilepath::{Cell, Engine};

use crate::{Answer, Status};

/// What a scene expects of an answer. Only the keys that it has are compared.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Expect {
    status: Option<Status>,
    rule: Option<String>,
    cost: Option<f64>,
    cheapest: Option<bool>,
    engine: Option<Engine>,
    work: Option<u64>,
    path: Option<Vec<Cell>>,
}

impl Expect {
    pub fn mismatches(&self, answer: &Answer) -> Vec<String> {
        let is_close =
            |expected: &f64| answer.cost.is_some_and(|cost| (cost - expected).abs() <= 1e-6 * expected.abs());
        let mismatches = [
            mismatch("status", &self.status, &Some(answer.status)),
            mismatch("rule", &self.rule, &answer.rule),
            mismatch("cost", &self.cost.filter(|cost| !is_close(cost)), &answer.cost),
            mismatch("cheapest", &self.cheapest, &answer.cheapest),
            mismatch("engine", &self.engine, &answer.engine),
            mismatch("work", &self.work, &Some(answer.work)),
            mismatch("path", &self.path, &answer.path),
        ];
        mismatches.into_iter().flatten().collect()
    }
}

fn mismatch<V: PartialEq + Serialize>(key: &str, expected: &Option<V>, got: &Option<V>) -> Option<String> {
    (expected.is_some() && expected != got)
        .then(|| format!("expected {key} {}, but got {}", json!(expected), json!(got)))
}
