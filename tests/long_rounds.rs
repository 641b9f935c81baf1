//! A round that passes the limit on its moves is void, which would be a way out of a lost hand.
//! So under the most generous rules, no players may come near it.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;
use tablesink::game::{ActionOf, Game, RoomKind, Terms, View};
use tablesink::serde_json::json;
use tablesink::suite::Rehearsal;

fn started<G: Game>(rules: &str, chairs: usize, seed: u64) -> Rehearsal<G> {
    let mut table = Rehearsal::open(rules, Terms::new(RoomKind::Score, 1)).unwrap();
    (0..chairs).for_each(|chair| _ = table.sit(chair, 1_000_000));
    table.start_with(seed, Vec::new()).unwrap();
    table
}

/// Plays any seat's open moves, in turn or not, while no time passes. A round that came back to
/// an earlier state could be sent round that loop for ever.
fn never_loops<G: Game>(rules: &str, chairs: usize, is_tried: fn(&ActionOf<G>) -> bool) {
    for seed in 0..12 {
        let (mut table, mut rng) =
            (started::<G>(rules, chairs, seed), ChaCha8Rng::seed_from_u64(seed));
        let mut states = BTreeSet::new();
        while table.is_playing() && states.len() < 150 {
            let views: Vec<G::View> = (0..chairs).map(|chair| table.view(chair)).collect();
            assert!(states.insert(json!(views).to_string()), "{rules}, seed {seed}: a loop");
            let mut open = Vec::new();
            for (chair, view) in views.iter().enumerate() {
                let mut moves = Vec::new();
                view.legal_moves(&mut moves);
                open.extend(moves.into_iter().filter(is_tried).map(|action| (chair, action)));
            }
            // Each kind of move is as likely as any other, however many of it there are.
            let kinds: Vec<_> = open
                .chunk_by(|a, b| std::mem::discriminant(&a.1) == std::mem::discriminant(&b.1))
                .collect();
            let (chair, action) = kinds[rng.random_range(0..kinds.len())].choose(&mut rng).unwrap();
            table.play(*chair, action.clone()).unwrap();
        }
    }
}

#[cfg(feature = "gomoku")]
mod gomoku {
    use super::*;
    use tablesink::games::gomoku::{Action, Gomoku};

    fn rules(opening: &str) -> String {
        json!({ "opening": opening, "game_seconds": 0, "max_undos": 100, "max_draw_offers": 100 })
            .to_string()
    }

    #[test]
    fn no_opening_loops() {
        for opening in ["none", "swap", "swap2", "third_stone"] {
            never_loops::<Gomoku>(&rules(opening), 2, |action| {
                !matches!(action, Action::Resign | Action::AnswerDraw { agree: true })
            });
        }
    }

    #[test]
    fn after_1200_moves_of_stalling_only_stones_are_left() {
        let mut table = started::<Gomoku>(&rules("none"), 2, 0);
        let place = |point: &str| Action::Place { point: point.parse().unwrap() };
        for (asker, other, stone) in [(0, 1, "a1"), (1, 0, "c1")] {
            for _ in 0..100 {
                table.play(asker, place("h8")).unwrap();
                table.play(other, place("h9")).unwrap();
                table.play(asker, Action::AskUndo).unwrap();
                table.play(other, Action::AnswerUndo { agree: true }).unwrap();
                table.play(asker, Action::OfferDraw).unwrap();
                table.play(other, Action::AnswerDraw { agree: false }).unwrap();
            }
            table.play(asker, place(stone)).unwrap();
            assert!(table.play(asker, Action::AskUndo).is_err());
            assert!(table.play(asker, Action::OfferDraw).is_err());
        }
        assert!(table.is_playing());
    }
}

#[cfg(feature = "doudizhu")]
mod doudizhu {
    use super::*;
    use tablesink::games::doudizhu::{Action, Doudizhu};

    #[test]
    fn no_auction_loops_and_redeals_end() {
        for auction in ["bid", "claim", "grab"] {
            let rules = json!({ "auction": auction, "max_redeals": 100 }).to_string();
            never_loops::<Doudizhu>(&rules, 3, |_| true);
            let mut table = started::<Doudizhu>(&rules, 3, 0);
            let mut decline = |_: &u32| {
                table.play(table.awaited().lowest().unwrap().index(), Action::Decline).is_ok()
            };
            assert_eq!((0..400).take_while(&mut decline).count(), 3 * 101, "{auction}");
        }
    }
}

#[test]
#[cfg(feature = "blackjack")]
fn blackjack_never_loops() {
    use tablesink::games::blackjack::Blackjack;
    let lavish = r#"{"decks": 8, "resplit_aces": true, "hit_split_aces": true, "surrender": true}"#;
    never_loops::<Blackjack>(lavish, 7, |_| true);
    never_loops::<Blackjack>(r#"{"preset": "old_house", "peek_password": "x"}"#, 7, |_| true);
}

#[test]
#[cfg(feature = "taizhou")]
fn taizhou_never_loops() {
    never_loops::<tablesink::games::taizhou::Taizhou>("{}", 4, |_| true);
}

#[test]
#[cfg(feature = "tenhalf")]
fn tenhalf_never_loops() {
    for rules in ["{}", r#"{"mode": "bankerless"}"#] {
        never_loops::<tablesink::games::tenhalf::Tenhalf>(rules, 8, |_| true);
    }
}
