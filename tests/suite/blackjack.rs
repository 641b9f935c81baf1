use crate::impossible_scenes::refusals;
use crate::long_rounds::never_loops;
use crate::offline::check_offline_play;
use tablesink::game::Level;
use tablesink::games::blackjack::Blackjack;

tablesink::suite!(shared: Blackjack, [
    "{}",
    r#"{"decks": 1, "hit_soft_17": true, "surrender": true, "resplit_aces": true, "natural_pays": "6:5"}"#,
    r#"{"chairs": 1, "doubling": "ten_or_eleven", "hit_split_aces": true, "double_after_split": false}"#,
    r#"{"chairs": 3, "preset": "old_house", "peek_password": "\u0001"}"#,
], gold);

#[test]
fn an_offline_seat_is_played_as_autoplay_would_play_it() {
    check_offline_play::<Blackjack>(&["native", "json"], 3);
}

#[test]
fn chairs_that_cannot_be_are_refused() {
    assert!(refusals::<Blackjack>("{}", 3, 3, Level::Normal) > 0);
}

#[test]
fn no_round_loops() {
    let lavish = r#"{"decks": 8, "resplit_aces": true, "hit_split_aces": true, "surrender": true}"#;
    never_loops::<Blackjack>(lavish, 7, |_| true);
    never_loops::<Blackjack>(r#"{"preset": "old_house", "peek_password": "x"}"#, 7, |_| true);
}
