//! Wins and waits, as the `mahjong` package gives them.

use super::{judge, vectors};
use serde_json::{Value, json};

#[test]
#[ignore = "needs TABLESINK_VECTORS"]
fn every_win_and_every_wait_agrees() {
    for case in vectors::<Value>("hongzhong-hands.jsonl", 2400) {
        let answer = judge(&json!({"game": "hongzhong", "tiles": case["tiles"]}));
        assert!(case["wins"].is_boolean() != case["waits"].is_array(), "{case}");
        assert_eq!((&answer["wins"], &answer["waits"]), (&case["wins"], &case["waits"]), "{case}");
    }
}
