//! What `--explain` adds. It makes searches of its own, so the answer is the same without it.

use std::collections::HashSet;

use serde::Serialize;
use tilepath::{Engine, Event, Explanation, NoPath, Path, Trace};
use tilepath_maps::Map;

use crate::console::{self, count};
use crate::options::Request;

/// A trace keeps every event, so on a huge map it must stop before the memory runs out.
const MAX_TRACED_WORK: u64 = 1 << 20;

pub struct Why {
    pub trace: Trace,
    pub explanation: Option<Explanation>,
    is_cut_short: bool,
}

#[derive(Serialize)]
pub struct Findings<'a> {
    closed: usize,
    open: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    reachable: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    border: Option<Vec<Refusals<'a>>>,
}

#[derive(Serialize)]
struct Refusals<'a> {
    rule: &'a str,
    steps: usize,
}

impl Why {
    pub fn new(map: &Map, request: Request, max_work: Option<u64>, result: &Result<Path, NoPath>) -> Self {
        let max_work = max_work.unwrap_or(u64::MAX).min(MAX_TRACED_WORK);
        let request = request.max_work(max_work);
        let trace = map.finder.trace(&map.grid, &request);
        let is_shut_in = matches!(result, Err(NoPath::Unreachable { .. } | NoPath::Partial(_)));
        Self {
            is_cut_short: matches!(trace.answer, Err(NoPath::OverBudget { effort, .. }) if effort.work >= max_work),
            trace,
            explanation: is_shut_in.then(|| map.finder.explain(&map.grid, &request).ok()).flatten(),
        }
    }

    pub fn findings(&self) -> Findings<'_> {
        let (mut seen, mut closed) = (HashSet::new(), HashSet::new());
        for event in &self.trace.events {
            match event {
                Event::Opened(visit) => _ = seen.insert(visit.cell),
                Event::Closed(visit) => _ = closed.insert(visit.cell),
                _ => {}
            }
        }
        let border = self.explanation.as_ref().map(|explanation| {
            // Rules of one name, such as two zones to avoid, can't be told apart in the output.
            let mut border: Vec<Refusals<'_>> = Vec::new();
            for (by, steps) in explanation.blockers() {
                match border.iter_mut().find(|known| known.rule == by.name()) {
                    Some(known) => known.steps += steps,
                    None => border.push(Refusals { rule: by.name(), steps }),
                }
            }
            border.sort_by_key(|refusals| std::cmp::Reverse(refusals.steps));
            border
        });
        let reachable = self.explanation.as_ref().map(|explanation| explanation.region.len());
        Findings { closed: closed.len(), open: seen.difference(&closed).count(), reachable, border }
    }

    pub fn summary(&self, findings: &Findings<'_>, path: Option<&Path>) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some((reachable, border)) = findings.reachable.zip(findings.border.as_ref()) {
            let closers =
                border.iter().map(|Refusals { rule, steps }| format!("{rule} ({})", count(*steps, "step")));
            let closers =
                if border.is_empty() { "the edge of the map".to_owned() } else { console::list(closers) };
            lines.push(format!("the start reaches {}, shut in by {closers}", count(reachable, "cell")));
        } else if !self.trace.events.is_empty() {
            let ending = if self.is_cut_short { ", then ran out of work" } else { "" };
            let closed = count(findings.closed, "cell");
            let effort = self.trace.answer.as_ref().map_or_else(NoPath::effort, |path| Some(path.effort()));
            let engine = effort.map_or(Engine::AStar, |effort| effort.engine);
            lines.push(format!(
                "a trace of the {engine} engine closed {closed} and left {} open{ending}",
                findings.open
            ));
        }
        if let (Some(path), Ok(traced)) = (path, self.trace.answer.clone().or_else(NoPath::into_closest))
            && path.waypoints() != traced.waypoints()
        {
            lines.push(format!(
                "the trace's own path takes other cells, at cost {}",
                console::cost(traced.cost())
            ));
        }
        lines
    }
}
