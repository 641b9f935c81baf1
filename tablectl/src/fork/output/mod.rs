//! The folder that the operator builds in.

mod includes;
mod projects;
mod report;
mod source;

use super::Plan;
use super::client::Unfinished;
use super::tree::Tree;
use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use includes::Includes;
use std::fs;
use std::io::Write;
use std::path::Path;

static HEADERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/include");
const HEADERS_FOLDER: &str = "tablesink";

/// Returns the report, which is also among the files.
pub fn write(plan: &Plan, tree: &Tree, out: &Path, may_overwrite: bool) -> Result<String> {
    let includes = Includes::of(plan, tree)?;
    fs::create_dir_all(out).with_context(|| out.display().to_string())?;
    let report = report::report(plan);
    let mut files = projects::projects(plan, &includes.folders_from(&out.canonicalize()?, tree));
    files.push(("module.cpp".into(), source::source(plan, &includes)));
    // The mark is for Notepad, which would take it for GBK.
    files.push(("README.txt".into(), format!("\u{feff}{report}")));
    files.extend(headers(plan).chain(includes.forwarding_files()));
    // Visual Studio's own line ends.
    let line_end = if plan.frame.settings.is_windows { "\r\n" } else { "\n" };
    let ended = |text: String| text.replace("\r\n", "\n").replace('\n', line_end).into_bytes();
    let layout =
        plan.client.layout.iter().map(|it| (plan.identity.layout_name(), it.bytes.clone()));
    let files = files.into_iter().map(|(name, text)| (name, ended(text))).chain(layout);
    let changed: Vec<_> = files
        .map(|(name, bytes)| (out.join(name), bytes))
        .filter(|(path, bytes)| !fs::read(path).is_ok_and(|old| old == *bytes))
        .collect();
    let mut staged = Vec::new();
    for (path, _) in &changed {
        let path_text = path.display();
        ensure!(
            may_overwrite || !path.exists(),
            "{path_text} exists, and would change. Give --overwrite, or another --out"
        );
    }
    for (path, text) in &changed {
        staged.push((stage(path, text).with_context(|| path.display().to_string())?, path));
    }
    for (file, path) in staged {
        file.persist(path).with_context(|| path.display().to_string())?;
    }
    Ok(report)
}

pub fn write_draft(Unfinished { path, text, .. }: &Unfinished) -> Result<()> {
    let write = || anyhow::Ok(stage(path, text.as_bytes())?.persist_noclobber(path)?);
    write().with_context(|| path.display().to_string())
}

/// Nothing is replaced until all is written, so a full disk leaves the folder as it was.
fn stage(path: &Path, bytes: &[u8]) -> Result<tempfile::TempPath> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file.into_temp_path())
}

/// The adapter and what it includes, so that the folder needs nothing else of ours.
fn headers(plan: &Plan) -> impl Iterator<Item = (String, String)> {
    let adapter = format!("tablesink_{}.hpp", plan.frame.family.name());
    let top = [adapter, "tablesink.h".into()].into_iter().filter_map(|name| HEADERS.get_file(name));
    top.chain(HEADERS.dirs().flat_map(Dir::files)).map(|file| {
        let text = source::ascii(&String::from_utf8_lossy(file.contents()));
        (format!("{HEADERS_FOLDER}/{}", file.path().display()), text)
    })
}

/// Puts values in place of a template's `{{names}}`. A value is never searched for names.
fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut parts = template.split("{{");
    let mut text = String::from(parts.next().unwrap_or_default());
    for (name, rest) in parts.filter_map(|part| part.split_once("}}")) {
        text += values.iter().find(|it| it.0 == name).expect("each name has a value").1;
        text += rest;
    }
    text
}
