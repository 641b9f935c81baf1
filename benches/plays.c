/*
 * Time per call of the Dou dizhu helpers, over the turns of seeded random games.
 * docs/performance.md explains the method.
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tablesink_doudizhu.h>
#include <time.h>

enum { KICKERS = TS_DOUDIZHU_KICKERS_STANDARD, GAMES = 500, RUNS = 25, ROOM = 1024 };
/* A game has at most 52 plays, and two passes after each. */
enum { MAX_TURNS = GAMES * 52 * 3 };

typedef struct Hand {
    uint8_t count, cards[20];
} Hand;

typedef struct Turn {
    Hand hand;
    TsDoudizhuCombination to_beat, played;
} Turn;

static Turn turns[MAX_TURNS], chosen[MAX_TURNS];
static TsDoudizhuCombination plays[ROOM];
static uint32_t turn_count, result;
static TsError error = {.size = sizeof error};

static uint32_t below(uint32_t bound) {
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(state >> 33) % bound;
}

static void check(int32_t status) {
    if (status == TS_OK) return;
    fprintf(stderr, "plays: %s\n", error.message);
    exit(1);
}

static void list(const Turn *turn) {
    check(TsDoudizhuListPlays(KICKERS, turn->hand.cards, turn->hand.count, turn->to_beat.cards,
                              turn->to_beat.count, plays, ROOM, &result, &error));
}

static void hint(const Turn *turn) {
    check(TsDoudizhuSearchOutCard(KICKERS, turn->hand.cards, turn->hand.count, turn->to_beat.cards,
                                  turn->to_beat.count, plays, ROOM, &result, &error));
}

static void classify(const Turn *turn) {
    check(TsDoudizhuGetCardType(KICKERS, turn->played.cards, turn->played.count, plays, &error));
}

static void compare(const Turn *turn) {
    check(TsDoudizhuCompareCard(KICKERS, turn->to_beat.cards, turn->to_beat.count,
                                turn->played.cards, turn->played.count, &result, &error));
}

static void deal(Hand *hands) {
    uint8_t deck[54] = {[52] = 0x4E, 0x4F};
    for (int index = 0; index < 52; index++) deck[index] = (uint8_t)(index / 13 * 16 + index % 13 + 1);
    for (uint32_t left = 54; left > 0; left--) {
        Hand *hand = &hands[left > 51 ? 0 : left % 3];
        uint32_t drawn = below(left);
        hand->cards[hand->count++] = deck[drawn];
        deck[drawn] = deck[left - 1];
    }
}

static void record_game(void) {
    Hand hands[3] = {{0}};
    TsDoudizhuCombination to_beat = {0};
    deal(hands);
    for (int seat = 0, last_player = 0;; seat = (seat + 1) % 3) {
        Hand *hand = &hands[seat];
        Turn *turn = &turns[turn_count++];
        if (seat == last_player) to_beat.count = 0;
        *turn = (Turn){.hand = *hand, .to_beat = to_beat};
        list(turn);
        uint32_t choice = below(result + (to_beat.count > 0));
        if (choice == result) continue;
        to_beat = turn->played = plays[choice];
        last_player = seat;
        for (int index = 0; index < to_beat.count; index++) {
            uint8_t *card = memchr(hand->cards, to_beat.cards[index], hand->count);
            *card = hand->cards[--hand->count];
        }
        if (hand->count == 0) return;
    }
}

static int any(const Turn *turn) { return (void)turn, 1; }
static int opens(const Turn *turn) { return turn->hand.count == 20; }
static int plays_cards(const Turn *turn) { return turn->played.count > 0; }
static int follows(const Turn *turn) { return plays_cards(turn) && turn->to_beat.count > 0; }

static void measure(const char *name, void (*call)(const Turn *), int (*wanted)(const Turn *)) {
    uint32_t count = 0;
    double best_ns = 0;
    for (uint32_t index = 0; index < turn_count; index++) {
        if (wanted(&turns[index])) chosen[count++] = turns[index];
    }
    for (int run = 0; run < RUNS; run++) {
        struct timespec began, ended;
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &began);
        for (uint32_t index = 0; index < count; index++) call(&chosen[index]);
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &ended);
        double ns = (double)(ended.tv_sec - began.tv_sec) * 1e9 + (ended.tv_nsec - began.tv_nsec);
        if (run == 0 || ns < best_ns) best_ns = ns;
    }
    printf("%-30s %7u %8.0f\n", name, (unsigned)count, best_ns / count);
}

int main(void) {
    for (int game = 0; game < GAMES; game++) record_game();
    printf("%-30s %7s %8s\n", "doudizhu helper", "calls", "ns/call");
    measure("legal plays", list, any);
    measure("legal plays, a 20-card lead", list, opens);
    measure("hints", hint, any);
    measure("card type", classify, plays_cards);
    measure("compare", compare, follows);
    return 0;
}
