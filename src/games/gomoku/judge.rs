//! Answers for `tablectl judge`. A move is a point from `a1` to `o15`, or `pass`.

use super::{Action, BOTH_SEATS, Colour, Gomoku, Opening, Phase, Point, Rule, Rules};
use crate::game::{Answer, Game, Objection, Question, RoomKind, Setup, Step, View as _};
use crate::{Error, Result, Viewer};
use serde_json::{Map, json};

const PASS: &str = "pass";

pub(super) fn judge(rules: &Rules, question: &mut Question) -> Answer {
    let moves = question.take_moves("moves")?;
    // The key is there to spare a table's clients, and a question has none.
    let allow_pass = rules.allow_pass || moves.iter().any(|text| text.eq_ignore_ascii_case(PASS));
    // A list of stones is the same whoever placed them.
    let rules = Rules { opening: Opening::None, allow_pass, ..*rules };
    let setup = Setup::new(BOTH_SEATS, RoomKind::Score, 1, 0);
    let mut game = Gomoku::new(&rules, &Default::default(), &setup);
    Step::unobserved(|step| game.deal(step));
    for (index, text) in moves.iter().enumerate() {
        play(&mut game, text).map_err(Objection::at(index))?;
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
    if let (Some(level), Some(chair)) = (question.level, public.turn) {
        match game.view(Viewer::Seat(chair)).bot(level).finish() {
            Action::Place { point } => answer["hint"] = point.to_string().into(),
            Action::Pass => answer["hint"] = PASS.into(),
            _ => {}
        }
    }
    Ok(answer)
}

fn play(game: &mut Gomoku, text: &str) -> Result<()> {
    let chair = game.public.turn.ok_or_else(|| Error::refused("the game is already over"))?;
    let is_pass = text.eq_ignore_ascii_case(PASS);
    let action = if is_pass { Action::Pass } else { Action::Place { point: text.parse()? } };
    Step::unobserved(|step| game.play(chair, &action, step))
}
