#include "graph/components.hpp"

#include <algorithm>

namespace cutwork::graph {

Components::Components(const Graph& graph, std::span<const Vertex> removed) {
    std::vector<std::uint8_t> seen(graph.vertex_count());
    for (const Vertex vertex : removed) seen[vertex] = 1;
    vertices_.reserve(graph.vertex_count());
    const auto reach = [&](Vertex vertex) {
        if (std::exchange(seen[vertex], 1) == 0) vertices_.push_back(vertex);
    };
    for (Vertex first = 0; first < graph.vertex_count(); ++first) {
        if (seen[first] != 0) continue;
        reach(first);
        for (std::size_t next = starts_.back(); next < vertices_.size(); ++next) {
            for (const Vertex neighbour : graph.neighbours(vertices_[next])) reach(neighbour);
        }
        starts_.push_back(static_cast<std::uint32_t>(vertices_.size()));
    }
}

Graph induced_subgraph(const Graph& graph, std::span<const Vertex> vertices) {
    if (vertices.size() == graph.vertex_count()) return graph;
    if (vertices.empty()) return {};
    if (const Layout* whole = graph.layout()) {
        Layout part{whole->lattice, whole->wrap, whole->layers, whole->rows, whole->columns, {}};
        for (const Vertex vertex : vertices) part.places.push_back(whole->place(vertex));
        return Graph::from_layout(std::move(part));
    }
    // A table as long as the graph would make the work on many small parts quadratic, so those are searched.
    const auto none = static_cast<Vertex>(vertices.size());
    std::vector<Vertex> places(vertices.size() > graph.vertex_count() / 16 ? graph.vertex_count() : 0, none);
    for (Vertex place = 0; place < none && !places.empty(); ++place) places[vertices[place]] = place;
    const auto place_of = [&](Vertex vertex) {
        if (!places.empty()) return places[vertex];
        const auto found = std::lower_bound(vertices.begin(), vertices.end(), vertex);
        return found != vertices.end() && *found == vertex ? static_cast<Vertex>(found - vertices.begin())
                                                           : none;
    };
    std::vector<Edge> edges;
    for (Vertex from = 0; from < none; ++from) {
        const std::span<const Vertex> around = graph.neighbours(vertices[from]);
        for (auto next = std::ranges::upper_bound(around, vertices[from]); next != around.end(); ++next) {
            if (const Vertex to = place_of(*next); to != none) edges.emplace_back(from, to);
        }
    }
    return Graph::from_edges(vertices.size(), edges);
}

}  // namespace cutwork::graph
