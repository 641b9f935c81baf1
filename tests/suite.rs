//! The shared checks. A game joins them with one line.

#[cfg(feature = "taizhou")]
tablesink::suite!(taizhou: tablesink::games::taizhou::Taizhou, [
    "{}",
    r#"{"chairs": 2, "ranking": "classic", "supreme": "below_earth_pair", "bank": "lowest_chair"}"#,
    r#"{"chairs": 3, "long_colour": "red", "heaven_king": "off", "high_nines": true}"#,
    r#"{"ranking": "classic", "heaven_king": "below_heaven_pair", "autoplay_level": "hard"}"#,
]);

#[cfg(feature = "doudizhu")]
tablesink::suite!(doudizhu: tablesink::games::doudizhu::Doudizhu, [
    "{}",
    r#"{"auction": "grab", "kickers": "classic", "max_multiplier": 8, "rocket_ends_trick": true}"#,
    r#"{"auction": "claim", "kickers": "rongyao", "first_bidder": "last_winner", "max_redeals": 1}"#,
    r#"{"wire": "classic"}"#,
    r#"{"wire": "rongyao"}"#,
    r#"{"wire": "rongyao", "flee_shared": true, "max_redeals": 0, "turn_seconds": 5, "bot_delay_ms": 0}"#,
]);
