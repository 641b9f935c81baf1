// What a ready module can tell of the frame that has loaded it. Classic forks share their interface
// ids, so it looks for itself. It only reads, and calls only methods that take no pointer.
#ifndef TABLESINK_READY_PROOF_HPP
#define TABLESINK_READY_PROOF_HPP

#include "tablesink_adapter/base.hpp"

namespace tablesink {
namespace {

const size_t SCORE_BITS = 8 * sizeof(FRAME_SCORE);

// Text that starts at its field's first byte and ends inside it. A moved field rarely holds that.
template <size_t N> inline bool holds_text(const char (&field)[N]) {
    size_t length = 0;
    for (; length < N && field[length]; length++) {
        if (static_cast<BYTE>(field[length]) < ' ' || field[length] == 0x7F) return false;
    }
    for (size_t index = 0; length == 0 && index < N; index++) {
        if (field[index]) return false;
    }
    return length < N;
}

inline bool has_known_layout(const tagGameServiceOption &option) {
    return holds_text(option.szDataBaseName) && holds_text(option.szGameRoomName);
}

// Where a user item keeps its parts.
class UserLayout {
public:
    explicit UserLayout(IServerUserItem *item)
        : score_at_(address(item->GetUserScore()) - address(item->GetUserData())),
          data_at_(address(item->GetUserData()) - address(item->GetUserRule())) {}

    // 0 for a layout that no ready module is built for.
    size_t score_bits() const {
        if (score_at_ == SCORE_AT_32) return 32;
        return score_at_ == SCORE_AT_64 && data_at_ == DATA_AT_64 ? 64 : 0;
    }

    Line &describe(Line &line) const {
        line << "a user's score lies ";
        line.points(score_at_) << " bytes into their data, which lies ";
        return line.points(data_at_) << " bytes after their rule";
    }

private:
    // Two forks with 64-bit scores share the first figure. The second spans two copies of
    // tagUserScore, which one of them has enlarged.
    enum { SCORE_AT_32 = 144, SCORE_AT_64 = 152, DATA_AT_64 = 168 };

    int64_t score_at_, data_at_;

    static int64_t address(const void *pointer) { return static_cast<int64_t>(reinterpret_cast<size_t>(pointer)); }
};

// Whether writing `score` could have taken a balance from `before` to `after` in a classic frame.
inline bool is_plausible_change(int64_t before, int64_t after, int64_t score, const tagGameServiceOption &option) {
    // The frame hides the gold above the room's restrict score.
    if (option.lRestrictScore > 0 && after == option.lRestrictScore) return true;
    const int64_t change = after - before, loss = score < 0 ? score : 0, gain = score - loss;
    // Outside gold rooms, an item can forgive a loss.
    if (loss < 0 && change == 0) return option.wServerType != GAME_GENRE_GOLD || option.lRestrictScore > 0;
    // Items multiply a win by up to four. A fork may take a fee, which a hundred cell scores should cover.
    return change <= 4 * gain && change >= loss - static_cast<int64_t>(option.lCellScore) * 100;
}

} // namespace
} // namespace tablesink

#endif
