use crate::Status;
use crate::codec::User;
use crate::game::{RoomKind, Terms, View as _};
use crate::games::gomoku::{Action, Gomoku};
use crate::suite::{Received, Rehearsal};

const FULL: [u8; 4] = [0x58, 2, 0x58, 2];

fn open(keys: &str) -> crate::Result<Rehearsal<Gomoku>> {
    Rehearsal::open(&format!(r#"{{"wire": "classic"{keys}}}"#), Terms::new(RoomKind::Score, 1))
}

/// Two players and a spectator, in a game that has started.
struct Seats {
    table: Rehearsal<Gomoku>,
    users: [User; 3],
    read: [usize; 3],
}

impl Seats {
    fn after(stones: &[[u8; 2]]) -> Self {
        let mut table = open("").unwrap();
        let users = [table.sit(0, 0), table.sit(1, 0), table.watch(0, false)];
        table.start().unwrap();
        let mut seats = Self { table, users, read: [0; 3] };
        for (index, stone) in stones.iter().enumerate() {
            seats.send(index % 2, 1, stone).unwrap();
        }
        seats.mail();
        seats
    }

    fn send(&mut self, chair: usize, sub: u16, data: &[u8]) -> Result<(), Status> {
        self.table.send(self.users[chair], sub, data).map_err(|cause| cause.status())
    }

    /// What each has been sent since the last look, without text.
    fn mail(&mut self) -> [Vec<Received>; 3] {
        [0, 1, 2].map(|index| {
            let all = self.table.received(self.users[index]);
            let new = &all[std::mem::replace(&mut self.read[index], all.len())..];
            new.iter().filter(|it| !matches!(it, Received::Text(_))).cloned().collect()
        })
    }
}

fn message(sub: u16, parts: &[&[u8]]) -> Received {
    Received::Message(sub, parts.concat())
}

fn to_all(mail: &[Received]) -> [Vec<Received>; 3] {
    [0; 3].map(|_| mail.to_vec())
}

#[test]
fn a_game_runs_from_the_free_scene_to_five() {
    let stones = [[0, 0], [0, 1], [1, 0], [1, 1], [2, 0], [2, 1], [3, 0], [3, 1]];
    let mut seats = Seats::after(&stones);
    assert_eq!(
        seats.table.received(seats.users[2])[..3],
        [
            Received::Scene(0, vec![0, 0]),
            message(100, &[&[0x58, 2, 0, 0, 1, 1, 1, 0]]),
            message(101, &[&[0, 0, 0, 0, 1, 0], &FULL]),
        ]
    );
    seats.table.wait(2500);
    seats.send(0, 1, &[4, 0]).unwrap();
    let stone = message(101, &[&[4, 0, 0, 0, 0, 0, 0x55, 2, 0x58, 2]]);
    let end = message(108, &[&[0; 4], &10i32.to_le_bytes(), &(-10i32).to_le_bytes()]);
    assert_eq!(seats.mail(), to_all(&[stone, end]));
    assert_eq!(seats.send(1, 1, &[4, 1]), Err(Status::Refused));
    seats.table.ask_for_scene(seats.users[0], false);
    assert_eq!(seats.mail(), [vec![Received::Scene(0, vec![1, 0])], vec![], vec![]]);
}

#[test]
fn requests_and_refusals_reach_one_seat_and_run_out() {
    for (ask, asked, limit, declined, too_many) in [
        (2, 102, 5, message(103, &[&[2]]), message(103, &[&[1]])),
        (4, 105, 3, message(106, &[]), message(106, &[])),
    ] {
        let mut seats = Seats::after(&[[7, 7]]);
        for _ in 0..limit {
            seats.send(0, ask, &[]).unwrap();
            assert_eq!(seats.mail(), [vec![], vec![message(asked, &[])], vec![]]);
            seats.send(1, ask + 1, &[0]).unwrap();
            assert_eq!(seats.mail(), [vec![declined.clone()], vec![message(109, &[])], vec![]]);
            let robot = seats.table.client(seats.users[1]).due_view().unwrap();
            assert!(matches!(robot.bot(crate::game::Level::Easy).finish(), Action::Place { .. }));
        }
        assert_eq!(seats.send(0, ask, &[]), Err(Status::Refused));
        assert_eq!(seats.mail(), [vec![too_many], vec![], vec![]]);
    }
}

#[test]
fn an_undo_goes_back_to_the_askers_stone() {
    let mut seats = Seats::after(&[[7, 7], [8, 8]]);
    seats.send(0, 2, &[]).unwrap();
    seats.mail();
    seats.send(1, 3, &[0xFF]).unwrap();
    assert_eq!(seats.mail(), to_all(&[message(104, &[&[0, 0, 0, 0, 2, 0], &FULL])]));
}

#[test]
fn a_lapsed_request_is_answered_and_a_late_agreement_frees_the_board() {
    let mut seats = Seats::after(&[[7, 7], [8, 8]]);
    seats.send(0, 2, &[]).unwrap();
    seats.send(0, 1, &[9, 9]).unwrap();
    assert_eq!(seats.mail()[0][0], message(103, &[&[2]]));
    assert_eq!(seats.send(1, 3, &[1]), Err(Status::Refused));
    assert_eq!(seats.mail(), [vec![], vec![message(104, &[&[1, 0, 1, 0, 0, 0], &FULL])], vec![]]);
}

#[test]
fn a_refused_stone_or_swap_frees_only_its_senders_board() {
    let mut seats = Seats::after(&[[7, 7]]);
    for (sub, data) in [(1, &[7, 7][..]), (1, &[15, 0]), (7, &[])] {
        assert_eq!(seats.send(1, sub, data), Err(Status::Refused));
        let mend = message(104, &[&[1, 0, 1, 0, 0, 0], &FULL]);
        assert_eq!(seats.mail(), [vec![], vec![mend], vec![]]);
    }
}

#[test]
fn all_see_a_swap_and_a_scene_follows_the_move_list() {
    let mut seats = Seats::after(&[[7, 7], [8, 8], [9, 6]]);
    seats.send(1, 7, &[]).unwrap();
    assert_eq!(seats.mail(), to_all(&[message(107, &[])]));
    seats.send(1, 4, &[]).unwrap();
    seats.table.wait(3000);
    seats.table.ask_for_scene(seats.users[2], false);
    let scene = vec![0x58, 2, 1, 0, 0, 0, 1, 0, 1, 0, 0x55, 2, 0x58, 2, 0, 0, 1, 0];
    let moves = message(109, &[&[7, 7, 1, 8, 8, 2, 9, 6, 1]]);
    assert_eq!(seats.mail()[2], [moves, Received::Scene(100, scene)]);
}

#[test]
fn a_leave_and_a_dismissal_end_with_no_winner() {
    let mut seats = Seats::after(&[[7, 7]]);
    seats.table.dismiss().unwrap();
    assert_eq!(seats.mail(), to_all(&[message(108, &[&[0xFF, 0xFF], &[0; 10]])]));
    let mut seats = Seats::after(&[[7, 7]]);
    seats.table.leave(1);
    let end = message(108, &[&[0xFF, 0xFF], &[0; 6], &(-30i32).to_le_bytes()]);
    assert_eq!(seats.mail(), to_all(&[end]));
}

#[test]
fn a_silent_client_loses_at_the_backstop_and_no_stone_is_placed_for_it() {
    let mut seats = Seats::after(&[]);
    seats.table.wait(609_999);
    assert!(seats.table.is_playing());
    seats.table.wait(1);
    let end = message(108, &[&[1, 0, 0, 0], &(-10i32).to_le_bytes(), &10i32.to_le_bytes()]);
    assert_eq!(seats.mail(), to_all(&[end]));
}

#[test]
fn scenes_put_off_a_loss_on_time_by_five_seconds_at_most() {
    let mut seats = Seats::after(&[]);
    let mover = seats.table.player(0);
    for wait_ms in [609_000, 5000, 999] {
        seats.table.wait(wait_ms);
        seats.table.ask_for_scene(mover, false);
    }
    assert!(seats.table.is_playing());
    seats.table.wait(1);
    assert!(!seats.table.is_playing());
}

#[test]
fn only_a_wrong_size_or_sub_command_is_malformed() {
    let mut seats = Seats::after(&[]);
    for (sub, data) in [(0, &[][..]), (8, &[]), (1, &[7]), (2, &[0]), (3, &[]), (6, &[0])] {
        assert_eq!(seats.send(0, sub, data), Err(Status::Malformed), "{sub}");
    }
    assert_eq!(seats.mail(), to_all(&[]));
    assert_eq!(seats.send(1, 1, &[7, 7]), Err(Status::Refused));
}

#[test]
fn rules_that_the_client_cannot_follow_are_refused_by_name() {
    for (key, value) in [
        ("opening", r#""swap""#),
        ("opening", r#""swap2""#),
        ("rule", r#""renju""#),
        ("game_seconds", "0"),
        ("game_seconds", "601"),
        ("turn_seconds", "599"),
    ] {
        let cause = open(&format!(r#", "{key}": {value}"#)).err().expect(key);
        assert!(cause.message().contains(&format!("{key:?}")), "{cause}");
    }
}
