use crate::impossible_scenes::refusals;
use crate::long_rounds::never_loops;
use crate::offline::check_offline_play;
use tablesink::game::Level;
use tablesink::games::hongzhong::Hongzhong;

tablesink::suite!(shared: Hongzhong, [
    r#"{"wire": "native"}"#,
    r#"{"wire": "json", "chairs": 2, "horses": 1, "pause_percent": 100}"#,
    r#"{"wire": "rongyao", "chairs": 3, "horses": 6}"#,
], gold);

#[test]
fn an_offline_seat_is_played_as_autoplay_would_play_it() {
    check_offline_play::<Hongzhong>(&["native", "json", "rongyao"], 4);
}

#[test]
fn hands_and_chairs_that_cannot_be_are_refused() {
    assert!(refusals::<Hongzhong>("{}", 4, 0, Level::Normal) > 0);
}

#[test]
fn no_round_loops() {
    never_loops::<Hongzhong>(r#"{"turn_seconds": 0}"#, 4, |_| true);
}
