//! The 红中麻将 helpers.

use super::{Bytes, Error, common};
use crate::call;
use std::ptr::{null, null_mut};
use std::sync::LazyLock;
use tablesink::ffi::*;

type Waits = [u8; 29];

struct Logic {
    wins: unsafe extern "C" fn(Bytes, u32, *mut u32, Error) -> i32,
    waits: unsafe extern "C" fn(Bytes, u32, *mut Waits, Error) -> i32,
}

// SAFETY: it is our own library, with these functions, and it is never unloaded.
static LOGIC: LazyLock<Logic> = LazyLock::new(|| unsafe {
    let library = Box::leak(Box::new(libloading::Library::new(common::library_path()).unwrap()));
    Logic {
        wins: *library.get(b"TsHongzhongAnalyseChiHuCard").unwrap(),
        waits: *library.get(b"TsHongzhongGetHuCard").unwrap(),
    }
});

#[test]
fn wins_and_waits_are_written() {
    let (mut wins, mut waits) = (9, [0xAA; 29]);
    for (tiles, expected) in [([0x35, 3, 1, 0x19, 0x19], 1), ([0x35, 4, 1, 0x19, 0x19], 0)] {
        call!(LOGIC, wins(tiles.as_ptr(), 5, &mut wins)).ok();
        assert_eq!(wins, expected);
    }
    call!(LOGIC, waits([0x19, 3, 2, 0x19].as_ptr(), 4, &mut waits)).ok();
    assert_eq!((&waits[..4], &waits[4..]), (&[3, 1, 4, 0x35][..], &[0; 25][..]));
    call!(LOGIC, waits([0x35].as_ptr(), 1, &mut waits)).ok();
    assert_eq!((waits[0], waits[28]), (28, 0x35));
}

#[test]
fn what_is_no_hand_is_refused_and_nothing_is_written() {
    let (mut wins, mut waits, ones) = (9, [0xAA; 29], [1; 17]);
    let answers = [
        (call!(LOGIC, wins(ones.as_ptr(), 3, &mut wins)), "there are 3 tiles"),
        (call!(LOGIC, wins(ones.as_ptr(), 4, &mut wins)), "there are 4 tiles"),
        (call!(LOGIC, wins(ones.as_ptr(), 17, &mut wins)), "14 at most"),
        (call!(LOGIC, wins(ones.as_ptr(), 5, &mut wins)), "only four of 01"),
        (call!(LOGIC, wins([1, 0x31].as_ptr(), 2, &mut wins)), "31 is not a tile"),
        (call!(LOGIC, wins(null(), 2, &mut wins)), "tiles is null"),
        (call!(LOGIC, wins(ones.as_ptr(), 2, null_mut())), "wins is null"),
        (call!(LOGIC, waits(ones.as_ptr(), 2, &mut waits)), "there are 2 tiles"),
        (call!(LOGIC, waits([0].as_ptr(), 1, &mut waits)), "00 is not a tile"),
        (call!(LOGIC, waits(ones.as_ptr(), 1, null_mut())), "out is null"),
    ];
    answers.into_iter().for_each(|(answer, cause)| answer.is(TS_ERR_ARGUMENT, cause));
    assert_eq!((wins, waits), (9, [0xAA; 29]));
}
