#include "graph/whole_numbers.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::graph {
namespace {

/// How many of the whole numbers from 0 to `last` satisfy `holds`, which is true up to some point and then
/// false.
template <class Predicate>
Weight count_leading(Weight last, Predicate holds) {
    Weight low = 0;
    for (Weight high = last + 1; low < high;) {
        const Weight middle = low + (high - low) / 2;
        holds(middle) ? low = middle + 1 : high = middle;
    }
    return low;
}

}  // namespace

WholeWeights::WholeWeights(const Graph& graph, std::span<const Decimal> weights, std::string_view noun) {
    if (weights.size() != graph.vertex_count())
        throw InputError(
            fmt::format("{} {}s were given for {} vertices", weights.size(), noun, graph.vertex_count()));
    for (const Decimal& weight : weights) places = std::max(places, weight.places());
    constexpr Weight sum_limit = Weight{1} << 120U;
    Weight used = 0;
    for (Vertex vertex = 0; vertex < weights.size(); ++vertex) {
        values.push_back(weights[vertex].scaled(places).value_or(sum_limit));
        used += std::max(values.back(), -values.back());
        if (used < sum_limit) continue;
        throw InputError(
            fmt::format("the {0} of vertex {1} takes sums past 36 digits, with the {2} decimal places that "
                        "the {0}s use; round or rescale them",
                        noun, detail::quote(graph.name(vertex)), places));
    }
}

WholeBudget whole_budget(const Graph& graph, const Budget& budget, std::string_view noun) {
    if (budget.least && budget.most && *budget.most < *budget.least) {
        throw InputError(fmt::format("the range {}..{} runs backwards; put the least first",
                                     budget.least->to_string(), budget.most->to_string()));
    }
    WholeWeights costs(graph, budget.costs, noun);
    Weight unit = 0;
    for (Vertex vertex = 0; vertex < costs.values.size(); ++vertex) {
        if (costs.values[vertex] < 0) {
            throw InputError(fmt::format("the {0} of vertex {1} is {2}, and {0}s cannot be negative", noun,
                                         detail::quote(graph.name(vertex)),
                                         budget.costs[vertex].to_string()));
        }
        for (Weight rest = costs.values[vertex]; rest != 0;) rest = std::exchange(unit, rest) % rest;
    }
    for (Weight& cost : costs.values) cost /= std::max<Weight>(unit, 1);

    // A bound may have any number of places, so it is compared with sums rather than scaled.
    const Weight total = std::accumulate(costs.values.begin(), costs.values.end(), Weight{0});
    const auto as_decimal = [&](Weight sum) { return Decimal(sum * unit, -costs.places); };
    return {.costs = std::move(costs.values),
            .least = count_leading(
                total, [&](Weight sum) { return budget.least && as_decimal(sum) < *budget.least; }),
            .most = count_leading(
                        total, [&](Weight sum) { return !budget.most || as_decimal(sum) <= *budget.most; }) -
                    1};
}

}  // namespace cutwork::graph
