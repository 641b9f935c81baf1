//! Has cbindgen write plain Rust as C, and adapts its output to old compilers and to readers.

use super::source::{Error, Result};
use cbindgen::{Config, DocumentationStyle, Language, Layout, SortKey, Style};
use std::path::{Path, PathBuf};

const LINE_WIDTH: usize = 100;
const INDENT: &str = "    ";

pub(super) struct Renderer {
    /// cbindgen reads only files.
    scratch_file: PathBuf,
}

impl Renderer {
    pub(super) fn new(scratch: &Path) -> Self {
        Self { scratch_file: scratch.join("tablesink_lowered.rs") }
    }

    /// The C for the constants and functions in `rust`, and for its types named in `types`.
    /// It ends with a blank line.
    pub(super) fn render(&self, rust: &str, types: &[String]) -> Result<String> {
        std::fs::write(&self.scratch_file, rust)
            .map_err(|cause| Error::new(cause).within(self.scratch_file.display()))?;
        let mut config = Config {
            language: Language::C,
            style: Style::Both,
            documentation_style: DocumentationStyle::Doxy,
            no_includes: true,
            tab_width: INDENT.len(),
            sort_by: SortKey::None,
            // Lines are wrapped here, after TS_CALL has made them longer.
            line_length: usize::MAX / 2,
            ..Config::default()
        };
        config.function.args = Layout::Horizontal;
        config.export.include = types.to_vec();
        let builder = cbindgen::Builder::new().with_config(config).with_src(&self.scratch_file);
        let mut c = Vec::new();
        builder.generate().map_err(Error::new)?.write(&mut c);
        Ok(adapt(&String::from_utf8_lossy(&c)))
    }
}

/// Lays `declarations` out with this packing, whatever `#pragma pack` the includer has in force.
pub(super) fn packed(alignment: u8, declarations: &str) -> String {
    format!("#pragma pack(push, {alignment})\n\n{declarations}#pragma pack(pop)\n\n")
}

/// A comment that introduces the declarations after it, and belongs to none of them.
pub(super) fn heading(doc: &[String]) -> String {
    let lines: String = doc.iter().map(|line| format!(" *{}\n", comment_text(line))).collect();
    if lines.is_empty() { lines } else { format!("/*\n{lines} */\n\n") }
}

fn adapt(c: &str) -> String {
    let mut out = String::new();
    let mut lines = c.trim().lines();
    let mut after_function = false;
    while let Some(line) = lines.next() {
        let code = line.trim_start();
        let indent = &line[..line.len() - code.len()];
        if code == "/**" {
            let body = lines.by_ref().take_while(|line| line.trim() != "*/");
            let body: Vec<String> = body
                .map(|line| comment_text(line.split_once('*').map_or(line, |(_, text)| text)))
                .collect();
            if !indent.is_empty() && (after_function || body.len() > 1) && !out.ends_with("{\n") {
                out.push('\n');
            }
            out += &comment(indent, &body);
        } else {
            after_function = code.ends_with(");");
            out += &declaration(indent, code);
            out.push('\n');
        }
    }
    out + "\n"
}

/// One line of a comment, in ASCII, since a compiler that reads GBK misreads UTF-8. Chinese
/// becomes pinyin. Whatever would end the comment or draw a warning is broken with a space.
fn comment_text(line: &str) -> String {
    let mut text = String::new();
    for letter in deunicode::deunicode(line).chars() {
        match (text.chars().next_back(), letter) {
            (Some('*' | '/') | None, '/') | (Some('/'), '*') | (Some('?'), '?') => text.push(' '),
            (Some(' '), ')' | ',' | '.' | ':' | ';') if !line.is_ascii() => _ = text.pop(),
            _ => {}
        }
        text.push(if letter.is_control() { ' ' } else { letter });
    }
    text.trim_end().to_owned()
}

fn comment(indent: &str, body: &[String]) -> String {
    match body {
        [line] if indent.len() + line.len() + "/** */".len() <= LINE_WIDTH => {
            format!("{indent}/**{line} */\n")
        }
        _ => {
            let lines: String = body.iter().map(|line| format!("{indent} *{line}\n")).collect();
            format!("{indent}/**\n{lines}{indent} */\n")
        }
    }
}

fn declaration(indent: &str, code: &str) -> String {
    if code.starts_with("#define ") {
        return match code.rsplit_once(' ') {
            Some((name, value)) if value.starts_with('-') => format!("{name} ({value})"),
            _ => code.to_owned(),
        };
    }
    if code.starts_with("typedef struct ") {
        return code.to_owned();
    }
    let mut code = code.replace("(struct ", "(").replace(" struct ", " ");
    if code.starts_with("struct ") {
        code.drain(.."struct ".len());
    }
    code = code.replace("(*", "(TS_CALL *");
    let is_function = indent.is_empty() && !code.starts_with("typedef ");
    if let Some(open) = code.find('(').filter(|_| is_function) {
        let name = code[..open].rfind([' ', '*']).map_or(0, |before| before + 1);
        code.insert_str(name, "TS_CALL ");
    }
    wrap(indent, &code)
}

/// Moves the parameters of a long prototype to lines of their own.
fn wrap(indent: &str, code: &str) -> String {
    let open = code.find(")(").map(|close| close + 1).or_else(|| code.find('('));
    let Some(open) = open.filter(|_| indent.len() + code.len() > LINE_WIDTH) else {
        return format!("{indent}{code}");
    };
    let (head, parameters) = code.split_at(open + 1);
    let mut out = format!("{indent}{head}");
    let mut column = LINE_WIDTH;
    for parameter in parameters.split_inclusive(',').map(str::trim) {
        if column + 1 + parameter.len() > LINE_WIDTH {
            out += &format!("\n{indent}{INDENT}");
            column = indent.len() + INDENT.len();
        } else {
            out.push(' ');
            column += 1;
        }
        out += parameter;
        column += parameter.len();
    }
    out
}
