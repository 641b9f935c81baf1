//! A 五子棋 player who has seen `hard` beat a robot, and plays the same stones again.

use super::secrets::Secrets;
use tablesink::game::{Level, RoomKind, Setup, View as _};
use tablesink::games::gomoku::{Action, Gomoku, Point, Rules, View};
use tablesink::suite::play_bare_round_with;
use tablesink::{Chair, ChairSet};

/// A game that the learner won.
pub struct Line {
    /// The first chair opens.
    chair: Chair,
    /// The learner's moves, each with the stones that it was made on.
    moves: Vec<(Vec<Point>, Action)>,
}

/// A room's robot, and those who learn from it.
pub struct School {
    pub rules: Rules,
    pub level: Level,
    pub secrets: Secrets,
}

impl School {
    fn is_won(&mut self, chair: Chair, mut learner: impl FnMut(&View) -> Action) -> bool {
        let setup = Setup::new(ChairSet::first(2), RoomKind::Gold, 1, 1000);
        let choose = |view: &View| match view.seat == Some(chair) {
            true => learner(view),
            false => view.search(self.secrets.robot(self.level)).finish(),
        };
        play_bare_round_with::<Gomoku>(&self.rules, &setup, 0, choose).score(chair) > 0
    }

    /// Has `hard` play one game, and keeps it if it is won.
    pub fn learn(&mut self, chair: Chair) -> Option<Line> {
        let mut moves = Vec::new();
        let teacher = |view: &View| {
            let action = view.bot(Level::Hard).finish();
            moves.push((view.moves.to_vec(), action));
            action
        };
        self.is_won(chair, teacher).then_some(Line { chair, moves })
    }

    /// How many of `games` the line wins. The learner turns, mirrors and shifts it to fit the
    /// robot's stones, plays on blindly when nothing fits, and resigns when it cannot.
    pub fn wins(&mut self, line: &Line, games: u32) -> u32 {
        let mut is_won = || {
            let (mut moves, mut fit) = (line.moves.iter(), Fit::default());
            self.is_won(line.chair, |view| {
                let action = moves.next().map(|(stones, action)| {
                    fit = Fit::between(stones, &view.moves).unwrap_or(fit);
                    match *action {
                        Action::Place { point } => Action::Place { point: fit.of(point) },
                        other => other,
                    }
                });
                action.filter(|action| view.allows(action)).unwrap_or(Action::Resign)
            })
        };
        (0..games).map(|_| u32::from(is_won())).sum()
    }
}

/// One of the board's eight symmetries, and then a shift.
#[derive(Clone, Copy, Default)]
struct Fit {
    symmetry: u8,
    shift: Point,
}

impl Fit {
    fn between(learned: &[Point], played: &[Point]) -> Option<Self> {
        let (&from, to) = learned.first().zip(played.first())?;
        let fits = (0..8).map(|symmetry| {
            let Point { x, y } = Self { symmetry, ..Self::default() }.of(from);
            Self { symmetry, shift: Point { x: to.x.wrapping_sub(x), y: to.y.wrapping_sub(y) } }
        });
        fits.into_iter().find(|fit| learned.iter().map(|&it| fit.of(it)).eq(played.iter().copied()))
    }

    fn of(self, Point { x, y }: Point) -> Point {
        let (x, y) = if self.symmetry & 4 == 0 { (x, y) } else { (y, x) };
        let mirrored = |bit, at: u8| if self.symmetry & bit == 0 { at } else { at.wrapping_neg() };
        Point {
            x: mirrored(1, x).wrapping_add(self.shift.x),
            y: mirrored(2, y).wrapping_add(self.shift.y),
        }
    }
}
