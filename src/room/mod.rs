//! A room of any of a module's games: its settings, its tables and clients, its swap and its files.

mod files;
mod judge;
mod layers;
mod module;
mod private;
mod succession;

pub use files::FrameSettings;
pub(crate) use files::{
    Entry as LedgerEntry, LocalTime, RoomFiles, Seat as LedgerSeat, StatusFiles, Written,
};
pub(crate) use layers::Layers;
pub use module::{GameEntry, Module};
pub(crate) use private::Order as PrivateOrder;

use crate::client::{AnyClient, Client};
use crate::codec::User;
use crate::game::wire::Way;
use crate::game::{Game, Profile, Terms};
use crate::round::Ruleset;
use crate::status::{Limits, Meter, Report};
use crate::table::{AnyTable, House, Shared, Table};
use crate::{Error, Result};
use serde_json::{Map, Value};
use std::sync::Arc;

struct Room<G: Game> {
    /// What each new table and client starts with.
    ruleset: Arc<Ruleset<G>>,
    /// What that was made from, for its private rooms.
    settings: Map<String, Value>,
    /// Whether the operator or the module has set the turn's length, which private rooms then keep.
    is_turn_stated: bool,
    starts_full: bool,
    shared: Arc<Shared>,
}

impl<G: Game> Room<G> {
    fn new(ruleset: Ruleset<G>, settings: Map<String, Value>, is_turn_stated: bool) -> Self {
        let starts_full = ruleset.profile.min_players == ruleset.profile.chairs;
        let (ruleset, shared) = (Arc::new(ruleset), Arc::default());
        Self { ruleset, settings, is_turn_stated, starts_full, shared }
    }
}

/// What a frame needs to know of a room.
pub(crate) struct RoomInfo {
    pub(crate) game: &'static str,
    pub(crate) wire: &'static str,
    pub(crate) profile: Profile,
    pub(crate) min_enter_score: i64,
    pub(crate) starts_full: bool,
    pub(crate) terms: Terms,
    pub(crate) has_house_limit: bool,
    pub(crate) has_robot_limit: bool,
}

/// A room of any game.
pub(crate) trait AnyRoom: Send + Sync {
    fn info(&self) -> RoomInfo;
    fn house(&self) -> &House;
    /// Before it has tables or clients: the module that opened it, and where it counts.
    fn install(&self, module_name: String, meter: Arc<Meter>);
    fn meter(&self) -> &Arc<Meter>;
    fn status(&self) -> Report;
    fn rules_json(&self) -> Value;
    fn describe(&self) -> String;
    fn describe_wire(&self) -> Result<Value>;
    fn decode_packet(&self, way: Way, number: u16, data: &[u8]) -> Result<Value>;
    fn follow(&self, description: &[u8]) -> Result<()>;
    /// A private room on this one's rules, and why any of its creator's choices were passed over.
    fn open_private(&self, order: &PrivateOrder) -> Result<(Arc<dyn AnyRoom>, Vec<Error>)>;
    fn new_table(&self) -> Box<dyn AnyTable>;
    fn new_client(&self, user: User) -> Result<Box<dyn AnyClient>>;
}

impl<G: Game> AnyRoom for Room<G> {
    fn info(&self) -> RoomInfo {
        let Ruleset { rules, terms, profile, wire, .. } = &*self.ruleset;
        RoomInfo {
            game: G::NAME,
            wire: wire.name,
            profile: *profile,
            min_enter_score: self.ruleset.min_enter_score(),
            starts_full: self.starts_full,
            terms: *terms,
            has_house_limit: rules.table.house_loss_limit > 0,
            has_robot_limit: rules.table.robot_loss_limit > 0,
        }
    }

    fn house(&self) -> &House {
        &self.shared.house
    }

    fn install(&self, module_name: String, meter: Arc<Meter>) {
        self.shared.module_name.get_or_init(|| module_name);
        self.shared.meter.get_or_init(|| meter);
    }

    fn meter(&self) -> &Arc<Meter> {
        self.shared.meter()
    }

    fn status(&self) -> Report {
        let rules = &self.ruleset.rules.table;
        let is_house_closed = self.house().check_takes_bets(rules.house_loss_limit).is_err();
        Report::of_room(G::NAME, self.meter(), &Limits { rules, is_house_closed })
    }

    fn rules_json(&self) -> Value {
        self.ruleset.settings().into()
    }

    fn describe(&self) -> String {
        let (house_total, robots) = (self.house().pass_on(), Some(self.meter().robots_today()));
        succession::describe(&self.ruleset, succession::Totals { house_total, robots })
    }

    fn describe_wire(&self) -> Result<Value> {
        self.ruleset.describe_wire()
    }

    fn decode_packet(&self, way: Way, number: u16, data: &[u8]) -> Result<Value> {
        self.ruleset.wire.decode(way, number, data)
    }

    fn follow(&self, description: &[u8]) -> Result<()> {
        let totals = succession::check_follows(&self.ruleset, description)?;
        self.house().inherit(totals.house_total);
        totals.robots.into_iter().for_each(|robots| self.meter().set_robots(robots));
        Ok(())
    }

    fn open_private(&self, order: &PrivateOrder) -> Result<(Arc<dyn AnyRoom>, Vec<Error>)> {
        let (room, refusals) = private::open(self, order)?;
        Ok((Arc::new(room), refusals))
    }

    fn new_table(&self) -> Box<dyn AnyTable> {
        Box::new(Table::new(Arc::clone(&self.ruleset), Arc::clone(&self.shared)))
    }

    fn new_client(&self, user: User) -> Result<Box<dyn AnyClient>> {
        let client = Client::new(Arc::clone(&self.ruleset), user)?;
        Ok(Box::new(client.watched_by(&self.shared.robots).metered_by(self.meter())))
    }
}
