#pragma once

#include <vector>

#include "graph/pictures/tiling.hpp"

namespace cutwork::graph::pictures {

/// Places for the vertices of a graph, at which each edge is about 1 long. Takes quadratic time and memory.
[[nodiscard]] std::vector<Point> spring_layout(std::size_t vertex_count, std::span<const Edge> edges);

}  // namespace cutwork::graph::pictures
