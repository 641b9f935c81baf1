//! `normal` and `hard` take the doublings that are there to be had.

use super::*;

/// What the landlord scores at a bid of 1, from its lead, against peasants of each level.
fn landlords_scores(hands: [&str; 3], level: Level, max_multiplier: u32) -> [i64; 3] {
    LEVELS.map(|peasants| {
        let views = [0, 1, 2].map(|seat| {
            let mut view = View { turn: Some(Chair::new(0)), ..view_of(hands, seat, None) };
            view.variant.max_multiplier = max_multiplier;
            view.play_counts = view.played.map(|cards| if cards.is_empty() { 0 } else { 2 });
            view
        });
        let mut end = play_out(views, |view| {
            let level = if view.seat == view.landlord { level } else { peasants };
            search(view, Bot::repeatable(level)).finish()
        });
        let (landlord, winner) = (Chair::new(0), end.last_player.unwrap());
        (end.winner, end.sweep) = (Some(winner), end.sweep_by(winner, landlord));
        end.update_multiplier();
        end.outcome(1).unwrap().score(landlord)
    })
}

#[test]
fn a_bomb_that_cannot_lose_is_played_as_a_bomb() {
    for (hands, score) in [
        (["332222", "4B", "59"], 4),
        (["3BR", "4A", "59"], 4),
        (["3344KKKK", "5", "6"], 4),
        (["3KKKK2222", "4B", "59"], 8),
        (["332222BR", "4444", "59"], 8),
        (["333456789999", "T", "J"], 4),
        (["55556666", "34", "78"], 8),
    ] {
        for level in THINKERS {
            assert_eq!(landlords_scores(hands, level, 0), [score; 3], "{hands:?} {level:?}");
        }
    }
}

#[test]
fn a_hand_of_bombs_keeps_them_whole_and_makes_a_spring() {
    for (hands, least) in [
        (["336666TTTTKAAA2222BR", "34455778999JJQKKA", "34455778889JJQQQK"], 64),
        (["345679999KKKK2222BRA", "334455667788TTJJQ", "3456788TTJJQQQAAA"], 32),
    ] {
        for level in THINKERS {
            let scores = landlords_scores(hands, level, 0);
            assert!(scores.iter().all(|&score| score >= least), "{hands:?} {level:?}: {scores:?}");
        }
    }
}

#[test]
fn a_bomb_does_not_cost_a_sure_win() {
    // After the bomb, either single could be topped by a last card.
    for level in THINKERS {
        assert_eq!(landlords_scores(["345555", "A", "2"], level, 0), [2; 3], "{level:?}");
    }
}

#[test]
fn at_the_cap_it_takes_no_risk_for_a_doubling() {
    assert_reply(&THINKERS, view_of(["33KKKK2222", "4567", "89TJ"], 0, None), "KKKK");
    let mut view = view_of(["345555", "A2", "2R"], 0, None);
    view.variant.max_multiplier = 1;
    assert_reply(&THINKERS, view, "345555");
}

/// The most bombs in any way to empty `hand` in which every play but the last is safe.
fn most_safe_bombs(hand: Ranks, is_safe: &impl Fn(Play) -> bool) -> Option<u8> {
    let mut most = None;
    Kickers::Standard.for_each_play(hand, None, |ranks, play| {
        let later = match hand - ranks {
            rest if rest.is_empty() => Some(0),
            rest if is_safe(play) => most_safe_bombs(rest, is_safe),
            _ => None,
        };
        most = most.max(later.map(|later| later + u8::from(play.is_bomb())));
    });
    most
}

#[test]
fn no_sure_win_has_more_bombs_than_the_one_found() {
    let (rng, mut with_bombs) = (&mut ChaCha8Rng::seed_from_u64(5), 0);
    for _ in 0..400 {
        let mut deck = DECK_54.to_vec();
        deck.shuffle(rng);
        let bomb = Ranks::of(rng.random_range(0..13), 4).pick_from(&deck);
        deck.retain(|card| !bomb.contains(card));
        let hand =
            Ranks::from_cards(&bomb) + Ranks::from_cards(&deck[..rng.random_range(1..5_u8).into()]);
        // Two single cards are out, so only a single can be topped.
        let others = [&deck[10..11], &deck[11..12]].map(Ranks::from_cards);
        let texts = [hand, others[0], others[1]].map(|hand| hand.to_string());
        let sight = Sight::of(&view_of(texts.each_ref().map(String::as_str), 0, None)).unwrap();
        let highest = sight.unseen.strongest_first().next().unwrap().0;
        let is_safe = |play: Play| play.kind != PlayKind::Single || play.rank >= highest;
        let found = sure::best_win(&sight).map(|win| win.bombs);
        assert_eq!(found, most_safe_bombs(hand, &is_safe), "{texts:?}");
        with_bombs += u32::from(found > Some(0));
    }
    assert!(with_bombs > 100, "{with_bombs}");
}
