//! What the search takes on trust: the answers to a three, and the network's sums.

use super::super::moves::Moves;
use super::super::network::{BIT, Reader};
use super::super::tactics::Verdict;
use super::*;

#[test]
fn every_move_that_is_left_out_against_a_three_loses() {
    for rule in RULES {
        let positions = scattered(rule, 100).map(|view| Position::after(&view.moves, rule));
        let threatened: Vec<_> = positions.filter(Position::is_threatened).collect();
        assert!(threatened.len() >= 10, "{}", threatened.len());
        for position in threatened {
            let is_left_out = |&point: &Point| {
                position.allows(point, position.mover())
                    && position.candidates().all(|it| it != point)
            };
            for point in Point::all().filter(is_left_out) {
                let mut after = position.clone();
                after.place(point);
                assert!(matches!(after.verdict(), Verdict::Wins(_, 3)), "{point} in {position:?}");
            }
        }
    }
}

#[test]
fn reads_a_board_alike_after_any_other_and_in_any_mirror() {
    for rule in RULES {
        let read = |reader: &mut Reader, moves: &[Point], level| {
            let position = Position::after(moves, rule);
            let outlook = reader.outlook(&position, level);
            let surprises =
                Moves::new(reader.moves(&position, level, &outlook)).map(|(_, surprise)| surprise);
            (outlook.advantage, surprises.collect::<Vec<_>>())
        };
        let mut used = Reader::new(Networks::learned(), rule);
        for (level, view) in scattered(rule, 20).enumerate() {
            let turned: Vec<_> =
                view.moves.iter().map(|it| Point { x: it.y, y: SIZE - 1 - it.x }).collect();
            let (advantage, surprises) = read(&mut used, &view.moves, level);
            let chances: f64 =
                surprises.iter().map(|&it| (-f64::from(it) / f64::from(BIT)).exp2()).sum();
            assert!(surprises.is_empty() || (0.9..1.1).contains(&chances), "{chances}");
            let mut fresh = Reader::new(Networks::learned(), rule);
            assert_eq!((advantage, surprises), read(&mut fresh, &turned, 0));
        }
    }
}
