#include "pieces/queries/best_weights.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::pieces {
namespace {

std::string edge_name(const Graph& graph, Edge ends) {
    return fmt::format("the edge between {} and {}", detail::quote(graph.name(ends.first)),
                       detail::quote(graph.name(ends.second)));
}

/// For each arc from a lesser vertex to a greater, the value that counts for its edge, or null.
std::vector<const Decimal*> values_by_arc(const EdgeWeights& arcs, std::span<const EdgeValue> listed,
                                          bool are_costs) {
    const Graph& graph = arcs.graph();
    std::vector<const Decimal*> values(2 * graph.edge_count());
    for (const auto& [ends, value] : listed) {
        const auto [low, high] = std::minmax(ends.first, ends.second);
        if (low == high) continue;
        if (high >= graph.vertex_count())
            throw InputError(fmt::format("vertex {} is outside a graph of {} vertices, counted from 0", high,
                                         graph.vertex_count()));
        const std::optional<std::size_t> arc = arcs.arc(low, high);
        if (!arc) throw InputError(edge_name(graph, ends) + " has a value, but is not in the graph");
        const Decimal*& kept = values[*arc];
        if (kept != nullptr && !are_costs && *kept != value)
            throw InputError(fmt::format("{} has both the weights {} and {}; give it one",
                                         edge_name(graph, ends), kept->to_string(), value.to_string()));
        if (kept == nullptr || value < *kept) kept = &value;
    }
    return values;
}

}  // namespace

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
    const std::vector<const Decimal*> values = values_by_arc(arcs, *listed, are_costs);
    std::size_t arc = 0;
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        for (const Vertex other : graph.neighbours(vertex)) {
            if (vertex < other && values[arc] == nullptr)
                throw InputError(fmt::format("{} has no {}", edge_name(graph, {vertex, other}),
                                             are_costs ? "cost" : "weight"));
            arcs[arc] = vertex < other ? (are_costs ? -1 : 1) * whole(*values[arc])
                                       : arcs[arcs.arc(other, vertex).value_or(arc)];
            ++arc;
        }
    }
}

}  // namespace cutwork::pieces
