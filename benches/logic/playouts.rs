//! Games in which every move is drawn evenly from the legal ones.

use tablesink::cards::{Card, DECK_54};
use tablesink::games::doudizhu::{Kickers, Play, Ranks};
use tablesink::games::gomoku::{Board, Colour, Point, Rule};

/// A linear congruential generator, so that drawing costs next to nothing.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    fn take<T>(&mut self, items: &mut Vec<T>) -> T {
        items.swap_remove(self.below(items.len()))
    }
}

/// What a seat faced in 斗地主, and what it did. A pass is no cards.
pub struct Turn {
    pub hand: Ranks,
    pub to_beat: Option<Play>,
    pub played: Ranks,
}

/// The landlord's hand, then the peasants'.
pub fn deal(random: &mut Random) -> [Vec<Card>; 3] {
    let mut deck = DECK_54.to_vec();
    [20, 17, 17].map(|count| (0..count).map(|_| random.take(&mut deck)).collect())
}

/// Replaces `plays` with the legal ones.
#[inline]
pub fn list(hand: Ranks, to_beat: Option<Play>, plays: &mut Vec<(Ranks, Play)>) {
    plays.clear();
    Kickers::Standard.for_each_play(hand, to_beat, |cards, play| plays.push((cards, play)));
}

/// Plays 斗地主 from the landlord's lead, and returns the seat that went out. `plays` is scratch.
pub fn doudizhu(
    mut hands: [Ranks; 3],
    random: &mut Random,
    plays: &mut Vec<(Ranks, Play)>,
    mut watch: impl FnMut(Turn),
) -> usize {
    let (mut seat, mut last_player, mut last_play) = (0, 0, None);
    loop {
        let (hand, to_beat) = (hands[seat], last_play.filter(|_| seat != last_player));
        list(hand, to_beat, plays);
        // The place after the last play is the pass.
        let choice = plays.get(random.below(plays.len() + usize::from(to_beat.is_some())));
        watch(Turn { hand, to_beat, played: choice.map_or(Ranks::default(), |choice| choice.0) });
        if let Some(&(cards, play)) = choice {
            if cards == hand {
                return seat;
            }
            (hands[seat], last_player, last_play) = (hand - cards, seat, Some(play));
        }
        seat = (seat + 1) % hands.len();
    }
}

/// Plays freestyle 五子棋 from the empty board, and returns the number of stones.
pub fn gomoku(mut empty: Vec<Point>, random: &mut Random) -> usize {
    let (mut board, points) = (Board::default(), empty.len());
    for stone in 0..points {
        let (point, colour) = (random.take(&mut empty), Colour::of_stone(stone));
        if board.wins(point, colour, Rule::Freestyle) {
            return stone + 1;
        }
        board.toggle(point, colour);
    }
    points
}
