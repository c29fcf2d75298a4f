#pragma once

// The split automaton made deterministic and minimal, so that the fewest plays of a hand take one look-up for
// each slot. To make it takes seconds, so it is done while the library is built.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "cutwork/detail/monitor.hpp"
#include "hands/solver/costed_solver.hpp"

namespace cutwork::hands {

/// A state is a range of `arcs`, indexed by the count of the next slot; counts that no hand has there have no
/// arc. An arc holds the offset of its next state above its weight, and a hand's plays are the sum of the
/// weights on its path. The first arcs lead to the start states, by the hand's size and its number of wild
/// cards.
struct MinimalAutomaton {
    static constexpr int weight_bits = 8;
    static constexpr int starts_of_a_size = 9;

    std::u32string_view arcs;  ///< A string, since compilers read a long one far sooner than an array.
    int slots = 0;
    int most_cards = -1;

    /// Writes the fewest plays of some hands of the deck, none larger than `most_cards`. They go through the
    /// automaton together, so that their waits for memory overlap.
    template <std::size_t Count>
    void read(const Deck& deck, const Hand* hands, std::uint8_t* plays) const {
        std::array<RankCounts, Count> counts;
        std::array<std::uint32_t, Count> paths;
        for (std::size_t index = 0; index < Count; ++index) {
            const Stock stock = deck.stock_of(packing_of(hands[index]));
            counts[index] = stock.naturals;
            paths[index] = start(hands[index].size(), stock.wilds);
        }
        for (int slot = 0; slot < slots; ++slot) {
#pragma GCC unroll 16
            for (std::size_t index = 0; index < Count; ++index)
                paths[index] = step(paths[index], counts[index][slot]);
        }
        for (const std::uint32_t path : paths) *plays++ = weight_of(path);
    }

    /// The same for one hand's cards.
    [[nodiscard]] int read(Stock cards) const {
        std::uint32_t path = start(cards.size(), cards.wilds);
        for (int slot = 0; slot < slots; ++slot) path = step(path, cards.naturals[slot]);
        return weight_of(path);
    }

private:
    // A path is held as an arc whose weight is that of the whole path so far.
    [[nodiscard]] static std::uint8_t weight_of(std::uint32_t path) {
        return static_cast<std::uint8_t>(path % (1U << weight_bits));
    }
    [[nodiscard]] std::uint32_t start(int cards, int wilds) const {
        return arcs[cards * starts_of_a_size + wilds];
    }
    [[nodiscard]] std::uint32_t step(std::uint32_t path, int count) const {
        return arcs[(path >> weight_bits) + count] + weight_of(path);
    }
};

/// The largest hand for the automaton of a game that deals `hand_size` cards. It is -1 if suits can change
/// the fewest plays, since an automaton reads ranks alone. In `solver` every play costs 1.
[[nodiscard]] int most_cards_for_automaton(const CostedSolver& solver, const Deck& deck, int hand_size);

/// The arcs for all hands of up to `most_cards`.
[[nodiscard]] std::u32string minimal_arcs(const CostedSolver& solver, const Deck& deck, int most_cards,
                                          detail::Monitor& monitor);

struct TabulatedGame {
    std::string_view name;
    std::u32string_view arcs;
};

/// The built-in games whose arcs are in the library. There are none without the option `CUTWORK_AUTOMATA`.
[[nodiscard]] std::span<const TabulatedGame> tabulated_games();

}  // namespace cutwork::hands
