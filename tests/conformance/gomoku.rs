//! Forbidden points, as Rapfi and ForbiddenPointFinder give them.

use super::{judge, vectors};
use serde::Deserialize;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

type Forbidden = BTreeMap<String, BTreeSet<String>>;

#[derive(Deserialize)]
struct Position {
    moves: String,
    forbidden: Forbidden,
}

#[test]
#[ignore = "needs TABLESINK_VECTORS"]
fn every_forbidden_point_and_its_kinds_agree() {
    for Position { moves, forbidden } in vectors("renju-forbidden.jsonl", 2000) {
        let answer = judge(&json!({"game": "gomoku", "rules": {"rule": "renju"}, "moves": moves}));
        assert!(answer["winner"].is_null(), "{moves:?}");
        let found: Forbidden = serde_json::from_value(answer["forbidden"].clone()).unwrap();
        assert_eq!(found, forbidden, "{moves:?}");
    }
}
