/* What can be wrong with the module. Compile with -DFAULT=<name>; without it, it is sound. */

enum Fault {
    SOUND,
    /* Lawful, though unlike our own module. */
    NEWER_AND_CHATTY,
    NO_CLIENT,
    NO_GOLD_ROOM,
    /* Faults. */
    ANY_VERSION,
    NULL_FUNCTION,
    ABORTS_AT_LOAD,
    OVERRUNS_BUFFER,
    OPENS_ANY_RULES,
    THREAD_DESTRUCTOR,
    READS_SHORT_HOST,
    WRITES_SHORT_ERROR,
    REFUSES_LONG_USER,
    NEEDS_OPTIONAL_CALLBACK,
    LISTS_ILLEGAL_MOVES,
    READS_PAST_PACKET,
    TRUSTS_THE_CHAIR,
    REFUSAL_CHANGES_TABLE,
    EXITS_ON_BAD_PACKET,
    DEADLOCKS,
    NESTED_CALL_WAITS,
    SETS_NO_TIMER,
    TRUSTS_THE_TIMER,
    KEEPS_LEAVER,
    DISMISSAL_PAYS,
    MINTS_POINTS,
    WRITES_TWICE,
    PASSES_LIMIT,
    OVERDRAWS
};

#ifndef FAULT
#define FAULT SOUND
#endif
#define HAS(fault) (FAULT == (fault))
