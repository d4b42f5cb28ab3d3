//! Files as text, and text as numbered lines.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use crate::Error;

/// The largest file that is read. The largest grid fits, at one character a cell.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// Reads a file and parses its text, naming the file in any error.
pub(crate) fn read<V>(file: &Path, parse: impl FnOnce(&str) -> Result<V, Error>) -> Result<V, Error> {
    let bytes = read_bytes(file).map_err(|cause| Error::new(cause).in_file(file))?;
    parse(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|error| error.in_file(file))
}

fn read_bytes(file: &Path) -> std::io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(file)?, Vec::new());
    // A pipe has no size to check beforehand.
    let size = file.metadata()?.len();
    if size > MAX_FILE_BYTES || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES
    {
        return Err(std::io::Error::other(format!(
            "the file is past the limit of {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

/// A line that is not blank, without the spaces around it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// The lines of `text` that are not blank, whichever way they end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let all = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..)
        .zip(all)
        .map(|(number, text)| Line { number, text: text.trim() })
        .filter(|line| !line.text.is_empty())
}

impl<'a> Line<'a> {
    pub fn error(self, cause: impl std::fmt::Display) -> Error {
        Error::at(self.number, cause)
    }

    /// The first word in lower case, and the rest.
    pub fn key_and_value(self) -> (String, &'a str) {
        let (key, value) = self.text.split_once(char::is_whitespace).unwrap_or((self.text, ""));
        (excerpt(key).to_lowercase(), value.trim())
    }

    /// Reads one field of this line, which should hold `what`.
    pub fn number<N: FromStr>(self, field: &str, what: &str) -> Result<N, Error> {
        field.parse().map_err(|_| self.error(format!("expected {what}, but found {:?}", excerpt(field))))
    }
}

/// As much of some input as a message should quote.
pub(crate) fn excerpt(text: &str) -> &str {
    text.char_indices().nth(60).map_or(text, |(end, _)| &text[..end])
}
