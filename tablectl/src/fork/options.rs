//! The command line. Each option past the first three settles something that a refusal names.

use clap::ValueEnum;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The folder that holds your platform's source. It is only read
    pub source_folder: PathBuf,
    /// The game, such as doudizhu or gomoku
    #[arg(long, value_name = "NAME")]
    pub game: String,
    /// Where to write the module's source and projects
    #[arg(long, value_name = "FOLDER")]
    pub out: PathBuf,
    /// Replace files in that folder that differ
    #[arg(long)]
    pub overwrite: bool,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub client: Client,
    #[command(flatten)]
    pub identity: Identity,
    #[command(flatten)]
    pub frame: Frame,
}

#[derive(clap::Args)]
#[command(next_help_heading = "What to read")]
#[group(skip)]
pub struct Source {
    /// The folder of the module to replace [default: the one with the game's name]
    #[arg(long, value_name = "FOLDER")]
    pub replace: Option<PathBuf>,
    /// The frame's folder, or its service header [default: the one that the module is built for]
    #[arg(long, value_name = "PATH")]
    pub frame: Option<PathBuf>,
    /// A macro to read and build with, such as VIDEO_GAME
    #[arg(long, value_name = "NAME[=VALUE]", value_parser = define)]
    pub define: Vec<String>,
    /// A further include folder in the source
    #[arg(long, value_name = "FOLDER")]
    pub include: Vec<PathBuf>,
    /// Where the frame runs [default: windows if it uses MFC or Visual Studio, or else this system]
    #[arg(long)]
    pub system: Option<System>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The client")]
#[group(skip)]
pub struct Client {
    /// The wire that the clients speak [default: the stock wire that is nearest to their messages]
    #[arg(long, value_name = "NAME")]
    pub wire: Option<String>,
    /// The header with the client's CMD_* structs [default: the replaced module's]
    #[arg(long, value_name = "FILE")]
    pub messages: Option<PathBuf>,
    /// A layout file for those structs [default: MODULE.layout.json in --out, or a new draft]
    #[arg(long, value_name = "FILE")]
    pub layout: Option<PathBuf>,
    /// Do not check the messages against the wire, as when you have no source for the game
    #[arg(long, requires = "wire", conflicts_with = "messages")]
    pub trust_client: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The module (each defaults to the replaced module's)")]
#[group(skip)]
pub struct Identity {
    /// The platform's id for the game. With --database, it makes a module that replaces none
    #[arg(long, value_name = "ID")]
    pub kind: Option<u16>,
    /// The game's database
    #[arg(long, value_name = "NAME")]
    pub database: Option<String>,
    /// The name that the lobby shows
    #[arg(long)]
    pub name: Option<String>,
    /// Chairs at a table
    #[arg(long, value_name = "N")]
    pub chairs: Option<u16>,
    /// The module's file, such as LandServer.DLL
    #[arg(long, value_name = "FILE")]
    pub server_module: Option<String>,
    /// The client's program, such as Land.EXE
    #[arg(long, value_name = "FILE")]
    pub client_program: Option<String>,
    /// The module's version, such as 6.7.0.1
    #[arg(long, value_name = "A.B.C.D", value_parser = version)]
    pub server_version: Option<u32>,
    /// The client's version
    #[arg(long, value_name = "A.B.C.D", value_parser = version)]
    pub client_version: Option<u32>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Money and unknown methods")]
#[group(skip)]
pub struct Frame {
    /// Classic: the unit of a room's revenue setting
    #[arg(long, value_name = "UNIT")]
    pub revenue: Option<RevenueUnit>,
    /// Classic: the least win that pays revenue
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..))]
    pub revenue_min_win: Option<i32>,
    /// Classic: the field of tagUserScore that a score write changes
    #[arg(long, value_name = "FIELD")]
    pub balance: Option<String>,
    /// What an unknown method returns, as C++, such as OnGetUserBetInfo=false
    #[arg(long, value_name = "METHOD=VALUE", value_parser = returns)]
    pub returns: Vec<(String, String)>,
    /// Modern: the room types not to declare, as the sum of their GAME_GENRE_* bits
    #[arg(long, value_name = "BITS")]
    pub withhold: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum System {
    Windows,
    Linux,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum RevenueUnit {
    Percent,
    PerMille,
}

fn version(text: &str) -> Result<u32, &'static str> {
    let parts: Option<Vec<u8>> =
        text.split(['.', ',']).map(|it| it.trim().parse::<u8>().ok()).collect();
    let parts = parts.and_then(|parts| parts.try_into().ok());
    parts.map(u32::from_be_bytes).ok_or("a version is four numbers from 0 to 255, such as 6.7.0.1")
}

/// Whether a project file can hold this define as it is.
pub fn is_plain_define(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "_=.-".contains(letter))
}

fn define(text: &str) -> Result<String, &'static str> {
    is_plain_define(text).then(|| text.into()).ok_or("write NAME or NAME=VALUE, with no spaces")
}

fn returns(text: &str) -> Result<(String, String), &'static str> {
    let (method, value) = text.split_once('=').unwrap_or_default();
    let is_one_line = !value.trim().is_empty() && !value.contains(char::is_control);
    let pair = is_one_line.then(|| (method.trim().into(), value.trim().into()));
    pair.ok_or("write METHOD=VALUE, such as OnGetUserBetInfo=false")
}
