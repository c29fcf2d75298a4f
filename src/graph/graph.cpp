#include "cutwork/pieces/graph.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "graph/components.hpp"

namespace cutwork::pieces {

Graph::Graph() : Graph(Data{}) {}

Graph::Graph(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}

Graph Graph::from_edges(std::size_t vertex_count, std::span<const Edge> edges,
                        std::vector<std::string> names) {
    if (vertex_count > max_vertices) {
        throw InputError(
            fmt::format("a graph of {} vertices is past the limit of {}", vertex_count, max_vertices));
    }
    if (!names.empty() && names.size() != vertex_count) {
        throw InputError(fmt::format("{} names were given for {} vertices", names.size(), vertex_count));
    }
    Data data{.starts = std::vector<std::size_t>(vertex_count + 1), .names = std::move(names)};
    auto& starts = data.starts;
    for (const auto& [u, v] : edges) {
        if (std::max(u, v) >= vertex_count) {
            throw InputError(fmt::format(
                "the edge ({}, {}) is outside a graph of {} vertices, counted from 0", u, v, vertex_count));
        }
        if (u != v) ++starts[u], ++starts[v];
    }
    // Each start begins at the end of its row and is counted down as the row fills. The edges are taken from
    // the last, so that sorted edges give sorted rows.
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    auto& neighbours = data.neighbours;
    neighbours.resize(starts.back());
    for (std::size_t index = edges.size(); index-- > 0;) {
        const auto [u, v] = edges[index];
        if (u != v) neighbours[--starts[u]] = v, neighbours[--starts[v]] = u;
    }

    std::size_t kept = 0;
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
        Vertex* first = neighbours.data() + std::exchange(starts[vertex], kept);
        Vertex* last = neighbours.data() + starts[vertex + 1];
        if (!std::is_sorted(first, last)) std::sort(first, last);
        for (const Vertex neighbour : std::span(first, std::unique(first, last)))
            neighbours[kept++] = neighbour;
    }
    starts.back() = kept;
    neighbours.resize(kept);
    neighbours.shrink_to_fit();
    return Graph(std::move(data));
}

std::string Graph::name(Vertex vertex) const {
    if (!data_->names.empty()) return data_->names[vertex];
    return std::to_string((data_->layout ? data_->layout->place(vertex) : vertex) + 1);
}

std::optional<Vertex> Graph::find(std::string_view name) const {
    if (const auto& names = data_->names; !names.empty()) {
        const auto found = std::find(names.begin(), names.end(), name);
        if (found == names.end()) return std::nullopt;
        return static_cast<Vertex>(found - names.begin());
    }
    std::uint32_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (number == 0 || std::to_string(number) != name) return std::nullopt;
    if (const Layout* grid = layout()) {
        const std::uint32_t line = (number - 1) / grid->columns;
        return grid->vertex_at({line / grid->rows, line % grid->rows, (number - 1) % grid->columns});
    }
    if (number > vertex_count()) return std::nullopt;
    return number - 1;
}

std::size_t Graph::component_count() const {
    return graph::Components(*this, {}).count();
}

}  // namespace cutwork::pieces
