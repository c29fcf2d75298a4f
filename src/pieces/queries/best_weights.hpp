#pragma once

#include "cutwork/pieces/best.hpp"
#include "pieces/problem/edge_weights.hpp"

namespace cutwork::pieces {

/// The weights of a question to `best`, as whole numbers of one decimal place whose sum is to be greatest.
struct Objective {
    /// Throws `InputError`, naming the vertex or edge, unless each has one value and their sums fit a
    /// `Weight`.
    Objective(const Graph& graph, std::span<const Decimal> weights, const BestOptions& options);

    /// A sum of them in the caller's terms.
    [[nodiscard]] Decimal as_given(Weight weight) const { return {sign * weight, -vertices.places}; }

    int sign = 1;
    WholeWeights vertices;
    std::optional<EdgeWeights> edges;
};

}  // namespace cutwork::pieces
