//! The tables that `GetExtension` returns. Their comments become the header's.

use super::api::{TsAuditor, TsFiles, TsRoom, TsTable};
use super::types::{TsError, TsRoomOptions, TsSettlement};
use std::ffi::c_char;

/// The extension "tablesink.judge/1": the rules as a filter, away from any table.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsJudgeExtension {
    /// The size of the module's struct.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Writes the JSON answer to one JSON question of at most 1 MiB, as other text is written.
    /// A bad question is TS_OK too: its answer has "error". Call it from any thread at any time.
    /// The question is not kept.
    pub Judge: unsafe extern "C" fn(
        question: *const c_char,
        question_length: u32,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
}

/// The extension "tablesink.swap/1": moving a running room to new rules, or to another module.
/// Open the new room, have it follow the old one, then move each table between its rounds.
/// Text is written as elsewhere, is at most 1 MiB, and any later version reads it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsSwapExtension {
    /// The size of the module's struct.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Writes what a successor must know of a room. Call it afresh for each successor, and not
    /// again once one has followed.
    pub DescribeRoom: unsafe extern "C" fn(
        room: *const TsRoom,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Makes a room that has no tables yet the successor of the one described, and takes over the
    /// house's and the robots' totals. It is TS_ERR_RULES if the game, wire, chairs or start mode
    /// would change, or a layout's structs, or a clock that seated clients cannot be told again.
    pub FollowRoom: unsafe extern "C" fn(
        room: *const TsRoom,
        text: *const c_char,
        length: u32,
        error: *mut TsError,
    ) -> i32,
    /// Writes a table's people, tallies, carry-over and next seed, so keep the text secret.
    /// The table is unchanged. It is TS_ERR_STATE in a round, or inside a call for a leaver.
    pub HandOverTable: unsafe extern "C" fn(
        table: *mut TsTable,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Gives that text to a new table, after InitTableFrameSink and before any other call. Nothing
    /// is sent to anyone. On TS_OK, release the old table; otherwise both are unchanged.
    pub TakeOverTable: unsafe extern "C" fn(
        table: *mut TsTable,
        text: *const c_char,
        length: u32,
        error: *mut TsError,
    ) -> i32,
}

/// The extension "tablesink.record/1": saving tables, and storing, checking and replaying the
/// records that TsHost.WriteRecord offers. Text is written as elsewhere. A record or a save is
/// one line, of at most TS_MAX_RECORD_BYTES, and any later version reads it. One that is damaged
/// or of a newer format is TS_ERR_MALFORMED; one of another game or other rules, TS_ERR_RULES.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsRecordExtension {
    /// The size of the module's struct.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Writes a table as its unfinished record, which shows every hand, so keep it secret. Call it
    /// at any time, from any callback too. Inside WriteSettlement it delivers nothing, and holds
    /// that settlement as made: commit the two together, and no round is ever settled twice.
    pub SaveTable: unsafe extern "C" fn(
        table: *mut TsTable,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Gives a save to a new table, after InitTableFrameSink and before any other call. A round in
    /// play needs a room with the save's "rules" and "terms". It sets its status and timer again,
    /// and goes on with the time that was left. After an error the table is unchanged.
    pub RestoreTable: unsafe extern "C" fn(
        table: *mut TsTable,
        text: *const c_char,
        length: u32,
        error: *mut TsError,
    ) -> i32,
    /// For a host that stores records itself: rewrites the hashes of its copy of a record, so that
    /// it follows the line "last", or with a last_length of 0 begins a chain.
    pub LinkRecord: unsafe extern "C" fn(
        record: *mut c_char,
        length: u32,
        last: *const c_char,
        last_length: u32,
        error: *mut TsError,
    ) -> i32,
    /// Chains a record to the last line of the file at a UTF-8 path, and appends it, whole or with
    /// TS_ERR_FILE not at all. It makes the file but no folder, and does not wait for the disk.
    /// It moves a torn last line to PATH.torn. After other damage it leaves NAME.EXT as it is, and
    /// goes on in NAME_2.EXT. Call it from any thread or callback, but write one file through one
    /// loaded module at a time.
    pub AppendRecord: unsafe extern "C" fn(
        path: *const c_char,
        record: *const c_char,
        length: u32,
        error: *mut TsError,
    ) -> i32,
    /// Makes an auditor for one file. It takes one call at a time, and its memory is bounded.
    pub CreateAuditor:
        unsafe extern "C" fn(auditor: *mut *mut TsAuditor, error: *mut TsError) -> i32,
    /// Frees an auditor.
    pub ReleaseAuditor: unsafe extern "C" fn(auditor: *mut TsAuditor),
    /// Checks the file's next line, without its line end: its hashes, its commitment, its deal,
    /// and by replaying it, its moves and scores. After an error the auditor is unchanged.
    pub AuditRecord: unsafe extern "C" fn(
        auditor: *mut TsAuditor,
        line: *const c_char,
        length: u32,
        error: *mut TsError,
    ) -> i32,
    /// Writes the counts of what has passed, and the last hash, as JSON.
    pub DescribeAudit: unsafe extern "C" fn(
        auditor: *const TsAuditor,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Writes a record or a save step by step, as JSON, for a viewer who is a chair,
    /// TS_VIEW_PUBLIC or TS_VIEW_ALL. Call it from any thread at any time.
    pub ReplayRecord: unsafe extern "C" fn(
        line: *const c_char,
        length: u32,
        viewer: u16,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Weighs one chair's moves in a record against the normal bot's, and writes JSON: its "moves",
    /// how many were "differing", and the "gains" that these brought each chair, when bots play on
    /// after each. Call it from any thread. The first release lacks it, so check the size.
    pub AppraiseRecord: Option<
        unsafe extern "C" fn(
            line: *const c_char,
            length: u32,
            chair: u16,
            buffer: *mut c_char,
            capacity: u32,
            needed: *mut u32,
            error: *mut TsError,
        ) -> i32,
    >,
}

/// No rules file: the room opens on the module's own rules.
pub const TS_RULES_NONE: u32 = 0;
/// STEM.json.
pub const TS_RULES_SHARED: u32 = 1;
/// STEM.ID.json, which wins over STEM.json.
pub const TS_RULES_OWN: u32 = 2;

/// What LookAtFiles found.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsFilesState {
    /// sizeof(TsFilesState), set by the caller.
    pub size: u32,
    /// One of TS_RULES_*.
    pub rules_source: u32,
    /// Changes whenever OpenRoomFromFiles would read something else. Compare it only with others
    /// from the same module.
    pub fingerprint: u64,
    /// 1 if a folder for records is named, so that tables should have WriteRecord.
    pub is_recording: u32,
    /// The rules file, or a misnamed file that keeps the room shut. Terminated, and empty for none.
    pub path: [c_char; 1004],
}

/// A line for the host's log.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsLogLine {
    /// sizeof(TsLogLine), set by the caller.
    pub size: u32,
    /// One of TS_LOG_*.
    pub level: u32,
    /// UTF-8, terminated.
    pub text: [c_char; 1016],
}

/// The extension "tablesink.files/1": a room's rules file, records and ledger, under the names
/// that the C++ adapters give them. Call it from any thread or callback, but store through one
/// loaded module at a time. A file that cannot be written is no error: it gives a log line, so
/// call TakeLogLine after each of the other calls.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsFilesExtension {
    /// The size of the module's struct.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Writes up to 1 MiB of UTF-8, UTF-16 or GBK as UTF-8, as other text is written. Bytes that
    /// are valid in two of those get the reading that makes more sense.
    pub DecodeText: unsafe extern "C" fn(
        text: *const c_char,
        length: u32,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Names a room's files, and touches none. "stem" is a UTF-8 path without an extension, such
    /// as "D:/games/LandServer". "scale" is how many of the module's points make one of the
    /// host's, usually 1; the ledger only notes it.
    pub CreateFiles: unsafe extern "C" fn(
        stem: *const c_char,
        room_id: u32,
        scale: u32,
        files: *mut *mut TsFiles,
        error: *mut TsError,
    ) -> i32,
    /// Frees the handle.
    pub ReleaseFiles: unsafe extern "C" fn(files: *mut TsFiles),
    /// Reads the rules file, STEM.layout.json and STEM.records.txt as they are now, and tries again
    /// what the ledger has not taken. Call it before OpenRoomFromFiles, and then about once a second.
    pub LookAtFiles: unsafe extern "C" fn(
        files: *mut TsFiles,
        state: *mut TsFilesState,
        error: *mut TsError,
    ) -> i32,
    /// OpenRoom, on the rules and the layout that the last look found, and with the house's total
    /// that the ledger has. The error is about the file at TsFilesState.path, unless it names another.
    pub OpenRoomFromFiles: unsafe extern "C" fn(
        files: *mut TsFiles,
        options: *const TsRoomOptions,
        room: *mut *mut TsRoom,
        error: *mut TsError,
    ) -> i32,
    /// Appends what WriteRecord offers to the day's records, if a folder is named, and adds the
    /// room's id. A day's first line also names the day before.
    pub StoreRecord: unsafe extern "C" fn(
        files: *mut TsFiles,
        record: *const c_char,
        length: u32,
        error: *mut TsError,
    ) -> i32,
    /// Appends what WriteSettlement offers at a table of "room" to the day's ledger, in the folder
    /// STEM.ledger, which it makes. What cannot be written waits in memory, up to 16 MiB.
    pub StoreSettlement: unsafe extern "C" fn(
        files: *mut TsFiles,
        room: *const TsRoom,
        table_id: u32,
        settlement: *const TsSettlement,
        error: *mut TsError,
    ) -> i32,
    /// Before ReleaseFiles: tries the ledger a last time, and logs what is lost.
    pub CloseFiles: unsafe extern "C" fn(files: *mut TsFiles, error: *mut TsError) -> i32,
    /// Takes the oldest of the up to 64 lines that wait, or is TS_IGNORED.
    pub TakeLogLine:
        unsafe extern "C" fn(files: *mut TsFiles, line: *mut TsLogLine, error: *mut TsError) -> i32,
    /// For a host that keeps its own books: gives a room that has no tables yet the sum of its
    /// earlier settlements' "house", so that "house_loss_limit" counts across restarts.
    pub SetHouseTotal:
        unsafe extern "C" fn(room: *const TsRoom, total: i64, error: *mut TsError) -> i32,
    /// StoreRecord, and the record also names its table.
    pub StoreTableRecord: unsafe extern "C" fn(
        files: *mut TsFiles,
        table_id: u32,
        record: *const c_char,
        length: u32,
        error: *mut TsError,
    ) -> i32,
}

/// What a frame knows of a private room (房卡, 约战). Pass on chair_count, cell_score and rule_bytes
/// as its creator gave them: a value that the game cannot take is logged, and the server's stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsPrivateOptions {
    /// sizeof(TsPrivateOptions).
    pub size: u32,
    /// Differs from that of the last room at the same table. Records and the ledger show it.
    pub room_id: u32,
    /// The user id of its creator.
    pub owner: u32,
    /// TS_ROOM_GOLD for real gold. TS_ROOM_SCORE for points of this room alone, which the house's
    /// total leaves out.
    pub kind: u32,
    /// The unit of stakes; 0 for the server's.
    pub cell_score: i64,
    /// The table's chairs; 0 to go by the rule bytes, or else the server's rules.
    pub chair_count: u32,
    /// If byte 0 is 1, byte 1 is the number of players or 0, and the rest are the game's own.
    pub rule_bytes: [u8; 100],
}

/// The extension "tablesink.private/1": rooms that players make, each at one table of a server.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsPrivateExtension {
    /// The size of the module's struct.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Opens a private room on the rules of "server", which came from OpenRoom. It is a room like
    /// any other: ask GetRoomInfo for its chairs and start mode, make its table and its robots'
    /// clients from it, and name it to StoreSettlement. A room of points waits for its players,
    /// unless the server's rules state "turn_seconds" or the wire's client cannot wait.
    ///
    /// If its table takes over from one of another room (see TsSwapExtension), it keeps only the
    /// people and the promised seed. To swap its rules, open it again on the new server with the
    /// same options. "note" may be null; its text is empty, or names the choices passed over.
    pub OpenPrivateRoom: unsafe extern "C" fn(
        server: *const TsRoom,
        options: *const TsPrivateOptions,
        room: *mut *mut TsRoom,
        note: *mut TsLogLine,
        error: *mut TsError,
    ) -> i32,
    /// The cell score that a room opened with: a private room's creator's, unless it was passed
    /// over. Show the players this one.
    pub GetRoomCellScore:
        unsafe extern "C" fn(room: *const TsRoom, cell_score: *mut i64, error: *mut TsError) -> i32,
}

/// For DecodePacket: what the server sends, with its sub-command.
pub const TS_PACKET_MESSAGE: u32 = 0;
/// What a client sends, with its sub-command.
pub const TS_PACKET_REQUEST: u32 = 1;
/// A scene, with its game status.
pub const TS_PACKET_SCENE: u32 = 2;

/// The extension "tablesink.wire/1": the structs of a room's wire, after its layout file. Text is
/// written as elsewhere. On native and json, which have no layout, each call is TS_ERR_RULES.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsWireExtension {
    /// The size of the module's struct.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Writes, as JSON, each packet's number, size and fields, and the sources that they may name.
    pub DescribeWire: unsafe extern "C" fn(
        room: *const TsRoom,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Writes, as JSON, the fields of a packet of one of TS_PACKET_*. An unknown number or a wrong
    /// length is TS_ERR_MALFORMED.
    pub DecodePacket: unsafe extern "C" fn(
        room: *const TsRoom,
        kind: u32,
        number: u32,
        data: *const u8,
        length: u32,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
}

/// For WriteStatus: the room is shutting down.
pub const TS_STATUS_CLOSED: u32 = 1;
/// The rules or the library on disk are ones that the room has refused.
pub const TS_STATUS_SWAP_REFUSED: u32 = 2;
/// The host will deal no round.
pub const TS_STATUS_HALTED: u32 = 4;

/// The extension "tablesink.status/1": what a room has counted, and how it is. A room counts
/// together with its private rooms, and with all that were opened from the same TsFiles. Call it
/// from any thread or callback. Text is written as elsewhere, and any later version reads it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsStatusExtension {
    /// The size of the module's struct.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Writes the room's status as JSON, with the keys of its status file.
    pub DescribeStatus: unsafe extern "C" fn(
        room: *const TsRoom,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Replaces STEM.ID.status.json and STEM.ID.status.prom, each whole or not at all, for a room
    /// that came from these files. The first call also writes STEM.ID.frame.json. Call it about every
    /// 5 seconds, best on a thread of its own: no other function waits for it. "flags" are
    /// TS_STATUS_*. The text of "note" is empty, or a line for the log: a day's summary, the one on
    /// closing, or that the files cannot be written, which is no error.
    pub WriteStatus: unsafe extern "C" fn(
        files: *mut TsFiles,
        room: *const TsRoom,
        flags: u32,
        note: *mut TsLogLine,
        error: *mut TsError,
    ) -> i32,
    /// Writes the room's counts as JSON, and on TS_OK counts from zero again. After a swap, give
    /// them to the successor, and do so again as the old room's rounds end.
    pub TakeCounts: unsafe extern "C" fn(
        room: *const TsRoom,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Adds such counts, of at most 1 MiB, to a room's own.
    pub AddCounts: unsafe extern "C" fn(
        room: *const TsRoom,
        text: *const c_char,
        length: u32,
        error: *mut TsError,
    ) -> i32,
    /// Counts rules or a library that the host did not take in this room's place.
    pub CountRefusedSwap: unsafe extern "C" fn(room: *const TsRoom, error: *mut TsError) -> i32,
    /// For a host that keeps its own books: gives a room what its robots have won since midnight,
    /// so that "robot_loss_limit" counts across restarts.
    pub SetRobotsToday:
        unsafe extern "C" fn(room: *const TsRoom, net: i64, error: *mut TsError) -> i32,
}
