// The record files and the ledger, and what happens when they cannot be written.
#ifndef FRAMES_RECORDS_HPP
#define FRAMES_RECORDS_HPP

#include "swapping.hpp"

#ifdef _WIN32
extern "C" __declspec(dllimport) BOOL __stdcall CreateDirectoryW(const WCHAR *path, void *security);
extern "C" __declspec(dllimport) BOOL __stdcall RemoveDirectoryW(const WCHAR *path);
inline void make_folder(const char *path) { CreateDirectoryW(tablesink::system::Native(path), 0); }
inline void remove_folder(const char *path) { RemoveDirectoryW(tablesink::system::Native(path)); }
#else
#include <pthread.h>
#include <sys/resource.h>
inline void make_folder(const char *path) { mkdir(path, 0777); }
inline void remove_folder(const char *path) { rmdir(path); }
#endif

const char RECORDS_SETTING[] = "Module.records.txt", ROOM_RECORDS_SETTING[] = "Module.7.records.txt";
const char RECORDS_FOLDER[] = "./牌局 记录/";
const char LEDGER_FOLDER[] = "./Module.ledger/", HOUSE_TOTAL[] = "./Module.ledger/Module.7.house.txt";
const char LOSING[] = " error room 7 records are being lost, and play goes on: ";

namespace {

// What the library's auditor makes of the files in the folder.
struct Audit {
    int files, rounds;
    bool is_sound;
    tablesink::Line last_name;

    Audit() : files(0), rounds(0), is_sound(true) {
        void *library = load_file(MODULE_SUFFIX[1] == 'd' ? "./tablesink.dll" : "./libtablesink.so");
        const TsApi *api = find_export<TsGetApiFn>(library, "TsGetApi")(TS_API_VERSION);
        record_ = static_cast<const TsRecordExtension *>(api->GetExtension("tablesink.record/1"));
        tablesink::system::list_files(RECORDS_FOLDER, "Module.", *this);
        unload_file(library);
    }

    bool finds(int round_count) const { return is_sound && rounds == round_count; }

    void operator()(const char *name) {
        tablesink::Line path;
        tablesink::Failure failure;
        const Build file((path << RECORDS_FOLDER << name).text());
        TsAuditor *auditor = 0;
        record_->CreateAuditor(&auditor, 0);
        uint32_t start = 0;
        for (uint32_t end = 0; end < file.length && is_sound; end++) {
            if (file.data[end] != '\n') continue;
            const bool is_blank = end - start < 2;
            is_sound = is_blank || record_->AuditRecord(auditor, file.data + start, end - start, &failure) == TS_OK;
            if (!is_sound) printf("%s: %s\n", name, failure.message);
            start = end + 1;
            rounds += !is_blank;
        }
        record_->ReleaseAuditor(auditor);
        is_sound = is_sound && start == file.length;
        last_name = path;
        files++;
    }

private:
    const TsRecordExtension *record_;
};

// A folder of the module's files, which is gone before a test and after it.
class Folder {
public:
    explicit Folder(const char *path) : path_(path) { clear(); }
    ~Folder() { clear(); }

    // How often its files have the text.
    int count(const char *text) const {
        Visitor counter = {path_, text, 0};
        tablesink::system::list_files(path_, "Module.", counter);
        return counter.count;
    }

private:
    // Without a text to count, it removes.
    struct Visitor {
        const char *folder, *text;
        int count;

        void operator()(const char *name) {
            tablesink::Line path;
            path << folder << name;
            if (text) count += Build(path.text()).count(text);
            else tablesink::system::remove_file(path.text());
        }
    };

    const char *path_;

    void clear() const {
        count(0);
        remove_folder(path_);
    }
};

class RecordBench : public SwapBench {
public:
    explicit RecordBench(const char *setting = "牌局 记录\r\n") : folder_(RECORDS_FOLDER) {
        clear();
        make_folder(RECORDS_FOLDER);
        if (setting) write_file(RECORDS_SETTING, setting);
    }

    ~RecordBench() { clear(); }

    bool plays(int rounds) {
        while (rounds > 0 && leave_costs(4)) rounds--;
        return rounds == 0;
    }

private:
    Folder folder_;

    static void clear() {
        remove(RECORDS_SETTING);
        remove(ROOM_RECORDS_SETTING);
    }
};

} // namespace

static void records_hold_each_finished_round_and_no_unfinished_one() {
    RecordBench bench;
    CHECK(bench.start() && Audit().files == 0);
    CHECK(bench.finish_round(bench.table) && Audit().finds(1));
    CHECK(bench.plays(1) && bench.restart() && Audit().finds(2));
    CHECK(bench.table.DismissGame() && bench.restart());
    bench.close();
    CHECK(Audit().finds(3) && strstr(Audit().last_name.text(), "/Module.7.20") && strstr(Audit().last_name.text(), ".jsonl"));
    CHECK(count_logged("records on: ") == 1 && !logged(" error ") && !logged(" warning "));
}

static void records_and_the_ledger_name_the_room_the_table_and_the_robots() {
    const Folder ledger(LEDGER_FOLDER);
    RecordBench bench;
    CHECK(bench.opens() && bench.seat_robot(bench.table, 1, 1000000));
    for (WORD chair = 0; chair < 3; chair += 2) bench.seat(bench.people[chair], chair);
    CHECK(bench.finish_round(bench.table) && Audit().finds(1));
    const Build file(Audit().last_name.text());
    tablesink::Line place;
    CHECK(file.count((place << "\"room\":7,\"table_id\":" << static_cast<size_t>(bench.table.id) << ",").text()) == 1);
    CHECK(file.count("\"robot\":true") == 1 && file.count("\"robot\":true},{\"chair\":2") == 1);
    CHECK(ledger.count("\"robot\":true") == 1 && ledger.count("\"robot\":true},{\"chair\":2") == 1);
}

static void records_are_turned_on_and_off_in_a_running_room() {
    RecordBench bench(0);
    CHECK(bench.plays(1) && !logged("records"));
    write_file(RECORDS_SETTING, "牌局 记录");
    bench.pass();
    CHECK(bench.plays(2) && Audit().finds(2));
    // As an editor leaves it for a moment.
    write_file(RECORDS_SETTING, "");
    bench.pass(1);
    write_file(RECORDS_SETTING, "牌局 记录");
    CHECK(bench.plays(1) && Audit().finds(3) && !logged("records off"));
    bench.pass();
    write_file(ROOM_RECORDS_SETTING, "\n");
    bench.pass();
    CHECK(bench.plays(1) && Audit().finds(3) && count_logged("records off") == 1);
    remove(ROOM_RECORDS_SETTING);
    bench.pass();
    CHECK(bench.plays(1) && Audit().finds(4) && !logged(" error "));
}

static void records_setting_is_read_as_editors_save_it() {
    const struct { const char *bytes; size_t length; } settings[] = {
#define SETTING(bytes) {bytes, sizeof bytes - 1}
        SETTING("\xEF\xBB\xBF牌局 记录/\n"),
        SETTING("\r\n \"./牌局 记录\" \r\nanother line"),
        SETTING("\xC5\xC6\xBE\xD6 \xBC\xC7\xC2\xBC\r\n"),
        SETTING("\xFF\xFE\x4C\x72\x40\x5C \0\xB0\x8B\x55\x5F\r\0\n\0"),
#undef SETTING
    };
    for (size_t index = 0; index < sizeof settings / sizeof *settings; index++) {
        RecordBench bench(0);
        CHECK(tablesink::system::create_file(RECORDS_SETTING, settings[index].bytes, static_cast<uint32_t>(settings[index].length)));
        CHECK(bench.plays(1) && Audit().finds(1));
    }
}

static void records_keep_one_chain_across_swaps() {
    RecordBench bench;
    CHECK(bench.plays(1) && bench.restart() && Build().install());
    bench.save(LEAVE_COSTS_10);
    CHECK(logged(SWAPPED) && bench.leave_costs(4) && bench.leave_costs(10));
    bench.pass();
    CHECK(logged("unloaded: ") && bench.leave_costs(10) && Audit().finds(4));
}

static void records_lost_to_a_missing_folder_are_logged_once_and_counted() {
    RecordBench bench;
    remove_folder(RECORDS_FOLDER);
    CHECK(bench.plays(3) && count_logged(LOSING) == 1 && count_logged("牌局 记录") == 2);
    make_folder(RECORDS_FOLDER);
    CHECK(bench.plays(2) && Audit().finds(2) && count_logged("records are written again: 3 lost") == 1);
    write_file(RECORDS_SETTING, "absent");
    bench.pass();
    CHECK(bench.plays(2) && count_logged(LOSING) == 2);
    bench.close();
    CHECK(logged("when they were closed: 2 lost"));
}

static void records_go_to_a_folder_whose_gbk_name_is_also_utf8() {
    RecordBench bench("\xC5\xA3\xC5\xA3\r\n");
    const Folder folder("./牛牛/");
    make_folder("./牛牛/");
    CHECK(bench.plays(1) && folder.count("\"format\":") == 1);
}

static void records_survive_a_blank_line_and_go_on_after_damage() {
    RecordBench bench;
    CHECK(bench.plays(1));
    const tablesink::Line first = Audit().last_name;
    tablesink::system::append_file(first.text(), "\r\n", 2);
    CHECK(bench.plays(1) && Audit().finds(2) && Audit().files == 1);
    tablesink::system::append_file(first.text(), "checked\r\n", 9);
    CHECK(bench.plays(2) && count_logged("is damaged, so records go on in ") == 1 && !logged(LOSING));
    CHECK(tablesink::system::remove_file(first.text()) && Audit().finds(2));
}

static void the_ledger_is_kept_by_default_across_swaps_and_restarts() {
    const Folder ledger(LEDGER_FOLDER);
    for (int run = 0; run < 2; run++) {
        SwapBench bench("{\"game\": \"doudizhu\", \"flee_shared\": false}");
        CHECK(bench.leave_costs(4) && bench.restart() && Build().install());
        bench.pass();
        // The first of these ends in the old library.
        CHECK(logged(SWAPPED) && bench.leave_costs(4) && bench.leave_costs(4) && !logged(" error "));
    }
    CHECK(ledger.count("\"room\":7,") == 6 && ledger.count("\"user\":1001,\"kind\":\"flee\",\"score\":-400") == 6);
    // In hundredths, where the frame counts those.
    CHECK(Build(HOUSE_TOTAL).count("2400") == 1);
}

static void the_houses_loss_limit_counts_from_the_ledgers_total() {
    const Folder ledger(LEDGER_FOLDER);
    make_folder(LEDGER_FOLDER);
    for (int is_reached = 0; is_reached < 2; is_reached++) {
        Bench bench("{\"game\": \"blackjack\", \"chairs\": 1, \"house_loss_limit\": 5000}", 1);
        write_file(HOUSE_TOTAL, is_reached ? "-5000" : "-4999");
        CHECK(bench.opens() && bench.start(1) == !is_reached && logged("the house has lost 5000") == is_reached);
    }
}

static void a_ledger_that_cannot_be_written_holds_up_no_table() {
    const Folder ledger(LEDGER_FOLDER);
    RecordBench bench(0);
    write_file("Module.ledger", "in the way");
    const bool has_played = bench.plays(3);
    remove("Module.ledger");
    CHECK(has_played && count_logged(" error room 7 the ledger cannot be written") == 1);
    bench.pass();
    CHECK(logged("the ledger is written again: 0 lost") && ledger.count("\"flee\"") == 3);
}

static void a_misnamed_records_setting_is_refused() {
    Bench bench;
    write_file("Module.records.txt.txt", "anywhere");
    const bool is_refused = bench.refuses_with("Module.records.txt.txt: ");
    remove("Module.records.txt.txt");
    CHECK(is_refused && logged("rename it to Module.records.txt,"));
}

#ifndef _WIN32
static void records_cut_short_by_a_full_disk_leave_the_file_sound() {
    RecordBench bench;
    CHECK(bench.plays(3));
    rlimit usual, tight;
    getrlimit(RLIMIT_FSIZE, &usual);
    tight = usual;
    tight.rlim_cur = Build(Audit().last_name.text()).length + 100;
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const bool has_played = bench.plays(5);
    setrlimit(RLIMIT_FSIZE, &usual);
    CHECK(has_played && Audit().finds(3) && count_logged(LOSING) == 1);
    CHECK(bench.plays(1) && Audit().finds(4) && logged("records are written again: 5 lost"));
}

static void set_time_zone(const char *zone) {
    if (zone) setenv("TZ", zone, 1);
    else unsetenv("TZ");
    tzset();
}

static void records_go_to_a_new_file_after_midnight() {
    const Folder ledger(LEDGER_FOLDER);
    RecordBench bench;
    // These two are always a day apart.
    set_time_zone("WEST+12");
    const bool has_begun = bench.plays(2) && bench.restart();
    set_time_zone("EAST-12");
    const bool has_ended = bench.plays(2);
    set_time_zone(0);
    CHECK(has_begun && has_ended && Audit().finds(4) && Audit().files == 2);
    CHECK(ledger.count("-12:00\"") == 2 && ledger.count("+12:00\"") == 2);
}

const int ROUNDS_A_THREAD = 100;

static void *dismiss_rounds(void *context) {
    Table &table = *static_cast<Table *>(context);
    for (int round = 0; round < ROUNDS_A_THREAD; round++) {
        for (WORD chair = 0; chair < table.chairs; chair++) table.ready(*table.sitters[chair]);
        table.DismissGame();
    }
    return 0;
}

static void records_from_two_threads_make_one_chain() {
    RecordBench bench;
    CHECK(bench.opens());
    for (WORD index = 0; index < 6; index++) {
        bench.tables[index / 3].sit(bench.people[index], index % 3);
        bench.tables[index / 3].hello(bench.people[index]);
    }
    pthread_t second;
    CHECK(pthread_create(&second, 0, dismiss_rounds, &bench.tables[1]) == 0);
    dismiss_rounds(&bench.tables[0]);
    pthread_join(second, 0);
    CHECK(Audit().finds(2 * ROUNDS_A_THREAD) && !logged(LOSING));
}
#endif

const Test RECORD_TESTS[] = {
    TEST(records_hold_each_finished_round_and_no_unfinished_one),
    TEST(records_and_the_ledger_name_the_room_the_table_and_the_robots),
    TEST(records_are_turned_on_and_off_in_a_running_room),
    TEST(records_setting_is_read_as_editors_save_it),
    TEST(records_keep_one_chain_across_swaps),
    TEST(records_lost_to_a_missing_folder_are_logged_once_and_counted),
    TEST(records_go_to_a_folder_whose_gbk_name_is_also_utf8),
    TEST(records_survive_a_blank_line_and_go_on_after_damage),
    TEST(the_ledger_is_kept_by_default_across_swaps_and_restarts),
    TEST(the_houses_loss_limit_counts_from_the_ledgers_total),
    TEST(a_ledger_that_cannot_be_written_holds_up_no_table),
    TEST(a_misnamed_records_setting_is_refused),
#ifndef _WIN32
    TEST(records_cut_short_by_a_full_disk_leave_the_file_sound),
    TEST(records_go_to_a_new_file_after_midnight),
    TEST(records_from_two_threads_make_one_chain),
#endif
    {0, 0}};

#endif
