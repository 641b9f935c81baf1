//! The bytes of what a client sends.

use crate::codec::{Reader, unknown_sub};
use crate::game::wire::{Packets, Request};
use crate::games::gomoku::Action;
use crate::{Error, Result};

const STONE: u16 = 1;
const ASK_UNDO: u16 = 2;
const ANSWER_UNDO: u16 = 3;
const OFFER_DRAW: u16 = 4;
const ANSWER_DRAW: u16 = 5;
const RESIGN: u16 = 6;
const SWAP: u16 = 7;

pub(super) fn read(sub: u16, data: &[u8]) -> Result<Action> {
    let sized = |size: usize| Reader::exactly(data, size, "this request");
    let agrees = || sized(1)?.take().map(|byte: u8| byte != 0);
    match sub {
        STONE => Ok(Action::Place { point: sized(2)?.take()? }),
        ANSWER_UNDO => Ok(Action::AnswerUndo { agree: agrees()? }),
        ANSWER_DRAW => Ok(Action::AnswerDraw { agree: agrees()? }),
        ASK_UNDO => sized(0).and(Ok(Action::AskUndo)),
        OFFER_DRAW => sized(0).and(Ok(Action::OfferDraw)),
        RESIGN => sized(0).and(Ok(Action::Resign)),
        SWAP => sized(0).and(Ok(Action::Swap)),
        _ => Err(unknown_sub(sub)),
    }
}

pub(super) fn write(request: &Request<Action>, out: &mut Packets) -> Result<()> {
    let Request::Move(action) = request else {
        return Err(Error::refused("the classic wire has no autoplay, and carries no entropy"));
    };
    match action {
        Action::Place { point } => _ = out.message(STONE, 2).put(point),
        Action::AnswerUndo { agree } => _ = out.message(ANSWER_UNDO, 1).put(agree),
        Action::AnswerDraw { agree } => _ = out.message(ANSWER_DRAW, 1).put(agree),
        Action::AskUndo => _ = out.message(ASK_UNDO, 0),
        Action::OfferDraw => _ = out.message(OFFER_DRAW, 0),
        Action::Resign => _ = out.message(RESIGN, 0),
        Action::Swap => _ = out.message(SWAP, 0),
        Action::Defer | Action::Keep => {
            return Err(Error::refused("the classic wire has no swap2"));
        }
    }
    Ok(())
}
