#pragma once

// The users' decimal weights and costs, as the whole numbers that the engines add.

#include <span>
#include <string_view>
#include <vector>

#include "cutwork/pieces/options.hpp"
#include "graph/names.hpp"

namespace cutwork::graph {

/// A vertex's weight, as a whole number of the smallest decimal place in use. The magnitudes of a
/// graph's weights add up to less than 2^120.
using Weight = __int128;

/// A `Budget` in whole numbers. No cost is negative, and 0 <= least and most <= the sum of all the costs.
struct WholeBudget {
    std::vector<Weight> costs;  ///< By vertex.
    Weight least = 0;
    Weight most = 0;

    [[nodiscard]] Weight cost_of(std::span<const Vertex> piece) const {
        Weight cost = 0;
        for (const Vertex vertex : piece) cost += costs[vertex];
        return cost;
    }
    [[nodiscard]] bool allows(Weight cost) const { return least <= cost && cost <= most; }
};

/// Numbers of the vertices, as whole numbers of the smallest decimal place among them.
struct WholeWeights {
    /// `noun` is what messages call one of them. Throws `InputError` unless there is one for each vertex, and
    /// their sums fit a `Weight`.
    WholeWeights(const Graph& graph, std::span<const Decimal> weights, std::string_view noun = "weight");

    std::vector<Weight> values;
    int places = 0;
};

/// The costs are divided by their greatest common divisor, and the bounds rounded inwards, which may leave
/// `least` above `most`. Throws `InputError` at a negative cost, or at bounds that run backwards.
[[nodiscard]] WholeBudget whole_budget(const Graph& graph, const Budget& budget,
                                       std::string_view noun = "cost");

}  // namespace cutwork::graph
