//! A room of any of a module's games: its settings, its tables and clients, its swap and its files.

mod files;
mod judge;
mod layers;
mod module;
mod private;
mod succession;

pub(crate) use files::{Entry as LedgerEntry, LocalTime, RoomFiles, Seat as LedgerSeat, Written};
pub(crate) use layers::Layers;
pub use module::{GameEntry, Module};
pub(crate) use private::Order as PrivateOrder;

use crate::client::{AnyClient, Client};
use crate::codec::User;
use crate::game::wire::Way;
use crate::game::{Game, Profile, Terms};
use crate::round::Ruleset;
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
}

/// A room of any game.
pub(crate) trait AnyRoom: Send + Sync {
    fn info(&self) -> RoomInfo;
    fn house(&self) -> &House;
    fn name_module(&self, name: String);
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
        }
    }

    fn house(&self) -> &House {
        &self.shared.house
    }

    fn name_module(&self, name: String) {
        self.shared.module_name.get_or_init(|| name);
    }

    fn rules_json(&self) -> Value {
        self.ruleset.settings().into()
    }

    fn describe(&self) -> String {
        succession::describe(&self.ruleset, self.house().pass_on())
    }

    fn describe_wire(&self) -> Result<Value> {
        self.ruleset.describe_wire()
    }

    fn decode_packet(&self, way: Way, number: u16, data: &[u8]) -> Result<Value> {
        self.ruleset.wire.decode(way, number, data)
    }

    fn follow(&self, description: &[u8]) -> Result<()> {
        succession::check_follows(&self.ruleset, description)
            .map(|total| self.house().inherit(total))
    }

    fn open_private(&self, order: &PrivateOrder) -> Result<(Arc<dyn AnyRoom>, Vec<Error>)> {
        let (room, refusals) = private::open(self, order)?;
        Ok((Arc::new(room), refusals))
    }

    fn new_table(&self) -> Box<dyn AnyTable> {
        Box::new(Table::new(Arc::clone(&self.ruleset), Arc::clone(&self.shared)))
    }

    fn new_client(&self, user: User) -> Result<Box<dyn AnyClient>> {
        Ok(Box::new(Client::new(Arc::clone(&self.ruleset), user)?.watched_by(&self.shared.robots)))
    }
}
