//! A room's rules file and layout file, as the command line names them.

use crate::module::{Module, Room, Terms, Underlay};
use crate::setup::BadUsage;
use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use tablesink::round::read_rules_file;

const MAX_FILE_BYTES: u64 = 1 << 20;
pub const LAYOUT_ENDING: &str = "layout.json";

/// Where they are.
#[derive(Clone, Default)]
pub struct RoomPaths {
    pub rules: Option<PathBuf>,
    pub layout: Option<PathBuf>,
}

pub struct RoomFiles {
    /// The rules file, if there is one.
    path: Option<PathBuf>,
    /// The value of `--game`.
    game: Option<String>,
    pub rules: Vec<u8>,
    /// What it sets, unchecked.
    pub written: Map<String, Value>,
    pub underlay: Underlay,
}

impl RoomPaths {
    /// A layout file may be given in place of the rules. With none named, it is the one that a
    /// room would find beside them.
    pub fn new(rules: Option<&Path>, layout: Option<&Path>) -> Self {
        let is_layout = |path: &Path| {
            path.to_string_lossy().to_lowercase().ends_with(&format!(".{LAYOUT_ENDING}"))
        };
        match (rules, layout) {
            (Some(path), None) if is_layout(path) => {
                Self { rules: None, layout: Some(path.into()) }
            }
            _ => Self {
                rules: rules.map(Into::into),
                layout: layout.map(Into::into).or_else(|| layout_beside(rules?)),
            },
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_none() && self.layout.is_none()
    }

    /// `game` and `wire` stand in where the files name none.
    pub fn read(&self, game: Option<&str>, wire: Option<&str>) -> Result<RoomFiles> {
        let rules = self.rules.as_deref().map_or(Ok(b"{}".into()), read_file)?;
        // The module reads the file itself, and words any fault in it.
        let written = read_rules_file(&rules).unwrap_or_default();
        let asked = game.map(String::from);
        let (mut game, mut underlay) = (game.map(Value::from), Underlay::default());
        if let Some(path) = &self.layout {
            let (bytes, name) = (read_file(path)?, path.display().to_string());
            if game.is_none() && !written.contains_key("game") {
                game = read_rules_file(&bytes).with_context(|| name.clone())?.remove("game");
                ensure!(
                    game.is_some(),
                    BadUsage(format!(
                        "{name} names no game. Add a \"game\" key to it, or give --game"
                    ))
                );
            }
            underlay = underlay.with_layout(&name, bytes);
        }
        let mut base = Map::new();
        base.extend(game.filter(|_| !written.contains_key("game")).map(|it| ("game".into(), it)));
        base.extend(wire.map(|wire| ("wire".into(), json!(wire))));
        if !base.is_empty() {
            underlay = underlay.with_base(&base.into());
        }
        Ok(RoomFiles { path: self.rules.clone(), game: asked, rules, written, underlay })
    }
}

/// Beside `Module.7.json` it is `Module.7.layout.json`, or else `Module.layout.json`.
fn layout_beside(rules: &Path) -> Option<PathBuf> {
    let stem = rules.with_extension("");
    let is_one_rooms = stem.extension().and_then(|it| it.to_str()?.parse::<u32>().ok()).is_some();
    let shared = is_one_rooms.then(|| stem.with_extension(LAYOUT_ENDING));
    [rules.with_extension(LAYOUT_ENDING)].into_iter().chain(shared).find(|path| path.is_file())
}

impl RoomFiles {
    pub fn open(&self, module: Module) -> Result<Room> {
        let opened = Room::open_over(module, &self.underlay, &self.rules, Terms::default());
        let Some(name) = self.path.as_ref().map(|it| it.display()) else { return Ok(opened?) };
        let room = opened.with_context(|| name.to_string())?;
        if let Some(game) = &self.game {
            let rules = json!({ "game": game }).to_string();
            let asked = Room::open(module, rules.as_bytes(), Terms::default())?.info()?.game;
            let found = room.info()?.game;
            ensure!(asked == found, "--game is {asked:?}, but {name} is for {found:?}");
        }
        Ok(room)
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "the file is over the limit of 1 MiB");
        Ok(bytes)
    };
    read().with_context(|| path.display().to_string())
}
