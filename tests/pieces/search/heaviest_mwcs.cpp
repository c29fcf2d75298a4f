#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "pieces/search/fixtures.hpp"
#include "pieces/sweep/sweep.hpp"

namespace cutwork::pieces::search {
namespace {

/// Few or many distinct values, from all negative to mostly positive. Or else the case that the reduction
/// tests help least with: terminals that are never adjacent, among costs that are nearly equal.
std::vector<Weight> mixed_weights(std::mt19937_64& random, const Graph& graph) {
    const std::uint64_t values = random() % 2 == 0 ? 2 + random() % 6 : 1000;
    const Weight lowest = -static_cast<Weight>(values / 3 + random() % (values - values / 3 + 1));
    std::vector<Weight> weights(graph.vertex_count());
    for (Weight& weight : weights) weight = lowest + random() % values;
    if (random() % 3 == 0) return weights;
    const std::uint64_t prize = values * (1 + random() % 6);
    for (Weight& weight : weights) weight = -static_cast<Weight>(values + random() % (values / 2));
    for (std::size_t tries = 0; tries < weights.size(); ++tries) {
        const auto vertex = static_cast<Vertex>(random() % weights.size());
        const std::span<const Vertex> around = graph.neighbours(vertex);
        if (std::none_of(around.begin(), around.end(), [&](Vertex other) { return weights[other] >= 0; }))
            weights[vertex] = prize / 2 + random() % prize;
    }
    if (random() % 4 == 0) {
        for (Weight& weight : weights) weight = weight * (Weight{1} << 98) + random() % 2;
    }
    return weights;
}

Problem with_some_required(std::mt19937_64& random, const Graph& graph) {
    Problem problem = of_every_size(graph);
    if (graph.component_count() > 1 || random() % 2 == 0) return problem;
    const std::uint64_t share = 1 + random() % 4;
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        if (random() % graph.vertex_count() < share) problem.required.push_back(vertex);
    }
    return problem;
}

Weight total_of(const Piece& piece, const std::vector<Weight>& weights) {
    Weight total = 0;
    for (const Vertex vertex : piece) total += weights[vertex];
    return total;
}

/// Returns whether the search proved its piece within `seconds` of predicted work. If not, the piece and the
/// bound must lie on either side of the optimum.
bool check_search(const Piece& optimum, const Problem& problem, const std::vector<Weight>& weights,
                  double seconds) {
    const auto [found, bound] = attempt_heaviest(problem, weights, seconds);
    const bool is_allowed = found.size() >= problem.min_size && found.size() <= problem.max_size &&
                            test::is_piece(problem.graph, found) &&
                            std::ranges::includes(found, problem.required);
    const Weight shortfall = total_of(optimum, weights) - total_of(found, weights);
    const bool is_right =
        found.empty() ? optimum.empty() || bound : is_allowed && (bound ? shortfall >= 0 : shortfall == 0);
    EXPECT_TRUE(is_right && (optimum.empty() || !bound || *bound >= total_of(optimum, weights)))
        << test::describe(problem) << " weighted "
        << testing::PrintToString(std::vector<double>(weights.begin(), weights.end()));
    return !bound;
}

void check_against_twin(int rounds) {
    std::mt19937_64 random(11);
    for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
        const Problem problem = with_some_required(random, any_problem(random, 13).graph);
        const std::vector<Piece> pieces = test::twin_pieces(problem);
        for (int again = 0; again < 12; ++again) {
            const std::vector<Weight> weights = mixed_weights(random, problem.graph);
            const auto is_lighter = [&](const Piece& a, const Piece& b) {
                return total_of(a, weights) < total_of(b, weights);
            };
            EXPECT_TRUE(check_search(*std::ranges::max_element(pieces, is_lighter), problem, weights, 10));
        }
    }
}

/// A size that binds on a long, narrow graph leaves a wide duality gap, so some proofs would take minutes.
/// The planner gives such graphs to the sweep.
void check_against_sweep(int rounds, double seconds, int most_unproven) {
    int unproven = 0;
    std::mt19937_64 random(12);
    for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
        const std::size_t vertices = 50 + random() % 51;
        const Graph graph = round % 3 == 0
                                ? test::random_graph(random, vertices, 20.0 / std::pow(vertices, 2), true)
                            : round % 3 == 1 ? Graph::grid(6, vertices / 6)
                                             : Graph::grid(vertices / 4, 4, {.wrap = Wrap::cylinder});
        Problem problem = with_some_required(random, graph);
        if (round % 2 == 1)
            problem.max_size = std::max<std::size_t>(25 + random() % 15, problem.required.empty() ? 0 : 45);
        if (round % 4 == 1) problem.min_size = problem.max_size;
        const sweep::CostEstimate estimate = sweep::make_plan(problem, Goal::best, 1, patient());
        for (int again = 0; again < 12; ++again) {
            const std::vector<Weight> weights = mixed_weights(random, graph);
            const Piece optimum = sweep::best(problem, estimate.plan, weights, patient());
            unproven += check_search(optimum, problem, weights, seconds) ? 0 : 1;
        }
    }
    EXPECT_LE(unproven, most_unproven);
}

TEST(SearchMwcs, EqualsTheTwin) {
    check_against_twin(150);
}

TEST(SearchMwcs, EqualsTheSweep) {
    check_against_sweep(24, 10, 0);
}

TEST(SlowSearchMwcs, EqualsTheTwinAndTheSweep) {
    check_against_twin(3000);
    check_against_sweep(600, 2, 100);
}

TEST(SearchMwcs, SolvesAWideGridAndARangeAroundItsOptimumAndStopsAtItsBudget) {
    std::mt19937_64 random(13);
    Problem problem = of_every_size(Graph::grid(20, 20));
    std::vector<Weight> weights(400);
    for (Weight& weight : weights) weight = static_cast<Weight>(random() % 160) - 100;
    EXPECT_FALSE(heaviest(problem, weights, 1e-6));
    const Piece found = heaviest(problem, weights, 1).value_or(Piece());
    ASSERT_FALSE(found.empty());
    problem.min_size = 2;
    problem.max_size = 399;
    EXPECT_TRUE(check_search(found, problem, weights, 10));
}

}  // namespace
}  // namespace cutwork::pieces::search
