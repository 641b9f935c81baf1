/* 台州四张 in words. */
#include "printer.h"

#include <inttypes.h>

#define TS_TAIZHOU_SHORT_NAMES
#include <tablesink_taizhou.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct Name {
    const char *chinese, *english;
} Name;

static const Name TILES[] = {
    [TS_TAIZHOU_TILE_HEAVEN] = {"天", "heaven"},
    [TS_TAIZHOU_TILE_EARTH] = {"地", "earth"},
    [TS_TAIZHOU_TILE_MAN] = {"人", "man"},
    [TS_TAIZHOU_TILE_GOOSE] = {"和", "goose"},
    [TS_TAIZHOU_TILE_LONG_TEN] = {"梅花", "long ten"},
    [TS_TAIZHOU_TILE_LONG_SIX] = {"长三", "long six"},
    [TS_TAIZHOU_TILE_LONG_FOUR] = {"板凳", "long four"},
    [TS_TAIZHOU_TILE_SHORT_ELEVEN] = {"斧头", "short eleven"},
    [TS_TAIZHOU_TILE_SHORT_TEN] = {"红头", "short ten"},
    [TS_TAIZHOU_TILE_SHORT_SEVEN] = {"高脚", "short seven"},
    [TS_TAIZHOU_TILE_SHORT_SIX] = {"铜锤", "short six"},
    [TS_TAIZHOU_TILE_MIXED_NINE] = {"杂九", "mixed nine"},
    [TS_TAIZHOU_TILE_MIXED_EIGHT] = {"杂八", "mixed eight"},
    [TS_TAIZHOU_TILE_MIXED_SEVEN] = {"杂七", "mixed seven"},
    [TS_TAIZHOU_TILE_MIXED_FIVE] = {"杂五", "mixed five"},
    [TS_TAIZHOU_TILE_MIXED_SIX] = {"二四", "mixed six"},
    [TS_TAIZHOU_TILE_MIXED_THREE] = {"丁三", "mixed three"},
};

static const Name KINDS[] = {
    [TS_TAIZHOU_HAND_KIND_ZERO] = {"瘪十", "zero"},
    [TS_TAIZHOU_HAND_KIND_POINTS] = {"点", "point"},
    [TS_TAIZHOU_HAND_KIND_EARTH_HIGH_NINE] = {"地高九", "earth high nine"},
    [TS_TAIZHOU_HAND_KIND_HEAVEN_HIGH_NINE] = {"天高九", "heaven high nine"},
    [TS_TAIZHOU_HAND_KIND_EARTH_GONG] = {"地杠", "earth gong"},
    [TS_TAIZHOU_HAND_KIND_HEAVEN_GONG] = {"天杠", "heaven gong"},
    [TS_TAIZHOU_HAND_KIND_EARTH_KING] = {"地王", "earth king"},
    [TS_TAIZHOU_HAND_KIND_HEAVEN_KING] = {"天王", "heaven king"},
    [TS_TAIZHOU_HAND_KIND_PAIR] = {"对", "pair"},
    [TS_TAIZHOU_HAND_KIND_SUPREME] = {"至尊", "supreme"},
};

static const char *const VERDICTS[] = {
    [TS_TAIZHOU_VERDICT_BANKER] = "banker",
    [TS_TAIZHOU_VERDICT_WIN] = "won both",
    [TS_TAIZHOU_VERDICT_PUSH] = "one each",
    [TS_TAIZHOU_VERDICT_LOSE] = "lost both",
};

static Text hand_name(const TsTaizhou_Hand *hand) {
    if (hand->kind >= COUNT(KINDS) || hand->tile >= COUNT(TILES)) return text_of("unknown");
    Name kind = KINDS[hand->kind], tile = TILES[hand->tile];
    switch (hand->kind) {
    case TS_TAIZHOU_HAND_KIND_PAIR:
        return text_of("%s %s (%s%s)", tile.english, kind.english, tile.chinese, kind.chinese);
    case TS_TAIZHOU_HAND_KIND_POINTS:
        return text_of("%d %s%s, %s high (%s%d%s)", hand->points, kind.english,
                       hand->points == 1 ? "" : "s", tile.english, tile.chinese, hand->points,
                       kind.chinese);
    default:
        return text_of("%s (%s)", kind.english, kind.chinese);
    }
}

static void print_hand(const char *heading, const char *place, const TsTaizhou_Hand *hand) {
    /* A suit is three bytes and one column wide. */
    enum { TWO_CARDS_BYTES = 11 };
    say("    %-18s %-5s  %-*s  %s\n", heading, place, TWO_CARDS_BYTES,
        cards_text(hand->cards, 2).chars, hand_name(hand).chars);
}

static void print_split(const char *heading, const TsTaizhou_Split *split) {
    print_hand(heading, "front", &split->front);
    print_hand("", "back", &split->back);
}

static void print_showdown(const Audience *audience, const TsTaizhou_ShownList4 *list) {
    say("  Showdown (比牌), where the banker wins ties\n");
    for (size_t index = 0; index < list->count && index < COUNT(list->items); index++) {
        const TsTaizhou_Shown *shown = &list->items[index];
        const char *verdict = shown->verdict < COUNT(VERDICTS) ? VERDICTS[shown->verdict] : "?";
        print_split(text_of("%s, %s", name_of(audience, shown->chair), verdict).chars,
                    &shown->split);
    }
}

static void print_public(const Audience *audience, const Message *message) {
    CMD_S_Scene scene;
    CMD_S_SplitMade split;
    CMD_S_Folded folded;
    CMD_S_Left left;
    CMD_S_StakeNamed named;
    CMD_S_Called called;
    CMD_S_Showdown showdown;
    if (READ_AS(message, SUB_S_TABLE_SCENE, &scene) && scene.has_round) {
        say("  Banker: %s. Ante %" PRId64 ", stakes up to %" PRId64 ".\n",
            name_of(audience, scene.round.banker), scene.round.ante, scene.round.max_stake);
    } else if (READ_AS(message, SUB_S_SPLIT_MADE, &split)) {
        if (has_chair(audience->shown, split.chair)) return;
        say("  %s split.\n", name_of(audience, split.chair));
    } else if (READ_AS(message, SUB_S_FOLDED, &folded)) {
        say("  %s folded.\n", name_of(audience, folded.chair));
    } else if (READ_AS(message, SUB_S_LEFT, &left)) {
        say("  %s left the round.\n", name_of(audience, left.chair));
    } else if (READ_AS(message, SUB_S_STAKE_NAMED, &named)) {
        say("  The banker staked %" PRId64 ".\n", named.stake);
    } else if (READ_AS(message, SUB_S_CALLED, &called)) {
        say("  %s called.\n", name_of(audience, called.chair));
    } else if (READ_AS(message, SUB_S_SHOWDOWN, &showdown)) {
        print_showdown(audience, &showdown.shown);
    } else if (message->sub == SUB_S_WALKOVER) {
        say("  No showdown: nobody is left to compare with.\n");
    }
}

static void print_private(const Audience *audience, TsChair chair, const Message *message) {
    CMD_S_GameStart start;
    CMD_S_OwnSplit own;
    if (READ_AS(message, SUB_S_GAME_START, &start) && chair < COUNT(start.bCardData)) {
        say("  %s got %s\n", name_of(audience, chair), cards_text(start.bCardData[chair], 4).chars);
    } else if (READ_AS(message, SUB_S_OWN_SPLIT, &own)) {
        print_split(text_of("%s split", name_of(audience, chair)).chars, &own.split);
    }
}

static Text describe_move(const Message *move) {
    CMD_C_Split split;
    CMD_C_Stake stake;
    if (READ_AS(move, SUB_C_SPLIT, &split)) {
        return text_of("split: front %s, back %s", cards_text(split.front, 2).chars,
                       cards_text(split.back, 2).chars);
    }
    if (READ_AS(move, SUB_C_STAKE, &stake)) return text_of("stake %" PRId64, stake.stake);
    return text_of("%s", move->sub == SUB_C_CALL ? "call" : "fold, and pay the ante");
}

const Printer taizhou_printer = {"taizhou", print_public, print_private, describe_move};
