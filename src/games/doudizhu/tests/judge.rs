use crate::games::GAMES;
use crate::room::GameEntry;
use serde_json::{Value, json};

fn ask(mut question: Value) -> Value {
    question["game"] = "doudizhu".into();
    GameEntry::judge(GAMES, question.to_string().as_bytes())
}

fn game(plays: &str) -> Value {
    json!({
        "hands": ["44455566677788899", "3333456789TJQKA222BR", "9TTTJJJQQQKKKAAA2"],
        "bottom": "222", "landlord": 1, "bid": 2,
        "plays": plays.split_whitespace().collect::<Vec<_>>(),
    })
}

fn with(mut question: Value, field: &str, value: Value) -> Value {
    question[field] = value;
    question
}

#[test]
fn lists_plays_under_the_kickers_asked_for() {
    assert_eq!(ask(json!({"hand": "8888T", "prev": "22"})), json!({"plays": ["8888"]}));
    let question = json!({"hand": "555566", "prev": "333345"});
    assert_eq!(ask(question.clone()), json!({"plays": ["5555", "555566"]}));
    assert_eq!(
        ask(with(question, "rules", json!({"kickers": "classic"}))),
        json!({"plays": ["5555"]})
    );
}

#[test]
fn follows_a_game_and_hints_only_when_asked() {
    assert_eq!(ask(game("3333")), json!({"winner": null, "scores": null}));
    assert_eq!(ask(with(game("BR"), "level", "easy".into()))["hint"], "pass");
    let spring = game("3333 pass pass 456789TJQKA pass pass 222 pass pass BR");
    assert_eq!(ask(spring), json!({"winner": 1, "scores": [-16, 32, -16]}));
}

#[test]
fn a_bad_question_names_its_cause() {
    for (question, cause, at) in [
        (game("pass"), "the leader cannot pass", json!(0)),
        (game("3 3"), "seat 2 does not hold 3", json!(1)),
        (
            game("3333 pass pass 456789TJQKA pass pass 222 pass pass BR pass"),
            "already over",
            json!(10),
        ),
        (with(game(""), "landlord", 0.into()), "hand 0 has 17 cards", Value::Null),
        (with(game(""), "bottom", "999".into()), "lacks the bottom cards", Value::Null),
        (with(game(""), "bid", 4.into()), "\"bid\" is 4", Value::Null),
        (json!({"hand": "3", "prev": "34"}), "34 is not a play", Value::Null),
        (json!({"hand": "3", "perv": "4"}), "\"perv\" is not a field", Value::Null),
        (json!({"prev": "4"}), "\"hand\" is missing", Value::Null),
    ] {
        let answer = ask(question);
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
        assert_eq!(answer["at"], at, "{answer}");
    }
}
