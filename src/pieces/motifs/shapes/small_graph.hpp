#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace cutwork::pieces::motifs {

/// The most vertices of a shape.
inline constexpr unsigned largest_shape = 8;
inline constexpr unsigned largest_directed_shape = 5;

/// A graph of up to eight vertices, as its adjacency matrix. An undirected edge is an arc each way.
struct SmallGraph {
    /// An arrangement of the vertices: the one that stands in each place.
    using Order = std::array<std::uint8_t, largest_shape>;

    unsigned size = 0;
    std::array<std::uint8_t, largest_shape> rows{};  ///< Bit v of row u is the arc from u to v.

    [[nodiscard]] unsigned all_vertices() const { return (1U << size) - 1; }
    [[nodiscard]] bool has_arc(unsigned from, unsigned to) const { return (rows[from] >> to & 1U) != 0; }
    [[nodiscard]] unsigned arc_count() const;
    /// Whether a set of vertices, which is not empty, is connected. For undirected graphs.
    [[nodiscard]] bool connects(unsigned vertices) const;

    void add_arc(unsigned from, unsigned to) { rows[from] |= static_cast<std::uint8_t>(1U << to); }
    /// The graph with one more vertex, which has arcs from the set `tails` and to the set `heads`.
    [[nodiscard]] SmallGraph with_vertex(unsigned tails, unsigned heads) const;
    [[nodiscard]] SmallGraph with_vertex(unsigned neighbours) const {
        return with_vertex(neighbours, neighbours);
    }
    [[nodiscard]] SmallGraph without_edge(unsigned u, unsigned v) const;
    [[nodiscard]] SmallGraph undirected() const;
    [[nodiscard]] SmallGraph relabelled(const Order& order) const;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied "< 0" for a pointer
    friend auto operator<=>(const SmallGraph&, const SmallGraph&) = default;
};

/// Calls `visit(order)` with each arrangement of the first `size` vertices. The others keep their places.
template <class Visit>
void for_each_order(unsigned size, const Visit& visit) {
    SmallGraph::Order order = {0, 1, 2, 3, 4, 5, 6, 7};
    do {
        visit(order);
    } while (std::next_permutation(order.begin(), order.begin() + std::min(size, largest_shape)));
}

/// Calls `visit(x, y)`, with x < y, for each *pair* of an undirected shape: two vertices such that the rest
/// is connected and both touch it.
template <class Visit>
void for_each_pair(const SmallGraph& shape, const Visit& visit) {
    for (unsigned y = 1; y < shape.size; ++y) {
        for (unsigned x = 0; x < y; ++x) {
            const unsigned rest = shape.all_vertices() & ~(1U << x | 1U << y);
            if ((shape.rows[x] & rest) != 0 && (shape.rows[y] & rest) != 0 && shape.connects(rest))
                visit(x, y);
        }
    }
}

/// Whether each vertex but the first touches an earlier one.
[[nodiscard]] bool can_be_grown(const SmallGraph& graph);

/// The order that gives an undirected graph its greatest graph6 string.
[[nodiscard]] SmallGraph::Order canonical_order(const SmallGraph& graph);
/// The graph in that order. Two graphs are isomorphic exactly if these are equal.
[[nodiscard]] inline SmallGraph canonical(const SmallGraph& graph) {
    return graph.relabelled(canonical_order(graph));
}
/// A directed graph in the order that gives its greatest digraph6 string.
[[nodiscard]] SmallGraph canonical_directed(const SmallGraph& graph);

/// The string in graph6 or digraph6, the formats of McKay's nauty.
[[nodiscard]] std::string to_graph6(const SmallGraph& graph, bool directed);
/// Reads either. Throws `InputError` unless it is a graph of 1 to 8 vertices.
[[nodiscard]] SmallGraph from_graph6(std::string_view text);

}  // namespace cutwork::pieces::motifs
