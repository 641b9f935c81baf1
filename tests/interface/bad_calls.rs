//! Bad pointers, sizes, chairs and phases, for every function of the table.

#![allow(unsafe_code, reason = "a host calls the C interface")]

use crate::common::*;
use crate::{WIRES, call, dealt, taizhou, unchanged_by};
use serde_json::json;
use std::ffi::{CStr, c_char};
use std::ptr::{null, null_mut};
use std::sync::Arc;
use tablesink::ffi::*;

const RULES: &CStr = cr#"{"game":"taizhou"}"#;
const FOLD: &CStr = cr#"{"type":"fold"}"#;
/// Asserts that each call gives TS_ERR_ARGUMENT with its cause.
macro_rules! bad_arguments {
    ($api:expr; $($function:ident $arguments:tt => $cause:expr,)*) => {$(
        call!($api, $function $arguments).is(TS_ERR_ARGUMENT, $cause);
    )*};
}

/// Every table function that needs a host, with good arguments.
fn table_calls(api: Api, table: *mut TsTable) -> Vec<Answer> {
    let mut answers = user_calls(api, table, &regular(0));
    answers.extend([
        call!(api, RepositTableFrameSink(table)),
        call!(api, OnEventGameStart(table)),
        call!(api, OnTimerMessage(table, 1, 1)),
        call!(api, IsUserPlaying(table, 0, &mut 0)),
        call!(api, SetNextSeed(table, [0; 32].as_ptr())),
    ]);
    answers
}

fn user_calls(api: Api, table: *mut TsTable, user: *const TsUser) -> Vec<Answer> {
    vec![
        call!(api, OnEventGameEnd(table, user, TS_END_USER_LEFT)),
        call!(api, OnEventGameEnd(table, user, TS_END_NETWORK_ERROR)),
        call!(api, SendGameScene(table, user, 0)),
        call!(api, OnGameMessage(table, 2, null(), 0, user)),
        call!(api, OnFrameMessage(table, 1, null(), 0, user)),
        call!(api, OnActionUserSitDown(table, user)),
        call!(api, OnActionUserStandUp(table, user)),
        call!(api, OnActionUserOffLine(table, user)),
        call!(api, OnActionUserReConnect(table, user)),
    ]
}

#[test]
fn null_handles() {
    let (api, mut out, mut info, mut buffer) = (library(), NO_MOVE, NO_INFO, [0; 8]);
    let (buffer, host) = (buffer.as_mut_ptr(), dealt("native", json!({})).host());
    table_calls(api, null_mut()).into_iter().for_each(|it| it.is(TS_ERR_ARGUMENT, "table is null"));
    bad_arguments! { api;
        GetRoomInfo(null(), &mut info) => "room is null",
        GetRoomRules(null(), buffer, 8, null_mut()) => "room is null",
        CreateTableFrameSink(null(), &mut null_mut()) => "room is null",
        CreateClient(null(), &regular(0), &mut null_mut()) => "room is null",
        InitTableFrameSink(null_mut(), &host) => "table is null",
        OnClientScene(null_mut(), 0, null(), 0) => "client is null",
        OnClientMessage(null_mut(), 0, null(), 0) => "client is null",
        GetClientView(null_mut(), buffer, 8, null_mut()) => "client is null",
        IsClientDue(null_mut(), &mut 0) => "client is null",
        CountLegalMoves(null_mut(), &mut 0) => "client is null",
        GetLegalMove(null_mut(), 0, &mut out) => "client is null",
        DescribeLegalMove(null_mut(), 0, buffer, 8, null_mut()) => "client is null",
        EncodeMove(null_mut(), FOLD.as_ptr(), 15, &mut out) => "client is null",
        GetBotMove(null_mut(), TS_BOT_EASY, &mut out) => "client is null",
        StartSearch(null_mut(), TS_BOT_EASY, &mut null_mut()) => "client is null",
        GetSearchMove(null_mut(), null(), &mut out) => "client is null",
        ContinueSearch(null_mut()) => "search is null",
    }
    // SAFETY: the header allows null in each, and status texts are static and terminated.
    unsafe {
        (api.ReleaseRoom)(null_mut());
        (api.ReleaseTableFrameSink)(null_mut());
        (api.ReleaseClient)(null_mut());
        (api.ReleaseSearch)(null_mut());
        assert_eq!([null(), c"none".as_ptr()].map(|name| (api.GetExtension)(name)), [null(); 2]);
        assert_eq!((api.OnEventGameStart)(null_mut(), null_mut()), TS_ERR_ARGUMENT);
        for status in TS_ERR_FILE - 1..=TS_PENDING + 1 {
            let is_unknown = CStr::from_ptr((api.GetStatusText)(status)) == c"unknown status";
            assert_eq!(is_unknown, !(TS_ERR_FILE..=TS_PENDING).contains(&status));
        }
    }
}

#[test]
fn null_short_and_out_of_range_arguments() {
    for wire in WIRES {
        unchanged_by(wire, |it| {
            let (api, room, table) = (it.room.api, it.room.handle, it.handle);
            let (client, user) = (it.frame().clients[&100].handle, &regular(0));
            let (mut out, mut short) = (NO_MOVE, TsMove { size: 511, ..NO_MOVE });
            bad_arguments! { api;
                DescribeModule(null_mut(), u32::MAX, null_mut()) => "buffer is null",
                OpenRoom(null(), 2, &OPTIONS, &mut null_mut()) => "rules is null",
                OpenRoom(RULES.as_ptr(), u32::MAX, &OPTIONS, &mut null_mut()) => "length of 4294967295",
                OpenRoom(RULES.as_ptr(), 18, null(), &mut null_mut()) => "options is null",
                OpenRoom(RULES.as_ptr(), 18, &OPTIONS, null_mut()) => "room is null",
                GetRoomInfo(room, null_mut()) => "info is null",
                GetRoomInfo(room, &mut TsRoomInfo { size: 87, ..NO_INFO }) => "info.size is 87",
                GetRoomRules(room, null_mut(), 9999, null_mut()) => "buffer is null",
                CreateTableFrameSink(room, null_mut()) => "table is null",
                InitTableFrameSink(table, null()) => "host is null",
                OnEventGameEnd(table, user, 4) => "4 is no end reason",
                OnGameMessage(table, 1, null(), 4, user) => "data is null",
                OnGameMessage(table, 1, [0].as_ptr(), u32::MAX, user) => "data has a length",
                OnFrameMessage(table, 3, null(), 5, user) => "data is null",
                IsUserPlaying(table, 0, null_mut()) => "playing is null",
                IsUserPlaying(table, 4, &mut 0) => "no chair 4",
                IsUserPlaying(table, TS_CHAIR_ALL, &mut 0) => "no chair 65535",
                SetNextSeed(table, null()) => "seed is null",
                CreateClient(room, user, null_mut()) => "client is null",
                OnClientScene(client, 0, null(), 9) => "data is null",
                OnClientMessage(client, 1, null(), 9) => "data is null",
                GetClientView(client, null_mut(), 9999, null_mut()) => "buffer is null",
                IsClientDue(client, null_mut()) => "due is null",
                CountLegalMoves(client, null_mut()) => "count is null",
                GetLegalMove(client, 0, null_mut()) => "out is null",
                GetLegalMove(client, 0, &mut short) => "out.size is 511",
                GetLegalMove(client, 99, &mut out) => "there is no move 99",
                DescribeLegalMove(client, 0, null_mut(), 9999, null_mut()) => "buffer is null",
                DescribeLegalMove(client, 99, null_mut(), 0, null_mut()) => "there is no move 99",
                EncodeMove(client, null(), 9, &mut out) => "json is null",
                EncodeMove(client, FOLD.as_ptr(), 15, null_mut()) => "out is null",
                EncodeMove(client, FOLD.as_ptr(), 15, &mut short) => "out.size is 511",
                GetBotMove(client, TS_BOT_NONE, &mut out) => "0 is no bot level",
                GetBotMove(client, TS_BOT_EASY, null_mut()) => "out is null",
                GetBotMove(client, TS_BOT_EASY, &mut short) => "out.size is 511",
                StartSearch(client, 4, &mut null_mut()) => "4 is no bot level",
                StartSearch(client, TS_BOT_EASY, null_mut()) => "search is null",
                GetSearchMove(client, null(), &mut out) => "search is null",
                GetSearchMove(client, null(), null_mut()) => "out is null",
                GetSearchMove(client, null(), &mut short) => "out.size is 511",
            }
            call!(api, EncodeMove(client, FOLD.as_ptr(), 9, &mut out)).is(TS_ERR_MALFORMED, "EOF");
            assert_eq!([(out.sub, out.data), (short.sub, short.data)], [(0, [0; 504]); 2]);

            for (user, cause) in [
                (None, "user is null"),
                (Some(TsUser { size: 11, ..*user }), "user.size is 11; it must be at least 12"),
                (Some(player(100, 4)), "there is no chair 4; a table has 4"),
                (Some(spectator(200, 9)), "there is no chair 9; a table has 4"),
                (Some(player(100, TS_CHAIR_ALL)), "there is no chair 65535"),
            ] {
                let user = user.as_ref().map_or(null(), std::ptr::from_ref);
                let mut answers = user_calls(api, table, user);
                answers.push(call!(api, CreateClient(room, user, &mut null_mut())));
                answers.into_iter().for_each(|answer| answer.is(TS_ERR_ARGUMENT, cause));
            }
        });
    }
}

#[test]
fn calls_in_the_wrong_phase_or_about_the_wrong_person() {
    for wire in WIRES {
        unchanged_by(wire, |table| {
            table.init(&table.host()).is(TS_ERR_STATE, "already called");
            table.start().is(TS_IGNORED, "already in play");
            table.reset().is(TS_IGNORED, "a round is in play");
            let stranger = player(999, 1);
            table.sit_down(stranger).is(TS_ERR_STATE, "user 101 is playing in chair 1");
            table.stand_up(stranger).is(TS_IGNORED, "user 999 is not in chair 1");
            table.off_line(stranger).is(TS_ERR_STATE, "user 999 is not in chair 1");
            table.reconnect(stranger).is(TS_ERR_STATE, "user 999 is not in chair 1");
            table.end_for(stranger).is(TS_IGNORED, "not in a round");
            table.end_for(spectator(101, 1)).is(TS_IGNORED, "not in a round");
        });
    }
    let room =
        Room::open(library(), RULES.to_str().unwrap(), &TsRoomOptions { flags: 0, ..OPTIONS });
    let table = Table::seated(&Arc::new(room.unwrap()), &[100; 2]);
    table.dismiss().is(TS_IGNORED, "no round is in play");
    table.end_for(regular(0)).is(TS_IGNORED, "not in a round");
    table.seed(1).is(TS_ERR_STATE, "TS_ROOM_ALLOW_SEEDS");
    let (client, mut out) = (table.room.client(regular(0)), NO_MOVE);
    client.on_message(105, &[]).is(TS_ERR_STATE, "before any scene");
    call!(client.api, GetBotMove(client.handle, 1, &mut out)).is(TS_ERR_STATE, "no move is due");
    call!(client.api, StartSearch(client.handle, 1, &mut null_mut())).is(TS_ERR_STATE, "is due");
    table.start().ok();
    table.finish();
}

#[test]
fn a_host_of_the_first_release_s_size_plays_and_what_lies_past_it_is_never_called() {
    let table = Table::seated_with(&taizhou("native", json!({})), &[1000; 3], |host| {
        host.size = 8 + 18 * size::<usize>();
    });
    table.hook(|_, callback| assert_ne!(callback, "GetClientKind"));
    table.start().ok();
    table.finish();
    assert_eq!(table.frame().records.len(), 1);
}

#[test]
fn an_unknown_kind_of_client_stops_the_start() {
    let table = Table::seated(&taizhou("native", json!({})), &[1000; 3]);
    table.frame().own_clients = Some(3);
    table.start().is(TS_ERR_ARGUMENT, "chair 0 has the unknown client 3");
    assert_eq!(table.frame().concluded, 1);
}

#[test]
fn a_table_needs_a_whole_host_first() {
    let table = Table::unhosted(&taizhou("native", json!({})));
    let host = table.host();
    for (bad, cause) in [
        (TsHost { size: TsHost::LEAST_SIZE as u32 - 1, ..host }, "host.size"),
        (TsHost { reserved: 1, ..host }, "host.reserved is 1"),
        (TsHost { GetClockMs: None, ..host }, "host.GetClockMs is null"),
        (TsHost { GetSeatInfo: None, ..host }, "host.GetSeatInfo is null"),
        (TsHost { SendTableData: None, ..host }, "host.SendTableData is null"),
        (TsHost { SetGameTimer: None, ..host }, "host.SetGameTimer is null"),
        (TsHost { WriteUserScore: None, WriteSettlement: None, ..host }, "host.WriteUserScore"),
        (TsHost { ConcludeGame: None, ..host }, "host.ConcludeGame is null"),
    ] {
        table.init(&bad).is(TS_ERR_ARGUMENT, cause);
    }
    for answer in table_calls(table.room.api, table.handle) {
        answer.is(TS_ERR_STATE, "InitTableFrameSink has not been called");
    }
    let sparse =
        TsHost { SendUserData: None, KillGameTimer: None, SetGameStatus: None, Log: None, ..host };
    table.init(&TsHost { SendGameMessage: None, GetCellScore: None, ..sparse }).ok();
    (0..2).for_each(|chair| table.join(regular(chair), 100));
    table.scene(spectator(200, 0), false).is(TS_ERR_ARGUMENT, "host.SendUserData is null");
    table.start().ok();
    table.finish();

    let table = Table::seated_with(&table.room, &[], |host| host.SendGameScene = None);
    table.scene(regular(0), false).is(TS_ERR_ARGUMENT, "host.SendGameScene is null");
}

/// A struct as a later header would declare it, at an odd address.
#[repr(C, packed)]
struct Longer<T>(u8, T, [u8; 16]);

/// Passes a longer `value` to `call`, and checks that its size and tail are left alone.
fn with_longer<T: Copy>(value: T, call: impl FnOnce(*mut T)) -> T {
    let mut longer = Longer(0, value, [0xAB; 16]);
    let pointer = &raw mut longer.1;
    // SAFETY: each of these structs starts with its size.
    unsafe {
        pointer.cast::<u32>().write_unaligned(size::<T>() + 16);
        call(pointer);
        assert_eq!(pointer.cast::<u32>().read_unaligned(), size::<T>() + 16);
    }
    assert_eq!(longer.2, [0xAB; 16]);
    longer.1
}

#[test]
fn longer_structs_are_accepted_and_their_tails_untouched() {
    let (api, mut handle) = (library(), null_mut());
    with_longer(OPTIONS, |it| call!(api, OpenRoom(RULES.as_ptr(), 18, it, &mut handle)).ok());
    let info = with_longer(NO_INFO, |it| call!(api, GetRoomInfo(handle, it)).ok());
    assert_eq!((info.chair_count, text(&info.game)), (4, "taizhou".into()));
    let table = Table::unhosted(&Arc::new(Room { api, handle }));
    with_longer(table.host(), |it| call!(api, InitTableFrameSink(table.handle, it)).ok());
    (0..2).for_each(|chair| table.join(regular(chair), 100));
    table.start().ok();
    let client = table.frame().clients[&100].handle;
    let made = with_longer(NO_MOVE, |it| call!(api, GetBotMove(client, TS_BOT_NORMAL, it)).ok());
    with_longer(regular(0), |it| {
        call!(
            api,
            OnGameMessage(table.handle, made.sub, made.data.as_ptr(), made.length.into(), it)
        )
        .ok();
    });

    // SAFETY: the table is live, and the error is at least as large as it says.
    let start_again =
        |error| assert_eq!(unsafe { (api.OnEventGameStart)(table.handle, error) }, TS_IGNORED);
    let mut short = TsError { size: 511, status: 99, ..TsError::default() };
    assert_eq!(with_longer(short, start_again).status, TS_IGNORED);
    start_again(&mut short);
    assert_eq!((short.status, short.message), (99, [0; 504]));
}

#[test]
fn a_small_buffer_is_left_alone_and_told_the_size() {
    let table = dealt("native", json!({}));
    let (api, room, client) =
        (table.room.api, table.room.handle, table.frame().clients[&100].handle);
    let writers: [&dyn Fn(*mut c_char, u32, *mut u32) -> Answer; 4] = [
        &|to, capacity, needed| call!(api, DescribeModule(to, capacity, needed)),
        &|to, capacity, needed| call!(api, GetRoomRules(room, to, capacity, needed)),
        &|to, capacity, needed| call!(api, GetClientView(client, to, capacity, needed)),
        &|to, capacity, needed| call!(api, DescribeLegalMove(client, 0, to, capacity, needed)),
    ];
    for write in writers {
        let mut needed = 0;
        write(null_mut(), 0, &mut needed).is(TS_ERR_BUFFER, "the buffer has 0");
        let mut buffer = vec![1; needed as usize + 1];
        let cause = format!("needs {needed} bytes");
        write(buffer.as_mut_ptr(), needed - 1, null_mut()).is(TS_ERR_BUFFER, &cause);
        assert!(buffer.iter().all(|&byte| byte == 1));
        write(buffer.as_mut_ptr(), needed, null_mut()).ok();
        assert!(buffer.ends_with(&[b'}' as c_char, 0, 1]));
    }
}
