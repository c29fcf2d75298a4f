#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pieces/problem/problem.hpp"

namespace cutwork::pieces::search {

/// A vertex's place in the order of a search.
using Position = std::uint32_t;

/// The required vertices, then the others by falling degree. The costly hubs then leave the graph early.
[[nodiscard]] std::vector<Vertex> hubs_first(const Problem& problem);

/// The required vertices, then the others, each in rising order.
[[nodiscard]] std::vector<Vertex> required_first(const Problem& problem);

/// A graph with its vertices renumbered by their positions in an order.
class OrderedGraph {
public:
    /// So many positions may be read from the start of any list of neighbours, even past its end.
    static constexpr std::size_t padding = 32;

    /// The first `required` vertices of `order` belong to every piece.
    OrderedGraph(const Graph& graph, std::vector<Vertex> order, std::size_t required, Monitor& monitor);

    [[nodiscard]] Position size() const { return static_cast<Position>(order_.size()); }
    [[nodiscard]] std::span<const Vertex> order() const { return order_; }
    [[nodiscard]] Vertex vertex_at(Position position) const { return order_[position]; }

    [[nodiscard]] std::uint32_t required() const { return required_; }
    [[nodiscard]] bool is_required(Position position) const { return position < required_; }
    /// Only the positions below this can be a piece's first.
    [[nodiscard]] Position roots() const { return required_ > 0 ? 1 : size(); }

    /// In falling order of position.
    [[nodiscard]] std::span<const Position> neighbours(Position position) const {
        return {adjacency_.data() + offsets_[position], adjacency_.data() + offsets_[position + 1]};
    }
    [[nodiscard]] std::span<const Position> adjacency() const { return {adjacency_.data(), offsets_.back()}; }
    [[nodiscard]] std::uint32_t offset(Position position) const { return offsets_[position]; }

    /// The size of the largest piece whose first vertex is `root`.
    [[nodiscard]] std::uint32_t reach(Position root) const { return reach_[root]; }
    /// The greatest degree from `position` on.
    [[nodiscard]] std::uint32_t widest_from(Position position) const { return widest_[position]; }

private:
    void measure_reach(Monitor& monitor);

    std::vector<Vertex> order_;
    std::uint32_t required_;
    std::vector<std::uint32_t> offsets_;
    std::vector<Position> adjacency_;
    std::vector<std::uint32_t> reach_;
    std::vector<std::uint32_t> widest_;
};

}  // namespace cutwork::pieces::search
