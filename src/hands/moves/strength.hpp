#pragma once

// Which play beats which.

#include "hands/game/compiled_game.hpp"

namespace cutwork::hands {

/// Above every rank.
inline constexpr int top_height = 2 * rank_count + 2;
/// The heights of ranks and runs differ by less than this. Where suits or wild cards come first, each
/// suit or tier counts as much.
inline constexpr int height_span = 128;

/// All that decides what a play beats. Among plays of one kind and size, the greater height wins, and then
/// the greater suit height.
struct Strength {
    const Form* form = nullptr;
    Rank rank = Rank::two;  ///< The main rank.
    int height = 0;
    int suit_height = 0;     ///< Of the top card; 0 where suits break no ties.
    bool half_step = false;  ///< Whether it is a lone Phoenix, whose height here is that of a lead.
};

/// `suits` are those of the pattern's natural cards, as far as they are known.
[[nodiscard]] Strength strength_of(const CompiledGame& game, const Pattern& pattern, const SuitCounts& suits);

/// Whether any play of the form could beat the play on the table.
[[nodiscard]] bool may_beat(const CompiledGame& game, const Form& form, const Strength& table);
[[nodiscard]] bool beats(const CompiledGame& game, const Strength& play, const Strength& table);

}  // namespace cutwork::hands
