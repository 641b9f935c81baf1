#include "person.h"

#include "view.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PERSON_CHAIR = CLIENT_CHAIR, NEXT_CHAIR = CLIENT_CHAIR + 1, IDLE_WAIT_MS = 60000 };
/* At a table that waits. */
#define NO_DEADLINE UINT64_MAX

static const char COMMANDS[] = "Type a move's number, or h for a hint, a for autoplay on or off, "
                               "q to quit; then Enter.\n";

/* Notes a call's status, so that a failure stops the round. */
static bool check(Person *person, int32_t status) {
    if (!table_succeeded(person->table, status)) person->failed = true;
    return !person->failed;
}

static void receive(void *receiver, const Message *message) {
    Person *person = receiver;
    Table *table = person->table;
    CMD_S_Table_Turn turn;
    CMD_S_Table_Autoplay autoplay;
    if (READ_AS(message, SUB_S_TABLE_TURN, &turn)) {
        person->deadline_ms = turn.left_ms ? table->told_ms + turn.left_ms : NO_DEADLINE;
    } else if (READ_AS(message, SUB_S_TABLE_AUTOPLAY, &autoplay)) {
        if (autoplay.chair == PERSON_CHAIR) person->autoplay = autoplay.on;
    } else if (message->sub == SUB_S_TABLE_SCENE && message->length >= sizeof(TsTable_TableView)) {
        TsTable_TableView view;
        memcpy(&view, message->data, sizeof view);
        person->autoplay = has_chair(view.autoplay, PERSON_CHAIR);
    }
}

void person_sit(Person *person, Table *table) {
    *person = (Person){.table = table, .seat = &table->seats.by_chair[PERSON_CHAIR]};
    person->seat->name = "You";
    person->seat->bot_level = TS_BOT_NONE;
    table->audience.shown = 1 << PERSON_CHAIR;
    table->audience.narrator = PERSON_CHAIR;
    table->connections[PERSON_CHAIR] = (Connection){receive, person};
    say("%s", COMMANDS);
}

void person_release(Person *person) {
    person->table->connections[PERSON_CHAIR] = (Connection){0};
}

/* 0 unless the table waits for this person. */
static uint32_t count_moves(Person *person) {
    Table *table = person->table;
    uint32_t due = 0, count = 0;
    check(person, table->api->IsClientDue(table->client, &due, &table->error));
    if (due) check(person, table->api->CountLegalMoves(table->client, &count, &table->error));
    return count;
}

static TsMove legal_move(Person *person, uint32_t index) {
    Table *table = person->table;
    TsMove move = {.size = sizeof move};
    check(person, table->api->GetLegalMove(table->client, index, &move, &table->error));
    return move;
}

static Text listed_move_text(Person *person, uint32_t index) {
    Table *table = person->table;
    if (!table->printer) return view_describe_move(table->api, table->client, index);
    TsMove move = legal_move(person, index);
    return table->printer->describe_move(&(Message){move.sub, move.data, move.length});
}

static Text move_text(Person *person, const TsMove *move) {
    const Printer *printer = person->table->printer;
    if (printer) return printer->describe_move(&(Message){move->sub, move->data, move->length});
    for (uint32_t index = 0, count = count_moves(person); index < count; index++) {
        TsMove listed = legal_move(person, index);
        if (listed.sub == move->sub && listed.length == move->length &&
            memcmp(listed.data, move->data, move->length) == 0) {
            return listed_move_text(person, index);
        }
    }
    return text_of("an amount or a choice of suits that is not listed");
}

/* Tells a new choice from the one on screen, which others' moves leave as it is. */
static uint32_t digest_of_moves(Person *person) {
    uint32_t count = person->autoplay ? 0 : count_moves(person), digest = count;
    for (uint32_t index = 0; index < count; index++) {
        TsMove move = legal_move(person, index);
        digest = digest * 31 + move.sub;
        for (uint16_t byte = 0; byte < move.length; byte++) digest = digest * 31 + move.data[byte];
    }
    return count > 0 ? digest | 1 : 0;
}

static void ask_if_due(Person *person) {
    uint32_t digest = digest_of_moves(person);
    if (digest != person->listed) {
        terminal_cancel_prompt();
        person->asked = false;
        person->listed = digest;
        if (digest != 0 && !table_show_view(person->table)) person->failed = true;
        for (uint32_t index = 0, count = digest ? count_moves(person) : 0; index < count; index++) {
            say("  %3" PRIu32 ") %s\n", index + 1, listed_move_text(person, index).chars);
        }
    }
    if (digest == 0 || person->asked) return;
    uint64_t now_ms = timers_now(&person->table->timers);
    uint64_t left_ms = person->deadline_ms > now_ms ? person->deadline_ms - now_ms : 0;
    Text timed = text_of("Your move (%" PRIu64 " s)> ", (left_ms + 999) / 1000);
    terminal_open_prompt(person->deadline_ms == NO_DEADLINE ? "Your move> " : timed.chars);
    person->asked = true;
}

static void send_to_table(Person *person, uint16_t sub, const void *data, uint32_t length) {
    Table *table = person->table;
    int32_t status = table->api->OnGameMessage(table->sink, sub, data, length, &person->seat->user,
                                               &table->error);
    if (status == TS_REFUSED) {
        say("  Refused: %s\n", table->error.message);
    } else {
        check(person, status);
    }
    person->listed = 0;
}

static void set_autoplay(Person *person, bool on) {
    CMD_C_Table_SetAutoplay request = {.on = on};
    send_to_table(person, SUB_C_TABLE_SET_AUTOPLAY, &request, sizeof request);
}

static void print_hint(Person *person) {
    Table *table = person->table;
    TsMove move = {.size = sizeof move};
    if (check(person, table->api->GetBotMove(table->client, TS_BOT_HARD, &move, &table->error))) {
        say("  The bot would choose: %s\n", move_text(person, &move).chars);
    }
}

static void leave(Person *person) {
    Table *table = person->table;
    person->gone = true;
    table->audience.narrator = NEXT_CHAIR;
    check(person, table->api->OnActionUserStandUp(table->sink, &person->seat->user, &table->error));
}

static void obey(Person *person, const char *line) {
    char *end;
    unsigned long number = strtoul(line, &end, 10);
    uint32_t count = count_moves(person);
    if (strcmp(line, "q") == 0) {
        leave(person);
    } else if (strcmp(line, "a") == 0) {
        set_autoplay(person, !person->autoplay);
    } else if (strcmp(line, "h") != 0 && (end == line || *end != '\0')) {
        if (*line != '\0') say("%s", COMMANDS);
    } else if (count == 0) {
        say("  It is not your turn.\n");
    } else if (strcmp(line, "h") == 0) {
        print_hint(person);
    } else if (number < 1 || number > count) {
        say("  The moves are numbered from 1 to %" PRIu32 ".\n", count);
    } else {
        TsMove move = legal_move(person, (uint32_t)number - 1);
        send_to_table(person, move.sub, move.data, move.length);
    }
}

static void wait_for_input(Person *person, uint32_t delay_ms) {
    Text line;
    /* A script's lines answer prompts in order, however early they arrive. */
    if (!person->asked && !terminal_is_interactive()) {
        timers_wait(&person->table->timers, delay_ms);
        return;
    }
    Input input = terminal_read(&line, delay_ms);
    if (input != INPUT_NONE_YET) person->asked = false;
    if (input == INPUT_LINE) obey(person, line.chars);
    if (input == INPUT_ENDED) {
        say("  Input has ended, so autoplay finishes the round.\n");
        person->gone = true;
        set_autoplay(person, true);
    }
}

bool person_play_round(Person *person) {
    Table *table = person->table;
    while (table->playing && !person->gone && !person->failed) {
        uint32_t delay_ms;
        ask_if_due(person);
        bool is_awaited = person->asked && person->deadline_ms == NO_DEADLINE;
        if (is_awaited && !timers_next_delay(&table->timers, &delay_ms)) {
            delay_ms = IDLE_WAIT_MS;
        } else if (!table_next_delay(table, &delay_ms)) {
            return false;
        }
        wait_for_input(person, delay_ms);
        if (person->asked && timers_now(&table->timers) >= person->deadline_ms) {
            terminal_cancel_prompt();
            say("  Your time is up, so the table moves for you.\n");
            person->asked = false;
            /* The timer was set a moment after the clock was read, so it may not be due yet. */
            if (table_next_delay(table, &delay_ms)) timers_wait(&table->timers, delay_ms);
        }
        if (!table_fire_timer(table)) return false;
    }
    terminal_cancel_prompt();
    person->asked = false;
    person->listed = 0;
    return !person->failed && (!table->playing || table_play_out(table));
}

bool person_wants_another_round(Person *person) {
    while (!person->gone) {
        Text line;
        Input input = INPUT_NONE_YET;
        terminal_open_prompt("Enter deals again, q quits> ");
        while (input == INPUT_NONE_YET) input = terminal_read(&line, IDLE_WAIT_MS);
        if (input == INPUT_LINE && line.chars[0] == '\0') return true;
        person->gone = input == INPUT_ENDED || strcmp(line.chars, "q") == 0;
    }
    return false;
}
