//! The files that a map names, and writing a file whole.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::{Error, text};

/// The files that have been read for one map: its own first, or none if it came as text.
#[derive(Default)]
pub(crate) struct Files(pub Vec<PathBuf>);

impl Files {
    /// Parses a file that the map names as its `role`, from the map's folder.
    pub fn read<V>(
        &mut self,
        role: &str,
        name: &Path,
        parse: impl FnOnce(&str) -> Result<V, Error>,
    ) -> Result<V, Error> {
        let Some(folder) = self.0.first().and_then(|map| map.parent()) else {
            return Err(Error::new(format!(
                "the {role} {name:?} is a file, so the map must be read from one"
            )));
        };
        let file = folder.join(name);
        if !file.is_file() {
            return Err(Error::new(format!("the {role} {name:?} is missing: there is no file {file:?}")));
        }
        self.0.push(file.clone());
        text::read(&file, parse)
    }
}

/// Writes beside the file and then renames, so that a failure leaves the old file, or none.
pub(crate) fn replace(file: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        // A rename would put a plain file in the place of a link or a device.
        let file = if file.exists() { &file.canonicalize()? } else { file };
        if file.exists() && !file.is_file() {
            return Err(io::Error::other("this is not a plain file, so it can't be replaced"));
        }
        let folder = file.parent().unwrap_or(Path::new("."));
        // Made by hand, since a temporary file would be readable by its owner alone.
        let mut draft = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        draft.write_all(bytes)?;
        draft.persist(file).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| Error::new(cause).in_file(file))
}
