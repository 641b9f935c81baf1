use crate::{run, tablectl};
use std::collections::BTreeSet;

fn assert_distinct_decks(deals: Vec<Vec<u8>>, count: usize, cards: u8) {
    assert_eq!(deals.iter().collect::<BTreeSet<_>>().len(), count);
    for mut deal in deals {
        deal.sort();
        assert!(deal.into_iter().eq(0..cards));
    }
}

#[test]
fn raw_deals_are_whole_decks_as_text_or_bytes() {
    let text = run("shuffle deals --deals 20").ok();
    let numbers = |line: &str| line.split(' ').map(|it| it.parse().unwrap()).collect();
    assert_distinct_decks(text.lines().map(numbers).collect(), 20, 54);
    let bytes = tablectl("shuffle deals --deals 7 --cards 32 --binary").output().unwrap().stdout;
    assert_distinct_decks(bytes.chunks(32).map(Vec::from).collect(), 7, 32);
    let walls = run("shuffle deals --deals 3 --cards 112").ok();
    assert_distinct_decks(walls.lines().map(numbers).collect(), 3, 112);
}

#[test]
fn the_modules_shuffle_passes_and_a_failure_sets_the_status() {
    let report = run("shuffle test --deals 12000 --cards 8 --alpha 1e-9 --json").json();
    let freedoms: Vec<_> = (0..4).map(|index| &report["tests"][index]["freedom"]).collect();
    assert_eq!(freedoms, [49, 55, 49, 49]);
    let strict = run("shuffle test --deals 800 --cards 8 --alpha 0.999999");
    assert!(strict.status == 1 && strict.out.contains("FAIL"), "{strict:?}");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut unread = tablectl("shuffle test --deals 800 --cards 8 --alpha 0.999999");
    assert_eq!(unread.stdout(writer).output().unwrap().status.code(), Some(1));
    run("shuffle test --deals 100").fails(2, "at least 5400 deals");
}
