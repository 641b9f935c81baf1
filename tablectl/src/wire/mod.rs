//! `tablectl wire`: the offsets of a wire's packets, and the values in a captured one.

mod hex;
mod offsets;

use crate::module::{Module, Packet, PacketKind, Room, Wire};
use crate::room_files::{RoomPaths, read_file};
use crate::setup::BadUsage;
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A frame's head: a kind, a check byte, the whole size, and the main and the sub-command.
const HEAD_BYTES: usize = 8;
/// `MDM_GF_GAME` and `MDM_GF_FRAME`, in classic and in modern frames.
const MAIN_COMMANDS: [u16; 3] = [100, 101, 200];

#[derive(clap::Args)]
pub struct Options {
    /// A rules or layout file that ends in .json, and then a captured packet as Wireshark, a
    /// debugger or a log shows it. Either may be left out
    #[arg(value_name = "FILE.json] [HEX")]
    words: Vec<String>,
    /// The game, such as doudizhu
    #[arg(long)]
    game: Option<String>,
    /// A built-in wire, such as classic
    #[arg(long, value_name = "NAME")]
    wire: Option<String>,
    /// A layout file
    #[arg(long, value_name = "FILE")]
    layout: Option<PathBuf>,
    /// A rules file, for its game and its wire
    #[arg(long, value_name = "FILE", conflicts_with = "wire")]
    rules: Option<PathBuf>,
    /// Only this message of the server's, by its name or sub-command
    #[arg(long, value_name = "WHICH", group = "packet")]
    message: Option<String>,
    /// Only this request of a client's, by its name or sub-command
    #[arg(long, value_name = "WHICH", group = "packet")]
    request: Option<String>,
    /// Only this scene, by its name or game status
    #[arg(long, value_name = "WHICH", group = "packet")]
    scene: Option<String>,
    /// A file of a captured packet's hex
    #[arg(long, value_name = "FILE", group = "capture")]
    file: Option<PathBuf>,
    /// A file of a captured packet's own bytes
    #[arg(long, value_name = "FILE", group = "capture")]
    raw: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

type Chosen<'a> = (PacketKind, &'a Packet);

pub fn run(module: Module, options: &Options) -> Result<()> {
    let room = options.open(module)?;
    let wire = room.wire()?;
    let text = match (options.capture()?, options.chosen(&wire)?) {
        (Some(bytes), chosen) => {
            let ((kind, packet), decoded) = decode(&room, &wire, chosen, &bytes)?;
            match options.json {
                true => format!("{decoded:#}"),
                false => offsets::table(kind, packet, Some(&decoded)),
            }
        }
        (None, None) if options.json => format!("{:#}", room.describe_wire()?),
        (None, None) => offsets::whole(&wire),
        (None, Some((kind, packet))) if options.json => {
            let description = room.describe_wire()?;
            let mut all = description[format!("{kind}s")].as_array().into_iter().flatten();
            format!("{:#}", all.find(|it| it["name"] == packet.name).unwrap_or(&Value::Null))
        }
        (None, Some((kind, packet))) => offsets::one(&wire, kind, packet),
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

impl Options {
    fn named_file(&self) -> Option<&Path> {
        self.words.first().filter(|it| it.to_lowercase().ends_with(".json")).map(Path::new)
    }

    fn open(&self, module: Module) -> Result<Room> {
        let paths =
            RoomPaths::new(self.named_file().or(self.rules.as_deref()), self.layout.as_deref());
        let is_named = !paths.is_empty() || self.game.is_some() && self.wire.is_some();
        ensure!(is_named, BadUsage("give --game and --wire, or --layout, or --rules".into()));
        let room = paths.read(self.game.as_deref(), self.wire.as_deref())?.open(module)?;
        let opened = &room.rules()?["wire"];
        if let Some(asked) = &self.wire {
            ensure!(
                *opened == asked.to_lowercase(),
                "--wire is {asked:?}, but the file is for {opened}"
            );
        }
        Ok(room)
    }

    fn capture(&self) -> Result<Option<Vec<u8>>> {
        let hex = &self.words[self.named_file().iter().len()..];
        let is_one = hex.is_empty() || self.file.is_none() && self.raw.is_none();
        ensure!(is_one, BadUsage("give the packet as hex or in a file, not both".into()));
        if let Some(file) = &self.file {
            let (bytes, name) = (read_file(file)?, file.display());
            let text = tablesink::text::decode(&bytes);
            let is_text = |letter: char| !letter.is_control() || letter.is_whitespace();
            ensure!(
                text.is_sound && text.text.chars().all(is_text),
                "{name} is not text. For a packet's own bytes, give --raw"
            );
            ensure!(!text.text.trim().is_empty(), "{name} is empty");
            return hex::read(&text.text).map(Some).with_context(|| name.to_string());
        }
        let pasted = (!hex.is_empty()).then(|| hex::read(&hex.join(" ")));
        pasted.or(self.raw.as_deref().map(read_file)).transpose()
    }

    fn chosen<'a>(&self, wire: &'a Wire) -> Result<Option<Chosen<'a>>> {
        let asked = PacketKind::ALL.into_iter().zip([&self.message, &self.request, &self.scene]);
        let mut asked = asked.filter_map(|(kind, which)| Some((kind, which.as_deref()?.trim())));
        let Some((kind, which)) = asked.next() else { return Ok(None) };
        let number = match which.strip_prefix("0x") {
            Some(digits) => u16::from_str_radix(digits, 16).ok(),
            None => which.parse().ok(),
        };
        let is_asked = |it: &&Packet| {
            let names = [&it.name, &it.struct_name, &it.macro_name];
            number == Some(it.number) || names.iter().any(|name| name.eq_ignore_ascii_case(which))
        };
        let packet = wire.packets(kind).iter().find(is_asked).with_context(|| {
            let all = wire.packets(kind).iter().map(|it| format!("{} ({})", it.name, it.number));
            format!(
                "there is no {kind} {which:?}; the wire has {}",
                all.collect::<Vec<_>>().join(", ")
            )
        })?;
        Ok(Some((kind, packet)))
    }
}

/// A capture is a packet's data, with or without the frame's head.
fn decode<'a>(
    room: &Room,
    wire: &'a Wire,
    chosen: Option<Chosen<'a>>,
    bytes: &[u8],
) -> Result<(Chosen<'a>, Value)> {
    let word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
    let has_head = bytes.len() >= HEAD_BYTES && usize::from(word(2)) == bytes.len();
    let sub = (has_head && MAIN_COMMANDS.contains(&word(4))).then(|| word(6));
    let read = |(kind, packet): Chosen<'a>, data: &[u8]| {
        let decoded = room.decode(kind, packet.number, data)?;
        // Several may share a sub-command.
        let named = wire.packets(kind).iter().find(|it| decoded["name"] == it.name);
        anyhow::Ok(((kind, named.unwrap_or(packet)), decoded))
    };
    let scrambled = "the capture starts with a frame's head, and seems encrypted or mapped. Take \
                     the bytes that SendTableData or OnGameMessage is given";
    match (chosen, sub) {
        (Some(chosen), Some(sub)) if chosen.0 == PacketKind::Scene || chosen.1.number == sub => {
            read(chosen, &bytes[HEAD_BYTES..])
        }
        (Some(chosen), _) => read(chosen, bytes).map_err(|cause| match sub {
            Some(sub) => cause.context(format!("the capture's head has the sub-command {sub}")),
            None if has_head => cause.context(scrambled),
            None => cause,
        }),
        (None, Some(sub)) => {
            let mut numbered =
                wire.all_packets().filter(|it| it.0 != PacketKind::Scene && it.1.number == sub);
            let first = numbered.next();
            let first = first.with_context(|| format!("the wire has no sub-command {sub}"))?;
            let is_clear = numbered.all(|other| other.0 == first.0);
            ensure!(is_clear, "both sides send the sub-command {sub}. Give --message or --request");
            read(first, &bytes[HEAD_BYTES..])
        }
        (None, None) if has_head => bail!(scrambled),
        (None, None) => {
            bail!(BadUsage("say which packet this is, with --message, --request or --scene".into()))
        }
    }
}
