//! A round step by step, as one viewer saw it or with every hand open.

use super::audit::Rulesets;
use super::format::{InputKind, Record};
use super::replay::{Replay, unpanicked};
use crate::game::{Game, View};
use crate::round::Settled;
use crate::{Chair, ChairSet, Error, Result, Viewer};
use serde::Serialize;
use serde_json::json;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lens {
    As(Viewer),
    AllCards,
}

/// It goes straight to text: a tree of JSON values for each view would cost ten times as much.
#[derive(Serialize)]
#[serde(bound = "")]
struct ToldStep<'a, V: View> {
    ms: u32,
    kind: InputKind,
    chair: Option<Chair>,
    r#move: Option<&'a V::Action>,
    events: Vec<&'a V::Event>,
    views: Vec<V>,
    view: V,
    seats: Option<Vec<Option<V>>>,
    settlement: Option<Settled>,
}

/// As JSON: the steps that today's rules can follow, and why they stopped if that is not all of them.
pub(crate) fn retell<G: Game>(line: &[u8], lens: Lens) -> Result<String> {
    let record = Record::<G>::read(line)?;
    if let Lens::As(Viewer::Seat(chair)) = lens
        && record.seats.iter().all(|seat| seat.chair != chair)
    {
        return Err(Error::argument(format!("chair {chair} did not play in this round")));
    }
    let mut steps = Vec::new();
    let stopped = unpanicked(|| tell_steps(&record, lens, &mut steps)).err();
    // The cause may name a card of another seat's move.
    let error = stopped.map(|cause| match lens {
        Lens::AllCards => cause.to_string(),
        Lens::As(_) => format!("the rules do not follow the record past step {}", steps.len()),
    });
    Ok(format!(r#"{{"error":{},"steps":[{}]}}"#, json!(error), steps.join(",")))
}

fn tell_steps<G: Game>(record: &Record<'_, G>, lens: Lens, steps: &mut Vec<String>) -> Result<()> {
    if record.inputs.is_empty() {
        return Ok(());
    }
    let ruleset = Rulesets::default().of(record)?;
    let mut replay = Replay::begin(&ruleset, record)?;
    let mut viewer = match lens {
        Lens::As(viewer) => viewer,
        Lens::AllCards => Viewer::Public,
    };
    for entry in &record.inputs {
        let mut seen = replay.round.game.view(viewer);
        // Another seat's move may name cards that were never shown.
        let shows_move = lens == Lens::AllCards || entry.chair.is_some_and(|it| viewer.is(it));
        let is_secret = !shows_move && entry.action.is_some() && replay.round.game.is_turn_hidden();
        let settlement = replay.feed(entry)?;
        let told = replay.round.events().iter().filter(|it| it.0.include(viewer));
        let events: Vec<_> = told.map(|it| &it.1).collect();
        if is_secret && events.is_empty() && settlement.is_none() {
            continue;
        }
        // An event is often about "the current hand", which has moved on by the step's end.
        let views = events.iter().map(|event| seen.apply(event).map(|()| seen.clone()));
        let views = views.collect::<Result<Vec<_>>>()?;
        let view_of = |viewer| replay.round.game.view(viewer);
        let seats = (lens == Lens::AllCards).then(|| {
            let chairs = ChairSet::first(ruleset.profile.chairs).iter();
            let seat_view = |it| replay.players.contains(it).then(|| view_of(Viewer::Seat(it)));
            chairs.map(seat_view).collect::<Vec<_>>()
        });
        let step = ToldStep {
            ms: entry.ms,
            kind: if is_secret { InputKind::Resume } else { entry.kind },
            chair: entry.chair.filter(|_| !is_secret),
            r#move: entry.action.as_ref().filter(|_| shows_move),
            events,
            views,
            view: view_of(viewer),
            seats,
            settlement,
        };
        steps.push(serde_json::to_string(&step).expect("a step has no JSON form"));
        if viewer.chair().is_some_and(|chair| replay.left.contains(chair)) {
            viewer = Viewer::Public;
        }
    }
    replay.check_end()
}

#[cfg(all(test, feature = "hongzhong"))]
mod tests {
    use super::*;
    use crate::game::{RoomKind, Terms};
    use crate::games::hongzhong::Hongzhong;
    use crate::suite::Rehearsal;

    #[test]
    fn a_pass_in_a_hidden_turn_is_retold_only_with_every_hand_open() {
        let rules = r#"{"autoplay_after_timeouts": 0}"#;
        let mut table =
            Rehearsal::<Hongzhong>::open(rules, Terms::new(RoomKind::Score, 1)).unwrap();
        (0..4).for_each(|chair| _ = table.sit(chair, 100));
        table.start().unwrap();
        table.wait(3_600_000);
        let steps = |lens| {
            let told = retell::<Hongzhong>(table.records()[0].as_bytes(), lens).unwrap();
            let told: serde_json::Value = serde_json::from_str(&told).unwrap();
            told["steps"].as_array().unwrap().clone()
        };
        let (all, public) = (steps(Lens::AllCards), steps(Lens::As(Viewer::Public)));
        let passes = all.iter().filter(|step| step["move"]["type"] == "pass").count();
        assert!(passes > 0);
        assert_eq!(public.len(), all.len() - passes);
    }
}
