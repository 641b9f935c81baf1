/* The Dou dizhu helpers, with no room or table: sort, card type, compare, legal plays, hints. */
#include <stdio.h>
#include <stdlib.h>
#include <tablesink_doudizhu.h>

enum { KICKERS = TS_DOUDIZHU_KICKERS_STANDARD, HINTS = 3 };

static TsError error = {.size = sizeof error};

static void check(int32_t status) {
    if (status == TS_OK) return;
    fprintf(stderr, "logic: %s\n", error.message);
    exit(1);
}

static void print_cards(const char *label, const uint8_t *cards, uint32_t count) {
    printf("%s: ", label);
    for (uint32_t index = 0; index < count; index++) putchar("?A23456789TJQKBR"[cards[index] & 15]);
    putchar('\n');
}

static void print_comparison(const uint8_t *first, uint32_t first_count, const uint8_t *next,
                             uint32_t next_count) {
    uint32_t beats;
    check(TsDoudizhuCompareCard(KICKERS, first, first_count, next, next_count, &beats, &error));
    print_cards(beats ? "Beats it" : "Does not beat it", next, next_count);
}

/* Asks how many leads there are, then fetches them all. */
static void print_longest_lead(const uint8_t *hand, uint32_t hand_count) {
    uint32_t count = 0, longest = 0;
    int32_t status = TsDoudizhuListPlays(KICKERS, hand, hand_count, NULL, 0, NULL, 0, &count, &error);
    if (status != TS_ERR_BUFFER) check(status);
    TsDoudizhuCombination *leads = calloc(count + 1, sizeof *leads);
    if (!leads) exit(1);
    check(TsDoudizhuListPlays(KICKERS, hand, hand_count, NULL, 0, leads, count, &count, &error));
    for (uint32_t index = 0; index < count; index++) {
        if (leads[index].count > leads[longest].count) longest = index;
    }
    printf("Leads: %u\n", (unsigned)count);
    print_cards("The longest", leads[longest].cards, leads[longest].count);
    free(leads);
}

int main(void) {
    /* A card is suit * 16 + rank, where the ace is 1. 0x4E and 0x4F are the jokers. */
    uint8_t hand[] = {0x08, 0x0D, 0x25, 0x18, 0x4F, 0x05, 0x28, 0x1D, 0x15, 0x38, 0x03};
    const uint8_t fours[] = {0x04, 0x14}, bomb[] = {0x08, 0x18, 0x28, 0x38}, joker[] = {0x4F};
    const uint8_t trio_and_three[] = {0x05, 0x03, 0x15, 0x25}, twice[] = {0x09, 0x09};
    TsDoudizhuCombination type, hints[HINTS];
    uint32_t count;

    check(TsDoudizhuSortCardList(hand, sizeof hand, TS_DOUDIZHU_SORT_BY_RANK, &error));
    print_cards("By rank", hand, sizeof hand);
    check(TsDoudizhuSortCardList(hand, sizeof hand, TS_DOUDIZHU_SORT_BY_COUNT, &error));
    print_cards("By count", hand, sizeof hand);
    print_longest_lead(hand, sizeof hand);

    check(TsDoudizhuGetCardType(KICKERS, trio_and_three, sizeof trio_and_three, &type, &error));
    if (type.kind == TS_DOUDIZHU_PLAY_KIND_TRIO_SINGLE) {
        print_cards("A trio and one card", type.cards, type.count);
    }

    print_cards("On the table", fours, sizeof fours);
    print_comparison(fours, sizeof fours, bomb, sizeof bomb);
    print_comparison(fours, sizeof fours, joker, sizeof joker);
    check(TsDoudizhuSearchOutCard(KICKERS, hand, sizeof hand, fours, sizeof fours, hints, HINTS,
                                  &count, &error));
    for (uint32_t index = 0; index < count; index++) {
        print_cards("Hint", hints[index].cards, hints[index].count);
    }

    if (TsDoudizhuGetCardType(KICKERS, twice, sizeof twice, &type, &error) == TS_OK) return 1;
    printf("Bad input is refused: %s\n", error.message);
    return 0;
}
