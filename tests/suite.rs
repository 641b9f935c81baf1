//! The shared checks. Each game's file in `suite/` says under which rules it takes them.

#![cfg_attr(not(feature = "all-games"), allow(dead_code, reason = "each game uses a part"))]

#[cfg(feature = "blackjack")]
#[path = "suite/blackjack.rs"]
mod blackjack;
#[cfg(feature = "doudizhu")]
#[path = "suite/doudizhu.rs"]
mod doudizhu;
#[cfg(feature = "gomoku")]
#[path = "suite/gomoku.rs"]
mod gomoku;
#[cfg(feature = "hongzhong")]
#[path = "suite/hongzhong.rs"]
mod hongzhong;
#[cfg(feature = "taizhou")]
#[path = "suite/taizhou.rs"]
mod taizhou;
#[cfg(feature = "tenhalf")]
#[path = "suite/tenhalf.rs"]
mod tenhalf;

#[path = "suite/hidden_turns.rs"]
mod hidden_turns;
#[path = "suite/impossible_scenes.rs"]
mod impossible_scenes;
#[path = "suite/leaks.rs"]
mod leaks;
#[path = "suite/leaky.rs"]
mod leaky;
#[path = "suite/long_rounds.rs"]
mod long_rounds;
#[path = "suite/offline.rs"]
mod offline;
#[cfg(feature = "all-games")]
#[path = "suite/one_list.rs"]
mod one_list;
#[cfg(feature = "all-games")]
#[path = "suite/turn_names.rs"]
mod turn_names;

#[test]
fn every_game_takes_the_checks() {
    for game in tablesink::games::GAMES {
        let line = format!("\nmod {};", game.name);
        assert!(include_str!("suite.rs").contains(&line), "tests/suite.rs lacks {line}");
    }
}

/// The checks that no rules key can trip must catch a game that is made to fail them.
#[cfg(feature = "tenhalf")]
mod flawed {
    use tablesink::cards::Card;
    use tablesink::game::{Game, Profile, Setup, Step, Terms};
    use tablesink::games::tenhalf::{Action, Carry, Event, Rules, Tenhalf, View};
    use tablesink::suite::{Audited, check_dropping, check_redeals};
    use tablesink::{Chair, ChairSet, Error, Result, Viewer};

    /// Its bots are handed the other seats' cards.
    const PEEKS: u8 = 0;
    /// It makes a bet for an absent seat that it offers to no player.
    const HIDES_BETS: u8 = 1;
    /// It takes no move once a turn's time is up, so that a drop voids the round.
    const REFUSES_LATE_MOVES: u8 = 2;

    #[derive(Clone)]
    struct Flawed<const FLAW: u8>(Tenhalf);

    impl<const FLAW: u8> Game for Flawed<FLAW> {
        const NAME: &'static str = "flawed";
        const TITLE: &'static str = "Flawed";

        type Rules = Rules;
        type Carry = Carry;
        type View = View;

        fn profile(rules: &Rules, terms: &Terms) -> Result<Profile> {
            Tenhalf::profile(rules, terms)
        }

        fn new(rules: &Rules, carry: &Carry, setup: &Setup) -> Self {
            Self(Tenhalf::new(rules, carry, setup))
        }

        fn deal(&mut self, step: &mut Step<'_, Event>) {
            self.0.deal(step);
        }

        fn play(
            &mut self,
            chair: Chair,
            action: &Action,
            step: &mut Step<'_, Event>,
        ) -> Result<()> {
            if FLAW == REFUSES_LATE_MOVES && step.now_ms() >= 30_000 {
                return Err(Error::refused("it is too late"));
            }
            self.0.play(chair, action, step)
        }

        fn leave(&mut self, chair: Chair, step: &mut Step<'_, Event>) -> i64 {
            self.0.leave(chair, step)
        }

        fn awaited(&self) -> ChairSet {
            self.0.awaited()
        }

        fn view(&self, viewer: Viewer) -> View {
            let mut view = self.0.view(viewer);
            if FLAW == HIDES_BETS {
                view.max_bets = Default::default();
            }
            for (index, hand) in view.hands.iter_mut().enumerate() {
                if let Some(owner) = hand.chair.filter(|_| FLAW == PEEKS && hand.is_closed) {
                    *hand = self.0.view(Viewer::Seat(owner)).hands[index];
                    hand.is_shown = true;
                }
            }
            view
        }

        fn carry(&self) -> Carry {
            self.0.carry()
        }
    }

    impl Audited for Flawed<PEEKS> {
        fn hidden_positions(&self, deck: &[Card], viewer: Viewer) -> Vec<usize> {
            self.0.hidden_positions(deck, viewer)
        }

        fn look_alike(&self, other: &Self, viewer: Viewer) -> bool {
            self.0.look_alike(&other.0, viewer)
        }
    }

    /// A failed comparison names its rules, of which `easy` reads no rival's hand.
    #[test]
    #[should_panic(expected = r#""autoplay_level":"normal""#)]
    fn a_bot_that_peeks_fails_the_redeal_check() {
        check_redeals::<Flawed<PEEKS>>(&[r#"{"chairs": 2, "mode": "bankerless"}"#]);
    }

    #[test]
    #[should_panic(expected = "dropping pays: no player may make Bet")]
    fn a_move_that_only_an_absent_seat_gets_fails_the_dropping_check() {
        check_dropping::<Flawed<HIDES_BETS>>(&[r#"{"chairs": 1}"#]);
    }

    #[test]
    #[should_panic(expected = "the game refused its own timeout move")]
    fn a_drop_that_voids_the_round_fails_the_dropping_check() {
        check_dropping::<Flawed<REFUSES_LATE_MOVES>>(&[r#"{"chairs": 1}"#]);
    }
}

/// Each check for gold rooms must catch the game that its key is switched off for.
mod unguarded {
    #![allow(unused_imports, reason = "each game is a feature")]
    use tablesink::games::*;
    use tablesink::suite::{check_chairs, check_leaving, check_stakes};

    macro_rules! fails {
        ($($feature:literal, $name:ident: $check:ident::<$game:ty>($rules:expr) => $cause:literal;)*) => {$(
            #[cfg(feature = $feature)]
            #[test]
            #[should_panic(expected = $cause)]
            fn $name() {
                $check::<$game>(&$rules);
            }
        )*};
    }

    const UNDRAWN: &str = r#"{"draw_opener": false}"#;
    const UNCAPPED: &str = r#"{"cap_wins": false}"#;

    fails! {
        "doudizhu", a_leave_that_cancels_the_round: check_leaving::<doudizhu::Doudizhu>(
            [r#"{"play_out_leaves": false}"#, r#"{"wire": "classic"}"#, r#"{"wire": "rongyao"}"#]
        ) => "leaving pays";
        "doudizhu", a_poor_landlord: check_stakes::<doudizhu::Doudizhu>(
            [UNCAPPED, r#"{"wire": "classic"}"#, r#"{"wire": "rongyao"}"#]
        ) => "a free roll";
        "doudizhu", a_winner_who_bids_first: check_chairs::<doudizhu::Doudizhu>(
            ["{}", r#"{"wire": "classic"}"#, r#"{"wire": "rongyao", "draw_opener": false}"#]
        ) => "a chair is favoured";
        "gomoku", a_penniless_winner: check_stakes::<gomoku::Gomoku>(
            [UNCAPPED, r#"{"wire": "classic"}"#]
        ) => "a free roll";
        "gomoku", black_in_turn: check_chairs::<gomoku::Gomoku>(
            [UNDRAWN, r#"{"wire": "classic"}"#]
        ) => "a chair is favoured";
        "taizhou", a_poor_caller: check_stakes::<taizhou::Taizhou>([UNCAPPED]) => "a free roll";
        "taizhou", a_bank_in_turn: check_chairs::<taizhou::Taizhou>([UNDRAWN]) => "a chair is favoured";
        "tenhalf", a_poor_lone_player: check_stakes::<tenhalf::Tenhalf>(
            [r#"{"cap_wins": false, "chairs": 1}"#]
        ) => "a free roll";
        "tenhalf", a_last_draw_in_turn: check_chairs::<tenhalf::Tenhalf>([UNDRAWN]) => "a chair is favoured";
    }
}
