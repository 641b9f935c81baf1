/*
 * A small, complete frame. table.c is the part that every host needs; module.c, timers.c,
 * seats.c and records.c stand in for a platform; person.c, printer.c and view.c for its clients.
 */
#include "module.h"
#include "options.h"
#include "person.h"
#include "table.h"

#include <inttypes.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

/* With no person, the bots play alone. */
static bool play_rounds(Table *table, Person *person, const Options *options) {
    for (int64_t round = 1;; round++) {
        if (!table_start_round(table, options, round)) return false;
        if (!(person ? person_play_round(person) : table_play_out(table))) return false;
        seats_print_balances(&table->seats);
        if (round == options->rounds || (person && !person_wants_another_round(person))) break;
    }
    return seats_close_books(&table->seats);
}

static bool play_at(Table *table, const Options *options) {
    say("%s in a %s room, cell score %" PRId64, table->info.game, options->gold ? "gold" : "score",
        options->cell_score);
    if (options->revenue_per_mille > 0) say(", revenue %" PRId64 "‰", options->revenue_per_mille);
    say(".\n");
    if (options->automatic) return play_rounds(table, NULL, options);
    Person person;
    person_sit(&person, table);
    bool played = play_rounds(table, &person, options);
    person_release(&person);
    return played;
}

static bool load_and_play(const Options *options) {
    Module module;
    Table table;
    if (!module_load(&module, options->library)) return false;
    bool played = table_open(&table, module.api, options) && play_at(&table, options);
    table_close(&table);
    module_unload(&module);
    return records_close(&table.records) && played;
}

static bool reload(const Options *options) {
    for (int64_t load = 1; load <= options->reloads; load++) {
        if (!load_and_play(options)) return false;
        if (module_is_resident(options->library)) {
            return fail("%s is still in memory after unload %" PRId64, options->library, load);
        }
        say("Unload %" PRId64 " of %" PRId64 ": the library is gone.\n", load, options->reloads);
    }
    return true;
}

static bool list_games(const Options *options) {
    Module module;
    Games games;
    if (!module_load(&module, options->library)) return false;
    bool listed = module_list_games(&module, &games);
    for (int index = 0; listed && index < games.count; index++) say("%s\n", games.names[index]);
    module_unload(&module);
    return listed;
}

int main(int argc, char **argv) {
    Options options;
    terminal_init();
    if (!options_parse(&options, argc, argv)) return EXIT_USAGE;
    if (options.help) {
        say("%s", OPTIONS_USAGE);
        return EXIT_DONE;
    }
    bool done = options.list_games    ? list_games(&options)
                : options.reloads > 0 ? reload(&options)
                                      : load_and_play(&options);
    return done ? EXIT_DONE : EXIT_FAILED;
}
