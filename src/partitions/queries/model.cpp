#include "partitions/queries/model.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "partitions/bound/pricing.hpp"

namespace cutwork::partitions {
namespace {

/// As `Sweeper` gives it, for two arcs a state and counts of one word, at two grades if there are any.
BytesPerState cost_of_sweeping(const Plan& plan, bool by_cuts) {
    const auto words = static_cast<double>(PopulationRules(plan).words());
    return {.in_hand = 24 * words + 44 + (by_cuts || plan.problem.most_cuts ? 56 : 0)};
}

/// A node of the first pass is kept with its signature and about three moves.
constexpr BytesPerState cost_of_tabulating{.in_hand = 100, .kept = 80};

/// The table may cost a few seconds. One that would cost more prunes too little to be of use.
std::optional<PerimeterBound> bound_for(const Plan& plan, std::optional<Ticks> most, MemoryBudget& budget,
                                        Monitor& monitor) {
    if (!most) return std::nullopt;
    Pricing pricing(plan, budget, monitor);
    pricing.improve(
        std::clamp(16 * member_sets(plan.steps) / static_cast<double>(plan.steps.size()), 64.0, 1e5));
    for (Ticks wanted = *most;; wanted += *most / 32 + 1) {
        std::optional<PerimeterBound> table = pricing.tabulate(wanted, 1e9);
        if (!table || table->reach() > *most) return table;
    }
}

}  // namespace

Model::Model(const Plan& plan, SpecOptions options, bool explain, Monitor& monitor, bool for_counting)
    : sweeping_(cost_of_sweeping(plan, options.by_cuts)),
      budget_(monitor.memory_limit(), 0),
      bound_(bound_for(plan, options.most_ticks, budget_, monitor)),
      direct_(plan, {.by_cuts = options.by_cuts,
                     .spanning_trees = options.spanning_trees,
                     .most_ticks = options.most_ticks,
                     .bound = bound_ ? &*bound_ : nullptr}) {
    const Problem& problem = plan.problem;
    const bool tabulates = problem.is_bounded() && !options.most_ticks;
    if (explain)
        monitor.notice(describe(plan) + (tabulates ? ", first without the populations and then with them"
                                         : bound_  ? ", pruned by the parts' least perimeters"
                                                   : ""));
    if (!tabulates) return;
    std::uint64_t nodes = 0;
    bool is_judged = false;
    tabulated_.emplace(plan, options, budget_, monitor, [&](const Layer& layer) {
        // The reach is judged once, when the table has cost so much that this adds little.
        nodes += layer.table.map.states;
        if (nodes < 1 << 20 || layer.table.map.states < 1 << 13 || std::exchange(is_judged, true)) return;
        // The direct spec has the second pass's states and some dead ends, and needs no table.
        if (for_counting) require_reach(direct_, sweeping_, monitor);
        options.tracks_populations = false;
        require_reach(PartitionSpec(plan, options), cost_of_tabulating, monitor);
    });
}

// The estimate is rough, so a sweep that would soon fill a small limit is left to try.
void Model::require_reach(const Spec& spec, BytesPerState cost, Monitor& monitor) {
    constexpr double left_to_try = 4e9;
    const auto limit = static_cast<double>(budget_.limit());
    if (!outgrows(spec, cost, std::max(limit, left_to_try), budget_, monitor)) return;
    throw MemoryLimitError(
        fmt::format("this is out of reach: by a rough estimate, the sweep would need more memory than the "
                    "limit of {}; a low {} keeps to the compact partitions, which need far less",
                    detail::describe_bytes(limit), detail::option_name("most_cuts", "--most-cuts")));
}

std::string describe(const Plan& plan) {
    return fmt::format("a sweep of {} vertices with a frontier of {}", plan.steps.size(), plan.width);
}

}  // namespace cutwork::partitions
