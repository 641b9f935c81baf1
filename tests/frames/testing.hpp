// Checks, the running of tests, and the module's log.
#ifndef FRAMES_TESTING_HPP
#define FRAMES_TESTING_HPP

#include "../../examples/cpp/frame/platform.hpp"

struct Test {
    const char *name;
    void (*run)();
};

#define TEST(name) {#name, name}

static int failed_checks;

inline bool check(bool holds, const char *what, const char *file, int line) {
    if (!holds) printf("%s:%d: %s\n", file, line, what);
    failed_checks += !holds;
    return holds;
}

#define CHECK(condition) do { if (!check(condition, #condition, __FILE__, __LINE__)) return; } while (0)

// Runs those whose names contain `part`, and gives the program's status.
inline int run_tests(const Test *const *groups, size_t group_count, const char *part) {
    int passed = 0, failed = 0;
    for (size_t group = 0; group < group_count; group++) {
        for (const Test *test = groups[group]; test->name; test++) {
            if (!strstr(test->name, part)) continue;
            failed_checks = 0;
            test->run();
            printf("%s %s\n", failed_checks ? "FAILED" : "ok", test->name);
            fflush(0);
            (failed_checks ? failed : passed)++;
        }
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0 || passed == 0;
}

const char LOG_FILE[] = "Module.log";

inline void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    fwrite(text, 1, strlen(text), file);
    fclose(file);
}

inline const char *read_log() {
    static char text[1 << 16];
    FILE *file = fopen(LOG_FILE, "rb");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = 0;
    if (file) fclose(file);
    return text;
}

inline int count_logged(const char *part) {
    int count = 0;
    for (const char *rest = read_log(); (rest = strstr(rest, part)) != 0; rest++) count++;
    return count;
}

inline bool logged(const char *part) { return count_logged(part) > 0; }

#endif
