//! Leads on cheats. One reading counts what passed between all who met, and a second looks closely
//! at the likeliest. `docs/tablectl.md` explains the evidence, and `benches/cheats` measures it.

mod arena;
mod chance;
mod conduct;
mod flow;
mod lead;
mod meetings;
mod suspect;

use crate::module::Records;
use crate::play::language::{Language, tr};
use crate::rounds::{Checks, Kind, Origin, Scan};
use crate::sheet::Sheet;
use anyhow::Result;
use arena::Arena;
use chance::Surprise;
use conduct::Concessions;
use lead::{Collusion, Evidence, Lead, RobotBeating};
use serde::Serialize;
use std::collections::BTreeMap;
use suspect::{Examples, SuspectPair, SuspectWinner};

/// An honest population raises an alarm of each kind in at most one report of so many.
const REPORTS_PER_FALSE_ALARM: f64 = 100.0;
/// Weighing their moves may lift these past the pairs above them.
const SPARE_SUSPECTS: usize = 10;
/// A record has the moves, so it is read in place of the ledger.
const ORIGINS: [Origin; 2] = [Origin::Records, Origin::Ledger];

#[derive(Serialize)]
pub struct Leads {
    pairs_compared: usize,
    users_compared: usize,
    pairs: Vec<Lead<Collusion>>,
    robot_beaters: Vec<Lead<RobotBeating>>,
}

type ArenaKey = (String, Kind);

/// A candidate, with where it plays.
type Among<'a, T> = (&'a ArenaKey, &'a Arena, T);

fn is_alarm(surprise: Surprise, tries: usize) -> bool {
    surprise.among(tries).0 >= REPORTS_PER_FALSE_ALARM.ln()
}

/// The `count` strongest, and all other alarms. `rank` breaks ties, so that a report repeats.
fn strongest<T, R: PartialOrd>(
    all: impl Iterator<Item = T>,
    count: usize,
    tries: usize,
    rank: impl Fn(&T) -> (Surprise, R),
) -> Vec<T> {
    let prune = |kept: &mut Vec<((Surprise, R), T)>| {
        kept.sort_by(|a, b| b.0.partial_cmp(&a.0).unwrap_or(std::cmp::Ordering::Equal));
        kept.truncate(count.max(kept.iter().take_while(|it| is_alarm(it.0.0, tries)).count()));
        2 * kept.len() + 1024
    };
    let (mut kept, mut most) = (Vec::new(), 0);
    for candidate in all {
        kept.push((rank(&candidate), candidate));
        if kept.len() > most {
            most = prune(&mut kept);
        }
    }
    prune(&mut kept);
    kept.into_iter().map(|it| it.1).collect()
}

impl Leads {
    pub fn find(records: Records, scan: &mut Scan, top: usize) -> Result<Self> {
        // A user is judged against everyone, so the filter only chooses whose leads are shown.
        let only_user = scan.filter.take_user();
        let is_shown = |users: &[u32]| only_user.is_none_or(|user| users.contains(&user));
        let (mut arenas, concessions) = (BTreeMap::<ArenaKey, Arena>::new(), Concessions::new());
        scan.each(&ORIGINS, Checks::Seals, &mut |found| {
            let arena = arenas.entry((found.round.game.clone(), found.round.kind)).or_default();
            arena.add(found.round, &concessions.chairs(&found));
            Ok(())
        })?;

        let pairs_compared = arenas.values().map(|it| it.pairs.len()).sum();
        // Either of a pair may be the giver.
        let pair_tries = 2 * pairs_compared;
        let cases = arenas.iter().flat_map(|(key, arena)| {
            let pairs =
                arena.pairs.iter().filter(|(users, pair)| pair.rounds > 1 && is_shown(*users));
            pairs.map(move |(&users, pair)| (key, arena, SuspectPair::new(arena.case(users, pair))))
        });
        let rank_pair = |(_, arena, suspect): &Among<'_, SuspectPair>| {
            let case = suspect.case();
            (case.surprise(), (arena.pairs[&case.users].rounds, case.users))
        };
        let mut pairs = strongest(cases, top + SPARE_SUSPECTS, pair_tries, rank_pair);

        let users_compared = arenas
            .values()
            .flat_map(|it| it.people.values())
            .filter(|it| it.rounds_with_robots > 0)
            .count();
        let winners = arenas.iter().flat_map(|(key, arena)| {
            let people = arena
                .people
                .iter()
                .filter(|(user, it)| it.surprise().digits() > 0.0 && is_shown(&[**user]));
            people.map(move |(&user, _)| {
                (key, arena, SuspectWinner { user, examples: Examples::default() })
            })
        });
        let rank_winner = |(_, arena, it): &Among<'_, SuspectWinner>| {
            (arena.people[&it.user].surprise(), it.user)
        };
        let mut winners = strongest(winners, top, users_compared, rank_winner);

        scan.each(&ORIGINS, Checks::None, &mut |found| {
            let round = found.round;
            let is_here = |key: &ArenaKey| key.1 == round.kind && key.0 == round.game;
            for (_, arena, suspect) in pairs.iter_mut().filter(|it| is_here(it.0)) {
                if let Some(giver) = round.seats.iter().find(|it| it.user == suspect.giver()) {
                    suspect.look(
                        &found,
                        concessions.chairs(&found).contains(&giver.chair),
                        arena,
                        records,
                    );
                }
            }
            winners.iter_mut().filter(|it| is_here(it.0)).for_each(|it| it.2.look(round));
            Ok(())
        })?;

        let pairs = strongest(pairs.into_iter(), top, pair_tries, rank_pair).into_iter().map(
            |(key, arena, it)| {
                let (case, evidence) = (it.case(), it.evidence(arena));
                lead(
                    key,
                    case.surprise(),
                    pair_tries,
                    arena.pairs[&case.users].rounds,
                    &it.examples,
                    evidence,
                )
            },
        );
        let robot_beaters = winners.into_iter().map(|(key, arena, it)| {
            let person = &arena.people[&it.user];
            lead(
                key,
                person.surprise(),
                users_compared,
                person.rounds_with_robots,
                &it.examples,
                it.evidence(arena),
            )
        });
        Ok(Self {
            pairs_compared,
            users_compared,
            pairs: pairs.collect(),
            robot_beaters: robot_beaters.collect(),
        })
    }

    pub fn summary(&self, language: Language) -> String {
        let Self { pairs_compared: pairs, users_compared: users, .. } = self;
        let alarms = self.pairs.iter().filter(|it| it.alarm).count()
            + self.robot_beaters.iter().filter(|it| it.alarm).count();
        tr!(
            language,
            "比较了 {pairs} 对玩家和 {users} 名与机器人同桌的玩家，警报 {alarms} 条。每一行都只是线索，不是证据：朋友也会同桌，高手也会赢。强度 6 表示正常游戏中百万次才出现一次。",
            "Alarms: {alarms}, among {pairs} pairs and {users} users who met robots. Each row is a lead and no proof: friends sit together too, and good players win. A strength of 6 is one chance in a million in honest play."
        )
    }

    /// The pairs, then the users who beat the robots.
    pub fn sheet(&self, language: Language) -> Sheet {
        let head = vec![
            tr!(language, "用户", "Users"),
            tr!(language, "游戏", "Game"),
            tr!(language, "结论", "Verdict"),
            tr!(language, "强度", "Strength"),
            tr!(language, "依据", "Evidence"),
            tr!(language, "可回放的牌局", "Rounds to replay"),
        ];
        let pairs = self.pairs.iter().map(|it| row(it, language));
        let rows = pairs.chain(self.robot_beaters.iter().map(|it| row(it, language))).collect();
        Sheet { head, rows, numbers: 3..4 }
    }

    pub fn to_text(&self, language: Language) -> String {
        let Sheet { head, rows, .. } = self.sheet(language);
        let paragraph = |row: &Vec<String>| {
            let (title, replay) = (
                format!("{}  {}  {}  {} {}", row[0], row[1], row[2], head[3], row[3]),
                row[5].replace('\n', " "),
            );
            let lines = [title.as_str()]
                .into_iter()
                .chain(row[4].lines())
                .map(|it| it.replace(char::is_control, "\u{FFFD}"));
            format!("\n\n{}\n    {}: {replay}", lines.collect::<Vec<_>>().join("\n    "), head[5])
        };
        self.summary(language) + &rows.iter().map(paragraph).collect::<String>()
    }
}

fn lead<E>(
    key: &ArenaKey,
    surprise: Surprise,
    tries: usize,
    rounds: u32,
    examples: &Examples,
    evidence: E,
) -> Lead<E> {
    let (strength, alarm) = (surprise.digits(), is_alarm(surprise, tries));
    Lead {
        game: key.0.clone(),
        kind: key.1,
        strength,
        alarm,
        rounds,
        replay: examples.ids(),
        evidence,
    }
}

fn row(lead: &Lead<impl Evidence>, language: Language) -> Vec<String> {
    vec![
        lead.evidence.users(),
        format!("{} ({})", lead.game, lead.kind.name(language)),
        match lead.alarm {
            true => tr!(language, "警报：是线索，不是证据", "ALARM: a lead, no proof"),
            false => tr!(language, "可能是巧合：不是证据", "May be chance: no proof"),
        },
        format!("{:.1}", lead.strength),
        lead.evidence.sentences(lead.rounds, language).join("\n"),
        lead.replay.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"),
    ]
}
