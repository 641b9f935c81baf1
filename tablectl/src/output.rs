//! Where a command's result and its remarks go.

use anyhow::{Context, Result, ensure};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A remark on standard error, which changes no exit status.
pub fn note(text: &str) {
    _ = writeln!(io::stderr(), "tablectl: {text}");
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
}

/// Standard output, or a file that appears whole or not at all.
pub enum Output {
    Standard(BufWriter<io::Stdout>),
    File(BufWriter<NamedTempFile>, PathBuf),
}

impl Output {
    /// Only an earlier page or sheet is replaced, so that a slip cannot destroy records or rules.
    pub fn new(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::Standard(BufWriter::new(io::stdout()))) };
        let is_result = |it: &std::ffi::OsStr| {
            ["html", "htm", "csv"].iter().any(|ours| it.eq_ignore_ascii_case(ours))
        };
        ensure!(
            !path.exists() || path.extension().is_some_and(is_result),
            "{} exists; name a new file",
            path.display()
        );
        let draft = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")));
        let draft = draft.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self::File(BufWriter::new(draft), path.into()))
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Standard(out) => out,
            Self::File(draft, _) => draft,
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.writer().flush()?;
        let Self::File(draft, path) = self else { return Ok(()) };
        let kept = draft.into_parts().0.persist(&path).map_err(|failure| failure.error);
        kept.map(drop).with_context(|| {
            format!("cannot write {}; is it open in another program?", path.display())
        })
    }
}
