// What every test starts from: a room with the test module loaded, and people who note what they get.
#ifndef FRAMES_BENCH_HPP
#define FRAMES_BENCH_HPP

#include "../../examples/cpp/frame/books.hpp"
#include "../../examples/cpp/frame/room.hpp"
#include "settings.hpp"
#include "testing.hpp"

const char MODULE_PATH[] = "./Module" MODULE_SUFFIX;
const char RULES_FILE[] = "Module.json", ROOM_RULES_FILE[] = "Module.7.json", LAYOUT_FILE[] = "Module.layout.json";

inline bool is_module_loaded() {
#ifdef _WIN32
    return GetModuleHandleA(MODULE_PATH + 2) != 0;
#else
    void *module = dlopen(MODULE_PATH, RTLD_NOW | RTLD_NOLOAD);
    return module && dlclose(module) == 0;
#endif
}

// The stock classic wire's deal, and a bid of 3.
const WORD SUB_DEAL = 100, SUB_BID = 1;
const int HAND = 17;

class Person : public User, public Client {
public:
    int messages, deals, scenes;
    BYTE deal[128];
    TCHAR text[256];

    Person() : messages(0), deals(0), scenes(0), deal(), text() { client = this; }

    void on_message(WORD sub, void *data, WORD length) {
        messages++;
        if (sub != SUB_DEAL || length > sizeof deal) return;
        deals++;
        memcpy(deal, data, length);
    }

    void on_scene(BYTE, void *, WORD) { scenes++; }

    void on_text(const TCHAR *line) {
        for (size_t index = 0; (text[index] = line[index]) != 0; index++) {}
    }

    // The deal starts with the first bidder's chair, in two bytes.
    WORD first_bidder() const { return deal[0]; }

    int cards_seen() const {
        int count = 0;
        for (size_t index = 2; index < sizeof deal; index++) count += deal[index] != 0;
        return count;
    }
};

class Bench : public Room {
public:
    ModuleSettings module;
    Table &table;
    Person people[8];

    explicit Bench(const char *rules = "{\"game\": \"doudizhu\"}", WORD chair_count = 3)
        : module(), table(tables[0]), checks_failed_before_(failed_checks) {
        remove(LOG_FILE);
        remove(RULES_FILE);
        remove(ROOM_RULES_FILE);
        remove(LAYOUT_FILE);
        module.chairs = chair_count;
        module.name = "斗地主";
        module.rules = rules;
        for (int index = 0; index < 8; index++) {
            people[index].id = 1001 + index;
            people[index].score = 1000000;
        }
        if (const char *cause = load(MODULE_PATH)) {
            printf("%s: %s\n", MODULE_PATH, cause);
            exit(1);
        }
        find_export<void (*)(const ModuleSettings *)>(file, "UseSettings")(&module);
    }

    // Every test also fails if the module did what a frame would not survive.
    ~Bench() {
        remove(LAYOUT_FILE);
        check(!table.fault, table.fault, __FILE__, __LINE__);
        if (failed_checks > checks_failed_before_) printf("%s", read_log());
    }

    bool opens() { return open() == 0; }
    bool refuses_with(const char *cause) { return !opens() && logged(" error ") && logged(cause); }

    void seat(Person &person, WORD chair) {
        table.sit(person, chair);
        table.hello(person);
        table.ready(person);
    }

    Person &watch(int index, WORD chair) {
        table.watch(people[index], chair);
        table.hello(people[index]);
        return people[index];
    }

    // Seats people[0] and up in the chairs of the same numbers. True if a round is then in play.
    bool start(WORD players = 3) {
        if (!manager && !opens()) return false;
        for (WORD chair = 0; chair < players; chair++) table.sit(people[chair], chair);
        for (WORD chair = 0; chair < players; chair++) table.hello(people[chair]);
        return restart();
    }

    bool restart() {
        for (WORD chair = 0; chair < table.chairs; chair++) {
            if (table.sitters[chair]) table.ready(*table.sitters[chair]);
        }
        // A match's round is dealt once the frame has had its chance to start it again.
        for (int ms = 0; ms < 1000 && table.is_in_round && table.game_status < 100; ms += TICK_MS) tick();
        return table.is_in_round && table.game_status >= 100;
    }

    // In 斗地主's default rules a leaver pays 4 cell scores, and each of the others gets 2.
    bool start_and_leave() {
        if (!start()) return false;
        table.leave(people[0]);
        return !table.is_in_round;
    }

    bool wrote(WORD chair, int kind, double score, double revenue = 0) const {
        const Written &line = table.written[chair];
        return line.count == 1 && line.kind == kind && hundredths(line.score) == hundredths(score)
               && hundredths(line.revenue) == hundredths(revenue);
    }

    // How long until people[0] is next sent anything, or 0 if not in ten minutes.
    DWORD wait_for_message() {
        const int before = people[0].messages;
        for (DWORD ms = TICK_MS; ms <= 600000; ms += TICK_MS) {
            tick();
            if (people[0].messages > before) return ms;
        }
        return 0;
    }

private:
    int checks_failed_before_;
};

const char CLASSIC_WIRE[] = "{\"game\": \"doudizhu\", \"wire\": \"classic\"}";
const char RONGYAO_WIRE[] = "{\"game\": \"doudizhu\", \"wire\": \"rongyao\"}";
const char TAIZHOU[] = "{\"game\": \"taizhou\", \"chairs\": 4}";

#endif
