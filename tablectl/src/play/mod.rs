//! `tablectl play`: people at one keyboard, and the module's bots.

pub mod cards;
pub mod games;
pub mod language;
mod save;
mod saving;
mod session;
mod terminal;
mod turn;

pub use save::is_sitting;

use crate::module::Module;
use crate::setup::{RoomOptions, Setup};
use anyhow::{Context, Result};
use clap::value_parser;
use language::Language;
use save::{SaveFile, Sitting};
use session::Session;
use std::path::{Path, PathBuf};

const DEFAULT_GAME: &str = "doudizhu";

#[derive(clap::Args)]
#[command(after_help = "With neither --game nor --rules, the game is doudizhu.")]
pub struct Options {
    #[command(flatten)]
    room: RoomOptions,
    /// How many people share the keyboard
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=10))]
    people: u8,
    /// The language [default: from the locale]
    #[arg(long)]
    lang: Option<Language>,
    /// Give each turn this many seconds [default: no clock]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(2..=3600))]
    clock: Option<u32>,
    /// Stop after this many rounds [default: ask after each]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Deal the same cards as last time with this seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Save the game in this new file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, and keep its file up to date
    #[arg(long, value_name = "FILE", conflicts_with_all = ["RoomOptions", "people", "clock", "seed", "save"])]
    load: Option<PathBuf>,
}

pub fn run(module: Module, options: &Options) -> Result<()> {
    if let Some(path) = &options.load {
        return resume(module, options, path);
    }
    let described = module.describe()?;
    let games = described["games"].as_array().into_iter().flatten();
    let usual = games.filter_map(|game| game["name"].as_str()).min_by_key(|&it| it != DEFAULT_GAME);
    let mut rules = options.room.rules(module, usual)?;
    rules["wire"] = "json".into();
    if let Some(seconds) = options.clock {
        rules["turn_seconds"] = seconds.into();
    }
    let setup = options.room.setup(module, rules, options.people.into(), options.seed.is_some())?;
    let mut session = Session::open(&setup, options)?;
    session.sit_down()?;
    session.save_file = options.save.as_deref().map(SaveFile::create).transpose()?;
    session.run()
}

fn resume(module: Module, options: &Options, path: &Path) -> Result<()> {
    let refused = || format!("cannot load {}", path.display());
    let (file, save) = SaveFile::load(path).with_context(refused)?;
    let Sitting { rules, terms, bots, first_balance, .. } = &save.sitting;
    let setup = Setup::saved(module, rules.clone(), *terms, bots.clone(), *first_balance);
    let setup = setup.with_context(refused)?;
    let mut session = Session::open(&setup, options)?;
    session.restore(&save).with_context(refused)?;
    session.save_file = Some(file);
    session.run()
}
