//! All that a round is played under. It never changes, so tables, clients and replays share one.

use super::settlement::Limits;
use super::{read_rules_file, rules_text, settings, tailoring};
use crate::game::wire::{RoomFacts, Tailoring, WireOf};
use crate::game::{
    Game, Ledger, MAX_CELL_SCORE, MAX_SCORE, Profile, RoomKind, RulesOf, Setup, Terms,
};
use crate::wire::OpenWire;
use crate::{Chair, ChairSet, Error, MAX_CHAIRS, Result};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use std::sync::Arc;

/// A game under one set of rules and terms.
pub struct Ruleset<G: Game> {
    pub(crate) rules: RulesOf<G>,
    pub(crate) terms: Terms,
    pub(crate) profile: Profile,
    pub(crate) wire: OpenWire<G>,
    most_cell_score: i64,
    /// The rules as every record states them.
    rules_text: Box<RawValue>,
}

impl<G: Game> Ruleset<G> {
    /// Reads the text of a rules file, in which `"game"` may be left out.
    pub fn open(rules: &str, terms: Terms) -> Result<Arc<Self>> {
        Self::of_text(rules, terms, &Tailoring::NONE)
    }

    /// The same, with the text of a layout file.
    pub fn open_with_layout(rules: &str, layout: &str, terms: Terms) -> Result<Arc<Self>> {
        let file = Some(Arc::new(rules_text::read_layout_file("the layout", layout.as_bytes())?));
        Self::of_text(rules, terms, &Tailoring { file, ..Tailoring::NONE })
    }

    fn of_text(rules: &str, terms: Terms, tailoring: &Tailoring) -> Result<Arc<Self>> {
        let (settings, places) = rules_text::parse(rules.as_bytes())?;
        Self::new(settings, terms, tailoring).map(Arc::new).map_err(|cause| places.locate(cause))
    }

    /// What a record was played under. It states its rules in the same text, so that a key which is
    /// newer than the record stays out of it.
    pub(crate) fn of_record(rules: &RawValue, terms: Terms) -> Result<Self> {
        let mut settings = recorded_settings::<G>(rules)?;
        let ruleset = match tailoring::take_limits(&mut settings)? {
            None => Self::new(settings, terms, &Tailoring::NONE)?,
            Some(limits) => {
                let (rules, wire) = settings::rules_of::<G>(settings)?;
                Self::assemble(rules, terms, wire, &Tailoring::NONE, |_, room| {
                    OpenWire::unseen(wire, room, limits)
                })?
            }
        };
        Ok(Self { rules_text: rules.to_owned(), ..ruleset })
    }

    /// A save's ruleset, for the clients of `own`. Its round must end under the limit that it began
    /// with.
    pub(crate) fn for_clients_of(&self, own: &Self) -> Result<Self> {
        let mut settings = recorded_settings::<G>(&self.rules_text)?;
        tailoring::take_limits(&mut settings)?;
        let ruleset = Self::new(settings, self.terms, &own.wire.tailoring)?;
        let [saved, own] = [self, &ruleset].map(|it| it.limits(ChairSet::EMPTY).score);
        if saved != own {
            return Err(Error::rules(format!(
                "the round was saved under a layout that holds scores up to {saved}, and this room's holds {own}"
            )));
        }
        Ok(Self { rules_text: self.rules_text.clone(), ..ruleset })
    }

    pub(crate) fn new(
        mut settings: Map<String, Value>,
        terms: Terms,
        tailoring: &Tailoring,
    ) -> Result<Self> {
        if tailoring::take_limits(&mut settings)?.is_some() && tailoring.file.is_none() {
            return Err(tailoring::lacks_file());
        }
        let stock = tailoring
            .file
            .as_ref()
            .map(|file| tailoring::lay_under::<G>(file, &mut settings))
            .transpose()?;
        let (rules, wire) = settings::rules_of::<G>(settings)?;
        let ruleset = Self::assemble(rules, terms, wire, tailoring, |rules, room| {
            if rules.table.waits() && terms.is_match {
                return Err(cannot_wait(
                    "not_for_match",
                    "a match would wait for ever for a player who has left",
                ));
            }
            // Its refusals say more than that a field is too small for a rule.
            let checked = (wire.client.check)(stock.as_ref().unwrap_or(rules), &terms)
                .map_err(|cause| tailoring::blame_rule(tailoring.file.as_deref(), cause));
            let wire =
                OpenWire::new(wire, room).or_else(|cause| checked.clone().and(Err(cause)))?;
            if rules.table.waits() {
                check_may_wait(&wire, &terms)?;
            }
            checked.map(|()| wire)
        })?;
        let most_cell_score = ruleset.most_cell_score.min(tailoring::most_cell_score(&ruleset)?);
        check_terms(&terms, most_cell_score)?;
        Ok(Self { most_cell_score, ..ruleset })
    }

    fn assemble(
        rules: RulesOf<G>,
        terms: Terms,
        wire: &'static WireOf<G>,
        tailoring: &Tailoring,
        open: impl FnOnce(&RulesOf<G>, &RoomFacts<'_>) -> Result<OpenWire<G>>,
    ) -> Result<Self> {
        check_terms(&terms, i64::MAX)?;
        let profile = G::profile(&rules.game, &terms)?;
        if !(1..=profile.chairs).contains(&profile.min_players) || profile.chairs > MAX_CHAIRS {
            let Profile { chairs, min_players, .. } = profile;
            return Err(Error::rules(format!("{chairs} chairs cannot seat {min_players} players")));
        }
        let settings = &told_settings::<G>(&rules, wire);
        let wire = open(
            &rules,
            &RoomFacts { chairs: profile.chairs, terms: &terms, settings, tailoring },
        )?;
        let most_cell_score = MAX_CELL_SCORE.min(terms.score_limit).min(wire.limits()[1]);
        if terms.kind == RoomKind::Gold && profile.ledger == Ledger::Awarded {
            return Err(Error::rules(
                "these rules award points that nobody pays, which a gold room cannot do",
            ));
        }
        let mut stated = settings::settings_of::<G>(&rules, wire.built_in);
        if tailoring.file.is_some() {
            stated.insert(tailoring::LIMITS_KEY.into(), wire.limits().to_vec().into());
        }
        let rules_text = serde_json::value::to_raw_value(&stated)
            .map_err(|cause| Error::rules(cause.to_string()))?;
        Ok(Self { rules, terms, profile, wire, most_cell_score, rules_text })
    }

    /// As `DescribeWire` reports it.
    pub(crate) fn describe_wire(&self) -> Result<Value> {
        let (chairs, settings) =
            (self.profile.chairs, &told_settings::<G>(&self.rules, self.wire.built_in));
        self.wire.describe(&RoomFacts {
            chairs,
            terms: &self.terms,
            settings,
            tailoring: &self.wire.tailoring,
        })
    }

    /// The rules in force.
    pub fn rules(&self) -> &RulesOf<G> {
        &self.rules
    }

    /// The rules as a file would state them.
    pub(crate) fn settings(&self) -> Map<String, Value> {
        settings::settings_of::<G>(&self.rules, self.wire.built_in)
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
        crate::check_range("cell_score", cell_score, 1..=self.most_cell_score)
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

fn recorded_settings<G: Game>(rules: &RawValue) -> Result<Map<String, Value>> {
    let mut settings = settings::added::<G>();
    settings.extend(read_rules_file(rules.get().as_bytes())?);
    Ok(settings)
}

fn told_settings<G: Game>(rules: &RulesOf<G>, wire: &WireOf<G>) -> Map<String, Value> {
    let mut settings = settings::settings_of::<G>(rules, wire);
    settings
        .extend((wire.client.told_once)(rules).into_iter().map(|it| (it.0.into(), it.1.into())));
    settings
}

fn cannot_wait(code: &'static str, cause: &str) -> Error {
    Error::bad_rule(code, "turn_seconds", format!("\"turn_seconds\" is 0, but {cause}"))
}

fn check_may_wait<G: Game>(wire: &OpenWire<G>, terms: &Terms) -> Result<()> {
    if wire.client.can_wait(terms) {
        return Ok(());
    }
    let place = if wire.client.waits_in_private_rooms { " outside a private room" } else { "" };
    Err(cannot_wait("not_on_wire", &format!("the {} client goes on timing out{place}", wire.name)))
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
