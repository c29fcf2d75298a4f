#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "cutwork/count.hpp"
#include "cutwork/pieces/graph.hpp"
#include "numbers/to_count.hpp"
#include "pieces/motifs/shapes/small_graph.hpp"

namespace cutwork::pieces::motifs {

/// How many pieces there are of each shape, which is in canonical order. No count is 0.
using ShapeTally = std::map<SmallGraph, Count>;

/// How a vertex is joined to a neighbour: by one of these bits, or by both.
using Direction = std::uint8_t;
inline constexpr Direction outward = 1;
inline constexpr Direction inward = 2;

/// A graph whose edges may have directions.
class Network {
public:
    explicit Network(Graph graph) : graph_(std::move(graph)) {}
    /// A directed network. Loops and repeated arcs are dropped.
    Network(std::size_t vertex_count, std::span<const Edge> arcs);

    /// The graph without the directions.
    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] bool is_directed() const { return directed_; }
    /// The direction of the edge to the vertex's neighbour with this index. Undirected edges go both ways.
    [[nodiscard]] Direction direction(Vertex vertex, std::size_t index) const {
        return directed_ ? directions_[first_arc(vertex) + index] : outward | inward;
    }

    /// Each arc; or each edge once, with its lesser end first.
    [[nodiscard]] std::vector<Edge> edges() const;
    /// The network on `vertices`, which must rise: its vertex i is `vertices[i]`.
    [[nodiscard]] Network induced(std::span<const Vertex> vertices) const;
    /// The shape of the subgraph on up to eight vertices, in canonical order.
    [[nodiscard]] SmallGraph shape_of(std::span<const Vertex> piece) const;

private:
    [[nodiscard]] std::size_t first_arc(Vertex vertex) const {
        return graph_.neighbours(vertex).data() - graph_.neighbours(0).data();
    }
    /// Where `other` is, or would be, among the vertex's neighbours.
    [[nodiscard]] std::size_t index_of(Vertex vertex, Vertex other) const;

    Graph graph_;
    bool directed_ = false;
    std::vector<Direction> directions_;
};

}  // namespace cutwork::pieces::motifs
