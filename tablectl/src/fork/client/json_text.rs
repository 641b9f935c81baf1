//! JSON with comments, laid out for a person to edit.

/// An item of a JSON list or object, with the comments above it.
#[derive(Default)]
pub struct Entry {
    pub comments: Vec<String>,
    pub text: String,
}

impl Entry {
    pub fn new(text: String) -> Self {
        Self { comments: Vec::new(), text }
    }

    pub fn saying(mut self, comment: impl Into<String>) -> Self {
        self.comments.push(comment.into());
        self
    }
}

pub fn block(open: &str, entries: &[Entry], close: &str) -> String {
    let mut lines = Vec::new();
    for (index, Entry { comments, text }) in entries.iter().enumerate() {
        lines.extend(comments.iter().map(|comment| format!("// {comment}")));
        lines.push(format!("{text}{}", if index + 1 < entries.len() { "," } else { "" }));
    }
    match lines.is_empty() {
        true => format!("{open}{close}"),
        false => format!("{open}\n  {}\n{close}", lines.join("\n").replace('\n', "\n  ")),
    }
}

pub fn section(key: &str, entries: &[Entry]) -> Option<Entry> {
    (!entries.is_empty()).then(|| Entry::new(block(&format!("{key:?}: {{"), entries, "}")))
}
