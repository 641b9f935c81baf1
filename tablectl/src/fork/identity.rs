//! What the new module says of itself.

use super::Game;
use super::family::Family;
use super::frame::Frame;
use super::options;
use super::replaced::{MODULE_FIELDS, NAME_FIELDS, Replaced};
use super::tree::Tree;
use crate::room_files::LAYOUT_ENDING;
use anyhow::{Context, Result, bail, ensure};

const CHAIR_FIELDS: &[&str] = &["wChairCount", "wChairCountMax"];
/// The adapters fill these in.
const OTHER_KNOWN_FIELDS: [&str; 8] = [
    "wKindID",
    "wSupporType",
    "cbAndroidUser",
    "cbOffLineTrustee",
    "cbDynamicJoin",
    "cbJoinInGame",
    "dwServerVersion",
    "dwClientVersion",
];
const FIRST_VERSION: u32 = 0x0100_0000;

pub struct Identity {
    pub kind: u16,
    pub chairs: u16,
    pub name: String,
    pub database: String,
    pub server_module: String,
    pub client_program: Option<String>,
    /// The file that the module loads.
    pub library: String,
    pub joins_in_game: bool,
    pub server_version: u32,
    pub client_version: u32,
    pub file_version: [u16; 4],
    /// The attrib's field for the chairs.
    pub chairs_field: String,
    /// The attrib's further numbers.
    pub more_attrib: Vec<(String, i64)>,
}

/// The option if it is given, so that it also settles a value that cannot be read.
fn either<T: Clone>(
    given: &Option<T>,
    replaced: Option<&Replaced>,
    read: impl Fn(&Replaced) -> Result<Option<T>>,
) -> Result<Option<T>> {
    match (given, replaced) {
        (None, Some(replaced)) => read(replaced),
        _ => Ok(given.clone()),
    }
}

impl Identity {
    pub fn of(
        tree: &Tree,
        frame: &Frame,
        old: Option<&Replaced>,
        game: &Game,
        given: &options::Identity,
    ) -> Result<Self> {
        let unset = |what: &str, option: &str| {
            format!(
                "{} sets no {what}. Give it with {option}",
                old.map_or("the source", |it| &it.file)
            )
        };
        let kind = either(&given.kind, old, |it| it.number(&["wKindID"], "--kind"))?;
        let database =
            either(&given.database, old, |it| it.text(&["szDataBaseName"], "--database"))?;
        let name = either(&given.name, old, |it| it.text(NAME_FIELDS, "--name"))?;
        let chairs = either(&given.chairs, old, |it| it.number(CHAIR_FIELDS, "--chairs"))?;
        let module =
            either(&given.server_module, old, |it| it.text(MODULE_FIELDS, "--server-module"))?;
        let client_program = either(&given.client_program, old, |it| {
            it.text(&["szClientEXEName", "szClientModuleName"], "--client-program")
        })?;
        let server_version = either(&given.server_version, old, |it| {
            it.number(&["dwServerVersion"], "--server-version")
        })?;
        let client_version = either(&given.client_version, old, |it| {
            it.number(&["dwClientVersion"], "--client-version")
        })?;
        let frame_version = frame.unit.number(&frame.unit.expand("VERSION_FRAME"));
        let usual_version =
            frame_version.and_then(|it| it.try_into().ok()).unwrap_or(FIRST_VERSION);
        let server_version = server_version.unwrap_or(usual_version);
        let file_version = match old.filter(|_| given.server_version.is_none()) {
            Some(old) => old.file_version(tree)?,
            None => None,
        };
        let joins =
            old.and_then(|it| it.number::<u8>(&["cbDynamicJoin", "cbJoinInGame"], "").ok()?);
        let (prefix, extension) =
            if frame.settings.is_windows { ("", "dll") } else { ("lib", "so") };
        let chairs = chairs.unwrap_or(game.chairs);
        let (chairs_field, more_attrib) = attrib_fields(frame, old, chairs)?;
        let identity = Self {
            kind: kind.with_context(|| unset("wKindID", "--kind"))?,
            chairs,
            name: name.unwrap_or_else(|| game.title.clone()),
            database: database.with_context(|| unset("szDataBaseName", "--database"))?,
            server_module: module.unwrap_or_else(|| format!("{}_server.{extension}", game.name)),
            client_program,
            library: format!("{prefix}{}.{extension}", game.library),
            joins_in_game: joins.is_some_and(|it| it != 0),
            server_version,
            client_version: client_version.unwrap_or(usual_version),
            file_version: file_version.unwrap_or(server_version.to_be_bytes().map(u16::from)),
            chairs_field,
            more_attrib,
        };
        identity.check_names(frame)?;
        Ok(identity)
    }

    /// The module's file name, before and after its last dot.
    pub fn file_name(&self) -> (&str, &str) {
        self.server_module.rsplit_once('.').unwrap_or_default()
    }

    /// What its rooms look for.
    pub fn layout_name(&self) -> String {
        format!("{}.{LAYOUT_ENDING}", self.file_name().0)
    }

    fn check_names(&self, frame: &Frame) -> Result<()> {
        let (module, (stem, extension)) = (&self.server_module, self.file_name());
        let is_plain = module.chars().all(|it| it.is_ascii_alphanumeric() || "_-.".contains(it));
        ensure!(
            is_plain && !stem.is_empty() && !extension.is_empty() && !stem.starts_with(['.', '-']),
            "the module's file cannot be named {module:?}. Give --server-module a name such as \
             LandServer.DLL, of ASCII letters, digits, _ and -"
        );
        let (is_classic, none) = (frame.family == Family::Classic, String::new());
        let client_field = if is_classic { "szClientModuleName" } else { "szClientEXEName" };
        let names = [
            (&self.name, NAME_FIELDS, "--name"),
            (&self.database, &["szDataBaseName"], "--database"),
            (module, MODULE_FIELDS, "--server-module"),
            (self.client_program.as_ref().unwrap_or(&none), &[client_field], "--client-program"),
        ];
        let fields = frame.unit.record("tagGameServiceAttrib").map_or(&[][..], |it| &it.fields);
        for (text, field_names, option) in names {
            let Some(field) = fields.iter().find(|it| it.name.is_any(field_names)) else {
                continue;
            };
            let room = field.dimensions.first().and_then(|it| frame.unit.number(it));
            // As in GBK, the longer form on Windows.
            let length: i64 = text.chars().map(|it| if it.is_ascii() { 1 } else { 2 }).sum();
            ensure!(
                room.is_none_or(|room| length < room),
                "{}: {text:?} is too long for {}. Give a shorter one with {option}",
                field.name.place,
                field.name.text
            );
        }
        Ok(())
    }
}

/// A fork may have a least and a most chair count, and numbers of its own, which stay as they were.
fn attrib_fields(
    frame: &Frame,
    old: Option<&Replaced>,
    chairs: u16,
) -> Result<(String, Vec<(String, i64)>)> {
    let attrib = frame.unit.record("tagGameServiceAttrib");
    let attrib =
        attrib.with_context(|| format!("{} defines no tagGameServiceAttrib", frame.header))?;
    let numbers = attrib.fields.iter().filter(|it| it.dimensions.is_empty());
    let (mut chair_fields, mut more) = (Vec::new(), Vec::new());
    for name in numbers.map(|it| &*it.name.text).filter(|it| !OTHER_KNOWN_FIELDS.contains(it)) {
        if name.contains("Chair") && name.contains("Count") {
            chair_fields.push(name.to_owned());
        } else if let Some(value) = old.and_then(|it| it.number(&[name], "").ok()?) {
            more.push((name.to_owned(), value));
        }
    }
    chair_fields.sort_by_key(|name| !CHAIR_FIELDS.contains(&&**name));
    let Some((first, others)) = chair_fields.split_first() else {
        bail!("{}: no field here is a count of chairs. No option settles that", attrib.place);
    };
    more.extend(others.iter().map(|name| (name.clone(), chairs.into())));
    Ok((first.clone(), more))
}
