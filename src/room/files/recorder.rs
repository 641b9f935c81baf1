//! A room's finished rounds, in one file a day. `Module.records.txt` names the folder.

use super::LocalTime;
use super::days::{Days, Link};
use super::log::Log;
use super::names::{Found, Names};
use crate::table::LogLevel;
use crate::{record, text};
use serde::Serialize;
use std::path::{Path, PathBuf};

pub(super) const MAX_SETTING_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Recorder {
    folder: Option<Folder>,
    /// What the last look found in place of a folder: nothing, or a fault.
    lack: Option<Option<String>>,
    /// Since the last record that was written.
    lost: u64,
    days: Days,
}

/// Where a round was played, which its table does not know. It is stored in records.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Place {
    pub(super) room: u32,
    /// A save has the key `table`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) table_id: Option<u32>,
    pub(super) scale: u32,
}

#[derive(Serialize)]
struct AddedFields {
    #[serde(flatten)]
    place: Place,
    #[serde(skip_serializing_if = "Option::is_none")]
    previous_day: Option<Link>,
}

#[derive(PartialEq)]
struct Folder {
    path: PathBuf,
    was_ambiguous: bool,
}

impl Recorder {
    pub(super) fn is_on(&self) -> bool {
        self.folder.is_some()
    }

    pub(super) fn is_failing(&self) -> bool {
        self.lost > 0
    }

    pub(super) fn follow(&mut self, setting: &Found, names: &Names, log: &mut Log) {
        let named = folder_in(setting, names);
        let lack = match &named {
            Ok(Some(_)) => None,
            lacking => Some(lacking.as_ref().err().cloned()),
        };
        let is_new = std::mem::replace(&mut self.lack, lack) != self.lack;
        match named {
            // A misnamed file is refused where the room opens.
            Err(cause) if is_new && !setting.is_misnamed() => {
                let state = if self.is_on() { "go on as they were" } else { "are off" };
                let path = setting.path.display();
                log.write(LogLevel::Error, format!("records {state}: {path}: {cause}"));
            }
            Err(_) => {}
            // A file that is being saved is empty for a moment, so that must be seen twice.
            Ok(None) if is_new => {}
            Ok(folder) if folder == self.folder => {}
            Ok(folder) => {
                self.report_lost("records were still failing when their folder was changed", log);
                let on = folder.as_ref().map(|it| format!("records on: {}", it.path.display()));
                log.write(LogLevel::Info, on.unwrap_or("records off".into()));
                (self.folder, self.days) = (folder, Days::default());
            }
        }
    }

    /// A record that cannot be written is counted and dropped. Only the first of a run is logged.
    pub(super) fn append(
        &mut self,
        record: &[u8],
        place: Place,
        names: &Names,
        now: LocalTime,
        log: &mut Log,
    ) {
        let Some(folder) = &self.folder else { return };
        let path = folder.path.join(names.day_file(now, "jsonl"));
        let fields = |begun: Option<&Path>| {
            let previous_day = begun.and_then(|file| self.days.link_for(names, file));
            serde_json::to_vec(&AddedFields { place, previous_day }).unwrap_or_default()
        };
        match record::append_with(&path, record, fields) {
            Ok((hash, used)) => {
                self.days.note_written(names, &used, hash);
                log.note_file("records go", &path, used);
                self.report_lost("records are written again", log);
            }
            Err(_) if self.lost > 0 => self.lost += 1,
            Err(cause) => {
                let hint = match folder.was_ambiguous && !folder.path.is_dir() {
                    true => {
                        ". If that is not the folder that you typed, save the file that names \
                             it as UTF-8 with a byte order mark"
                    }
                    false => "",
                };
                let line = format!("records are being lost, and play goes on: {cause}{hint}");
                log.write(LogLevel::Error, line);
                self.lost = 1;
            }
        }
    }

    pub(super) fn close(&mut self, log: &mut Log) {
        self.report_lost("records were still failing when they were closed", log);
    }

    fn report_lost(&mut self, subject: &str, log: &mut Log) {
        match std::mem::take(&mut self.lost) {
            0 => {}
            lost => log.write(LogLevel::Warning, format!("{subject}: {lost} lost")),
        }
    }
}

/// The folder on the first line that is not blank.
fn folder_in(setting: &Found, names: &Names) -> Result<Option<Folder>, String> {
    let bytes = setting.contents.as_ref().map_err(ToString::to_string)?;
    if bytes.len() > MAX_SETTING_BYTES {
        return Err("the file is over the limit of 64 KiB".into());
    }
    let decoded = text::decode(bytes);
    if !decoded.is_sound {
        return Err("the file is not text in UTF-8, UTF-16 or GBK".into());
    }
    // Explorer copies a path with quotes round it, and editors leave the last three about.
    let is_padding = |it: char| it.is_whitespace() || "\"“”\u{FEFF}\u{1A}\0".contains(it);
    let mut lines = decoded.text.split(['\r', '\n']).map(|line| line.trim_matches(is_padding));
    Ok(lines
        .find(|line| !line.is_empty())
        .map(|line| Folder { path: names.folder.join(line), was_ambiguous: decoded.was_ambiguous }))
}
