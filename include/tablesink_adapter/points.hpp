// A frame's scores as the library's whole points, and back.
#ifndef TABLESINK_ADAPTER_POINTS_HPP
#define TABLESINK_ADAPTER_POINTS_HPP

#include "base.hpp"

namespace tablesink {
namespace {

template <class Score> struct Points {
    static int scale(Score, bool) { return 1; }
    // The most that the type holds, or that the library counts.
    static int64_t limit() { return sizeof(Score) < sizeof(int64_t) ? 0x7FFFFFFF : (static_cast<int64_t>(1) << 53) - 1; }
    static int64_t from(Score score, int) { return static_cast<int64_t>(score); }
    static Score to(int64_t points, int) { return static_cast<Score>(points); }
};

// Fractional scores are counted in hundredths, except in a score room that has no fractions.
template <> struct Points<double> {
    static int scale(double cell_score, bool is_gold) { return is_gold || to(from(cell_score, 1), 1) < cell_score ? 100 : 1; }
    // Up to here a double tells hundredths apart, with room to spare.
    static int64_t limit() { return static_cast<int64_t>(1) << 44; }
    static double to(int64_t points, int scale) { return static_cast<double>(points) / scale; }

    // Rounds down, so that nobody seems to have more than they do, but forgives the error of
    // a binary fraction such as 0.29.
    static int64_t from(double score, int scale) {
        const double points = score * scale + 0.01, most = static_cast<double>(limit()) * 2;
        if (!(points > -most && points < most)) return points > 0 ? limit() * 2 : -limit() * 2;
        const int64_t whole = static_cast<int64_t>(points);
        return static_cast<double>(whole) > points ? whole - 1 : whole;
    }
};

// A float cannot hold a balance to the point, so a frame that has one does not compile.
template <> struct Points<float>;

// Raises one of a room's settings to at least so many points, as far as its type goes.
template <class Score> inline void raise_to(Score &setting, int64_t points, int scale) {
    const double wanted = static_cast<double>(points) / scale, limit = static_cast<double>(Points<Score>::limit());
    if (points > 0 && static_cast<double>(setting) < wanted) setting = static_cast<Score>(wanted < limit ? wanted : limit);
}

} // namespace
} // namespace tablesink

#endif
