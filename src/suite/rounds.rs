//! Seeded random rounds, with timeouts, drops, leavers and dismissals.

use super::moves::MoveChecker;
use super::script::{Act, Director, MAX_ACTS};
use super::{Audited, Case, Rehearsal, cases, with_context};
use crate::codec::{
    Ending, MessageInfo, Messages, Notice, SUB_S_SCENE, ScoreKind, TableRequest, User,
};
use crate::game::wire::STATUS_FREE;
use crate::game::{ActionOf, EventOf, Game, Ledger, Level, RoomKind};
use crate::table::LogLevel;
use crate::{ChairSet, Viewer};
use rand::Rng;
use std::sync::Arc;

const TABLES: u64 = 6;
const WHOLE_SEARCHES: usize = 8;
const ROUNDS_PER_TABLE: usize = 8;

/// Shows that listed moves are accepted and others refused, that every round ends, that scores
/// balance, that each seat is written once, and that each client holds its viewer's view.
///
/// # Panics
/// On the first failure, naming the rules and the seed.
pub fn check_random_rounds<G: Audited>(rule_sets: &[&str]) {
    check_catalog(ActionOf::<G>::CATALOG, TableRequest::CATALOG);
    check_catalog(EventOf::<G>::CATALOG, Notice::CATALOG);
    for (index, case) in cases::<G>(rule_sets).iter().enumerate() {
        let mut checker = MoveChecker::new();
        for seed in (0..TABLES).map(|table| index as u64 * TABLES + table) {
            with_context(
                || format!("{}, seed {seed}", case.name),
                || play_table(case, seed, &mut checker),
            );
        }
        assert!(checker.accepted > 0 && checker.refused > 0, "{}: no move was tried", case.name);
    }
}

/// Shows that rounds end when no player ever moves, and when bots of each level play them.
///
/// # Panics
/// On the first failure, naming the rules.
pub fn check_unattended_rounds<G: Audited>(rule_sets: &[&str]) {
    for case in cases::<G>(rule_sets) {
        // A hard bot searches, so it plays in one kind of room only.
        let searches =
            case.ruleset.terms.kind == RoomKind::Score && case.ruleset.wire.name == "native";
        let bots = [None, Some(Level::Easy), Some(Level::Normal), Some(Level::Hard)];
        for bot in bots.into_iter().filter(|&bot| bot != Some(Level::Hard) || searches) {
            with_context(|| format!("{}, bots {bot:?}", case.name), || play_unattended(&case, bot));
        }
    }
}

fn check_catalog(messages: &[MessageInfo], table_messages: &[MessageInfo]) {
    for MessageInfo { sub, name, .. } in messages {
        assert!((1..SUB_S_SCENE).contains(sub), "{name} needs a sub-command from 1 to 899");
        assert!(table_messages.iter().all(|it| it.name != *name), "{name} is a table's message");
    }
}

fn play_unattended<G: Game>(case: &Case<G>, bot: Option<Level>) {
    let (mut table, mut director) = (Rehearsal::under(Arc::clone(&case.ruleset)), Director::new(0));
    for chair in 0..case.ruleset.profile.chairs {
        let balance = 1000 * case.ruleset.terms.cell_score;
        director.perform(&mut table, &Act::Sit { chair, balance, bot }).expect("sitting failed");
    }
    table.start().expect("the start failed");
    if bot.is_none() && case.ruleset.rules.table.waits() && table.is_playing() {
        check_timer(&table);
        table.dismiss().expect("the dismissal failed");
    }
    let delay_ms = case.ruleset.rules.table.bot_delay_ms.into();
    for act in 0..MAX_ACTS {
        // Whole searches for all of a long round would take minutes.
        let is_hurried = bot == Some(Level::Hard) && act >= WHOLE_SEARCHES;
        if table.is_playing() {
            table.expire_timer_late(if is_hurried { delay_ms } else { 0 });
        }
    }
    check_books(&table, 1);
}

fn play_table<G: Audited>(case: &Case<G>, seed: u64, checker: &mut MoveChecker<G>) {
    let (mut table, mut director) =
        (Rehearsal::under(Arc::clone(&case.ruleset)), Director::new(seed));
    table.frame().has_lookon_send = seed.is_multiple_of(2);
    let mut rounds = 0;
    while rounds < ROUNDS_PER_TABLE {
        let act = director.between_rounds(&table);
        perform(&mut table, &mut director, &act);
        if !matches!(act, Act::Start { .. }) {
            continue;
        }
        for _ in 0..MAX_ACTS {
            if !table.is_playing() {
                break;
            }
            check_timer(&table);
            if director.rng.random_ratio(1, 3) {
                checker.check(&mut table, &mut director);
            }
            let act = director.in_round(&table);
            perform(&mut table, &mut director, &act);
        }
        rounds += 1;
        check_books(&table, rounds);
    }
}

/// A table with a clock always has its timer set, and one that waits never does for people alone.
fn check_timer<G: Game>(table: &Rehearsal<G>) {
    let (view, has_timer) = (table.table_view(), table.frame().timer.is_some());
    let due = table.awaited() | table.round().game.asked();
    if !table.ruleset.rules.table.waits() || !(due & view.bots).is_empty() {
        assert!(has_timer, "a round is in play with no timer");
    } else if (due & (view.autoplay | table.table().stranded())).is_empty() {
        assert!(!has_timer, "a table that waits for people has set a timer");
    }
}

fn perform<G: Audited>(table: &mut Rehearsal<G>, director: &mut Director, act: &Act<ActionOf<G>>) {
    let active = table.table_view().active();
    director.perform(table, act).unwrap_or_else(|cause| panic!("{act:?} failed: {cause}"));
    if let Act::StandUp(user @ User { lookon: false, chair, .. }) = *act {
        let fled = table.written().iter().any(|it| it.chair == chair && it.kind == ScoreKind::Flee);
        assert!(fled || !active.contains(chair), "{user:?} left with no score");
    }
    let ready = |user: &&User| table.frame().people.iter().any(|it| it.user == **user && it.ready);
    for &user in director.present.iter().filter(ready) {
        check_client(table, user, act);
    }
}

fn check_client<G: Audited>(table: &Rehearsal<G>, user: User, act: &Act<ActionOf<G>>) {
    let (server, held) = (table.table(), table.client(user).scene());
    let viewer = server.herald().viewer(user);
    assert!(viewer == Viewer::Public || viewer.is(user.chair));
    let view = server.play.last_round().map(|round| round.game.view(viewer));
    let wire = table.ruleset.wire.name;
    if matches!(wire, "native" | "json") {
        let mut table_view = *server.view();
        if let Some(awaited) = server.play.awaited_in_secret().filter(|_| table_view.playing) {
            table_view.awaited = awaited.iter().filter(|&chair| viewer.is(chair)).collect();
        }
        table_view.turn_left_ms = held.table.turn_left_ms;
        assert_eq!(held.table, table_view, "{user:?} after {act:?}");
        assert_eq!(held.round, view, "{user:?} after {act:?}");
        return;
    }
    assert_eq!(held.table.playing, server.view().playing, "{user:?} after {act:?}");
    // A stock wire cannot tell a spectator that they have lost or gained sight of a hand.
    if server.view().playing && !user.lookon {
        let carried = |view: Option<G::View>| view.map(|view| G::as_carried_by(wire, view));
        assert_eq!(carried(held.round.clone()), carried(view), "{user:?} after {act:?}");
    }
}

fn check_books<G: Game>(table: &Rehearsal<G>, rounds: usize) {
    assert!(!table.is_playing(), "the round does not end");
    let (players, house) = (table.table_view().players, table.house());
    let (frame, terms, ledger) =
        (table.frame(), table.ruleset.terms, table.ruleset.profile.ledger.among(players));
    assert_eq!((frame.conclusions, frame.game_status, frame.timer), (rounds, STATUS_FREE, None));
    // Some players are seated at the frame's limit on purpose.
    let is_sound = |(level, line): &(LogLevel, String)| {
        *level == LogLevel::Info || line.contains("their score is cut to")
    };
    assert!(frame.log.iter().all(is_sound), "{:?}", frame.log);

    let written: ChairSet = frame.written.iter().map(|written| written.chair).collect();
    assert_eq!((written, frame.written.len()), (players, players.len()), "{:?}", frame.written);
    for (index, settlement) in frame.settlements.iter().enumerate() {
        let is_last = index + 1 == frame.settlements.len();
        assert_eq!(
            (settlement.sequence as usize, settlement.ending != Ending::Leaver),
            (index, is_last)
        );
        let paid: i64 =
            settlement.lines.iter().map(|line| line.seat.score + line.seat.revenue).sum();
        assert!(ledger == Ledger::Awarded || paid + settlement.house == 0, "{settlement:?}");
    }
    assert!(ledger != Ledger::BetweenSeats || house >= 0, "the house paid {house}");
    for written in &frame.written {
        let Some(sitter) = frame.sitters[written.chair] else { continue };
        let was_leaver = written.kind == ScoreKind::Flee;
        let in_debt = terms.kind == RoomKind::Gold && written.score < 0 && sitter.balance < 0;
        assert!(was_leaver || !in_debt, "{written:?} is more than they had");
        assert!(sitter.balance.abs() <= terms.score_limit, "{written:?} overflows the frame");
    }
}
