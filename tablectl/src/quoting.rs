//! A command as the system's shell must be given it.

use std::ffi::OsString;

pub fn command_line(words: impl Iterator<Item = OsString>) -> String {
    let quote = if cfg!(windows) { for_cmd } else { for_sh };
    words.map(|word| quote(&word.to_string_lossy())).collect::<Vec<_>>().join(" ")
}

fn is_plain(word: &str, also: &str) -> bool {
    !word.is_empty() && word.chars().all(|it| it.is_ascii_alphanumeric() || also.contains(it))
}

fn for_sh(word: &str) -> String {
    if is_plain(word, "-_./=:") {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// `%` is expanded even inside quotes, so it is put outside them, and escaped.
fn for_cmd(word: &str) -> String {
    if is_plain(word, r"-_./=:\") {
        return word.into();
    }
    let quoted = |part: &str| {
        let backslashes = &part[part.trim_end_matches('\\').len()..];
        format!("\"{}{backslashes}\"", part.replace('"', "\"\""))
    };
    word.split('%').map(quoted).collect::<Vec<_>>().join("^%")
}

#[test]
fn words_are_quoted_only_where_a_shell_would_change_them() {
    assert_eq!(["a/b.so", "", "it's $x"].map(for_sh), ["a/b.so", "''", r"'it'\''s $x'"]);
    assert_eq!(for_cmd(r"C:\a\b.dll"), r"C:\a\b.dll");
    assert_eq!(for_cmd(r"C:\a & b\%x%.dll"), r#""C:\a & b\\"^%"x"^%".dll""#);
}
