#pragma once

// The questions that search answers under a budget, all by visiting each piece.

#include <memory>
#include <span>
#include <vector>

#include "pieces/search/budget/budget_walk.hpp"
#include "pieces/search/search.hpp"

namespace cutwork::pieces::search {

/// What one walk of the whole tree would cost.
[[nodiscard]] Cost estimate_under_budget(const OrderedGraph& graph, const Problem& problem, Monitor& monitor);

[[nodiscard]] Tally count_under_budget(const Problem& problem, Monitor& monitor);
[[nodiscard]] std::vector<Count> count_by_vertex_under_budget(const Problem& problem, Monitor& monitor);
[[nodiscard]] std::unique_ptr<Ranking> rank_under_budget(const Problem& problem, Monitor& monitor);

/// A walk of the whole tree on one thread, with all that it needs.
class BudgetLister {
public:
    BudgetLister(const Problem& problem, Monitor& monitor)
        : graph_(problem.graph, required_first(problem), problem.required.size(), monitor),
          budget_(graph_, problem),
          walk_(graph_, problem, budget_) {}

    /// Empty after the last piece.
    [[nodiscard]] std::span<const Vertex> next(Monitor& monitor) {
        while (walk_.advance(0, monitor)) {
            if (walk_.is_wanted()) return walk_.piece();
        }
        return {};
    }

private:
    OrderedGraph graph_;
    OrderedBudget budget_;
    BudgetWalk walk_;
};

}  // namespace cutwork::pieces::search
