//! Gives an answer to the user: as a drawing or as JSON, and as a picture.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tilepath::NoPath;
use tilepath_maps::picture::Format;
use tilepath_maps::{Answer, Map, Status};

use crate::console::printable;
use crate::options::{Common, Request};
use crate::sketch::Sketch;
use crate::{Failure, draw, spot};

#[derive(clap::Args)]
pub struct Output {
    /// Print the answer as one line of JSON, in place of the drawing
    #[arg(long)]
    json: bool,
    /// Also write a picture, to a .png or .svg file
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

impl Output {
    /// Fails for a picture that can be told not to work before any work is done.
    pub fn check(&self, input: &Path) -> Result<(), Failure> {
        let Some(file) = &self.picture else { return Ok(()) };
        Format::of(file)?;
        let cause =
            if file.canonicalize().is_ok_and(|file| input.canonicalize().is_ok_and(|input| input == file)) {
                "the picture would overwrite the map"
            } else if file.is_dir() {
                "this is a folder, so it can't be the picture"
            } else if file.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
                "the picture's folder doesn't exist"
            } else {
                return Ok(());
            };
        Err(Failure::Unfit { file: file.clone(), cause: cause.to_owned() })
    }
}

pub struct Report<'a, E> {
    pub map: &'a Map,
    pub request: &'a Request,
    pub sketch: Sketch<'a>,
    pub failure: Option<&'a NoPath>,
    /// Called only for JSON, since it lists and sorts every cell.
    pub answer: &'a dyn Fn() -> Result<Answer, NoPath>,
    /// More keys for the JSON.
    pub extras: E,
    /// The answer in words, a line each.
    pub summary: Vec<String>,
}

#[derive(Serialize)]
struct Json<E> {
    #[serde(flatten)]
    answer: Answer,
    #[serde(flatten)]
    extras: E,
}

/// The answer in the user's coordinates.
fn in_tiles(map: &Map, mut answer: Answer) -> Answer {
    if let Some(frame) = spot::staggered(map) {
        let listed = answer.cells.iter_mut().flatten().map(|(cell, _)| cell);
        answer.path.iter_mut().flatten().chain(listed).for_each(|cell| *cell = frame.tile_of_cell(*cell));
        answer.cells.iter_mut().for_each(|cells| cells.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x)));
    }
    answer
}

impl<E: Serialize> Report<'_, E> {
    pub fn give(self, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
        let Self { map, request, sketch, failure, answer, extras, mut summary } = self;
        summary.extend(
            spot::staggered(map)
                .map(|_| "the staggered map is drawn turned by 45°, with other coordinates".into()),
        );
        let answer = || answer().map_err(|cause| common.fault(cause));
        // A failure that is no answer is bad input.
        let is_off_grid = failure.is_some() && answer()?.status == Status::OutOfBounds;
        // First, so that nothing is printed if it fails, and a reader who leaves early can't stop it.
        if let Some(file) = &common.output.picture {
            let name = common.source.map.file_name().unwrap_or_default().to_string_lossy();
            let title = map.title.as_deref().unwrap_or(&name);
            sketch.picture(map, request).title(title).caption(summary.join("\n")).save(file)?;
        }
        let mut out = BufWriter::new(out);
        if common.output.json {
            let json = Json { answer: in_tiles(map, answer()?).on(map.grid.shape()), extras };
            serde_json::to_writer(&mut out, &json).map_err(io::Error::from)?;
            writeln!(out)?;
        } else {
            if !is_off_grid {
                out.write_all(draw::draw(map, request, &sketch).as_bytes())?;
            }
            summary.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        }
        Ok(out.flush()?)
    }
}
