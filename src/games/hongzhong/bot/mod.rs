//! The bot. It reads one seat's view and uses whole numbers only, so that a view, a level and a
//! secret give the same move on every machine. Every level takes a win.

mod beginner;
mod counting;
mod lookahead;

use super::{Action, KINDS, View, WILD};
use crate::cards::{Tile, TileSet};
use crate::game::{Bot, Level, Search, View as _};
use crate::majiang::{COPIES, Hand};
use lookahead::Lookahead;

pub(super) fn search(view: &View, bot: Bot) -> Search<Action> {
    let sight = match Sight::of(view, bot) {
        Some(sight) if !view.offer.win => sight,
        _ => {
            let action = if view.offer.win { Action::Win } else { view.timeout_move() };
            return Search::at_once(move || action);
        }
    };
    match bot.level {
        Level::Easy => Search::at_once(move || beginner::choose(&sight)),
        Level::Normal => Search::at_once(move || counting::choose(&sight)),
        Level::Hard => {
            let mut lookahead = Lookahead::new(sight);
            Search::in_slices(move || lookahead.think())
        }
    }
}

/// What a bot weighs.
#[derive(Clone, Copy)]
struct Sight {
    bot: Bot,
    hand: Hand,
    /// The discard that it may claim; none in its own turn.
    open: Option<Tile>,
    may_pung: bool,
    kongs: TileSet,
    unseen: [u8; 256],
    rivals: u32,
}

impl Sight {
    /// None if the seat has no choice to make.
    fn of(view: &View, bot: Bot) -> Option<Self> {
        let (seat, own) = (view.seat.filter(|_| view.is_due())?, view.own());
        let open = (!view.is_own_turn()).then_some(view.open);
        // An added kong can be robbed, which would raise what an absent player has at stake.
        let is_safe = |&tile: &Tile| !bot.is_stand_in || own.hand.count(tile) == COPIES;
        let kongs = match open {
            _ if !own.offer.kong => TileSet::EMPTY,
            Some(tile) => TileSet::EMPTY.with(tile),
            None => view.kongs(seat, &own).filter(is_safe).collect(),
        };
        spare_tiles(own.hand).next()?;
        Some(Self {
            bot,
            hand: own.hand,
            open,
            may_pung: own.offer.pung,
            kongs,
            unseen: view.unseen(),
            rivals: view.players.without(seat).len() as u32,
        })
    }

    fn unseen(&self, tile: Tile) -> u32 {
        self.unseen[usize::from(tile.0)].into()
    }

    fn count_unseen(&self, kinds: TileSet) -> u32 {
        kinds.iter().map(|tile| self.unseen(tile)).sum()
    }

    fn all_unseen(&self) -> u32 {
        self.count_unseen(KINDS)
    }

    fn whim(&self, tile: Tile, reach: u16) -> i32 {
        self.bot.whim(tile.0.into(), reach)
    }
}

/// The kinds that a bot would discard.
fn spare_tiles(hand: Hand) -> impl Iterator<Item = Tile> {
    hand.kinds().filter(|&tile| tile != WILD)
}
