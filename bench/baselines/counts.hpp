// Hands of Dou Dizhu, for the baselines.

#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace baseline {

/// How many cards of each rank are held: four bits a rank, lowest rank first.
using Counts = std::uint64_t;

constexpr std::string_view rank_letters = "3456789TJQKA2BR";
constexpr int ranks_in_runs = 12;
constexpr int black_joker = 13;
constexpr int ranks = 15;

constexpr Counts cards_of(int rank, int copies) {
    return static_cast<Counts>(copies) << 4 * rank;
}

constexpr Counts rocket = cards_of(black_joker, 1) + cards_of(black_joker + 1, 1);

constexpr int held(Counts hand, int rank) {
    return static_cast<int>(hand >> 4 * rank & 15);
}

/// The fewest ranks in a run that has `width` cards of each.
constexpr int shortest_run(int width) {
    return width == 1 ? 5 : 5 - width;
}

/// Reads a hand such as 33TTBR.
inline Counts parse(std::string_view text) {
    static constexpr auto card_by_letter = [] {
        std::array<Counts, 256> cards{};
        for (int rank = 0; rank < ranks; ++rank) cards[rank_letters[rank]] = cards_of(rank, 1);
        return cards;
    }();
    Counts hand = 0;
    for (const unsigned char letter : text) hand += card_by_letter[letter];
    return hand;
}

}  // namespace baseline
