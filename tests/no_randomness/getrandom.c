/* Preloaded: getrandom fails while NO_RANDOMNESS is set. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t getrandom(void *buffer, size_t length, unsigned flags) {
    if (!getenv("NO_RANDOMNESS")) return syscall(SYS_getrandom, buffer, length, flags);
    errno = EIO;
    return -1;
}
