//! The constants and plain structs of the C interface. Their comments become the header's.
//!
//! No struct has hidden padding, so every compiler lays them out alike.

use std::ffi::{c_char, c_void};

/// The version to pass to TsGetApi. Additions do not change it.
pub const TS_API_VERSION: u32 = 1;

/// Done.
pub const TS_OK: i32 = 0;
/// A well-formed move that the rules do not allow now. Honest clients send these: keep the
/// connection.
pub const TS_REFUSED: i32 = 1;
/// Nothing to do: a second start, a stale timer or search, a message that is the frame's.
pub const TS_IGNORED: i32 = 2;
/// The search needs more slices.
pub const TS_PENDING: i32 = 3;
/// A packet that no honest client sends. This alone is a reason to drop a connection.
pub const TS_ERR_MALFORMED: i32 = -1;
/// A null pointer, a short struct, or a chair or number out of range.
pub const TS_ERR_ARGUMENT: i32 = -2;
/// The call does not fit the table's phase or its people.
pub const TS_ERR_STATE: i32 = -3;
/// The rules are wrong, or do not suit the room.
pub const TS_ERR_RULES: i32 = -4;
/// The buffer is too small.
pub const TS_ERR_BUFFER: i32 = -5;
/// A stated limit was reached.
pub const TS_ERR_LIMIT: i32 = -6;
/// The game failed. If a round was in play it is void and concluded, and no score moved.
pub const TS_ERR_FAULT: i32 = -7;
/// The operating system gave no randomness, so there is no deal.
pub const TS_ERR_RANDOM: i32 = -8;
/// A file could not be written, and is as it was.
pub const TS_ERR_FILE: i32 = -9;

/// In place of a chair: all of them, or none.
pub const TS_CHAIR_ALL: u16 = 0xFFFF;
/// In place of a replay's chair: a spectator who is shown no hand.
pub const TS_VIEW_PUBLIC: u16 = 0xFFFE;
/// In place of a replay's chair: every hand.
pub const TS_VIEW_ALL: u16 = 0xFFFF;
/// The longest record or save that is read.
pub const TS_MAX_RECORD_BYTES: u32 = 0x0040_0000;
/// No table has more chairs.
pub const TS_MAX_CHAIRS: u16 = 10;

/// Room kind: points that may go below zero.
pub const TS_ROOM_SCORE: u32 = 1;
/// Room kind: nobody loses more than they have.
pub const TS_ROOM_GOLD: u32 = 2;
/// Room flag: SetNextSeed is allowed. For tests; the seats are told of each chosen seed.
pub const TS_ROOM_ALLOW_SEEDS: u32 = 1;
/// Room flag: a match. Its tables cannot wait, and nothing carries over once a seat changes hands.
pub const TS_ROOM_MATCH: u32 = 2;
/// Room flag: it only serves OpenPrivateRoom, so its rules may be any that suit a private room.
pub const TS_ROOM_PRIVATE_SERVER: u32 = 4;

/// Start mode: every chair is taken and ready.
pub const TS_START_FULL_READY: u32 = 1;
/// Start mode: all who sit are ready, and there are at least min_players.
pub const TS_START_ALL_READY: u32 = 2;

/// Game status between rounds.
pub const TS_GAME_FREE: u8 = 0;
/// Game status in a round. Stock wires also use higher values.
pub const TS_GAME_PLAYING: u8 = 100;

/// End reason: the host calls the round over. The module ends rounds by itself, so this
/// is taken as a dismissal.
pub const TS_END_NORMAL: u32 = 0;
/// End reason: the host dismisses the round. No score moves.
pub const TS_END_DISMISS: u32 = 1;
/// End reason: a player leaves.
pub const TS_END_USER_LEFT: u32 = 2;
/// End reason: a player's connection is lost for good. It costs the same as leaving.
pub const TS_END_NETWORK_ERROR: u32 = 3;

/// Seat state: nobody sits here.
pub const TS_SEAT_EMPTY: u32 = 0;
/// Seat state: the person plays this round.
pub const TS_SEAT_PLAYING: u32 = 1;
/// Seat state: the person plays this round, and their connection is down.
pub const TS_SEAT_OFFLINE: u32 = 2;
/// Seat state: the person sits this round out.
pub const TS_SEAT_WAITING: u32 = 3;

/// Client kind: the one that the room's wire was made for.
pub const TS_CLIENT_STOCK: u32 = 0;
/// Client kind: the same, and RenewScene works on it.
pub const TS_CLIENT_RENEWABLE: u32 = 1;
/// Client kind: one that changes nothing until it is told to, such as a TsClient.
pub const TS_CLIENT_OBJECT: u32 = 2;

/// Bot level: no bot.
pub const TS_BOT_NONE: u32 = 0;
/// Bot level: makes a beginner's mistakes.
pub const TS_BOT_EASY: u32 = 1;
/// Bot level: plays soundly, at once.
pub const TS_BOT_NORMAL: u32 = 2;
/// Bot level: searches.
pub const TS_BOT_HARD: u32 = 3;
/// Bot level, for a client: the robot_level of the room's rules.
pub const TS_BOT_ROOM: u32 = 255;

/// Robot step: nothing, until it is sent more.
pub const TS_ROBOT_WAIT: u32 = 0;
/// Robot step: send the bot's move.
pub const TS_ROBOT_MOVE: u32 = 1;
/// Robot step: tell the frame that it is ready for the next round.
pub const TS_ROBOT_READY: u32 = 2;
/// Robot step: stay unready, since "robot_loss_limit" is reached, and ask again later.
pub const TS_ROBOT_REST: u32 = 3;

/// Score kind: the round was dismissed or void. The score is 0; count no game.
pub const TS_SCORE_VOID: u16 = 0;
/// Score kind: a win.
pub const TS_SCORE_WIN: u16 = 1;
/// Score kind: a loss.
pub const TS_SCORE_LOSE: u16 = 2;
/// Score kind: a draw.
pub const TS_SCORE_DRAW: u16 = 3;
/// Score kind: the player left the round.
pub const TS_SCORE_FLEE: u16 = 4;

/// Settlement flag: the round is over, and ConcludeGame follows.
pub const TS_SETTLEMENT_FINAL: u32 = 1;
/// Settlement flag: the points are awarded, as ratings are, and need not sum to zero.
pub const TS_SETTLEMENT_NOT_ZERO_SUM: u32 = 2;

/// Log level: for the books, such as the house's share.
pub const TS_LOG_INFO: u32 = 1;
/// Log level: something was wrong, and play goes on.
pub const TS_LOG_WARNING: u32 = 2;
/// Log level: a round could not start or was voided.
pub const TS_LOG_ERROR: u32 = 3;

/// Why a call did not return TS_OK. Every function that takes one accepts null instead, and
/// leaves it untouched on TS_OK.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsError {
    /// sizeof(TsError), set by the caller.
    pub size: u32,
    /// The status that the call returned.
    pub status: i32,
    /// The cause, for people: UTF-8, one line, terminated.
    pub message: [c_char; 504],
    /// The cause, for programs, such as "not_your_turn": terminated. A module of the first
    /// release writes nothing from here on, so zero the struct before the call.
    pub code: [c_char; 32],
    /// The key of the rules that is at fault, or else empty: UTF-8, terminated.
    pub key: [c_char; 64],
    /// How many bytes at the start of `message` only name a place in the rules file; often 0.
    pub place_length: u32,
}

impl Default for TsError {
    fn default() -> Self {
        let size = size_of::<Self>() as u32;
        Self {
            size,
            status: TS_OK,
            message: [0; 504],
            code: [0; 32],
            key: [0; 64],
            place_length: 0,
        }
    }
}

/// A person at a table.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TsUser {
    /// sizeof(TsUser).
    pub size: u32,
    /// The platform's id for them.
    pub user_id: u32,
    /// Their chair; for a spectator, the chair that they watch.
    pub chair: u16,
    /// 1 for a spectator, otherwise 0.
    pub lookon: u16,
}

/// What the frame knows of a room.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsRoomOptions {
    /// sizeof(TsRoomOptions).
    pub size: u32,
    /// TS_ROOM_SCORE or TS_ROOM_GOLD.
    pub kind: u32,
    /// The unit of stakes, from 1 to 10^12.
    pub cell_score: i64,
    /// The largest score or balance that the frame can hold, such as 0x7FFFFFFF. Scores are cut
    /// to fit it. 0, or more than 2^53 - 1, means 2^53 - 1.
    pub score_limit: i64,
    /// Smaller wins pay no revenue.
    pub revenue_min_win: i64,
    /// The revenue taken from each win, in thousandths, rounded down.
    pub revenue_per_mille: u32,
    /// 0, or the bits TS_ROOM_ALLOW_SEEDS, TS_ROOM_MATCH and TS_ROOM_PRIVATE_SERVER.
    pub flags: u32,
    /// Null, or terminated JSON that the rules file is laid over: a module's own settings. If it
    /// names the game, the file cannot name another.
    pub base_rules: *const c_char,
    /// Null, or the frame's custom rule. A wire whose stock server had one reads it, and it lies
    /// between base_rules and the file.
    pub custom_rule: *const u8,
    /// Its length, at most 4096.
    pub custom_rule_length: u32,
    /// Set to 0.
    pub reserved: u32,
    /// Null, or the bytes of a layout file, which changes a stock wire's structs. One that
    /// OpenRoomFromFiles finds wins over it. An error in it has the key "layout".
    pub layout: *const c_char,
    /// Null, or what errors call that file: terminated UTF-8.
    pub layout_name: *const c_char,
    /// The file's length, at most 1 MiB.
    pub layout_length: u32,
    /// What an amount is divided by in a client's field that is a double. 0 means 1, or with
    /// OpenRoomFromFiles the scale that CreateFiles was given.
    pub layout_scale: u32,
}

/// What a frame needs to know of an open room.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsRoomInfo {
    /// sizeof(TsRoomInfo), set by the caller.
    pub size: u32,
    /// TS_START_FULL_READY or TS_START_ALL_READY.
    pub start_mode: u32,
    /// Chairs at each table.
    pub chair_count: u32,
    /// The fewest players that a round needs.
    pub min_players: u32,
    /// The least balance that should be let into a gold room; 0 in a score room.
    pub min_enter_score: i64,
    /// The game's name, terminated.
    pub game: [c_char; 32],
    /// The wire's name, terminated.
    pub wire: [c_char; 32],
}

/// Who sits in a chair when a round starts. The module passes it zeroed, with its size set.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TsSeatInfo {
    /// The size of the module's struct. Write nothing past it.
    pub size: u32,
    /// One of TS_SEAT_*.
    pub state: u32,
    /// The platform's id for the person.
    pub user_id: u32,
    /// One of TS_BOT_*. With a level, the module plays this seat, and says so to the table.
    pub bot_level: u32,
    /// Their balance.
    pub score: i64,
    /// 1 for one of the frame's own robots. Only records and scores are told.
    pub is_robot: u32,
    /// Zero.
    pub reserved: u32,
}

/// One seat's line of a settlement.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TsScore {
    /// The size of the module's struct.
    pub size: u32,
    /// The person who played the seat.
    pub user_id: u32,
    /// The change to their balance, after revenue.
    pub score: i64,
    /// The revenue taken from their win.
    pub revenue: i64,
    /// The seat.
    pub chair: u16,
    /// One of TS_SCORE_*.
    pub kind: u16,
    /// How long they played.
    pub play_seconds: u32,
    /// 1 if the seat was one of the frame's robots, or had a bot level.
    pub is_robot: u32,
    /// Zero.
    pub reserved: u32,
}

/// A whole settlement. The scores, the revenue and the house's share sum to zero, unless it is
/// flagged otherwise. The round's id and the sequence number identify it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TsSettlement {
    /// The size of the module's struct.
    pub size: u32,
    /// Counts the round's settlements from 0: one for each leaver, then the final one.
    pub sequence: u32,
    /// Unique to the round.
    pub round_id: [u8; 16],
    /// The revenue of all its seats.
    pub revenue: i64,
    /// The house's share. The house holds a leaver's forfeit until the final settlement,
    /// and then pays out what other seats have won of it.
    pub house: i64,
    /// TS_SETTLEMENT_* bits.
    pub flags: u32,
    /// How many seats are written.
    pub score_count: u32,
    /// A pointer to each seat's line, so that the lines can grow.
    pub scores: *const *const TsScore,
    /// Null. It keeps the size a multiple of 8 in 32-bit programs.
    pub reserved: *const c_void,
}

/// A move, encoded for the room's wire: pass its fields to OnGameMessage.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsMove {
    /// sizeof(TsMove), set by the caller.
    pub size: u32,
    /// The sub-command.
    pub sub: u16,
    /// How much of data is used.
    pub length: u16,
    /// The payload.
    pub data: [u8; 504],
}

/// What a frame's robot should do next.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TsRobotPlan {
    /// sizeof(TsRobotPlan), set by the caller.
    pub size: u32,
    /// One of TS_ROBOT_*.
    pub step: u32,
    /// How long to wait first, on a timer that may expire up to a second early.
    pub delay_seconds: u32,
}

/// What a table needs of its frame. A callback marked optional may be null.
///
/// Callbacks run on the thread that called the table, before that call returns, and never while
/// game state is half changed. Each may call the same table again, up to 64 calls deep, but must
/// not wait for another thread that calls it. None may throw or longjmp. Every pointer is lent
/// for the callback alone, and data has no particular alignment. Text is UTF-8 and terminated.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsHost {
    /// sizeof(TsHost).
    pub size: u32,
    /// Set to 0.
    pub reserved: u32,
    /// Passed to every callback.
    pub context: *mut c_void,
    /// Milliseconds on a clock that never goes back. Deadlines are measured on it.
    pub GetClockMs: Option<unsafe extern "C" fn(context: *mut c_void) -> u64>,
    /// Fills in who sits in a chair. Asked of every chair when a round starts.
    pub GetSeatInfo:
        Option<unsafe extern "C" fn(context: *mut c_void, chair: u16, info: *mut TsSeatInfo)>,
    /// Sends a game message to the person sitting in one chair.
    pub SendTableData: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            chair: u16,
            sub: u16,
            data: *const u8,
            length: u32,
        ),
    >,
    /// Optional. Sends a public game message to every spectator; chair is TS_CHAIR_ALL.
    /// Without it, or while a spectator is shown a hand, each gets SendUserData instead.
    pub SendLookonData: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            chair: u16,
            sub: u16,
            data: *const u8,
            length: u32,
        ),
    >,
    /// Optional where nobody watches or asks for a scene. Sends a game message to one person.
    pub SendUserData: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            user: *const TsUser,
            sub: u16,
            data: *const u8,
            length: u32,
        ),
    >,
    /// Optional. Shows a line of text to one person, or with a null user to the whole table.
    pub SendGameMessage: Option<
        unsafe extern "C" fn(context: *mut c_void, user: *const TsUser, text: *const c_char),
    >,
    /// Optional where nobody asks for a scene. Sends one person the scene, which their client
    /// reads according to the game status.
    pub SendGameScene: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            user: *const TsUser,
            game_status: u8,
            data: *const u8,
            length: u32,
        ),
    >,
    /// Calls OnTimerMessage once, with this id and param, after delay_ms. It replaces a timer
    /// with the same id. Ids are from 1 to 19. An early, late or killed expiry does no harm.
    pub SetGameTimer: Option<
        unsafe extern "C" fn(context: *mut c_void, timer_id: u32, delay_ms: u32, param: u32),
    >,
    /// Optional. Cancels a timer.
    pub KillGameTimer: Option<unsafe extern "C" fn(context: *mut c_void, timer_id: u32)>,
    /// Optional. Reports a new game status: TS_GAME_FREE, or TS_GAME_PLAYING and up.
    pub SetGameStatus: Option<unsafe extern "C" fn(context: *mut c_void, game_status: u8)>,
    /// Optional. Offers a whole settlement, before its WriteUserScore calls, so that it can be
    /// committed at once. Apply either this or those, not both.
    pub WriteSettlement:
        Option<unsafe extern "C" fn(context: *mut c_void, settlement: *const TsSettlement)>,
    /// Writes one seat's score, once a round. Optional if WriteSettlement is set.
    pub WriteUserScore: Option<unsafe extern "C" fn(context: *mut c_void, score: *const TsScore)>,
    /// The round is over, or could not start. It comes once, after the scores.
    pub ConcludeGame: Option<unsafe extern "C" fn(context: *mut c_void)>,
    /// Optional. The table's cell score, asked when a round starts; 0 keeps the room's.
    pub GetCellScore: Option<unsafe extern "C" fn(context: *mut c_void) -> i64>,
    /// Optional. The revenue on a seat's win, less any part that the game exempts, in place of the
    /// room's rate. The answer is held between 0 and that amount. If it calls a table function
    /// other than IsUserPlaying, it is asked again inside that call, and that answer counts.
    pub CalculateRevenue:
        Option<unsafe extern "C" fn(context: *mut c_void, chair: u16, win: i64) -> i64>,
    /// Optional. One line for the operator, at a TS_LOG_* level. It never shows a hidden card.
    pub Log: Option<unsafe extern "C" fn(context: *mut c_void, level: u32, text: *const c_char)>,
    /// Optional. Offers the record of a round that has ended, just before its final settlement:
    /// one terminated line of JSON without a line end. It shows every hand. See TsRecordExtension.
    pub WriteRecord:
        Option<unsafe extern "C" fn(context: *mut c_void, text: *const c_char, length: u32)>,
    /// Optional. A TS_CLIENT_* for the person in a chair, asked when a round starts. It matters on
    /// the rongyao wire, whose client cannot follow when its move is made for it or refused.
    pub GetClientKind: Option<unsafe extern "C" fn(context: *mut c_void, chair: u16) -> u32>,
    /// Optional. Makes a TS_CLIENT_RENEWABLE player's client drop its table, say hello and take
    /// this scene, in that order and on the same connection. Answer the hello as usual: until then
    /// their moves are refused. Without it, a bot keeps the seat to the round's end.
    pub RenewScene: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            user: *const TsUser,
            game_status: u8,
            data: *const u8,
            length: u32,
        ),
    >,
}
