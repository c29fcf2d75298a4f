#pragma once

// Exact sampling by rejection, for populations with too many digits to count by. A *draw* is a uniform path
// through the table of signatures, and is given up as soon as its populations cannot end within the bounds.
//
// A node's *width* is at least the sum of its children's, and a draw holds a uniform number below the width
// of its node, which picks a child as a rank does. So that widths fit one word, those of a layer may be
// divided by a power of two and rounded up. A draw gets the lost bits back at random, and is rejected if it
// then falls into the rounding. Every whole path thus has exactly the same chance.

#include <cstdint>
#include <vector>

#include "partitions/specs/tabulated_spec.hpp"

namespace cutwork::partitions {

class RejectionSampler {
public:
    /// The draws of a round go through the steps together, so that they share a layer in the cache. Rounds
    /// start small and grow, so that a few samples cost little.
    static constexpr std::uint32_t fewest_draws = 1 << 10;
    static constexpr std::uint32_t most_draws = 1 << 18;

    /// The spec must have a root, and outlive this.
    RejectionSampler(const TabulatedSpec& spec, MemoryBudget& budget);

    /// The branches of each draw that is accepted, among `draws` from the number `first` on, up to `wanted`
    /// of them. It may be called on many threads at once.
    [[nodiscard]] std::vector<std::vector<BranchIndex>> run_round(std::uint64_t seed, std::uint64_t first,
                                                                  std::uint32_t draws, std::size_t wanted,
                                                                  Monitor& monitor) const;

private:
    struct Widths {
        Buffer<Word> of_nodes;
        unsigned shift = 0;
    };
    class Walk;

    const TabulatedSpec& spec_;
    MemoryBudget& budget_;
    std::vector<Widths> widths_;
};

}  // namespace cutwork::partitions
