/* The command line. */
#ifndef FRAME_OPTIONS_H
#define FRAME_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Options {
    const char *library, *game, *rules_path, *record_path;
    bool help, list_games, automatic, gold;
    uint32_t bot_level;
    /* 0 where the option was not given. */
    int64_t rounds, reloads, seed;
    int64_t cell_score, balance, revenue_per_mille;
} Options;

extern const char OPTIONS_USAGE[];

bool options_parse(Options *options, int argc, char **argv);
/* The rules that the options name, for the caller to free; null on failure. */
char *options_read_rules(const Options *options, uint32_t *length);

#endif
