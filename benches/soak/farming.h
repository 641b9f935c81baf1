/* Tricks against the default robots, which have their secret here. Each says whether it pays. */
#ifndef SOAK_FARMING_H
#define SOAK_FARMING_H

#include "stage.h"

/* 台州四张: stakes the most with a front of 7 or better, and calls only the ante. */
bool stake_by_rule_of_thumb(Attempt *attempt);
/* 五子棋: wins a game, and then makes the same moves again. */
bool repeat_a_win(Attempt *attempt);
/* 五子棋: asks to take a stone back. */
bool ask_for_undos(Attempt *attempt);

#endif
