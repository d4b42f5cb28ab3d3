use std::fmt::Display;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::Error;

/// A piece of JSON that is still text, and so still knows where it stands in its file.
pub(super) type Raw<'a> = &'a RawValue;

/// A file of JSON, which can tell the line of any piece of itself.
pub(super) struct Source<'a> {
    text: &'a str,
    line_ends: Vec<u32>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, line_ends: text.match_indices('\n').map(|(at, _)| at as u32).collect() }
    }

    /// The values that stand one after another in the file.
    pub fn values(&self) -> impl Iterator<Item = Result<Raw<'a>, Error>> {
        let not_json = |error| placed(1, &error, |cause| format!("this is not valid JSON: {cause}"));
        serde_json::Deserializer::from_str(self.text).into_iter().map(move |value| value.map_err(not_json))
    }

    pub fn line(&self, piece: Raw<'a>) -> usize {
        let offset = piece.get().as_ptr().addr() - self.text.as_ptr().addr();
        1 + self.line_ends.partition_point(|&end| (end as usize) < offset)
    }

    pub fn error(&self, piece: Raw<'a>, cause: impl Display) -> Error {
        Error::at(self.line(piece), cause)
    }

    pub fn parse<V: Deserialize<'a>>(&self, piece: Raw<'a>) -> Result<V, Error> {
        serde_json::from_str(piece.get()).map_err(|error| placed(self.line(piece), &error, in_plain_words))
    }

    /// Parses what must be an object. By itself, serde would also fill a struct from an array.
    pub fn object<V: Deserialize<'a>>(&self, piece: Raw<'a>, what: &str) -> Result<V, Error> {
        if !piece.get().starts_with('{') {
            return Err(self.error(piece, format!("expected {what}: an object in braces")));
        }
        self.parse(piece)
    }
}

/// An error in a whole file of JSON.
pub(crate) fn json_error(error: &serde_json::Error) -> Error {
    placed(1, error, in_plain_words)
}

/// Moves an error's place out of its message, and counts its line from where its piece starts.
fn placed(first_line: usize, error: &serde_json::Error, reword: fn(&str) -> String) -> Error {
    let (message, place) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    let cause = reword(message.strip_suffix(&place).unwrap_or(&message));
    Error::at(first_line + error.line().saturating_sub(1), cause)
}

/// Serde names Rust's types, which mean nothing to someone who writes JSON.
fn in_plain_words(message: &str) -> String {
    let plain = [
        ("expected f64", "expected a number"),
        ("expected usize", "expected a whole number of zero or more"),
        ("expected u32", "expected a whole number of zero or more"),
        ("expected i32", "expected a whole number"),
        ("expected a sequence", "expected a list in square brackets"),
        ("unknown field", "unknown key"),
        ("missing field", "missing key"),
        ("duplicate field", "repeated key"),
        ("unknown variant", "unknown name"),
    ];
    plain.iter().fold(message.to_owned(), |message, (jargon, words)| message.replace(jargon, words))
}
