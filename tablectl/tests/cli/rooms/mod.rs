//! An operator's jobs on a folder of several rooms and days.

mod cheats;
mod finding;
mod reading;
mod totals;

#[allow(dead_code, reason = "the benchmark uses the rest")]
#[path = "../../../../benches/cheats"]
mod simulated {
    pub mod files;
    pub mod people;
    pub mod play;
    pub mod world;
}

use crate::{Ran, feed, tablectl};
use serde_json::Value;
use simulated::files::{Files, Sitting};
use simulated::play::{Manner, ROOMS, Stock};
use std::fs;
use std::path::PathBuf;

const DAYS: [&str; 3] = ["2026-12-01", "2026-12-02", "2026-12-03"];
/// 21:40 on the second day.
const COMPLAINT_SECOND: u64 = 86_400 + 21 * 3600 + 40 * 60;

struct Folder(tempfile::TempDir);

impl Folder {
    fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Rooms 1 and 2 each play at 00:30, 13:40 and 21:40 on three days, at +08:00.
    /// User 1002 is in room 1, and 900 is a robot.
    fn of_two_rooms() -> Self {
        let (folder, mut stock) = (Self::empty(), Stock::new(4));
        let random = &mut rand::SeedableRng::seed_from_u64(1);
        for room in [1, 2] {
            let mut files = Files::new(folder.0.path(), room as usize);
            let seconds =
                (0..3).flat_map(|day| [30, 820, 1300].map(|minute| day * 86_400 + minute * 60));
            for (second, table) in seconds.zip([0, 1, 2].into_iter().cycle()) {
                let users = vec![(1001 + room, false), (2000 + room, false), (900, true)];
                let sitting =
                    Sitting { table, second, round: id_of(room, second), follows: None, users };
                files.write(stock.record(&ROOMS[0], vec![Manner::Easy; 3], random), &sitting);
            }
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn day(&self, room: u32, day: usize) -> PathBuf {
        self.path(&format!("Server.{room}.{}.jsonl", DAYS[day]))
    }

    fn records(&self, room: u32, day: usize) -> Vec<Value> {
        let text = fs::read_to_string(self.day(room, day)).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Runs in the folder, on a machine in Beijing. A `|` in an argument stands for a space.
    fn run(&self, arguments: &str) -> Ran {
        let mut command = tablectl("");
        command.args(arguments.split_whitespace().map(|it| it.replace('|', " ")));
        feed(command.current_dir(self.0.path()).env("TZ", "CST-8"), "")
    }
}

fn id_of(room: u32, second: u64) -> u128 {
    (u128::from(second) << 8 | u128::from(room)).reverse_bits()
}

fn complaint_id() -> String {
    format!("{:032x}", id_of(1, COMPLAINT_SECOND))
}
