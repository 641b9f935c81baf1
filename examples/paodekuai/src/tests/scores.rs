use super::{RICH, SCORE, Table, deal, deal_in, gold, play};
use tablesink::Chair;

/// Nobody can answer chair 0.
pub const TRIPLES: [&str; 2] = ["3334445556667777", "3456889TTJJQKKA2"];
pub const BOMB_PASSED: &str = "333444555 - - 7777 - -";
/// After `TO_LAST_CARD`, chair 0 leads, and chair 1 holds only a king.
pub const RACE: [&str; 2] = ["33345556667788AA", "344456789TJQKKA2"];
pub const TO_LAST_CARD: &str = "3 2 - - 3456789TJQKA - - 44 99 AA - -";

fn scores(mut table: Table, moves: &[&str]) -> Vec<i64> {
    moves.iter().for_each(|moves| play(&mut table, moves));
    assert!(!table.is_playing());
    table.scores()
}

/// Each seat's score and revenue, if `leaver` goes after these moves.
fn after_leave(mut table: Table, moves: &[&str], leaver: usize) -> Vec<(i64, i64)> {
    moves.iter().for_each(|moves| play(&mut table, moves));
    table.leave(leaver);
    table.written().iter().map(|it| (it.score, it.revenue)).collect()
}

#[test]
fn a_card_costs_a_cell_but_the_last_is_free_and_all_16_cost_double() {
    let moves = [TO_LAST_CARD, "55 - TT - - 789TJ - - JJQQKK - - Q"];
    assert_eq!(scores(deal(RACE), &moves), [-110, 0, 110]);
    assert_eq!(scores(deal(TRIPLES), &["333444555666 - - 7777"]), [640, -320, -320]);
}

#[test]
fn only_a_bomb_that_both_others_pass_is_paid() {
    assert_eq!(scores(deal(TRIPLES), &[BOMB_PASSED, "666"]), [740, -370, -370]);
    let beaten = deal([TRIPLES[0], "3456888899TTJJQQ"]);
    assert_eq!(scores(beaten, &["333444555 8888 KKKK - - 99TTJJQQ - - AAA2"]), [-120, -170, 290]);
}

#[test]
fn four_threes_win_at_the_deal() {
    let table = deal(["456788899TTJJQQK", "3333444555666777"]);
    assert_eq!(table.view(0).leftovers.map(|cards| cards.len()), [16, 12, 16]);
    assert_eq!(scores(table, &[]), [-320, 640, -320]);
}

#[test]
fn who_lets_the_next_seat_out_pays_for_both() {
    let mut table = deal(RACE);
    [TO_LAST_CARD, "4 K"].into_iter().for_each(|moves| play(&mut table, moves));
    assert_eq!((table.scores(), table.view(2).liable), (vec![-260, 260, 0], Some(Chair::new(0))));
    assert_eq!(scores(deal(RACE), &[TO_LAST_CARD, "8 K"]), [-120, 260, -140]);
    let lenient = deal_in(r#"{"letting_out_pays": false}"#, SCORE, RICH, RACE);
    assert_eq!(scores(lenient, &[TO_LAST_CARD, "4 K"]), [-120, 260, -140]);
}

#[test]
fn a_poor_seat_takes_over_only_the_loss_that_it_can_pay() {
    let with =
        |balance| scores(deal_in("{}", gold(), [balance, 999, 999], RACE), &[TO_LAST_CARD, "4 K"]);
    assert_eq!(with(0), [0, 126, -140]);
    assert_eq!(with(200), [-200, 234, -60]);
}

#[test]
fn a_fine_is_shared_without_revenue() {
    let at_once = deal_in(r#"{"play_out_leaves": false}"#, gold(), RICH, RACE);
    assert_eq!(after_leave(at_once, &["3"], 0), [(-320, 0), (160, 0), (160, 0)]);
    // Bots finish this one. Chair 1 wins 260 by play, and pays revenue on that alone.
    let played_out = after_leave(deal_in("{}", gold(), RICH, RACE), &[TO_LAST_CARD, "4"], 2);
    assert_eq!(played_out, [(-100, 0), (394, 26), (-320, 0)]);
}

#[test]
fn leaving_is_never_cheaper_than_the_loss_that_it_flees() {
    for moves in ["333444555 - - 7777", BOMB_PASSED] {
        assert_eq!(after_leave(deal(TRIPLES), &[moves], 1), [(185, 0), (-370, 0), (185, 0)]);
        let played_out = after_leave(deal_in("{}", gold(), RICH, TRIPLES), &[moves], 1);
        assert_eq!(played_out, [(666, 74), (-370, 0), (-370, 0)]);
    }
}

#[test]
fn a_dismissal_shows_the_hands_and_moves_no_score() {
    let mut table = deal(TRIPLES);
    play(&mut table, BOMB_PASSED);
    table.dismiss().unwrap();
    assert_eq!(table.view(1).leftovers.map(|cards| cards.len()), [3, 16, 16]);
    assert_eq!(table.scores(), [0; 3]);
}
