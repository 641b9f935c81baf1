use crate::messages::Action::{Fold, Stay};
use crate::round::Highcard;
use tablesink::Viewer;
use tablesink::cards::Card;
use tablesink::game::{Game, RoomKind, Terms};
use tablesink::suite::{Audited, Rehearsal};

impl Audited for Highcard {
    /// A seat sees its own card. Everyone sees the cards of a showdown, and no others.
    fn hidden_positions(&self, deck: &[Card], viewer: Viewer) -> Vec<usize> {
        let (contenders, undecided) = (self.public.contenders, self.public.undecided);
        let is_showdown = contenders.len() > 1 && undecided.is_empty();
        let seen = contenders.iter().filter(|_| is_showdown).chain(viewer.chair());
        (0..deck.len()).filter(|&at| seen.clone().all(|chair| chair.index() != at)).collect()
    }
}

tablesink::suite!(shared: Highcard, [
    "{}",
    r#"{"chairs": 2}"#,
    r#"{"chairs": 6, "stay_cells": 9}"#,
    r#"{"wire": "installed"}"#,
], gold);

#[test]
fn the_best_card_that_stays_takes_the_pot() -> tablesink::Result<()> {
    let mut table = Rehearsal::<Highcard>::open("{}", Terms::new(RoomKind::Score, 10))?;
    for chair in 0..3 {
        table.sit(chair, 1000);
    }
    // ♠A, ♦A and ♠K. Chair 1 deals, so chair 2 speaks first.
    table.start_with(0, vec![Card::parse_hex("31 01 3D")?])?;
    table.play(2, Stay)?;
    table.play(0, Fold)?;
    table.play(1, Stay)?;
    assert_eq!(table.scores(), [-10, 40, -30, 0]);
    Ok(())
}

#[test]
fn the_header_is_current() {
    tablesink::headers::assert_current(Highcard::NAME, "src/messages.rs", "include");
}
