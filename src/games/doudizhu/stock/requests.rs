//! What stock clients send. Only the autoplay flag differs between them.

use super::Dialect;
use super::fields::{Fields, Layout};
use crate::cards::Card;
use crate::codec::{Reader, unknown_sub};
use crate::game::wire::{Packets, Request};
use crate::games::doudizhu::{Action, BID_PASS, Cards, MAX_CARDS};
use crate::{Chair, Error, Result};

const SUB_BID: u16 = 1;
const SUB_PLAY: u16 = 2;
const SUB_PASS: u16 = 3;
const SUB_AUTOPLAY: u16 = 4;

pub(super) struct AutoplayRequest {
    pub(super) chair: u16,
    /// Anything but 0 is on.
    pub(super) on: u8,
}

impl<D: Dialect> Layout<D> for AutoplayRequest {
    fn lay(&mut self, fields: &mut impl Fields) {
        D::autoplay_request(self, fields);
    }
}

pub(super) fn read<D: Dialect>(chair: Chair, sub: u16, data: &[u8]) -> Result<Request<Action>> {
    Ok(Request::Move(match sub {
        SUB_BID => match Reader::exactly(data, 1, "a bid")?.take()? {
            BID_PASS => Action::Decline,
            bid => Action::Bid { bid },
        },
        SUB_PLAY => read_play(data)?,
        SUB_PASS => Reader::exactly(data, 0, "a pass").map(|_| Action::Pass)?,
        SUB_AUTOPLAY => return read_autoplay::<D>(chair, data).map(Request::Autoplay),
        _ => return Err(unknown_sub(sub)),
    }))
}

#[inline(always)]
fn read_play(data: &[u8]) -> Result<Action> {
    let (&count, cards) =
        data.split_first().ok_or_else(|| Error::malformed("a play has no count of cards"))?;
    match (usize::from(count), cards.len()) {
        (count, _) if count > MAX_CARDS => {
            Err(Error::malformed(format!("a count of {count} is over the limit of {MAX_CARDS}")))
        }
        (count, found) if count != found => {
            Err(Error::malformed(format!("a play counts {count} cards, but has {found}")))
        }
        (count, _) => {
            let slots = std::array::from_fn(|index| Card(cards.get(index).copied().unwrap_or(0)));
            Ok(Action::Play { cards: Cards::from_array_len(slots, count) })
        }
    }
}

fn read_autoplay<D: Dialect>(chair: Chair, data: &[u8]) -> Result<bool> {
    let mut request = AutoplayRequest { chair: chair.into(), on: 0 };
    Layout::<D>::read(&mut request, data, "an autoplay flag")?;
    match request.chair {
        named if named == u16::from(chair) => Ok(request.on != 0),
        named => {
            Err(Error::malformed(format!("chair {chair} cannot set the autoplay of chair {named}")))
        }
    }
}

pub(super) fn write<D: Dialect>(
    chair: Chair,
    request: &Request<Action>,
    out: &mut Packets,
) -> Result<()> {
    match *request {
        Request::Move(Action::Bid { bid }) => _ = out.message(SUB_BID, 1).put(&bid),
        Request::Move(Action::Decline) => _ = out.message(SUB_BID, 1).put(&BID_PASS),
        Request::Move(Action::Pass) => _ = out.message(SUB_PASS, 0),
        Request::Move(Action::Play { ref cards }) => {
            let mut writer = out.message(SUB_PLAY, 1 + cards.len());
            cards.iter().fold(writer.put(&(cards.len() as u8)), |writer, card| writer.put(card));
        }
        Request::Autoplay(on) => {
            let mut request = AutoplayRequest { chair: chair.into(), on: on.into() };
            let size = Layout::<D>::size(&mut request);
            Layout::<D>::lay(&mut request, &mut out.message(SUB_AUTOPLAY, size));
        }
        Request::Entropy { .. } => return Err(Error::refused("a stock wire carries no entropy")),
    }
    Ok(())
}
