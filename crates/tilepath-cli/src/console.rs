//! Writing to the terminal: results to standard output, and messages and progress to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Drops what a reader such as `head` no longer wants, so that the exit status still tells the answer.
pub struct Results<W>(pub W);

impl<W: Write> Write for Results<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush())
    }
}

fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// Spells out control characters, so that text from a file can't steer the terminal.
/// The spelling is JSON's, so a line of JSON keeps its meaning.
pub fn printable(text: impl Display) -> String {
    let mut safe = String::new();
    for symbol in text.to_string().chars() {
        if symbol.is_control() { safe += &format!("\\u{:04x}", u32::from(symbol)) } else { safe.push(symbol) }
    }
    safe
}

pub fn note(message: impl Display) {
    // If standard error is gone, there is nowhere to say so.
    _ = writeln!(io::stderr(), "{}", printable(message));
}

/// A bar that shows only on a terminal, and leaves nothing behind.
pub fn progress(total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A count with its noun, such as `1 step` or `2 steps`.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

/// A cost to seven digits, which are as many as a cheapest one is promised to.
pub fn cost(cost: f64) -> String {
    let rounded: f64 = format!("{cost:.6e}").parse().unwrap_or(cost);
    if rounded == 0.0 || (1e-6..1e15).contains(&rounded) {
        format!("{rounded}")
    } else {
        format!("{rounded:e}")
    }
}

/// The first few items, and how many more there are.
pub fn list(items: impl ExactSizeIterator<Item = impl Display>) -> String {
    const MOST: usize = 6;
    let rest = items.len().saturating_sub(MOST);
    let first = items.take(MOST).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    if rest == 0 { first } else { format!("{first} and {rest} more") }
}
