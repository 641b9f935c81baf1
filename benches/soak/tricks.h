/* Players who try to gain by a trick in a gold room. */
#ifndef SOAK_TRICKS_H
#define SOAK_TRICKS_H

#include <stdint.h>

/* Tries each for about this many rounds in each game and on each wire, and fails if one pays. */
void try_tricks(uint32_t rounds, uint32_t seed, const char *rules);

#endif
