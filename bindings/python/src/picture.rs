//! Pictures of a grid and of an answer on it.

use std::path::PathBuf;

use pyo3::prelude::*;
use tilepath_maps::picture::Picture;

use crate::areas::{Chokepoints, Field, Range};
use crate::convert::invalid;
use crate::finder::{Finder, Session};
use crate::path::{Path, SmoothPath};
use crate::request::Request;
use crate::why::{Explanation, Trace};

#[derive(FromPyObject)]
pub enum Subject {
    Path(Py<Path>),
    Smooth(Py<SmoothPath>),
    Range(Py<Range>),
    Field(Py<Field>),
    Chokepoints(Py<Chokepoints>),
    Trace(Py<Trace>),
    Explanation(Py<Explanation>),
}

/// Gives the picture as SVG, or saves it in a file.
#[pyfunction]
pub fn draw(
    py: Python<'_>,
    finder: &Finder,
    request: &Request,
    subject: Option<Subject>,
    title: &str,
    file: Option<PathBuf>,
) -> PyResult<String> {
    finder.ask(py, request.calls_python, |Session { mover, tiles, gil }| {
        let field = match &subject {
            Some(Subject::Field(field)) => Some(field.get().field.read(py)?),
            _ => None,
        };
        let picture = Picture::new(tiles, mover, &request.built).title(title);
        let picture = match &subject {
            Some(Subject::Path(path)) => picture.path(&path.get().path),
            Some(Subject::Smooth(path)) => picture.smooth(&path.get().path),
            Some(Subject::Range(range)) => picture.range(&range.get().range),
            Some(Subject::Chokepoints(all)) => picture.chokepoints(&all.get().chokepoints),
            Some(Subject::Trace(trace)) => picture.trace(&trace.get().trace),
            Some(Subject::Explanation(why)) => picture.explanation(&why.get().explanation),
            Some(Subject::Field(_)) | None => picture.field(field.as_deref()),
        };
        let drawn = gil.whole(py, || match file {
            Some(file) => picture.save(file).map(|()| String::new()),
            None => Ok(picture.to_svg()),
        })?;
        drawn.map_err(invalid)
    })
}
