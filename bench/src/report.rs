//! Timing, and tables that print a row at a time.

use std::hint::black_box;
use std::time::Instant;

/// What `work` returns, and the microseconds that it takes.
pub fn timed<V>(work: impl FnOnce() -> V) -> (V, f64) {
    let clock = Instant::now();
    let value = black_box(work());
    (value, clock.elapsed().as_secs_f64() * 1e6)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// A figure with about three digits.
pub fn figure(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

pub fn times(ratio: f64) -> String {
    figure(ratio) + "×"
}

pub struct Table {
    widths: Vec<usize>,
}

impl Table {
    pub fn new(title: &str, headings: &[&str]) -> Self {
        println!("\n## {title}\n");
        let mut widths: Vec<usize> = headings.iter().map(|heading| heading.chars().count().max(7)).collect();
        widths[0] = widths[0].max(32);
        let table = Self { widths };
        table.row(headings[0], headings[1..].iter().map(ToString::to_string));
        table.row(
            &"-".repeat(table.widths[0]),
            table.widths[1..].iter().map(|width| "-".repeat(width - 1) + ":"),
        );
        table
    }

    pub fn row(&self, label: &str, cells: impl IntoIterator<Item = String>) {
        let cells: String = cells
            .into_iter()
            .zip(&self.widths[1..])
            .map(|(cell, width)| format!(" {cell:>width$} |"))
            .collect();
        println!("| {:<width$} |{cells}", label.replace(char::is_control, " "), width = self.widths[0]);
    }
}
