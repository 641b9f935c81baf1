use super::scores::{RACE, TO_LAST_CARD};
use super::{SCORE, Table, action, deal, play};
use tablesink::game::{Bot, Level, View};

#[test]
fn no_bot_and_no_timeout_lets_the_next_seat_out() {
    let mut table = deal(RACE);
    play(&mut table, TO_LAST_CARD);
    let view = table.view(0);
    let careless = ["3", "4", "5", "6", "7"].map(|text| action(&table, 0, text));
    let moves = [Level::Easy, Level::Normal, Level::Hard].map(|it| view.autoplay(it).finish());
    for chosen in moves.into_iter().chain([view.timeout_move()]) {
        assert!(view.allows(&chosen) && !careless.contains(&chosen), "{chosen:?}");
    }
}

#[test]
fn normal_beats_easy() {
    let mut table = Table::open("{}", SCORE).unwrap();
    (0..3).for_each(|chair| _ = table.sit(chair, 0));
    for _ in 0..200 {
        table.start().unwrap();
        while let Some(chair) = table.awaited().lowest().map(|chair| chair.index()) {
            let level = if chair == 0 { Level::Normal } else { Level::Easy };
            table.play(chair, table.view(chair).bot(level).finish()).unwrap();
        }
    }
    let cells = table.table_view().tallies[0].total_score / SCORE.cell_score;
    assert!(cells > 200, "{cells} cells in 200 rounds");
}

#[test]
fn a_rooms_secret_varies_the_bots_play() {
    let mut table = Table::open("{}", SCORE).unwrap();
    (0..3).for_each(|chair| _ = table.sit(chair, 0));
    let mut varied = 0;
    for _ in 0..10 {
        table.start().unwrap();
        while let Some(chair) = table.awaited().lowest().map(|chair| chair.index()) {
            let (view, mut bot) = (table.view(chair), Bot::repeatable(Level::Normal));
            let plain = view.search(bot).finish();
            bot.secret = Some(7);
            varied += u32::from(view.search(bot).finish() != plain);
            table.play(chair, plain).unwrap();
        }
    }
    assert!(varied > 0);
}
