#include "memory.h"

#include "common.h"
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

/* Who sits where, and so the heap, varies a little by chance. */
enum { CHANCE_BYTES = 64 * 1024, GROWTH_PERCENT = 1, QUARTER = MEMORY_SAMPLES / 4 };

/* glibc counts the freed blocks in its thread cache as in use. A full cache always counts the same. */
static void fill_thread_cache(void) {
    enum { BLOCKS = 32, LARGEST = 1032 };
    for (size_t size = 24; size <= LARGEST; size += 16) {
        void *volatile blocks[BLOCKS];
        for (int index = 0; index < BLOCKS; index++) blocks[index] = malloc(size);
        for (int index = 0; index < BLOCKS; index++) free(blocks[index]);
    }
}

int64_t heap_bytes(void) {
    fill_thread_cache();
    struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd);
}

static int64_t quarter_mean(const int64_t *samples, int quarter) {
    int64_t sum = 0;
    for (int index = 0; index < QUARTER; index++) sum += samples[quarter * QUARTER + index];
    return sum / QUARTER;
}

void check_memory(const int64_t samples[MEMORY_SAMPLES], int64_t before, int64_t after) {
    /* Buffers reach their working size in the first quarter. */
    int64_t warm = quarter_mean(samples, 1), growth = quarter_mean(samples, 3) - warm;
    printf("\nheap in each quarter of the run, KiB:");
    for (int quarter = 0; quarter < 4; quarter++) printf(" %" PRId64, quarter_mean(samples, quarter) / 1024);
    printf("\nheap left after releasing everything, bytes: %" PRId64 "\n", after - before);
    REQUIRE(NULL, growth <= warm * GROWTH_PERCENT / 100 + CHANCE_BYTES,
            "memory is not level: the heap grew by %" PRId64 " bytes", growth);
    REQUIRE(NULL, after <= before, "%" PRId64 " bytes were never freed", after - before);
}
