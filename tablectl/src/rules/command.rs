//! `tablectl rules`: the answer that a room would give.

use super::installed::{InstalledRoom, after_module, id_in, is_module, rooms_in, split};
use super::{in_force, print_schema};
use crate::module::{Files, Module, Room, Terms, Underlay};
use crate::output::note;
use crate::room_files::{LAYOUT_ENDING, RoomPaths, read_file};
use crate::setup::BadUsage;
use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tablesink::ffi::{TS_ROOM_GOLD, TS_ROOM_SCORE};
use tablesink::room::FrameSettings;

#[derive(clap::Args)]
pub struct Options {
    /// The rules file, a MODULE.layout.json, a module, or a folder of modules
    #[arg(required_unless_present_any = ["schema", "layout"])]
    file: Option<PathBuf>,
    /// Check FILE as if it were the rules file of this module, or of this folder's
    #[arg(long = "for", value_name = "MODULE")]
    meant_for: Option<PathBuf>,
    /// Only the room with this server id
    #[arg(long, value_name = "ID")]
    room: Option<u32>,
    /// The layout file [default: the one beside the rules file]
    #[arg(long, value_name = "FILE")]
    layout: Option<PathBuf>,
    /// The game, if neither the files nor a module name one
    #[arg(long)]
    game: Option<String>,
    /// The wire, likewise
    #[arg(long)]
    wire: Option<String>,
    /// The room plays for gold [default: as it last ran, or for points]
    #[arg(long)]
    gold: bool,
    /// The room's cell score [default: as it last ran, or 1]
    #[arg(long, value_name = "N")]
    cell_score: Option<i64>,
    /// Print the JSON Schema of a game's rules instead
    #[arg(long, value_name = "GAME", conflicts_with_all = ["file", "meant_for", "room", "layout", "game", "wire", "gold", "cell_score"])]
    schema: Option<String>,
}

pub fn run(module: Module, options: &Options) -> Result<()> {
    if let Some(game) = &options.schema {
        return print_schema(module, game);
    }
    let (rooms, draft) = options.rooms(module)?;
    let rules = match &rooms[..] {
        [] => options.check_alone(module)?,
        [only] => options.check(module, only, draft.as_ref())?,
        _ => options.check_all(module, &rooms, draft.as_ref())?,
    };
    Ok(writeln!(io::stdout(), "{rules:#}")?)
}

/// The rooms of a module, or of all in a folder.
fn rooms_at(path: &Path, only: Option<u32>) -> Result<Vec<InstalledRoom>> {
    let (folder, name) = split(path);
    let rooms = match path.is_dir() {
        true => rooms_in(path, |_| true, only)?,
        false => rooms_in(
            folder,
            |it| after_module(&name, it).is_some_and(|it| !it.contains('.')),
            only,
        )?,
    };
    ensure!(!rooms.is_empty(), "there is no tablesink module at {}", path.display());
    Ok(rooms)
}

fn files_of(module: Module, room: &InstalledRoom) -> Result<Files> {
    let (stem, id) = (room.folder.join(&room.module), room.id.unwrap_or(u32::MAX));
    Ok(Files::look(module, &stem, id, room.settings.scale.max(1))?)
}

impl Options {
    /// The rooms to ask, and the files to try in place of their own.
    fn rooms(&self, module: Module) -> Result<(Vec<InstalledRoom>, Option<RoomPaths>)> {
        let named = self.file.as_deref().filter(|it| it.is_dir() || is_module(it));
        let file = self.file.as_deref().filter(|_| named.is_none());
        let mut draft = RoomPaths::new(file, self.layout.as_deref());
        if file.is_some() && draft.rules.is_some() {
            // Otherwise each room's own.
            draft.layout = self.layout.clone();
        }
        if let Some(path) = named.or(self.meant_for.as_deref()) {
            ensure!(
                named.is_none() || self.meant_for.is_none(),
                BadUsage("--for goes with a rules file".into())
            );
            return Ok((rooms_at(path, self.room)?, Some(draft).filter(|it| !it.is_empty())));
        }
        let is_told = self.game.is_some() || self.wire.is_some();
        let Some((folder, name)) = file.filter(|it| it.is_file() && !is_told).map(split) else {
            return Ok((Vec::new(), None));
        };
        let mut rooms = rooms_in(folder, |it| after_module(&name, it).is_some(), self.room)?;
        let own_id = |room: &InstalledRoom| id_in(&after_module(&name, &room.module)?);
        rooms.retain(|room| own_id(room).is_none_or(|id| room.id == Some(id)));
        let reads_it = |room: &InstalledRoom| {
            let rules = files_of(module, room).ok().and_then(|it| it.rules_path.clone());
            let mut read = rules.into_iter().chain(room.file(LAYOUT_ENDING));
            self.layout.is_none() && read.any(|it| split(&it).1.eq_ignore_ascii_case(&name))
        };
        let (readers, others): (Vec<_>, _) = rooms.into_iter().partition(reads_it);
        Ok(if readers.is_empty() { (others, Some(draft)) } else { (readers, None) })
    }

    fn check_alone(&self, module: Module) -> Result<Value> {
        ensure!(
            self.room.is_none(),
            BadUsage("--room needs a module. Give its folder, or --for".into())
        );
        let paths = RoomPaths::new(self.file.as_deref(), self.layout.as_deref());
        let mut files = paths.read(self.game.as_deref(), self.wire.as_deref())?;
        files.underlay = files.underlay.with_frame(self.settings(None));
        in_force(&files.open(module)?)
    }

    /// One room that would stay shut does not hide the others.
    fn check_all(
        &self,
        module: Module,
        rooms: &[InstalledRoom],
        draft: Option<&RoomPaths>,
    ) -> Result<Value> {
        let mut opened = Map::new();
        for room in rooms {
            match self.check(module, room, draft) {
                Ok(rules) => drop(opened.insert(room.name(), rules)),
                Err(cause) => note(&format!("{cause:#}")),
            }
        }
        let shut = rooms.len() - opened.len();
        ensure!(shut == 0, "{shut} of {} rooms would not open", rooms.len());
        Ok(opened.into())
    }

    fn check(
        &self,
        module: Module,
        room: &InstalledRoom,
        draft: Option<&RoomPaths>,
    ) -> Result<Value> {
        if !room.has_run && (!self.gold || self.cell_score.is_none()) {
            let FrameSettings { cell_score, .. } = self.settings(None);
            let (name, kind) = (room.name(), if self.gold { "gold" } else { "points" });
            note(&format!(
                "{name} has not run yet, so it is taken to play for {kind} at a cell score of {cell_score}; see --gold and --cell-score"
            ));
        }
        self.open(module, room, draft)
            .and_then(|it| in_force(&it))
            .with_context(|| format!("{} would not open", room.name()))
    }

    fn open(
        &self,
        module: Module,
        room: &InstalledRoom,
        draft: Option<&RoomPaths>,
    ) -> Result<Room> {
        let mut settings = self.settings(room.has_run.then_some(&room.settings));
        let told = [("game", &self.game), ("wire", &self.wire)].into_iter();
        let told: Map<_, _> =
            told.filter_map(|(key, name)| Some((key.into(), name.clone()?.into()))).collect();
        let own = room.settings.base_rules.clone();
        ensure!(
            own.is_none() || told.is_empty(),
            BadUsage("the module has rules of its own, so leave out --game and --wire".into())
        );
        // A module that was made for one game seats as many as its own rules do.
        if let Some(own) = own.as_ref().filter(|_| !room.has_run) {
            let alone = Room::open(module, own.as_bytes(), Terms::default());
            settings.chairs = alone.and_then(|it| it.info()).map_or(0, |info| info.chairs);
        }
        settings.base_rules = own.or(Some(Value::from(told).to_string()));
        let (chairs, underlay) = (settings.chairs, Underlay::default().with_frame(settings));
        let (path, opened) = match draft {
            Some(draft) => open_draft(module, room, draft, underlay)?,
            None => {
                files_of(module, room).map(|it| (it.rules_path.clone(), it.open_room(&underlay)))?
            }
        };
        let place = path.map_or("no rules file".into(), |it| it.display().to_string());
        let opened = opened.context(place.clone())?;
        let seats = opened.info()?.chairs;
        ensure!(
            chairs == 0 || seats == chairs,
            "{place}: the rules seat {seats}, and this module's tables have {chairs} chairs"
        );
        Ok(opened)
    }

    /// The command line's word goes before the last run's.
    fn settings(&self, last_run: Option<&FrameSettings>) -> FrameSettings {
        let unknown =
            || FrameSettings { kind: TS_ROOM_SCORE, cell_score: 1, ..FrameSettings::default() };
        let mut settings = last_run.cloned().unwrap_or_else(unknown);
        if self.gold {
            settings.kind = TS_ROOM_GOLD;
        }
        let in_points = |it: i64| it.saturating_mul(settings.scale.max(1).into());
        settings.cell_score = self.cell_score.map_or(settings.cell_score, in_points);
        settings
    }
}

/// The room's own files fill in for those that the draft lacks.
fn open_draft(
    module: Module,
    room: &InstalledRoom,
    draft: &RoomPaths,
    mut underlay: Underlay,
) -> Result<(Option<PathBuf>, crate::module::Result<Room>)> {
    if let Some(path) = draft.layout.clone().or_else(|| room.file(LAYOUT_ENDING)) {
        underlay = underlay.with_layout(&path.display().to_string(), read_file(&path)?);
    }
    let path = draft.rules.clone().or_else(|| room.file("json"));
    let rules = path.as_deref().map_or(Ok(b"{}".into()), read_file)?;
    Ok((path, Room::open_over(module, &underlay, &rules, Terms::default())))
}
