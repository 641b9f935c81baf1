use super::super::{Board, Rule, Variant};
use super::*;

mod reading;
mod runs;

const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

fn points(text: &str) -> Vec<Point> {
    text.split_whitespace().map(|point| point.parse().unwrap()).collect()
}

fn view_after(rule: Rule, moves: &[Point]) -> View {
    let variant = Variant { rule, ..Variant::default() };
    let mut view = View { phase: Phase::Playing, variant, ..View::default() };
    moves.iter().for_each(|&point| view.moves.push(point));
    view
}

/// Black moves next if the colours have as many stones, and white if it has one fewer.
fn view_of(rule: Rule, black: &str, white: &str) -> View {
    let stones = [points(black), points(white)];
    let count = stones[0].len() + stones[1].len();
    view_after(rule, &(0..count).map(|index| stones[index % 2][index / 2]).collect::<Vec<_>>())
}

/// Crowded boards of stones at random, on which nobody has a four.
fn scattered(rule: Rule, count: u64) -> impl Iterator<Item = View> {
    (0..count).map(move |seed| {
        let (mut moves, mut position) = (Vec::new(), Position::after(&[], rule));
        for draw in (0..40 + seed % 20).map(|index| position::scramble(seed << 8 | index) >> 32) {
            let (point, mover) =
                (Point { x: (draw % 10) as u8, y: 3 + (draw / 10 % 9) as u8 }, position.mover());
            if position.allows(point, mover) && position.threat(point, mover) < Threat::Four {
                position.place(point);
                moves.push(point);
            }
        }
        view_after(rule, &moves)
    })
}

/// The bot's point, which must be legal.
fn choice(view: &View, level: Level) -> Point {
    let Action::Place { point } = search(view, Bot::repeatable(level)).finish() else {
        panic!("no stone")
    };
    assert!(view.open_points(&Board::after(&view.moves)).any(|open| open == point), "{point}");
    point
}

/// Plays on to the end, with black's level first, and gives the winner.
fn play_out(view: &mut View, levels: [Level; 2]) -> Option<Colour> {
    loop {
        let (board, colour) = (Board::after(&view.moves), view.next_colour());
        view.open_points(&board).next()?;
        let point = choice(view, levels[colour as usize]);
        view.moves.push(point);
        if board.wins(point, colour, view.variant.rule) {
            return Some(colour);
        }
    }
}

/// Plays each opening with both colours under each rule, and counts the first level's wins.
fn wins(level: Level, against: Level, openings: &[&str]) -> usize {
    let games = RULES
        .into_iter()
        .flat_map(|rule| openings.iter().map(move |opening| view_after(rule, &points(opening))));
    let both_ways = |view: View| {
        usize::from(play_out(&mut { view }, [level, against]) == Some(Colour::Black))
            + usize::from(play_out(&mut { view }, [against, level]) == Some(Colour::White))
    };
    games.map(both_ways).sum()
}

#[test]
fn takes_a_win_before_blocking_and_otherwise_blocks_a_four() {
    for (rule, level) in RULES.into_iter().flat_map(|rule| LEVELS.map(|level| (rule, level))) {
        let both = view_of(rule, "a1 b1 c1 d1", "h8 h9 h10 h11");
        assert_eq!(choice(&both, level).to_string(), "e1");
        let theirs = view_of(rule, "h8 i8 j8 o15", "a1 b2 d4 e5");
        assert_eq!(choice(&theirs, level).to_string(), "c3");
    }
}

#[test]
fn blocks_an_open_three() {
    for (rule, level) in RULES.into_iter().flat_map(|r| [(r, Level::Normal), (r, Level::Hard)]) {
        assert!(points("g8 k8").contains(&choice(&view_of(rule, "h8 i8 j8", "c3 d4"), level)));
        let broken = view_of(rule, "h8 i8 k8", "c3 d4");
        assert!(points("g8 j8 l8").contains(&choice(&broken, level)));
    }
}

#[test]
fn takes_six_in_a_row_only_where_it_wins() {
    let (six, four) = ("a1 b1 c1 e1 f1", "a15 b15 c15 d15 o8");
    for level in LEVELS {
        for (rule, as_black, as_white) in
            [(RULES[0], "d1", "d1"), (RULES[1], "e15", "e15"), (RULES[2], "e15", "d1")]
        {
            assert_eq!(choice(&view_of(rule, six, four), level).to_string(), as_black);
            let view = view_of(rule, &format!("{four} o3"), six);
            assert_eq!(choice(&view, level).to_string(), as_white);
        }
    }
}

#[test]
fn answers_legally_when_the_only_block_is_forbidden() {
    let (black, white, block) = ("f8 g8 h6 h7 m13", "i9 j10 k11 l12 a1", points("h8")[0]);
    for level in LEVELS {
        assert_eq!(choice(&view_of(Rule::Standard, black, white), level), block);
        assert_ne!(choice(&view_of(Rule::Renju, black, white), level), block);
    }
}

#[test]
fn wins_by_a_run_of_fours_while_the_other_side_has_an_open_three() {
    // The fours d1 and d4 lead to an open four on the fourth row; a quiet move is too slow.
    let (black, white) = ("a1 b1 c1 d2 d3 e4 f4", "k12 l12 m12 o1 o4 a15 a12");
    for level in [Level::Normal, Level::Hard] {
        let mut view = view_of(Rule::Freestyle, black, white);
        assert_eq!(play_out(&mut view, [level, Level::Hard]), Some(Colour::Black));
        assert_eq!(view.moves.len(), 14 + 7);
    }
}

#[test]
fn white_wins_by_a_four_that_black_may_not_block() {
    let view = view_of(Rule::Renju, "f8 g8 h6 h7 m13", "j10 k11 l12 a1");
    for level in [Level::Normal, Level::Hard] {
        assert_eq!(choice(&view, level).to_string(), "i9");
    }
}

#[test]
fn picks_the_better_colour() {
    for level in LEVELS {
        let pick = |phase, black, white| {
            search(
                &View { phase, ..view_of(Rule::Freestyle, black, white) },
                Bot::repeatable(level),
            )
            .finish()
        };
        assert_eq!(pick(Phase::Choosing, "h8 i8", "a1"), Action::Swap);
        assert!(matches!(pick(Phase::Choosing, "a1 o15", "h8"), Action::Place { .. }));
        assert_eq!(pick(Phase::ChoosingBack, "h8 i8 h9", "a1 o15"), Action::Keep);
        assert_eq!(pick(Phase::ChoosingBack, "a1 o15 a15", "h8 i8"), Action::Swap);
    }
}

#[test]
fn lays_a_fairer_opening_than_it_would_play() {
    let lead_after_three = |phase| {
        let mut view = View { phase, ..view_after(Rule::Freestyle, &[]) };
        for _ in 0..3 {
            let point = choice(&view, Level::Normal);
            view.moves.push(point);
        }
        Position::after(&view.moves, Rule::Freestyle).rough_lead().abs()
    };
    assert!(lead_after_three(Phase::Laying) < lead_after_three(Phase::Playing));
}

#[test]
fn keeps_track_of_a_board_as_it_fills_and_always_answers() {
    for (rule, stride) in RULES.into_iter().zip([38, 101, 142]) {
        let all: Vec<_> = Point::all().collect();
        let mut position = Position::after(&[], rule);
        let mut moves = Vec::new();
        for index in 0..all.len() {
            moves.push(all[index * stride % all.len()]);
            position.place(moves[index]);
            // The same stones, with each colour's in the opposite order.
            let mirror = |at: usize| index - (index + at) % 2 - at / 2 * 2;
            let reordered: Vec<_> = (0..=index).map(|at| moves[mirror(at)]).collect();
            let mut other = Position::after(&reordered, rule);
            other.last = position.last;
            assert!(position == other);
            let (board, view) = (Board::after(&moves), view_after(rule, &moves));
            for colour in [Colour::Black, Colour::White] {
                let fives =
                    Point::all().filter(|&p| board.is_empty(p) && board.wins(p, colour, rule));
                assert!(fives.eq(position.making(colour, Threat::Five)));
            }
            let mut allowed = Point::all().filter(|&it| position.allows(it, position.mover()));
            assert!(view.open_points(&board).eq(&mut allowed));
            match view.open_points(&board).next() {
                Some(_) => _ = choice(&view, Level::Normal),
                None => {
                    assert_eq!(search(&view, Bot::repeatable(Level::Hard)).finish(), Action::Resign)
                }
            }
        }
    }
}

#[test]
fn knows_a_four_on_every_line_of_the_board() {
    for (start, (dx, dy)) in
        Point::all().flat_map(|p| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|d| (p, d)))
    {
        let step = |by: i8| Point {
            x: start.x.wrapping_add_signed(dx * by),
            y: start.y.wrapping_add_signed(dy * by),
        };
        if step(4).is_on_board() {
            // White's stones are off the board.
            let moves = [0, 2, 4].map(|by| [step(by), Point { x: SIZE, y: 0 }]).concat();
            let position = Position::after(&moves, Rule::Freestyle);
            let fours: Vec<_> = position.making(Colour::Black, Threat::Four).collect();
            assert!(fours.len() == 2 && fours.contains(&step(1)) && fours.contains(&step(3)));
        }
    }
}

#[test]
fn hard_thinks_in_a_bounded_number_of_slices() {
    for rule in RULES {
        let mut search =
            search(&view_after(rule, &points("f6 h8 k9 g9")), Bot::repeatable(Level::Hard));
        let slices =
            1 + std::iter::repeat_with(|| search.think()).take_while(Option::is_none).count();
        assert_eq!(slices, if rule == Rule::Renju { 240 } else { 60 });
    }
}

#[test]
fn normal_beats_easy() {
    let won = wins(Level::Normal, Level::Easy, &["h8 h9", "h8 i9", "f6 h8 k9", "g7 g8 j5"]);
    assert!(won >= 20, "{won} of 24");
}

#[test]
fn hard_beats_normal() {
    let won = wins(Level::Hard, Level::Normal, &["f6 h8 k9", "g7 g8 j5 h8"]);
    assert!(won >= 9, "{won} of 12");
}
