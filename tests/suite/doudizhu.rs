use crate::impossible_scenes::refusals;
use crate::long_rounds::{never_loops, started};
use crate::offline::check_offline_play;
use tablesink::game::Level;
use tablesink::games::doudizhu::{Action, Doudizhu};
use tablesink::serde_json::json;

tablesink::suite!(shared: Doudizhu, [
    "{}",
    r#"{"auction": "grab", "kickers": "classic", "max_multiplier": 8, "rocket_ends_trick": true}"#,
    r#"{"auction": "claim", "kickers": "rongyao", "first_bidder": "last_winner", "max_redeals": 1}"#,
    r#"{"wire": "classic"}"#,
    r#"{"wire": "rongyao"}"#,
    r#"{"wire": "rongyao", "layout": "tests/layouts/fork.layout.json"}"#,
    r#"{"wire": "rongyao", "flee_shared": true, "max_redeals": 0, "turn_seconds": 5, "bot_delay_ms": 0}"#,
], gold);

#[test]
fn an_offline_seat_is_played_as_autoplay_would_play_it() {
    check_offline_play::<Doudizhu>(&["native", "json", "classic", "rongyao"], 3);
}

#[test]
fn hands_and_chairs_that_cannot_be_are_refused() {
    assert!(refusals::<Doudizhu>("{}", 3, 6, Level::Normal) > 0);
}

#[test]
fn no_auction_loops_and_redeals_end() {
    for auction in ["bid", "claim", "grab"] {
        let rules = json!({ "auction": auction, "max_redeals": 100 }).to_string();
        never_loops::<Doudizhu>(&rules, 3, |_| true);
        let mut table = started::<Doudizhu>(&rules, 3, 0);
        let mut decline = |_: &u32| {
            table.play(table.awaited().lowest().unwrap().index(), Action::Decline).is_ok()
        };
        assert_eq!((0..400).take_while(&mut decline).count(), 3 * 101, "{auction}");
    }
}
