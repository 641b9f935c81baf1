// The record files: turning them on and off, and what happens when they cannot be written.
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
            is_sound = record_->AuditRecord(auditor, file.data + start, end - start, &failure) == TS_OK;
            if (!is_sound) printf("%s: %s\n", name, failure.message);
            start = end + 1;
            rounds++;
        }
        record_->ReleaseAuditor(auditor);
        is_sound = is_sound && start == file.length;
        last_name = path;
        files++;
    }

private:
    const TsRecordExtension *record_;
};

struct RecordRemover {
    void operator()(const char *name) const {
        tablesink::Line path;
        tablesink::system::remove_file((path << RECORDS_FOLDER << name).text());
    }
};

class RecordBench : public SwapBench {
public:
    explicit RecordBench(const char *setting = "牌局 记录\r\n") {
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
    static void clear() {
        RecordRemover remover;
        tablesink::system::list_files(RECORDS_FOLDER, "Module.", remover);
        remove_folder(RECORDS_FOLDER);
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
#ifdef _WIN32
        SETTING("\xC5\xC6\xBE\xD6 \xBC\xC7\xC2\xBC\r\n"),
        SETTING("\xFF\xFE\x4C\x72\x40\x5C \0\xB0\x8B\x55\x5F\r\0\n\0"),
#endif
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
    tablesink::Line endless;
    while (endless.length() < 890) endless << "long/";
    write_file(RECORDS_SETTING, endless.text());
    bench.pass();
    CHECK(bench.plays(2) && count_logged(LOSING) == 2 && logged("the folder's path is too long"));
    bench.close();
    CHECK(logged("when the room closed: 2 lost"));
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
    RecordBench bench;
    // These two are always a day apart.
    set_time_zone("WEST+12");
    const bool has_begun = bench.plays(2) && bench.restart();
    set_time_zone("EAST-12");
    const bool has_ended = bench.plays(2);
    set_time_zone(0);
    CHECK(has_begun && has_ended && Audit().finds(4) && Audit().files == 2);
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
    TEST(records_are_turned_on_and_off_in_a_running_room),
    TEST(records_setting_is_read_as_editors_save_it),
    TEST(records_keep_one_chain_across_swaps),
    TEST(records_lost_to_a_missing_folder_are_logged_once_and_counted),
#ifndef _WIN32
    TEST(records_cut_short_by_a_full_disk_leave_the_file_sound),
    TEST(records_go_to_a_new_file_after_midnight),
    TEST(records_from_two_threads_make_one_chain),
#endif
    {0, 0}};
