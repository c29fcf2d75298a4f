// The formulas of the census as an engine for plain counts.

#include <limits>
#include <string>

#include <gmock/gmock.h>

#include "cutwork/pieces.hpp"
#include "pieces/census/twin.hpp"
#include "pieces/planning/formulas.hpp"

namespace cutwork::pieces {
namespace {

TEST(Formulas, CountAsTheSearchDoes) {
    std::mt19937_64 random(7);
    Monitor monitor;
    for (int round = 0; round < 30; ++round) {
        const test::Arcs arcs = test::random_arcs(random, 12);
        const Sizes sizes = Sizes::between(1 + round % 3, 3 + round / 10);
        const CountOptions options{.sizes = sizes, .exclude = {3}, .method = Method::search};
        const Domain domain(arcs.graph(), options);
        if (domain.region_count() == 0) continue;
        const auto by_formulas = [&](const Request& request) {
            const auto [problem, graph] =
                choose_formulas(domain, request, std::numeric_limits<double>::infinity(), false, monitor)
                    .value();
            return count_by_formulas(problem, *graph, monitor);
        };
        const Counts expected = count(arcs.graph(), options);
        EXPECT_EQ(by_formulas({}).at(0), expected.of_size(sizes.least())) << arcs.to_string();
        EXPECT_EQ(by_formulas({.total_only = true}), Tally{expected.total()}) << arcs.to_string();
    }
}

TEST(Formulas, AreChosenForSmallPiecesOfADenseGraph) {
    std::mt19937_64 random(8);
    std::vector<Edge> edges(30'000);
    for (Edge& edge : edges) edge = {random() % 500, random() % 500};
    const Graph graph = Graph::from_edges(500, edges);
    std::string notices;
    CountOptions options{.sizes = Sizes::between(2, 4),
                         .modulus = 1'000'003,
                         .explain = true,
                         .control = {.on_notice = [&](std::string_view notice) { notices += notice; }}};
    const Count chosen = count(graph, options).of_size(4);
    EXPECT_THAT(notices, testing::HasSubstr("chose the formulas"));
    options.explain = false;
    EXPECT_EQ(count(graph, options).of_size(4), chosen);
    options.method = Method::search;
    EXPECT_EQ(count(graph, options).of_size(4), chosen);
}

}  // namespace
}  // namespace cutwork::pieces
