//! A table's people as they travel to another table.

use super::People;
use crate::codec::User;
use crate::{Chair, ChairSet, Error, Result};
use serde::{Deserialize, Serialize};

/// A stored format: fields may be added, with defaults, and never changed.
#[derive(Serialize, Deserialize)]
pub(in crate::table) struct SavedPeople {
    sitters: Vec<SavedSitter>,
    /// An empty chair can be among them, by the frame's word.
    showing: ChairSet,
    spectators: Vec<SavedSpectator>,
    /// Each is a chair, and a user whom its sitter has refused by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    refusals: Vec<(Chair, u32)>,
}

#[derive(Serialize, Deserialize)]
struct SavedSitter {
    chair: Chair,
    user: u32,
    holds_hand: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedSpectator {
    chair: Chair,
    user: u32,
    ready: bool,
    /// Allowed or refused by name.
    permitted: Option<bool>,
    shown: bool,
}

impl SavedPeople {
    /// Forgets whoever sits at or watches a chair past the first `chairs`.
    pub(in crate::table) fn keep_within(&mut self, chairs: usize) {
        let kept = ChairSet::first(chairs);
        self.sitters.retain(|it| kept.contains(it.chair));
        self.spectators.retain(|it| kept.contains(it.chair));
        self.refusals.retain(|it| kept.contains(it.0));
        self.showing = self.showing & kept;
    }
}

impl People {
    pub(in crate::table) fn is_untouched(&self) -> bool {
        self.changes == 0 && self.spectators.is_empty()
    }

    pub(in crate::table) fn save(&self) -> SavedPeople {
        let sitters = self.seated.iter().map(|chair| SavedSitter {
            chair,
            user: self.user_ids[chair],
            holds_hand: self.holders.contains(chair),
        });
        let spectators = self.spectators.iter().map(|it| SavedSpectator {
            chair: it.user.chair,
            user: it.user.id,
            ready: it.ready,
            permitted: match self.leave.refusals().contains(&(it.user.chair, it.user.id)) {
                true if !it.permitted => Some(false),
                _ => it.permitted.then_some(true),
            },
            shown: it.shown,
        });
        SavedPeople {
            sitters: sitters.collect(),
            showing: self.leave.showing,
            spectators: spectators.collect(),
            refusals: self.leave.refusals().to_vec(),
        }
    }

    pub(in crate::table) fn restore(saved: &SavedPeople, chairs: usize) -> Result<Self> {
        let mut people = Self::default();
        let mut holders = ChairSet::EMPTY;
        for &SavedSitter { chair, user, holds_hand } in &saved.sitters {
            User { id: user, chair, lookon: false }.check_chair(chairs)?;
            if people.seated.contains(chair) || people.chair_of(user).is_some() {
                return Err(Error::argument(format!(
                    "user {user} or chair {chair} is there twice"
                )));
            }
            people.reseat(chair, Some(user));
            holders.set(chair, holds_hand);
        }
        (people.holders, people.leave.showing) = (holders, saved.showing);
        for &(chair, id) in &saved.refusals {
            User { id, chair, lookon: true }.check_chair(chairs)?;
            people.leave.set_refused(chair, id, true);
        }
        for &SavedSpectator { chair, user, ready, permitted, shown } in &saved.spectators {
            let user = User { id: user, chair, lookon: true };
            user.check_chair(chairs)?;
            people.watch(user)?;
            if permitted == Some(false) && !saved.refusals.contains(&(chair, user.id)) {
                people.leave.set_refused(chair, user.id, true);
            }
            if let Some(spectator) = people.spectator(user) {
                (spectator.ready, spectator.shown) = (ready, shown);
                spectator.permitted = permitted == Some(true);
            }
        }
        Ok(people)
    }
}
