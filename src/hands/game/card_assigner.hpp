#pragma once

#include <array>
#include <vector>

#include "hands/game/compiled_game.hpp"

namespace cutwork::hands {

/// The natural cards of a pattern by suit, as far as the pattern itself decides them.
[[nodiscard]] inline SuitCounts fixed_suits(const Pattern& pattern) {
    SuitCounts suits{};
    if (pattern.suit != Suit::none) suits[index_of(pattern.suit)] = pattern.cards.naturals;
    return suits;
}

/// The solver works on ranks. This turns its patterns into plays of a hand's own cards, handing out each card
/// once.
class CardAssigner {
public:
    CardAssigner(const CompiledGame& game, const Hand& hand);

    /// Keeps these cards for the play that will ask for them.
    void reserve(const SuitCounts& cards);
    /// Fills in a blank play, which takes the `reserved` cards, and any others that it needs.
    void assign(const Pattern& pattern, SuitCounts reserved, Play& play);

private:
    [[nodiscard]] Card natural(int slot, SuitCounts& reserved);

    const CompiledGame* game_;
    SuitCounts free_;
    bool has_suits_;  // Whether any card has one.
    std::array<Card, 8> wilds_;
    int wilds_assigned_ = 0;
};

/// The split of `hand` into these patterns.
[[nodiscard]] Split assign_split(const CompiledGame& game, const CostedSolver& solver, const Hand& hand,
                                 std::vector<Pattern> patterns);

}  // namespace cutwork::hands
