// `best` for callers who have arrays of doubles.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "cutwork/pieces/best.hpp"

namespace cutwork::pieces {
namespace {

double magnitude_of(std::span<const double> values, std::string_view what) {
    double sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        sum += std::abs(values[i]);
        if (!std::isfinite(sum))
            throw InputError(
                fmt::format("the {} {} is {}; give finite numbers with a finite sum", what, i, values[i]));
    }
    return sum;
}

/// For each edge of `tree`, which rises, the first of its cheapest copies in `edges`.
std::vector<std::size_t> places_of(std::span<const Edge> tree, std::span<const Edge> edges,
                                   std::span<const double> costs) {
    std::vector<std::size_t> places(tree.size(), SIZE_MAX);
    for (std::size_t place = 0; place < edges.size(); ++place) {
        const Edge ends = std::minmax(edges[place].first, edges[place].second);
        const auto found = std::ranges::lower_bound(tree, ends);
        if (found == tree.end() || *found != ends) continue;
        std::size_t& cheapest = places[static_cast<std::size_t>(found - tree.begin())];
        if (cheapest == SIZE_MAX || costs[place] < costs[cheapest]) cheapest = place;
    }
    std::ranges::sort(places);
    return places;
}

}  // namespace

PrizeTree steiner_tree(std::span<const Edge> edges, std::span<const double> prizes,
                       std::span<const double> costs, std::optional<Vertex> root, const Control& control) {
    if (costs.size() != edges.size())
        throw InputError(fmt::format("{} costs were given for {} edges", costs.size(), edges.size()));
    constexpr int bits = 99;
    int exponent = 0;
    std::frexp(std::max(magnitude_of(prizes, "prize of vertex"), magnitude_of(costs, "cost of edge")),
               &exponent);
    const auto whole = [&](double value) {
        return Decimal(static_cast<Decimal::Coefficient>(std::ldexp(value, bits - exponent)), 0);
    };

    BestOptions options{.control = control};
    if (root) options.include = {*root};
    std::vector<EdgeValue>& edge_costs = options.edge_costs.emplace();
    edge_costs.reserve(edges.size());
    for (std::size_t place = 0; place < edges.size(); ++place) {
        if (costs[place] < 0)
            throw InputError(fmt::format("the cost of edge {} is {}, and a tree's costs cannot be negative",
                                         place, costs[place]));
        edge_costs.push_back({edges[place], whole(costs[place])});
    }
    std::vector<Decimal> weights(prizes.size());
    std::ranges::transform(prizes, weights.begin(), whole);
    BestPiece found = best(Graph::from_edges(prizes.size(), edges), weights, options).value_or(BestPiece());
    return {std::move(found.vertices), places_of(found.edges, edges, costs)};
}

}  // namespace cutwork::pieces
