//! Any game: its view as it comes, and its moves by number.

use super::{Context, Screen, Turn};
use crate::columns::columns;
use crate::play::language::tr;
use serde_json::Value;

pub struct Generic;

impl Screen for Generic {
    fn show(&self, context: &Context, turn: &Turn) -> String {
        format!("{}\n\n{}", fields(&turn.view), menu(self, context, turn))
    }

    fn narrate(&self, _: &Context, event: &Value, _: &Value) -> Option<String> {
        Some(in_words(event))
    }

    fn prompt(&self, context: &Context, _: &Turn) -> String {
        tr!(context.language, "输入编号", "Type a move's number")
    }

    fn read(&self, context: &Context, turn: &Turn, line: &str) -> Result<Value, String> {
        serde_json::from_str(line)
            .ok()
            .filter(Value::is_object)
            .map_or_else(|| pick(context, turn, line), Ok)
    }

    fn describe(&self, _: &Context, _: &Turn, action: &Value) -> String {
        in_words(action)
    }

    fn secret(&self, context: &Context, view: &Value) -> Option<String> {
        Some(tr!(context.language, "看到：{view}", "sees {view}"))
    }

    fn narrates(&self, _: &Value) -> bool {
        false
    }

    fn help(&self, context: &Context) -> String {
        tr!(
            context.language,
            "输入列表中的编号，或一条 JSON 消息。",
            "Type a number from the list, or a move as JSON."
        )
    }
}

/// An object's fields, one a line.
pub fn fields(object: &Value) -> String {
    let entries = object.as_object().into_iter().flatten();
    columns(
        &entries.map(|(key, value)| vec![key.clone(), value.to_string()]).collect::<Vec<_>>(),
        2,
    )
}

/// The open moves, numbered from 1.
pub fn menu(screen: &dyn Screen, context: &Context, turn: &Turn) -> String {
    let row = |(index, action): (usize, &Value)| {
        vec![format!("{})", index + 1), screen.describe(context, turn, action)]
    };
    columns(&turn.moves.iter().enumerate().map(row).collect::<Vec<_>>(), 2)
}

/// The move that has this number in the menu.
pub fn pick(context: &Context, turn: &Turn, line: &str) -> Result<Value, String> {
    let count = turn.moves.len();
    let action =
        line.parse::<usize>().ok().and_then(|number| turn.moves.get(number.checked_sub(1)?));
    action.cloned().ok_or_else(|| {
        tr!(context.language, "请输入 1 到 {count} 的编号。", "Type a number from 1 to {count}.")
    })
}

fn in_words(message: &Value) -> String {
    let details = message.as_object().into_iter().flatten().filter(|(key, _)| *key != "type");
    let name = message["type"].as_str().unwrap_or_default().replace('_', " ");
    details.fold(name, |words, (key, value)| format!("{words}  {key}={value}"))
}

#[test]
fn an_unknown_game_is_played_by_number_or_json() {
    use serde_json::json;
    let language = crate::play::language::Language::En;
    let context =
        Context { language, names: vec![], rules: json!({}), judge: None, has_clock: false };
    let moves = vec![json!({"type": "roll_dice", "count": 2}), json!({"type": "stop"})];
    let turn = Turn { view: json!({"pot": 5}), moves };
    let screen = super::screen_for("liars_dice");
    assert_eq!(screen.show(&context, &turn), "  pot  5\n\n  1)  roll dice  count=2\n  2)  stop");
    assert_eq!(screen.read(&context, &turn, "2"), Ok(json!({"type": "stop"})));
    assert_eq!(screen.read(&context, &turn, r#"{"type":"x"}"#), Ok(json!({"type": "x"})));
    assert!(screen.read(&context, &turn, "0").is_err());
}
