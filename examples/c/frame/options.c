#include "options.h"

#include "module.h"
#include "terminal.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RULES_BYTES = 1 << 20, MAX_COUNT = 1000000, AUTOMATIC_ROUNDS = 3 };
#define MAX_AMOUNT INT64_C(1000000000000)

const char OPTIONS_USAGE[] =
    "Usage: frame [OPTION]...\n"
    "Play against bots at the terminal, or with --auto watch them play.\n"
    "\n"
    "  --auto          bots on every seat, a virtual clock, and no input\n"
    "  --game NAME     play this game by its default rules (default taizhou)\n"
    "  --rules FILE    or play by this rules file, on the native wire\n"
    "  --rounds N      stop after N rounds (default: when you quit; 3 with --auto)\n"
    "  --level LEVEL   the bots' level: easy, normal or hard (default normal)\n"
    "  --gold          a gold room, where nobody loses more than they have\n"
    "  --revenue N     take N thousandths of each win (default 0)\n"
    "  --cell N        the cell score (default 10)\n"
    "  --balance N     what each seat starts with (default 1000)\n"
    "  --seed N        deal the same cards on every run\n"
    "  --record FILE   append each finished round's record to this file\n"
    "  --library FILE  the module to load (default " MODULE_DEFAULT_PATH ")\n"
    "  --reload N      load, play as with --auto and unload N times, and check\n"
    "                  each time that the library is gone\n"
    "  --games         list the module's games\n"
    "  --help          print this\n";

static bool is(const char *text, const char *word) { return strcmp(text, word) == 0; }

static bool parse_level(const char *value, uint32_t *level) {
    *level = is(value, "easy")     ? TS_BOT_EASY
             : is(value, "normal") ? TS_BOT_NORMAL
             : is(value, "hard")   ? TS_BOT_HARD
                                   : TS_BOT_NONE;
    return *level != TS_BOT_NONE || fail("--level takes easy, normal or hard, not \"%s\"", value);
}

static bool parse_path(const char *name, const char *value, const char **path) {
    *path = value;
    return *value != '\0' || fail("%s needs a value", name);
}

static bool parse_value(Options *options, const char *name, const char *value) {
    const struct {
        const char *name;
        int64_t *target, least, most;
    } numbers[] = {
        {"--rounds", &options->rounds, 1, MAX_COUNT},
        {"--reload", &options->reloads, 1, MAX_COUNT},
        {"--revenue", &options->revenue_per_mille, 0, 1000},
        {"--cell", &options->cell_score, 1, MAX_AMOUNT},
        {"--balance", &options->balance, 0, MAX_AMOUNT},
        {"--seed", &options->seed, 1, UINT32_MAX},
    };
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
        if (!is(name, numbers[index].name)) continue;
        int64_t least = numbers[index].least, most = numbers[index].most;
        char *end;
        int64_t number = *numbers[index].target = strtoll(value, &end, 10);
        if (end != value && *end == '\0' && number >= least && number <= most) return true;
        return fail("%s takes a number from %" PRId64 " to %" PRId64 ", not \"%s\"", name, least,
                    most, value);
    }
    if (is(name, "--level")) return parse_level(value, &options->bot_level);
    if (is(name, "--game")) return parse_path(name, value, &options->game);
    if (is(name, "--rules")) return parse_path(name, value, &options->rules_path);
    if (is(name, "--record")) return parse_path(name, value, &options->record_path);
    if (is(name, "--library")) return parse_path(name, value, &options->library);
    return fail("unknown option \"%s\"; --help lists them", name);
}

bool options_parse(Options *options, int argc, char **argv) {
    *options = (Options){.library = MODULE_DEFAULT_PATH, .bot_level = TS_BOT_NORMAL,
                         .cell_score = 10, .balance = 1000};
    for (int index = 1; index < argc; index++) {
        const char *name = argv[index];
        if (is(name, "--help") || is(name, "-h")) {
            options->help = true;
        } else if (is(name, "--games")) {
            options->list_games = true;
        } else if (is(name, "--auto")) {
            options->automatic = true;
        } else if (is(name, "--gold")) {
            options->gold = true;
        } else if (!parse_value(options, name, ++index < argc ? argv[index] : "")) {
            return false;
        }
    }
    if (options->game && options->rules_path) return fail("give --game or --rules, not both");
    if (!options->game) options->game = "taizhou";
    if (options->reloads > 0) options->automatic = true;
    if (options->automatic && options->rounds == 0) options->rounds = AUTOMATIC_ROUNDS;
    return true;
}

static bool read_file(const char *path, char *rules, uint32_t *length) {
    FILE *file = fopen(path, "rb");
    if (!file) return fail("cannot open %s: %s", path, strerror(errno));
    /* One byte too many, so that the module refuses a file that is too long. */
    *length = (uint32_t)fread(rules, 1, MAX_RULES_BYTES + 1, file);
    bool complete = !ferror(file) || fail("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    return complete;
}

char *options_read_rules(const Options *options, uint32_t *length) {
    char *rules = malloc(MAX_RULES_BYTES + 1);
    if (!rules) {
        fail("out of memory");
    } else if (!options->rules_path) {
        *length = (uint32_t)snprintf(rules, MAX_RULES_BYTES,
                                     "{\"game\": \"%.64s\", \"language\": \"en\"}", options->game);
    } else if (!read_file(options->rules_path, rules, length)) {
        free(rules);
        return NULL;
    }
    return rules;
}
