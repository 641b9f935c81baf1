use super::{Table, after, make, scores};
use crate::Status;
use crate::cards::Card;
use crate::codec::ScoreKind;
use crate::game::{RoomKind, Terms};
use crate::games::doudizhu::Action;

/// The landlord goes out with a bomb and a rocket, and the peasants never play.
const SPRING: &str = "3333 - - 456789TJQKA - - 222 - - BR";
/// The landlord plays once.
const ANTI_SPRING: &str = "4 9 - - 444555666777888 - - 9";
/// A peasant plays, and the landlord wins with nothing doubled.
const PLAIN: &str = "3 4 - B - - 456789TJQKA - - 333R - - 222";

#[test]
fn bombs_rockets_and_sweeps_double_up_to_the_limit() {
    for (rules, auction, plays, stake) in [
        ("{}", "b1 no no", PLAIN, 10),
        ("{}", "b3", PLAIN, 30),
        ("{}", "b3", SPRING, 240),
        ("{}", "b2 no no", ANTI_SPRING, -40),
        (r#"{"max_multiplier": 4}"#, "b3", SPRING, 120),
        (r#"{"max_multiplier": 4, "cap_includes_bid": true}"#, "b3", SPRING, 40),
        (r#"{"auction": "grab"}"#, "b1 b1 no b1", PLAIN, 40),
    ] {
        assert_eq!(
            scores(rules, &format!("{auction} {plays}")),
            [2 * stake, -stake, -stake],
            "{rules}"
        );
    }
}

#[test]
fn a_four_with_kickers_is_no_bomb() {
    assert_eq!(after("{}", "b1 no no 333345").0.view(0).multiplier, 1);
}

#[test]
fn a_claim_awards_a_flat_ten_and_never_gold() {
    let rules = r#"{"auction": "claim"}"#;
    assert_eq!(scores(rules, &format!("b1 {SPRING}")), [10, 0, 0]);
    let (table, order) = after(rules, &format!("b1 {ANTI_SPRING}"));
    assert_eq!(order.map(|chair| table.scores()[chair]), [0, 10, 10]);
    let landlord = table.written().into_iter().find(|it| it.chair.index() == order[0]);
    assert_eq!(landlord.unwrap().kind, ScoreKind::Lose);
    let gold = Table::open(rules, Terms::new(RoomKind::Gold, 1));
    assert_eq!(gold.err().unwrap().status(), Status::Rules);
}

#[test]
fn a_rocket_can_end_its_trick() {
    let (table, order) = after(r#"{"rocket_ends_trick": true}"#, "b3 BR");
    let view = table.view(order[0]);
    assert_eq!((view.turn, view.to_beat), (view.seat, None));
    let (table, order) = after("{}", "b3 BR");
    assert_eq!(table.awaited().lowest().unwrap().index(), order[1]);
}

#[test]
fn a_leaver_pays_by_the_stake_so_far() {
    let classic = r#"{"flee_multiplier": 3, "flee_shared": false}"#;
    let at_least = r#"{"flee_cost": "at_least", "flee_multiplier": 3}"#;
    for (rules, script, expected, house) in [
        ("{}", "", [20, -40, 20], 0),
        ("{}", "b2 no no 3333", [80, -160, 80], 0),
        (classic, "b3 3333", [0, -180, 0], 180),
        (at_least, "b3 3333", [15, -30, 15], 0),
        (at_least, "b3 3333 - - BR", [20, -40, 20], 0),
    ] {
        let (mut table, order) = after(rules, script);
        table.leave(order[1]);
        assert_eq!((order.map(|chair| table.scores()[chair]), table.house()), (expected, house));
    }
}

#[test]
fn bad_moves_are_refused_with_their_cause() {
    let cards =
        |bytes: &[u8]| Action::Play { cards: bytes.iter().map(|&byte| Card(byte)).collect() };
    let (mut table, [landlord, next, _]) = after("{}", "b3 3 - -");
    let (gone, others) = (table.view(landlord).played[landlord][0], table.view(next).hand[0]);
    for (chair, action, cause) in [
        (landlord, Action::Pass, "the leader cannot pass"),
        (landlord, Action::Decline, "the auction is over"),
        (landlord, cards(&[]), "are not a play"),
        (landlord, cards(&[0]), "byte 0x00 is not a card"),
        (landlord, cards(&[0xCF]), "byte 0xCF is not a card"),
        (landlord, cards(&[0x4F, 0x4F]), "big joker is played twice"),
        (landlord, cards(&[gone.0]), "is not in this hand"),
        (landlord, cards(&[others.0]), "is not in this hand"),
        (landlord, cards(&[0x4F, 0x12]), "are not a play"),
        (next, cards(&[others.0]), "not this seat's turn"),
    ] {
        let before = table.view(chair);
        let refusal = table.play(chair, action).unwrap_err();
        assert!(
            refusal.status() == Status::Refused && refusal.message().contains(cause),
            "{refusal}"
        );
        assert_eq!(table.view(chair), before);
    }
    make(&mut table, "9").unwrap();
    assert!(make(&mut table, "9").unwrap_err().message().contains("do not beat"));
}
