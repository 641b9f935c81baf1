//! A player's leave, and the bots that finish a round which it would otherwise cancel.

use super::Table;
use super::outbox::Post;
use super::people::Audience;
use super::texts::Text;
use crate::codec::User;
use crate::game::{EventOf, Game};
use crate::round::{Input, Progress, bots_move};
use crate::{Chair, Error, Result, Viewer};

impl<G: Game> Table<G> {
    pub(super) fn leave(&mut self, user: User, post: &mut Post<'_>) -> Result<()> {
        user.check_chair(self.room.profile.chairs)?;
        if self.people.sitter(user.chair) != Some(user) || !self.view.active().contains(user.chair)
        {
            return Err(Error::ignored(format!("user {} is not in a round here", user.id)));
        }
        if self.round.as_ref().is_some_and(|round| round.fine(user.chair).is_some()) {
            self.say(None, Text::PlayedOut, post);
            return self.play_out(user.chair, post);
        }
        self.say(None, Text::PlayerLeft, post);
        self.advance(&Input::Leave(user.chair), post)
    }

    /// All in this one step, since a frame frees the leaver's chair when its call returns.
    fn play_out(&mut self, leaver: Chair, post: &mut Post<'_>) -> Result<()> {
        // An installed client ignores a move that the server makes for its seat.
        let tells_moves = !self.clients_autoplay();
        let Self { room, people, round, pace, journal, .. } = self;
        let round = round.as_mut().ok_or_else(|| Error::fault("the round is missing"))?;
        let mut tell = |viewer: Option<Viewer>, event: &EventOf<G>| {
            let audience = viewer.map_or(Audience::All, Audience::Viewers);
            people.send(audience, post, |out| room.wire.write_event(&room.rules, event, out));
        };
        let (now_ms, mut input) = (pace.round_ms(), Input::Leave(leaver));
        loop {
            let mut progress = Progress::default();
            let mut tell_move = |viewer, event: &_| {
                if tells_moves {
                    tell(viewer, event);
                }
            };
            // The cause may name a card, so it stays out of the log.
            let refused = |_| Error::fault("the bots could not finish a leaver's round");
            round.advance(&input, now_ms, &mut tell_move, &mut progress).map_err(refused)?;
            journal.note_input(now_ms, &input);
            if !tells_moves && input == Input::Leave(leaver) {
                round.show_as_left(now_ms, &mut tell);
            }
            if let Some(close) = round.close(&input, &progress) {
                return self.settle(&close, post);
            }
            input = bots_move(&round.game, &room.terms)?;
        }
    }
}
