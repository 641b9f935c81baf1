/* Times `tablectl verify` on files of three sizes. Usage: verify TABLECTL LIBRARY SCRATCH */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RUNS = 3 };

/* What the command used. Any failure ends the benchmark. */
static struct rusage run(char **command) {
    struct rusage usage;
    int status;
    pid_t child;
    fflush(stdout);
    if ((child = fork()) == 0) {
        if (freopen("/dev/null", "w", stdout)) execv(command[0], command);
        _exit(127);
    }
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        fprintf(stderr, "verify: %s %s failed\n", command[0], command[1]);
        exit(1);
    }
    return usage;
}

static double seconds(struct timeval time) { return time.tv_sec + time.tv_usec / 1e6; }

static void measure(char *tool, char *library, char *file, char *rounds) {
    char *simulate[] = {tool, "simulate", "--module", library, "--game", "doudizhu", "--seed", "1",
                        "--rounds", rounds, "--record", file, NULL};
    char *verify[] = {tool, "verify", "--module", library, file, NULL};
    double best = 1e9, count = atof(rounds);
    long peak_kib = 0;
    struct stat written;
    remove(file);
    run(simulate);
    if (stat(file, &written) != 0) exit(1);
    for (int attempt = 0; attempt < RUNS; attempt++) {
        struct rusage usage = run(verify);
        double cpu = seconds(usage.ru_utime) + seconds(usage.ru_stime);
        if (cpu < best) best = cpu;
        if (usage.ru_maxrss > peak_kib) peak_kib = usage.ru_maxrss;
    }
    remove(file);
    printf("%7s rounds of %.0f bytes: %.0f a second, peak memory %ld KiB\n", rounds,
           written.st_size / count, count / best, peak_kib);
}

int main(int argc, char **argv) {
    if (argc != 4) return fputs("usage: verify TABLECTL LIBRARY SCRATCH\n", stderr), 2;
    measure(argv[1], argv[2], argv[3], "1000");
    /* The auditor remembers up to 32,768 rounds, so both of these fill it. */
    measure(argv[1], argv[2], argv[3], "40000");
    measure(argv[1], argv[2], argv[3], "120000");
    return 0;
}
