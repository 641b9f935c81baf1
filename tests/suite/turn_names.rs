//! A move that names its turn is played in that turn or not at all.

use tablesink::codec::{Messages, Notice, User};
use tablesink::game::wire::Request;
use tablesink::game::{ActionOf, Game, RoomKind, Terms, View};
use tablesink::serde_json;
use tablesink::suite::{Received, Rehearsal};

/// The names that a person has been sent, on either wire.
fn names<G: Game>(table: &Rehearsal<G>, user: User) -> Vec<u32> {
    let name = |it: &Received| {
        let Received::Message(910, data) = it else { return None };
        match Notice::unpack(910, data).or_else(|_| serde_json::from_slice(data)).unwrap() {
            Notice::TurnName { turn } => Some(turn),
            other => panic!("{other:?}"),
        }
    };
    table.received(user).iter().filter_map(name).collect()
}

fn name_of<G: Game>(table: &Rehearsal<G>, chair: usize) -> u32 {
    *names(table, table.player(chair)).last().unwrap()
}

fn answer<G: Game>(
    table: &mut Rehearsal<G>,
    chair: usize,
    turn: u32,
    action: ActionOf<G>,
) -> Result<(), &'static str> {
    table.request(table.player(chair), &Request::InTurn(turn)).unwrap();
    table.play(chair, action).map_err(|cause| cause.code())
}

/// A table of people, of whom the first `askers` have asked for names.
fn seated<G: Game>(rules: &str, chairs: usize, askers: usize) -> Rehearsal<G> {
    let mut table = Rehearsal::open(rules, Terms::new(RoomKind::Score, 1)).unwrap();
    let users: Vec<User> = (0..chairs).map(|chair| table.sit(chair, 1000)).collect();
    users[..askers].iter().for_each(|&user| table.request(user, &Request::TurnNames).unwrap());
    table
}

/// Plays three rounds. Before each move, every earlier name of its seat is tried, and refused.
fn only_the_present_name_is_taken<G: Game>(chairs: usize) {
    for wire in ["native", "json"] {
        let mut table = seated::<G>(&format!(r#"{{"wire": "{wire}"}}"#), chairs, chairs);
        let mut answered = vec![Vec::new(); chairs];
        for seed in 0..3 {
            table.start_with(seed, Vec::new()).unwrap();
            for _ in 0..20 {
                table.sit_out_pause();
                let Some(chair) = table.awaited().iter().next().map(|it| it.index()) else { break };
                let (turn, view) = (name_of(&table, chair), table.view(chair));
                let mut moves = Vec::new();
                view.legal_moves(&mut moves);
                for &stale in &answered[chair] {
                    assert_eq!(
                        answer(&mut table, chair, stale, moves[0].clone()),
                        Err("stale_turn")
                    );
                }
                assert_eq!(table.view(chair), view);
                assert_eq!(answer(&mut table, chair, turn, moves[0].clone()), Ok(()));
                answered[chair].push(turn);
            }
            if table.is_playing() {
                table.dismiss().unwrap();
            }
        }
        assert!(answered[0].len() >= 3, "{}: {answered:?}", G::NAME);
    }
}

#[test]
fn in_each_kind_of_turn_a_second_move_is_refused() {
    use tablesink::games::*;
    only_the_present_name_is_taken::<blackjack::Blackjack>(2);
    only_the_present_name_is_taken::<doudizhu::Doudizhu>(3);
    only_the_present_name_is_taken::<hongzhong::Hongzhong>(4);
    only_the_present_name_is_taken::<taizhou::Taizhou>(4);
}

#[test]
fn another_seats_bet_leaves_a_name_good_and_the_clock_does_not() {
    use tablesink::games::blackjack::{Action, Blackjack};
    let mut table = seated::<Blackjack>("{}", 3, 3);
    table.start().unwrap();
    let turns = [0, 1, 2].map(|chair| name_of(&table, chair));
    for chair in [0, 1] {
        assert_eq!(answer(&mut table, chair, turns[chair], Action::Bet { amount: 10 }), Ok(()));
    }
    table.request(table.player(2), &Request::InTurn(turns[2])).unwrap();
    table.expire_timer();
    assert_eq!(table.play(2, Action::Stand).unwrap_err().code(), "stale_turn");
}

#[test]
fn names_outlast_a_save_but_not_a_scene_and_reach_only_who_asked() {
    use tablesink::games::gomoku::{Action, Gomoku};
    let place = |point: &str| Action::Place { point: point.parse().unwrap() };
    let mut table = seated::<Gomoku>("{}", 2, 1);
    let (asker, spectator) = (table.player(0), table.watch(0, true));
    assert!(table.request(spectator, &Request::TurnNames).is_err());
    table.start().unwrap();
    let first = name_of(&table, 0);
    table.restart().unwrap();
    assert_eq!(answer(&mut table, 0, first, place("h8")), Ok(()));
    table.play(1, place("h9")).unwrap();

    let before_the_drop = name_of(&table, 0);
    table.ask_for_scene(asker, false);
    assert_eq!(answer(&mut table, 0, before_the_drop, place("a1")), Err("stale_turn"));
    table.request(asker, &Request::TurnNames).unwrap();
    assert_eq!(answer(&mut table, 0, before_the_drop, place("a1")), Err("stale_turn"));
    table.play(0, place("a2")).unwrap();

    table.ask_for_scene(asker, false);
    let told = names(&table, asker);
    table.play(1, place("h10")).unwrap();
    assert_eq!(names(&table, asker), told);
    assert!(names(&table, table.player(1)).is_empty() && names(&table, spectator).is_empty());
}

#[test]
fn a_new_sitter_learns_nothing_of_the_last_ones_turns() {
    let mut table = seated::<tablesink::games::gomoku::Gomoku>("{}", 2, 2);
    let first = name_of(&table, 0);
    table.start().unwrap();
    table.stand_up(table.player(0));
    let next = table.sit(0, 1000);
    table.request(next, &Request::TurnNames).unwrap();
    assert_eq!(names(&table, next), [first]);
}
