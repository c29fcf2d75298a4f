#pragma once

#include <span>
#include <vector>

#include "graph/arcs.hpp"
#include "pieces/problem/problem.hpp"

namespace cutwork::pieces {

/// The edges that a piece is best joined by, and the sum of their weights.
struct Links {
    Weight weight = 0;
    std::vector<Edge> edges;  ///< Each with its lesser end first.
};

/// A weight of either sign on each edge of a graph, in the unit of the vertices' weights.
class EdgeWeights {
public:
    /// All are 0 at first.
    explicit EdgeWeights(Graph graph) : graph_(std::move(graph)), by_arc_(2 * graph_.edge_count()) {}

    [[nodiscard]] const Graph& graph() const { return graph_; }
    /// In the order of the vertex's neighbours.
    [[nodiscard]] std::span<const Weight> around(Vertex vertex) const {
        return std::span(by_arc_).subspan(graph::first_arc(graph_, vertex), graph_.neighbours(vertex).size());
    }
    [[nodiscard]] Weight& operator[](std::size_t arc) { return by_arc_[arc]; }

    /// Every edge of positive weight within the piece, and the heaviest others that connect it, by Kruskal's
    /// algorithm. The piece's vertices must rise.
    [[nodiscard]] Links best_links(std::span<const Vertex> piece) const;

private:
    Graph graph_;
    std::vector<Weight> by_arc_;
};

}  // namespace cutwork::pieces
