//! Choosing the wire that the installed clients speak.

mod compare;
mod stock;

pub use compare::Check;

use super::Game;
use super::cpp::{Includes, Place, Token, Unit};
use super::family::Family;
use super::frame::Frame;
use super::options;
use super::replaced::Replaced;
use super::tree::{Tree, folder_of, is_within};
use anyhow::{Context, Result, bail, ensure};
use std::rc::Rc;
use stock::{RONGYAO_CUSTOM_RULE, STOCK_WIRES, StockWire};

/// Our own wires. A client for them is written from our headers or as JSON.
const NEW_CLIENT_WIRES: [&str; 2] = ["native", "json"];

pub struct Client {
    pub wire: String,
    /// None if there is nothing to check, or the operator has vouched for it.
    pub messages: Option<Messages>,
}

pub struct Messages {
    pub header: Rc<str>,
    pub checks: Vec<Check>,
    /// Requests that the client may send, and the wire does not read.
    pub other_requests: Vec<String>,
    /// What its includes and the frame's need.
    pub includes: Includes,
}

impl Client {
    pub fn of(
        tree: &Tree,
        frame: &Frame,
        old: Option<&Replaced>,
        game: &Game,
        given: &options::Client,
    ) -> Result<Self> {
        let asked = given.wire.as_deref();
        let is_known = asked.is_none_or(|wire| game.wires.iter().any(|it| it == wire));
        ensure!(is_known, "--wire: {} has the wires {}", game.name, game.wires.join(", "));
        let header = match &given.messages {
            Some(path) => Some(
                tree.find(&tree.locate("--messages", path)?).context("--messages: give a file")?,
            ),
            None => old.and_then(message_header),
        };
        let is_for_new_client =
            asked.map_or(old.is_none() && header.is_none(), |it| NEW_CLIENT_WIRES.contains(&it));
        let client = if is_for_new_client || given.trust_client {
            Self { wire: asked.unwrap_or(NEW_CLIENT_WIRES[0]).into(), messages: None }
        } else {
            Self::checked(tree, frame, old, game, asked, header)?
        };
        if let Some(old) =
            old.filter(|_| client.wire == "rongyao" && frame.family == Family::Modern)
        {
            // A module that cannot compile needs no second refusal.
            if client.faults().next().is_none() && !given.trust_client {
                check_custom_rule(&old.unit)?;
            }
        }
        Ok(client)
    }

    pub fn needs_new_client(&self) -> bool {
        NEW_CLIENT_WIRES.contains(&&*self.wire)
    }

    pub fn faults(&self) -> impl Iterator<Item = &str> {
        self.messages.iter().flat_map(|it| &it.checks).filter_map(|check| check.fault.as_deref())
    }

    fn checked(
        tree: &Tree,
        frame: &Frame,
        old: Option<&Replaced>,
        game: &Game,
        asked: Option<&str>,
        header: Option<Rc<str>>,
    ) -> Result<Self> {
        let new_client = "For a new client, give --wire native or --wire json";
        let is_offered =
            |wire: &&StockWire| wire.game == game.name && asked.is_none_or(|it| it == wire.name);
        let wires: Vec<_> = STOCK_WIRES.iter().filter(is_offered).collect();
        if wires.is_empty() {
            match asked {
                Some(wire) => bail!(
                    "the {wire} wire's structs are not known here. Give --trust-client to go on unchecked"
                ),
                None => bail!("{} has no wire for an installed client. {new_client}", game.name),
            }
        }
        let header = header.with_context(|| {
            format!(
                "{} includes no header of the game's own that defines CMD_S_* structs, so the client \
                 cannot be checked. Name it with --messages, or give --wire and --trust-client. {new_client}",
                old.map_or("the source", |it| &it.file)
            )
        })?;
        // The game's own project may pack its structs otherwise than the frame's.
        let mut settings = frame.settings.clone();
        settings.pack = old.map_or(settings.pack, |it| it.settings.pack);
        let files = [frame.header.clone(), header.clone()];
        let unit = Frame::read(tree, &settings, &frame.preamble, &files)?;
        let names_present = |wire: &&&StockWire| {
            let structs = wire.structs.iter().filter(|it| unit.record(it.0).is_some());
            structs.count()
                + wire.numbers.iter().filter(|it| unit.macros.place(it.0).is_some()).count()
        };
        let wire = *wires.iter().max_by_key(names_present).unwrap_or(&wires[0]);
        let is_other_request = |&(name, place): &(&str, &Place)| {
            place.file == header
                && name.starts_with("SUB_C_")
                && !wire.numbers.iter().any(|it| it.0 == name)
        };
        let mut other_requests: Vec<_> =
            unit.macros.all().filter(is_other_request).map(|it| it.0.to_owned()).collect();
        other_requests.sort();
        let checks = compare::checks(&unit, &header, wire);
        let messages = Messages { header, checks, other_requests, includes: unit.includes };
        let client = Self { wire: wire.name.into(), messages: Some(messages) };
        let faults: Vec<_> = client.faults().collect();
        ensure!(
            asked.is_some() || faults.is_empty(),
            "the client's messages are nearest to the {} wire's, but\n  {}\nThat client cannot play this module. {new_client}",
            wire.name,
            faults.join("\n  ")
        );
        Ok(client)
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

/// Rooms keep their custom rule in the database, and the multipliers in it are money.
fn check_custom_rule(unit: &Unit) -> Result<()> {
    let Some(record) = unit.record("tagCustomRule") else { return Ok(()) };
    match compare::first_fault(unit, record, &stock::lay_out(RONGYAO_CUSTOM_RULE, 1).0) {
        Some(fault) => bail!(
            "{fault}. The rongyao wire would misread the multipliers in your rooms' custom rule. \
             Set those rules to all zeros, and then give --wire rongyao --trust-client"
        ),
        None => Ok(()),
    }
}
