//! Secrecy: a round is played again with the cards that a viewer cannot see exchanged, and nothing
//! that the viewer gets or can try may differ. `rounds` compares many bare rounds, for the game's
//! sake, and `tables` a few whole tables byte by byte, for the runtime's and the wire's.

mod course;
mod rounds;
mod sight;
mod tables;

use super::{Audited, cases};
use std::fmt;
use std::io::Write;

/// Shows that a card which a seat or a spectator may not see changes nothing for them: no event,
/// view, byte or log line, nor who is awaited, when the round ends, which moves are accepted, the
/// clocks, the scores or the carry. What the rules do show, [`Audited::look_alike`] declares.
///
/// It writes to the standard error stream how many trials it compared.
///
/// # Panics
/// On the first difference, naming its kind, the rules and the seed; or if under any of the rules
/// too few trials could be compared.
pub fn check_secrecy<G: Audited>(rule_sets: &[&str]) {
    let cases = cases::<G>(rule_sets);
    let said = match G::HAS_SECRETS {
        true => format!("rounds: {}; tables: {}", rounds::compare(&cases), tables::compare(&cases)),
        false => format!("no shuffle in {} rounds", rounds::count_unshuffled(&cases)),
    };
    // Not `eprintln!`, which a test that passes would swallow.
    _ = writeln!(std::io::stderr(), "secrecy of {}: {said}", G::NAME);
}

/// How a trial ended that found no leak.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    /// The two were alike to the end.
    Compared,
    /// They were alike until [`Audited::look_alike`] was false.
    Declared,
    /// They were alike until another seat, which sees its own cards, moved otherwise.
    Chosen,
}

/// Trials, by their verdicts.
#[derive(Clone, Copy, Default)]
struct Tally([usize; 3]);

impl Tally {
    fn note(&mut self, verdict: Verdict) {
        self.0[verdict as usize] += 1;
    }

    fn compared(self) -> usize {
        self.0[Verdict::Compared as usize]
    }

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|verdict| self.0[verdict] + other.0[verdict]))
    }

    #[track_caller]
    fn demand(self, fewest: usize, rules: &str) -> Self {
        assert!(
            self.compared() >= fewest,
            "too few trials with {rules}: {self}; {fewest} are needed"
        );
        self
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [compared, declared, chosen] = self.0;
        write!(f, "{compared} trials compared, {declared} cut short by look_alike")?;
        if chosen > 0 {
            write!(f, ", {chosen} by another seat's move")?;
        }
        Ok(())
    }
}
