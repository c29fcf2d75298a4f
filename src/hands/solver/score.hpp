#pragma once

#include <array>
#include <cstdint>

#include "cutwork/hands/plays.hpp"
#include "hands/plays/forms.hpp"

namespace cutwork::hands {

/// Three numbers in one integer, so that scores add, and compare by the first number, then the second and
/// then the third: the cost; where bombs are kept, the cards played less the bombs; and the plays. All splits
/// of a hand play the same cards, so the second is least for the most bombs, and yet no play lowers a score.
using Score = std::uint32_t;

inline constexpr int score_bits = 28;
/// Above every real score. A few may be added without overflow.
inline constexpr Score no_score = (Score{1} << score_bits) - 2;

[[nodiscard]] constexpr Score score_of_play(int cost) {
    return static_cast<Score>(cost) << 12 | 1;
}
[[nodiscard]] constexpr int cost_of(Score score) {
    return static_cast<int>(score >> 12);
}
[[nodiscard]] constexpr int plays_of(Score score) {
    return static_cast<int>(score & 63);
}

static_assert(max_hand_size < 64 && max_hand_size * score_of_play(max_cost + 1) < no_score);

/// What each play adds to a score.
struct Prices {
    std::array<Score, most_kinds> by_kind{};  ///< From `score_of_play`.
    bool keeps_bombs = false;

    [[nodiscard]] Score of(const Form& form) const {
        return by_kind[form.kind] +
               (keeps_bombs ? static_cast<Score>(form.size - (form.bomb ? 1 : 0)) << 6 : 0);
    }
    /// Whether a split scores the same with either play in it.
    [[nodiscard]] bool are_alike(const Form& a, const Form& b) const {
        return by_kind[a.kind] == by_kind[b.kind] && (!keeps_bombs || a.bomb == b.bomb);
    }

    friend bool operator==(const Prices&, const Prices&) = default;
};

}  // namespace cutwork::hands
