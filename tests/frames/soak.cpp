// soak SWAPS TABLES: swaps rules and library in turn under busy tables, and audits every round.
#include "crowd.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

// In KiB, or 0 where it is not measured.
struct Memory {
    int heap, resident;

    Memory() : heap(0), resident(0) {
#ifdef __GLIBC__
#if __GLIBC_PREREQ(2, 33)
        heap = static_cast<int>((mallinfo2().uordblks + mallinfo2().hblkhd) / 1024);
#endif
        FILE *file = fopen("/proc/self/statm", "r");
        require(file && fscanf(file, "%*d %d", &resident) == 1, "the resident size cannot be read");
        resident *= getpagesize() / 1024;
        fclose(file);
#endif
    }
};

class Soak : public Crowd {
public:
    int rounds, leaves, library_swaps, most_loaded;

    explicit Soak(int busy_tables)
        : Crowd(busy_tables), rounds(0), leaves(0), library_swaps(0), most_loaded(0), busy_(busy_tables), audited_(),
          starts_seen_(), cost_in_force_(saved_cost), revenue_(0) {}

    void swap(int count) {
        while (count-- > 0) {
            const int before = swaps_logged;
            // The rules, the library, then both.
            if (before % 3 != 1) save_new_rules();
            if (before % 3 != 0) replace_library();
            library_swaps += before % 3 != 0;
            for (int ms = 0; ms < 3000; ms += TICK_MS) step();
            require(swaps_logged == before + 1, "a swap was not made, or was made twice");
            const int loaded = libraries_loaded();
            require(loaded == 1 + library_swaps - unloads_logged, "the system and the log disagree on what is loaded");
            if (loaded > most_loaded) most_loaded = loaded;
        }
    }

    // Plays on until each table has ended the round that it is in, and one more.
    void play_out() {
        static int goals[TABLES];
        for (int id = 0; id < busy_; id++) goals[id] = tables[id].rounds_started + 1;
        for (int id = 0, ms = 0; id < busy_; id++) {
            for (; tables[id].rounds_concluded < goals[id]; ms += TICK_MS) {
                require(ms < 3600 * 1000, "a table has stalled");
                step();
            }
        }
        require(libraries_loaded() == 1 && unloads_logged == library_swaps, "an old library is still loaded");
        long long total = revenue_;
        for (int index = 0; index < robot_count; index++) total += hundredths(robots[index].user.score - BALANCE);
        require(total == 0, "the balances and the revenue are not what the room began with");
    }

private:
    int busy_, audited_[TABLES], starts_seen_[TABLES];
    size_t cost_in_force_;
    long long revenue_;

    void step() {
        // The swap comes first, so that it is known which rules this step's rounds start on.
        const int before = swaps_logged;
        clock_ms += TICK_MS;
        call();
        clock_ms -= TICK_MS;
        if (swaps_logged > before) cost_in_force_ = saved_cost;
        tick();
        for (int id = 0; id < busy_; id++) watch_table(tables[id]);
    }

    void watch_table(Table &at) {
        require(!at.fault, at.fault);
        require(at.rounds_started == at.rounds_concluded + at.is_in_round, "a round was lost");
        if (at.rounds_concluded > audited_[at.id]) {
            require(!audit(at, false), audit(at, false));
            book(at);
        }
        if (at.rounds_started == starts_seen_[at.id]) return;
        starts_seen_[at.id] = at.rounds_started;
        if ((at.rounds_started + at.id) % 4 == 0) leave(at);
    }

    // What it costs shows which rules the round is on.
    void leave(Table &at) {
        User &user = *at.sitters[0];
        at.leave(user);
        require(at.written[0].kind == KIND_FLEE && hundredths(at.written[0].score) == -10000LL * static_cast<int>(cost_in_force_),
                "a round did not start on the newest rules");
        require(house_share(at) == 0, "a forfeit went astray");
        book(at);
        leaves++;
        at.sit(user, 0);
        at.hello(user);
    }

    void book(const Table &at) {
        require(++audited_[at.id] == at.rounds_concluded, "a round ended unseen");
        for (WORD chair = 0; chair < at.chairs; chair++) revenue_ += hundredths(at.written[chair].revenue);
        rounds++;
    }
};

int main(int count, char **arguments) {
    const int swaps = count == 3 ? atoi(arguments[1]) : 0, tables = count == 3 ? atoi(arguments[2]) : 0;
    require(swaps >= 5 && tables >= 1 && tables <= Room::TABLES, "usage: soak SWAPS TABLES, with 5 or more swaps and 1 to 1000 tables");
    Soak &soak = *new Soak(tables);
    soak.swap(swaps / 5);
    soak.play_out();
    const Memory early;
    soak.swap(swaps - swaps / 5);
    soak.play_out();
    const Memory late;
    printf("Up to %d libraries were loaded at once; %d were unloaded.\n", soak.most_loaded, unloads_logged);
    if (late.resident) {
        printf("After %d swaps and after all: heap %d and %d KiB, resident %d and %d KiB.\n", swaps / 5, early.heap, late.heap,
               early.resident, late.resident);
    }
    // The allocator may keep the pages that the library's file was read into.
    const int slack = early.resident / 10 + static_cast<int>(Build().length / 1024);
    require(late.heap <= early.heap + early.heap / 20 && late.resident <= early.resident + slack, "memory has grown");
    soak.close();
    require(libraries_loaded() == 0 && copies_on_disk() == 0, "a copy of the library outlived the room");
    printf("%d swaps under %d busy tables, %d rounds, %d of them left: no round and no point was lost.\n", swaps_logged, tables,
           soak.rounds, soak.leaves);
    return 0;
}
