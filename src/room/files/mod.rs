//! The files of one room, which are named after its module: the rules, the layout, the records, the ledger and the status.
//! A file that cannot be written is logged, and never holds up a table.

mod days;
mod ledger;
mod log;
mod names;
mod recorder;
mod status;
mod time;
mod total;

pub(crate) use ledger::{Entry, Seat};
pub(crate) use names::Source;
pub use status::FrameSettings;
pub(crate) use status::StatusFiles;
pub(crate) use time::LocalTime;

use super::AnyRoom;
use crate::game::wire::LAYOUT_KEY;
use crate::round::rules_text::MAX_RULES_BYTES;
use crate::status::Meter;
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
    /// Every room that is opened from these files counts here.
    meter: Arc<Meter>,
    log: Log,
}

/// What an operator has written for a room.
pub(crate) struct Written<'a> {
    pub(crate) rules: &'a [u8],
    /// With its name.
    pub(crate) layout: Option<(&'a str, &'a [u8])>,
    pub(crate) scale: u32,
    pub(crate) meter: Arc<Meter>,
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
    pub(crate) fn new(stem: &Path, room: u32, scale: u32, meter: Arc<Meter>) -> Result<Self> {
        let names = Names::new(stem, room)?;
        let ledger = Ledger::new(names.clone(), scale, Arc::clone(&meter));
        Ok(Self {
            names,
            rules: Found::none(),
            layout: Found::none(),
            scale,
            recorder: Recorder::default(),
            ledger,
            meter,
            log: Log::default(),
        })
    }

    pub(crate) fn status_files(&self) -> StatusFiles {
        StatusFiles::new(self.names.clone(), self.scale)
    }

    fn note_health(&self) {
        self.meter.note_files(self.recorder.is_failing(), self.ledger.is_failing());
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
        // The ledger says what is wrong with the file when it next has something to add.
        _ = self.ledger.read_robots();
        self.note_health();
        self.meter.note_sign_of_life();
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

    /// Opens a room on the rules that the last look found, with the house's and the robots' totals as they were left.
    pub(crate) fn open_room(
        &mut self,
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
            meter: Arc::clone(&self.meter),
        })?;
        let cannot_keep = |key: &str, cause: Error| {
            Error::new(Status::File, format!("{key:?} cannot be kept: {cause}"))
        };
        if let Err(cause) = self.ledger.read_robots()
            && room.info().has_robot_limit
        {
            return Err(cannot_keep("robot_loss_limit", cause));
        }
        match self.ledger.house_total() {
            Ok(total) => room.house().inherit(total),
            Err(cause) if room.info().has_house_limit => {
                return Err(cannot_keep("house_loss_limit", cause));
            }
            // The ledger says so when it next has a share to add.
            Err(_) => {}
        }
        Ok(room)
    }

    pub(crate) fn write_record(&mut self, record: &[u8], table_id: Option<u32>, now: LocalTime) {
        let place = Place { room: self.names.room, table_id, scale: self.scale };
        self.recorder.append(record, place, &self.names, now, &mut self.log);
        if self.recorder.is_failing() {
            self.meter.count_one(|tally| &mut tally.lost_records);
        }
        self.note_health();
    }

    pub(crate) fn write_settlement(&mut self, entry: &Entry, now: LocalTime) {
        self.ledger.enter(entry, now, &mut self.log);
        self.note_health();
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
