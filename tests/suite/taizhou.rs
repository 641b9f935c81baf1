use crate::impossible_scenes::refusals;
use crate::long_rounds::never_loops;
use crate::offline::check_offline_play;
use tablesink::game::Level;
use tablesink::games::taizhou::Taizhou;

tablesink::suite!(shared: Taizhou, [
    "{}",
    r#"{"chairs": 2, "ranking": "classic", "supreme": "below_earth_pair", "bank": "lowest_chair"}"#,
    r#"{"chairs": 3, "long_colour": "red", "heaven_king": "off", "high_nines": true}"#,
    r#"{"ranking": "classic", "heaven_king": "below_heaven_pair", "autoplay_level": "hard"}"#,
], gold);

#[test]
fn an_offline_seat_is_played_as_autoplay_would_play_it() {
    check_offline_play::<Taizhou>(&["native", "json"], 4);
}

#[test]
fn any_view_can_be_used() {
    assert_eq!(refusals::<Taizhou>("{}", 3, 1, Level::Easy), 0);
}

#[test]
fn no_round_loops() {
    never_loops::<Taizhou>("{}", 4, |_| true);
}
