#pragma once

// Unstable, like all of cutwork::detail: any release may change it.

#include <cstdint>
#include <optional>
#include <vector>

#include "cutwork/hands/game.hpp"

namespace cutwork::detail {

struct DealtHands {
    std::vector<hands::Hand> hands;
    std::uint64_t seed = 0;
};

/// Gives each seat `cards` cards from one shuffled deck. A seed deals the same on every machine; without one
/// the system picks it. Throws `InputError` if the deck is too small.
[[nodiscard]] DealtHands deal_hands(const hands::Game& game, int seats, int cards,
                                    std::optional<std::uint64_t> seed);

/// `Game::table`, for a caller that will write the cards in a notation and read them back. Throws
/// `InputError` if that would lose suits that matter, or needs suits that a deal of this game lacks.
[[nodiscard]] hands::Table random_table(const hands::Game& game, std::optional<std::uint64_t> seed,
                                        hands::Notation notation);

/// A hand's cards as a player holds them: in the order of `Game::cards`, where `Hand::cards` starts with
/// the 2.
[[nodiscard]] std::vector<hands::Card> in_deck_order(const hands::Game& game, const hands::Hand& hand);

}  // namespace cutwork::detail
