#include "people.h"

#include "books.h"
#include "common.h"

enum { FRAME_LOOKON_PERMISSION = 3 };

Person *any_seat(Table *table) { return &table->seats[below(table, table->room->info.chair_count)]; }

/* A stock wire may send a part of the scene as a message before it. */
static void say_hello(Table *table, Person *person, uint32_t secret) {
    person->hears = true;
    CHECK(table, api->SendGameScene(table->sink, &person->user, secret, &error));
}

static void greet(Table *table, Person *person, bool has_client) {
    if (has_client) {
        CHECK(table, api->CreateClient(table->room->handle, &person->user, &person->client, &error));
    }
    CHECK(table, api->OnActionUserSitDown(table->sink, &person->user, &error));
    say_hello(table, person, below(table, 2));
}

static TsUser new_user(Table *table, const Person *seat, bool lookon) {
    return (TsUser){.size = sizeof(TsUser), .user_id = ++table->next_user_id,
                    .chair = (uint16_t)(seat - table->seats), .lookon = lookon};
}

/* Some can barely pay, and some can barely hold a win. */
static int64_t starting_balance(Table *table) {
    int64_t least = table->room->info.min_enter_score;
    if (one_in(table, 4)) return least + below(table, 5 * CELL_SCORE);
    if (one_in(table, 32)) return INT32_MAX - (int64_t)below(table, 100 * CELL_SCORE);
    return least + below(table, 10000 * CELL_SCORE);
}

void sit_down(Table *table, Person *seat, int64_t balance, uint8_t bot) {
    *seat = (Person){.user = new_user(table, seat, false), .balance = balance, .bot = bot};
    table->books.brought += seat->balance;
    greet(table, seat, !seat->bot);
}

static void seat_anyone(Table *table, Person *seat) {
    int64_t balance = starting_balance(table);
    sit_down(table, seat, balance, one_in(table, 16) ? TS_BOT_EASY : TS_BOT_NONE);
}

void stand_up(Table *table, Person *person) {
    uint16_t chair = person->user.chair;
    CHECK(table, api->OnActionUserStandUp(table->sink, &person->user, &error));
    REQUIRE(table, person->user.lookon || !is_in_round(table, chair),
            "the leaver in chair %u was never written", chair);
    table->books.taken_away += person->balance;
    api->ReleaseClient(person->client);
    *person = (Person){0};
}

static void come_back(Table *table, Person *person) {
    counters[RETURNS]++;
    person->offline = false;
    if (one_in(table, 2)) CHECK(table, api->OnActionUserReConnect(table->sink, &person->user, &error));
    say_hello(table, person, 0);
}

void change_seats(Table *table) {
    const Room *room = table->room;
    uint32_t seated = 0;
    for (Person *seat = table->seats; seat < table->seats + room->info.chair_count; seat++) {
        if (!seat->user.user_id) continue;
        bool broke = room->gold && seat->balance < room->info.min_enter_score;
        if (broke || seated == table->crowd || one_in(table, 64)) {
            stand_up(table, seat);
            continue;
        }
        seated++;
        if (seat->offline && !one_in(table, 4)) come_back(table, seat);
    }
    while (seated < table->crowd) {
        Person *seat = any_seat(table);
        if (seat->user.user_id) continue;
        seat_anyone(table, seat);
        seated++;
    }
}

void send_everyone_home(Table *table) {
    for (int chair = 0; chair < TS_MAX_CHAIRS; chair++) {
        if (table->seats[chair].user.user_id) stand_up(table, &table->seats[chair]);
    }
    for (int index = 0; index < MAX_SPECTATORS; index++) {
        if (table->spectators[index].user.user_id) stand_up(table, &table->spectators[index]);
    }
}

void drop(Table *table, Person *seat) {
    seat->offline = true;
    seat->hears = false;
    CHECK(table, api->OnActionUserOffLine(table->sink, &seat->user, &error));
}

void watch(Table *table, Person *spectator, TsUser user) {
    spectator->user = user;
    CHECK(table, api->CreateClient(table->room->handle, &user, &spectator->client, &error));
    CHECK(table, api->OnActionUserSitDown(table->sink, &user, &error));
    say_hello(table, spectator, 1);
}

void permit(Table *table, const Person *seat, uint32_t spectator_id, bool allowed) {
    uint8_t data[5] = {[4] = allowed};
    for (int index = 0; index < 4; index++) data[index] = (uint8_t)(spectator_id >> 8 * index);
    int32_t status = api->OnFrameMessage(table->sink, FRAME_LOOKON_PERMISSION, data, sizeof data, &seat->user, &error);
    REQUIRE(table, status == TS_IGNORED, "a frame message gave %d", status);
}

void drop_or_return(Table *table) {
    Person *seat = any_seat(table);
    if (!seat->user.user_id || seat->bot) return;
    if (seat->offline) {
        come_back(table, seat);
        return;
    }
    counters[DROPS]++;
    drop(table, seat);
}

void leave_or_arrive(Table *table) {
    Person *seat = any_seat(table);
    if (!seat->user.user_id) {
        counters[NEWCOMERS]++;
        seat_anyone(table, seat);
        return;
    }
    if (is_in_round(table, seat->user.chair)) {
        uint32_t reason = seat->offline ? TS_END_NETWORK_ERROR : TS_END_USER_LEFT;
        counters[LEAVERS]++;
        /* Some frames only stand the player up. */
        if (one_in(table, 2)) CHECK(table, api->OnEventGameEnd(table->sink, &seat->user, reason, &error));
    }
    stand_up(table, seat);
}

void come_to_watch_or_go(Table *table) {
    Person *spectator = &table->spectators[below(table, MAX_SPECTATORS)];
    if (spectator->user.user_id) {
        stand_up(table, spectator);
    } else if (one_in(table, 2)) {
        counters[SPECTATORS]++;
        spectator->user = new_user(table, any_seat(table), true);
        greet(table, spectator, one_in(table, 4));
    }
}

void show_or_hide_hand(Table *table) {
    const Person *seat = any_seat(table);
    if (seat->hears) permit(table, seat, 0, one_in(table, 2));
}
