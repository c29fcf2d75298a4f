#include "graph/arcs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::graph {

std::optional<std::size_t> find_arc(const Graph& graph, Vertex tail, Vertex head) {
    const std::span<const Vertex> heads = graph.neighbours(tail);
    const auto found = std::ranges::lower_bound(heads, head);
    if (found == heads.end() || *found != head) return std::nullopt;
    return first_arc(graph, tail) + static_cast<std::size_t>(found - heads.begin());
}

std::string edge_name(const Graph& graph, Edge ends) {
    return fmt::format("the edge between {} and {}", detail::quote(graph.name(ends.first)),
                       detail::quote(graph.name(ends.second)));
}

std::vector<const Decimal*> values_by_arc(const Graph& graph, std::span<const pieces::EdgeValue> listed,
                                          std::string_view noun, bool least_counts) {
    std::vector<const Decimal*> values(2 * graph.edge_count());
    for (const auto& [ends, value] : listed) {
        const auto [low, high] = std::minmax(ends.first, ends.second);
        if (low == high) continue;
        if (high >= graph.vertex_count())
            throw InputError(fmt::format("vertex {} is outside a graph of {} vertices, counted from 0", high,
                                         graph.vertex_count()));
        const std::optional<std::size_t> arc = find_arc(graph, low, high);
        if (!arc) throw InputError(edge_name(graph, ends) + " has a value, but is not in the graph");
        const Decimal*& kept = values[*arc];
        if (kept != nullptr && !least_counts && *kept != value)
            throw InputError(fmt::format("{} has both the {}s {} and {}; give it one", edge_name(graph, ends),
                                         noun, kept->to_string(), value.to_string()));
        if (kept == nullptr || value < *kept) kept = &value;
    }
    std::size_t arc = 0;
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        for (const Vertex other : graph.neighbours(vertex)) {
            if (other < vertex) values[arc] = values[find_arc(graph, other, vertex).value_or(arc)];
            if (values[arc++] == nullptr)
                throw InputError(fmt::format("{} has no {}", edge_name(graph, {vertex, other}), noun));
        }
    }
    return values;
}

}  // namespace cutwork::graph
