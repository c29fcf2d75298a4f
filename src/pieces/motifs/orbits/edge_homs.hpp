#pragma once

// Counts of homomorphisms from the small patterns that are rooted at an edge ab.
//
// A pattern has up to three vertices besides a and b. Each has a *tie*, the set of those two that it must
// touch. A homomorphism keeps the pattern's edges and asks nothing else: it may add edges, and may send two
// vertices to one. So the count for a pattern is the product of the counts for its components, each of
// which is a vertex, an edge, a path or a triangle. These are what the table holds.

#include <algorithm>
#include <array>
#include <cstdint>

namespace cutwork::pieces::motifs {

/// The ends of the root that a vertex touches, as bits.
using Tie = unsigned;
inline constexpr Tie to_none = 0;
inline constexpr Tie to_a = 1;
inline constexpr Tie to_b = 2;
inline constexpr Tie to_both = 3;

/// The places of the components in the table. The order of ties that play the same part does not matter.
namespace hom {

using Index = std::uint8_t;

/// The component of no vertices, whose count is 1.
inline constexpr Index nothing = 0;

constexpr Index vertex(Tie tie) {
    return static_cast<Index>(4 + tie);
}
constexpr Index edge(Tie x, Tie y) {
    return static_cast<Index>(16 + 4 * std::min(x, y) + std::max(x, y));
}
constexpr Index path(Tie centre, Tie x, Tie y) {
    return static_cast<Index>(16 + 16 * centre + edge(x, y));
}
constexpr Index triangle(Tie x, Tie y, Tie z) {
    const Tie least = std::min({x, y, z});
    const Tie greatest = std::max({x, y, z});
    return static_cast<Index>(64 + path(x + y + z - least - greatest, least, greatest));
}

}  // namespace hom

/// Every entry is at most the sum of the squares of the degrees, or (2m)^1.5, and so below 2^58.
class EdgeHoms {
public:
    EdgeHoms() { counts_[hom::nothing] = 1; }

    [[nodiscard]] std::uint64_t& operator[](hom::Index index) { return counts_[index]; }
    [[nodiscard]] std::uint64_t operator[](hom::Index index) const { return counts_[index]; }

private:
    std::array<std::uint64_t, hom::triangle(to_both, to_both, to_both) + 1> counts_{};
};

}  // namespace cutwork::pieces::motifs
