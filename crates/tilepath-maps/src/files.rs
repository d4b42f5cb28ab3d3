//! The files that a map names, and writing a file whole.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::{Error, text};

const MAX_NAMED_BYTES: u64 = 1 << 30;

/// Where the files that a map names are, and which have been read.
pub(crate) struct Files<'a> {
    store: Store<'a>,
    /// The map's own file first, if it has one.
    pub read: Vec<PathBuf>,
    /// Counts a file each time that it is named.
    bytes: u64,
}

enum Store<'a> {
    Folder(&'a Path),
    /// Names with contents, and the path that each has answered to.
    Memory(&'a [(&'a str, &'a [u8])], HashMap<&'a str, String>),
}

impl<'a> Files<'a> {
    pub fn beside(file: &'a Path) -> Self {
        Self { store: Store::Folder(file.parent().unwrap_or(file)), read: vec![file.to_owned()], bytes: 0 }
    }

    pub fn among(siblings: &'a [(&'a str, &'a [u8])]) -> Self {
        Self { store: Store::Memory(siblings, HashMap::new()), read: Vec::new(), bytes: 0 }
    }

    /// Parses a file that the map names as its `role`, by a path from the map's folder.
    pub fn parse<V>(
        &mut self,
        role: &str,
        name: &str,
        parse: impl FnOnce(&str) -> Result<V, Error>,
    ) -> Result<V, Error> {
        let missing = |cause: String| Error {
            missing: Some(name.into()),
            ..Error::new(format!("the {role} {name:?} is missing: {cause}"))
        };
        let (file, bytes) = match &mut self.store {
            Store::Folder(folder) => {
                let file = folder.join(name.replace('\\', "/"));
                if !file.is_file() {
                    return Err(missing(format!("there is no file {file:?}")));
                }
                let bytes = text::read_bytes(&file)?;
                (file, Cow::Owned(bytes))
            }
            Store::Memory(siblings, uses) => {
                let (given, bytes) = find(siblings, name).map_err(missing)?;
                let path = parts(name).join("/");
                let first = uses.entry(given).or_insert(path.clone());
                if *first != path {
                    return Err(missing(format!(
                        "{given:?} stands for {first:?}, so give their folders too"
                    )));
                }
                (given.into(), Cow::Borrowed(bytes))
            }
        };
        self.bytes += bytes.len() as u64;
        if self.bytes > MAX_NAMED_BYTES {
            let most = MAX_NAMED_BYTES >> 30;
            return Err(Error::new(format!(
                "the files that it names are past the limit of {most} GiB in all"
            )));
        }
        let value = text::decode(&bytes).and_then(|text| parse(&text)).map_err(|error| error.in_file(&file));
        self.read.push(file);
        value
    }
}

/// A path's folders and name, with `..` only at the start.
fn parts(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|&part| !matches!(part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts
}

/// The sibling that has this path or, failing that, the only one that ends as it does.
fn find<'a>(siblings: &[(&'a str, &'a [u8])], path: &str) -> Result<(&'a str, &'a [u8]), String> {
    let wanted = parts(path);
    let ends_alike = |(given, _): &&(&str, &[u8])| {
        let (given, wanted) = (parts(given), &wanted[wanted.partition_point(|&part| part == "..")..]);
        given.last() == wanted.last() && (given.ends_with(wanted) || wanted.ends_with(&given))
    };
    let exact = siblings.iter().find(|(given, _)| parts(given) == wanted);
    match (exact, &siblings.iter().filter(ends_alike).collect::<Vec<_>>()[..]) {
        (Some(&only), _) | (None, &[&only]) => Ok(only),
        (None, []) => Err("give it along with this file".into()),
        (None, several) => {
            Err(format!("it could be any of {}", text::list(several.iter().map(|file| file.0))))
        }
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
        if let Ok(old) = file.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(bytes)?;
        // Some disks tell only now that they are full.
        draft.as_file().sync_all()?;
        draft.persist(file).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| Error::new(cause).in_file(file))
}
