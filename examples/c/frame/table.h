/* One room with one table, and the callbacks that its sink needs of a frame. */
#ifndef FRAME_TABLE_H
#define FRAME_TABLE_H

#include "options.h"
#include "printer.h"
#include "records.h"
#include "seats.h"
#include "timers.h"

/* The chair that the frame keeps a client for, and that a person takes. */
enum { CLIENT_CHAIR = 0 };

/* Stands in for a socket: it takes what the table sends to one chair. */
typedef struct Connection {
    void (*receive)(void *receiver, const Message *message);
    void *receiver;
} Connection;

typedef struct Table {
    const TsApi *api;
    TsRoom *room;
    TsTable *sink;
    TsRoomInfo info;
    TsError error;
    Seats seats;
    Timers timers;
    Records records;
    /* The time that the sink was last told, from which its messages count. */
    uint64_t told_ms;
    Connection connections[TS_MAX_CHAIRS];
    TsClient *client;
    /* Null for a game that is shown from the client's view. */
    const Printer *printer;
    Audience audience;
    bool playing;
    /* A call failed inside a callback, which could not return that. */
    bool failed;
} Table;

/* Opens the room, and seats a bot in each chair. Close the table whatever the result. */
bool table_open(Table *table, const TsApi *api, const Options *options);
void table_close(Table *table);
/* Whether a call given &table->error went well. If not, it prints the cause. */
bool table_succeeded(Table *table, int32_t status);
/* For a game that has no printer, prints the view of the client. */
bool table_show_view(Table *table);
bool table_start_round(Table *table, const Options *options, int64_t round);
/* Finds how long the frame may wait before it next calls table_fire_timer. */
bool table_next_delay(Table *table, uint32_t *delay_ms);
bool table_fire_timer(Table *table);
/* Runs the rest of the round on timers alone, as fast as it will go. */
bool table_play_out(Table *table);

#endif
