//! A web page in one file, with no script.

use crate::play::language::{Language, tr};

const STYLE: &str = include_str!("page.css");

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// An element that holds only text. `tag` may have attributes.
pub fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{}>\n", escape(text), tag.split(' ').next().unwrap_or(tag))
}

pub fn page(title: &str, body: &str, language: Language) -> String {
    let (code, title) = (tr!(language, "zh-CN", "en"), escape(title));
    format!(
        "<!doctype html>\n<html lang=\"{code}\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n<h1>{title}</h1>\n{body}</html>\n"
    )
}
