#include "partitions/problem/plan.hpp"

#include <cmath>
#include <functional>
#include <queue>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "frontier/order/order_search.hpp"
#include "graph/components.hpp"
#include "timings/timings.hpp"

namespace cutwork::partitions {
namespace {

[[noreturn]] void refuse_width(std::size_t width) {
    throw MemoryLimitError(
        fmt::format("this graph is out of reach: a sweep across it would have a frontier of about {} "
                    "vertices, and the limit is {}",
                    width, widest_frontier));
}

class ComponentOrder final : public OrderSearch {
public:
    ComponentOrder(const Graph& graph, bool by_sets, Monitor& monitor)
        : OrderSearch(graph, monitor), by_sets_(by_sets) {}

    [[nodiscard]] Order find() && {
        run(0);
        if (best_.empty()) refuse_width(rough_width(graph_));
        return std::move(best_);
    }

private:
    void consider(Order order, double states) override {
        if (std::isinf(states)) return;
        const double seconds =
            !by_sets_ ? states * timings::partition_state
                      : std::sqrt(member_sets(steps_of(graph_, order, {}))) * timings::order_for_a_proof;
        if (seconds < seconds_) seconds_ = seconds, best_ = order;
        OrderSearch::consider(std::move(order), states);
    }

    /// About a tenth of what a count into four parts would take, or of a proof of the best.
    [[nodiscard]] double search_seconds() override { return std::clamp(seconds_, 2e-4, 1.0); }

    bool by_sets_;
    Order best_;
    double seconds_ = std::numeric_limits<double>::infinity();
};

Order order_by_components(const Graph& graph, bool by_sets, Monitor& monitor) {
    const graph::Components components(graph, {});
    Order order;
    for (std::size_t index = 0; index < components.count(); ++index) {
        Order members(components[index].begin(), components[index].end());
        std::ranges::sort(members);
        const Graph component = graph::induced_subgraph(graph, members);
        for (const Vertex vertex : ComponentOrder(component, by_sets, monitor).find())
            order.push_back(members[vertex]);
    }
    return order;
}

/// Dijkstra's algorithm from the step's vertex through the unswept ones. `slots` has those of the swept
/// vertices. A long search is cut short, and the slots that it has not met get the distance that it had
/// reached.
void find_distances(const Problem& problem, std::span<const int> slots, SlotSet unmet, PlannedStep& step) {
    constexpr std::size_t most_visited = 1000;
    std::priority_queue<std::pair<Population, Vertex>, std::vector<std::pair<Population, Vertex>>,
                        std::greater<>>
        queue;
    std::unordered_set<Vertex> seen = {step.vertex};
    for (queue.emplace(0, step.vertex); unmet != 0 && !queue.empty() && seen.size() < most_visited;) {
        const auto [distance, vertex] = queue.top();
        if (distance > problem.bounds.most) break;
        queue.pop();
        for (const Vertex next : problem.graph.neighbours(vertex)) {
            if (!seen.insert(next).second) continue;
            if (slots[next] < 0) {
                queue.emplace(distance + problem.populations[next], next);
            } else {
                step.distances[slots[next]] = distance;
                unmet &= ~slot_bit(slots[next]);
            }
        }
    }
    const Population beyond = queue.empty() ? problem.bounds.most + 1 : queue.top().first;
    for_each_slot(unmet, [&](unsigned slot) { step.distances[slot] = beyond; });
}

void bound_numbers_of_parts(const Problem& problem, Population swept, std::int64_t vertices_left,
                            PlannedStep& step) {
    const std::int64_t parts = problem.parts;
    const auto [least, most] = problem.bounds;
    step.least_begun = parts - vertices_left;
    step.most_closed = vertices_left > 0 ? parts - 1 : parts;
    if (most > 0) {
        step.least_begun = std::max(step.least_begun, (swept + most - 1) / most);
        step.most_closed = std::min(step.most_closed, parts - (step.remaining + most - 1) / most);
    }
    if (least > 0) {
        step.least_begun = std::max(step.least_begun, parts - step.remaining / least);
        step.most_closed = std::min(step.most_closed, swept / least);
    }
}

}  // namespace

Plan::Plan(const Problem& posed, Monitor& monitor, bool seeks_short_cuts)
    : Plan(posed, order_by_components(posed.graph, seeks_short_cuts || posed.most_cuts, monitor), monitor) {}

Plan::Plan(Problem posed, const Order& order, Monitor& monitor) : problem(std::move(posed)) {
    monitor.require_memory(static_cast<double>(order.size() * sizeof(PlannedStep)), "the plan");
    const std::vector<Step> plain_steps = steps_of(problem.graph, order, {});
    width = plain_steps.size() < order.size() ? most_slots : width_of(plain_steps);
    if (width > widest_frontier) refuse_width(width);

    const Population total = problem.everyone();
    Population swept = 0;
    Frontier frontier;
    std::vector<int> slots(order.size(), -1);
    steps.reserve(order.size());
    for (const Step& plain : plain_steps) {
        monitor.poll();
        PlannedStep& step = steps.emplace_back(PlannedStep{plain});
        step.population = problem.populations[step.vertex];
        swept += step.population;
        step.remaining = total - swept;
        bound_numbers_of_parts(problem, swept, std::ssize(order) - std::ssize(steps), step);
        if (step.stays) step.exit_keys[0] = step.leaves_at << 8U | (step.slot + 1U);
        for_each_slot(frontier.slots, [&](unsigned slot) {
            step.populations[slot] = problem.populations[frontier.vertex[slot]];
            if ((step.leaving & slot_bit(slot)) == 0)
                step.exit_keys[slot + 1] = static_cast<std::uint32_t>(frontier.exit_key(slot));
        });
        problem.for_each_edge(step.vertex, [&](Vertex other, Ticks ticks) {
            if (slots[other] >= 0) step.ticks[slots[other]] = static_cast<std::uint16_t>(ticks);
        });
        if (problem.is_bounded()) find_distances(problem, slots, frontier.slots, step);
        slots[step.vertex] = step.slot;
        frontier.advance(step);
    }
}

Partition Plan::partition_of(std::span<const BranchIndex> branches) const {
    std::vector<std::uint32_t> labels(steps.size());
    std::array<std::uint32_t, widest_frontier + 1> by_branch{};
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const PlannedStep& step = steps[index];
        by_branch[0] = step.vertex;
        labels[step.vertex] = by_branch[branches[index]];
        if (step.stays) by_branch[step.slot + 1] = labels[step.vertex];
    }
    return problem.partition_of(std::move(labels));
}

}  // namespace cutwork::partitions
