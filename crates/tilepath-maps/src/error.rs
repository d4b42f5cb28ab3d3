use std::fmt;
use std::path::{Path, PathBuf};

use crate::Choice;
use crate::text::list;

/// Bad input: the file and the line, where they are known, and the cause.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Error {
    /// The file that was being read.
    pub file: Option<PathBuf>,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// What is wrong. It can quote the input.
    pub cause: String,
    /// The candidates, if the file leaves open what is a wall, what things cost or which level is meant.
    pub choices: Vec<Choice>,
    /// A file that was named but is not there, as a path from the first file's folder.
    pub missing: Option<Box<str>>,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string(), choices: Vec::new(), missing: None }
    }

    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub(crate) fn with_choices(self, choices: Vec<Choice>) -> Self {
        Self { choices, ..self }
    }

    /// An error that goes on to list each choice's options.
    pub(crate) fn one_of(cause: &str, choices: Vec<Choice>) -> Self {
        Self::new(format!("{cause} {}", list(choices.iter().map(|choice| &choice.reading))))
            .with_choices(choices)
    }

    /// Names the part of the file, unless the fault is in another file.
    pub(crate) fn within(self, part: impl fmt::Display) -> Self {
        if self.file.is_some() { self } else { Self { cause: format!("{part}{}", self.cause), ..self } }
    }

    /// Names the file, unless the error already names one.
    pub fn in_file(self, file: &Path) -> Self {
        Self { file: self.file.or_else(|| Some(file.to_owned())), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}, line {line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl From<tilepath::Error> for Error {
    fn from(cause: tilepath::Error) -> Self {
        Self::new(cause)
    }
}

impl std::error::Error for Error {}
