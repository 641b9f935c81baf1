//! The checks that every game must pass, and a stand-in frame for a game's own tests.
//!
//! A game implements [`Audited`] and joins with one line:
//! `tablesink::suite!(taizhou: Taizhou, ["{}", r#"{"chairs": 2}"#]);`

mod audit;
mod bare;
mod exchange;
mod frame;
mod gold;
mod moves;
mod overflow;
mod records;
mod redeal;
mod rehearsal;
mod rounds;
mod script;
mod secrecy;
mod trial;

pub use audit::Audited;
pub use bare::{play_bare_round, play_bare_round_with};
pub use frame::{Received, Written};
pub use gold::{check_chairs, check_dropping, check_leaving, check_stakes};
pub use overflow::check_overflow;
pub use records::check_records;
pub use redeal::check_redeals;
pub use rehearsal::Rehearsal;
pub use rounds::{check_random_rounds, check_unattended_rounds};
pub use secrecy::check_secrecy;

use crate::game::{Game, RoomKind, Terms};
use crate::round::Ruleset;
use crate::wire::wires_of;
use serde_json::{Map, Value};
use std::sync::Arc;

/// Makes a module of tests that runs the shared checks on a game, under each set of rules.
/// Rules that name no `"wire"` run on `native` and on `json`. Every wire must be covered.
/// A set that names its wire may have a `"layout"`: the path of a layout file, from the crate's folder.
///
/// The game implements [`Audited`]. The checks are [`check_random_rounds`],
/// [`check_unattended_rounds`], [`check_secrecy`], [`check_redeals`], [`check_records`] and
/// [`check_overflow`]; a failure names the rules and the seed.
///
/// With `, gold` after the rules it adds the checks for gold rooms: [`check_leaving`],
/// [`check_dropping`], [`check_stakes`] and [`check_chairs`].
#[macro_export]
macro_rules! suite {
    ($name:ident: $game:ty, $rules:expr) => {
        $crate::suite!(@with $name: $game, $rules, {});
    };
    ($name:ident: $game:ty, $rules:expr, gold) => {
        $crate::suite!(@with $name: $game, $rules, {
            #[test]
            fn gold_leaving_never_pays() {
                $crate::suite::check_leaving::<$game>(&$rules);
            }

            #[test]
            fn gold_dropping_never_pays() {
                $crate::suite::check_dropping::<$game>(&$rules);
            }

            #[test]
            fn gold_nobody_outwins_their_balance() {
                $crate::suite::check_stakes::<$game>(&$rules);
            }

            #[test]
            fn gold_no_chair_is_favoured() {
                $crate::suite::check_chairs::<$game>(&$rules);
            }
        });
    };
    (@with $name:ident: $game:ty, $rules:expr, { $($more:item)* }) => {
        mod $name {
            #[allow(unused_imports, reason = "the game may be named by its full path")]
            use super::*;

            #[test]
            fn random_rounds_end_balance_and_match_their_clients() {
                $crate::suite::check_random_rounds::<$game>(&$rules);
            }

            #[test]
            fn unattended_rounds_end() {
                $crate::suite::check_unattended_rounds::<$game>(&$rules);
            }

            #[test]
            fn hidden_cards_change_no_byte() {
                $crate::suite::check_secrecy::<$game>(&$rules);
            }

            #[test]
            fn hidden_cards_change_no_bots_move() {
                $crate::suite::check_redeals::<$game>(&$rules);
            }

            #[test]
            fn saved_rounds_resume_and_records_replay() {
                $crate::suite::check_records::<$game>(&$rules);
            }

            #[test]
            fn the_build_has_overflow_checks() {
                $crate::suite::check_overflow(|one, other| one + other);
            }

            $($more)*
        }
    };
}

/// A ruleset to check, and how to name it in a failure.
struct Case<G: Game> {
    name: String,
    ruleset: Arc<Ruleset<G>>,
}

/// Each set of rules on its wires, in a score room, and in a 32-bit gold room if they allow it.
fn cases<G: Game>(rule_sets: &[&str]) -> Vec<Case<G>> {
    let score = Terms { allows_seeds: true, ..Terms::new(RoomKind::Score, 10) };
    let gold = Terms {
        kind: RoomKind::Gold,
        revenue_per_mille: 50,
        score_limit: i32::MAX.into(),
        ..score
    };
    let mut cases = Vec::new();
    for text in rule_sets {
        let mut settings: Map<String, Value> =
            serde_json::from_str(text).unwrap_or_else(|cause| panic!("{text}: {cause}"));
        let path = settings.remove("layout");
        let layout = path.as_ref().map(|path| {
            let text = std::fs::read_to_string(path.as_str().unwrap_or_default());
            text.unwrap_or_else(|cause| panic!("the layout {path}: {cause}"))
        });
        let open = |rules: &str, terms| match &layout {
            Some(layout) => Ruleset::open_with_layout(rules, layout, terms),
            None => Ruleset::open(rules, terms),
        };
        let with = path.map(|path| format!(" with the layout {path}")).unwrap_or_default();
        let wires = match settings.get("wire") {
            Some(wire) => vec![wire.clone()],
            None => vec!["native".into(), "json".into()],
        };
        for wire in wires {
            settings.insert("wire".into(), wire);
            let rules = Value::from(settings.clone()).to_string();
            let ruleset = open(&rules, score).unwrap_or_else(|cause| panic!("{rules}: {cause}"));
            cases.push(Case { name: format!("{rules}{with} in a score room"), ruleset });
            if let Ok(ruleset) = open(&rules, gold) {
                cases.push(Case { name: format!("{rules}{with} in a gold room"), ruleset });
            }
        }
    }
    for wire in wires_of::<G>() {
        let is_covered = cases.iter().any(|case| case.ruleset.wire.name == wire.name);
        assert!(is_covered, "no set of rules uses the {} wire", wire.name);
    }
    cases
}

/// Runs `check`, and if it fails, adds what repeats the failure.
fn with_context<R>(context: impl Fn() -> String, check: impl FnOnce() -> R) -> R {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(check)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().and_then(|text| text.lines().next());
        panic!("the failure above was with {}: {}", context(), cause.unwrap_or_default())
    })
}
