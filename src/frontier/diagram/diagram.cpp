#include "frontier/diagram/diagram.hpp"

#include <algorithm>
#include <utility>

#include "frontier/diagram/sweeper.hpp"

namespace cutwork::frontier {

Diagram::Diagram(const Spec& spec, const Semiring& semiring, MemoryBudget& budget, detail::Monitor& monitor,
                 DiagramOptions options)
    : spec_(spec), semiring_(semiring), budget_(budget), options_(std::move(options)), outcome_(budget) {
    const std::size_t shortest = std::min<std::size_t>(options_.free_bytes, budget.limit() / 4);
    Sweeper sweeper(spec, &semiring, budget, monitor);
    std::size_t beginning_bytes = 0;
    std::size_t record_bytes = 0;
    while (!sweeper.done()) {
        if (beginnings_.empty() || record_bytes > std::max(shortest, beginning_bytes)) {
            records_.clear();
            record_bytes = 0;
            beginning_bytes += beginnings_.emplace_back(sweeper.layer()).bytes();
        }
        monitor.report(share_before(sweeper.layer().step) / 2);
        sweeper.advance();
        record_bytes += bytes_of_last_step(sweeper);
        // To copy a step takes nearly as long as to find it, so a diagram of several stretches keeps none
        // yet.
        if (beginnings_.size() == 1) record_last_step(sweeper);
    }
    recorded_stretch_ = beginnings_.size() == 1 ? 0 : beginnings_.size();
    outcome_ = ValueTable(sweeper.layer().table);
}

void Diagram::for_each_step_backwards(detail::Monitor& monitor,
                                      const std::function<void(const StepRecord&)>& visit) {
    for (std::size_t stretch = beginnings_.size(); stretch-- > 0;) {
        if (stretch != recorded_stretch_) rebuild(stretch, monitor);
        for (std::size_t i = records_.size(); i-- > 0;) {
            monitor.poll();
            visit(records_[i]);
            monitor.report(1 - share_before(records_[i].step) / 2);
        }
    }
}

void Diagram::record_last_step(const Sweeper& sweeper) {
    const Layer& parents = sweeper.previous();
    const bool detailed = is_detailed(parents.step);
    StepRecord& record = records_.emplace_back(StepRecord{
        parents.step, detailed ? parents.table : ValueTable(budget_), Buffer<Word>(budget_), sweeper.arcs()});
    if (!detailed) return record.parents.map.copy_from(parents.table.map);
    if (options_.detailed.empty()) return;
    record.states.reset(parents.table.map.states * spec_.state_words());
    Word* next = record.states.data();
    for (const Buffer<Word>& shard : parents.shards) next = std::ranges::copy(shard.span(), next).out;
}

std::size_t Diagram::bytes_of_last_step(const Sweeper& sweeper) const {
    const Layer& parents = sweeper.previous();
    std::size_t bytes = sizeof(StepRecord);
    for (const ShardArcs& shard : sweeper.arcs()) bytes += sizeof(shard) + shard.arcs.bytes();
    if (!is_detailed(parents.step)) return bytes + parents.table.map.extents.bytes();
    return bytes + (options_.detailed.empty() ? parents.table.bytes() : parents.bytes());
}

double Diagram::share_before(std::size_t step) const {
    if (options_.share_done.empty()) return static_cast<double>(step) / static_cast<double>(spec_.steps());
    return options_.share_done[step];
}

void Diagram::rebuild(std::size_t stretch, detail::Monitor& monitor) {
    recorded_stretch_ = beginnings_.size();  // None, should the monitor stop this halfway.
    records_.clear();
    const std::size_t end = stretch + 1 == beginnings_.size() ? spec_.steps() : beginnings_[stretch + 1].step;
    Sweeper sweeper(spec_, &semiring_, beginnings_[stretch], budget_, monitor);
    while (sweeper.layer().step < end) {
        sweeper.advance();
        record_last_step(sweeper);
    }
    recorded_stretch_ = stretch;
}

}  // namespace cutwork::frontier
