// The frame's own check of the scores that a module wrote.
#ifndef EXAMPLE_BOOKS_HPP
#define EXAMPLE_BOOKS_HPP

#include "table.hpp"

// What the seats lost in the last round and neither won nor paid as revenue, in hundredths.
inline long long house_share(const Table &table) {
    long long share = 0;
    for (WORD chair = 0; chair < table.chairs; chair++) {
        share -= hundredths(table.written[chair].score) + hundredths(table.written[chair].revenue);
    }
    return share;
}

// What is wrong with a round that a full table played to its end, or null.
inline const char *audit(const Table &table, bool has_house) {
    if (table.fault) return table.fault;
    for (WORD chair = 0; chair < table.chairs; chair++) {
        const Written &line = table.written[chair];
        if (line.count != 1) return "a seat was not written exactly once";
        if (line.score > 0 && line.kind != KIND_WIN) return "a gain is not written as a win";
        if (line.score < 0 && line.kind != KIND_LOSE) return "a loss is not written as one";
        if (line.revenue < 0 || (line.revenue > 0 && line.score < 0)) return "revenue was taken from no win";
        if (table.option.wServerType == ROOM_GOLD && table.sitters[chair]->score < 0) return "a balance of gold is below zero";
    }
    return has_house || house_share(table) == 0 ? 0 : "the scores and the revenue do not sum to zero";
}

#endif
