use super::*;

#[test]
fn an_undo_goes_back_to_the_askers_last_stone() {
    for (script, stones, turn) in [
        ("h8 0:undo 1:undo+", 0, 0),
        ("h8 h9 i8 1:undo 0:undo+", 1, 1),
        ("h8 0:undo 1:undo-", 1, 1),
    ] {
        let view = after("{}", script).view(0);
        assert_eq!((view.moves.len(), view.turn.unwrap().index()), (stones, turn), "{script}");
    }
    assert_eq!(after("{}", "h8 h9 0:undo 1:undo+ h9 h8").view(0).moves.len(), 2);
}

#[test]
fn requests_have_limits_and_answers_need_a_request() {
    let once = r#"{"max_undos": 1, "max_draw_offers": 1}"#;
    assert_refused(once, "h8 0:undo 1:undo-", "0:undo", "no undo requests left");
    assert_refused(once, "0:draw 1:draw-", "0:draw", "no draw offers left");
    assert_refused("{}", "h8", "1:undo", "no stone to take back");
    assert_refused("{}", "h8 0:undo", "0:draw", "still open");
    for (script, answer) in [
        ("h8", "1:undo+"),
        ("h8", "1:draw+"),
        ("0:draw", "0:draw+"),
        ("0:draw", "1:undo+"),
        ("h8 0:undo h9", "1:undo+"),
        ("h8 0:draw h9", "1:draw+"),
    ] {
        assert_refused("{}", script, answer, "no such request");
    }
    assert_eq!(result(&after("{}", "0:draw h8 1:draw+")), (Finish::Agreed, None));
}

#[test]
fn a_turn_running_out_places_a_stone_and_a_clock_running_out_loses() {
    let mut table = after(r#"{"game_seconds": 45}"#, "");
    table.wait(30_000);
    assert_eq!((table.view(0).moves.len(), table.view(0).clocks_ms), (1, [15_000, 45_000]));
    let mut table = run(table, "a1");
    table.wait(14_999);
    let mut table = run(table, "0:draw 1:draw-");
    assert!(table.is_playing());
    table.wait(1);
    assert_eq!(result(&table), (Finish::Time, Some(1)));
}

#[test]
fn an_undo_charges_the_time_once_to_the_seat_that_was_thinking() {
    let mut table = after("{}", "h8 0:undo");
    table.wait(7000);
    assert_eq!(run(table, "1:undo+").view(0).clocks_ms, [600_000, 593_000]);
}

#[test]
fn ratings_follow_the_gap_from_either_chair() {
    for (gap, win, upset, draw) in
        [(0, 10, 10, 0), (59, 5, 15, -5), (100, 1, 1, 0), (199, 1, 1, 0), (200, 0, 0, 0)]
    {
        for higher in 0..2 {
            let (lower, mut ratings) = (1 - higher, [1000; 2]);
            ratings[higher] += gap;
            let scripts =
                [format!("{lower}:resign"), format!("{higher}:resign"), "0:draw 1:draw+".into()];
            let scores =
                scripts.map(|script| run(seated("{}", RoomKind::Score, ratings), &script).scores());
            assert!(scores.iter().all(|scores| scores[0] == -scores[1]));
            assert_eq!(scores.map(|scores| scores[higher]), [win, -upset, draw], "gap {gap}");
        }
    }
}

#[test]
fn gold_is_played_for_the_cell_score() {
    assert_eq!(run(seated("{}", RoomKind::Gold, [100; 2]), "0:resign").scores(), [-50, 50]);
    for (kind, scores) in [(RoomKind::Gold, [50, -50]), (RoomKind::Score, [0, -30])] {
        let mut table = seated("{}", kind, [100; 2]);
        table.leave(1);
        assert_eq!(table.scores(), scores);
    }
}

#[test]
fn a_rating_in_gold_is_ten_points_whatever_the_cell_and_the_balances() {
    for rules in [r#"{"scoring": "rating"}"#, r#"{"wire": "classic"}"#] {
        assert_eq!(run(seated(rules, RoomKind::Gold, [190, 100]), "0:resign").scores(), [-10, 10]);
        let mut table = seated(rules, RoomKind::Gold, [100, 900]);
        table.leave(1);
        assert_eq!((table.scores(), table.house()), (vec![10, -30], 20));
    }
}

#[test]
fn the_opener_alternates_and_a_late_spectator_gets_the_moves() {
    let mut table = after(r#"{"opening": "third_stone"}"#, "h8 h9 i8 swap");
    let spectator = table.watch(0, false);
    assert_eq!(table.client(spectator).scene().round.unwrap().moves, table.view(0).moves);
    for opener in [1, 0] {
        table = run(table, "resign");
        table.start().unwrap();
        assert_eq!(table.view(0).black.index(), opener);
    }
}

#[test]
fn no_undo_goes_back_past_a_swap() {
    let rules = r#"{"opening": "third_stone"}"#;
    for (script, word) in [("", "0:undo"), ("", "1:undo"), ("i9 0:undo 1:undo+", "1:undo")] {
        assert_refused(rules, &format!("h8 h9 i8 swap {script}"), word, "no stone to take back");
    }
    let unswapped = after(rules, "h8 h9 i8 i9 0:undo 1:undo+ i8 swap");
    assert_eq!(unswapped.view(0).black.index(), 1, "the choice comes back");
    let as_released = r#"{"opening": "third_stone", "swap_is_final": false}"#;
    let emptied = after(as_released, "h8 h9 i8 swap 1:undo 0:undo+ 1:undo 0:undo+").view(0);
    assert_eq!((emptied.moves.len(), emptied.black.index()), (0, 1));
}
