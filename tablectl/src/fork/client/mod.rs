//! Choosing the wire that the installed clients speak, and fitting it to them with a layout file.

mod compare;
mod custom_rule;
mod draft;
mod fields;
mod flows;
mod header;
mod json_text;
mod pairing;
mod placing;

pub use compare::Check;

use super::Game;
use super::cpp::{Includes, Token};
use super::family::Family;
use super::frame::Frame;
use super::options;
use super::replaced::Replaced;
use super::tree::{Tree, folder_of, is_within};
use crate::module::{Module, Room, Terms, Underlay, Wire};
use crate::room_files::read_file;
use anyhow::{Context, Result, bail, ensure};
use draft::Drafter;
use header::Header;
use serde_json::json;
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Our own wires. A client for them is written from our headers or as JSON.
const NEW_CLIENT_WIRES: [&str; 2] = ["native", "json"];
const FOR_NEW_CLIENT: &str = "For a new client, give --wire native or --wire json";

pub struct Client {
    pub wire: String,
    pub layout: Option<LayoutFile>,
    /// None if there is nothing to check, or the operator has vouched for it.
    pub messages: Option<Messages>,
}

pub struct LayoutFile {
    pub bytes: Vec<u8>,
    pub fingerprint: String,
}

pub struct Messages {
    pub header: Rc<str>,
    pub checks: Vec<Check>,
    /// On what the header has and the wire lacks.
    pub notes: Vec<String>,
    /// What its includes and the frame's need.
    pub includes: Includes,
}

/// A draft that the operator must finish before there can be a module.
#[derive(Debug)]
pub struct Unfinished {
    pub path: PathBuf,
    pub text: String,
    why: Vec<String>,
}

impl fmt::Display for Unfinished {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, why) = (self.path.display(), self.why.join("\n"));
        write!(
            out,
            "the client is not a stock one, so {path} was drafted, and no module yet.\n{why}\n\
             Finish the draft, and run this again. {FOR_NEW_CLIENT}"
        )
    }
}

impl std::error::Error for Unfinished {}

/// What a client is judged from.
pub struct Evidence<'a> {
    pub module: Module,
    pub game: &'a Game,
    pub tree: &'a Tree,
    pub frame: &'a Frame,
    pub old: Option<&'a Replaced>,
    pub old_code: &'a [Rc<[Token]>],
    /// Where the module's layout file belongs.
    pub layout_path: &'a Path,
}

impl Client {
    pub fn of(from: &Evidence<'_>, given: &options::Client) -> Result<Self> {
        let Evidence { game, tree, old, .. } = *from;
        let asked = given.wire.as_deref();
        let is_known = asked.is_none_or(|wire| game.wires.iter().any(|it| it == wire));
        ensure!(is_known, "--wire: {} has the wires {}", game.name, game.wires.join(", "));
        let header = match &given.messages {
            Some(path) => Some(
                tree.find(&tree.locate("--messages", path)?).context("--messages: give a file")?,
            ),
            None => old.and_then(message_header),
        };
        let is_unknown = old.is_none() && header.is_none() && given.layout.is_none();
        if asked.map_or(is_unknown, |it| NEW_CLIENT_WIRES.contains(&it)) {
            ensure!(given.layout.is_none(), "--layout is for an installed client, not a new one");
            let wire = asked.unwrap_or(NEW_CLIENT_WIRES[0]).into();
            return Ok(Self { wire, layout: None, messages: None });
        }
        let path = given.layout.as_deref().or(Some(from.layout_path).filter(|it| it.exists()));
        let written = path.map(|path| from.under(path, read_file(path)?)).transpose()?;
        if let (Some(asked), Some((wire, _))) = (asked, &written) {
            ensure!(asked == wire.name, "--wire is {asked}, but the layout is for {}", wire.name);
        }
        if let Some(wire) = asked.filter(|_| given.trust_client) {
            return Ok(Self { wire: wire.into(), layout: written.map(|it| it.1), messages: None });
        }
        let mut wires = from.stock_wires(asked)?;
        let header = from.read_header(header)?;
        let (wire, layout) = match written {
            Some((wire, layout)) => (wire, Some(layout)),
            None => from.fit(&header, &mut wires, asked)?,
        };
        if let Some(fault) = from.misreading(&wire).filter(|_| wire.custom_rule) {
            bail!("{fault}. Say \"custom_rule\": false in the layout file");
        }
        let stock = wires.iter().find(|it| it.name == wire.name).unwrap_or(&wire);
        let (checks, notes) =
            (compare::checks(&header, &wire), flows::notes(&header, &wire, stock));
        let (header, includes) = (header.file, header.unit.includes);
        let messages = Some(Messages { header, checks, notes, includes });
        let client = Self { wire: wire.name, layout, messages };
        let faults: Vec<_> = client.faults().collect();
        ensure!(
            asked.is_some() || faults.is_empty(),
            "the client's messages differ from {}:\n  {}\nMend that file, or delete it for a new \
             draft. To let your compiler judge, give --wire {}",
            path.unwrap_or(from.layout_path).display(),
            faults.join("\n  "),
            client.wire
        );
        Ok(client)
    }

    pub fn needs_new_client(&self) -> bool {
        NEW_CLIENT_WIRES.contains(&&*self.wire)
    }

    pub fn checks(&self) -> impl Iterator<Item = &Check> {
        self.messages.iter().flat_map(|it| &it.checks)
    }

    pub fn faults(&self) -> impl Iterator<Item = &str> {
        self.checks().filter_map(|check| check.fault.as_deref())
    }
}

impl Evidence<'_> {
    /// The wire that a layout file makes.
    fn under(&self, path: &Path, bytes: Vec<u8>) -> Result<(Wire, LayoutFile)> {
        let underlay = Underlay::default().with_layout(&path.display().to_string(), bytes.clone());
        let rules = json!({ "game": self.game.name }).to_string();
        let room = Room::open_over(self.module, &underlay, rules.as_bytes(), Terms::default())?;
        let wire = room.wire()?;
        let fingerprint = wire.fingerprint.clone();
        Ok((wire, LayoutFile { bytes, fingerprint }))
    }

    /// The game's wires that name their structs. `asked` is among them.
    fn stock_wires(&self, asked: Option<&str>) -> Result<Vec<Wire>> {
        let described = |wire: &String| {
            let rules = json!({ "game": self.game.name, "wire": wire }).to_string();
            Room::open(self.module, rules.as_bytes(), Terms::default()).ok()?.wire().ok()
        };
        let is_named = |wire: &Wire| wire.all_packets().any(|it| !it.1.struct_name.is_empty());
        let wires: Vec<_> = self.game.wires.iter().filter_map(described).filter(is_named).collect();
        match asked {
            Some(wire) if wires.iter().all(|it| it.name != wire) => bail!(
                "the {wire} wire's structs are not known here. Give --trust-client to go on unchecked"
            ),
            None if wires.is_empty() => {
                bail!("{} has no wire for an installed client. {FOR_NEW_CLIENT}", self.game.name)
            }
            _ => Ok(wires),
        }
    }

    fn read_header(&self, file: Option<Rc<str>>) -> Result<Header> {
        let Self { tree, frame, old, .. } = *self;
        let file = file.with_context(|| {
            format!(
                "{} includes no header of the game's own that defines CMD_S_* structs, so the client \
                 cannot be checked. Name it with --messages, or give --wire and --trust-client. {FOR_NEW_CLIENT}",
                old.map_or("the source", |it| &it.file)
            )
        })?;
        // The game's own project may pack its structs otherwise than the frame's.
        let mut settings = frame.settings.clone();
        settings.pack = old.map_or(settings.pack, |it| it.settings.pack);
        let files = [frame.header.clone(), file.clone()];
        let unit = Frame::read(tree, &settings, &frame.preamble, &files)?;
        let is_old_modules = old.and_then(message_header).is_some_and(|it| it == file);
        Ok(Header::new(file, unit, if is_old_modules { self.old_code } else { &[] }))
    }

    fn misreading(&self, wire: &Wire) -> Option<String> {
        let old = self.old.filter(|_| self.frame.family == Family::Modern)?;
        custom_rule::misreading(&old.unit, wire)
    }

    /// The nearest wire, with a layout file if the header differs from it.
    fn fit(
        &self,
        header: &Header,
        wires: &mut [Wire],
        asked: Option<&str>,
    ) -> Result<(Wire, Option<LayoutFile>)> {
        let names_present = |wire: &Wire| {
            let names = wire.all_packets().flat_map(|it| [&it.1.struct_name, &it.1.macro_name]);
            names
                .filter(|it| header.unit.record(it).is_some() || header.number(it).is_some())
                .count()
        };
        wires.sort_by_key(|it| (asked != Some(&it.name), std::cmp::Reverse(names_present(it))));
        let misreading = self.misreading(&wires[0]);
        let draft = Drafter::new(header, &wires[0], wires)
            .draft(&self.game.name, misreading.as_deref())
            .context("no layout can be drafted. Write one, and name it with --layout and --wire")?;
        let Some(draft) = draft else { return Ok((wires[0].clone(), None)) };
        let problem = match self.under(self.layout_path, draft.text.clone().into()) {
            Ok((wire, layout)) => return Ok((wire, Some(layout))),
            Err(cause) if draft.open.is_empty() => format!("It opens no room: {cause}."),
            Err(_) => format!("A ? marks what you must decide:\n  {}", draft.open.join("\n  ")),
        };
        let why = [problem].into_iter().chain(draft.flows).collect();
        bail!(Unfinished { path: self.layout_path.into(), text: draft.text, why })
    }
}

/// The module's own header with the most `CMD_S_*` structs. The frame's have other prefixes.
fn message_header(old: &Replaced) -> Option<Rc<str>> {
    let is_message = |pair: &&[Token]| pair[0].is("struct") && pair[1].text.starts_with("CMD_S_");
    let mut files: Vec<_> =
        old.unit.tokens.windows(2).filter(is_message).map(|it| &it[0].place.file).collect();
    let game_folder = folder_of(folder_of(&old.file));
    if files.iter().any(|file| is_within(file, game_folder)) {
        files.retain(|file| is_within(file, game_folder));
    }
    files.sort();
    files.chunk_by(|one, next| one == next).max_by_key(|run| run.len()).map(|run| run[0].clone())
}
