use super::*;
use crate::game::{Answer, Question};
use serde_json::json;

fn ask(tiles: &str) -> Answer {
    let fields = [("tiles".to_owned(), json!(tiles))].into_iter().collect();
    super::super::judge::judge(&mut Question { level: None, fields })
}

#[test]
fn it_answers_with_the_win_or_the_waits() {
    assert_eq!(ask("01 02 03 35 35"), Ok(json!({"wins": true})));
    assert_eq!(ask("01 02 04 19 19"), Ok(json!({"wins": false})));
    assert_eq!(ask("23 22 19 19"), Ok(json!({"waits": ["21", "24", "35"]})));
    assert_eq!(ask("01 01 01 01"), Ok(json!({"waits": ["35"]})));
    assert_eq!(ask("01 04 07 11"), Ok(json!({"waits": []})));
}

#[test]
fn it_refuses_what_is_no_hand() {
    let too_many = format!("{WAITING} 01 02 04");
    for tiles in ["", "01 02 03", &too_many, "01 01 01 01 01", "31 31", "0A 0A", "一万"] {
        assert_eq!(ask(tiles).unwrap_err().cause.code(), "malformed", "{tiles}");
    }
}
