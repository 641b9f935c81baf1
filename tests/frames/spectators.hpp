// Spectators, and what they may see.
#include "bench.hpp"

static bool deal_again(Bench &bench) { return bench.table.DismissGame() && bench.restart(); }

static bool sees_hand_of(const Person &spectator, const Person &player) {
    return spectator.cards_seen() == HAND && memcmp(spectator.deal, player.deal, sizeof player.deal) == 0;
}

static void a_spectator_cannot_move_for_the_watched_chair() {
    Bench bench(CLASSIC_WIRE);
    CHECK(bench.start());
    const WORD bidder = bench.people[0].first_bidder();
    const int messages = bench.people[0].messages;
    BYTE bid = 3;
    CHECK(bench.table.game_message(bench.watch(3, bidder), SUB_BID, &bid, 1) && bench.people[0].messages == messages);
    CHECK(bench.table.game_message(bench.people[bidder], SUB_BID, &bid, 1) && bench.people[0].messages > messages);
}

static void a_spectator_who_leaves_does_not_end_the_watched_chairs_round() {
    Bench bench;
    CHECK(bench.start());
    bench.table.leave(bench.watch(3, 0));
    CHECK(bench.table.is_in_round && bench.table.written[0].count == 0);
}

static void a_spectator_sees_no_hand_without_permission() {
    Bench bench(CLASSIC_WIRE);
    CHECK(bench.start());
    Person &spectator = bench.watch(3, 0);
    // Not even if they give it themselves, under the player's chair number.
    bench.table.permit(spectator, 0, true);
    bench.table.permit(spectator, spectator.id, true);
    CHECK(deal_again(bench) && bench.people[0].cards_seen() == HAND);
    CHECK(spectator.deals == 1 && spectator.cards_seen() == 0);
}

static void permission_for_all_shows_only_the_watched_hand_until_withdrawn() {
    Bench bench(CLASSIC_WIRE);
    CHECK(bench.start());
    const Person &allowed = bench.watch(3, 0), &elsewhere = bench.watch(4, 1);
    bench.table.permit(bench.people[0], 0, true);
    CHECK(deal_again(bench) && sees_hand_of(allowed, bench.people[0]) && elsewhere.deals == 1 && elsewhere.cards_seen() == 0);
    bench.table.permit(bench.people[0], 0, false);
    CHECK(deal_again(bench) && allowed.deals == 2 && allowed.cards_seen() == 0);
}

static void permission_for_one_spectator_reaches_no_other() {
    Bench bench(CLASSIC_WIRE);
    CHECK(bench.start());
    const Person &other = bench.watch(3, 0), &allowed = bench.watch(4, 0);
    bench.table.permit(bench.people[0], allowed.id, true);
    CHECK(deal_again(bench) && sees_hand_of(allowed, bench.people[0]) && other.deals == 1 && other.cards_seen() == 0);
}

static void an_unready_spectator_hides_nothing_from_the_next() {
    Bench bench(CLASSIC_WIRE);
    CHECK(bench.start());
    Person &unready = bench.people[3];
    bench.table.watch(unready, 0);
    const Person &next = bench.watch(4, 0);
    CHECK(deal_again(bench) && next.deals == 1 && unready.messages == 0);
}

// Logging on from elsewhere makes a client unready, and the module is not told.
static void a_client_that_became_unready_is_sent_nothing() {
    Bench bench(CLASSIC_WIRE);
    CHECK(bench.start());
    Person &unready = bench.watch(3, 0);
    const Person &next = bench.watch(4, 0);
    unready.said_hello = false;
    CHECK(deal_again(bench) && next.deals == 1 && next.text[0] != 0 && unready.deals == 0);
    CHECK(IS_CLASSIC || unready.text[0] == 0);
}

static void a_dismissals_text_passes_unready_spectators_until_their_hello() {
    Bench bench(CLASSIC_WIRE);
    CHECK(bench.start());
    Person &never_ready = bench.people[3];
    bench.table.watch(never_ready, 0);
    Person &cleared = bench.watch(4, 0);
    const Person &ready = bench.watch(5, 0);
    cleared.said_hello = false;
    const int messages = cleared.messages;
    CHECK(ready.text[0] == 0 && deal_again(bench) && ready.text[0] != 0);
    CHECK(IS_CLASSIC || (never_ready.text[0] == 0 && cleared.text[0] == 0 && cleared.messages == messages));
    bench.table.hello(cleared);
    CHECK(deal_again(bench) && cleared.text[0] != 0 && cleared.deals == 1);
}

const Test SPECTATOR_TESTS[] = {
    TEST(a_spectator_cannot_move_for_the_watched_chair),
    TEST(a_spectator_who_leaves_does_not_end_the_watched_chairs_round),
    TEST(a_spectator_sees_no_hand_without_permission),
    TEST(permission_for_all_shows_only_the_watched_hand_until_withdrawn),
    TEST(permission_for_one_spectator_reaches_no_other),
    TEST(an_unready_spectator_hides_nothing_from_the_next),
    TEST(a_client_that_became_unready_is_sent_nothing),
    TEST(a_dismissals_text_passes_unready_spectators_until_their_hello),
    {0, 0}};
