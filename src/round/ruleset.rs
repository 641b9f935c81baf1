//! All that a round is played under. It never changes, so tables, clients and replays share one.

use super::settlement::Limits;
use super::{read_rules_file, rules_text, settings};
use crate::game::wire::WireOf;
use crate::game::{
    Game, Ledger, MAX_CELL_SCORE, MAX_SCORE, Profile, RoomKind, RulesOf, Setup, Terms,
};
use crate::{Chair, ChairSet, Error, MAX_CHAIRS, Result};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use std::sync::Arc;

/// A game under one set of rules and terms.
pub struct Ruleset<G: Game> {
    pub(crate) rules: RulesOf<G>,
    pub(crate) terms: Terms,
    pub(crate) profile: Profile,
    pub(crate) wire: &'static WireOf<G>,
    /// The rules as every record states them.
    rules_text: Box<RawValue>,
}

impl<G: Game> Ruleset<G> {
    /// Reads the text of a rules file, in which `"game"` may be left out.
    pub fn open(rules: &str, terms: Terms) -> Result<Arc<Self>> {
        let (settings, places) = rules_text::parse(rules.as_bytes())?;
        Self::new(settings, terms).map(Arc::new).map_err(|cause| places.locate(cause))
    }

    /// What a record or a save was played under. It states its rules in the same text, so
    /// that a key which is newer than the record stays out of it.
    pub(crate) fn of_record(rules: &RawValue, terms: Terms) -> Result<Self> {
        let mut settings = settings::added::<G>();
        settings.extend(read_rules_file(rules.get().as_bytes())?);
        Ok(Self { rules_text: rules.to_owned(), ..Self::new(settings, terms)? })
    }

    pub(crate) fn new(settings: Map<String, Value>, terms: Terms) -> Result<Self> {
        let (rules, wire) = settings::rules_of::<G>(settings)?;
        check_terms(&terms, wire.client.cell_score_limit)?;
        let profile = G::profile(&rules.game, &terms)?;
        if rules.table.waits() {
            check_may_wait::<G>(wire, &terms)?;
        }
        (wire.client.check)(&rules, &terms)?;
        if !(1..=profile.chairs).contains(&profile.min_players) || profile.chairs > MAX_CHAIRS {
            let Profile { chairs, min_players, .. } = profile;
            return Err(Error::rules(format!("{chairs} chairs cannot seat {min_players} players")));
        }
        if terms.kind == RoomKind::Gold && profile.ledger == Ledger::Awarded {
            return Err(Error::rules(
                "these rules award points that nobody pays, which a gold room cannot do",
            ));
        }
        let rules_text = serde_json::value::to_raw_value(&settings::settings_of::<G>(&rules, wire))
            .map_err(|cause| Error::rules(cause.to_string()))?;
        Ok(Self { rules, terms, profile, wire, rules_text })
    }

    /// The rules in force.
    pub fn rules(&self) -> &RulesOf<G> {
        &self.rules
    }

    /// The rules as a file would state them.
    pub(crate) fn settings(&self) -> Map<String, Value> {
        settings::settings_of::<G>(&self.rules, self.wire)
    }

    /// The balance that a player needs to sit down.
    pub(crate) fn min_enter_score(&self) -> i64 {
        let entry = self.profile.entry_cells.saturating_mul(self.terms.cell_score);
        if self.is_gold() { entry.clamp(1, self.terms.score_limit) } else { 0 }
    }

    pub(crate) fn rules_text(&self) -> &RawValue {
        &self.rules_text
    }

    pub(crate) fn setup(
        &self,
        players: ChairSet,
        balances: [i64; MAX_CHAIRS],
        cell_score: i64,
    ) -> Result<Setup> {
        self.check_cell_score(cell_score)?;
        let turn_ms = self.rules.table.turn_seconds * 1000;
        let (kind, caps_wins) = (self.terms.kind, self.caps_wins());
        let (is_private, opener, owner) = (self.terms.private.is_some(), None, None);
        Ok(Setup {
            players,
            balances,
            cell_score,
            kind,
            turn_ms,
            opener,
            caps_wins,
            is_private,
            owner,
        })
    }

    pub(crate) fn check_cell_score(&self, cell_score: i64) -> Result<()> {
        let limit =
            MAX_CELL_SCORE.min(self.terms.score_limit).min(self.wire.client.cell_score_limit);
        crate::check_range("cell_score", cell_score, 1..=limit)
            .map_err(|cause| Error::argument(format!("the table's {cause}")))
    }

    /// A round's cell score, given the table's. A private room's was chosen by a player, and must
    /// not keep their friends from playing.
    pub(crate) fn cell_score(&self, tables: Option<i64>) -> i64 {
        let counts =
            |&cell: &i64| self.terms.private.is_none() || self.check_cell_score(cell).is_ok();
        tables.filter(counts).unwrap_or(self.terms.cell_score)
    }

    /// The chair of a private room's owner, among these players and their user ids.
    pub(crate) fn owner(&self, mut players: impl Iterator<Item = (Chair, u32)>) -> Option<Chair> {
        let owner = self.terms.private?.owner;
        players.find(|player| player.1 == owner).map(|player| player.0)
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
            score: self.terms.score_limit.min(self.wire.client.score_limit),
            caps_wins: self.caps_wins(),
            leavers_win: !self.plays_out_leaves(),
        }
    }
}

fn check_may_wait<G: Game>(wire: &WireOf<G>, terms: &Terms) -> Result<()> {
    let refuse = |code, cause: &str| {
        Err(Error::bad_rule(code, "turn_seconds", format!("\"turn_seconds\" is 0, but {cause}")))
    };
    if terms.is_match {
        return refuse("not_for_match", "a match would wait for ever for a player who has left");
    }
    if !wire.client.can_wait(terms) {
        let place = if wire.client.waits_in_private_rooms { " outside a private room" } else { "" };
        return refuse(
            "not_on_wire",
            &format!("the {} client goes on timing out{place}", wire.name),
        );
    }
    Ok(())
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
