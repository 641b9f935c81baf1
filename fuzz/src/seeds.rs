//! The first inputs of each target, made by playing rounds.

use crate::client::Packet;
use crate::frame::Frame;
use crate::module::json;
use crate::room::{Room, offers};
use crate::script::{SPECTATOR, Step};
use crate::tape::{Tape, chunk};
use crate::targets::{IS_CHECKED, IS_SCENE};
use serde_json::{Value, json};
use std::path::Path;
use std::{fs, io};

const ROUNDS_OF_EACH_OFFER: u8 = 6;
const MOST_MOVES: usize = 90;
const CUSTOM_RULE: [u8; 9] = [64, 0, 8, 0, 1, 25, 15, 30, 40];

/// Takes the name of a target, and an input for it.
type Keep<'k> = &'k mut dyn FnMut(&str, &[u8]);

/// Fills a target's corpus, unless that was done before. libFuzzer reads it afterwards.
pub fn sow(target: &str) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    if corpus.join("seed-1").exists() {
        return;
    }
    fs::create_dir_all(&corpus).expect("the corpus is writable");
    let mut count = 0;
    let mut keep = |name: &str, seed: &[u8]| {
        if name == target {
            count += 1;
            fs::write(corpus.join(format!("seed-{count}")), seed).expect("the corpus is writable");
        }
    };
    generate(&mut keep).expect("the presets are readable");
}

fn generate(keep: Keep<'_>) -> io::Result<()> {
    for (index, offer) in offers(None).into_iter().enumerate() {
        let on_wire = offers(Some(&offer.wire)).iter().position(|it| it.game == offer.game);
        for round in 0..ROUNDS_OF_EACH_OFFER {
            // After the game: the options, then one setting in every round but the first two.
            let mut setup = vec![round, 0, 0, round / 2, 0];
            setup.extend(if round < 2 { vec![0] } else { vec![1, round * 5 + index as u8, round] });
            let of_calls = [&[index as u8], &setup[..]].concat();
            let of_wire = [&[on_wire.unwrap() as u8], &setup[..]].concat();
            let Ok(room) = Room::draw(None, &mut Tape(&of_calls)) else { continue };
            let played = Played::in_room(&room, round);
            played.wire_seeds(&of_wire, &mut |seed| keep(&offer.wire, seed));
            if round < 2 && room.describe_wire().is_ok() {
                played.layout_seeds(&of_calls, &offer.wire, round, keep);
            }
            played.call_seeds(&of_calls, round, keep);
            played.text_seeds(&room, &of_calls, round, keep);
            let asked = [&[round / 2, round, 0], &chunk(&[1, round, 2])[..]].concat();
            keep(
                "private",
                &[&of_calls[..], &asked, &played.first_moves(played.moves.len())].concat(),
            );
            if round == 0 {
                let rules = room.open.rules_text();
                keep("rules", &rules_seed(&CUSTOM_RULE, b"", rules.as_bytes()));
                let named = json!({ "game": offer.game, "wire": offer.wire }).to_string();
                keep("rules", &rules_seed(&CUSTOM_RULE, named.as_bytes(), b"{}"));
                question_seeds(&json(&rules), keep);
            }
        }
    }
    for preset in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../presets"))? {
        let text = fs::read_to_string(preset?.path())?;
        let marked = format!("\u{FEFF}{text}");
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [text.as_bytes(), &utf16, &encoding_rs::GBK.encode(&text).0] {
            keep("rules", &rules_seed(b"", b"", file));
        }
    }
    Ok(())
}

fn rules_seed(custom: &[u8], base: &[u8], file: &[u8]) -> Vec<u8> {
    [&[0; 5], &chunk(custom)[..], &chunk(base), file].concat()
}

/// One round, mostly by bots.
struct Played {
    /// What `Frame::begin` reads.
    opening: [u8; 2],
    /// Each move as a step that chooses it, and as a step that spells its packet out.
    moves: Vec<([u8; 3], Vec<u8>)>,
    sent_to_chair_0: Vec<Packet>,
}

impl Played {
    fn in_room(room: &Room, round: u8) -> Self {
        let opening = [0, round];
        let frame = Frame::new(room, Tape(&opening));
        frame.begin();
        let mut moves = Vec::new();
        while frame.is_playing() && moves.len() < MOST_MOVES {
            let choice = (moves.len() as u8).wrapping_mul(37).wrapping_add(round);
            let step =
                if round > 0 && choice.is_multiple_of(3) { Step::LegalMove } else { Step::BotMove };
            let Some((chair, packet)) = frame.choose_move(step, 0, choice) else { break };
            frame.send(frame.person(chair), &packet).expect("an open move");
            moves.push(([step as u8, 0, choice], spelt([Step::Packet as u8, chair, 0], &packet)));
            if moves.len() % 7 == 2 {
                frame.take(Step::Scene, 0, 0).expect("a scene");
            }
        }
        let sent_to_chair_0 = std::mem::take(&mut frame.seats.borrow_mut()[0].received);
        Self { opening, moves, sent_to_chair_0 }
    }

    fn first_moves(&self, count: usize) -> Vec<u8> {
        let chosen = self.moves[..count].iter().flat_map(|(chosen, _)| *chosen);
        self.opening.into_iter().chain(chosen).collect()
    }

    fn wire_seeds(&self, room: &[u8], keep: &mut dyn FnMut(&[u8])) {
        for (index, moves) in self.moves.chunks(6).enumerate() {
            let packets: Vec<u8> = moves.iter().flat_map(|(_, spelt)| spelt.clone()).collect();
            keep(&[&[0], room, &self.first_moves(index * 6), &packets].concat());
        }
        for packets in self.sent_to_chair_0.chunk_by(|_, next| !next.is_scene) {
            let spell = |packet: &Packet| {
                spelt([IS_CHECKED | if packet.is_scene { IS_SCENE } else { 0 }], packet)
            };
            for part in [&packets[..1], packets] {
                let bytes: Vec<u8> = part.iter().flat_map(spell).collect();
                keep(&[&[1], room, &[0, 1], &bytes].concat());
            }
        }
    }

    /// The wire's own seeds under a file that changes nothing, and a round under others.
    fn layout_seeds(&self, room: &[u8], wire: &str, round: u8, keep: Keep<'_>) {
        let pack = if wire == "classic" { 3 } else { 0 };
        let head =
            |changes: &[u8]| [room, &[round], &chunk(&[&[pack, 0], changes].concat())].concat();
        self.wire_seeds(&head(&[]), &mut |seed| keep("layouts", seed));
        let moves = self.first_moves(self.moves.len());
        for source in (round..60).step_by(6) {
            let added = [source % 3, source / 3, 0, 0, 3, source % 2, 0, source, 0];
            keep("layouts", &[&[0], &head(&added)[..], &moves].concat());
        }
        let file = chunk(include_bytes!("../../tests/layouts/fork.layout.json"));
        keep("layouts", &[&[2], room, &[round], &file, &moves].concat());
    }

    /// The texts of a table that plays a part of this round, and of the next until it ends.
    fn text_seeds(&self, room: &Room, drawn: &[u8], round: u8, keep: Keep<'_>) {
        let begun = self.first_moves((self.moves.len() * usize::from(round) / 6).min(20));
        let frame = Frame::new(room, Tape(&begun));
        frame.begin();
        while frame.step(Step::ALL) {}
        let after = |head: &[u8], text: &[u8]| [&chunk(head), text].concat();
        let ending = [Step::Leave, Step::Dismiss, Step::Expire][usize::from(round % 3)];
        for step in [Step::Scene, Step::OffLine, Step::Expire, ending] {
            let _ = frame.take(step, if step == Step::Scene { SPECTATOR } else { 0 }, 0);
            let save = frame.save().unwrap();
            keep("saves", &after(&[Step::BotMove as u8, 0, 0], save.as_bytes()));
        }
        keep("records", &after(&[0], frame.save().unwrap().as_bytes()));
        if ending == Step::Expire {
            for _ in 0..MOST_MOVES {
                let _ = frame.take(Step::BotMove, 0, 1);
            }
        }
        let _ = frame.dismiss();
        let _ = frame.take(Step::AddEntropy, 1, round);
        keep("saves", &after(&[Step::Start as u8, 0, 0], frame.save().unwrap().as_bytes()));
        let head = [drawn, &self.opening].concat();
        keep("handovers", &after(&head, frame.hand_over().unwrap().as_bytes()));
        if round == 0 {
            keep("handovers", &after(&head, room.open.description().as_bytes()));
        }
        let _ = frame.take(Step::Start, 0, round).and_then(|()| frame.take(Step::Leave, 1, 0));
        let _ = frame.dismiss();
        for record in frame.records.borrow().iter() {
            keep("records", &after(&[[0, 0xFE, 0xFF][usize::from(round / 2)]], record));
            let tail = &record[..record.len() * usize::from(round) / 5];
            keep("files", &[record, &b"\n"[..], tail].concat());
        }
    }

    /// Play with each other step in it, and once more from inside the callbacks.
    fn call_seeds(&self, room: &[u8], round: u8, keep: Keep<'_>) {
        let begun = self.first_moves(self.moves.len() * usize::from(round) / 5);
        let others = Step::ALL.iter().skip(round.into()).step_by(ROUNDS_OF_EACH_OFFER.into());
        let mut steps = Vec::new();
        for &step in others {
            steps.extend([step as u8, round, 201, Step::BotMove as u8, 0, 0]);
            if matches!(step, Step::Packet | Step::FramePacket | Step::JsonMove) {
                steps.extend(chunk(b""));
            }
        }
        let autoplay = chunk(br#"{"type":"set_autoplay","on":true}"#);
        steps.extend([&[Step::JsonMove as u8, 0, 0, 0, 0], &autoplay[..]].concat());
        steps
            .extend([Step::Expire, Step::Dismiss, Step::Start].map(|it| [it as u8, 0, 0]).concat());
        keep("calls", &[room, &begun, &steps].concat());
        let reenter = [Step::Reenter as u8, 1 << round, 0xFF << round];
        keep("calls", &[room, &begun, &reenter, &steps].concat());
    }
}

fn spelt<const N: usize>(head: [u8; N], packet: &Packet) -> Vec<u8> {
    [&head[..], &packet.sub.to_le_bytes(), &chunk(&packet.data)].concat()
}

/// `questions/` has each form of question that the manual gives. Each is kept with and without
/// the game's rules.
fn question_seeds(rules: &Value, keep: Keep<'_>) {
    let game = rules["game"].as_str().expect("rules name their game");
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("questions/{game}.jsonl"));
    // A game needs no judge.
    for mut question in fs::read_to_string(file).unwrap_or_default().lines().map(json) {
        keep("judge", question.to_string().as_bytes());
        question["rules"] = rules.clone();
        question["rules"].as_object_mut().unwrap().remove("game");
        keep("judge", question.to_string().as_bytes());
    }
}
