#pragma once

// The primal heuristics, which find incumbents. Both grow a tree by the shortest-path heuristic for Steiner
// trees (Takahashi and Matsuyama, 1980): starting from a root, join the nearest terminal to the tree again
// and again. Then they take the best of its subtrees, which on a tree is easy.

#include <span>
#include <vector>

#include "pieces/search/best/dual_ascent.hpp"
#include "pieces/search/best/instance.hpp"

namespace cutwork::pieces::search {

/// A tree that holds `root` and every terminal that it can reach, with its members in depth-first order.
[[nodiscard]] SteinerTree tree_of_terminals(const Kernel& kernel, Vertex root, WorkCounter& work);

/// The weight of a tree's members, less the costs of its edges.
[[nodiscard]] Weight weight_of(const Kernel& kernel, const SteinerTree& tree);

/// The cheapest tree on a piece's vertices, from its first, without the branches that do not pay.
[[nodiscard]] SteinerTree pruned_spanning_tree(const Kernel& kernel, std::span<const Vertex> piece,
                                               WorkCounter& work);

/// A heavy piece that holds `root` and the required vertices, and ignores the limits. It uses only the arcs
/// that dual ascent has saturated.
[[nodiscard]] SteinerTree relaxed_piece(const Kernel& kernel, const DualSolution& dual, Vertex root,
                                        WorkCounter& work);

/// Offers pieces that are within the limits, and near the vertices of `guide`, of which there must be one.
/// While that improves the incumbent, the new piece guides another try. It never polls the monitor.
void search_near(const Kernel& kernel, std::span<const Vertex> guide, Instance& instance, WorkCounter& work);

}  // namespace cutwork::pieces::search
