/*
 * The C interface of a tablesink module. Start from TsGetApi, at the end.
 *
 * Generated from the Rust source: edit that, not this file.
 */

#ifndef TABLESINK_H
#define TABLESINK_H

/*
 * Visual C++ has no <stdint.h> before 2010. If you have your own fixed-width types, include them
 * first: the usual ones are recognised, and defining TS_HAVE_STDINT vouches for any other.
 */
#if defined(TS_HAVE_STDINT)
#elif !defined(_MSC_VER) || _MSC_VER >= 1600
#include <stdint.h>
#elif !defined(UINT32_MAX) && !defined(_STDINT) && !defined(_STDINT_H) && !defined(_STDINT_H_) \
    && !defined(_MSC_STDINT_H_) && !defined(_PSTDINT_H_INCLUDED)
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned int uint32_t;
typedef __int64 int64_t;
typedef unsigned __int64 uint64_t;
#endif

/** The calling convention of every function and callback, whatever the compiler's default. */
#ifdef _WIN32
#define TS_CALL __cdecl
#else
#define TS_CALL
#endif

/** Stops the compilation if a struct is not the size that the module was built with. */
#define TS_ASSERT_SIZE(type, bytes) typedef char TsSizeOf_##type[sizeof(type) == (bytes) ? 1 : -1]

#ifdef __cplusplus
extern "C" {
#endif

#pragma pack(push, 8)

/** The version to pass to TsGetApi. Additions do not change it. */
#define TS_API_VERSION 1

/** Done. */
#define TS_OK 0

/**
 * A well-formed move that the rules do not allow now. Honest clients send these: keep the
 * connection.
 */
#define TS_REFUSED 1

/** Nothing to do: a second start, a stale timer or search, a message that is the frame's. */
#define TS_IGNORED 2

/** The search needs more slices. */
#define TS_PENDING 3

/** A packet that no honest client sends. This alone is a reason to drop a connection. */
#define TS_ERR_MALFORMED (-1)

/** A null pointer, a short struct, or a chair or number out of range. */
#define TS_ERR_ARGUMENT (-2)

/** The call does not fit the table's phase or its people. */
#define TS_ERR_STATE (-3)

/** The rules are wrong, or do not suit the room. */
#define TS_ERR_RULES (-4)

/** The buffer is too small. */
#define TS_ERR_BUFFER (-5)

/** A stated limit was reached. */
#define TS_ERR_LIMIT (-6)

/** The game failed. If a round was in play it is void and concluded, and no score moved. */
#define TS_ERR_FAULT (-7)

/** The operating system gave no randomness, so there is no deal. */
#define TS_ERR_RANDOM (-8)

/** A file could not be written, and is as it was. */
#define TS_ERR_FILE (-9)

/** In place of a chair: all of them, or none. */
#define TS_CHAIR_ALL 65535

/** In place of a replay's chair: a spectator who is shown no hand. */
#define TS_VIEW_PUBLIC 65534

/** In place of a replay's chair: every hand. */
#define TS_VIEW_ALL 65535

/** The longest record or save that is read. */
#define TS_MAX_RECORD_BYTES 4194304

/** No table has more chairs. */
#define TS_MAX_CHAIRS 10

/** Room kind: points that may go below zero. */
#define TS_ROOM_SCORE 1

/** Room kind: nobody loses more than they have. */
#define TS_ROOM_GOLD 2

/** Room flag: SetNextSeed is allowed. For tests; the seats are told of each chosen seed. */
#define TS_ROOM_ALLOW_SEEDS 1

/**
 * Room flag: a match. Its tables cannot wait, and nothing carries over once a seat changes hands.
 */
#define TS_ROOM_MATCH 2

/** Room flag: it only serves OpenPrivateRoom, so its rules may be any that suit a private room. */
#define TS_ROOM_PRIVATE_SERVER 4

/** Start mode: every chair is taken and ready. */
#define TS_START_FULL_READY 1

/** Start mode: all who sit are ready, and there are at least min_players. */
#define TS_START_ALL_READY 2

/** Game status between rounds. */
#define TS_GAME_FREE 0

/** Game status in a round. Stock wires also use higher values. */
#define TS_GAME_PLAYING 100

/**
 * End reason: the host calls the round over. The module ends rounds by itself, so this
 * is taken as a dismissal.
 */
#define TS_END_NORMAL 0

/** End reason: the host dismisses the round. No score moves. */
#define TS_END_DISMISS 1

/** End reason: a player leaves. */
#define TS_END_USER_LEFT 2

/** End reason: a player's connection is lost for good. It costs the same as leaving. */
#define TS_END_NETWORK_ERROR 3

/** Seat state: nobody sits here. */
#define TS_SEAT_EMPTY 0

/** Seat state: the person plays this round. */
#define TS_SEAT_PLAYING 1

/** Seat state: the person plays this round, and their connection is down. */
#define TS_SEAT_OFFLINE 2

/** Seat state: the person sits this round out. */
#define TS_SEAT_WAITING 3

/** Client kind: the one that the room's wire was made for. */
#define TS_CLIENT_STOCK 0

/** Client kind: the same, and RenewScene works on it. */
#define TS_CLIENT_RENEWABLE 1

/** Client kind: one that changes nothing until it is told to, such as a TsClient. */
#define TS_CLIENT_OBJECT 2

/** Bot level: no bot. */
#define TS_BOT_NONE 0

/** Bot level: makes a beginner's mistakes. */
#define TS_BOT_EASY 1

/** Bot level: plays soundly, at once. */
#define TS_BOT_NORMAL 2

/** Bot level: searches. */
#define TS_BOT_HARD 3

/** Bot level, for a client: the robot_level of the room's rules. */
#define TS_BOT_ROOM 255

/** Robot step: nothing, until it is sent more. */
#define TS_ROBOT_WAIT 0

/** Robot step: send the bot's move. */
#define TS_ROBOT_MOVE 1

/** Robot step: tell the frame that it is ready for the next round. */
#define TS_ROBOT_READY 2

/** Robot step: stay unready, since "robot_loss_limit" is reached, and ask again later. */
#define TS_ROBOT_REST 3

/** Score kind: the round was dismissed or void. The score is 0; count no game. */
#define TS_SCORE_VOID 0

/** Score kind: a win. */
#define TS_SCORE_WIN 1

/** Score kind: a loss. */
#define TS_SCORE_LOSE 2

/** Score kind: a draw. */
#define TS_SCORE_DRAW 3

/** Score kind: the player left the round. */
#define TS_SCORE_FLEE 4

/** Settlement flag: the round is over, and ConcludeGame follows. */
#define TS_SETTLEMENT_FINAL 1

/** Settlement flag: the points are awarded, as ratings are, and need not sum to zero. */
#define TS_SETTLEMENT_NOT_ZERO_SUM 2

/** Log level: for the books, such as the house's share. */
#define TS_LOG_INFO 1

/** Log level: something was wrong, and play goes on. */
#define TS_LOG_WARNING 2

/** Log level: a round could not start or was voided. */
#define TS_LOG_ERROR 3

/** No rules file: the room opens on the module's own rules. */
#define TS_RULES_NONE 0

/** STEM.json. */
#define TS_RULES_SHARED 1

/** STEM.ID.json, which wins over STEM.json. */
#define TS_RULES_OWN 2

/** For DecodePacket: what the server sends, with its sub-command. */
#define TS_PACKET_MESSAGE 0

/** What a client sends, with its sub-command. */
#define TS_PACKET_REQUEST 1

/** A scene, with its game status. */
#define TS_PACKET_SCENE 2

/** For WriteStatus: the room is shutting down. */
#define TS_STATUS_CLOSED 1

/** The rules or the library on disk are ones that the room has refused. */
#define TS_STATUS_SWAP_REFUSED 2

/** The host will deal no round. */
#define TS_STATUS_HALTED 4

/** A check of one file of records, as far as it has been read. */
typedef struct TsAuditor TsAuditor;

/** One person's side of a table: what a frame's robot is made of. */
typedef struct TsClient TsClient;

/** One room's rules file, records, ledger and status. */
typedef struct TsFiles TsFiles;

/** A set of rules, from which tables and clients are made. */
typedef struct TsRoom TsRoom;

/** A bot's thinking about one view. */
typedef struct TsSearch TsSearch;

/** One table's sink. */
typedef struct TsTable TsTable;

/**
 * Why a call did not return TS_OK. Every function that takes one accepts null instead, and
 * leaves it untouched on TS_OK.
 */
typedef struct TsError {
    /** sizeof(TsError), set by the caller. */
    uint32_t size;
    /** The status that the call returned. */
    int32_t status;
    /** The cause, for people: UTF-8, one line, terminated. */
    char message[504];

    /**
     * The cause, for programs, such as "not_your_turn": terminated. A module of the first
     * release writes nothing from here on, so zero the struct before the call.
     */
    char code[32];
    /** The key of the rules that is at fault, or else empty: UTF-8, terminated. */
    char key[64];
    /** How many bytes at the start of `message` only name a place in the rules file; often 0. */
    uint32_t place_length;
} TsError;

/** A person at a table. */
typedef struct TsUser {
    /** sizeof(TsUser). */
    uint32_t size;
    /** The platform's id for them. */
    uint32_t user_id;
    /** Their chair; for a spectator, the chair that they watch. */
    uint16_t chair;
    /** 1 for a spectator, otherwise 0. */
    uint16_t lookon;
} TsUser;

/** What the frame knows of a room. */
typedef struct TsRoomOptions {
    /** sizeof(TsRoomOptions). */
    uint32_t size;
    /** TS_ROOM_SCORE or TS_ROOM_GOLD. */
    uint32_t kind;
    /** The unit of stakes, from 1 to 10^12. */
    int64_t cell_score;

    /**
     * The largest score or balance that the frame can hold, such as 0x7FFFFFFF. Scores are cut
     * to fit it. 0, or more than 2^53 - 1, means 2^53 - 1.
     */
    int64_t score_limit;
    /** Smaller wins pay no revenue. */
    int64_t revenue_min_win;
    /** The revenue taken from each win, in thousandths, rounded down. */
    uint32_t revenue_per_mille;
    /** 0, or the bits TS_ROOM_ALLOW_SEEDS, TS_ROOM_MATCH and TS_ROOM_PRIVATE_SERVER. */
    uint32_t flags;

    /**
     * Null, or terminated JSON that the rules file is laid over: a module's own settings. If it
     * names the game, the file cannot name another.
     */
    const char *base_rules;

    /**
     * Null, or the frame's custom rule. A wire whose stock server had one reads it, and it lies
     * between base_rules and the file.
     */
    const uint8_t *custom_rule;
    /** Its length, at most 4096. */
    uint32_t custom_rule_length;
    /** Set to 0. */
    uint32_t reserved;

    /**
     * Null, or the bytes of a layout file, which changes a stock wire's structs. One that
     * OpenRoomFromFiles finds wins over it. An error in it has the key "layout".
     */
    const char *layout;
    /** Null, or what errors call that file: terminated UTF-8. */
    const char *layout_name;
    /** The file's length, at most 1 MiB. */
    uint32_t layout_length;

    /**
     * What an amount is divided by in a client's field that is a double. 0 means 1, or with
     * OpenRoomFromFiles the scale that CreateFiles was given.
     */
    uint32_t layout_scale;
} TsRoomOptions;

/** What a frame needs to know of an open room. */
typedef struct TsRoomInfo {
    /** sizeof(TsRoomInfo), set by the caller. */
    uint32_t size;
    /** TS_START_FULL_READY or TS_START_ALL_READY. */
    uint32_t start_mode;
    /** Chairs at each table. */
    uint32_t chair_count;
    /** The fewest players that a round needs. */
    uint32_t min_players;
    /** The least balance that should be let into a gold room; 0 in a score room. */
    int64_t min_enter_score;
    /** The game's name, terminated. */
    char game[32];
    /** The wire's name, terminated. */
    char wire[32];
} TsRoomInfo;

/** Who sits in a chair when a round starts. The module passes it zeroed, with its size set. */
typedef struct TsSeatInfo {
    /** The size of the module's struct. Write nothing past it. */
    uint32_t size;
    /** One of TS_SEAT_*. */
    uint32_t state;
    /** The platform's id for the person. */
    uint32_t user_id;
    /** One of TS_BOT_*. With a level, the module plays this seat, and says so to the table. */
    uint32_t bot_level;
    /** Their balance. */
    int64_t score;
    /** 1 for one of the frame's own robots. Only records and scores are told. */
    uint32_t is_robot;
    /** Zero. */
    uint32_t reserved;
} TsSeatInfo;

/** One seat's line of a settlement. */
typedef struct TsScore {
    /** The size of the module's struct. */
    uint32_t size;
    /** The person who played the seat. */
    uint32_t user_id;
    /** The change to their balance, after revenue. */
    int64_t score;
    /** The revenue taken from their win. */
    int64_t revenue;
    /** The seat. */
    uint16_t chair;
    /** One of TS_SCORE_*. */
    uint16_t kind;
    /** How long they played. */
    uint32_t play_seconds;
    /** 1 if the seat was one of the frame's robots, or had a bot level. */
    uint32_t is_robot;
    /** Zero. */
    uint32_t reserved;
} TsScore;

/**
 * A whole settlement. The scores, the revenue and the house's share sum to zero, unless it is
 * flagged otherwise. The round's id and the sequence number identify it.
 */
typedef struct TsSettlement {
    /** The size of the module's struct. */
    uint32_t size;
    /** Counts the round's settlements from 0: one for each leaver, then the final one. */
    uint32_t sequence;
    /** Unique to the round. */
    uint8_t round_id[16];
    /** The revenue of all its seats. */
    int64_t revenue;

    /**
     * The house's share. The house holds a leaver's forfeit until the final settlement,
     * and then pays out what other seats have won of it.
     */
    int64_t house;
    /** TS_SETTLEMENT_* bits. */
    uint32_t flags;
    /** How many seats are written. */
    uint32_t score_count;
    /** A pointer to each seat's line, so that the lines can grow. */
    const TsScore *const *scores;
    /** Null. It keeps the size a multiple of 8 in 32-bit programs. */
    const void *reserved;
} TsSettlement;

/** A move, encoded for the room's wire: pass its fields to OnGameMessage. */
typedef struct TsMove {
    /** sizeof(TsMove), set by the caller. */
    uint32_t size;
    /** The sub-command. */
    uint16_t sub;
    /** How much of data is used. */
    uint16_t length;
    /** The payload. */
    uint8_t data[504];
} TsMove;

/** What a frame's robot should do next. */
typedef struct TsRobotPlan {
    /** sizeof(TsRobotPlan), set by the caller. */
    uint32_t size;
    /** One of TS_ROBOT_*. */
    uint32_t step;
    /** How long to wait first, on a timer that may expire up to a second early. */
    uint32_t delay_seconds;
} TsRobotPlan;

/**
 * What a table needs of its frame. A callback marked optional may be null.
 *
 * Callbacks run on the thread that called the table, before that call returns, and never while
 * game state is half changed. Each may call the same table again, up to 64 calls deep, but must
 * not wait for another thread that calls it. None may throw or longjmp. Every pointer is lent
 * for the callback alone, and data has no particular alignment. Text is UTF-8 and terminated.
 */
typedef struct TsHost {
    /** sizeof(TsHost). */
    uint32_t size;
    /** Set to 0. */
    uint32_t reserved;
    /** Passed to every callback. */
    void *context;
    /** Milliseconds on a clock that never goes back. Deadlines are measured on it. */
    uint64_t (TS_CALL *GetClockMs)(void *context);

    /** Fills in who sits in a chair. Asked of every chair when a round starts. */
    void (TS_CALL *GetSeatInfo)(void *context, uint16_t chair, TsSeatInfo *info);

    /** Sends a game message to the person sitting in one chair. */
    void (TS_CALL *SendTableData)(
        void *context, uint16_t chair, uint16_t sub, const uint8_t *data, uint32_t length);

    /**
     * Optional. Sends a public game message to every spectator; chair is TS_CHAIR_ALL.
     * Without it, or while a spectator is shown a hand, each gets SendUserData instead.
     */
    void (TS_CALL *SendLookonData)(
        void *context, uint16_t chair, uint16_t sub, const uint8_t *data, uint32_t length);

    /** Optional where nobody watches or asks for a scene. Sends a game message to one person. */
    void (TS_CALL *SendUserData)(
        void *context, const TsUser *user, uint16_t sub, const uint8_t *data, uint32_t length);

    /** Optional. Shows a line of text to one person, or with a null user to the whole table. */
    void (TS_CALL *SendGameMessage)(void *context, const TsUser *user, const char *text);

    /**
     * Optional where nobody asks for a scene. Sends one person the scene, which their client
     * reads according to the game status.
     */
    void (TS_CALL *SendGameScene)(
        void *context, const TsUser *user, uint8_t game_status, const uint8_t *data,
        uint32_t length);

    /**
     * Calls OnTimerMessage once, with this id and param, after delay_ms. It replaces a timer
     * with the same id. Ids are from 1 to 19. An early, late or killed expiry does no harm.
     */
    void (TS_CALL *SetGameTimer)(
        void *context, uint32_t timer_id, uint32_t delay_ms, uint32_t param);

    /** Optional. Cancels a timer. */
    void (TS_CALL *KillGameTimer)(void *context, uint32_t timer_id);

    /** Optional. Reports a new game status: TS_GAME_FREE, or TS_GAME_PLAYING and up. */
    void (TS_CALL *SetGameStatus)(void *context, uint8_t game_status);

    /**
     * Optional. Offers a whole settlement, before its WriteUserScore calls, so that it can be
     * committed at once. Apply either this or those, not both.
     */
    void (TS_CALL *WriteSettlement)(void *context, const TsSettlement *settlement);

    /** Writes one seat's score, once a round. Optional if WriteSettlement is set. */
    void (TS_CALL *WriteUserScore)(void *context, const TsScore *score);

    /** The round is over, or could not start. It comes once, after the scores. */
    void (TS_CALL *ConcludeGame)(void *context);

    /** Optional. The table's cell score, asked when a round starts; 0 keeps the room's. */
    int64_t (TS_CALL *GetCellScore)(void *context);

    /**
     * Optional. The revenue on a seat's win, less any part that the game exempts, in place of the
     * room's rate. The answer is held between 0 and that amount. If it calls a table function
     * other than IsUserPlaying, it is asked again inside that call, and that answer counts.
     */
    int64_t (TS_CALL *CalculateRevenue)(void *context, uint16_t chair, int64_t win);

    /** Optional. One line for the operator, at a TS_LOG_* level. It never shows a hidden card. */
    void (TS_CALL *Log)(void *context, uint32_t level, const char *text);

    /**
     * Optional. Offers the record of a round that has ended, just before its final settlement:
     * one terminated line of JSON without a line end. It shows every hand. See TsRecordExtension.
     */
    void (TS_CALL *WriteRecord)(void *context, const char *text, uint32_t length);

    /**
     * Optional. A TS_CLIENT_* for the person in a chair, asked when a round starts. It matters on
     * the rongyao wire, whose client cannot follow when its move is made for it or refused.
     */
    uint32_t (TS_CALL *GetClientKind)(void *context, uint16_t chair);

    /**
     * Optional. Makes a TS_CLIENT_RENEWABLE player's client drop its table, say hello and take
     * this scene, in that order and on the same connection. Answer the hello as usual: until then
     * their moves are refused. Without it, a bot keeps the seat to the round's end.
     */
    void (TS_CALL *RenewScene)(
        void *context, const TsUser *user, uint8_t game_status, const uint8_t *data,
        uint32_t length);
} TsHost;

/**
 * Everything that a module offers.
 *
 * Ownership: every pointer argument is lent for the call, and the module copies what it keeps.
 * A handle is freed by its own Release function, which accepts null. Release every handle
 * before unloading the module. Outputs are written only on TS_OK, unless a function says so.
 *
 * Text comes back as terminated UTF-8 in the caller's buffer. Unless it is null, *needed is
 * set to the bytes required, terminator included, on TS_ERR_BUFFER too.
 *
 * Threads: room functions may be called from any thread at any time. Table functions, from
 * InitTableFrameSink to SetNextSeed, may be too, and from inside any callback: a second thread
 * waits its turn, and no call returns before its own effects and all earlier ones have reached
 * the host, in order. A client or a search makes no callbacks, and takes one call at a time.
 */
typedef struct TsApi {
    /** The size of the module's struct. Later versions only add functions at the end. */
    uint32_t size;
    /** TS_API_VERSION. */
    uint32_t version;

    /**
     * The table of a named extension, or null if it is not offered. Call it at any time.
     * The table is the module's, and lasts until it is unloaded.
     */
    const void *(TS_CALL *GetExtension)(const char *name);

    /**
     * A few words for any status. Call it at any time. The text is the module's, and lasts
     * until it is unloaded.
     */
    const char *(TS_CALL *GetStatusText)(int32_t status);

    /**
     * Writes the module's name, version and games, with their wires, default rules, the
     * rules' schema (or null) and faces ("cards" or "tiles"), as JSON. Call it at any time.
     */
    int32_t (TS_CALL *DescribeModule)(
        char *buffer, uint32_t capacity, uint32_t *needed, TsError *error);

    /**
     * Opens a room with the bytes of a rules file, at most 1 MiB. Call it at any time.
     * The caller owns *room.
     */
    int32_t (TS_CALL *OpenRoom)(
        const char *rules, uint32_t rules_length, const TsRoomOptions *options, TsRoom **room,
        TsError *error);

    /** Frees the handle, once no call is using it. Its tables and clients go on working. */
    void (TS_CALL *ReleaseRoom)(TsRoom *room);

    /** Reports the chairs, the start mode and the least entry score. Call it at any time. */
    int32_t (TS_CALL *GetRoomInfo)(const TsRoom *room, TsRoomInfo *info, TsError *error);

    /** Writes the rules in force as JSON, defaults included. Call it at any time. */
    int32_t (TS_CALL *GetRoomRules)(
        const TsRoom *room, char *buffer, uint32_t capacity, uint32_t *needed, TsError *error);

    /** Makes a table. Call it at any time. The caller owns *table. */
    int32_t (TS_CALL *CreateTableFrameSink)(const TsRoom *room, TsTable **table, TsError *error);

    /**
     * Gives a table its host. Call it once, before any other table function. The struct is
     * copied; its context must last until the table is released. It makes no callback.
     */
    int32_t (TS_CALL *InitTableFrameSink)(TsTable *table, const TsHost *host, TsError *error);

    /**
     * Frees a table, in any phase. A round in play is dropped with no callback, so dismiss it
     * first. Inside a callback it takes effect when the outermost call returns. Start no
     * call on the table after that.
     */
    void (TS_CALL *ReleaseTableFrameSink)(TsTable *table);

    /**
     * The frame's reset after a round. Re-entrant. A table resets itself, so this changes
     * nothing, and one that arrives after the next start is TS_IGNORED.
     */
    int32_t (TS_CALL *RepositTableFrameSink)(TsTable *table, TsError *error);

    /**
     * Starts a round with the people that GetSeatInfo reports. Call it between rounds; in a round
     * it is TS_IGNORED. Re-entrant. If the round cannot start, ConcludeGame is still called.
     */
    int32_t (TS_CALL *OnEventGameStart)(TsTable *table, TsError *error);

    /**
     * Dismisses the round (user may be null), or takes a player out of it; reason is a TS_END_*.
     * Call it in a round, while the player is still seated; otherwise it is TS_IGNORED.
     * Re-entrant. The leaver's score is written before it returns. The round may go on; one
     * that a callback starts meanwhile is dealt without the leaver.
     */
    int32_t (TS_CALL *OnEventGameEnd)(
        TsTable *table, const TsUser *user, uint32_t reason, TsError *error);

    /**
     * Sends a person the scene, from which their client rebuilds everything. Call it whenever
     * a client says hello, in any phase. Re-entrant. For a player it also counts as a
     * reconnection. For a spectator, pass secret as 1 only if the watched player shows their
     * cards to all; for a player it is not read.
     */
    int32_t (TS_CALL *SendGameScene)(
        TsTable *table, const TsUser *user, uint32_t secret, TsError *error);

    /**
     * Reports that a timer expired. Call it in any phase; a stale one is TS_IGNORED. Re-entrant.
     * A bot may think for a few slices in this call.
     */
    int32_t (TS_CALL *OnTimerMessage)(
        TsTable *table, uint32_t timer_id, uint32_t param, TsError *error);

    /**
     * Hands over a game message of at most 1024 bytes, from anyone, in any phase. Re-entrant.
     * The data is read before the call returns, needs no alignment, and may be null if length
     * is 0. On TS_REFUSED or TS_ERR_MALFORMED the table is unchanged.
     */
    int32_t (TS_CALL *OnGameMessage)(
        TsTable *table, uint16_t sub, const uint8_t *data, uint32_t length, const TsUser *user,
        TsError *error);

    /**
     * Shows the table a frame message, from anyone, in any phase, with data as in OnGameMessage.
     * Re-entrant. The table notes look-on permission (subs 1 and 3) and returns TS_IGNORED:
     * the frame must still handle the message.
     */
    int32_t (TS_CALL *OnFrameMessage)(
        TsTable *table, uint16_t sub, const uint8_t *data, uint32_t length, const TsUser *user,
        TsError *error);

    /**
     * Sets *playing to 1 if the chair is in the round in play and has not left it, else to 0.
     * Call it in any phase. Re-entrant. It alone makes no callback, so inside one a chair
     * counts as playing until its score has been written.
     */
    int32_t (TS_CALL *IsUserPlaying)(
        TsTable *table, uint16_t chair, uint32_t *playing, TsError *error);

    /**
     * A person sits down or starts to watch; a table takes 1024 spectators. Call it in any phase.
     * Re-entrant. Someone who sits during a round is sent only what is public.
     */
    int32_t (TS_CALL *OnActionUserSitDown)(TsTable *table, const TsUser *user, TsError *error);

    /**
     * A person stands up or stops watching. Call it in any phase. Re-entrant. A player who is
     * still in the round leaves it, as in OnEventGameEnd.
     */
    int32_t (TS_CALL *OnActionUserStandUp)(TsTable *table, const TsUser *user, TsError *error);

    /**
     * A person's connection dropped. Call it in any phase. Re-entrant. A player keeps their
     * seat, and goes on autoplay when their time first runs out.
     */
    int32_t (TS_CALL *OnActionUserOffLine)(TsTable *table, const TsUser *user, TsError *error);

    /**
     * A person's connection is back. Call it in any phase, or not at all: SendGameScene says
     * the same. Re-entrant.
     */
    int32_t (TS_CALL *OnActionUserReConnect)(TsTable *table, const TsUser *user, TsError *error);

    /**
     * Chooses the next round's seed: 32 bytes, which are copied. Call it in any phase, in a room
     * opened with TS_ROOM_ALLOW_SEEDS. Re-entrant.
     */
    int32_t (TS_CALL *SetNextSeed)(TsTable *table, const uint8_t *seed, TsError *error);

    /** Makes a client for one person in one chair. Call it at any time. The caller owns *client. */
    int32_t (TS_CALL *CreateClient)(
        const TsRoom *room, const TsUser *user, TsClient **client, TsError *error);

    /** Frees a client, at any time. Its searches go on working. */
    void (TS_CALL *ReleaseClient)(TsClient *client);

    /** Rebuilds the client's view from a scene, at any time. The data is not kept. */
    int32_t (TS_CALL *OnClientScene)(
        TsClient *client, uint8_t game_status, const uint8_t *data, uint32_t length,
        TsError *error);

    /**
     * Takes in each game message sent to the client's person, in order. The data is not kept.
     * A client needs a scene first only if it joins during a round.
     */
    int32_t (TS_CALL *OnClientMessage)(
        TsClient *client, uint16_t sub, const uint8_t *data, uint32_t length, TsError *error);

    /** Writes the client's view as JSON, on any wire, at any time. */
    int32_t (TS_CALL *GetClientView)(
        TsClient *client, char *buffer, uint32_t capacity, uint32_t *needed, TsError *error);

    /**
     * Sets *due to 1 if the table waits for a move or an answer from this client, else to 0.
     * Call it at any time.
     */
    int32_t (TS_CALL *IsClientDue)(TsClient *client, uint32_t *due, TsError *error);

    /**
     * Counts the moves open to the client, at any time. Of a range of amounts, or of moves that
     * differ only by suit, a choice is listed.
     */
    int32_t (TS_CALL *CountLegalMoves)(TsClient *client, uint32_t *count, TsError *error);

    /**
     * Encodes one of those moves into the caller's struct. An index holds until the next message.
     */
    int32_t (TS_CALL *GetLegalMove)(TsClient *client, uint32_t index, TsMove *out, TsError *error);

    /** Writes one of those moves as JSON, on any wire. An index holds until the next message. */
    int32_t (TS_CALL *DescribeLegalMove)(
        TsClient *client, uint32_t index, char *buffer, uint32_t capacity, uint32_t *needed,
        TsError *error);

    /**
     * Encodes a move written as on the json wire for the room's wire, into the caller's struct.
     * Call it at any time; only the table judges whether the move is legal.
     */
    int32_t (TS_CALL *EncodeMove)(
        TsClient *client, const char *json, uint32_t json_length, TsMove *out, TsError *error);

    /**
     * Thinks to the end and encodes the bot's move into the caller's struct. Call it when the
     * client is due. At TS_BOT_HARD it can take tens of milliseconds; StartSearch spreads that.
     */
    int32_t (TS_CALL *GetBotMove)(TsClient *client, uint32_t level, TsMove *out, TsError *error);

    /**
     * Starts a search on a copy of the client's view. Call it when the client is due.
     * The caller owns *search.
     */
    int32_t (TS_CALL *StartSearch)(
        TsClient *client, uint32_t level, TsSearch **search, TsError *error);

    /**
     * Thinks for one short slice: TS_PENDING until the move is found. Call it on any thread,
     * also while its client is in use. The move does not depend on where or when slices run.
     */
    int32_t (TS_CALL *ContinueSearch)(TsSearch *search, TsError *error);

    /**
     * Encodes a finished search's move into the caller's struct. Call it after ContinueSearch
     * gave TS_OK. If the client's view has changed since the start, it is TS_IGNORED.
     */
    int32_t (TS_CALL *GetSearchMove)(
        TsClient *client, const TsSearch *search, TsMove *out, TsError *error);

    /** Frees a search, finished or not. */
    void (TS_CALL *ReleaseSearch)(TsSearch *search);

    /**
     * Says what a robot with this client should do next, into the caller's struct. Call it after
     * each scene or message, and again when the delay is over. A client is told nothing of a
     * start that failed, so the host must make its robots ready again.
     */
    int32_t (TS_CALL *PlanRobot)(TsClient *client, TsRobotPlan *plan, TsError *error);
} TsApi;

/** The extension "tablesink.judge/1": the rules as a filter, away from any table. */
typedef struct TsJudgeExtension {
    /** The size of the module's struct. */
    uint32_t size;
    /** Zero. */
    uint32_t reserved;

    /**
     * Writes the JSON answer to one JSON question of at most 1 MiB, as other text is written.
     * A bad question is TS_OK too: its answer has "error". Call it from any thread at any time.
     * The question is not kept.
     */
    int32_t (TS_CALL *Judge)(
        const char *question, uint32_t question_length, char *buffer, uint32_t capacity,
        uint32_t *needed, TsError *error);
} TsJudgeExtension;

/**
 * The extension "tablesink.swap/1": moving a running room to new rules, or to another module.
 * Open the new room, have it follow the old one, then move each table between its rounds.
 * Text is written as elsewhere, is at most 1 MiB, and any later version reads it.
 */
typedef struct TsSwapExtension {
    /** The size of the module's struct. */
    uint32_t size;
    /** Zero. */
    uint32_t reserved;

    /**
     * Writes what a successor must know of a room. Call it afresh for each successor, and not
     * again once one has followed.
     */
    int32_t (TS_CALL *DescribeRoom)(
        const TsRoom *room, char *buffer, uint32_t capacity, uint32_t *needed, TsError *error);

    /**
     * Makes a room that has no tables yet the successor of the one described, and takes over the
     * house's and the robots' totals. It is TS_ERR_RULES if the game, wire, chairs or start mode
     * would change, or a layout's structs, or a clock that seated clients cannot be told again.
     */
    int32_t (TS_CALL *FollowRoom)(
        const TsRoom *room, const char *text, uint32_t length, TsError *error);

    /**
     * Writes a table's people, tallies, carry-over and next seed, so keep the text secret.
     * The table is unchanged. It is TS_ERR_STATE in a round, or inside a call for a leaver.
     */
    int32_t (TS_CALL *HandOverTable)(
        TsTable *table, char *buffer, uint32_t capacity, uint32_t *needed, TsError *error);

    /**
     * Gives that text to a new table, after InitTableFrameSink and before any other call. Nothing
     * is sent to anyone. On TS_OK, release the old table; otherwise both are unchanged.
     */
    int32_t (TS_CALL *TakeOverTable)(
        TsTable *table, const char *text, uint32_t length, TsError *error);
} TsSwapExtension;

/**
 * The extension "tablesink.record/1": saving tables, and storing, checking and replaying the
 * records that TsHost.WriteRecord offers. Text is written as elsewhere. A record or a save is
 * one line, of at most TS_MAX_RECORD_BYTES, and any later version reads it. One that is damaged
 * or of a newer format is TS_ERR_MALFORMED; one of another game or other rules, TS_ERR_RULES.
 */
typedef struct TsRecordExtension {
    /** The size of the module's struct. */
    uint32_t size;
    /** Zero. */
    uint32_t reserved;

    /**
     * Writes a table as its unfinished record, which shows every hand, so keep it secret. Call it
     * at any time, from any callback too. Inside WriteSettlement it delivers nothing, and holds
     * that settlement as made: commit the two together, and no round is ever settled twice.
     */
    int32_t (TS_CALL *SaveTable)(
        TsTable *table, char *buffer, uint32_t capacity, uint32_t *needed, TsError *error);

    /**
     * Gives a save to a new table, after InitTableFrameSink and before any other call. A round in
     * play needs a room with the save's "rules" and "terms". It sets its status and timer again,
     * and goes on with the time that was left. After an error the table is unchanged.
     */
    int32_t (TS_CALL *RestoreTable)(
        TsTable *table, const char *text, uint32_t length, TsError *error);

    /**
     * For a host that stores records itself: rewrites the hashes of its copy of a record, so that
     * it follows the line "last", or with a last_length of 0 begins a chain.
     */
    int32_t (TS_CALL *LinkRecord)(
        char *record, uint32_t length, const char *last, uint32_t last_length, TsError *error);

    /**
     * Chains a record to the last line of the file at a UTF-8 path, and appends it, whole or with
     * TS_ERR_FILE not at all. It makes the file but no folder, and does not wait for the disk.
     * It moves a torn last line to PATH.torn. After other damage it leaves NAME.EXT as it is, and
     * goes on in NAME_2.EXT. Call it from any thread or callback, but write one file through one
     * loaded module at a time.
     */
    int32_t (TS_CALL *AppendRecord)(
        const char *path, const char *record, uint32_t length, TsError *error);

    /** Makes an auditor for one file. It takes one call at a time, and its memory is bounded. */
    int32_t (TS_CALL *CreateAuditor)(TsAuditor **auditor, TsError *error);

    /** Frees an auditor. */
    void (TS_CALL *ReleaseAuditor)(TsAuditor *auditor);

    /**
     * Checks the file's next line, without its line end: its hashes, its commitment, its deal,
     * and by replaying it, its moves and scores. After an error the auditor is unchanged.
     */
    int32_t (TS_CALL *AuditRecord)(
        TsAuditor *auditor, const char *line, uint32_t length, TsError *error);

    /** Writes the counts of what has passed, and the last hash, as JSON. */
    int32_t (TS_CALL *DescribeAudit)(
        const TsAuditor *auditor, char *buffer, uint32_t capacity, uint32_t *needed,
        TsError *error);

    /**
     * Writes a record or a save step by step, as JSON, for a viewer who is a chair,
     * TS_VIEW_PUBLIC or TS_VIEW_ALL. Call it from any thread at any time.
     */
    int32_t (TS_CALL *ReplayRecord)(
        const char *line, uint32_t length, uint16_t viewer, char *buffer, uint32_t capacity,
        uint32_t *needed, TsError *error);

    /**
     * Weighs one chair's moves in a record against the normal bot's, and writes JSON: its "moves",
     * how many were "differing", and the "gains" that these brought each chair, when bots play on
     * after each. Call it from any thread. The first release lacks it, so check the size.
     */
    int32_t (TS_CALL *AppraiseRecord)(
        const char *line, uint32_t length, uint16_t chair, char *buffer, uint32_t capacity,
        uint32_t *needed, TsError *error);
} TsRecordExtension;

/** What LookAtFiles found. */
typedef struct TsFilesState {
    /** sizeof(TsFilesState), set by the caller. */
    uint32_t size;
    /** One of TS_RULES_*. */
    uint32_t rules_source;

    /**
     * Changes whenever OpenRoomFromFiles would read something else. Compare it only with others
     * from the same module.
     */
    uint64_t fingerprint;
    /** 1 if a folder for records is named, so that tables should have WriteRecord. */
    uint32_t is_recording;
    /**
     * The rules file, or a misnamed file that keeps the room shut. Terminated, and empty for none.
     */
    char path[1004];
} TsFilesState;

/** A line for the host's log. */
typedef struct TsLogLine {
    /** sizeof(TsLogLine), set by the caller. */
    uint32_t size;
    /** One of TS_LOG_*. */
    uint32_t level;
    /** UTF-8, terminated. */
    char text[1016];
} TsLogLine;

/**
 * The extension "tablesink.files/1": a room's rules file, records and ledger, under the names
 * that the C++ adapters give them. Call it from any thread or callback, but store through one
 * loaded module at a time. A file that cannot be written is no error: it gives a log line, so
 * call TakeLogLine after each of the other calls.
 */
typedef struct TsFilesExtension {
    /** The size of the module's struct. */
    uint32_t size;
    /** Zero. */
    uint32_t reserved;

    /**
     * Writes up to 1 MiB of UTF-8, UTF-16 or GBK as UTF-8, as other text is written. Bytes that
     * are valid in two of those get the reading that makes more sense.
     */
    int32_t (TS_CALL *DecodeText)(
        const char *text, uint32_t length, char *buffer, uint32_t capacity, uint32_t *needed,
        TsError *error);

    /**
     * Names a room's files, and touches none. "stem" is a UTF-8 path without an extension, such
     * as "D:/games/LandServer". "scale" is how many of the module's points make one of the
     * host's, usually 1; the ledger only notes it.
     */
    int32_t (TS_CALL *CreateFiles)(
        const char *stem, uint32_t room_id, uint32_t scale, TsFiles **files, TsError *error);

    /** Frees the handle. */
    void (TS_CALL *ReleaseFiles)(TsFiles *files);

    /**
     * Reads the rules file, STEM.layout.json and STEM.records.txt as they are now, and tries again
     * what the ledger has not taken. Call it before OpenRoomFromFiles, and then about once a second.
     */
    int32_t (TS_CALL *LookAtFiles)(TsFiles *files, TsFilesState *state, TsError *error);

    /**
     * OpenRoom, on the rules and the layout that the last look found, and with the house's total
     * that the ledger has. The error is about the file at TsFilesState.path, unless it names another.
     */
    int32_t (TS_CALL *OpenRoomFromFiles)(
        TsFiles *files, const TsRoomOptions *options, TsRoom **room, TsError *error);

    /**
     * Appends what WriteRecord offers to the day's records, if a folder is named, and adds the
     * room's id. A day's first line also names the day before.
     */
    int32_t (TS_CALL *StoreRecord)(
        TsFiles *files, const char *record, uint32_t length, TsError *error);

    /**
     * Appends what WriteSettlement offers at a table of "room" to the day's ledger, in the folder
     * STEM.ledger, which it makes. What cannot be written waits in memory, up to 16 MiB.
     */
    int32_t (TS_CALL *StoreSettlement)(
        TsFiles *files, const TsRoom *room, uint32_t table_id, const TsSettlement *settlement,
        TsError *error);

    /** Before ReleaseFiles: tries the ledger a last time, and logs what is lost. */
    int32_t (TS_CALL *CloseFiles)(TsFiles *files, TsError *error);

    /** Takes the oldest of the up to 64 lines that wait, or is TS_IGNORED. */
    int32_t (TS_CALL *TakeLogLine)(TsFiles *files, TsLogLine *line, TsError *error);

    /**
     * For a host that keeps its own books: gives a room that has no tables yet the sum of its
     * earlier settlements' "house", so that "house_loss_limit" counts across restarts.
     */
    int32_t (TS_CALL *SetHouseTotal)(const TsRoom *room, int64_t total, TsError *error);

    /** StoreRecord, and the record also names its table. */
    int32_t (TS_CALL *StoreTableRecord)(
        TsFiles *files, uint32_t table_id, const char *record, uint32_t length, TsError *error);
} TsFilesExtension;

/**
 * What a frame knows of a private room (Fang Qia, Yue Zhan). Pass on chair_count, cell_score and rule_bytes
 * as its creator gave them: a value that the game cannot take is logged, and the server's stands.
 */
typedef struct TsPrivateOptions {
    /** sizeof(TsPrivateOptions). */
    uint32_t size;
    /** Differs from that of the last room at the same table. Records and the ledger show it. */
    uint32_t room_id;
    /** The user id of its creator. */
    uint32_t owner;

    /**
     * TS_ROOM_GOLD for real gold. TS_ROOM_SCORE for points of this room alone, which the house's
     * total leaves out.
     */
    uint32_t kind;
    /** The unit of stakes; 0 for the server's. */
    int64_t cell_score;
    /** The table's chairs; 0 to go by the rule bytes, or else the server's rules. */
    uint32_t chair_count;
    /** If byte 0 is 1, byte 1 is the number of players or 0, and the rest are the game's own. */
    uint8_t rule_bytes[100];
} TsPrivateOptions;

/** The extension "tablesink.private/1": rooms that players make, each at one table of a server. */
typedef struct TsPrivateExtension {
    /** The size of the module's struct. */
    uint32_t size;
    /** Zero. */
    uint32_t reserved;

    /**
     * Opens a private room on the rules of "server", which came from OpenRoom. It is a room like
     * any other: ask GetRoomInfo for its chairs and start mode, make its table and its robots'
     * clients from it, and name it to StoreSettlement. A room of points waits for its players,
     * unless the server's rules state "turn_seconds" or the wire's client cannot wait.
     *
     * If its table takes over from one of another room (see TsSwapExtension), it keeps only the
     * people and the promised seed. To swap its rules, open it again on the new server with the
     * same options. "note" may be null; its text is empty, or names the choices passed over.
     */
    int32_t (TS_CALL *OpenPrivateRoom)(
        const TsRoom *server, const TsPrivateOptions *options, TsRoom **room, TsLogLine *note,
        TsError *error);

    /**
     * The cell score that a room opened with: a private room's creator's, unless it was passed
     * over. Show the players this one.
     */
    int32_t (TS_CALL *GetRoomCellScore)(const TsRoom *room, int64_t *cell_score, TsError *error);
} TsPrivateExtension;

/**
 * The extension "tablesink.wire/1": the structs of a room's wire, after its layout file. Text is
 * written as elsewhere. On native and json, which have no layout, each call is TS_ERR_RULES.
 */
typedef struct TsWireExtension {
    /** The size of the module's struct. */
    uint32_t size;
    /** Zero. */
    uint32_t reserved;
    /**
     * Writes, as JSON, each packet's number, size and fields, and the sources that they may name.
     */
    int32_t (TS_CALL *DescribeWire)(
        const TsRoom *room, char *buffer, uint32_t capacity, uint32_t *needed, TsError *error);

    /**
     * Writes, as JSON, the fields of a packet of one of TS_PACKET_*. An unknown number or a wrong
     * length is TS_ERR_MALFORMED.
     */
    int32_t (TS_CALL *DecodePacket)(
        const TsRoom *room, uint32_t kind, uint32_t number, const uint8_t *data, uint32_t length,
        char *buffer, uint32_t capacity, uint32_t *needed, TsError *error);
} TsWireExtension;

/**
 * The extension "tablesink.status/1": what a room has counted, and how it is. A room counts
 * together with its private rooms, and with all that were opened from the same TsFiles. Call it
 * from any thread or callback. Text is written as elsewhere, and any later version reads it.
 */
typedef struct TsStatusExtension {
    /** The size of the module's struct. */
    uint32_t size;
    /** Zero. */
    uint32_t reserved;
    /** Writes the room's status as JSON, with the keys of its status file. */
    int32_t (TS_CALL *DescribeStatus)(
        const TsRoom *room, char *buffer, uint32_t capacity, uint32_t *needed, TsError *error);

    /**
     * Replaces STEM.ID.status.json and STEM.ID.status.prom, each whole or not at all, for a room
     * that came from these files. The first call also writes STEM.ID.frame.json. Call it about every
     * 5 seconds, best on a thread of its own: no other function waits for it. "flags" are
     * TS_STATUS_*. The text of "note" is empty, or a line for the log: a day's summary, the one on
     * closing, or that the files cannot be written, which is no error.
     */
    int32_t (TS_CALL *WriteStatus)(
        TsFiles *files, const TsRoom *room, uint32_t flags, TsLogLine *note, TsError *error);

    /**
     * Writes the room's counts as JSON, and on TS_OK counts from zero again. After a swap, give
     * them to the successor, and do so again as the old room's rounds end.
     */
    int32_t (TS_CALL *TakeCounts)(
        const TsRoom *room, char *buffer, uint32_t capacity, uint32_t *needed, TsError *error);

    /** Adds such counts, of at most 1 MiB, to a room's own. */
    int32_t (TS_CALL *AddCounts)(
        const TsRoom *room, const char *text, uint32_t length, TsError *error);

    /** Counts rules or a library that the host did not take in this room's place. */
    int32_t (TS_CALL *CountRefusedSwap)(const TsRoom *room, TsError *error);

    /**
     * For a host that keeps its own books: gives a room what its robots have won since midnight,
     * so that "robot_loss_limit" counts across restarts.
     */
    int32_t (TS_CALL *SetRobotsToday)(const TsRoom *room, int64_t net, TsError *error);
} TsStatusExtension;

/**
 * Shuffles a copy of deck, of up to 4096 bytes, with a fresh seed from the operating system,
 * and writes its first out_len cards to out. Returns TS_OK (0), TS_ERR_RANDOM, or
 * TS_ERR_ARGUMENT for a null pointer, a longer deck or more cards than the deck has; out is
 * then untouched. Call it from any thread at any time.
 *
 * # Safety
 * deck is readable for deck_len bytes and out is writable for out_len. They may overlap, and
 * neither is kept.
 */
int32_t TS_CALL TsRandCard(const uint8_t *deck, uint32_t deck_len, uint8_t *out, uint32_t out_len);

TS_ASSERT_SIZE(TsError, 612);
TS_ASSERT_SIZE(TsUser, 12);
TS_ASSERT_SIZE(TsRoomOptions, 56 + 4 * sizeof(void *));
TS_ASSERT_SIZE(TsRoomInfo, 88);
TS_ASSERT_SIZE(TsSeatInfo, 32);
TS_ASSERT_SIZE(TsScore, 40);
TS_ASSERT_SIZE(TsSettlement, 48 + 2 * sizeof(void *));
TS_ASSERT_SIZE(TsMove, 512);
TS_ASSERT_SIZE(TsRobotPlan, 12);
TS_ASSERT_SIZE(TsHost, 8 + 20 * sizeof(void *));
TS_ASSERT_SIZE(TsApi, 8 + 39 * sizeof(void *));
TS_ASSERT_SIZE(TsJudgeExtension, 8 + 1 * sizeof(void *));
TS_ASSERT_SIZE(TsSwapExtension, 8 + 4 * sizeof(void *));
TS_ASSERT_SIZE(TsRecordExtension, 8 + 10 * sizeof(void *));
TS_ASSERT_SIZE(TsFilesState, 1024);
TS_ASSERT_SIZE(TsLogLine, 1024);
TS_ASSERT_SIZE(TsFilesExtension, 8 + 11 * sizeof(void *));
TS_ASSERT_SIZE(TsPrivateOptions, 128);
TS_ASSERT_SIZE(TsPrivateExtension, 8 + 2 * sizeof(void *));
TS_ASSERT_SIZE(TsWireExtension, 8 + 2 * sizeof(void *));
TS_ASSERT_SIZE(TsStatusExtension, 8 + 6 * sizeof(void *));

#pragma pack(pop)

/**
 * The module's entry. Pass TS_API_VERSION; it returns null for a version that it does not know.
 * Call it from any thread at any time. The table is the module's, and lasts until it is unloaded.
 */
const TsApi *TS_CALL TsGetApi(uint32_t version);

/** The type of TsGetApi, for dlsym and GetProcAddress. */
typedef const TsApi *(TS_CALL *TsGetApiFn)(uint32_t version);

#ifdef __cplusplus
}
#endif

#endif /* TABLESINK_H */
