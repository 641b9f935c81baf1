//! The options that choose a room and fill its chairs.

use crate::module::{Level, Module, Room, RoomInfo, Terms, Underlay};
use crate::room_files::RoomPaths;
use crate::rules;
use anyhow::{Result, ensure};
use clap::value_parser;
use serde_json::Value;
use std::cell::Cell;
use std::fmt;
use std::path::PathBuf;

const MAX_BALANCE: i64 = (1 << 53) - 1;
const DEFAULT_BALANCE_CELLS: i64 = 1000;
/// Payouts round down, and a multiple of this is paid 3:2, 6:5 or a half exactly.
const BETTING_CELL_SCORE: i64 = 10;

/// Options that do not fit each other or the game.
#[derive(Debug)]
pub struct BadUsage(pub String);

impl fmt::Display for BadUsage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for BadUsage {}

#[derive(clap::Args)]
pub struct RoomOptions {
    /// The game, such as doudizhu or taizhou
    #[arg(long)]
    pub game: Option<String>,
    /// A rules file [default: the game's own rules]
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// A layout file [default: the one beside the rules file]
    #[arg(long, value_name = "FILE")]
    layout: Option<PathBuf>,
    /// That file, from when the rules are read until the room is set up.
    #[arg(skip)]
    underlay: Cell<Underlay>,
    /// How many chairs are taken [default: all; in play, only the people if one can play alone]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// The bots' level, or one for each bot, such as hard,easy,easy
    #[arg(
        long,
        alias = "level",
        value_name = "LEVELS",
        value_delimiter = ',',
        default_value = "normal"
    )]
    levels: Vec<Level>,
    /// A gold room, where nobody loses more than they have, or wins more from other seats
    #[arg(long)]
    gold: bool,
    /// The unit of stakes [default: 10 in a game with bets, otherwise 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(i64).range(1..=1_000_000_000_000))]
    cell_score: Option<i64>,
    /// What each seat sits down with [default: 1000 cell scores, or the room's least if more]
    #[arg(long, value_name = "N", value_parser = value_parser!(i64).range(0..=MAX_BALANCE))]
    balance: Option<i64>,
    /// The revenue taken from each win, in thousandths
    #[arg(long, value_name = "PER_MILLE", default_value_t = 0, value_parser = value_parser!(u32).range(0..=1000))]
    revenue: u32,
}

/// A room that is known to open, and who sits in it.
pub struct Setup {
    pub module: Module,
    /// What opens the room, passwords included.
    secret_rules: Value,
    underlay: Underlay,
    /// The rules as they may be shown.
    pub rules: Value,
    pub terms: Terms,
    pub info: RoomInfo,
    /// The bot in each taken chair. People have the first chairs.
    pub bots: Vec<Option<Level>>,
    pub balance: i64,
}

impl Setup {
    /// The room and seats of a saved game.
    pub fn saved(
        module: Module,
        secret_rules: Value,
        terms: Terms,
        bots: Vec<Option<Level>>,
        balance: i64,
    ) -> Result<Self> {
        let room = Room::open(module, secret_rules.to_string().as_bytes(), terms)?;
        let (info, rules) = (room.info()?, room.rules()?);
        ensure!(
            bots.len() <= info.chairs
                && matches!(bots.first(), Some(None))
                && bots.is_sorted_by_key(Option::is_some),
            "its seats do not fit the game"
        );
        Ok(Self {
            module,
            secret_rules,
            underlay: Underlay::default(),
            rules,
            terms,
            info,
            bots,
            balance,
        })
    }

    pub fn secret_rules(&self) -> &Value {
        &self.secret_rules
    }

    /// What a bot bets, in a game that has bets.
    pub fn first_bet(&self) -> Option<i64> {
        min_bet_cells(&self.rules).map(|cells| cells.saturating_mul(self.terms.cell_score))
    }

    pub fn open_room(&self) -> Result<Room> {
        Ok(Room::open_unplaced(
            self.module,
            &self.underlay,
            self.secret_rules.to_string().as_bytes(),
            self.terms,
        )?)
    }
}

fn min_bet_cells(rules: &Value) -> Option<i64> {
    rules["min_bet_cells"].as_i64()
}

impl RoomOptions {
    /// The rules in force, for `fallback` if neither a game nor a file is named.
    pub fn rules(&self, module: Module, fallback: Option<&str>) -> Result<Value> {
        let paths = RoomPaths::new(self.rules.as_deref(), self.layout.as_deref());
        if paths.is_empty() {
            let missing = || BadUsage("name a game with --game, or a file with --rules".into());
            return rules::of_game(module, self.game.as_deref().or(fallback).ok_or_else(missing)?);
        }
        let files = paths.read(self.game.as_deref(), None)?;
        let rules = rules::of_files(module, &files)?;
        self.underlay.replace(files.underlay);
        Ok(rules)
    }

    pub fn setup(
        &self,
        module: Module,
        rules: Value,
        people: usize,
        allows_seeds: bool,
    ) -> Result<Setup> {
        let Self { gold, cell_score, revenue, .. } = *self;
        let usual = if min_bet_cells(&rules).is_some() { BETTING_CELL_SCORE } else { 1 };
        let cell_score = cell_score.unwrap_or(usual);
        let terms = Terms { gold, cell_score, revenue_per_mille: revenue, allows_seeds };
        // A person plays on the json wire, where only a layout's rules count.
        let underlay =
            if rules["wire"] == "json" { Underlay::default() } else { self.underlay.take() };
        let secret_rules = rules;
        let room =
            Room::open_unplaced(module, &underlay, secret_rules.to_string().as_bytes(), terms)?;
        let (info, rules) = (room.info()?, room.rules()?);
        let least = info.min_enter_score;
        let balance = self.balance.unwrap_or(least.max(cell_score * DEFAULT_BALANCE_CELLS));
        ensure!(balance >= least, "--balance is {balance}, and this gold room asks for {least}");
        let bots = self.seat(&info, people)?;
        Ok(Setup { module, secret_rules, underlay, rules, terms, info, bots, balance })
    }

    fn seat(&self, info: &RoomInfo, people: usize) -> Result<Vec<Option<Level>>, BadUsage> {
        let RoomInfo { game, chairs, min_players, .. } = info;
        let listed = (self.levels.len() > 1).then_some(people + self.levels.len());
        let alone = (*min_players == 1 && people > 0).then_some(people);
        let players = self.players.or(listed).or(alone).unwrap_or(*chairs);
        if !(min_players..=chairs).contains(&&players) {
            let fewest =
                if min_players < chairs { format!("{min_players} to ") } else { String::new() };
            return Err(BadUsage(format!("{game} takes {fewest}{chairs} players, not {players}")));
        }
        let too_many = || BadUsage(format!("{people} people do not fit in {players} chairs"));
        let bots = players.checked_sub(people).ok_or_else(too_many)?;
        if listed.is_some_and(|listed| listed != players) {
            return Err(BadUsage(format!("--levels names {} bots, not {bots}", self.levels.len())));
        }
        let levels = self.levels.iter().copied().map(Some).cycle().take(bots);
        Ok(std::iter::repeat_n(None, people).chain(levels).collect())
    }
}
