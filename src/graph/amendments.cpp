// What a user adds to the graph of a file, and the order in which they think of its vertices.

#include "graph/amendments.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::graph {

Graph amended(const Graph& graph, std::span<const std::string> vertices, std::vector<Edge> edges) {
    std::vector<std::string> names;
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        names.push_back(graph.name(vertex));
        for (const Vertex other : graph.neighbours(vertex)) {
            if (vertex < other) edges.emplace_back(vertex, other);
        }
    }
    names.insert(names.end(), vertices.begin(), vertices.end());
    return Graph::from_edges(graph.vertex_count() + vertices.size(), edges, std::move(names));
}

}  // namespace cutwork::graph

namespace cutwork::pieces {

void GraphFile::join(const std::vector<Join>& edges) {
    if (edges.empty()) return;
    const auto vertex = [&](const std::string& name) {
        if (const std::optional<Vertex> found = graph.find(name)) return *found;
        throw InputError(fmt::format("{} is not a vertex, so it cannot be joined", detail::quote(name)));
    };
    std::vector<Edge> added;
    for (const auto& [one, other] : edges) {
        if (one == other) throw InputError(fmt::format("{} cannot be joined to itself", detail::quote(one)));
        const Edge& ends = added.emplace_back(vertex(one), vertex(other));
        if (!std::ranges::binary_search(graph.neighbours(ends.first), ends.second)) joined.push_back(ends);
    }
    if (!arcs.empty()) {
        for (const auto& [one, other] : added) arcs.insert(arcs.end(), {{one, other}, {other, one}});
        std::sort(arcs.begin(), arcs.end());
        arcs.erase(std::unique(arcs.begin(), arcs.end()), arcs.end());
    }
    graph = cutwork::graph::amended(graph, {}, std::move(added));
    graph6.clear();
}

std::optional<std::vector<Vertex>> vertices_by_position(const Graph& graph, bool lists_vertices) {
    std::vector<Vertex> order(graph.vertex_count());
    std::iota(order.begin(), order.end(), 0);
    if (graph.layout() != nullptr || order.empty()) return order;
    std::vector<std::uint64_t> numbers;
    for (const Vertex vertex : order) {
        const std::optional<std::uint64_t> number = detail::whole_number(graph.name(vertex));
        if (!number) return order;
        numbers.push_back(*number);
    }
    // A list that rises can be taken in only one way, even with gaps.
    if (lists_vertices)
        return std::is_sorted(numbers.begin(), numbers.end()) ? std::optional(order) : std::nullopt;
    std::sort(order.begin(), order.end(), [&](Vertex a, Vertex b) { return numbers[a] < numbers[b]; });
    const auto leaves_gap = [&](Vertex a, Vertex b) { return numbers[a] + 1 != numbers[b]; };
    if (std::adjacent_find(order.begin(), order.end(), leaves_gap) != order.end()) return std::nullopt;
    return order;
}

}  // namespace cutwork::pieces
