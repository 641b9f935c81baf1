//! How well `tablectl report --cheats` finds pairs that are planted among honest users.
//! `make bench-cheats`; docs/performance.md explains the method.

mod files;
mod people;
mod play;
mod world;

use people::{HELD_OUT_WAYS, KNOWN_WAYS, Way};
use play::{ROOMS, Stock};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};
use world::World;

const USAGE: &str = "cheats FOLDER TABLECTL LIBRARY [FIRST_SEED SEEDS [known]], \
                     or to write files alone, cheats FOLDER write USERS DAYS";
const USERS: usize = 2000;
const DAYS: u32 = 7;
const PAIRS: usize = 10;
const LEAST_FOUND: usize = 9;
/// Nothing was tuned on seeds from here up.
const FIRST_SEED: u64 = 1000;
const SEEDS: u64 = 5;
/// Of each room and set of manners, before rounds are used again.
const ROUNDS_OF_A_SORT: usize = 500;

struct Bench<'a> {
    folder: &'a Path,
    tool: &'a str,
    library: &'a str,
    stock: Stock,
}

impl Bench<'_> {
    /// The planted pairs, and the report's leads.
    fn run(&mut self, seed: u64, ways: &[Way]) -> (Vec<[u32; 2]>, Value) {
        fs::create_dir(self.folder).expect("a folder that is not there yet");
        let world = World { seed, users: USERS, days: DAYS, rooms: &ROOMS, ways };
        let (planted, rounds) = world.write(self.folder, &mut self.stock);
        let mut report = Command::new(self.tool);
        let output = report
            .args(["--module", self.library, "report", "--cheats", "--json"])
            .arg(self.folder)
            .output();
        let output = output.expect("tablectl");
        fs::remove_dir_all(self.folder).expect("the folder");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        print!("seed {seed}, {rounds} rounds, {} pairs planted: ", ways.len());
        (planted, serde_json::from_slice::<Value>(&output.stdout).expect("JSON")["leads"].take())
    }

    fn finds(&mut self, seed: u64, ways: &[Way]) -> bool {
        let ways: Vec<_> = ways.iter().copied().cycle().take(PAIRS).collect();
        let (planted, leads) = self.run(seed, &ways);
        let rows = &leads["pairs"].as_array().expect("pairs")[..20];
        let is_pair = |row: &Value, &[a, b]: &[u32; 2]| {
            [json!([a, b]), json!([b, a])].contains(&row["users"])
        };
        let found: Vec<_> =
            planted.iter().map(|pair| rows.iter().find(|row| is_pair(row, pair))).collect();
        let (in_top, alarms) = (
            found.iter().flatten().count(),
            found.iter().flatten().filter(|it| it["alarm"] == true).count(),
        );
        println!(
            "{in_top} in the top 20, {alarms} with an alarm; {} other alarms",
            alarms_in(&leads) - alarms
        );
        for (way, row) in ways.iter().zip(found) {
            let result = row.map_or("missed".into(), |it| {
                format!("{} in {}, {} rounds", it["strength"], it["game"], it["rounds"])
            });
            println!("    {}: {result}", way.name);
        }
        in_top >= LEAST_FOUND
    }

    fn stays_quiet(&mut self, seed: u64) -> bool {
        let (_, leads) = self.run(seed, &[]);
        let [pair, user] = ["pairs", "robot_beaters"].map(|key| &leads[key][0]["strength"]);
        println!(
            "{} alarms; the strongest pair has {pair}, and the strongest user {user}",
            alarms_in(&leads)
        );
        alarms_in(&leads) == 0
    }
}

fn alarms_in(leads: &Value) -> usize {
    let rows = ["pairs", "robot_beaters"].into_iter().filter_map(|key| leads[key].as_array());
    rows.flatten().filter(|it| it["alarm"] == true).count()
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let number = |at: usize, usual: u64| words.get(at).map_or(usual, |it| it.parse().expect(USAGE));
    match words[..] {
        [folder, "write", _, _] => {
            fs::create_dir(folder).expect("a folder that is not there yet");
            let world = World {
                seed: 1,
                users: number(2, 0) as usize,
                days: number(3, 0) as u32,
                rooms: &ROOMS,
                ways: &KNOWN_WAYS,
            };
            println!(
                "{} rounds",
                world.write(Path::new(folder), &mut Stock::new(ROUNDS_OF_A_SORT / 10)).1
            );
            ExitCode::SUCCESS
        }
        [folder, tool, library, ..] => {
            let mut bench = Bench {
                folder: Path::new(folder),
                tool,
                library,
                stock: Stock::new(ROUNDS_OF_A_SORT),
            };
            let ways =
                if words.get(5) == Some(&"known") { &KNOWN_WAYS[..] } else { &HELD_OUT_WAYS };
            let seeds = (number(3, FIRST_SEED)..).take(number(4, SEEDS) as usize);
            let failures =
                seeds.filter(|&seed| !(bench.finds(seed, ways) & bench.stays_quiet(seed))).count();
            ExitCode::from(u8::from(failures > 0))
        }
        _ => {
            eprintln!("{USAGE}");
            ExitCode::from(2)
        }
    }
}
