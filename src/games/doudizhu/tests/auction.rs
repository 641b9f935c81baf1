use super::{after, make};
use crate::games::doudizhu::Phase;

const GRAB: &str = r#"{"auction": "grab"}"#;
const CLAIM: &str = r#"{"auction": "claim"}"#;

#[test]
fn each_auction_finds_its_landlord_and_stake() {
    for (rules, script, landlord, multiplier) in [
        ("{}", "b3", 0, 3),
        ("{}", "b1 no no", 0, 1),
        ("{}", "b1 b2 no", 1, 2),
        ("{}", "no no b2", 2, 2),
        ("{}", "b1 b3", 1, 3),
        (CLAIM, "no b1", 1, 1),
        (GRAB, "b1 no no", 0, 1),
        (GRAB, "no no b1", 2, 1),
        (GRAB, "b1 b1 no no", 1, 2),
        (GRAB, "b1 no b1 b1", 0, 4),
        (GRAB, "b1 b1 b1 b1", 0, 8),
        (GRAB, "no b1 b1 b1", 1, 4),
        (GRAB, "no b1 no", 1, 1),
        (r#"{"max_redeals": 0}"#, "no no no", 0, 1),
    ] {
        let (table, order) = after(rules, script);
        let view = table.view(order[landlord]);
        assert_eq!((view.phase, view.hand.len()), (Phase::Playing, 20), "{rules} {script}");
        assert_eq!((view.landlord, view.turn), (view.seat, view.seat), "{rules} {script}");
        assert_eq!(view.multiplier, multiplier, "{rules} {script}");
    }
}

#[test]
fn redeals_bring_new_cards_and_end() {
    for auction in ["bid", "claim", "grab"] {
        let (mut table, _) = after(&format!(r#"{{"auction": "{auction}", "max_redeals": 2}}"#), "");
        let mut hands = Vec::new();
        while table.view(0).phase == Phase::Bidding {
            hands.push(table.view(0).hand);
            (0..3).for_each(|_| make(&mut table, "no").unwrap());
        }
        assert_eq!(hands.len(), 3);
        assert!(hands[0] != hands[1] && hands[1] != hands[2]);
    }
}

#[test]
fn a_bid_must_be_open() {
    for (rules, script, bid) in [
        ("{}", "b2", "b2"),
        ("{}", "", "b0"),
        ("{}", "", "b4"),
        ("{}", "", "b255"),
        (GRAB, "", "b2"),
    ] {
        let refusal = make(&mut after(rules, script).0, bid).unwrap_err();
        assert!(refusal.message().contains("is not open"), "{refusal}");
    }
}

#[test]
fn the_last_winner_can_speak_first() {
    let script = "b3 3456789TJQKA - - 333 - - 222 - - BR";
    let (mut table, order) = after(r#"{"first_bidder": "last_winner"}"#, script);
    for seed in 0..8 {
        table.start_with(seed, Vec::new()).unwrap();
        assert_eq!(table.awaited().lowest().unwrap().index(), order[0]);
        table.dismiss().unwrap();
    }
}
