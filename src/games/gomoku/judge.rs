//! Answers for `tablectl judge`. Points are written `a1` to `o15`.

use super::{Action, BOTH_SEATS, Colour, Gomoku, Opening, Phase, Point, Rule, Rules};
use crate::game::{Answer, Game, Objection, Question, RoomKind, Setup, Step, View as _};
use crate::{Error, Result, Viewer};
use serde_json::{Map, json};

pub(super) fn judge(rules: &Rules, question: &mut Question) -> Answer {
    // A list of stones is the same whoever placed them.
    let rules = Rules { opening: Opening::None, ..*rules };
    let setup = Setup::new(BOTH_SEATS, RoomKind::Score, 1, 0);
    let mut game = Gomoku::new(&rules, &Default::default(), &setup);
    Step::unobserved(|step| game.deal(step));
    for (index, text) in question.take_moves("moves")?.iter().enumerate() {
        place(&mut game, text).map_err(Objection::at(index))?;
    }

    let Gomoku { public, board, .. } = &game;
    let winner = (public.phase == Phase::Over).then_some(match public.winner {
        None => "draw",
        Some(chair) if chair == public.black => "black",
        Some(_) => "white",
    });
    let mut forbidden = Map::new();
    if winner.is_none() && rules.rule == Rule::Renju {
        let is_forbidden = |&point: &Point| {
            board.is_empty(point) && board.forbids(point, Colour::Black, rules.rule)
        };
        let entry = |point: Point| (point.to_string(), board.fouls(point).names().collect());
        forbidden.extend(Point::all().filter(is_forbidden).map(entry));
    }
    let mut answer = json!({ "winner": winner, "forbidden": forbidden });
    if let (Some(level), Some(chair)) = (question.level, public.turn)
        && let Action::Place { point } = game.view(Viewer::Seat(chair)).bot(level).finish()
    {
        answer["hint"] = point.to_string().into();
    }
    Ok(answer)
}

fn place(game: &mut Gomoku, text: &str) -> Result<()> {
    let chair = game.public.turn.ok_or_else(|| Error::refused("the game is already over"))?;
    let point = text.parse()?;
    Step::unobserved(|step| game.play(chair, &Action::Place { point }, step))
}
