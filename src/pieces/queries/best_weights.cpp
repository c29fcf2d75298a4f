#include "pieces/queries/best_weights.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "graph/arcs.hpp"

namespace cutwork::pieces {

Objective::Objective(const Graph& graph, std::span<const Decimal> weights, const BestOptions& options)
    : sign(options.minimize ? -1 : 1), vertices(graph, weights) {
    for (Weight& value : vertices.values) value *= sign;
    const bool are_costs = options.edge_costs.has_value();
    const std::optional<std::vector<EdgeValue>>& listed =
        are_costs ? options.edge_costs : options.edge_weights;
    if (!listed) return;
    for (const EdgeValue& edge : *listed) vertices.places = std::max(vertices.places, edge.value.places());

    constexpr Weight sum_limit = Weight{1} << 120U;
    Weight used = 0;
    const auto whole = [&](const Decimal& value) {
        const Weight scaled = value.scaled(vertices.places).value_or(sum_limit);
        used += std::max(scaled, -scaled);
        if (used < sum_limit) return sign * scaled;
        throw InputError(
            fmt::format("the values of the vertices and edges take sums past 36 digits, with the {} decimal "
                        "places that they use; round or rescale them",
                        vertices.places));
    };
    std::ranges::transform(weights, vertices.values.begin(), whole);
    EdgeWeights& arcs = edges.emplace(graph);
    const std::vector<const Decimal*> values =
        graph::values_by_arc(graph, *listed, are_costs ? "cost" : "weight", are_costs);
    for (std::size_t arc = 0; arc < values.size(); ++arc)
        arcs[arc] = (are_costs ? -1 : 1) * whole(*values[arc]);
}

}  // namespace cutwork::pieces
