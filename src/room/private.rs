//! A private room: its server's rules, with its creator's choices laid over them.

use super::Room;
use crate::game::wire::Tailoring;
use crate::game::{Game, PrivateRoom, RoomKind, RuleBytes, Terms};
use crate::record::unpanicked;
use crate::round::{Ruleset, settings};
use crate::{Error, Result};
use serde_json::{Map, Value};
use std::sync::Arc;

/// Rule byte 0, if the others are set.
const HAS_RULES: u8 = 1;
const CHAIRS: &str = "chairs";
pub(super) const TURN_SECONDS: &str = "turn_seconds";

/// What a frame knows of a room that a player has made. The last three are the player's word.
pub(crate) struct Order {
    pub(crate) room: PrivateRoom,
    pub(crate) kind: RoomKind,
    pub(crate) cell_score: Option<i64>,
    pub(crate) chairs: Option<u32>,
    pub(crate) bytes: RuleBytes,
}

type Choice = (&'static str, Value);

impl Order {
    /// The number of players that the creator has named.
    fn players(&self) -> Option<u32> {
        matches!(self.bytes, [HAS_RULES, 1..=u8::MAX, ..]).then_some(self.bytes[1].into())
    }
}

/// Settings that open, and what they open.
struct Draft<G: Game> {
    settings: Map<String, Value>,
    ruleset: Ruleset<G>,
}

impl<G: Game> Draft<G> {
    fn new(
        mut settings: Map<String, Value>,
        choices: &[Choice],
        terms: Terms,
        tailoring: &Tailoring,
    ) -> Result<Self> {
        settings.extend(choices.iter().map(|(key, value)| (key.to_string(), value.clone())));
        // A game's own check may never have met such a value.
        let ruleset = unpanicked(|| Ruleset::new(settings.clone(), terms, tailoring))?;
        Ok(Self { settings, ruleset })
    }

    fn choose(&mut self, choices: &[Choice]) -> Result<()> {
        *self = Self::new(
            self.settings.clone(),
            choices,
            self.ruleset.terms,
            &self.ruleset.wire.tailoring,
        )?;
        Ok(())
    }

    /// Takes as many as it can, and gives the reasons for the rest.
    fn choose_most(&mut self, choices: &[Choice]) -> Vec<Error> {
        // All at once first, since one may need another.
        if choices.is_empty() || self.choose(choices).is_ok() {
            return Vec::new();
        }
        choices.chunks(1).filter_map(|choice| self.choose(choice).err()).collect()
    }
}

/// Opens a private room of `server`, and gives the reason for each choice that it has passed over.
pub(super) fn open<G: Game>(server: &Room<G>, order: &Order) -> Result<(Room<G>, Vec<Error>)> {
    let usual = &*server.ruleset;
    if usual.terms.private.is_some_and(|room| room != PrivateRoom::VACANT) {
        return Err(Error::argument("the room is a private one itself"));
    }
    let mut terms = Terms { kind: order.kind, private: Some(order.room), ..usual.terms };
    let mut refusals = Vec::new();
    if let Some(cell_score) = order.cell_score {
        match usual.check_cell_score(cell_score) {
            Ok(()) => terms.cell_score = cell_score,
            Err(cause) => refusals.push(cause),
        }
    }

    let draft = |choices: &[Choice]| {
        Draft::<G>::new(server.settings.clone(), choices, terms, &usual.wire.tailoring)
    };
    let waits = order.kind == RoomKind::Score && !server.is_turn_stated;
    // A wire whose client cannot wait keeps its clocks.
    let waiting = waits.then(|| draft(&[(TURN_SECONDS, 0.into())]).ok()).flatten();
    let mut draft = waiting.map_or_else(|| draft(&[]), Ok)?;

    let mut choices = Vec::new();
    let seats = draft.ruleset.profile.chairs as u32;
    if let Some(chairs) = order.chairs.or(order.players()).filter(|&chairs| chairs != seats) {
        match settings::defaults::<G>(usual.wire.built_in).contains_key(CHAIRS) {
            true => choices.push((CHAIRS, chairs.into())),
            false => refusals.push(Error::rules(format!("the game seats {seats}, not {chairs}"))),
        }
    }
    if order.bytes[0] == HAS_RULES {
        choices.extend(G::private_rules(&order.bytes));
    }
    refusals.extend(draft.choose_most(&choices));

    let Draft { settings, ruleset } = draft;
    // Nobody may join after the first round, so a room for so many waits for them all.
    let awaits_all = order.players() == Some(ruleset.profile.chairs as u32);
    let room = Room::new(ruleset, settings, server.is_turn_stated);
    let (shared, starts_full) = (Arc::clone(&server.shared), room.starts_full || awaits_all);
    Ok((Room { shared, starts_full, ..room }, refusals))
}
