// The size of the search tree under a budget, by Chen's heuristic sampling ("Heuristic sampling: a method for
// predicting the performance of tree searching programs", 1992). The nodes of each level are sorted into
// *strata* that should have subtrees of a like size, and one random node of each stratum stands for them all.

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "numbers/random.hpp"
#include "pieces/search/budget/budget_search.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::search {
namespace {

struct Representative {
    NodePath path;
    double nodes = 0;  ///< That it stands for.
};

/// A node's candidates, to three binary digits, and the eighths of the budget that it has spent.
std::pair<std::size_t, int> stratum_of(const BudgetWalk& walk, const OrderedBudget& budget) {
    const auto dropped = std::max<std::size_t>(std::bit_width(walk.candidates()), 3) - 3;
    return {walk.candidates() >> dropped << dropped,
            static_cast<int>(8 * walk.cost() / std::max<Weight>(budget.most, 1))};
}

}  // namespace

Cost estimate_under_budget(const OrderedGraph& graph, const Problem& problem, Monitor& monitor) {
    constexpr double past_all_reason = 1e40;
    const double most_own_steps = 2e7 + 8 * static_cast<double>(graph.size() + graph.adjacency().size());
    const OrderedBudget budget(graph, problem);
    BudgetWalk walk(graph, problem, budget);
    Random random(1);
    double steps = 0;
    std::vector<Representative> level{{.nodes = 1}};
    while (!level.empty() && steps < past_all_reason && static_cast<double>(walk.steps()) < most_own_steps) {
        std::map<std::pair<std::size_t, int>, Representative> strata;
        for (const auto& [path, nodes] : level) {
            monitor.poll();
            walk.go_to(path);
            const std::uint64_t before = walk.steps();
            for (; walk.descend(); walk.ascend()) {
                if (walk.candidates() == 0) continue;
                Representative& chosen = strata[stratum_of(walk, budget)];
                chosen.nodes += nodes;
                if (static_cast<double>(random.next()) * 0x1p-64 * chosen.nodes <= nodes)
                    chosen.path = walk.path();
            }
            steps += nodes * static_cast<double>(walk.steps() - before);
        }
        level.clear();
        for (auto& [stratum, chosen] : strata) level.push_back(std::move(chosen));
    }
    const auto bytes_a_vertex = static_cast<double>(8 * sizeof(Weight));
    return {.seconds = steps * timings::budget_step,
            .bytes = bytes_a_vertex * graph.size() + static_cast<double>(graph.adjacency().size_bytes())};
}

}  // namespace cutwork::pieces::search
