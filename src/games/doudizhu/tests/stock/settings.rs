use super::super::Table;
use super::{CLASSIC, RONGYAO};
use crate::Status;
use crate::game::{RoomKind, Terms};
use crate::games::doudizhu::Doudizhu;
use crate::round::Ruleset;

#[test]
fn a_setting_that_the_client_cannot_follow_is_refused_by_name() {
    let both =
        [("auction", "\"grab\""), ("kickers", "\"standard\""), ("rocket_ends_trick", "false")];
    let classic = [("turn_seconds", "20"), ("bid_seconds", "31"), ("lead_seconds", "15")];
    let rongyao = [("turn_seconds", "4"), ("bid_seconds", "61"), ("lead_seconds", "300")];
    for (wire, own) in [("classic", classic), ("rongyao", rongyao)] {
        for (key, value) in both.into_iter().chain(own) {
            let rules = format!(r#"{{"wire": "{wire}", "{key}": {value}}}"#);
            let error = Table::open(&rules, Terms::new(RoomKind::Score, 1)).err().unwrap();
            assert!(error.status() == Status::Rules && error.message().contains(key), "{error:?}");
        }
    }
}

#[test]
fn cell_scores_have_32_bits_and_so_have_classic_scores() {
    let most = i64::from(i32::MAX);
    for wire in [CLASSIC, RONGYAO] {
        let open = |cell| Ruleset::<Doudizhu>::open(wire, Terms::new(RoomKind::Score, cell));
        assert!(open(most + 1).err().unwrap().message().contains("cell_score"));
        let mut table = Table::under(open(most).unwrap());
        let users = [0, 1, 2].map(|chair| table.sit(chair, 0));
        table.start().unwrap();
        table.leave(0);
        let cost = if wire == CLASSIC { most } else { 12 * most };
        assert_eq!(table.scores()[0], -cost);
        assert_eq!(table.client(users[1]).scene().table.tallies[0].last_score, -cost);
    }
}
