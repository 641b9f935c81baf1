//! The rooms of a server's folder, and what each one's rules file is laid over.

use crate::room_files::read_file;
use anyhow::{Context, Result};
use memchr::memmem;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use tablesink::room::FrameSettings;
use tablesink::round::read_rules_file;

/// A module's export, and a name that it hands to its library. Its other text may be compiled away.
const MARKS: [&str; 2] = ["CreateGameServiceManager", "tablesink.swap/1"];
const LIBRARY_COPY: &str = "tablesink-live-";
const MAX_MODULE_BYTES: u64 = 64 << 20;
const MAX_OWN_RULES_BYTES: usize = 64 << 10;

pub struct InstalledRoom {
    pub folder: PathBuf,
    pub module: String,
    /// None stands for any room that has no files of its own.
    pub id: Option<u32>,
    /// What it ran with last. If it has never run, these hold only the module's own rules.
    pub settings: FrameSettings,
    pub has_run: bool,
}

impl InstalledRoom {
    /// Such as `LandServer.7`.
    pub fn name(&self) -> String {
        self.id.map_or(self.module.clone(), |id| format!("{}.{id}", self.module))
    }

    /// The room's own file with this ending, or else the shared one.
    pub fn file(&self, ending: &str) -> Option<PathBuf> {
        let paths =
            [self.name(), self.module.clone()].map(|it| self.folder.join(format!("{it}.{ending}")));
        paths.into_iter().find(|path| path.is_file())
    }
}

pub fn is_module(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("dll") || it == "so")
}

/// The folder that a file is in, and its name.
pub fn split(file: &Path) -> (&Path, String) {
    let folder = file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    (folder, file.file_name().unwrap_or_default().to_string_lossy().into_owned())
}

/// What follows `MODULE.` in a file's name.
pub fn after_module(file_name: &str, module: &str) -> Option<String> {
    file_name.to_lowercase().strip_prefix(&format!("{}.", module.to_lowercase())).map(Into::into)
}

/// The id in `7.json`.
pub fn id_in(ending: &str) -> Option<u32> {
    ending.split_once('.')?.0.parse().ok()
}

/// The rooms of the wanted modules: room `only`, or else all that have run or have their own rules.
pub fn rooms_in(
    folder: &Path,
    is_wanted: impl Fn(&str) -> bool,
    only: Option<u32>,
) -> Result<Vec<InstalledRoom>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let names: BTreeSet<String> =
        entries.flatten().filter_map(|it| it.file_name().into_string().ok()).collect();
    let mut rooms = Vec::new();
    for name in names.iter().filter(|it| is_module(Path::new(it)) && !it.starts_with(LIBRARY_COPY))
    {
        let module = name.rsplit_once('.').map_or("", |it| it.0);
        let path = folder.join(name);
        if !is_wanted(module)
            || !path.metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_MODULE_BYTES)
        {
            continue;
        }
        let image = fs::read(&path).with_context(|| path.display().to_string())?;
        if MARKS.iter().any(|mark| memmem::find(&image, mark.as_bytes()).is_none()) {
            continue;
        }
        let endings: Vec<String> = names.iter().filter_map(|it| after_module(it, module)).collect();
        let own_rules = rules_in(&image);
        for id in only.map_or_else(|| ids_among(&endings), |id| BTreeSet::from([Some(id)])) {
            let stored = id
                .map(|id| folder.join(format!("{module}.{id}.frame.json")))
                .filter(|it| it.is_file());
            let mut settings =
                stored.as_deref().map(read_settings).transpose()?.unwrap_or_default();
            // The module may have been replaced since.
            settings.base_rules = own_rules.clone().or(settings.base_rules);
            let (folder, module, has_run) = (folder.into(), module.into(), stored.is_some());
            rooms.push(InstalledRoom { folder, module, id, settings, has_run });
        }
    }
    Ok(rooms)
}

fn ids_among(endings: &[String]) -> BTreeSet<Option<u32>> {
    let of_settings = endings.iter().filter(|it| it.contains(".json") && !it.contains(".jsonl"));
    let mut ids: BTreeSet<_> = of_settings.filter_map(|it| id_in(it)).map(Some).collect();
    let has_run = endings.iter().any(|it| it.ends_with(".frame.json"));
    if ids.is_empty() || (!has_run && endings.iter().any(|it| it == "json")) {
        ids.insert(None);
    }
    ids
}

fn read_settings(path: &Path) -> Result<FrameSettings> {
    let bytes = read_file(path)?;
    let damaged = || {
        format!(
            "{} is damaged; delete it, and the room writes it at its next start",
            path.display()
        )
    };
    serde_json::from_str(&tablesink::text::decode(&bytes).text).with_context(damaged)
}

/// A module's `rules`: its one C string that is a JSON object and names a game. The module is never
/// loaded, since it needs its frame, and may be of another width.
fn rules_in(image: &[u8]) -> Option<String> {
    let round = |at: usize| {
        let before = &image[at.saturating_sub(MAX_OWN_RULES_BYTES)..at];
        let start = at - before.len() + memchr::memrchr(b'{', before)?;
        let text = &image[start..at + memchr::memchr(0, &image[at..])?];
        read_rules_file(text).ok().filter(|rules| rules.contains_key("game"))?;
        Some(tablesink::text::decode(text).text.to_string())
    };
    let mut found: BTreeSet<String> =
        memmem::find_iter(image, b"\"game\"").filter_map(round).collect();
    found.pop_first().filter(|_| found.is_empty())
}
