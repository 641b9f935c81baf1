//! `tablectl play`: people at one keyboard, and the module's bots.

mod cards;
mod games;
mod language;
mod session;
mod terminal;
mod turn;

use crate::module::Module;
use crate::setup::RoomOptions;
use anyhow::Result;
use clap::value_parser;
use language::Language;
use session::Session;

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
}

pub fn run(module: Module, options: &Options) -> Result<()> {
    let mut rules = options.room.rules(module, Some(DEFAULT_GAME))?;
    rules["wire"] = "json".into();
    if let Some(seconds) = options.clock {
        rules["turn_seconds"] = seconds.into();
    }
    let setup = options.room.setup(module, rules, options.people.into(), options.seed.is_some())?;
    Session::open(&setup, options, module.judge().ok())?.run()
}
