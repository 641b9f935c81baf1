//! One set of rules, and the tables and clients made under it.

mod files;
mod house;
mod judge;
mod layers;
mod module;
mod rules;
mod rules_text;
mod setting;
mod succession;

pub(crate) use files::{Entry as LedgerEntry, LocalTime, RoomFiles, Seat as LedgerSeat};
pub(crate) use house::HouseShare;
pub(crate) use layers::Layers;
pub use module::{GameEntry, Module};
pub use rules::{Language, Rules, TableRules};

use crate::client::{AnyClient, Client};
use crate::game::{Game, Ledger, MAX_CELL_SCORE, MAX_SCORE, Profile, RoomKind, Setup, Terms};
use crate::table::{AnyTable, Limits, Spares, Table, User};
use crate::wire::Wire;
use crate::{ChairSet, Error, MAX_CHAIRS, Result, Status};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use std::sync::{Arc, OnceLock};

/// The keys and values that a rules file sets, in any form that a room reads, and not yet checked.
pub fn read_rules_file(bytes: &[u8]) -> Result<Map<String, Value>> {
    rules_text::parse(bytes).map(|(settings, _)| settings)
}

/// A game under one set of rules and terms.
pub struct Room<G: Game> {
    pub(crate) rules: Rules<G>,
    pub(crate) terms: Terms,
    pub(crate) profile: Profile,
    pub(crate) wire: &'static dyn Wire<G>,
    pub(crate) house: house::House,
    pub(crate) spares: Arc<Spares>,
    /// The wire's, which every move needs.
    pub(crate) backstop_ms: Option<u32>,
    /// The rules as every record states them.
    rules_text: Box<RawValue>,
    module_name: OnceLock<String>,
}

impl<G: Game> Room<G> {
    /// Opens a room with the text of a rules file, in which `"game"` may be left out.
    pub fn open(rules: &str, terms: Terms) -> Result<Arc<Self>> {
        let (settings, places) = rules_text::parse(rules.as_bytes())?;
        Self::with_settings(settings, terms).map_err(|cause| places.locate(cause))
    }

    /// The room that a record or a save was played in. It states its rules in the same text, so
    /// that a key which is newer than the record stays out of it.
    pub(crate) fn of_record(rules: &RawValue, terms: Terms) -> Result<Self> {
        let mut settings = Rules::<G>::added();
        settings.extend(read_rules_file(rules.get().as_bytes())?);
        Ok(Self { rules_text: rules.to_owned(), ..Self::new(settings, terms)? })
    }

    fn with_settings(settings: Map<String, Value>, terms: Terms) -> Result<Arc<Self>> {
        Self::new(settings, terms).map(Arc::new)
    }

    fn new(settings: Map<String, Value>, terms: Terms) -> Result<Self> {
        let (rules, wire) = Rules::<G>::from_settings(settings)?;
        check_terms(&terms, wire.cell_score_limit())?;
        let profile = G::profile(&rules.game, &terms)?;
        wire.check(&rules, &terms)?;
        if !(1..=profile.chairs).contains(&profile.min_players) || profile.chairs > MAX_CHAIRS {
            let Profile { chairs, min_players, .. } = profile;
            return Err(Error::rules(format!("{chairs} chairs cannot seat {min_players} players")));
        }
        if terms.kind == RoomKind::Gold && profile.ledger == Ledger::Awarded {
            return Err(Error::rules(
                "these rules award points that nobody pays, which a gold room cannot do",
            ));
        }
        let rules_text = serde_json::value::to_raw_value(&rules.to_settings(wire))
            .map_err(|cause| Error::rules(cause.to_string()))?;
        let (house, spares, module_name) = Default::default();
        let backstop_ms = wire.backstop_ms();
        Ok(Self {
            rules,
            terms,
            profile,
            wire,
            house,
            spares,
            backstop_ms,
            rules_text,
            module_name,
        })
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules<G> {
        &self.rules
    }

    pub(crate) fn rules_text(&self) -> &RawValue {
        &self.rules_text
    }

    /// The name and version of the module that opened the room, if one did.
    pub(crate) fn module_name(&self) -> &str {
        self.module_name.get().map_or("", String::as_str)
    }

    pub(crate) fn setup(
        &self,
        players: ChairSet,
        balances: [i64; MAX_CHAIRS],
        cell_score: i64,
    ) -> Result<Setup> {
        let limit = MAX_CELL_SCORE.min(self.terms.score_limit).min(self.wire.cell_score_limit());
        crate::check_range("cell_score", cell_score, 1..=limit)
            .map_err(|cause| Error::argument(format!("the table's {cause}")))?;
        let turn_ms = self.rules.table.turn_seconds * 1000;
        let (kind, caps_wins) = (self.terms.kind, self.caps_wins());
        Ok(Setup { players, balances, cell_score, kind, turn_ms, opener: None, caps_wins })
    }

    fn is_gold(&self) -> bool {
        self.terms.kind == RoomKind::Gold
    }

    /// Also for a lone player, to whom the house is one more seat.
    fn caps_wins(&self) -> bool {
        self.is_gold() && self.rules.table.cap_wins && self.profile.ledger == Ledger::BetweenSeats
    }

    pub(crate) fn plays_out_leaves(&self) -> bool {
        self.is_gold() && self.rules.table.play_out_leaves
    }

    pub(crate) fn draws_opener(&self) -> bool {
        self.is_gold() && self.rules.table.draw_opener && G::has_opener(&self.rules.game)
    }

    /// What the settlements of a round with these players keep to.
    pub(crate) fn limits(&self, players: ChairSet) -> Limits {
        Limits {
            kind: self.terms.kind,
            ledger: self.profile.ledger.among(players),
            balance: self.terms.score_limit,
            score: self.terms.score_limit.min(self.wire.score_limit()),
            caps_wins: self.caps_wins(),
            leavers_win: !self.plays_out_leaves(),
        }
    }

    /// The limit is met by refusing whole rounds, so that it can have no say in any deal.
    pub(crate) fn check_house_takes_bets(&self) -> Result<()> {
        let lost = self.house.total().saturating_neg();
        match self.rules.table.house_loss_limit {
            limit if limit > 0 && lost >= limit => Err(Error::new(
                Status::Limit,
                format!("the house has lost {lost}, and \"house_loss_limit\" is {limit}"),
            )),
            _ => Ok(()),
        }
    }
}

fn check_terms(terms: &Terms, wires_cell_limit: i64) -> Result<()> {
    let cell_limit = MAX_CELL_SCORE.min(terms.score_limit).min(wires_cell_limit);
    let checks = [
        ("score_limit", terms.score_limit, 1..=MAX_SCORE),
        ("cell_score", terms.cell_score, 1..=cell_limit),
        ("revenue_per_mille", terms.revenue_per_mille.into(), 0..=1000),
        ("revenue_min_win", terms.revenue_min_win, 0..=MAX_SCORE),
    ];
    checks.into_iter().try_for_each(|(name, value, range)| {
        crate::check_range(name, value, range)
            .map_err(|cause| Error::argument(format!("the room's {cause}")))
    })
}

/// What a frame needs to know of a room.
pub(crate) struct RoomInfo {
    pub(crate) game: &'static str,
    pub(crate) wire: &'static str,
    pub(crate) profile: Profile,
    pub(crate) min_enter_score: i64,
    pub(crate) kind: RoomKind,
    pub(crate) has_house_limit: bool,
}

/// A room of any game.
pub(crate) trait AnyRoom: Send + Sync {
    fn info(&self) -> RoomInfo;
    fn house(&self) -> &house::House;
    fn name_module(&self, name: String);
    fn rules_json(&self) -> Value;
    fn describe(&self) -> String;
    fn follow(&self, description: &[u8]) -> Result<()>;
    fn new_table(self: Arc<Self>) -> Box<dyn AnyTable>;
    fn new_client(self: Arc<Self>, user: User) -> Result<Box<dyn AnyClient>>;
}

impl<G: Game> AnyRoom for Room<G> {
    fn info(&self) -> RoomInfo {
        let entry = self.profile.entry_cells.saturating_mul(self.terms.cell_score);
        let min_enter_score = match self.terms.kind {
            RoomKind::Gold => entry.clamp(1, self.terms.score_limit),
            RoomKind::Score => 0,
        };
        RoomInfo {
            game: G::NAME,
            wire: self.wire.name(),
            profile: self.profile,
            min_enter_score,
            kind: self.terms.kind,
            has_house_limit: self.rules.table.house_loss_limit > 0,
        }
    }

    fn house(&self) -> &house::House {
        &self.house
    }

    fn name_module(&self, name: String) {
        self.module_name.get_or_init(|| name);
    }

    fn rules_json(&self) -> Value {
        self.rules.to_settings(self.wire).into()
    }

    fn describe(&self) -> String {
        self.describe_for_successor()
    }

    fn follow(&self, description: &[u8]) -> Result<()> {
        self.follow_described(description)
    }

    fn new_table(self: Arc<Self>) -> Box<dyn AnyTable> {
        Box::new(Table::new(self))
    }

    fn new_client(self: Arc<Self>, user: User) -> Result<Box<dyn AnyClient>> {
        Ok(Box::new(Client::new(self, user)?))
    }
}
