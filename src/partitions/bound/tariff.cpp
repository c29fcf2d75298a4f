#include "partitions/bound/tariff.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/platform/vectors.hpp"

namespace cutwork::partitions {
namespace {

[[gnu::always_inline]] inline Cost price_of(std::span<const std::uint8_t> members, const Cost* prices) {
    Cost sum = 0;
    for (std::size_t vertex = 0; vertex < members.size(); ++vertex) sum += members[vertex] * prices[vertex];
    return sum;
}

/// The ticks of all the edges, with the longest eighth cut down to the length of the next. Users make a few
/// edges very long so that they are never cut, and those must not set the scale.
std::int64_t usual_ticks(const Problem& problem) {
    if (!problem.goes_by_length()) return problem.all_ticks();
    std::vector<std::uint16_t> ticks = problem.ticks;
    std::erase(ticks, 0);
    const auto longest = ticks.end() - std::ssize(ticks) / 8;
    std::sort(ticks.begin(), ticks.end());
    if (!ticks.empty()) std::fill(longest, ticks.end(), longest[-1]);
    return std::accumulate(ticks.begin(), ticks.end(), std::int64_t{0}) / 2;
}

}  // namespace

Tariff::Tariff(const Plan& swept)
    : plan(swept), window(swept.problem.bounds), prices(swept.problem.graph.vertex_count()) {
    const auto ticks = std::max<std::int64_t>(usual_ticks(plan.problem), 1);
    const auto edges = std::max<std::int64_t>(static_cast<std::int64_t>(plan.problem.graph.edge_count()), 1);
    const std::int64_t dearest = Problem::most_ticks / std::max<Ticks>(plan.problem.all_ticks(), 1);
    tick = static_cast<Cost>(std::max<std::int64_t>(std::min(1024 * edges / ticks, dearest), 1));
    edge = static_cast<Cost>(std::max<std::int64_t>(tick * ticks / edges, 1));
}

void Tariff::widen_to(Population breadth) {
    const PopulationRange bounds = plan.problem.bounds;
    const Population margin = std::max<Population>(breadth - (bounds.most - bounds.least), 0) / 2;
    window = {bounds.least - margin, bounds.most + margin};
}

Part Tariff::part_of(Members members) const {
    Cost perimeter = 0;
    Population population = 0;
    for (Vertex vertex = 0; vertex < members.size(); ++vertex) {
        if (members[vertex] == 0) continue;
        population += plan.problem.populations[vertex];
        plan.problem.for_each_edge(vertex, [&](Vertex other, Ticks ticks) {
            perimeter += members[other] == 0 ? tick * static_cast<Cost>(ticks) : 0;
        });
    }
    return {std::move(members), perimeter, population};
}

Cost Tariff::cost_of(const Part& part) const {
    return part.perimeter - detail::run_vectorised<price_of>(std::span(part.members), prices.data());
}

std::int64_t Tariff::all_prices() const {
    return std::accumulate(prices.begin(), prices.end(), std::int64_t{0});
}

}  // namespace cutwork::partitions
