#include "partitions/queries/within_cuts.hpp"

#include "partitions/bound/pricing.hpp"
#include "partitions/queries/path_walker.hpp"

namespace cutwork::partitions {
namespace {

/// Each further cut edge allows several times as many partitions, so a limit is too loose to list under if a
/// little annealing gets well within it. What it finds within the limit is visited too.
bool is_loose(const Plan& plan, Ticks most_cuts, Monitor& monitor,
              const std::function<void(Partition)>& visit) {
    MemoryBudget budget(monitor.memory_limit(), 0);
    Pricing pricing(plan, budget, monitor);
    pricing.improve(256);
    for (int tries = 0; tries < 8 && plan.problem.parts != 0; ++tries) {
        std::optional<std::vector<std::uint32_t>> labels = pricing.compact_partition(96);
        if (!labels) continue;
        const Partition found = plan.problem.partition_of(std::move(*labels));
        if (found.cuts <= most_cuts) visit(found);
        if (found.cuts + 4 < most_cuts) return true;
    }
    return false;
}

}  // namespace

bool list_few_within_cuts(Problem problem, Monitor& monitor, const std::function<void(Partition)>& visit) {
    if (!problem.most_cuts) return false;
    const Ticks most_cuts = *problem.most_cuts;
    problem.ticks.clear();
    const Plan plan(problem, monitor);
    if (is_loose(plan, most_cuts, monitor, visit)) return false;
    PathWalker walker(plan, most_cuts, false, monitor);
    walker.allow(static_cast<std::uint64_t>(std::min(8 * member_sets(plan.steps), 3e7)));
    while (std::optional<Partition> found = walker.next(monitor)) visit(std::move(*found));
    return !walker.has_given_up();
}

}  // namespace cutwork::partitions
