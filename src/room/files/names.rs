//! What a room's files are called, and finding those that an operator writes.

use super::LocalTime;
use crate::record::refuse_unless_plain;
use crate::{Error, Result};
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// What an editor adds to a name, and Explorer then hides.
const ADDED_EXTENSIONS: [&str; 3] = ["txt", "json", "txt.txt"];

#[derive(Clone)]
pub(super) struct Names {
    pub(super) folder: PathBuf,
    pub(super) module: String,
    pub(super) room: u32,
}

/// Whose a file is. A later one wins.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    None,
    Shared,
    RoomsOwn,
}

#[derive(Hash)]
pub(super) struct Found {
    pub(super) source: Source,
    pub(super) path: PathBuf,
    pub(super) contents: std::result::Result<Vec<u8>, Fault>,
}

#[derive(Hash)]
pub(super) enum Fault {
    Unreadable(String),
    /// With the name that was meant.
    Misnamed(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause) => write!(f, "the file cannot be read: {cause}"),
            Self::Misnamed(meant) => write!(
                f,
                "a file of this name is not read; rename it to {meant}, or delete it \
                 (Explorer may hide its last extension)"
            ),
        }
    }
}

impl Found {
    pub(super) fn none() -> Self {
        Self { source: Source::None, path: PathBuf::new(), contents: Ok(Vec::new()) }
    }

    /// None if there is no such file.
    pub(super) fn bytes(&self) -> std::result::Result<Option<&[u8]>, &Fault> {
        self.contents.as_ref().map(|bytes| (self.source != Source::None).then_some(&bytes[..]))
    }

    pub(super) fn is_misnamed(&self) -> bool {
        matches!(self.contents, Err(Fault::Misnamed(_)))
    }
}

impl Names {
    pub(super) fn new(stem: &Path, room: u32) -> Result<Self> {
        let (folder, module) = (stem.parent(), stem.file_name().and_then(|name| name.to_str()));
        let no_name = || Error::argument("the stem must end in the module's name, in UTF-8");
        let (folder, module) = folder.zip(module).ok_or_else(no_name)?;
        Ok(Self { folder: folder.into(), module: module.into(), room })
    }

    /// `Module.7.ENDING`.
    pub(super) fn rooms_own(&self, ending: &str) -> String {
        format!("{}.{}.{ending}", self.module, self.room)
    }

    /// `Module.7.2026-03-01.ENDING`.
    pub(super) fn day_file(&self, now: LocalTime, ending: &str) -> String {
        self.rooms_own(&format!("{}.{ending}", now.date()))
    }

    /// Reads `Module.7.ENDING`, or else `Module.ENDING`. A file over the limit gives one byte more.
    pub(super) fn find(&self, ending: &str, limit: usize) -> Found {
        let own = (Source::RoomsOwn, self.rooms_own(ending));
        let shared = (Source::Shared, format!("{}.{ending}", self.module));
        let found = [own, shared].into_iter().find_map(|(source, name)| {
            let (path, contents) = self.read_or_refuse(name, limit)?;
            Some(Found { source, path, contents })
        });
        found.unwrap_or_else(Found::none)
    }

    fn read_or_refuse(
        &self,
        name: String,
        limit: usize,
    ) -> Option<(PathBuf, std::result::Result<Vec<u8>, Fault>)> {
        let existing = |name: String| Some(self.folder.join(name)).filter(|path| path.is_file());
        // Also beside the right file, since "Save as" leaves that one as it was.
        if let Some(path) = ADDED_EXTENSIONS.iter().find_map(|it| existing(format!("{name}.{it}")))
        {
            return Some((path, Err(Fault::Misnamed(name))));
        }
        let path = self.folder.join(&name);
        match read(&path, limit) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                let (stem, extension) = name.rsplit_once('.')?;
                let in_capitals = existing(format!("{stem}.{}", extension.to_uppercase()))?;
                Some((in_capitals, Err(Fault::Misnamed(name))))
            }
            read => Some((path, read.map_err(|cause| Fault::Unreadable(cause.to_string())))),
        }
    }
}

pub(super) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    refuse_unless_plain(path)?;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}
