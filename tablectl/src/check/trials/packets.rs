//! Packets that no honest client sends.

use crate::check::sitting::{Ending, Plan, Sitting, Subject};
use crate::module::probe::Presence;
use crate::module::probe::trace::trying;
use crate::module::{Move, User};
use anyhow::{Result, ensure};
use rand::Rng;
use std::collections::HashSet;
use tablesink::ffi::*;

const TABLES: u64 = 3;
/// How many of a round's steps are preceded by bad packets.
const STEPS: u32 = 8;
const SPECTATOR: User = User { id: 1000, chair: 0, lookon: true };
const TURNED_DOWN: [i32; 6] =
    [TS_REFUSED, TS_IGNORED, TS_ERR_MALFORMED, TS_ERR_ARGUMENT, TS_ERR_STATE, TS_ERR_LIMIT];

struct Packet {
    what: &'static str,
    from: User,
    body: Move,
    /// Whether it might be a good packet by chance.
    may_pass: bool,
}

pub fn check(subject: Subject<'_>) -> Result<()> {
    for number in 0..TABLES {
        let mut refused = HashSet::new();
        let pestered = play(subject, number, &mut refused)?;
        let spared = play(subject, number, &mut refused)?;
        ensure!(
            pestered == spared,
            "a packet that was turned down changed the table: the same seed and moves end \
             differently without it"
        );
    }
    Ok(())
}

/// Plays a round without the packets in `refused`, and adds to it those that are turned down.
fn play(subject: Subject<'_>, number: u64, refused: &mut HashSet<(u32, usize)>) -> Result<Ending> {
    let mut sitting = subject.sit(Plan::USUAL, number)?;
    let bench = sitting.bench.clone();
    bench.judge(bench.tell(Presence::SitDown, SPECTATOR).ok())?;
    for step in 0..=STEPS {
        let chosen = sitting.choose()?;
        for (index, packet) in spoil(&mut sitting, chosen.as_ref()).into_iter().enumerate() {
            let Packet { what, from, body, may_pass } = packet;
            if refused.contains(&(step, index)) {
                continue;
            }
            trying(&format!("{what} (sub {}, {} bytes)", body.sub, body.data.len()), || {
                let reply = bench.send(from, &body);
                if reply.status == TS_OK {
                    ensure!(may_pass, "OnGameMessage accepted it");
                    return bench.judge(reply.ok());
                }
                refused.insert((step, index));
                bench.judge(reply.among(&TURNED_DOWN).map(drop))
            })?;
        }
        for (sub, length) in [(1, 0), (3, 0), (3, 1), (u16::MAX, 1024)] {
            trying(&format!("a frame message (sub {sub}, {length} bytes)"), || {
                let packet = Move { sub, data: vec![0; length] };
                let reply = bench.send_frame_message(User::player(0), &packet);
                bench.judge(reply.among(&[TS_IGNORED, TS_ERR_MALFORMED]))
            })?;
        }
        // The first packets come before the round.
        if step == 0 { sitting.deal_to_play()? } else { sitting.make(chosen)? }
    }
    sitting.finish()
}

fn spoil(sitting: &mut Sitting, chosen: Option<&(User, Move)>) -> Vec<Packet> {
    let rng = &mut sitting.rng;
    let (user, sub, good) = match chosen {
        Some((user, Move { sub, data })) => (*user, *sub, data.clone()),
        None => (User::player(0), rng.random_range(0..16), Vec::new()),
    };
    let mut noise = |length: usize| (0..length).map(|_| rng.random::<u8>()).collect::<Vec<u8>>();
    let mut packets = Vec::new();
    let mut add = |what, from, sub, data, may_pass| {
        packets.push(Packet { what, from, body: Move { sub, data }, may_pass });
    };
    if chosen.is_some() {
        add("a player's move, sent by a spectator", SPECTATOR, sub, good.clone(), false);
        let forger = User { id: 2000, ..user };
        add("a player's move, sent with another user id", forger, sub, good.clone(), false);
    }
    add("an unknown sub-command", user, u16::MAX, noise(7), false);
    add("a packet over the limit", user, sub, [good.clone(), noise(1025)].concat(), false);
    add("a packet of 64 KiB", user, sub, noise(65_535), false);
    add("a move with extra bytes", user, sub, [good.clone(), noise(3)].concat(), true);
    add("a move that is cut short", user, sub, good[..good.len().saturating_sub(1)].into(), true);
    add("an empty packet", user, sub, Vec::new(), true);
    add("a move with every bit set", user, sub, vec![0xFF; good.len()], true);
    add("a move of random bytes", user, sub, noise(good.len()), true);
    add("nested brackets", user, sub, vec![b'['; 1024], true);
    for _ in 0..8 {
        let shape = noise(2);
        add("random bytes", user, (shape[0] % 16).into(), noise((shape[1] % 24).into()), true);
    }
    packets
}
