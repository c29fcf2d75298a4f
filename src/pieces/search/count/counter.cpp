#include <algorithm>
#include <mutex>
#include <utility>

#include "pieces/search/budget/budget_search.hpp"
#include "pieces/search/count/branch_counter.hpp"
#include "pieces/search/count/footprint.hpp"
#include "pieces/search/count/search_space.hpp"
#include "pieces/search/search.hpp"

namespace cutwork::pieces::search {

class Counter::Worker : public BranchCounter {
    using BranchCounter::BranchCounter;
};

Counter::Counter(const Problem& problem, const TreePartition& plan, Monitor& monitor)
    : problem_(&problem), plan_(&plan), workers_(monitor.threads()) {}

Counter::~Counter() = default;

void Counter::for_each(std::size_t count, Monitor& monitor, const detail::ThreadPool::Task& task) const {
    for_each_within_memory(Footprint(plan_->space->graph()), count, monitor, task);
}

Tally Counter::count(std::size_t unit, unsigned worker, Monitor& monitor) {
    const SearchSpace& space = *plan_->space;
    // A throw leaves a search half done, so the worker is put back only once it has finished.
    std::unique_ptr<Worker> counter = std::move(workers_[worker]);
    if (!counter) counter = std::make_unique<Worker>(space.graph(), monitor);
    PartialPiece& partial = counter->partial();
    partial.work().report_to(monitor);

    const auto least = static_cast<std::uint32_t>(problem_->total_only ? 0 : problem_->min_size);
    Series<Count> sizes;
    sizes.reset(least, static_cast<std::uint32_t>(problem_->max_size), problem_->total_only);
    space.for_each_branch(*problem_, plan_->units[unit], partial, [&](const Branch& branch) {
        if (space.shapes() != nullptr) {
            space.shapes()->add(partial, branch, sizes);
        } else {
            counter->add(branch, sizes);
        }
    });
    workers_[worker] = std::move(counter);

    Tally tally(problem_->tally_size());
    for (std::uint32_t size = least; size < sizes.end(); ++size) {
        tally[size - least] = problem_->modulus != 0 ? sizes[size] % problem_->modulus : sizes[size];
    }
    return tally;
}

Tally count(const Problem& problem, Monitor& monitor) {
    if (problem.budget) return count_under_budget(problem, monitor);
    const TreePartition plan =
        make_plan(prepare(problem, Goal::count, monitor), problem, monitor.threads(), monitor);
    Counter counter(problem, plan, monitor);
    Tally sums(problem.tally_size());
    std::mutex mutex;
    counter.for_each(plan.unit_count(), monitor, [&](std::size_t unit, unsigned worker) {
        const Tally tally = counter.count(unit, worker, monitor);
        const std::scoped_lock lock(mutex);
        std::ranges::transform(sums, tally, sums.begin(), std::plus{});
    });
    return sums;
}

}  // namespace cutwork::pieces::search
