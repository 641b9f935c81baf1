//! A table's parts as they travel together: in a handover, between rounds, to a table under other
//! rules or of another module; and in a save, which is the round's unfinished record.

use super::Table;
use super::board::Board;
use super::bots::Bots;
use super::clock::{Clock, SavedClock};
use super::deals::{Deal, Deals};
use super::host::LogLevel;
use super::outbox::{Kind, Post};
use super::people::{Audience, People, SavedPeople};
use super::steering::Steering;
use super::turns::Turns;
use crate::codec::TableView;
use crate::game::{Game, PrivateRoom, Terms};
use crate::record::{Record, Replay, Rulesets, Seat, open_seal, unpanicked};
use crate::round::{Ruleset, read_rules_file, settings};
use crate::{Chair, ChairSet, Error, MAX_CHAIRS, Result, Viewer};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::sync::Arc;

const MAX_HANDOVER_BYTES: usize = 1 << 20;

/// All that outlasts a round. Later versions only add fields.
#[derive(Serialize, Deserialize)]
struct Handover {
    game: String,
    view: TableView,
    people: SavedPeople,
    carry: Value,
    next_deal: Option<Deal>,
    house: i64,
    #[serde(default)]
    house_id: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    private: Option<PrivateRoom>,
    #[serde(default, skip_serializing_if = "Turns::is_unused")]
    turns: Turns,
}

impl Handover {
    /// For another private room than its own: only the people and the promised seed go on.
    fn afresh<G: Game>(mut self, chairs: usize) -> Self {
        let TableView { round_id, seed_chosen, cell_score, .. } = self.view;
        self.people.keep_within(chairs);
        Self {
            view: TableView { round_id, seed_chosen, ..TableView::new(chairs, cell_score) },
            carry: json!(G::Carry::default()),
            next_deal: self.next_deal.map(Deal::without_entropy),
            ..self
        }
    }
}

/// What a table knows beside its round. It is stored: a field may be added, with a default.
#[derive(Serialize, Deserialize)]
struct SavedTable {
    /// Only a test's. A drawn seed is never saved: its round may have been dealt since.
    chosen_deal: Option<Deal>,
    carry: Value,
    people: SavedPeople,
    pace: SavedPace,
    view: TableView,
    #[serde(default, skip_serializing_if = "Turns::is_unused")]
    turns: Turns,
}

#[derive(Serialize, Deserialize)]
struct SavedPace {
    #[serde(flatten)]
    clock: SavedClock,
    #[serde(flatten)]
    steering: Steering,
    search: Option<(Chair, u32)>,
}

pub(super) fn hand_over<G: Game>(table: &Table<G>) -> Result<String> {
    if table.board.playing {
        return Err(Error::state("a round is in play, and ends on the old rules"));
    }
    let (house, house_id) = table.shared.house.give_share(table.house_share)?;
    let handover = Handover {
        game: G::NAME.into(),
        view: *table.board,
        people: table.people.save(),
        carry: json!(table.play.carry()),
        next_deal: table.deals.save(),
        house,
        house_id,
        private: table.ruleset.terms.private,
        turns: table.turns.clone(),
    };
    serde_json::to_string(&handover).map_err(unwritable)
}

pub(super) fn take_over<G: Game>(table: &mut Table<G>, text: &[u8], post: &mut Post) -> Result<()> {
    check_unused(table)?;
    if text.len() > MAX_HANDOVER_BYTES {
        return Err(Error::argument("the handover is over the limit of 1 MiB"));
    }
    let old: Handover = serde_json::from_slice(text.strip_suffix(b"\0").unwrap_or(text))
        .map_err(|cause| Error::argument(format!("this is no table's handover: {cause}")))?;
    if old.game != G::NAME {
        return Err(Error::rules(format!("the table played {:?}, not {}", old.game, G::NAME)));
    }
    if old.view.playing {
        return Err(Error::argument("the handover is of a round in play"));
    }
    let chairs = table.ruleset.profile.chairs;
    let is_same_room = old.private == table.ruleset.terms.private;
    let old = if is_same_room { old } else { old.afresh::<G>(chairs) };
    let board =
        Board::restore(TableView { cell_score: table.board.cell_score, ..old.view }, chairs)?;
    let kept = old.next_deal.filter(|deal| !deal.seed_chosen || table.ruleset.terms.allows_seeds);
    let deals = kept.map(|deal| Deals::restore(deal, chairs)).transpose()?;
    (table.people, table.board) = (people_of(&old.people, &table.ruleset)?, board);
    table.turns = old.turns;
    // Refusing would keep the table on the old module for as long as anyone sits at it.
    table.play.set_carry(serde_json::from_value(old.carry).unwrap_or_else(|cause| {
        let line = format_args!("{}: what carried over starts afresh: {cause}", G::NAME);
        post.push_text(Kind::Log(LogLevel::Warning), line);
        G::Carry::default()
    }));
    if let Some(deals) = deals {
        table.deals = deals;
    }
    table.house_share = table.shared.house.take_share(old.house, old.house_id);
    Ok(())
}

pub(super) fn save<G: Game>(table: &Table<G>, now_ms: u64) -> Result<String> {
    let view_of = |chair| Some(table.play.last_round()?.game.view(Viewer::Seat(chair)));
    let (clock, search) = (table.clock.save(now_ms), table.bots.save(view_of));
    let saved = SavedTable {
        chosen_deal: table.deals.save().filter(|deal| deal.seed_chosen),
        carry: json!(table.play.carry()),
        people: table.people.save(),
        pace: SavedPace { clock, steering: table.steering, search },
        view: *table.board,
        turns: table.turns.clone(),
    };
    let mut record = table.play.record(&table.board, table.shared.module_name())?;
    record.table = Some(serde_json::value::to_raw_value(&saved).map_err(unwritable)?);
    let mut bytes = Vec::new();
    record.write_sealed(&mut bytes)?;
    String::from_utf8(bytes).map_err(unwritable)
}

pub(super) fn restore<G: Game>(
    table: &mut Table<G>,
    text: &[u8],
    now_ms: u64,
    post: &mut Post,
) -> Result<()> {
    check_unused(table)?;
    let line = text.strip_suffix(b"\0").unwrap_or(text).trim_ascii_end();
    open_seal(line)?;
    let mut restored = Table::new(Arc::clone(&table.ruleset), Arc::clone(&table.shared));
    unpanicked(|| fill(&mut restored, &Record::read(line)?, now_ms, post))
        .inspect_err(|_| post.clear())?;
    *table = restored;
    Ok(())
}

fn fill<G: Game>(
    table: &mut Table<G>,
    record: &Record<'_, G>,
    now_ms: u64,
    post: &mut Post,
) -> Result<()> {
    let finished = || Error::malformed("this is a finished round's record, not a saved table");
    let saved = SavedTable::deserialize(record.table.as_deref().ok_or_else(finished)?)
        .map_err(|cause| Error::malformed(format!("the record cannot be read: {cause}")))?;
    if record.terms.private != table.ruleset.terms.private {
        return Err(Error::rules("the table was saved in another private room, or in none"));
    }
    let (chairs, is_playing) = (table.ruleset.profile.chairs, saved.view.playing);
    table.board = Board::restore(saved.view, chairs)?;
    table.people = people_of(&saved.people, &table.ruleset)?;
    table.turns = saved.turns;
    table.play.set_carry(
        G::Carry::deserialize(&saved.carry).map_err(|cause| {
            Error::malformed(format!("the save's carry cannot be read: {cause}"))
        })?,
    );
    match take_round(table, record, post.takes_records) {
        Err(cause) if is_playing => return Err(cause),
        // The last round is only for scenes, and is no reason to lose the table.
        _ => {}
    }
    match saved.chosen_deal.filter(|_| table.ruleset.terms.allows_seeds) {
        Some(deal) => table.deals = Deals::restore(deal, chairs)?,
        None if is_playing => table.deals = Deals::default(),
        None => table.herald().next_deal(Audience::ALL, &table.deals, post),
    }
    let SavedPace { clock, steering, search } = saved.pace;
    (table.clock, table.steering) = (Clock::restore(&clock, now_ms), steering);
    if !is_playing {
        return Ok(());
    }
    if table.clock.round_ms() < table.play.last_input_ms() {
        return Err(Error::malformed("the save is earlier than its own last input"));
    }
    let mut levels = [None; MAX_CHAIRS];
    record.seats.iter().for_each(|seat| levels[seat.chair] = seat.bot);
    table.bots = Bots::at(levels);
    if let Some((chair, slices)) = search.filter(|it| table.owed().contains(it.0)) {
        let thinking = table.thinking(chair)?;
        table.bots.restore(thinking, slices);
    }
    table.clock.arm(clock.timer_ms.into_iter().chain(steering.renewal_ms()).min(), post);
    table.board.set_status(table.herald().status(), post);
    Ok(())
}

/// Replays the save's round, and takes it if it fits the saved view and people.
fn take_round<G: Game>(
    table: &mut Table<G>,
    record: &Record<'_, G>,
    keeps_draws: bool,
) -> Result<()> {
    let ruleset = ruleset_of_save(&table.ruleset, record)?;
    let replay = Replay::run(&ruleset, record)?;
    let (view, holders, active) =
        (&table.board, table.people.holders(), replay.players - replay.left);
    let chairs_where = |is_met: &dyn Fn(&Seat) -> bool| -> ChairSet {
        record.seats.iter().filter(|seat| is_met(seat)).map(|seat| seat.chair).collect()
    };
    let bots = chairs_where(&|seat| seat.bot.is_some());
    let seated = chairs_where(&|seat| table.people.chair_of(seat.user) == Some(seat.chair));
    let fits = !record.is_void()
        && (view.playing, view.players, view.left)
            == (!replay.is_over, replay.players, replay.left)
        && (view.round_id, view.seed_chosen) == (record.round.0, record.seed_chosen)
        && (view.cell_score, view.bots) == (record.cell_score, bots)
        && (holders - active).is_empty()
        && (replay.is_over
            || view.awaited == replay.round.awaited_openly()
                && (active - (seated & holders)).is_empty());
    if !fits {
        return Err(Error::malformed("the saved table does not fit its own round"));
    }
    let Replay { mut round, books, .. } = replay;
    if !keeps_draws {
        round.dealer.take_draws();
    }
    table.books = books;
    table.play.restore(ruleset, record, round)
}

/// The ruleset under which a saved round ends. A save of an earlier version may differ from the
/// table's `own` where that version did: in a key that it lacks, a default, or a wire's limit on
/// balances.
fn ruleset_of_save<G: Game>(
    own: &Arc<Ruleset<G>>,
    record: &Record<'_, G>,
) -> Result<Arc<Ruleset<G>>> {
    // A round has a cell score of its own, and is played alike in a match.
    let Terms { cell_score, is_match, .. } = own.terms;
    let mut terms = Terms { cell_score, is_match, ..record.terms };
    if terms == own.terms && record.rules.get() == own.rules_text().get() {
        return Ok(Arc::clone(own));
    }
    if terms.score_limit == own.terms.score_limit.min(own.wire.client.score_limit) {
        terms.score_limit = own.terms.score_limit;
    }
    let ruleset = Rulesets::default().of(record)?;
    let with_terms = |ruleset: &Ruleset<G>, terms: Terms| {
        let mut settings = ruleset.settings();
        settings.extend(json!(terms).as_object().cloned().unwrap_or_default());
        settings
    };
    let defaults = settings::defaults::<G>(own.wire.built_in);
    let (room, saved, own) = (own, with_terms(&ruleset, terms), with_terms(own, own.terms));
    let (stated, added) = (read_rules_file(record.rules.get().as_bytes())?, settings::added::<G>());
    let is_earlier = added.keys().any(|key| !stated.contains_key(key));
    let is_newer = |key: &str| match stated.contains_key(key) {
        true => is_earlier && key != "wire" && defaults.get(key) == Some(&own[key]),
        false => added.contains_key(key),
    };
    match saved.iter().find(|&(key, value)| own[key] != *value && !is_newer(key)) {
        Some((key, value)) => Err(Error::rules(format!(
            "the round was saved with {key:?} at {value}, and this room has {}",
            own[key]
        ))),
        None => ruleset.for_clients_of(room).map(Arc::new),
    }
}

/// Leave to watch a hand lasts only where the table's rules allow it.
fn people_of<G: Game>(saved: &SavedPeople, ruleset: &Ruleset<G>) -> Result<People> {
    let mut people = People::restore(saved, ruleset.profile.chairs)?;
    if !ruleset.rules.table.lookon_hands {
        people.withdraw_all_leave();
    }
    Ok(people)
}

/// Refuses to overwrite a table that anyone has come to.
fn check_unused<G: Game>(table: &Table<G>) -> Result<()> {
    if table.board.round_id == [0; 16] && table.people.is_untouched() {
        return Ok(());
    }
    Err(Error::state("the table is in use; make a new one"))
}

fn unwritable(cause: impl ToString) -> Error {
    Error::fault(cause.to_string())
}
