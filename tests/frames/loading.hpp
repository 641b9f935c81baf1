// Loading a module, and each way in which that can go wrong.
#include "bench.hpp"
#include "builds.hpp"
#include "tablesink_adapter/image.hpp"

static void an_unknown_interface_id_gets_null() {
    Bench bench;
    GUID unknown = IID_IGameServiceManager;
    unknown.Data4[7] ^= 1;
    CHECK(!bench.factory(unknown, VER_IGameServiceManager));
    CHECK(bench.opens());
    CHECK(!bench.manager->QueryInterface(unknown, VER_IGameServiceManager));
    CHECK(!bench.manager->CreateTableFrameSink(unknown, VER_ITableFrameSink));
    CHECK(!bench.manager->CreateAndroidUserItemSink(IID_ITableFrameSink, VER_ITableFrameSink));
    CHECK(!bench.table.sink->QueryInterface(IID_ITableFrame, VER_ITableFrame));
}

static void an_unknown_version_gets_null() {
    Bench bench;
    CHECK(bench.opens());
    for (int shift = 8; shift < 32; shift += 8) {
        CHECK(!bench.factory(IID_IGameServiceManager, VER_IGameServiceManager + (1u << shift)));
        CHECK(!bench.manager->CreateTableFrameSink(IID_ITableFrameSink, VER_ITableFrameSink + (1u << shift)));
    }
    CHECK(bench.manager->QueryInterface(IID_IGameServiceManager, VER_IGameServiceManager - 0x100));
}

static void the_module_gives_the_name_of_its_file() {
    Bench bench;
    CHECK(bench.opens());
    const TCHAR name[] = TEXT("Module") MODULE_SUFFIX;
    CHECK(memcmp(bench.attrib.MODULE_NAME, name, sizeof name) == 0);
    CHECK(bench.attrib.wKindID == 100 && bench.attrib.wChairCount == 3);
}

static void a_modern_frame_refuses_a_name_in_another_case() {
    Bench bench;
    bench.module.server_module = "MODULE" MODULE_SUFFIX;
    const char *cause = bench.open();
    CHECK(bench.attrib.MODULE_NAME[1] == 'O');
    CHECK(IS_CLASSIC ? !cause : cause && strstr(cause, "another name"));
}

static void a_frame_that_checks_the_version_sees_the_modules() {
    Bench bench;
    bench.registered_version++;
    const char *cause = bench.open();
    const bool has_resources = strcmp(MODULE_SUFFIX, ".dll") == 0;
    CHECK(FORK == MARROW || (!IS_CLASSIC && has_resources) ? cause && strstr(cause, "version") : !cause);
}

static void a_name_too_long_for_the_frame_is_logged() {
    Bench bench;
    bench.module.name = "A name of more than thirty-one characters";
    CHECK(bench.refuses_with("too long"));
}

// Whether the text starts with two given characters, in this frame's encoding.
static bool starts_with(const TCHAR *text, WORD first, WORD second, const char *gbk, const char *utf8) {
    const WORD utf16[] = {first, second};
    if (sizeof(TCHAR) == 2) return memcmp(text, utf16, 4) == 0;
    const char *narrow = strcmp(MODULE_SUFFIX, ".dll") == 0 ? gbk : utf8;
    return memcmp(text, narrow, strlen(narrow)) == 0;
}

static void text_is_ansi_or_utf16_as_the_frame_is() {
    Bench bench;
    CHECK(bench.start());
    CHECK(starts_with(bench.attrib.GAME_NAME, 0x6597, 0x5730, "\xB6\xB7\xB5\xD8", "斗地"));
    const Person &spectator = bench.watch(3, 0);
    bench.table.DismissGame();
    CHECK(starts_with(bench.people[2].text, 0x672C, 0x5C40, "\xB1\xBE\xBE\xD6", "本局"));
    CHECK(memcmp(spectator.text, bench.people[2].text, sizeof spectator.text) == 0);
}

static void a_name_means_the_same_in_a_gbk_source_and_a_utf8_one() {
    // The GBK is valid UTF-8 too.
    const char *const names[] = {"\xC5\xA3\xC5\xA3", "牛牛"};
    for (int index = 0; index < 2; index++) {
        Bench bench;
        bench.module.name = names[index];
        CHECK(bench.opens() && starts_with(bench.attrib.GAME_NAME, 0x725B, 0x725B, names[0], names[1]));
    }
}

#ifdef _WIN32
static void a_library_is_found_by_its_name_in_gbk_or_utf8() {
    const char *const names[] = {"\xC5\xA3\xC5\xA3.dll", "牛牛.dll"};
    const Build library;
    tablesink::system::create_file(names[1], library.data, library.length);
    for (int index = 0; index < 2; index++) {
        Bench bench;
        bench.module.library = names[index];
        CHECK(bench.opens());
    }
    CHECK(tablesink::system::remove_file(names[1]));
}
#endif

static void a_dialogs_second_manager_leaves_the_room_alone() {
    Bench bench;
    CHECK(bench.start());
    IGameServiceManager *second = static_cast<IGameServiceManager *>(bench.factory(IID_IGameServiceManager, VER_IGameServiceManager));
    tagGameServiceOption other = bench.option;
    other.lCellScore = 1;
    CHECK(second->RECTIFY(other));
    second->Release();
    bench.table.leave(bench.people[0]);
    CHECK(bench.wrote(0, KIND_FLEE, -400));
}

static void tables_outlive_their_manager() {
    Bench bench;
    CHECK(bench.start());
    bench.manager->Release();
    bench.manager = 0;
    CHECK(bench.finish_round(bench.table) && !audit(bench.table, false));
}

static void a_missing_library_is_logged() {
    Bench bench;
    bench.module.library = "absent" MODULE_SUFFIX;
    CHECK(bench.refuses_with("absent" MODULE_SUFFIX ": "));
    CHECK(logged("the file is missing") || logged("No such file"));
}

static void a_library_of_the_wrong_bitness_is_logged() {
    Bench bench;
    bench.module.library = "other_width" MODULE_SUFFIX;
    CHECK(bench.refuses_with("other_width"));
    CHECK(logged(sizeof(void *) == 4 ? "not a 32-bit DLL" : "not a 64-bit DLL") || logged("wrong ELF class"));
}

static void a_file_that_is_no_tablesink_library_is_logged() {
    Bench bench;
    bench.module.library = "Module" MODULE_SUFFIX;
    CHECK(bench.refuses_with("it has no TsGetApi"));
}

static void a_library_of_another_version_is_logged() {
    const char *const offers[] = {"offer=none", "offer=half"};
    for (int index = 0; index < 2; index++) {
        Bench bench;
        bench.module.library = SWAPPED_LIBRARY;
        CHECK(Build(OTHER_LIBRARY).change("offer=none", offers[index]).install());
        CHECK(bench.refuses_with("its version does not match"));
    }
}

static void an_older_library_is_refused_with_the_upgrade_step() {
    Bench bench;
    bench.module.library = SWAPPED_LIBRARY;
    CHECK(Build(OTHER_LIBRARY).change("offer=none", "offer=full").install());
    CHECK(bench.refuses_with("it lacks the extension tablesink.files/1") && logged("that came with the module"));
}

static void a_library_with_a_zeroed_middle_keeps_the_room_shut() {
    Bench bench;
    Build holed;
    bench.module.library = SWAPPED_LIBRARY;
    CHECK(holed.zero(holed.length / 3, holed.length / 3).install() && bench.refuses_with("part of the file is zeroes"));
}

// Pages of constants that were nearly all zeroes before cannot be told from sound ones.
static void nearly_any_zeroed_page_of_a_library_is_found() {
    Build library;
    CHECK(!tablesink::damage_of_library(library.data, library.length));
    int tried = 0, missed = 0;
    // A DLL ends in symbols that nothing reads.
    for (uint32_t at = 0; at < library.length / 4 * 3; at += 5 * 4096, tried++) {
        char kept[4096];
        memcpy(kept, library.data + at, sizeof kept);
        missed += !tablesink::damage_of_library(library.zero(at, sizeof kept).data, library.length);
        memcpy(library.data + at, kept, sizeof kept);
    }
    CHECK(tried > 50 && missed * 25 < tried);
}

static void a_library_with_zeroes_of_its_own_is_sound() {
    const Build library(OTHER_LIBRARY);
    CHECK(library.length > 3 * 20000 && !tablesink::damage_of_library(library.data, library.length));
}

static void rules_that_seat_another_number_are_logged() {
    Bench bench(TAIZHOU, 3);
    CHECK(bench.refuses_with("the rules seat 4, and this module's tables have 3 chairs"));
}

static void a_frame_with_other_chairs_is_logged() {
    Bench bench;
    bench.chairs = 4;
    CHECK(bench.refuses_with("the frame has 4 chairs, and the game seats 3"));
}

const Test LOADING_TESTS[] = {
    TEST(an_unknown_interface_id_gets_null),
    TEST(an_unknown_version_gets_null),
    TEST(the_module_gives_the_name_of_its_file),
    TEST(a_modern_frame_refuses_a_name_in_another_case),
    TEST(a_frame_that_checks_the_version_sees_the_modules),
    TEST(a_name_too_long_for_the_frame_is_logged),
    TEST(text_is_ansi_or_utf16_as_the_frame_is),
    TEST(a_name_means_the_same_in_a_gbk_source_and_a_utf8_one),
#ifdef _WIN32
    TEST(a_library_is_found_by_its_name_in_gbk_or_utf8),
#endif
    TEST(a_dialogs_second_manager_leaves_the_room_alone),
    TEST(tables_outlive_their_manager),
    TEST(a_missing_library_is_logged),
    TEST(a_library_of_the_wrong_bitness_is_logged),
    TEST(a_file_that_is_no_tablesink_library_is_logged),
    TEST(a_library_of_another_version_is_logged),
    TEST(an_older_library_is_refused_with_the_upgrade_step),
    TEST(a_library_with_a_zeroed_middle_keeps_the_room_shut),
    TEST(nearly_any_zeroed_page_of_a_library_is_found),
    TEST(a_library_with_zeroes_of_its_own_is_sound),
    TEST(rules_that_seat_another_number_are_logged),
    TEST(a_frame_with_other_chairs_is_logged),
    {0, 0}};
