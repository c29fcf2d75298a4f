#include "partitions/bound/perimeter_bound.hpp"

#include <algorithm>

namespace cutwork::partitions {
namespace {

SlotSet members_after(const PlannedStep& step, SlotSet members, bool takes) {
    return (members & ~step.leaving) | (takes && step.stays ? slot_bit(step.slot) : 0);
}

/// A set of slots is its own index in the plain table, so the whole frontier is the last.
std::size_t slot_sets_before(const Plan& plan, std::size_t step) {
    return static_cast<std::size_t>(plan.frontier_before(step)) + 1;
}

/// Finds the rows of a layer, for sets that seldom fall from one call to the next.
struct RowFinder {
    const StaircaseLayer& layer;
    std::size_t row = 0;

    Staircase operator()(RankSet members) {
        while (row + 1 < layer.size() && layer.members(row) < members) ++row;
        return layer.members(row) == members ? layer.stairs(row) : Staircase();
    }
};

}  // namespace

PerimeterBound::PerimeterBound(const Tariff& tariff, const Beginnings& beginnings, Cost ceiling,
                               MemoryBudget& budget, Monitor& monitor)
    : cost_a_tick_(2 * tariff.tick), tables_(budget), rows_(budget), stairs_(budget), plain_(budget) {
    const Plan& plan = tariff.plan;
    const std::array closed{Stair{tariff.window.least, 0}, Stair{tariff.window.most + 1, endless}};
    tables_.assign(plan.steps.size() + 1, {.least_of_new = endless});
    StaircaseLayer later(budget);
    StaircaseLayer layer(budget);
    later.add(0, closed);
    record(plan.steps.size(), later, [](RankSet /*members*/) { return SlotSet{0}; });
    Envelope envelope{Bands(tariff.window.most)};
    for (std::size_t index = plan.steps.size(); index-- > 0; std::swap(later, layer)) {
        const RankedStep step(tariff, index);
        layer.clear();
        layer.add(0, closed);
        RowFinder left{later};
        RowFinder taken{later};
        for (std::size_t row = beginnings.first_row(index) + 1; row < beginnings.first_row(index + 1);
             ++row) {
            if (row % 1024 == 0) monitor.poll();
            const RankSet members = beginnings.members(row);
            const Staircase if_left = left(step.after(members, false));
            const Staircase if_taken = taken(step.after(members, true));
            if (if_left.empty() && if_taken.empty()) continue;
            envelope.reset(beginnings.allowance(index, row), 0);
            envelope.add(if_left, 0, step.cost(members, false));
            envelope.add(if_taken, -step.step.population, step.cost(members, true));
            if (!envelope.stairs().empty()) layer.add(members, envelope.stairs());
        }
        record(index, layer, [&](RankSet members) { return step.slots_of(members); });
        finish_step(tariff, index, ceiling);
    }
    finish(plan, ceiling);
}

std::size_t PerimeterBound::plain_entries(const Plan& plan) {
    std::size_t entries = 0;
    for (std::size_t step = 0; step <= plan.steps.size(); ++step) entries += slot_sets_before(plan, step);
    return entries;
}

PerimeterBound::PerimeterBound(const Tariff& tariff, MemoryBudget& budget, Monitor& monitor)
    : cost_a_tick_(2 * tariff.tick), tables_(budget), rows_(budget), stairs_(budget), plain_(budget) {
    const Plan& plan = tariff.plan;
    tables_.assign(plan.steps.size() + 1, {.least_of_new = endless});
    plain_.reset(plain_entries(plan));
    plain_[0] = 0;
    for (std::size_t index = plan.steps.size(); index-- > 0;) {
        tables_[index].first = tables_[index + 1].first + slot_sets_before(plan, index + 1);
        Cost* const costs = &plain_[tables_[index].first];
        costs[0] = 0;
        const SlotSet frontier = plan.frontier_before(index);
        std::size_t filled = 0;
        for (SlotSet members = frontier; members != 0; members = (members - 1) & frontier) {
            if (++filled % 1024 == 1) monitor.poll();
            costs[members] = std::min(cost_after(tariff, index, members, 0, false),
                                      cost_after(tariff, index, members, 0, true));
        }
        finish_step(tariff, index, endless / 2);
    }
    finish(plan, endless / 2);
    reach_ = INT32_MAX;
}

void PerimeterBound::finish_step(const Tariff& tariff, std::size_t index, Cost ceiling) {
    const Cost of_new = cost_after(tariff, index, 0, 0, true);
    tables_[index].least_of_new = std::min(least_of_new(index + 1), of_new <= ceiling ? of_new : endless);
    tables_[index].prices = prices_from(index + 1) + tariff.prices[tariff.plan.steps[index].vertex];
}

void PerimeterBound::finish(const Plan& plan, Cost ceiling) {
    const std::int64_t cheapest = std::min(least_of_new(0), ceiling + 1);
    const std::int64_t others = prices_from(0) + (plan.problem.fewest_parts() - 1) * cheapest;
    const auto ticks_of = [&](std::int64_t cost) {
        return static_cast<Ticks>(
            std::clamp<std::int64_t>((cost + cost_a_tick_ - 1) / cost_a_tick_, 0, INT32_MAX));
    };
    least_cut_ = ticks_of(others + cheapest);
    reach_ = ticks_of(others + ceiling + 1);
}

template <class SlotsOf>
void PerimeterBound::record(std::size_t step, const StaircaseLayer& layer, SlotsOf slots_of) {
    StepTable& table = tables_[step];
    const std::size_t places = std::bit_ceil(2 * layer.size());
    table.first = rows_.size();
    table.shift = 32 - static_cast<unsigned>(std::countr_zero(places));
    rows_.resize(table.first + places);
    const std::span<Row> rows = rows_.span().last(places);
    std::ranges::fill(rows, Row{});
    std::size_t next = stairs_.size();
    stairs_.resize(next + layer.stair_count());
    for (std::size_t row = 0; row < layer.size(); ++row) {
        const SlotSet members = slots_of(layer.members(row));
        std::size_t place = table.place_of(members);
        while (rows[place].size != 0) place = (place + 1) & (places - 1);
        rows[place] = {static_cast<std::uint32_t>(members),
                       static_cast<std::uint32_t>(layer.stairs(row).size()), next};
        std::ranges::copy(layer.stairs(row), stairs_.data() + next);
        next += rows[place].size;
    }
}

Cost PerimeterBound::cost_after(const Tariff& tariff, std::size_t index, SlotSet members,
                                Population population, bool takes) const {
    const PlannedStep& step = tariff.plan.steps[index];
    const Cost later = least_cost(index + 1, members_after(step, members, takes),
                                  population + (takes ? step.population : 0));
    if (later == endless) return endless;
    return later +
           tariff.tick * static_cast<Cost>(step.ticks_to(step.neighbours & (takes ? ~members : members))) -
           (takes ? tariff.prices[step.vertex] : 0);
}

std::vector<Part> PerimeterBound::cheapest_parts(const Tariff& tariff, Cost limit, std::size_t most) const {
    const std::vector<PlannedStep>& steps = tariff.plan.steps;
    std::vector<Part> parts;
    for (std::size_t first = 0; first < steps.size() && parts.size() < most; ++first) {
        if (cost_after(tariff, first, 0, 0, true) > limit) continue;
        Members vertices(steps.size());
        SlotSet members = 0;
        Population population = 0;
        for (std::size_t index = first; index == first || members != 0; ++index) {
            const bool takes = index == first || cost_after(tariff, index, members, population, true) <
                                                     cost_after(tariff, index, members, population, false);
            members = members_after(steps[index], members, takes);
            if (!takes) continue;
            vertices[steps[index].vertex] = 1;
            population += steps[index].population;
        }
        parts.push_back(tariff.part_of(std::move(vertices)));
    }
    return parts;
}

}  // namespace cutwork::partitions
