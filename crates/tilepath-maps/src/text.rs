//! Files as text, and text as numbered lines.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use crate::Error;

/// The largest file that is read. The largest grid fits, at one character a cell.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// How many lines of a title may stand above a map or a header.
pub(crate) const MAX_TITLE_LINES: usize = 7;

/// Reads a file and parses its text, naming the file in any error.
pub(crate) fn read<V>(file: &Path, parse: impl FnOnce(&str) -> Result<V, Error>) -> Result<V, Error> {
    decode(&read_bytes(file)?).and_then(|text| parse(&text)).map_err(|error| error.in_file(file))
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    check_size(bytes.len() as u64).map_err(Error::new)?;
    Ok(encoding_rs::UTF_8.decode(bytes).0)
}

/// Parses another program's JSON.
pub(crate) fn json<V: serde::de::DeserializeOwned>(text: &str) -> Result<V, Error> {
    serde_json::from_str(text).map_err(|error| crate::scene::json_error(&error))
}

pub(crate) fn read_bytes(file: &Path) -> Result<Vec<u8>, Error> {
    read_limited(file).map_err(|cause| Error::new(cause).in_file(file))
}

fn read_limited(file: &Path) -> std::io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(file)?, Vec::new());
    check_size(file.metadata()?.len())?;
    // A pipe has no size to check beforehand.
    check_size(file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

fn check_size(bytes: u64) -> std::io::Result<()> {
    let cause = || format!("the file is past the limit of {} MiB", MAX_FILE_BYTES >> 20);
    if bytes > MAX_FILE_BYTES { Err(std::io::Error::other(cause())) } else { Ok(()) }
}

/// What people and spreadsheets put between fields.
pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '|')
}

/// A line that is not blank, without the spaces around it or the separators that a spreadsheet pads it with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// The lines of `text` as they are, whichever way they end.
pub(crate) fn raw_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let all = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(all).map(|(number, text)| Line { number, text })
}

/// The lines of `text` that are not blank.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    raw_lines(text)
        .map(|Line { number, text }| Line { number, text: text.trim_start().trim_end_matches(is_separator) })
        .filter(|line| !line.text.is_empty())
}

impl<'a> Line<'a> {
    pub fn error(self, cause: impl std::fmt::Display) -> Error {
        Error::at(self.number, cause)
    }

    /// What follows the first field. It alone splits the line, so that a decimal comma stays in its field.
    pub fn separator(self) -> char {
        let rest = self.text.trim_start_matches(|symbol| !is_separator(symbol)).trim_start_matches(' ');
        rest.chars().next().filter(|&symbol| is_separator(symbol)).unwrap_or(' ')
    }

    /// The fields, without spaces or quotes around them. Only spaces may repeat without making an empty one.
    pub fn fields(self) -> impl Iterator<Item = &'a str> {
        let separator = self.separator();
        let fields = self.text.split(separator).filter(move |field| separator != ' ' || !field.is_empty());
        fields.map(|field| field.trim().trim_matches('"'))
    }

    /// The fields, split further at tabs and spaces, which one line may mix.
    pub fn words(self) -> impl Iterator<Item = &'a str> {
        self.fields().flat_map(str::split_whitespace)
    }

    /// The first word in lower case, and the rest.
    pub fn key_and_value(self) -> (String, &'a str) {
        let (key, value) = self.text.trim_matches('"').split_once(is_separator).unwrap_or((self.text, ""));
        (excerpt(key).to_lowercase(), value.trim_start_matches(is_separator))
    }

    /// Reads one field of this line, which should hold `what`.
    pub fn number<N: FromStr>(self, field: &str, what: &str) -> Result<N, Error> {
        field.parse().map_err(|_| self.error(format!("expected {what}, but found {:?}", excerpt(field))))
    }
}

/// The line that holds a byte.
pub(crate) fn line_at(text: &str, byte: usize) -> usize {
    text[..byte].matches('\n').count() + 1
}

/// As many items as a message should list.
pub(crate) fn list(mut items: impl Iterator<Item = impl std::fmt::Display>) -> String {
    let first: Vec<_> = items.by_ref().take(40).map(|item| item.to_string()).collect();
    match items.count() {
        _ if first.is_empty() => "none".to_owned(),
        0 => first.join(", "),
        rest => format!("{} and {rest} more", first.join(", ")),
    }
}

/// As much of some input as a message should quote.
pub(crate) fn excerpt(text: &str) -> &str {
    text.char_indices().nth(60).map_or(text, |(end, _)| &text[..end])
}
