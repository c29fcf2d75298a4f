#pragma once

// An *arc* is an edge as one of its ends sees it. Arcs are numbered from 0, by that end and then in the order
// of its neighbours.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cutwork/pieces/edge_value.hpp"
#include "graph/names.hpp"

namespace cutwork::graph {

[[nodiscard]] inline std::size_t first_arc(const Graph& graph, Vertex vertex) {
    return static_cast<std::size_t>(graph.neighbours(vertex).data() - graph.neighbours(0).data());
}
/// Empty if there is no such edge.
[[nodiscard]] std::optional<std::size_t> find_arc(const Graph& graph, Vertex tail, Vertex head);

/// Such as "the edge between 'a' and 'b'".
[[nodiscard]] std::string edge_name(const Graph& graph, Edge ends);

/// For each arc, its edge's value in `listed`, where loops are passed over. `noun` is what messages call a
/// value. Throws `InputError` if an edge has none, or two that differ, unless the `least_counts`.
[[nodiscard]] std::vector<const Decimal*> values_by_arc(const Graph& graph,
                                                        std::span<const pieces::EdgeValue> listed,
                                                        std::string_view noun, bool least_counts = false);

}  // namespace cutwork::graph
