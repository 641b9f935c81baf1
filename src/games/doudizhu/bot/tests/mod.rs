mod guessing;
mod points;

use super::super::{Auction, Cards, Event, Kickers, Play, PlayKind, Variant, sort_cards};
use super::super::{Doudizhu, Rules};
use super::*;
use crate::cards::{Card, DECK_54};
use crate::game::{Game, Step};
use crate::{Chair, Viewer};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];
const THINKERS: [Level; 2] = [Level::Normal, Level::Hard];

fn ranks(text: &str) -> Ranks {
    text.parse().unwrap()
}

/// The view of `seat`, with chair 0 the landlord and all other cards played. `last` is the play to
/// beat and its seat.
fn view_of(hands: [&str; 3], seat: usize, last: Option<(usize, &str)>) -> View {
    let mut rest = DECK_54.to_vec();
    let hands = hands.map(|text| {
        let hand = ranks(text).pick_from(&rest);
        rest.retain(|card| !hand.contains(card));
        hand
    });
    let mut view = View {
        seat: Some(Chair::new(seat)),
        turn: Some(Chair::new(seat)),
        phase: Phase::Playing,
        landlord: Some(Chair::new(0)),
        hand: hands[seat],
        counts: hands.map(|hand| hand.len() as u8),
        to_beat: last.map(|(_, text)| Kickers::Standard.classify(ranks(text)).unwrap()),
        last_player: last.map(|(seat, _)| Chair::new(seat)),
        multiplier: 1,
        ..View::default()
    };
    for (chair, dealt) in [20, 17, 17].into_iter().enumerate() {
        view.played[chair] = rest.drain(..dealt - hands[chair].len()).collect();
    }
    view
}

/// The ranks played, or `-` for a pass.
fn reply(view: &View, level: Level) -> String {
    match search(view, Bot::repeatable(level)).finish() {
        Action::Play { cards } => Ranks::from_cards(&cards).to_string(),
        _ => "-".into(),
    }
}

#[track_caller]
fn assert_reply(levels: &[Level], view: View, expected: &str) {
    for &level in levels {
        assert_eq!(reply(&view, level), expected, "{level:?}");
    }
}

fn dealt(seat: usize, variant: Variant, cards: &[Card]) -> View {
    let mut hand: Cards = cards.iter().copied().collect();
    sort_cards(&mut hand);
    let (mut view, seat) = (View { variant, ..View::default() }, Chair::new(seat));
    view.apply(&Event::Dealt { first_bidder: seat, seat: Some(seat), hand }).unwrap();
    view
}

/// Plays on from the views of the three chairs, checks each move, and gives chair 0's last view.
fn play_out(mut views: [View; 3], mut choose: impl FnMut(&View) -> Action) -> View {
    while let Some(chair) = views[0].turn {
        let (view, action) = (&views[chair], choose(&views[chair]));
        let hand = crate::games::doudizhu::CardSet::of(&view.hand);
        let event = match (action, view.check(chair, hand, &action).unwrap()) {
            (Action::Play { cards }, Some((_, play))) => view.played_event(chair, cards, play),
            _ => view.passed_event(chair),
        };
        views.iter_mut().for_each(|view| view.apply(&event).unwrap());
    }
    views[0]
}

/// Plays a deal without an auction, and says whether the landlord won.
fn landlord_wins(seed: u64, kickers: Kickers, choose: impl FnMut(&View) -> Action) -> bool {
    let mut deck = DECK_54;
    deck.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let variant = Variant { kickers, ..Variant::default() };
    let mut views = [0, 1, 2].map(|seat| dealt(seat, variant, &deck[17 * seat..][..17]));
    let landlord = Chair::new(seed as usize % 3);
    let event = Event::Landlord { chair: landlord, bid: 1, bottom: [deck[51], deck[52], deck[53]] };
    views.iter_mut().for_each(|view| view.apply(&event).unwrap());
    play_out(views, choose).counts[landlord] == 0
}

/// How many rounds `level` wins against `other`, with each deal played from both sides.
fn wins(level: Level, other: Level, deals: u64) -> usize {
    let rounds = (0..deals).flat_map(|seed| [(seed, true), (seed, false)]);
    let is_won = |&(seed, as_landlord): &(u64, bool)| {
        let choose = |view: &View| {
            let is_ours = (view.seat == view.landlord) == as_landlord;
            view.bot(if is_ours { level } else { other }).finish()
        };
        landlord_wins(seed, Kickers::Standard, choose) == as_landlord
    };
    rounds.filter(is_won).count()
}

#[test]
fn takes_a_win() {
    assert_reply(&LEVELS, view_of(["33344456", "789", "TJQ"], 0, None), "33344456");
    assert_reply(&LEVELS, view_of(["345", "789", "KK"], 2, Some((1, "QQ"))), "KK");
    assert_reply(&LEVELS, view_of(["345", "8888", "TJQ"], 1, Some((0, "22"))), "8888");
}

#[test]
fn cashes_its_winner_before_its_last_loser() {
    assert_reply(&THINKERS, view_of(["3AA", "K", "QQ5"], 0, None), "AA");
    assert_reply(&THINKERS, view_of(["AA", "38888", "456"], 1, Some((0, "22"))), "8888");
}

#[test]
fn keeps_a_bomb_whole() {
    let hands = ["34567TJQKKAA22", "334456677TTTJQQ", "3455699992BR"];
    assert_reply(&[Level::Easy, Level::Normal], view_of(hands, 2, Some((0, "88"))), "-");
}

#[test]
fn does_not_break_its_straight_to_lead_its_lowest_card() {
    let view = view_of(["34567JK2", "3889TTQQA", "4599JKA2B"], 0, None);
    assert!(["34567", "J", "K"].contains(&reply(&view, Level::Normal).as_str()));
}

#[test]
fn leaves_the_partners_winning_play() {
    assert_reply(&LEVELS, view_of(["3578J", "4692", "Q"], 1, Some((2, "A"))), "-");
    assert_reply(&LEVELS, view_of(["3578J", "Q", "469AA"], 2, Some((1, "KK"))), "-");
}

#[test]
fn feeds_a_partner_with_one_card() {
    assert_reply(&THINKERS, view_of(["99AA2", "3355K", "T"], 1, None), "3");
}

#[test]
fn leads_no_single_into_a_landlord_with_one_card() {
    assert_reply(&THINKERS, view_of(["K", "QQ", "3799"], 2, None), "99");
}

#[test]
fn blocks_a_landlord_with_one_card() {
    assert_reply(&THINKERS, view_of(["K", "468", "557A"], 2, Some((1, "3"))), "A");
}

#[test]
fn bids_strong_hands_and_not_weak_ones() {
    for auction in [Auction::Bid, Auction::Claim, Auction::Grab] {
        for level in LEVELS {
            let says = |text| {
                let variant = Variant { auction, ..Variant::default() };
                dealt(0, variant, &ranks(text).pick_from(&DECK_54)).bot(level).finish()
            };
            let bid = if auction == Auction::Bid { 3 } else { 1 };
            assert_eq!(says("3456789KKKAA222BR"), Action::Bid { bid });
            assert_eq!(says("334556889TTQQKKA4"), Action::Decline);
        }
    }
}

#[test]
fn is_legal_and_repeatable_with_any_kickers_and_missed_history() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for seed in 0..150 {
        let kickers = [Kickers::Standard, Kickers::Classic, Kickers::Rongyao][seed as usize / 50];
        landlord_wins(seed, kickers, |view| {
            let mut view = *view;
            if seed % 2 == 0 {
                view.played.iter_mut().for_each(|cards| cards.truncate(cards.len() / 2));
            }
            let level = if rng.random_ratio(1, 300) {
                Level::Hard
            } else {
                LEVELS[rng.random_range(0..2u32) as usize]
            };
            let action = view.bot(level).finish();
            assert_eq!(view.bot(level).finish(), action);
            action
        });
    }
}

#[test]
fn moves_from_a_view_that_no_round_could_give() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..200 {
        let mut view =
            view_of(["34455TTT", "6789J222", "QQKKAABR"], rng.random_range(0..3u32) as usize, None);
        let kinds = [PlayKind::Single, PlayKind::PlaneSingles, PlayKind::Bomb, PlayKind::Rocket];
        let [length, rank] = [(); 2].map(|()| *[0, 1, 1, 14, 255].choose(&mut rng).unwrap());
        let play = Play { kind: *kinds.choose(&mut rng).unwrap(), length, rank };
        view.to_beat = rng.random_ratio(3, 4).then_some(play);
        view.last_player = Some(Chair::new(rng.random_range(0..3u32) as usize));
        view.counts = [(); 3].map(|()| rng.random_range(0..=20));
        view.bottom = [(); 3].map(|()| *DECK_54.choose(&mut rng).unwrap());
        for level in LEVELS {
            assert!(view.allows(&view.bot(level).finish()), "{level:?} {view:?}");
        }
    }
}

#[test]
fn redealing_the_hidden_cards_changes_no_move() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for turn in 0..6 {
        let mut deck = DECK_54;
        deck.shuffle(&mut rng);
        // The landlord has the first 20 cards, and takes the first three from the bottom.
        let moves = |deck: &[Card; 54], seat: usize| {
            let hands = [&deck[..20], &deck[20..37], &deck[37..]].map(|cards| {
                let mut hand: Cards = cards.iter().copied().collect();
                sort_cards(&mut hand);
                hand
            });
            let bottom = [deck[0], deck[1], deck[2]];
            let mut round =
                Doudizhu::after_auction(&Rules::default(), hands, Chair::new(0), 1, bottom);
            let lead = Action::Play { cards: deck[..1].iter().copied().collect() };
            for (chair, action) in [lead, Action::Pass].iter().enumerate().take(seat) {
                Step::unobserved(|step| round.play(Chair::new(chair), action, step)).unwrap();
            }
            LEVELS.map(|level| round.view(Viewer::Seat(Chair::new(seat))).bot(level).finish())
        };
        let seat = turn % 3;
        let own = [0..20, 20..37, 37..54][seat].clone();
        let hidden: Vec<_> = (3..54).filter(|place| !own.contains(place)).collect();
        let mut redealt = deck;
        for &place in &hidden {
            redealt.swap(place, *hidden.choose(&mut rng).unwrap());
        }
        assert_ne!(redealt, deck);
        assert_eq!(moves(&redealt, seat), moves(&deck, seat));
    }
}

#[test]
fn normal_beats_easy() {
    let won = wins(Level::Normal, Level::Easy, 200);
    assert!(won > 300, "{won} of 400");
}

#[test]
fn a_stand_in_bombs_only_for_a_sure_win() {
    let stand_in = |view: &View, level| match view.autoplay(level).finish() {
        Action::Play { cards } => Ranks::from_cards(&cards).to_string(),
        _ => "-".into(),
    };
    for (hands, expected) in [
        (["5555", "34", "6666"], "5555"),
        (["35555", "4", "678"], "5555"),
        (["355552", "4", "678"], "5555"),
        (["35555", "4", "6666"], "-"),
        (["35555", "4", "BR"], "-"),
        (["35555", "B", "R"], "5555"),
        (["345555", "6", "789"], "-"),
    ] {
        let view = view_of(hands, 0, Some((1, "22")));
        for level in LEVELS {
            assert_eq!(stand_in(&view, level), expected, "{hands:?} {level:?}");
        }
    }
    let only_bombs = view_of(["33334444", "5555", "6"], 0, None);
    for lead in LEVELS.map(|level| stand_in(&only_bombs, level)) {
        assert!(!Kickers::Standard.classify(ranks(&lead)).unwrap().is_bomb(), "{lead}");
    }

    let mut view = view_of(["35555", "4", "6666"], 0, Some((1, "22")));
    view.variant.max_multiplier = 1;
    assert_eq!(stand_in(&view, Level::Easy), "5555", "at the cap a bomb raises nothing");
}

#[test]
fn a_stand_in_that_bombs_wins_whatever_the_others_do() {
    let (mut bombed, mut held_back) = (0, 0);
    for seed in 0..1500 {
        let (absent, rng) = (Chair::new(seed as usize % 3), &mut ChaCha8Rng::seed_from_u64(seed));
        let level = if seed % 100 == 0 { Level::Hard } else { LEVELS[seed as usize % 2] };
        let kickers = [Kickers::Standard, Kickers::Classic][seed as usize / 6 % 2];
        let is_bomb = |action: &Action| match action {
            Action::Play { cards } => {
                kickers.classify(Ranks::from_cards(cards)).is_some_and(Play::is_bomb)
            }
            _ => false,
        };
        let (mut has_bombed, mut is_landlord) = (false, false);
        let landlord_won = landlord_wins(seed, kickers, |view| {
            let bot = Bot { secret: Some(rng.random()), ..Bot::repeatable(level) };
            if view.seat != Some(absent) {
                let mut moves = Vec::new();
                view.legal_moves(&mut moves);
                let sound = view.bot(Level::Normal).finish();
                return if rng.random_ratio(1, 5) { *moves.choose(rng).unwrap() } else { sound };
            }
            let action = view.search(bot.standing_in()).finish();
            held_back += u32::from(!is_bomb(&action) && is_bomb(&view.search(bot).finish()));
            (has_bombed, is_landlord) =
                (has_bombed || is_bomb(&action), view.landlord == view.seat);
            action
        });
        assert!(!has_bombed || landlord_won == is_landlord, "seed {seed}");
        bombed += u32::from(has_bombed);
    }
    assert!(bombed > 50 && held_back > 50, "{bombed} bombed, {held_back} held back");
}
