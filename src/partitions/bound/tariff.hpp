#pragma once

// One part by itself, with a price on each vertex.
//
// The *perimeter* of a part is the edges with one end in it, and its *cost* is its perimeter less the prices
// of its vertices. Every cut edge lies on two perimeters and every vertex in one part, so twice a partition's
// cut is the sum of all the prices and of its parts' costs. Whatever the prices, a bound on the cost of one
// part thus bounds the cut. This is the Lagrangian relaxation of set partitioning, as in Mehrotra, Johnson
// and Nemhauser (1998). Good prices are high in the corners of a map, where every part would like to be.

#include <cstdint>
#include <vector>

#include "partitions/problem/plan.hpp"

namespace cutwork::partitions {

using Cost = std::int32_t;
/// Stands for no way at all. Every true cost is far below it, and the sum of two fits a `Cost`.
inline constexpr Cost endless = 1 << 29;

/// By vertex, 1 if it is in a set and 0 if not.
using Members = std::vector<std::uint8_t>;

/// A set of vertices that is within the window, but perhaps not connected.
struct Part {
    Members members;
    Cost perimeter = 0;
    Population population = 0;
};

struct Tariff {
    /// Every price is 0. The plan must outlive it.
    explicit Tariff(const Plan& swept);

    /// Makes the window the bounds, widened to this breadth if they are narrower.
    void widen_to(Population breadth);

    [[nodiscard]] Part part_of(Members members) const;
    [[nodiscard]] Cost cost_of(const Part& part) const;
    [[nodiscard]] std::int64_t all_prices() const;
    /// Rough tables hold a cost in a byte, as *grains* of about a quarter of an edge.
    [[nodiscard]] unsigned grain_shift() const {
        return static_cast<unsigned>(std::bit_width(static_cast<unsigned>(edge) / 8));
    }

    const Plan& plan;
    Cost tick = 1;  ///< The cost of a tick of perimeter.
    Cost edge = 1;  ///< That of a usual edge.
    /// What a part may weigh. A wide window gives a weaker bound, but a smaller table.
    PopulationRange window;
    std::vector<Cost> prices;  ///< By vertex.
};

}  // namespace cutwork::partitions
