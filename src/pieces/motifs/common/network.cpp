#include "pieces/motifs/common/network.hpp"

#include <algorithm>

namespace cutwork::pieces::motifs {

Network::Network(std::size_t vertex_count, std::span<const Edge> arcs)
    : graph_(Graph::from_edges(vertex_count, arcs)), directed_(true), directions_(2 * graph_.edge_count()) {
    for (const auto& [tail, head] : arcs) {
        if (tail == head) continue;
        directions_[first_arc(tail) + index_of(tail, head)] |= outward;
        directions_[first_arc(head) + index_of(head, tail)] |= inward;
    }
}

std::size_t Network::index_of(Vertex vertex, Vertex other) const {
    const auto neighbours = graph_.neighbours(vertex);
    return std::ranges::lower_bound(neighbours, other) - neighbours.begin();
}

std::vector<Edge> Network::edges() const {
    std::vector<Edge> edges;
    for (Vertex vertex = 0; vertex < graph_.vertex_count(); ++vertex) {
        const auto neighbours = graph_.neighbours(vertex);
        for (std::size_t index = 0; index < neighbours.size(); ++index) {
            if (directed_ ? (direction(vertex, index) & outward) != 0 : vertex < neighbours[index])
                edges.emplace_back(vertex, neighbours[index]);
        }
    }
    return edges;
}

Network Network::induced(std::span<const Vertex> vertices) const {
    std::vector<Edge> arcs;
    for (Vertex tail = 0; tail < vertices.size(); ++tail) {
        for (std::size_t index = 0; const Vertex neighbour : graph_.neighbours(vertices[tail])) {
            const auto head = std::ranges::lower_bound(vertices, neighbour);
            if ((direction(vertices[tail], index++) & outward) != 0 && head != vertices.end() &&
                *head == neighbour)
                arcs.emplace_back(tail, head - vertices.begin());
        }
    }
    return directed_ ? Network(vertices.size(), arcs) : Network(Graph::from_edges(vertices.size(), arcs));
}

SmallGraph Network::shape_of(std::span<const Vertex> piece) const {
    SmallGraph subgraph{.size = static_cast<unsigned>(piece.size())};
    for (unsigned u = 0; u < subgraph.size; ++u) {
        const auto neighbours = graph_.neighbours(piece[u]);
        for (unsigned v = 0; v < subgraph.size; ++v) {
            const std::size_t index = index_of(piece[u], piece[v]);
            const bool touches = index < neighbours.size() && neighbours[index] == piece[v];
            if (touches && (direction(piece[u], index) & outward) != 0) subgraph.add_arc(u, v);
        }
    }
    return directed_ ? canonical_directed(subgraph) : canonical(subgraph);
}

}  // namespace cutwork::pieces::motifs
