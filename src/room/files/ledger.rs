//! Every settlement of a room, in one file a day. `docs/records.md` specifies a line. It is stored:
//! a field may be added, and none may change.

use super::LocalTime;
use super::log::Log;
use super::names::Names;
use super::total::Total;
use crate::codec::ScoreKind;
use crate::game::{PrivateRoom, RoomKind};
use crate::hex::Hex;
use crate::record::{Offer, append_to_first_sound};
use crate::status::{Meter, RobotsDay};
use crate::table::LogLevel;
use crate::{Error, Result, Status};
use serde::Serialize;
use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

const VERSION: u32 = 1;
/// About 40,000 settlements.
const MAX_WAITING_BYTES: usize = 16 << 20;

#[derive(Serialize)]
pub(crate) struct Entry {
    pub(crate) table: u32,
    pub(crate) game: &'static str,
    pub(crate) kind: RoomKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) private: Option<PrivateRoom>,
    pub(crate) round: Hex<16>,
    pub(crate) sequence: u32,
    #[serde(rename = "final")]
    pub(crate) is_final: bool,
    pub(crate) zero_sum: bool,
    pub(crate) house: i64,
    pub(crate) seats: Vec<Seat>,
}

#[derive(Serialize)]
pub(crate) struct Seat {
    pub(crate) chair: u16,
    pub(crate) user: u32,
    pub(crate) kind: ScoreKind,
    pub(crate) score: i64,
    pub(crate) revenue: i64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) robot: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    ledger: u32,
    time: LocalTime,
    room: u32,
    scale: u32,
    #[serde(flatten)]
    entry: &'a Entry,
}

pub(super) struct Ledger {
    names: Names,
    folder: PathBuf,
    scale: u32,
    house: Total,
    robots: Total,
    /// As the meter was last told.
    robots_read: RobotsDay,
    meter: Arc<Meter>,
    /// The lines that each day's file has not taken yet.
    waiting: VecDeque<(PathBuf, Vec<u8>)>,
    lost: u64,
    is_failing: bool,
}

impl Ledger {
    pub(super) fn new(names: Names, scale: u32, meter: Arc<Meter>) -> Self {
        let folder = names.folder.join(format!("{}.ledger", names.module));
        let [house, robots] =
            ["house.txt", "robots.txt"].map(|it| Total::new(folder.join(names.rooms_own(it))));
        let (robots_read, waiting, lost, is_failing) = Default::default();
        Self { names, folder, scale, house, robots, robots_read, meter, waiting, lost, is_failing }
    }

    pub(super) fn is_failing(&self) -> bool {
        self.is_failing
    }

    /// Gives the meter the robots' net, if it has changed. So a host that keeps no ledger keeps the
    /// meter's own count.
    pub(super) fn read_robots(&mut self) -> Result<()> {
        let day = self.meter.today();
        let read = RobotsDay { day, net: self.robots.on(day).get()? };
        if std::mem::replace(&mut self.robots_read, read).on(day) != read {
            self.meter.set_robots(read);
        }
        Ok(())
    }

    pub(super) fn house_total(&self) -> Result<i64> {
        self.house.get()
    }

    pub(super) fn enter(&mut self, entry: &Entry, time: LocalTime, log: &mut Log) {
        // A private room's own points are nothing to the house, or to the robots' owner.
        if entry.private.is_none() || entry.kind == RoomKind::Gold {
            self.house.add(entry.house);
            let robots = self.robots.on(self.meter.today());
            entry.seats.iter().filter(|seat| seat.robot).for_each(|seat| robots.add(seat.score));
        }
        let path = self.folder.join(self.names.day_file(time, "ledger.jsonl"));
        let has_room =
            self.waiting.iter().map(|day| day.1.len()).sum::<usize>() < MAX_WAITING_BYTES;
        let line = Line { ledger: VERSION, time, room: self.names.room, scale: self.scale, entry };
        match serde_json::to_vec(&line).ok().filter(|_| has_room) {
            Some(mut line) => {
                line.push(b'\n');
                match self.waiting.back_mut() {
                    Some((day, lines)) if *day == path => lines.append(&mut line),
                    _ => self.waiting.push_back((path, line)),
                }
            }
            None => {
                if self.lost == 0 {
                    let line =
                        "16 MiB of the ledger wait to be written, so settlements are left out";
                    log.write(LogLevel::Error, line.into());
                }
                self.lost += 1;
                self.meter.count_one(|tally| &mut tally.lost_settlements);
            }
        }
        self.flush(log);
    }

    /// Only the first failure of a run is logged.
    pub(super) fn flush(&mut self, log: &mut Log) {
        let written = self.write(log).or_else(|cause| match fs::create_dir(&self.folder) {
            Ok(()) => self.write(log),
            Err(_) if self.folder.is_dir() => Err(cause),
            Err(cause) => {
                let folder = self.folder.display();
                Err(Error::new(Status::File, format!("cannot make {folder}: {cause}")))
            }
        });
        match (std::mem::replace(&mut self.is_failing, written.is_err()), written) {
            (false, Err(cause)) => log.write(
                LogLevel::Error,
                format!("the ledger cannot be written, so it waits in memory: {cause}"),
            ),
            (true, Ok(())) => {
                let lost = std::mem::take(&mut self.lost);
                log.write(LogLevel::Warning, format!("the ledger is written again: {lost} lost"));
            }
            _ => {}
        }
    }

    fn write(&mut self, log: &mut Log) -> Result<()> {
        // None waits for another.
        self.house.flush().and(self.robots.flush()).and(self.write_lines(log))
    }

    fn write_lines(&mut self, log: &mut Log) -> Result<()> {
        while let Some((path, lines)) = self.waiting.front() {
            let used = append_to_first_sound(path, |file| {
                let last = file.line_before(file.end)?.text;
                let is_sound = last.is_empty() || (last.starts_with(b"{") && last.ends_with(b"]}"));
                if is_sound { file.append(lines) } else { Ok(Offer::Damaged) }
            })?;
            log.note_file("the ledger goes", path, used);
            self.waiting.pop_front();
        }
        Ok(())
    }

    pub(super) fn close(&mut self, log: &mut Log) {
        self.flush(log);
        if !std::mem::take(&mut self.is_failing) {
            return;
        }
        let waiting = self.waiting.drain(..).flat_map(|day| day.1).filter(|&byte| byte == b'\n');
        let lost = waiting.count() as u64 + std::mem::take(&mut self.lost);
        let share = std::mem::take(&mut self.house.unwritten);
        let cost = format!("{lost} lost, and the house's total lacks {share}");
        log.write(LogLevel::Error, format!("the ledger was still failing when it closed: {cost}"));
    }
}
