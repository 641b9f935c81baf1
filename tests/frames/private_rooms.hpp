// Private rooms, which of these forks only marrow has.
#include "records.hpp"

#ifdef TABLESINK_FORK_MARROW
namespace {

const char TAIZHOU_JSON[] = "{\"game\": \"taizhou\", \"wire\": \"json\"}";

// It keeps its last scene, which on the json wire is text.
class Friend : public Person {
public:
    void on_scene(BYTE, void *data, WORD length) {
        memcpy(scene_, data, length < sizeof scene_ ? length : 0);
        scene_[length < sizeof scene_ ? length : 0] = 0;
    }

    bool sees(const char *text) const { return strstr(scene_, text) != 0; }

private:
    char scene_[4096];
};

class PrivateBench : public SwapBench {
public:
    // What the next room is made with.
    PrivateFacts facts;
    Friend owner;

    explicit PrivateBench(const char *rules = "{\"game\": \"doudizhu\"}", WORD chair_count = 3) : SwapBench(rules, chair_count), facts() {
        option.wServerType = ROOM_PRIVATE;
        facts.owner = owner.id = 2001;
        facts.rounds_left = 8;
        owner.score = 1000000;
        // Until the first room, they are whatever the frame's memory held.
        for (int index = 0; index < 100; index++) table.private_room.rule_bytes[index] = 0xCD;
    }

    void use_gold_database() {
        facts.is_on_gold = true;
        memcpy(option.szDataBaseName, TEXT("RYTreasureDB"), sizeof TEXT("RYTreasureDB"));
    }

    bool create(LONG cell_score, BYTE players = 0) {
        if (!manager && !opens()) return false;
        facts.rule_bytes[0] = players != 0;
        facts.rule_bytes[1] = players;
        table.create_private_room(facts, cell_score);
        return true;
    }

    // The owner sits in chair 0, and people[1] and up beside them.
    bool gather(WORD players) {
        seat(owner, 0);
        for (WORD chair = 1; chair < players; chair++) seat(people[chair], chair);
        return table.is_in_round && table.game_status >= 100;
    }

    // The frame asks for the least balance, ignores the answer, and then asks for the seat.
    bool admits(Person &person, WORD chair) {
        table.sink->QueryLessEnterScore(chair, &person);
        tagRequestResult result = {0, {0}};
        const bool is_admitted = QUERY_OBJECT_PTR_INTERFACE(table.sink, ITableUserRequest)->OnUserRequestSitDown(chair, &person, result);
        table.expect(is_admitted || result.szFailureReason[0], "a refusal with no reason");
        return is_admitted;
    }

    void leave_unattended() {
        for (int ms = 0; ms < 2500; ms += TICK_MS) tick();
    }

    bool shows_owner(const char *text) {
        table.hello(owner);
        return owner.sees(text);
    }

    bool has_timer() const {
        for (DWORD id = FIRST_TIMER; id <= LAST_TIMER; id++) {
            if (table.timers.by_id[id].is_set) return true;
        }
        return false;
    }
};

} // namespace

static void a_private_table_takes_each_rooms_chairs_and_cell_and_its_robots_follow() {
    PrivateBench bench(TAIZHOU, 4);
    const BYTE players[] = {2, 3, 0};
    for (int room = 0; room < 3; room++) {
        const WORD chairs = players[room] ? players[room] : 4;
        const LONG cell = room == 1 ? 1000 : 7;
        bench.facts.rounds_left = 2;
        CHECK(bench.create(cell, players[room]));
        // The last room's bytes name no chairs, so the frame still has the 3 of the one before.
        for (WORD chair = 0; chair < chairs; chair++) CHECK(bench.seat_robot(bench.table, chair, 0));
        CHECK(bench.table.chairs == chairs && bench.table.start_mode() == (players[room] ? START_FULL : START_ALL_READY));
        for (int round = 0; round < 2; round++) {
            CHECK(!bench.table.private_room.is_closed && bench.finish_round(bench.table) && !bench.table.fault);
            CHECK(bench.table.written[0].count == 1 && house_share(bench.table) == 0 && bench.table.written[0].score % cell == 0);
        }
        CHECK(bench.table.private_room.is_closed && bench.table.rounds_concluded == 2 * (room + 1));
        bench.table.close_private_room();
    }
    CHECK(!logged(" warning ") && !logged(" error "));
}

static void a_private_room_of_points_waits_for_those_who_are_away() {
    PrivateBench bench(RONGYAO_WIRE);
    // The stock custom rule has clocks, whatever the room's type.
    bench.option.cbCustomRule[5] = 15;
    CHECK(bench.create(1) && bench.gather(3) && !bench.has_timer());
    bench.table.drop(bench.people[1]);
    bench.table.leave(bench.people[1]);
    bench.table.leave(bench.people[2]);
    bench.table.leave(bench.people[2]);
    CHECK(!bench.has_timer() && bench.table.is_in_round && bench.table.written[1].count + bench.table.written[2].count == 0);
    bench.table.hello(bench.people[1]);
    CHECK(bench.people[1].scenes == 2 && !bench.has_timer() && !logged(" warning "));
}

static void a_private_room_keeps_clocks_on_gold_or_by_its_operators_word_or_its_clients_need() {
    for (int cause = 0; cause < 3; cause++) {
        PrivateBench bench(cause == 2 ? CLASSIC_WIRE : RONGYAO_WIRE);
        if (cause == 0) bench.use_gold_database();
        if (cause == 1) write_file(RULES_FILE, "{\"turn_seconds\": 20}");
        CHECK(bench.create(1) && bench.gather(3) && bench.has_timer());
    }
}

static void a_private_room_of_gold_waits_if_its_operator_says_so() {
    PrivateBench bench(RONGYAO_WIRE);
    bench.use_gold_database();
    write_file(RULES_FILE, "{\"turn_seconds\": 0}");
    CHECK(bench.create(1) && bench.gather(3) && !bench.has_timer());
}

static void a_vote_ends_a_private_round_with_its_message_and_no_score() {
    PrivateBench bench(RONGYAO_WIRE);
    CHECK(bench.create(1) && bench.gather(3));
    const int messages = bench.people[1].messages;
    bench.table.close_private_room();
    CHECK(bench.people[1].messages > messages && bench.table.rounds_concluded == 1 && bench.table.written[1].count == 0);
}

static void a_private_room_that_is_closing_starts_no_round_for_those_who_were_ready() {
    PrivateBench bench(TAIZHOU, 4);
    bench.facts.is_on_gold = true;
    for (int room = 0; room < 2; room++) {
        CHECK(bench.create(1));
        // The frame stands up the one whom the others were waiting for, and then sees them all ready.
        bench.table.sit(bench.owner, 0);
        for (WORD chair = 1; chair < 3; chair++) bench.seat(bench.people[chair], chair);
        bench.table.close_private_room();
        CHECK(bench.table.rounds_started == 0 && bench.people[1].score == 1000000);
    }
    CHECK(bench.create(1) && bench.gather(2));
}

static void a_redeal_uses_up_no_private_round() {
    PrivateBench bench("{\"game\": \"doudizhu\", \"turn_seconds\": 5, \"autoplay_after_timeouts\": 0}");
    // Everyone's timeouts decline, so the cards are dealt six times.
    CHECK(bench.create(1) && bench.gather(3) && bench.finish_round(bench.table));
    CHECK(bench.table.private_room.rounds_played == 1 && !audit(bench.table, false) && bench.table.written[0].score != 0);
}

static void nothing_of_a_private_room_reaches_the_next_even_if_it_is_just_the_same() {
    for (int ends_by_vote = 0; ends_by_vote < 2; ends_by_vote++) {
        PrivateBench bench(TAIZHOU_JSON, 4);
        write_file(RULES_FILE, "{\"turn_seconds\": 1, \"bot_delay_ms\": 0}");
        bench.facts.rounds_left = ends_by_vote ? 8 : 1;
        CHECK(bench.create(5, 3) && bench.gather(3) && bench.shows_owner("\"banker\":0") && bench.finish_round(bench.table));
        // The closing screen may still ask for the room's figures.
        CHECK(bench.shows_owner("\"banker\":0"));
        bench.table.close_private_room();
        CHECK(bench.create(5, 3) && bench.gather(3) && bench.shows_owner("\"banker\":0"));
    }
}

static void a_swap_reaches_a_private_room_and_leaves_it_its_own() {
    PrivateBench bench(TAIZHOU_JSON, 4);
    write_file(RULES_FILE, "{\"turn_seconds\": 1, \"bot_delay_ms\": 0}");
    CHECK(bench.create(5, 2) && bench.gather(2) && bench.finish_round(bench.table));
    bench.save("{}");
    CHECK(logged(SWAPPED) && bench.restart() && !bench.has_timer() && bench.table.chairs == 2);
    CHECK(bench.shows_owner("\"banker\":1") && bench.owner.sees("\"cell_score\":5,"));
}

static void a_creators_wrong_chairs_or_cell_take_the_defaults_and_are_logged() {
    PrivateBench bench("{\"game\": \"doudizhu\", \"wire\": \"json\"}");
    const BYTE wrong[] = {1, 2, 9};
    for (int room = 0; room < 3; room++) {
        CHECK(bench.create(-5, wrong[room]));
        CHECK(bench.admits(bench.owner, 2) && bench.table.chairs == 3 && bench.table.GetCellScore() == 100);
        CHECK(bench.gather(3) && bench.shows_owner("\"cell_score\":100,") && count_logged("the game seats 3, not") == room + 1);
        bench.table.close_private_room();
    }
    CHECK(count_logged("\"cell_score\" is -5") == 3);
    // The next room may come before the table has looked at this one.
    bench.facts.rule_bytes[0] = 1;
    bench.facts.rule_bytes[1] = 0;
    bench.table.create_private_room(bench.facts, 1);
    CHECK(bench.table.chairs == 0 && bench.create(1) && bench.gather(3));
}

static void a_wrong_chair_count_is_mended_before_anyone_sits() {
    PrivateBench bench(TAIZHOU, 4);
    CHECK(bench.opens());
    const BYTE wrong[] = {0, 1, 101, 255};
    for (int room = 0; room < 8; room++) {
        bench.facts.rule_bytes[0] = 1;
        bench.facts.rule_bytes[1] = wrong[room % 4];
        // With no cell score, the sink hears nothing at all.
        bench.table.create_private_room(bench.facts, room / 4);
        bench.leave_unattended();
        CHECK(bench.table.chairs == 4 && bench.attrib.wChairCount == 4 && bench.gather(2) && !bench.has_timer());
        bench.table.close_private_room();
    }
}

static void a_small_private_room_leaves_the_other_tables_their_chairs() {
    PrivateBench bench("{\"game\": \"taizhou\", \"chairs\": 3}", 3);
    CHECK(bench.create(1, 2) && bench.gather(2) && bench.table.chairs == 2 && bench.attrib.wChairCount == 3);
    bench.table.close_private_room();
    bench.facts.rule_bytes[1] = 4;
    bench.tables[1].create_private_room(bench.facts, 1);
    CHECK(bench.create(1, 2));
    bench.leave_unattended();
    CHECK(bench.tables[1].chairs == 4 && bench.table.chairs == 2 && bench.attrib.wChairCount == 4);
}

static void nobody_sits_past_a_private_rooms_chairs_or_short_of_its_gold() {
    for (int is_gold = 0; is_gold < 2; is_gold++) {
        PrivateBench bench;
        bench.facts.is_on_gold = is_gold != 0;
        CHECK(bench.create(10, 9) && !bench.admits(bench.owner, 3) && !bench.admits(bench.owner, 8) && bench.admits(bench.owner, 2));
        bench.owner.score = 320;
        CHECK(bench.admits(bench.owner, 0));
        bench.owner.score = is_gold ? 319 : -1;
        CHECK(bench.admits(bench.owner, 0) == !is_gold);
    }
}

static void a_private_room_without_a_cell_score_takes_the_servers_and_not_the_last_rooms() {
    PrivateBench bench(TAIZHOU_JSON, 4);
    const LONG asked[] = {7, 7, 0, 9, 0, 0};
    for (int room = 0; room < 6; room++) {
        // The fourth room is never entered, and the fifth is someone else's.
        bench.facts.owner = room == 4 ? 1002 : 2001;
        CHECK(bench.create(asked[room], 2));
        if (room == 3) bench.leave_unattended();
        else CHECK(bench.gather(2) && bench.shows_owner(asked[room] ? "\"cell_score\":7," : "\"cell_score\":100,"));
        CHECK(bench.table.GetCellScore() == (asked[room] ? asked[room] : 100));
        bench.table.close_private_room();
    }
}

static void an_owner_who_sits_while_the_frame_calls_the_last_room_closed_gets_the_new_one() {
    PrivateBench bench(TAIZHOU_JSON, 4);
    CHECK(bench.create(5, 2) && bench.gather(2));
    bench.table.close_private_room();
    bench.facts.is_closed = true;
    CHECK(bench.create(7, 200) && bench.admits(bench.owner, 0) && bench.table.chairs == 4);
    bench.table.sit(bench.owner, 0);
    bench.table.private_room.is_closed = false;
    CHECK(bench.shows_owner("\"cell_score\":7,") && count_logged("takes the default") == 1);
}

static void a_cancelled_private_room_leaves_nothing_for_its_like() {
    for (LONG cell = 0; cell < 2; cell++) {
        PrivateBench bench(TAIZHOU_JSON, 4);
        write_file(RULES_FILE, "{\"turn_seconds\": 1, \"bot_delay_ms\": 0}");
        CHECK(bench.create(cell, 2) && bench.gather(2) && bench.finish_round(bench.table));
        bench.table.cancel_private_room();
        if (cell == 0) bench.leave_unattended();
        CHECK(bench.create(cell, 2) && bench.gather(2) && bench.shows_owner("\"banker\":0"));
    }
}

static void the_database_mode_says_whether_a_private_loss_is_held_to_the_balance() {
    const Folder ledger(LEDGER_FOLDER);
    for (int is_gold = 0; is_gold < 2; is_gold++) {
        PrivateBench bench("{\"game\": \"blackjack\", \"chairs\": 3}");
        bench.facts.is_on_gold = is_gold != 0;
        CHECK(bench.create(50, 1) && bench.table.sink->QueryLessEnterScore(0, &bench.owner) == (is_gold ? 50 : 0));
        CHECK(bench.seat_robot(bench.table, 0, is_gold ? 1000 : 0) && bench.finish_round(bench.table));
        CHECK(ledger.count(is_gold ? "\"kind\":\"gold\",\"private\":{" : "\"kind\":\"score\",\"private\":{") == 1);
    }
}

static void a_gold_leaver_pays_even_if_the_frame_has_freed_their_chair() {
    PrivateBench bench;
    bench.facts.is_on_gold = true;
    CHECK(bench.create(10) && bench.gather(3));
    bench.table.leave(bench.people[1]);
    CHECK(!bench.table.is_in_round && !bench.table.sitters[1] && bench.people[1].score <= 1000000 - 40);
    CHECK(bench.owner.score + bench.people[1].score + bench.people[2].score == 3000000 && !logged(" error "));
}

static void a_private_server_on_gold_gets_a_table_minimum_so_that_the_frame_keeps_leavers_seats() {
    PrivateBench bench;
    bench.use_gold_database();
    CHECK(bench.create(10) && bench.option.lMinTableScore == 3200 && bench.gather(3));
    bench.table.leave(bench.people[1]);
    CHECK(bench.table.is_in_round && bench.finish_round(bench.table) && !audit(bench.table, false));
}

static void a_private_room_whose_rules_do_not_suit_gold_deals_no_round() {
    PrivateBench bench("{\"game\": \"doudizhu\", \"auction\": \"claim\"}");
    bench.facts.is_on_gold = true;
    CHECK(bench.create(1) && !bench.gather(3) && !bench.table.is_in_round && logged("which a gold room cannot do"));
}
#endif

const Test PRIVATE_TESTS[] = {
#ifdef TABLESINK_FORK_MARROW
    TEST(a_private_table_takes_each_rooms_chairs_and_cell_and_its_robots_follow),
    TEST(a_private_room_of_points_waits_for_those_who_are_away),
    TEST(a_private_room_keeps_clocks_on_gold_or_by_its_operators_word_or_its_clients_need),
    TEST(a_private_room_of_gold_waits_if_its_operator_says_so),
    TEST(a_vote_ends_a_private_round_with_its_message_and_no_score),
    TEST(a_private_room_that_is_closing_starts_no_round_for_those_who_were_ready),
    TEST(a_redeal_uses_up_no_private_round),
    TEST(nothing_of_a_private_room_reaches_the_next_even_if_it_is_just_the_same),
    TEST(a_swap_reaches_a_private_room_and_leaves_it_its_own),
    TEST(a_creators_wrong_chairs_or_cell_take_the_defaults_and_are_logged),
    TEST(a_wrong_chair_count_is_mended_before_anyone_sits),
    TEST(a_small_private_room_leaves_the_other_tables_their_chairs),
    TEST(nobody_sits_past_a_private_rooms_chairs_or_short_of_its_gold),
    TEST(a_private_room_without_a_cell_score_takes_the_servers_and_not_the_last_rooms),
    TEST(an_owner_who_sits_while_the_frame_calls_the_last_room_closed_gets_the_new_one),
    TEST(a_cancelled_private_room_leaves_nothing_for_its_like),
    TEST(the_database_mode_says_whether_a_private_loss_is_held_to_the_balance),
    TEST(a_gold_leaver_pays_even_if_the_frame_has_freed_their_chair),
    TEST(a_private_server_on_gold_gets_a_table_minimum_so_that_the_frame_keeps_leavers_seats),
    TEST(a_private_room_whose_rules_do_not_suit_gold_deals_no_round),
#endif
    {0, 0}};
