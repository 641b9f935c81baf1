//! The table of functions that `TsGetApi` returns. Its comments become the header's.

use super::types::{TsError, TsHost, TsMove, TsRobotPlan, TsRoomInfo, TsRoomOptions, TsUser};
use std::ffi::{c_char, c_void};

/// A set of rules, from which tables and clients are made.
pub struct TsRoom {
    pub(super) room: std::sync::Arc<dyn crate::room::AnyRoom>,
}

/// One table's sink.
pub struct TsTable {
    pub(super) gate: super::gate::Gate<super::table::Guarded>,
}

/// One person's side of a table: what a frame's robot is made of.
pub struct TsClient {
    pub(super) client: Box<dyn crate::client::AnyClient>,
}

/// A bot's thinking about one view.
pub struct TsSearch {
    pub(super) search: Box<dyn crate::round::AnySearch>,
}

/// A check of one file of records, as far as it has been read.
pub struct TsAuditor {
    pub(super) auditor: crate::record::Auditor,
}

/// One room's rules file, records, ledger and status.
pub struct TsFiles {
    pub(super) files: std::sync::Mutex<crate::room::RoomFiles>,
    pub(super) status: std::sync::Mutex<crate::room::StatusFiles>,
    /// Those of the first room that was opened from them.
    pub(super) settings: std::sync::OnceLock<crate::room::FrameSettings>,
}

/// Everything that a module offers.
///
/// Ownership: every pointer argument is lent for the call, and the module copies what it keeps.
/// A handle is freed by its own Release function, which accepts null. Release every handle
/// before unloading the module. Outputs are written only on TS_OK, unless a function says so.
///
/// Text comes back as terminated UTF-8 in the caller's buffer. Unless it is null, *needed is
/// set to the bytes required, terminator included, on TS_ERR_BUFFER too.
///
/// Threads: room functions may be called from any thread at any time. Table functions, from
/// InitTableFrameSink to SetNextSeed, may be too, and from inside any callback: a second thread
/// waits its turn, and no call returns before its own effects and all earlier ones have reached
/// the host, in order. A client or a search makes no callbacks, and takes one call at a time.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsApi {
    /// The size of the module's struct. Later versions only add functions at the end.
    pub size: u32,
    /// TS_API_VERSION.
    pub version: u32,
    /// The table of a named extension, or null if it is not offered. Call it at any time.
    /// The table is the module's, and lasts until it is unloaded.
    pub GetExtension: unsafe extern "C" fn(name: *const c_char) -> *const c_void,
    /// A few words for any status. Call it at any time. The text is the module's, and lasts
    /// until it is unloaded.
    pub GetStatusText: unsafe extern "C" fn(status: i32) -> *const c_char,
    /// Writes the module's name, version and games, with their wires, default rules, the
    /// rules' schema (or null) and faces ("cards" or "tiles"), as JSON. Call it at any time.
    pub DescribeModule: unsafe extern "C" fn(
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,

    /// Opens a room with the bytes of a rules file, at most 1 MiB. Call it at any time.
    /// The caller owns *room.
    pub OpenRoom: unsafe extern "C" fn(
        rules: *const c_char,
        rules_length: u32,
        options: *const TsRoomOptions,
        room: *mut *mut TsRoom,
        error: *mut TsError,
    ) -> i32,
    /// Frees the handle, once no call is using it. Its tables and clients go on working.
    pub ReleaseRoom: unsafe extern "C" fn(room: *mut TsRoom),
    /// Reports the chairs, the start mode and the least entry score. Call it at any time.
    pub GetRoomInfo: unsafe extern "C" fn(
        room: *const TsRoom,
        info: *mut TsRoomInfo,
        error: *mut TsError,
    ) -> i32,
    /// Writes the rules in force as JSON, defaults included. Call it at any time.
    pub GetRoomRules: unsafe extern "C" fn(
        room: *const TsRoom,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Makes a table. Call it at any time. The caller owns *table.
    pub CreateTableFrameSink: unsafe extern "C" fn(
        room: *const TsRoom,
        table: *mut *mut TsTable,
        error: *mut TsError,
    ) -> i32,

    /// Gives a table its host. Call it once, before any other table function. The struct is
    /// copied; its context must last until the table is released. It makes no callback.
    pub InitTableFrameSink:
        unsafe extern "C" fn(table: *mut TsTable, host: *const TsHost, error: *mut TsError) -> i32,
    /// Frees a table, in any phase. A round in play is dropped with no callback, so dismiss it
    /// first. Inside a callback it takes effect when the outermost call returns. Start no
    /// call on the table after that.
    pub ReleaseTableFrameSink: unsafe extern "C" fn(table: *mut TsTable),
    /// The frame's reset after a round. Re-entrant. A table resets itself, so this changes
    /// nothing, and one that arrives after the next start is TS_IGNORED.
    pub RepositTableFrameSink:
        unsafe extern "C" fn(table: *mut TsTable, error: *mut TsError) -> i32,
    /// Starts a round with the people that GetSeatInfo reports. Call it between rounds; in a round
    /// it is TS_IGNORED. Re-entrant. If the round cannot start, ConcludeGame is still called.
    pub OnEventGameStart: unsafe extern "C" fn(table: *mut TsTable, error: *mut TsError) -> i32,
    /// Dismisses the round (user may be null), or takes a player out of it; reason is a TS_END_*.
    /// Call it in a round, while the player is still seated; otherwise it is TS_IGNORED.
    /// Re-entrant. The leaver's score is written before it returns. The round may go on; one
    /// that a callback starts meanwhile is dealt without the leaver.
    pub OnEventGameEnd: unsafe extern "C" fn(
        table: *mut TsTable,
        user: *const TsUser,
        reason: u32,
        error: *mut TsError,
    ) -> i32,
    /// Sends a person the scene, from which their client rebuilds everything. Call it whenever
    /// a client says hello, in any phase. Re-entrant. For a player it also counts as a
    /// reconnection. For a spectator, pass secret as 1 only if the watched player shows their
    /// cards to all; for a player it is not read.
    pub SendGameScene: unsafe extern "C" fn(
        table: *mut TsTable,
        user: *const TsUser,
        secret: u32,
        error: *mut TsError,
    ) -> i32,
    /// Reports that a timer expired. Call it in any phase; a stale one is TS_IGNORED. Re-entrant.
    /// A bot may think for a few slices in this call.
    pub OnTimerMessage: unsafe extern "C" fn(
        table: *mut TsTable,
        timer_id: u32,
        param: u32,
        error: *mut TsError,
    ) -> i32,
    /// Hands over a game message of at most 1024 bytes, from anyone, in any phase. Re-entrant.
    /// The data is read before the call returns, needs no alignment, and may be null if length
    /// is 0. On TS_REFUSED or TS_ERR_MALFORMED the table is unchanged.
    pub OnGameMessage: unsafe extern "C" fn(
        table: *mut TsTable,
        sub: u16,
        data: *const u8,
        length: u32,
        user: *const TsUser,
        error: *mut TsError,
    ) -> i32,
    /// Shows the table a frame message, from anyone, in any phase, with data as in OnGameMessage.
    /// Re-entrant. The table notes look-on permission (subs 1 and 3) and returns TS_IGNORED:
    /// the frame must still handle the message.
    pub OnFrameMessage: unsafe extern "C" fn(
        table: *mut TsTable,
        sub: u16,
        data: *const u8,
        length: u32,
        user: *const TsUser,
        error: *mut TsError,
    ) -> i32,
    /// Sets *playing to 1 if the chair is in the round in play and has not left it, else to 0.
    /// Call it in any phase. Re-entrant. It alone makes no callback, so inside one a chair
    /// counts as playing until its score has been written.
    pub IsUserPlaying: unsafe extern "C" fn(
        table: *mut TsTable,
        chair: u16,
        playing: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// A person sits down or starts to watch; a table takes 1024 spectators. Call it in any phase.
    /// Re-entrant. Someone who sits during a round is sent only what is public.
    pub OnActionUserSitDown:
        unsafe extern "C" fn(table: *mut TsTable, user: *const TsUser, error: *mut TsError) -> i32,
    /// A person stands up or stops watching. Call it in any phase. Re-entrant. A player who is
    /// still in the round leaves it, as in OnEventGameEnd.
    pub OnActionUserStandUp:
        unsafe extern "C" fn(table: *mut TsTable, user: *const TsUser, error: *mut TsError) -> i32,
    /// A person's connection dropped. Call it in any phase. Re-entrant. A player keeps their
    /// seat, and goes on autoplay when their time first runs out.
    pub OnActionUserOffLine:
        unsafe extern "C" fn(table: *mut TsTable, user: *const TsUser, error: *mut TsError) -> i32,
    /// A person's connection is back. Call it in any phase, or not at all: SendGameScene says
    /// the same. Re-entrant.
    pub OnActionUserReConnect:
        unsafe extern "C" fn(table: *mut TsTable, user: *const TsUser, error: *mut TsError) -> i32,
    /// Chooses the next round's seed: 32 bytes, which are copied. Call it in any phase, in a room
    /// opened with TS_ROOM_ALLOW_SEEDS. Re-entrant.
    pub SetNextSeed:
        unsafe extern "C" fn(table: *mut TsTable, seed: *const u8, error: *mut TsError) -> i32,

    /// Makes a client for one person in one chair. Call it at any time. The caller owns *client.
    pub CreateClient: unsafe extern "C" fn(
        room: *const TsRoom,
        user: *const TsUser,
        client: *mut *mut TsClient,
        error: *mut TsError,
    ) -> i32,
    /// Frees a client, at any time. Its searches go on working.
    pub ReleaseClient: unsafe extern "C" fn(client: *mut TsClient),
    /// Rebuilds the client's view from a scene, at any time. The data is not kept.
    pub OnClientScene: unsafe extern "C" fn(
        client: *mut TsClient,
        game_status: u8,
        data: *const u8,
        length: u32,
        error: *mut TsError,
    ) -> i32,
    /// Takes in each game message sent to the client's person, in order. The data is not kept.
    /// A client needs a scene first only if it joins during a round.
    pub OnClientMessage: unsafe extern "C" fn(
        client: *mut TsClient,
        sub: u16,
        data: *const u8,
        length: u32,
        error: *mut TsError,
    ) -> i32,
    /// Writes the client's view as JSON, on any wire, at any time.
    pub GetClientView: unsafe extern "C" fn(
        client: *mut TsClient,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Sets *due to 1 if the table waits for a move or an answer from this client, else to 0.
    /// Call it at any time.
    pub IsClientDue:
        unsafe extern "C" fn(client: *mut TsClient, due: *mut u32, error: *mut TsError) -> i32,
    /// Counts the moves open to the client, at any time. Of a range of amounts, or of moves that
    /// differ only by suit, a choice is listed.
    pub CountLegalMoves:
        unsafe extern "C" fn(client: *mut TsClient, count: *mut u32, error: *mut TsError) -> i32,
    /// Encodes one of those moves into the caller's struct. An index holds until the next message.
    pub GetLegalMove: unsafe extern "C" fn(
        client: *mut TsClient,
        index: u32,
        out: *mut TsMove,
        error: *mut TsError,
    ) -> i32,
    /// Writes one of those moves as JSON, on any wire. An index holds until the next message.
    pub DescribeLegalMove: unsafe extern "C" fn(
        client: *mut TsClient,
        index: u32,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Encodes a move written as on the json wire for the room's wire, into the caller's struct.
    /// Call it at any time; only the table judges whether the move is legal.
    pub EncodeMove: unsafe extern "C" fn(
        client: *mut TsClient,
        json: *const c_char,
        json_length: u32,
        out: *mut TsMove,
        error: *mut TsError,
    ) -> i32,
    /// Thinks to the end and encodes the bot's move into the caller's struct. Call it when the
    /// client is due. At TS_BOT_HARD it can take tens of milliseconds; StartSearch spreads that.
    pub GetBotMove: unsafe extern "C" fn(
        client: *mut TsClient,
        level: u32,
        out: *mut TsMove,
        error: *mut TsError,
    ) -> i32,
    /// Starts a search on a copy of the client's view. Call it when the client is due.
    /// The caller owns *search.
    pub StartSearch: unsafe extern "C" fn(
        client: *mut TsClient,
        level: u32,
        search: *mut *mut TsSearch,
        error: *mut TsError,
    ) -> i32,
    /// Thinks for one short slice: TS_PENDING until the move is found. Call it on any thread,
    /// also while its client is in use. The move does not depend on where or when slices run.
    pub ContinueSearch: unsafe extern "C" fn(search: *mut TsSearch, error: *mut TsError) -> i32,
    /// Encodes a finished search's move into the caller's struct. Call it after ContinueSearch
    /// gave TS_OK. If the client's view has changed since the start, it is TS_IGNORED.
    pub GetSearchMove: unsafe extern "C" fn(
        client: *mut TsClient,
        search: *const TsSearch,
        out: *mut TsMove,
        error: *mut TsError,
    ) -> i32,
    /// Frees a search, finished or not.
    pub ReleaseSearch: unsafe extern "C" fn(search: *mut TsSearch),
    /// Says what a robot with this client should do next, into the caller's struct. Call it after
    /// each scene or message, and again when the delay is over. A client is told nothing of a
    /// start that failed, so the host must make its robots ready again.
    pub PlanRobot: unsafe extern "C" fn(
        client: *mut TsClient,
        plan: *mut TsRobotPlan,
        error: *mut TsError,
    ) -> i32,
}
