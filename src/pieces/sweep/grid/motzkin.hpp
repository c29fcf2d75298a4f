#pragma once

// The states of a row of a square grid, numbered without distances.
//
// Draw the outline of every fragment. The outlines meet the last row swept at the edges between a taken
// cell and one that is not, and since outlines do not cross, those meetings pair up like brackets. So the
// w + 1 edges of w cells, each with a bracket that closes, none, or one that opens, spell a Motzkin word, and
// every such word is a state. A cell is taken if an odd number of brackets is open there: its *depth* is odd.
//
//     cells    A A . B . A .        word    ( - ( ( ) ) ) -
//
// Words are numbered in dictionary order, with close < none < open. Those that share a beginning are then
// neighbours, and the number of a word is a sum with one term for each of its edges. This is the minimal
// perfect hash of Iwashita, Nakazawa, Kawahara, Uno and Minato ("Efficient computation of the number of paths
// in a grid graph with minimal perfect hash functions", 2013).

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "pieces/problem/problem.hpp"

namespace cutwork::pieces::sweep {

/// Past this a row has over 2^32 states.
inline constexpr unsigned widest_row = 22;

/// The number of ways to end a word, by how many edges are left and how deep it stands.
class Endings {
public:
    constexpr Endings() {
        ways_[0][margin] = 1;
        for (std::size_t edges = 1; edges < ways_.size(); ++edges) {
            const auto& shorter = ways_[edges - 1];
            for (std::size_t at = margin; at + 1 < shorter.size(); ++at) {
                ways_[edges][at] = shorter[at - 1] + shorter[at] + shorter[at + 1];
            }
        }
    }

    /// May be indexed a little to either side, for the depths nearby. Below depth 0 there are no ways.
    [[nodiscard]] constexpr const std::size_t* operator()(int edges, int depth) const {
        assert(edges >= 0 && depth >= 0 && static_cast<std::size_t>(edges) < ways_.size());
        return &ways_[static_cast<std::size_t>(edges)][margin + static_cast<std::size_t>(depth)];
    }

private:
    static constexpr std::size_t margin = 4;
    std::array<std::array<std::size_t, widest_row + 2 + 2 * margin>, widest_row + 2> ways_{};
};

inline constexpr Endings endings;

[[nodiscard]] constexpr std::size_t row_states(unsigned width) {
    return *endings(static_cast<int>(width) + 1, 0);
}

/// What the end of a row needs to know of a state.
struct RowState {
    std::uint32_t taken : widest_row;  ///< A bit for each column.
    std::uint32_t whole : 1;           ///< Whether it has exactly one fragment.
};

/// Fills in every state of a row of `width` cells.
void describe_row_states(unsigned width, std::span<RowState> states, Monitor& monitor);

/// Sets a label for each cell: 0 if it is not taken, else a number that only its fragment has.
void row_labels(std::size_t state, std::span<std::uint8_t> labels);

/// The state with these labels. Empty if fragments cross, or if neighbours are in different ones.
[[nodiscard]] std::optional<std::size_t> row_state(std::span<const std::uint8_t> labels);

}  // namespace cutwork::pieces::sweep
