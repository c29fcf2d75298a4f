#pragma once

// The *kernel* of a maximum-weight connected subgraph problem: the smaller graph that is left once branching
// and reductions have contracted and deleted vertices.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "pieces/problem/problem.hpp"

namespace cutwork::pieces::search {

/// Greater than any sum of weights, yet small enough that a few can be added without overflow.
inline constexpr Weight infinite_weight = Weight{1} << 124;

/// A priority queue of vertices, least key first.
template <class Key>
using VertexQueue =
    std::priority_queue<std::pair<Key, Vertex>, std::vector<std::pair<Key, Vertex>>, std::greater<>>;

/// Names a connected set of the problem's vertices: a single one by its own number, or a union of two sets by
/// the higher number that `Instance::unite` gave it.
using VertexSetId = std::uint32_t;

/// A vertex of the kernel. It stands for a connected set of the problem's, which is taken whole or not at
/// all.
struct ContractedVertex {
    Weight weight = 0;               ///< Less what the Lagrange multipliers charge for it.
    Weight bound = infinite_weight;  ///< On the true weight of the pieces that hold it and still matter.
    VertexSetId originals = 0;
    bool required = false;

    /// A terminal is a vertex that may be worth reaching for its own sake. Any other vertex has a cost.
    [[nodiscard]] bool is_terminal() const { return required || weight > 0; }
    [[nodiscard]] Weight cost() const { return is_terminal() ? 0 : -weight; }
};

struct ContractedEdge {
    Vertex one = 0;
    Vertex other = 0;
    Weight weight = 0;
};

/// A kernel as a list of edges, which is easy to change. It has no loops or parallel edges.
struct ContractedGraph {
    std::vector<ContractedVertex> vertices;
    std::vector<ContractedEdge> edges;
};

/// A kernel in compressed sparse rows, which are easy to traverse. Each edge is two opposite arcs, and each
/// arc is listed under its head.
struct Kernel {
    explicit Kernel(ContractedGraph graph);

    [[nodiscard]] std::size_t degree(Vertex vertex) const { return starts[vertex + 1] - starts[vertex]; }
    [[nodiscard]] std::span<const Vertex> neighbours(Vertex vertex) const {
        return std::span(tails).subspan(starts[vertex], degree(vertex));
    }
    [[nodiscard]] bool has_edge_weights() const { return !arc_weights.empty(); }
    /// That of the arc's edge.
    [[nodiscard]] Weight weight(std::size_t arc) const { return has_edge_weights() ? arc_weights[arc] : 0; }
    /// What a tree pays for the arc's edge. One of positive weight is free, and gains apart
    /// (edge_shares.hpp).
    [[nodiscard]] Weight cost(std::size_t arc) const { return std::max<Weight>(-weight(arc), 0); }
    /// The heaviest required vertex, or if there is none the heaviest.
    [[nodiscard]] Vertex root() const;
    /// The edges for which `keeps(tail, arc, head)`. It is asked of the arc from the lower end to the higher.
    template <class Test>
    [[nodiscard]] std::vector<ContractedEdge> edges_where(Test keeps) const {
        std::vector<ContractedEdge> edges;
        for (Vertex head = 0; head < vertices.size(); ++head) {
            for (std::size_t arc = starts[head]; arc < starts[head + 1]; ++arc) {
                if (tails[arc] < head && keeps(tails[arc], arc, head))
                    edges.push_back({tails[arc], head, weight(arc)});
            }
        }
        return edges;
    }

    std::vector<ContractedVertex> vertices;
    std::vector<std::size_t> starts;     ///< The arcs into v are starts[v] up to starts[v + 1].
    std::vector<Vertex> tails;           ///< Where each arc comes from.
    std::vector<std::size_t> opposites;  ///< The other arc of its edge.
    std::vector<Weight> arc_weights;     ///< Empty if all are 0.
    bool has_positive_edges = false;
};

/// A tree in a kernel.
struct SteinerTree {
    std::vector<Vertex> members;           ///< The root, and then each after its parent.
    std::vector<Vertex> parents;           ///< By vertex of the kernel.
    std::vector<std::size_t> parent_arcs;  ///< The same; an arc of the edge to the parent.
};

}  // namespace cutwork::pieces::search
