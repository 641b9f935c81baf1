use super::*;
use crate::cards::{Tile, TileSet};
use crate::game::Step;
use crate::{Chair, ChairSet};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const WILD: Tile = Tile::RED_DRAGON;

fn hand(hex: &str) -> Hand {
    Hand::of(&Tile::parse_hex(hex).unwrap()).unwrap()
}

/// Tries every pair and set that could hold the lowest tile, with a wild in any of their places.
fn plain_search(tiles: &[Tile], wilds: usize, has_pair: bool) -> bool {
    let Some((&lowest, rest)) = tiles.split_first() else {
        return wilds % 3 == if has_pair { 0 } else { 2 };
    };
    let near = |by: i8| Tile(lowest.0.wrapping_add_signed(by));
    let runs = [[1, 2], [-1, 1], [-2, -1]].map(|others| others.map(near).to_vec());
    let is_run = |run: &Vec<Tile>| run.iter().chain([&lowest]).all(|it| it.number().is_some());
    let alike = [vec![lowest; 2]].into_iter().chain((!has_pair).then(|| vec![lowest]));
    runs.into_iter().filter(is_run).chain(alike).any(|others| {
        (0..1u32 << others.len()).filter(|it| it.count_ones() as usize <= wilds).any(|faked| {
            let mut rest = rest.to_vec();
            let mut real = others.iter().enumerate().filter(|(nth, _)| faked >> nth & 1 == 0);
            real.all(|(_, tile)| {
                rest.iter().position(|it| it == tile).map(|at| rest.remove(at)).is_some()
            }) && plain_search(
                &rest,
                wilds - faked.count_ones() as usize,
                has_pair || others.len() == 1,
            )
        })
    })
}

fn plainly_wins(hand: Hand, wild: Option<Tile>) -> bool {
    let (wilds, tiles): (Vec<Tile>, _) = hand.iter().partition(|&tile| Some(tile) == wild);
    plain_search(&tiles, wilds.len(), false)
}

/// Sets and a pair from a few kinds or from all, with some tiles then replaced.
fn near_win(rng: &mut ChaCha8Rng, wild: Option<Tile>) -> Hand {
    let all: Vec<Tile> = TileSet::ALL.iter().collect();
    loop {
        let kinds = &all[[0..5, 0..9, 5..14, 22..34, 0..34].choose(rng).unwrap().clone()];
        let mut tiles = vec![*kinds.choose(rng).unwrap(); 2];
        for _ in 0..rng.random_range(0..=6).min(4) {
            let (first, step) = (*kinds.choose(rng).unwrap(), rng.random_range(0..=1));
            tiles.extend([0, 1, 2].map(|nth| Tile(first.0 + nth * step)));
        }
        let (wilds, strays) = (rng.random_range(0..=4), rng.random_range(0..=4));
        for nth in 0..wilds + strays {
            let at = rng.random_range(0..tiles.len());
            tiles[at] = wild.filter(|_| nth >= strays).unwrap_or(*kinds.choose(rng).unwrap());
        }
        if let Ok(hand) = Hand::of(&tiles) {
            return hand;
        }
    }
}

fn hands(count: usize) -> impl Iterator<Item = (Hand, Option<Tile>)> {
    let mut rng = ChaCha8Rng::seed_from_u64(17);
    let wilds = [Some(WILD), Some(WILD), Some(Tile(0x03)), None].into_iter().cycle();
    wilds.take(count).map(move |wild| (near_win(&mut rng, wild), wild))
}

#[test]
fn the_win_test_agrees_with_a_plain_search() {
    let mut answers = [[0; 2]; 5];
    for (hand, wild) in hands(12_000) {
        let wins = plainly_wins(hand, wild);
        assert_eq!(hand.wins(wild), wins, "{hand:?} with {wild:?} wild");
        answers[usize::from(wild.map_or(0, |it| hand.count(it)))][usize::from(wins)] += 1;
    }
    assert!(answers.as_flattened().iter().all(|&count| count >= 10), "{answers:?}");
}

#[test]
fn waits_and_waiting_discards_are_what_the_win_test_gives() {
    for (hand, wild) in hands(1000) {
        let waits_of = |hand: Hand| -> TileSet {
            let wins = |&tile: &Tile| hand.has_room_for(tile) && hand.with(tile).wins(wild);
            TileSet::ALL.iter().filter(wins).collect()
        };
        let all = hand.kinds().map(|tile| (tile, waits_of(hand.without(tile, 1))));
        let expected: Vec<_> = all.filter(|(_, waits)| !waits.is_empty()).collect();
        let found: Vec<_> = hand.waiting_discards(TileSet::ALL, wild).collect();
        assert_eq!(found, expected, "{hand:?} with {wild:?} wild");
    }
}

#[test]
fn a_distance_is_the_fewest_tiles_to_exchange_for_a_win() {
    /// Whether the hand wins once this many of its tiles have become wilds.
    fn wins_after(tiles: &[Tile], wilds: usize, exchanges: u32) -> bool {
        let without = |at: usize| [&tiles[..at], &tiles[at + 1..]].concat();
        match exchanges {
            0 => plain_search(tiles, wilds, false),
            _ => (0..tiles.len()).any(|at| wins_after(&without(at), wilds + 1, exchanges - 1)),
        }
    }
    for (hand, wild) in hands(300) {
        let (wilds, tiles): (Vec<Tile>, _) = hand.iter().partition(|&tile| Some(tile) == wild);
        let fewest = (0..3).find(|&exchanges| wins_after(&tiles, wilds.len(), exchanges));
        assert_eq!(Gauge::new(wild).distance(hand).min(3), fewest.unwrap_or(3), "{hand:?}");
    }
}

#[test]
fn improvements_are_the_tiles_that_lessen_the_distance() {
    for (hand, wild) in hands(1000) {
        let (hand, gauge) = (hand.without(hand.iter().last().unwrap(), 1), &mut Gauge::new(wild));
        let distance = gauge.distance(hand);
        let open = TileSet::ALL.iter().filter(|&tile| hand.has_room_for(tile));
        let nearer: TileSet = open.filter(|&it| gauge.distance(hand.with(it)) < distance).collect();
        assert_eq!(gauge.improvements(hand, TileSet::ALL), nearer, "{hand:?} with {wild:?} wild");
    }
}

#[test]
fn hands_that_other_engines_misjudge() {
    for (tiles, wins) in [
        ("09 09 13 14 15 18 18 21 21 25 26 27 28 29", false),
        ("06 06 06 14 14 14 17 18 19 24 25 26 29 29", true),
        ("06 06 06 14 14 14 17 18 19 24 25 26 29 35", true),
        ("02 02 02 02 03 04 14 14 14 19 19 25 25 25", true),
        // Runs stay within a suit, and honours make none.
        ("08 09 11 22 22", false),
        ("31 32 33 22 22", false),
        ("01 01 03 03 05 05 07 07 11 11 13 13 29 29", false),
        ("01 01 01", false),
    ] {
        assert_eq!(hand(tiles).wins(Some(WILD)), wins, "{tiles}");
    }
}

#[test]
fn seven_pairs_take_a_wild_for_each_single() {
    let pairs = |rest: &str| hand(&format!("01 01 01 01 05 05 07 07 11 11 {rest}"));
    assert!(pairs("13 13 29 29").is_seven_pairs(None));
    assert!(pairs("13 29 35 35").is_seven_pairs(Some(WILD)));
    assert!(!pairs("13 29 35 35").is_seven_pairs(None));
    assert!(!pairs("13 13").is_seven_pairs(None));
}

#[test]
fn a_hand_holds_only_tiles_and_four_of_each() {
    assert_eq!(Hand::of(&[Tile(9); 5]), Err(Tile(9)));
    let full = Hand::of(&TileSet::ALL.iter().flat_map(|it| [it; 4]).collect::<Vec<_>>()).unwrap();
    assert_eq!((full.len(), full.fours().collect()), (136, TileSet::ALL));
    for byte in (0..=255).map(Tile).filter(|it| !it.is_valid()) {
        assert_eq!(
            (Hand::of(&[byte]), full.count(byte), full.without(byte, 1)),
            (Err(byte), 0, full)
        );
    }
}

#[test]
fn a_chow_stays_within_its_suit() {
    let runs = |byte| {
        hand("01 02 04 05 08 09 11 12 31 32").runs_with(Tile(byte)).iter().collect::<Vec<_>>()
    };
    assert_eq!(runs(0x03), [1, 2, 3].map(Tile));
    assert_eq!((runs(0x07), runs(0x09), runs(0x33)), (vec![Tile(7)], vec![], vec![]));
}

#[test]
fn the_walls_two_ends_give_each_tile_once() {
    let mut wall = Step::<()>::unobserved(|step| Wall::shuffled(TileSet::NUMBERS, step));
    let mut tiles: Vec<Tile> = (0..8).filter_map(|_| wall.draw_from_far_end()).collect();
    assert_eq!(wall.left(), 0..100);
    tiles.extend(std::iter::from_fn(|| wall.draw()));
    assert_eq!((tiles.len(), wall.draw_from_far_end()), (108, None));
    assert_eq!(Hand::of(&tiles).unwrap().fours().collect::<TileSet>(), TileSet::NUMBERS);
}

#[test]
fn a_claim_waits_only_for_stronger_ones() {
    let [chower, punger, winner, other_winner] = [0, 1, 2, 3].map(Chair::new);
    let mut claims = Claims::default();
    let offers = [Claim::Chow, Claim::Pung, Claim::Win, Claim::Win];
    ChairSet::first(4).iter().zip(offers).for_each(|(chair, claim)| claims.offer(chair, claim));
    assert_eq!(claims.answer(punger, Some(Claim::Kong)).unwrap_err().code(), "not_offered");
    claims.answer(punger, Some(Claim::Pung)).unwrap();
    assert_eq!(claims.awaited(), ChairSet::first(4) - ChairSet::first(2));
    assert!(
        claims.answer(chower, Some(Claim::Chow)).is_err() && claims.answer(punger, None).is_err()
    );

    let mut passed = claims;
    [winner, other_winner].into_iter().for_each(|chair| passed.answer(chair, None).unwrap());
    assert_eq!(
        (passed.awaited(), passed.strongest()),
        (ChairSet::EMPTY, Some((punger, Claim::Pung)))
    );
    claims.answer(other_winner, Some(Claim::Win)).unwrap();
    assert_eq!(
        (claims.awaited(), claims.strongest()),
        (ChairSet::EMPTY, Some((other_winner, Claim::Win)))
    );
}
