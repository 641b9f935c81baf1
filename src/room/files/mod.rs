//! The files of one room, which are named after its module: the rules, the layout, the records and the ledger.
//! A file that cannot be written is logged, and never holds up a table.

mod days;
mod house_total;
mod ledger;
mod log;
mod names;
mod recorder;
mod time;

pub(crate) use ledger::{Entry, Seat};
pub(crate) use names::Source;
pub(crate) use time::LocalTime;

use super::AnyRoom;
use crate::game::wire::LAYOUT_KEY;
use crate::round::rules_text::MAX_RULES_BYTES;
use crate::table::LogLevel;
use crate::{Error, Result, Status};
use ledger::Ledger;
use log::Log;
use names::{Found, Names};
use recorder::{Place, Recorder};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

pub(crate) struct RoomFiles {
    names: Names,
    /// As the last look found it; or else another file, which keeps the room from opening.
    rules: Found,
    layout: Found,
    scale: u32,
    recorder: Recorder,
    ledger: Ledger,
    log: Log,
}

/// What an operator has written for a room.
pub(crate) struct Written<'a> {
    pub(crate) rules: &'a [u8],
    /// With its name.
    pub(crate) layout: Option<(&'a str, &'a [u8])>,
    pub(crate) scale: u32,
}

/// What a look found.
pub(crate) struct Sight<'a> {
    pub(crate) source: Source,
    /// The rules file, or the file that is refused.
    pub(crate) path: Option<&'a Path>,
    /// Of the contents, since two saves can share a size and a time.
    pub(crate) fingerprint: u64,
    pub(crate) is_recording: bool,
}

impl RoomFiles {
    /// `stem` is the module's path without its extension.
    pub(crate) fn new(stem: &Path, room: u32, scale: u32) -> Result<Self> {
        let names = Names::new(stem, room)?;
        let ledger = Ledger::new(names.clone(), scale);
        Ok(Self {
            names,
            rules: Found::none(),
            layout: Found::none(),
            scale,
            recorder: Recorder::default(),
            ledger,
            log: Log::default(),
        })
    }

    /// Reads the operator's files as they are now, and tries again what the ledger has not taken.
    pub(crate) fn look(&mut self) -> Sight<'_> {
        let setting = self.names.find("records.txt", recorder::MAX_SETTING_BYTES);
        self.recorder.follow(&setting, &self.names, &mut self.log);
        self.rules = match setting.is_misnamed() {
            true => setting,
            false => self.names.find("json", MAX_RULES_BYTES),
        };
        let layout = self.names.find("layout.json", MAX_RULES_BYTES);
        if layout.path != self.layout.path {
            let line = match layout.source {
                Source::None => format!("the layout file {} is gone", self.layout.path.display()),
                _ => format!("the layout file is {}", layout.path.display()),
            };
            self.log.write(LogLevel::Info, line);
        }
        self.layout = layout;
        self.ledger.flush(&mut self.log);
        let mut hasher = DefaultHasher::new();
        (&self.rules, &self.layout).hash(&mut hasher);
        let Found { source, ref path, .. } = self.rules;
        Sight {
            source,
            path: (source != Source::None).then_some(path),
            fingerprint: hasher.finish(),
            is_recording: self.recorder.is_on(),
        }
    }

    /// Opens a room on the rules that the last look found, with the house's total as it was left.
    pub(crate) fn open_room(
        &self,
        open: impl FnOnce(Written<'_>) -> Result<Arc<dyn AnyRoom>>,
    ) -> Result<Arc<dyn AnyRoom>> {
        let rules =
            self.rules.bytes().map_err(|fault| Error::rules(fault.to_string()))?.unwrap_or(b"{}");
        let name = self.layout.path.file_name().unwrap_or_default().to_string_lossy();
        let layout = self.layout.bytes().map_err(|fault| {
            Error::bad_rule("unreadable", LAYOUT_KEY, format!("{name}: {fault}"))
        })?;
        let room = open(Written {
            rules,
            layout: layout.map(|bytes| (&*name, bytes)),
            scale: self.scale,
        })?;
        match self.ledger.house_total() {
            Ok(total) => room.house().inherit(total),
            Err(cause) if room.info().has_house_limit => {
                let cause = format!("\"house_loss_limit\" cannot be kept: {cause}");
                return Err(Error::new(Status::File, cause));
            }
            // The ledger says so when it next has a share to add.
            Err(_) => {}
        }
        Ok(room)
    }

    pub(crate) fn write_record(&mut self, record: &[u8], table_id: Option<u32>, now: LocalTime) {
        let place = Place { room: self.names.room, table_id, scale: self.scale };
        self.recorder.append(record, place, &self.names, now, &mut self.log);
    }

    pub(crate) fn write_settlement(&mut self, entry: &Entry, now: LocalTime) {
        self.ledger.enter(entry, now, &mut self.log);
    }

    /// Makes a last attempt, and logs what is lost.
    pub(crate) fn close(&mut self) {
        self.ledger.close(&mut self.log);
        self.recorder.close(&mut self.log);
    }

    pub(crate) fn take_log_line(&mut self) -> Option<(LogLevel, String)> {
        self.log.take()
    }
}
