//! A room's daily files of records, as a server would have left them.

use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

/// 2026-12-01T00:00:00+08:00.
const FIRST_MIDNIGHT: u64 = 1_796_054_400;
const DAY_SECONDS: u64 = 86_400;

pub struct Sitting {
    pub table: usize,
    /// Seconds since the first midnight.
    pub second: u64,
    pub round: u128,
    pub follows: Option<u128>,
    /// Each chair's user, and whether it is a robot.
    pub users: Vec<(u32, bool)>,
}

pub struct Files {
    folder: PathBuf,
    room: usize,
    open: Option<(String, BufWriter<File>)>,
    last_hash: String,
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// What stands between two keys.
fn between<'a>(line: &'a str, key: &str, next: &str) -> &'a str {
    let rest = line.split_once(key).expect(key).1;
    rest.split_once(next).expect(next).0
}

impl Files {
    pub fn new(folder: &Path, room: usize) -> Self {
        Self { folder: folder.into(), room, open: None, last_hash: String::new() }
    }

    /// Writes a round that was played elsewhere as this sitting's.
    pub fn write(&mut self, played: &str, sitting: &Sitting) {
        let Sitting { table, second, round, .. } = *sitting;
        let (room, date) = (self.room, format!("2026-12-{:02}", 1 + second / DAY_SECONDS));
        let mut link = String::new();
        if self.open.as_ref().is_none_or(|it| it.0 != date) {
            let file = File::create(self.folder.join(format!("Server.{room}.{date}.jsonl")));
            if let Some((before, _)) =
                self.open.replace((date, BufWriter::new(file.expect("a new file"))))
            {
                link =
                    format!(r#","previous_day":{{"date":"{before}","hash":"{}"}}"#, self.last_hash);
            }
            self.last_hash = "0".repeat(64);
        }
        let seed = between(played, r#""seed":""#, "\"");
        let seed_bytes =
            (0..32).map(|at| u8::from_str_radix(&seed[2 * at..][..2], 16).expect("hex"));
        let commitment =
            Sha256::new_with_prefix("tablesink commitment 1").chain_update(round.to_be_bytes());
        let commitment = hex(&commitment.chain_update(seed_bytes.collect::<Vec<_>>()).finalize());
        let seats = sitting.users.iter().enumerate().map(|(chair, (user, is_robot))| {
            let robot = if *is_robot { r#","robot":true"# } else { "" };
            format!(r#"{{"chair":{chair},"user":{user},"balance":1000000{robot}}}"#)
        });
        let line = format!(
            r#"{},"room":{room},"table_id":{table},"scale":1{link},"module":"simulated","time":{},"round":"{round:032x}","follows":{},"rules":{},"seed":"{seed}","seed_chosen":false,"commitment":"{commitment}","entropy":{},"seats":[{}],"carry":{},"next":null,"previous":"{}""#,
            between(played, "", r#","module":"#),
            FIRST_MIDNIGHT + second,
            sitting.follows.map_or("null".into(), |id| format!(r#""{id:032x}""#)),
            between(played, r#","rules":"#, r#","seed":"#),
            between(played, r#","entropy":"#, r#","seats":"#),
            seats.collect::<Vec<_>>().join(","),
            between(played, r#","carry":"#, r#","next":"#),
            self.last_hash,
        );
        self.last_hash = hex(&Sha256::digest(&line));
        let (_, file) = self.open.as_mut().expect("it was opened above");
        writeln!(file, r#"{line},"hash":"{}"}}"#, self.last_hash).expect("room on the disk");
    }
}
