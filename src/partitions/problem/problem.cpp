#include "partitions/problem/problem.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <string>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "graph/components.hpp"

namespace cutwork::partitions {
namespace {

void check_arguments(const Graph& graph, const Constraints& constraints) {
    if (graph.vertex_count() > Problem::most_vertices)
        throw InputError(
            fmt::format("partitions are for graphs of up to {} vertices", Problem::most_vertices));
    if (constraints.parts == 0) throw InputError("the number of parts must be at least 1");
    if (!constraints.tolerance) return;
    if (constraints.least || constraints.most)
        throw InputError("give either bounds or a tolerance, not both");
    if (!constraints.parts)
        throw InputError("an equal share needs the number of parts, " + detail::option_name("parts", "-d N"));
    if (*constraints.tolerance < 0 || *constraints.tolerance > 1000 || constraints.tolerance->places() > 18)
        throw InputError("a tolerance must be from 0% to 100,000%, with at most 16 decimal places");
}

/// The sums of whole populations that lie within the tolerance of an equal share.
void apply_tolerance(graph::WholeBudget& whole, Weight total, Weight parts, const Decimal& tolerance) {
    const Weight one = Decimal(1).scaled(tolerance.places()).value_or(1);
    const Weight slack = std::min(tolerance.scaled(tolerance.places()).value_or(0), 1000 * one);
    whole.least = slack >= one ? 0 : (total * (one - slack) + one * parts - 1) / (one * parts);
    whole.most = std::min(total, total * (one + slack) / (one * parts));
}

/// The engine adds populations in one machine word, so their total must stay below this.
constexpr Weight total_limit = Weight{1} << 56U;

/// Whether these have fractions, and no more digits than a double prints, as prorated populations do.
bool are_floating_point(std::span<const Decimal> weights) {
    static constexpr Weight least_of_18_digits = 100'000'000'000'000'000;
    return std::ranges::any_of(weights, [](const Decimal& weight) { return weight.places() > 0; }) &&
           std::ranges::all_of(weights, [](const Decimal& weight) {
               return weight.scaled(weight.places()).value_or(least_of_18_digits) < least_of_18_digits;
           });
}

/// The whole number that this is once multiplied by ten to the `places`, rounded down. Empty if it is too
/// large.
std::optional<Weight> truncated(const Decimal& value, int places) {
    std::optional<Weight> whole = value.scaled(std::max(places, value.places()));
    for (int place = places; whole && place < value.places(); ++place) *whole /= 10;
    return whole;
}

/// Rounds the populations to a unit in which their total fits, and returns that total. The unit is finer than
/// a double could hold the total. The bounds widen by the most that rounding can move a part's sum, so a part
/// that lies on a bound, as three thirds lie on 1, is kept.
Weight round_to_fit(graph::WholeBudget& whole, Weight total, const Constraints& constraints) {
    const Weight unit = total / (total_limit / 2) + 1;
    for (Weight& cost : whole.costs) cost = (cost + unit / 2) / unit;
    const Weight rounded = std::accumulate(whole.costs.begin(), whole.costs.end(), Weight{0});
    // A bound that no sum could meet stays so.
    const bool can_be_met = whole.least <= total && whole.most >= 0;
    whole.least /= unit;
    whole.most /= unit;
    if (constraints.tolerance)
        apply_tolerance(whole, rounded, static_cast<Weight>(constraints.parts.value_or(1)),
                        *constraints.tolerance);
    constexpr Weight units_in_a_doubles_error = 8;
    const Weight error = static_cast<Weight>(whole.costs.size()) + units_in_a_doubles_error;
    whole.least = can_be_met ? std::max<Weight>(whole.least - error, 0) : rounded + 1;
    whole.most = std::min(whole.most + error, rounded);
    return rounded;
}

/// Names the component of fewest vertices, which on a map is an island.
std::string advice_to_join(const Graph& graph, const graph::Components& components) {
    std::size_t smallest = 0;
    for (std::size_t index = 1; index < components.count(); ++index) {
        if (components[index].size() < components[smallest].size()) smallest = index;
    }
    return fmt::format(
        "vertex {} is cut off from the rest; if it is on an island, {} adds an edge to the shore",
        detail::quote(graph.name(components[smallest].front())),
        detail::option_name("join=[(a, b)]", "--join A,B"));
}

/// Why the bounds cannot be met, if that shows without a search: a notice or two.
std::vector<std::string> plain_obstacle(const Problem& problem, const graph::Components& components,
                                        const graph::WholeBudget& whole, Weight total) {
    const Graph& graph = problem.graph;
    if (problem.parts > graph.vertex_count())
        return {fmt::format("{} vertices cannot make {} parts", graph.vertex_count(), problem.parts)};
    if (problem.parts != 0 && problem.parts < components.count())
        return {fmt::format("the graph has {} components, and no part can span two", components.count()),
                advice_to_join(graph, components)};
    if (problem.most_cuts && problem.parts > *problem.most_cuts + components.count())
        return {fmt::format("{} parts need at least {} cut edges", problem.parts,
                            problem.parts - components.count())};
    // Whether some number of parts within the bounds, or `parts` of them if that is not 0, can weigh `sum`.
    const auto divides = [&](Weight sum, Weight parts) {
        if (parts == 0)
            parts = whole.most <= 0 ? 1 : std::max<Weight>((sum + whole.most - 1) / whole.most, 1);
        return parts * whole.least <= sum && sum <= parts * whole.most;
    };
    const auto weight_of = [&](std::span<const Vertex> vertices) {
        Decimal sum;
        for (const Vertex vertex : vertices) sum = sum + problem.weights[vertex];
        return sum.to_string();
    };
    if (components.count() > 0 && !divides(total, problem.parts)) {
        return {fmt::format(
            "the total weight, {}, does not divide into {}parts within the bounds",
            std::accumulate(problem.weights.begin(), problem.weights.end(), Decimal()).to_string(),
            problem.parts == 0 ? "" : fmt::format("{} ", problem.parts))};
    }
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        if (whole.costs[vertex] > whole.most)
            return {fmt::format("vertex {} weighs {}, which is more than a part may",
                                detail::quote(graph.name(vertex)), weight_of({&vertex, 1}))};
    }
    for (std::size_t index = 0; index < components.count(); ++index) {
        if (!divides(whole.cost_of(components[index]), 0))
            return {fmt::format("the component of vertex {} weighs {}, which does not divide into parts "
                                "within the bounds",
                                detail::quote(graph.name(components[index].front())),
                                weight_of(components[index])),
                    advice_to_join(graph, components)};
    }
    return {};
}

/// Labels for the only partition that is left to consider, if no edge can be cut or every edge must be.
std::optional<std::vector<std::uint32_t>> forced_labels(const Problem& problem,
                                                        const graph::Components& components,
                                                        const graph::WholeBudget& whole) {
    const Graph& graph = problem.graph;
    std::vector<std::uint32_t> labels(graph.vertex_count());
    bool can_cut = false;
    bool can_join = false;
    for (std::uint32_t index = 0; index < components.count(); ++index) {
        can_cut |= whole.cost_of(components[index]) - whole.least >= whole.least;
        for (const Vertex vertex : components[index]) {
            labels[vertex] = index;
            for (const Vertex other : graph.neighbours(vertex))
                can_join |= whole.costs[vertex] + whole.costs[other] <= whole.most;
        }
    }
    if (!can_cut || problem.parts == components.count() || problem.most_cuts == 0U) return labels;
    if (can_join && problem.parts != graph.vertex_count()) return std::nullopt;
    std::iota(labels.begin(), labels.end(), 0);
    return labels;
}

bool keeps_to(const Partition& partition, const Problem& problem, const graph::WholeBudget& whole) {
    std::vector<Weight> costs(partition.weights.size());
    for (Vertex vertex = 0; vertex < whole.costs.size(); ++vertex)
        costs[partition.assignment[vertex] - 1] += whole.costs[vertex];
    return (problem.parts == 0 || problem.parts == costs.size()) &&
           partition.cuts <= problem.most_cuts.value_or(UINT32_MAX) &&
           std::ranges::all_of(costs, [&](Weight cost) { return whole.allows(cost); });
}

}  // namespace

// Maps have slivers of boundary such as 3.1e-20, whose last digits no float could show in a sum. Those are
// dropped.
Lengths::Lengths(const Graph& graph, std::span<const pieces::EdgeValue> listed) {
    std::vector<Decimal> values;
    for (const Decimal* value : graph::values_by_arc(graph, listed, "length")) values.push_back(*value);
    for (const auto& [ends, value] : listed) {
        if (value < 0)
            throw InputError(fmt::format("{} has the length {}, and lengths cannot be negative",
                                         graph::edge_name(graph, ends), value.to_string()));
        places = std::max(places, value.places());
    }
    for (const bool may_round = are_floating_point(values);; --places) {
        by_arc.clear();
        total = 0;
        while (by_arc.size() < values.size() && total < 2 * sum_limit)
            total += by_arc.emplace_back(truncated(values[by_arc.size()], places).value_or(2 * sum_limit));
        total /= 2;
        if (total < sum_limit) return;
        if (!may_round || places == 0)
            throw InputError(
                "the lengths must add up to at most 36 digits, counting decimal places; round them");
    }
}

// A tick is a small share of the longer edges, but for a few that may be far longer than the rest.
void Problem::go_by_length() {
    if (!lengths || lengths->by_arc.empty()) return;
    std::vector<Weight> sorted = lengths->by_arc;
    std::ranges::sort(sorted);
    const auto ticks_of = [&](Weight length) {
        return static_cast<std::uint16_t>(std::min<Weight>(length / tick, UINT16_MAX));
    };
    const auto zeros = static_cast<std::size_t>(std::ranges::count(sorted, 0));
    ticks.resize(sorted.size());
    for (tick = sorted[sorted.size() - 1 - (sorted.size() - zeros) / 8] / 4096 + 1;; tick *= 2) {
        std::ranges::transform(lengths->by_arc, ticks.begin(), ticks_of);
        if (std::accumulate(ticks.begin(), ticks.end(), std::uint64_t{0}) / 2 <= most_ticks) return;
    }
}

Ticks Problem::all_ticks() const {
    return ticks.empty() ? static_cast<Ticks>(graph.edge_count())
                         : std::accumulate(ticks.begin(), ticks.end(), Ticks{0}) / 2;
}

Ticks Problem::ticks_within(const Decimal& length) const {
    Ticks within = 0;
    for (Ticks more = std::bit_floor(all_ticks()); more != 0 && lengths; more /= 2) {
        if (const Weight sum = (within + more) * tick;
            sum <= lengths->total && lengths->as_decimal(sum) <= length)
            within += more;
    }
    return within;
}

Population Problem::everyone() const {
    return std::accumulate(populations.begin(), populations.end(), Population{0});
}

std::int64_t Problem::fewest_parts() const {
    if (parts != 0) return parts;
    return is_bounded() ? std::max<Population>((everyone() + bounds.most - 1) / bounds.most, 1) : 1;
}

Partition Problem::partition_of(std::vector<std::uint32_t> labels) const {
    Partition partition{.assignment = std::move(labels)};
    std::vector<std::uint32_t> numbers(graph.vertex_count());
    std::size_t arc = 0;
    Weight length = 0;
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        std::uint32_t& number = numbers[partition.assignment[vertex]];
        if (number == 0) {
            partition.weights.emplace_back();
            number = static_cast<std::uint32_t>(partition.weights.size());
        }
        partition.assignment[vertex] = number;
        partition.weights[number - 1] = partition.weights[number - 1] + weights[vertex];
        for (const Vertex other : graph.neighbours(vertex)) {
            const bool is_cut = other < vertex && partition.assignment[other] != number;
            partition.cuts += is_cut ? 1 : 0;
            length += is_cut && lengths ? lengths->by_arc[arc] : 0;
            ++arc;
        }
    }
    if (lengths) partition.length = lengths->as_decimal(length);
    return partition;
}

std::optional<Problem> pose(const Graph& graph, const Constraints& constraints, const Monitor& monitor) {
    check_arguments(graph, constraints);
    Problem problem{
        .graph = graph,
        .parts = static_cast<std::uint32_t>(std::min<std::size_t>(constraints.parts.value_or(0), UINT32_MAX)),
        .populations = std::vector<Population>(graph.vertex_count()),
        .weights = constraints.weights};
    if (constraints.edge_lengths) problem.lengths.emplace(graph, *constraints.edge_lengths);
    if (problem.weights.empty()) problem.weights.assign(graph.vertex_count(), 1);
    if (constraints.most_cuts && *constraints.most_cuts < graph.edge_count())
        problem.most_cuts = static_cast<std::uint32_t>(*constraints.most_cuts);

    graph::WholeBudget whole =
        graph::whole_budget(graph, {problem.weights, constraints.least, constraints.most}, "weight");
    Weight total = std::accumulate(whole.costs.begin(), whole.costs.end(), Weight{0});
    if ((constraints.tolerance || constraints.least || constraints.most) && total >= total_limit) {
        if (!are_floating_point(problem.weights)) {
            throw InputError(
                "under bounds, the weights must add up to at most 16 digits, counting decimal places; round "
                "them");
        }
        total = round_to_fit(whole, total, constraints);
    } else if (constraints.tolerance) {
        apply_tolerance(whole, total, problem.parts, *constraints.tolerance);
    }
    const graph::Components components(graph, {});
    if (const auto obstacle = plain_obstacle(problem, components, whole, total); !obstacle.empty()) {
        for (const std::string& line : obstacle) monitor.notice(line);
        return std::nullopt;
    }
    if (auto labels = forced_labels(problem, components, whole)) {
        problem.sole = problem.partition_of(std::move(*labels));
        if (!keeps_to(*problem.sole, problem, whole)) return std::nullopt;
    }
    if (whole.costs.empty() || (whole.least <= std::ranges::min(whole.costs) && whole.most == total))
        return problem;

    std::ranges::transform(whole.costs, problem.populations.begin(),
                           [](Weight cost) { return static_cast<Population>(cost); });
    if (problem.parts != 0) {  // A part weighs what the others leave.
        const Weight others = problem.parts - 1;
        whole.least = std::max(whole.least, total - others * whole.most);
        whole.most = std::min(whole.most, total - others * whole.least);
    }
    problem.bounds = {static_cast<Population>(whole.least), static_cast<Population>(whole.most)};
    return problem;
}

}  // namespace cutwork::partitions
