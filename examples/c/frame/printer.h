/* Reading the native wire as a C client does, and putting it into words. */
#ifndef FRAME_PRINTER_H
#define FRAME_PRINTER_H

#include "seats.h"
#include "terminal.h"

#include <stddef.h>
#include <tablesink_table.h>

typedef struct Message {
    uint16_t sub;
    const uint8_t *data;
    uint32_t length;
} Message;

/* Whose messages reach the screen. */
typedef struct Audience {
    const Seats *seats;
    /* The chairs whose own cards are printed. */
    TsChairSet shown;
    /* Every chair is sent what is public. This one's copy is printed. */
    TsChair narrator;
} Audience;

/* One game's words, from its typed messages. */
typedef struct Printer {
    const char *game;
    /* Prints what everybody is told. */
    void (*print_public)(const Audience *audience, const Message *message);
    /* Prints what only this chair is told. */
    void (*print_private)(const Audience *audience, TsChair chair, const Message *message);
    Text (*describe_move)(const Message *move);
} Printer;

/* The one example. Any other game is shown by view.c. */
extern const Printer taizhou_printer;

/* Null for a game that has no printer. */
const Printer *printer_for(const char *game);
/* Prints whatever the audience should see of a message sent to a chair. The printer may be null. */
void print_message(const Printer *printer, const Audience *audience, TsChair chair,
                   const Message *message);

/* Copies out the payload, if the message is this sub-command and has the struct's size. */
#define READ_AS(message, sub, payload) read_as(message, sub, payload, sizeof *(payload))
bool read_as(const Message *message, uint16_t sub, void *payload, size_t size);

bool has_chair(TsChairSet chairs, TsChair chair);
const char *name_of(const Audience *audience, TsChair chair);
/* Such as "♠A ♥10". */
Text cards_text(const TsCard *cards, size_t count);

#endif
