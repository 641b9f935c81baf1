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

#[cfg(feature = "gomoku")]
tablesink::suite!(gomoku: tablesink::games::gomoku::Gomoku, [
    "{}",
    r#"{"rule": "renju", "opening": "swap2", "game_seconds": 120}"#,
    r#"{"rule": "renju", "forbidden_move": "lose", "opening": "third_stone", "wire": "native"}"#,
    r#"{"rule": "standard", "opening": "swap", "game_seconds": 0, "scoring": "cell", "wire": "json"}"#,
    r#"{"wire": "classic"}"#,
    r#"{"wire": "classic", "rule": "renju", "forbidden_move": "lose", "opening": "none", "scoring": "cell"}"#,
]);

#[cfg(feature = "blackjack")]
tablesink::suite!(blackjack: tablesink::games::blackjack::Blackjack, [
    "{}",
    r#"{"decks": 1, "hit_soft_17": true, "surrender": true, "resplit_aces": true, "natural_pays": "6:5"}"#,
    r#"{"chairs": 1, "doubling": "ten_or_eleven", "hit_split_aces": true, "double_after_split": false}"#,
    r#"{"chairs": 3, "preset": "old_house", "peek_password": "\u0001"}"#,
]);

#[cfg(feature = "tenhalf")]
tablesink::suite!(tenhalf: tablesink::games::tenhalf::Tenhalf, [
    "{}",
    r#"{"chairs": 1}"#,
    r#"{"chairs": 3, "mode": "bankerless"}"#,
    r#"{"mode": "bankerless_lowest", "wire": "native"}"#,
    r#"{"chairs": 1, "mode": "bankerless", "computer_sees_next_card": true}"#,
]);
