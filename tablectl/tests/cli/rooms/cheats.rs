use super::Folder;
use super::simulated::files::{Files, Sitting};
use super::simulated::people::{KNOWN_WAYS, Way};
use super::simulated::play::{Manner, ROOMS, Stock};
use super::simulated::world::World;
use serde_json::{Value, json};

fn alarms(rows: &Value) -> Vec<&Value> {
    rows.as_array().unwrap().iter().filter(|it| it["alarm"] == true).collect()
}

#[test]
fn planted_pairs_lead_the_list_and_honest_users_raise_no_alarm() {
    let mut stock = Stock::new(3);
    let mut leads = |ways: &[Way]| {
        let folder = Folder::empty();
        let world = World { seed: 7, users: 50, days: 6, rooms: &ROOMS[1..2], ways };
        let (planted, _) = world.write(folder.0.path(), &mut stock);
        let leads = folder.run("report . --cheats --top 3 --json").json()["leads"].take();
        for id in leads["pairs"][0]["replay"].as_array().unwrap().iter().take(1) {
            folder
                .run(&format!(
                    "replay . --round {} --user {}",
                    id.as_str().unwrap(),
                    leads["pairs"][0]["users"][0]
                ))
                .ok();
        }
        (planted, leads)
    };
    let (planted, found) = leads(&KNOWN_WAYS);
    for [giver, taker] in planted {
        assert!(
            found["pairs"]
                .as_array()
                .unwrap()
                .iter()
                .any(|it| it["users"] == json!([giver, taker])),
            "{giver}: {found}"
        );
    }
    assert!(!alarms(&found["pairs"]).is_empty(), "{found}");
    let (_, honest) = leads(&[]);
    assert!(
        alarms(&honest["pairs"]).is_empty() && alarms(&honest["robot_beaters"]).is_empty(),
        "{honest}"
    );
}

#[test]
fn a_user_who_beats_the_robots_is_a_lead_and_one_who_loses_is_none() {
    let (folder, mut stock) = (Folder::empty(), Stock::new(5));
    let random = &mut rand::SeedableRng::seed_from_u64(1);
    let mut files = Files::new(folder.0.path(), 1);
    for round in 0..120 {
        let (user, own, robots) = match round % 2 {
            0 => (1001, Manner::Normal, Manner::Concedes),
            _ => (1002, Manner::Concedes, Manner::Normal),
        };
        let users = vec![(user, false), (900, true), (901, true)];
        let sitting = Sitting { table: 0, second: round as u64, round, follows: None, users };
        files.write(stock.record(&ROOMS[0], vec![own, robots, robots], random), &sitting);
    }
    drop(files);
    let leads = folder.run("report . --cheats --json").json()["leads"].take();
    let rows = leads["robot_beaters"].as_array().unwrap();
    assert!(rows.len() == 1 && rows[0]["user"] == 1001 && rows[0]["alarm"] == true, "{leads}");
    let text = folder.run("report . --cheats").ok();
    assert!(
        text.contains("ALARM: a lead, no proof") && text.contains("In 60 rounds with robots"),
        "{text}"
    );
}
