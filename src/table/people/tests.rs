use super::*;
use crate::table::outbox::{Kind, Outbox};

const CHAIR: Chair = Chair::new(0);
const PLAYER: User = User { id: 1, chair: CHAIR, lookon: false };
const WATCHER: User = User { id: 2, chair: CHAIR, lookon: true };

/// A spectator who sees the hand of the one player.
fn showing() -> People {
    let mut people = People::default();
    people.reseat(CHAIR, Some(PLAYER.id));
    people.watch(WATCHER).unwrap();
    people.hear_frame_message(CHAIR, FRAME_HELLO, &[1]);
    people.set_ready(WATCHER, true);
    people.begin_round(ChairSet::only(CHAIR));
    people
}

fn sent(people: &People, viewer: Viewer) -> Vec<Kind> {
    Outbox::posted(true, |post| {
        people.send(Audience::Viewers(viewer), post, |out| _ = out.message(7, 1));
    })
}

#[test]
fn a_hand_reaches_a_spectator_only_while_its_player_allows() {
    let mut people = showing();
    let own = Kind::Message { chairs: ChairSet::only(CHAIR), to_spectators: false, sub: 7 };
    assert_eq!(sent(&people, Viewer::Seat(CHAIR)), [own, Kind::ToUser(WATCHER, 7)]);
    assert_eq!(sent(&people, Viewer::Public), []);

    people.hear_frame_message(CHAIR, FRAME_LOOKON_PERMISSION, &[2, 0, 0, 0, 0]);
    assert_eq!([people.hide_from_next(), people.hide_from_next()], [Some(WATCHER), None]);
    assert_eq!(sent(&people, Viewer::Seat(CHAIR)), [own]);
}

#[test]
fn a_newcomer_gets_nothing_of_the_last_sitters_hand() {
    let mut people = showing();
    people.reseat(CHAIR, Some(3));
    assert_eq!(people.viewer(User { id: 3, ..PLAYER }), Viewer::Public);
    assert_eq!(sent(&people, Viewer::Seat(CHAIR)), []);
}

#[test]
fn saved_people_see_what_they_saw() {
    let people = People::restore(&showing().save(), 2).unwrap();
    assert_eq!([PLAYER, WATCHER].map(|user| people.viewer(user)), [Viewer::Seat(CHAIR); 2]);
}
