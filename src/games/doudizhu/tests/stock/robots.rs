//! What our own client makes of the bytes.

use super::super::{Table, after};
use super::{CLASSIC, RONGYAO, new_scene};
use crate::client::Client;
use crate::game::{Level, RoomKind, Terms, View as _};
use crate::games::doudizhu::Doudizhu;
use crate::round::Ruleset;
use crate::suite::Received;
use rand::{Rng, SeedableRng};

const TERMS: Terms = Terms::new(RoomKind::Score, 10);

#[test]
fn a_robot_that_heard_the_deal_holds_the_server_s_whole_view() {
    for wire in [CLASSIC, RONGYAO] {
        let mut table = Table::open(wire, TERMS).unwrap();
        let users = [0, 1, 2].map(|chair| table.sit(chair, 0));
        for _ in 0..40 {
            table.start().unwrap();
            while let Some(chair) = table.awaited().lowest() {
                let action = table.client(users[chair]).due_view().unwrap().bot(Level::Easy);
                table.play(chair.index(), action.finish()).unwrap();
                for user in users {
                    let scene = table.client(user).scene();
                    assert_eq!(scene.round, Some(table.view(user.chair.index())));
                    assert_eq!(scene.table.tallies, table.table_view().tallies);
                }
            }
        }
    }
}

#[test]
fn after_a_scene_it_knows_the_stake_the_trick_and_the_last_play() {
    for wire in [CLASSIC, RONGYAO] {
        let (mut table, [landlord, _, me]) = after(wire, "b3 3333 - - 4 -");
        new_scene(&mut table, me);
        let (held, real) = (*table.client(table.player(me)).due_view().unwrap(), table.view(me));
        assert_eq!((held.multiplier, held.passed), (6, real.passed));
        assert_eq!((held.to_beat, held.played[landlord]), (real.to_beat, real.on_table[landlord]));
    }
}

#[test]
fn damaged_packets_never_make_a_robot_panic() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(3);
    for wire in [CLASSIC, RONGYAO] {
        let (mut table, [.., me]) = after(wire, "b1");
        for word in ["no", "no", "4", "5", "A", "-", "-", "TTT"] {
            new_scene(&mut table, me);
            super::super::make(&mut table, word).unwrap();
        }
        table.dismiss().unwrap();
        let (user, room) = (table.player(me), Ruleset::<Doudizhu>::open(wire, TERMS).unwrap());
        let mut refused = 0;
        for _ in 0..2000 {
            let mut client = Client::new(room.clone(), user).unwrap();
            for mut received in table.received(user).iter().cloned() {
                if let Received::Message(_, data) | Received::Scene(_, data) = &mut received
                    && rng.random_ratio(1, 4)
                {
                    let at = rng.random_range(0..data.len());
                    data[at] = rng.random::<u8>() >> rng.random_range(0..8);
                }
                refused += usize::from(match received {
                    Received::Message(sub, data) => client.read_message(sub, &data).is_err(),
                    Received::Scene(status, data) => client.read_scene(status, &data).is_err(),
                    Received::Text(_) => false,
                });
                client.legal_moves();
                client.due_view().map(|view| view.bot(Level::Easy).finish());
            }
        }
        assert!(refused > 0);
    }
}
