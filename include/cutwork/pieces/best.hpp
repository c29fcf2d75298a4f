#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "cutwork/control.hpp"
#include "cutwork/pieces/decimal.hpp"
#include "cutwork/pieces/edge_value.hpp"
#include "cutwork/pieces/graph.hpp"
#include "cutwork/pieces/options.hpp"

namespace cutwork::pieces {

struct BestPiece {
    Decimal weight;  ///< The exact sum of its vertices' weights, and its edges'.
    Piece vertices;
    /// If edges have weights or costs, those that count: a cheapest tree, and every edge that gains. They
    /// rise, and each has its lesser end first.
    std::vector<Edge> edges;
};

/// What is known before the work has ended.
struct BestSoFar {
    std::vector<BestPiece> pieces;  ///< Best first, and no more than were asked for. There may be none yet.
    /// Proved: no piece but these weighs more, or with `minimize` less. So one of them that reaches the bound
    /// is sure of its rank.
    Decimal bound;
    /// How far the last piece is from the bound, as a share of the larger of the two in magnitude. 0 if there
    /// is no piece.
    double gap = 0;
};

struct BestOptions {
    Sizes sizes;
    std::vector<Vertex> include;
    std::vector<Vertex> exclude;
    bool minimize = false;
    Method method = Method::automatic;
    bool explain = false;
    Control control;
    std::optional<Budget> budget;
    /// Called just before each `control.on_progress`, and once more if an exception is about to end the
    /// search, as at a limit or on cancellation.
    std::function<void(const BestSoFar&)> on_best_so_far;
    /// A piece is then a connected subgraph, whose edges' weights are added. Every edge needs one. An edge
    /// may be listed again with the same weight, and loops are passed over.
    std::optional<std::vector<EdgeValue>> edge_weights;
    /// The same, but subtracted. Of an edge's several costs the least counts.
    std::optional<std::vector<EdgeValue>> edge_costs;
    /// For `top`: each piece is the best that shares no vertex with an earlier one.
    bool disjoint = false;
};

/// A maximum-weight connected subgraph (MWCS) among the pieces that the options allow, or with `minimize` one
/// of minimum weight. Empty if there is no such piece. `weights` has one for each vertex, of either sign.
[[nodiscard]] std::optional<BestPiece> best(const Graph& graph, std::span<const Decimal> weights,
                                            const BestOptions& options = {});

/// The `count` best pieces, best first, or all if there are fewer. They differ in their vertices, but may
/// overlap.
[[nodiscard]] std::vector<BestPiece> top(const Graph& graph, std::span<const Decimal> weights,
                                         std::size_t count, const BestOptions& options = {});

struct PrizeTree {
    Piece vertices;
    std::vector<std::size_t> edges;  ///< Places in the list that was given, rising.
};

/// The prize-collecting Steiner tree: the tree whose prizes less its costs are greatest. There is a prize for
/// each vertex, and a cost, which is not negative, for each edge. The doubles are added exactly, but for any
/// bits that are 2^100 times less than the sum of them all.
[[nodiscard]] PrizeTree steiner_tree(std::span<const Edge> edges, std::span<const double> prizes,
                                     std::span<const double> costs, std::optional<Vertex> root = {},
                                     const Control& control = {});

}  // namespace cutwork::pieces
