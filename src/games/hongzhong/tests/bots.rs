use super::*;
use crate::game::{Bot, Level, View as _};

const SOUND: [Level; 2] = [Level::Normal, Level::Hard];

#[test]
fn sound_bots_wait_for_the_most_tiles_that_they_have_not_seen() {
    // It waits for 27 without the 24, and for 25 without the 28.
    let hand = "03 03 03 06 06 06 13 13 13 22 22 24 26";
    let view = dealt("{}", &[hand, IDLE[0]], "28", "").view(0);
    for (gone, discarded) in [(0x25, 0x24), (0x27, 0x28)] {
        let mut view = view;
        view.seats[1].discards.extend([Tile(gone); 4]);
        assert_eq!(SOUND.map(|level| view.bot(level).finish()), [discard(discarded); 2]);
    }
}

#[test]
fn sound_bots_pung_only_to_get_nearer() {
    for (hand, answer) in [
        ("09 09 03 03 03 06 06 06 13 13 22 23 28", pung(0x09)),
        ("09 09 07 08 09 06 06 06 13 13 13 22 23", Action::Pass),
    ] {
        let mut table = dealt("{}", &[IDLE[0], hand], "09", "");
        table.play(0, discard(0x09)).unwrap();
        let view = View { offer: Offer { kong: false, ..table.view(1).offer }, ..table.view(1) };
        assert_eq!(SOUND.map(|level| view.bot(level).finish()), [answer; 2], "{hand}");
    }
}

#[test]
fn autoplay_adds_no_kong_that_could_be_robbed() {
    let view = before_added_kong(three_seats("{}"), "").view(0);
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        assert_eq!(view.bot(level).finish(), kong(0x26));
        assert!(matches!(view.autoplay(level).finish(), Action::Discard { .. }));
    }
}

#[test]
fn a_secret_varies_equal_discards_and_no_others() {
    let view = dealt("{}", &["03 03 03 06 06 06 13 13 13 23 24 19 29", IDLE[0]], "09", "").view(0);
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        let tile = |secret| match view
            .search(Bot { secret: Some(secret), ..Bot::repeatable(level) })
            .finish()
        {
            Action::Discard { tile } => tile,
            other => panic!("{other:?}"),
        };
        let chosen: TileSet = (0..16).map(tile).collect();
        assert!(
            chosen.len() > 1 && chosen.iter().all(|it| it.number() == Some(9)),
            "{level:?}: {chosen:?}"
        );
    }
}
