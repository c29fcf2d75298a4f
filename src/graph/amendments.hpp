#pragma once

#include "cutwork/pieces/files.hpp"
#include "graph/names.hpp"

namespace cutwork::graph {

/// The same graph with more vertices, which come last, and more edges. It has no layout.
[[nodiscard]] Graph amended(const Graph& graph, std::span<const std::string> vertices,
                            std::vector<Edge> edges);

}  // namespace cutwork::graph
