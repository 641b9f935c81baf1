/* Whether the heap stays level. It needs glibc 2.33. */
#ifndef SOAK_MEMORY_H
#define SOAK_MEMORY_H

#include <stdint.h>

enum { MEMORY_SAMPLES = 20 };

/* The bytes that the process has allocated and not freed. */
int64_t heap_bytes(void);

/* Takes samples at even steps through the run, and the heap before and after it all. */
void check_memory(const int64_t samples[MEMORY_SAMPLES], int64_t before, int64_t after);

#endif
