//! The suite must pass a game that keeps its secrets, and name each leak that is planted in it.

use crate::leaky::Leaky;
use tablesink::suite::{check_dropping, check_overflow, check_secrecy};

tablesink::suite!(shared: Leaky, ["{}", r#"{"turn_seconds": 0, "wire": "native"}"#]);

#[test]
fn a_drop_pays_neither_in_hidden_turns_nor_at_a_table_that_waits() {
    check_dropping::<Leaky>(&["{}", r#"{"turn_seconds": 0}"#]);
}

#[test]
fn what_the_rules_show_may_be_declared() {
    check_secrecy::<Leaky>(&[r#"{"leak": "declared_end"}"#]);
}

#[test]
#[should_panic(expected = "too few trials")]
fn declaring_nearly_everything_is_no_way_to_pass() {
    check_secrecy::<Leaky>(&[r#"{"leak": "all_declared"}"#]);
}

#[test]
#[should_panic(expected = "hidden cards change who is awaited")]
fn hidden_turns_without_decoys_are_a_leak() {
    check_secrecy::<Leaky>(&[r#"{"decoy_percent": 0}"#]);
}

#[test]
#[should_panic(expected = "overflow-checks = true")]
fn a_build_whose_sums_wrap_fails() {
    check_overflow(i64::wrapping_add);
}

macro_rules! leaks {
    ($($leak:ident => $failure:literal,)*) => {$(
        #[test]
        #[should_panic(expected = $failure)]
        fn $leak() {
            check_secrecy::<Leaky>(&[concat!(r#"{"leak": ""#, stringify!($leak), r#""}"#)]);
        }
    )*};
}

leaks! {
    event => "hidden cards change the events",
    view => "hidden cards change the view",
    next_seat => "hidden cards change who is awaited",
    open_claims => "hidden cards change",
    only_real_claims => "hidden cards change who is awaited",
    claim_at_once => "hidden cards change who is awaited",
    announced_pass => "hidden cards change the events",
    clock_after_pass => "hidden cards change the clocks",
    end => "hidden cards change when the round ends",
    accepted => "hidden cards change which moves are accepted",
    refusal => "hidden cards change which moves are accepted",
    must_discard => "hidden cards change which moves are accepted",
    clock => "hidden cards change the clocks",
    score => "hidden cards change the scores",
    carry => "hidden cards change what is carried into the next round",
    rare_deal => "hidden cards change the events",
    rare_play => "hidden cards change the events",
    copies => "hidden cards change the events",
}
