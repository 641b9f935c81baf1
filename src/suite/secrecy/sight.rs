//! All that one input of a round lets one viewer know.

use crate::game::{EventOf, Game};
use crate::round::{Pause, Settled};
use crate::suite::trial::Trial;
use crate::{ChairSet, Viewer};
use serde_json::{Value, json};
use std::fmt::Debug;

pub(super) struct Sight<G: Game> {
    is_over: bool,
    is_left_to_bots: bool,
    is_turn_hidden: bool,
    /// As far as the viewer is told.
    awaited: ChairSet,
    is_asked: bool,
    /// The length of a turn that the input began.
    new_turn_ms: Option<u32>,
    pause: Option<Pause>,
    events: Vec<EventOf<G>>,
    view: G::View,
    settled: Option<Settled>,
    carry: Option<Value>,
}

impl<G: Game> Sight<G> {
    pub(super) fn of(trial: &Trial<'_, G>, viewer: Viewer) -> Self {
        let (round, is_over) = (&trial.round, trial.is_over());
        let own: ChairSet = viewer.chair().into_iter().collect();
        let awaited =
            round.awaited_in_secret().map_or_else(|| round.game.awaited(), |all| all & own);
        let told = round.events().iter().filter(|(to, _)| to.include(viewer));
        Self {
            is_over,
            is_left_to_bots: round.is_left_to_bots(),
            is_turn_hidden: !is_over && round.game.is_turn_hidden(),
            awaited: if is_over { ChairSet::EMPTY } else { awaited },
            is_asked: !is_over && !(round.game.asked() & own).is_empty(),
            new_turn_ms: trial.new_turn_ms.filter(|_| !is_over),
            pause: round.pause().filter(|_| !is_over),
            events: told.map(|(_, event)| event.clone()).collect(),
            view: round.game.view(viewer),
            settled: trial.settled,
            carry: trial.carry().map(|carry| json!(carry)),
        }
    }

    /// What a next input that the viewer does not notice would leave.
    pub(super) fn unchanged(self) -> Self {
        Self { new_turn_ms: None, events: Vec::new(), settled: None, ..self }
    }

    /// The first thing in which two sights differ, in words.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let end = |it: &Self| (it.is_over, it.is_left_to_bots);
        let turn = |it: &Self| (it.awaited, it.is_turn_hidden, it.is_asked);
        let clocks = |it: &Self| (it.new_turn_ms, it.pause);
        differ("when the round ends", &end(self), &end(other))
            .or_else(|| differ("who is awaited", &turn(self), &turn(other)))
            .or_else(|| differ("the clocks", &clocks(self), &clocks(other)))
            .or_else(|| differ("the events", &self.events, &other.events))
            .or_else(|| differ("the view", &self.view, &other.view))
            .or_else(|| differ("the scores", &self.settled, &other.settled))
            .or_else(|| differ("what is carried into the next round", &self.carry, &other.carry))
    }
}

pub(super) fn differ<T: Debug + PartialEq>(what: &str, one: &T, other: &T) -> Option<String> {
    (one != other).then(|| format!("{what}: {one:?} against {other:?}"))
}
