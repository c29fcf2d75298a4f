#pragma once

// Where cards lie in a `PackedHand`: four bits an ordinary rank, one for each suit, then the six special
// cards.

#include <cstdint>

#include "cutwork/hands/cards.hpp"
#include "hands/cards/rank_counts.hpp"

namespace cutwork::hands {

inline constexpr int rank_count = 19;
inline constexpr int first_special_bit = 52;
inline constexpr std::array all_suits{Suit::clubs, Suit::diamonds, Suit::hearts, Suit::spades};

/// The library's way into a `Hand`.
struct HandAccess {
    using Packed = Hand::Packed;

    [[nodiscard]] static Packed& packing(Hand& hand) { return hand.packed_; }
    [[nodiscard]] static const Packed& packing(const Hand& hand) { return hand.packed_; }
};

/// `once` has a bit for each card that is held, and `twice` for each that is held twice. `ranks` counts the
/// cards of each ordinary rank in four bits, with a suit or without, and `bare` is how many have no suit.
using PackedHand = HandAccess::Packed;

[[nodiscard]] inline const PackedHand& packing_of(const Hand& hand) {
    return HandAccess::packing(hand);
}
[[nodiscard]] inline Hand hand_of(const PackedHand& packed) {
    Hand hand;
    HandAccess::packing(hand) = packed;
    return hand;
}

[[nodiscard]] constexpr int index_of(Rank rank) {
    return static_cast<int>(rank);
}
[[nodiscard]] constexpr int index_of(Suit suit) {
    return static_cast<int>(suit);
}
[[nodiscard]] constexpr bool is_special(Rank rank) {
    return rank > Rank::ace;
}
[[nodiscard]] constexpr bool is_bare(Card card) {
    return !is_special(card.rank) && card.suit == Suit::none;
}

/// The bit of a card that is not bare.
[[nodiscard]] constexpr std::uint64_t bit_of(Card card) {
    const int rank = index_of(card.rank);
    return std::uint64_t{1} << (is_special(card.rank) ? first_special_bit + rank - ordinary_slots
                                                      : 4 * rank + index_of(card.suit));
}

/// How many of these cards each ordinary rank has.
[[nodiscard]] constexpr RankCounts ranks_of(std::uint64_t cards) {
    constexpr std::uint64_t threes = RankCounts::everywhere(3).ordinary().bits();
    cards -= cards >> 1 & RankCounts::everywhere(5).bits();
    return RankCounts((cards & threes) + (cards >> 2 & threes));
}

[[nodiscard]] constexpr int copies_held(const PackedHand& hand, Card card) {
    return static_cast<int>((hand.once & bit_of(card)) != 0) +
           static_cast<int>((hand.twice & bit_of(card)) != 0);
}

}  // namespace cutwork::hands
