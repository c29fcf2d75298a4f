#pragma once

#include <span>
#include <vector>

#include "graph/names.hpp"

namespace cutwork::graph {

/// The connected components of what is left of a graph once some vertices are taken out,
/// in the order of their first vertices.
class Components {
public:
    Components(const Graph& graph, std::span<const Vertex> removed);

    [[nodiscard]] std::size_t count() const { return starts_.size() - 1; }
    /// A component's vertices, in breadth-first order from the first, so that every prefix is connected.
    [[nodiscard]] std::span<const Vertex> operator[](std::size_t component) const {
        return {vertices_.data() + starts_[component], vertices_.data() + starts_[component + 1]};
    }

private:
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> starts_ = {0};
};

/// The subgraph on `vertices`, which must rise: its vertex i is `vertices[i]`. Part of a grid is a board.
[[nodiscard]] Graph induced_subgraph(const Graph& graph, std::span<const Vertex> vertices);

}  // namespace cutwork::graph
