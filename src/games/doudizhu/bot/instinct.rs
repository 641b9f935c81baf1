//! How good each move looks from one seat, at a glance. It is the `normal` level, and plays every
//! seat in the trials of `hard`.

use super::super::{DEALT_CARDS, Kickers, Ranks, SEATS};
use super::features::Features;
use super::forecast::{Headroom, Prospect};
use super::position::{Group, Move, Sight, Trick};
use super::split::{Splitter, bombs_in};
use crate::cards::DECK_54;
use crate::games::net::Net;

pub(super) const WIDTH: usize = 128;
/// One for each situation of the trick, and then one for the auction.
pub(super) const HEADS: usize = AUCTION_HEAD + 1;
pub(super) const AUCTION_HEAD: usize = SEATS * SEATS;
pub(super) const FILE: &[u8] = include_bytes!("weights/instinct.bin");
pub(super) const INSTINCT: Instinct = Instinct(Net::new(FILE, HEADS));

/// How many choices of kickers are weighed for one play.
const KICKER_CHOICES: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub chosen: Move,
    /// In stakes. Only the differences between a seat's choices mean anything.
    pub appeal: f32,
}

pub(super) fn best(choices: &[Choice]) -> Move {
    let best = choices.iter().max_by(|one, other| one.appeal.total_cmp(&other.appeal));
    best.map_or(Move::Pass, |choice| choice.chosen)
}

/// Each move, but of the plays that differ only in kickers, those that leave the best hands.
pub(super) fn list_choices(sight: &Sight, splitter: &mut Splitter, choices: &mut Vec<Choice>) {
    choices.clear();
    let holds_bomb = bombs_in(sight.hand) > 0;
    if let Some(last) = sight.trick.going_out(sight.hand).filter(|it| it.is_bomb() || !holds_bomb) {
        return choices.push(Choice { chosen: Move::Play(last), appeal: 0.0 });
    }
    let mut alike: Option<(Group, usize)> = None;
    sight.trick.for_each_play(sight.hand, |group| {
        let has_kickers = group.ranks.len() > usize::from(group.width() * group.play.length);
        let worth = if has_kickers { splitter.worth(sight.hand - group.ranks) } else { 0 };
        alike = alike.filter(|(first, _)| first.play == group.play);
        let (_, start) = *alike.get_or_insert((group, choices.len()));
        let place = choices[start..].partition_point(|it| it.appeal >= worth.into());
        choices.insert(start + place, Choice { chosen: Move::Play(group), appeal: worth.into() });
        choices.truncate(start + KICKER_CHOICES);
    });
    choices.extend(sight.trick.to_beat.map(|_| Choice { chosen: Move::Pass, appeal: 0.0 }));
}

/// The features of 17 cards in the auction.
pub(super) fn features_as_dealt(hand: Ranks, splitter: &mut Splitter) -> Features {
    let (trick, unseen) = (Trick::opening(Kickers::Standard), Ranks::from_cards(&DECK_54) - hand);
    let sight = Sight { trick, hand, unseen, counts: [DEALT_CARDS; SEATS] };
    let (mut features, split) = (Features::of_sight(&sight), splitter.split(hand));
    features.add_move(&sight, Move::Pass, &split, &split);
    features
}

#[derive(Clone, Copy)]
pub(super) struct Instinct<'a>(pub Net<'a, WIDTH>);

impl Instinct<'_> {
    /// Gives each choice its appeal.
    pub fn weigh(
        &self,
        sight: &Sight,
        headroom: Headroom,
        splitter: &mut Splitter,
        choices: &mut [Choice],
    ) {
        if let [only] = choices {
            only.appeal = 0.0;
            return;
        }
        let (shared, before) = (Features::of_sight(sight), splitter.split(sight.hand));
        let (sum, mut own) = (self.0.add(&[0; WIDTH], &shared.rows), Features::default());
        for Choice { chosen, appeal } in choices {
            own.restart_after(&shared);
            own.add_move(sight, *chosen, &before, &splitter.split(sight.hand - chosen.ranks()));
            let sum = self.0.add(&sum, &own.rows);
            let [stakes, wins, _] = self.0.answer(sight.trick.situation(), &sum);
            *appeal = headroom.appeal(Prospect { stakes, wins });
        }
    }

    /// The stakes that 17 cards can expect from each peasant, as a landlord drawn by lot.
    pub fn strength(&self, hand: Ranks, splitter: &mut Splitter) -> f32 {
        let sum = self.0.add(&[0; WIDTH], &features_as_dealt(hand, splitter).rows);
        self.0.answer(AUCTION_HEAD, &sum)[0]
    }
}
