use crate::impossible_scenes::refusals;
use crate::long_rounds::never_loops;
use crate::offline::check_offline_play;
use tablesink::game::Level;
use tablesink::games::tenhalf::Tenhalf;

tablesink::suite!(shared: Tenhalf, [
    "{}",
    r#"{"chairs": 1}"#,
    r#"{"chairs": 3, "mode": "bankerless"}"#,
    r#"{"mode": "bankerless_lowest", "wire": "native"}"#,
    r#"{"chairs": 1, "mode": "bankerless", "computer_sees_next_card": true}"#,
], gold);

#[test]
fn an_offline_seat_is_played_as_autoplay_would_play_it() {
    check_offline_play::<Tenhalf>(&["native", "json"], 8);
}

#[test]
fn any_view_can_be_used() {
    assert_eq!(refusals::<Tenhalf>("{}", 3, 2, Level::Normal), 0);
}

#[test]
fn no_round_loops() {
    for rules in ["{}", r#"{"mode": "bankerless"}"#] {
        never_loops::<Tenhalf>(rules, 8, |_| true);
    }
}
