#pragma once

// Hands given as rows of counts: one for each rank of the deck, or one for each card.

#include <cstddef>
#include <cstdint>
#include <span>

#include "hands/rules/deck.hpp"

namespace cutwork::hands {

/// The length of each row. Throws `InputError` unless the counts are so many rows that fit the deck.
[[nodiscard]] std::size_t columns_of(const Deck& deck, std::span<const std::uint8_t> counts,
                                     std::size_t rows);
/// For one such row. Throws `InputError` if the deck has too few cards for it.
[[nodiscard]] Hand hand_of_counts(const Deck& deck, std::span<const std::uint8_t> counts);

}  // namespace cutwork::hands
