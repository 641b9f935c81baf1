//! A table's chat: its last lines, and how fast people may add to them.

use crate::serve::allowance::Allowance;
use crate::serve::mail::{Kind, Letter};
use serde_json::{Value, json};
use std::collections::{HashMap, VecDeque};

const KEPT_LINES: usize = 30;
const BURST_LINES: f64 = 10.0;
const LINES_A_SECOND: f64 = 1.0;

#[derive(Default)]
pub struct Chat {
    lines: VecDeque<Value>,
    /// By chair. The spectators share one, so that a crowd cannot drown a phone's link.
    allowances: HashMap<Option<usize>, Allowance>,
}

impl Chat {
    pub fn lines(&self) -> &VecDeque<Value> {
        &self.lines
    }

    pub fn admits(&mut self, chair: Option<usize>) -> bool {
        let fresh = || Allowance::new(BURST_LINES, LINES_A_SECOND);
        self.allowances.entry(chair).or_insert_with(fresh).take()
    }

    /// Adds a line, and posts it to each viewer's connection.
    pub fn say(&mut self, line: Value, viewers: &[(u64, u32)], post: &mut Vec<Letter>) {
        let text = json!({"t": "chat", "line": line}).to_string();
        let letter = |&(to, _): &(u64, u32)| Letter { to, kind: Kind::News, text: text.clone() };
        post.extend(viewers.iter().map(letter));
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
    }
}
