#include <cmath>

#include <gtest/gtest.h>

#include "partitions/queries/rejection.hpp"
#include "partitions/twin.hpp"

namespace cutwork::partitions {
namespace {

using Shares = std::map<test::Assignment, double>;

/// How many standard deviations Pearson's statistic lies above its mean.
double chi_squared_excess(const std::vector<Partition>& drawn, const Shares& shares) {
    double sum = 0;
    for (const auto& [assignment, share] : shares) sum += share;
    Shares seen;
    for (const Partition& partition : drawn) ++seen[partition.assignment];
    double statistic = 0;
    for (const auto& [assignment, share] : shares) {
        const double expected = share / sum * static_cast<double>(drawn.size());
        statistic += std::pow(seen[assignment] - expected, 2) / expected;
    }
    EXPECT_EQ(seen.size(), shares.size());
    const auto freedom = static_cast<double>(shares.size() - 1);
    return (statistic - freedom) / std::sqrt(2 * freedom);
}

/// The test must also be keen enough to reject shares of which every other one is a fifth too large.
void expect_to_follow(const std::vector<Partition>& drawn, Shares shares) {
    EXPECT_LT(chi_squared_excess(drawn, shares), 4);
    bool is_raised = false;
    for (auto& [assignment, share] : shares) share *= (is_raised = !is_raised) ? 1.2 : 1;
    EXPECT_GT(chi_squared_excess(drawn, shares), 4);
}

std::vector<Partition> by_rejection(const Graph& graph, const Constraints& wanted, bool spanning_trees,
                                    std::uint32_t draws) {
    Monitor monitor;
    const Plan plan(pose(graph, wanted, monitor).value_or(Problem()), monitor);
    MemoryBudget budget(1 << 30, 0);
    const TabulatedSpec spec(plan, {.spanning_trees = spanning_trees}, budget, monitor, [](const Layer&) {});
    std::vector<Partition> drawn;
    for (const auto& path : RejectionSampler(spec, budget).run_round(1, 0, draws, SIZE_MAX, monitor))
        drawn.push_back(plan.partition_of(path));
    return drawn;
}

TEST(PartitionSamples, FollowTheirDistributionsByEachMethod) {
    const Graph graph = Graph::grid(3, 3);
    const Constraints wanted{.parts = 3, .weights = {3, 1, 4, 1, 5, 9, 2, 6, 5}, .least = 6, .most = 18};
    for (const bool spanning_trees : {false, true}) {
        Shares shares;
        for (const auto& [assignment, partition] : test::twin_partitions(graph, wanted))
            shares[assignment] =
                spanning_trees ? static_cast<double>(test::twin_trees(graph, assignment)) : 1;
        expect_to_follow(
            sample(graph, wanted, {.samples = 20'000, .seed = 1, .spanning_trees = spanning_trees}), shares);
        Constraints capped = wanted;  // It rules none out, but those with trees are then listed and weighed.
        capped.most_cuts = graph.edge_count() - 1;
        expect_to_follow(
            sample(graph, capped, {.samples = 20'000, .seed = 1, .spanning_trees = spanning_trees}), shares);
        expect_to_follow(by_rejection(graph, wanted, spanning_trees, 60'000), shares);
    }
}

/// A path of 80 vertices has 2^79 partitions, so the widths are rounded. Each edge is cut in half of them,
/// and the bound rules out next to none.
TEST(PartitionSamples, AreEvenWhereTheCountOutgrowsAWord) {
    const std::vector<Partition> drawn = by_rejection(Graph::grid(1, 80), {.most = 40}, false, 4000);
    ASSERT_EQ(drawn.size(), 4000);
    for (std::size_t edge = 0; edge < 79; ++edge) {
        const auto is_cut = [&](const Partition& partition) {
            return partition.assignment[edge] != partition.assignment[edge + 1];
        };
        EXPECT_NEAR(static_cast<double>(std::ranges::count_if(drawn, is_cut)), 2000, 130) << edge;
    }
}

TEST(PartitionSamples, AreTheSameOnAnyThreads) {
    const Graph graph = Graph::grid(5, 8);
    Constraints wanted{.parts = 3, .tolerance = Decimal(1, -1)};
    for (long long cell = 0; cell < 40; ++cell)
        wanted.weights.emplace_back(100'000 + cell * cell * cell % 9973);
    std::string notices;
    SampleOptions options{
        .samples = 50,
        .seed = 3,
        .explain = true,
        .control = {.threads = 1, .on_notice = [&](std::string_view notice) { notices += notice; }}};
    const std::vector<Partition> alone = sample(graph, wanted, options);
    EXPECT_NE(notices.find("by rejection"), std::string::npos);
    options.control.threads = 3;
    EXPECT_EQ(sample(graph, wanted, options), alone);
}

}  // namespace
}  // namespace cutwork::partitions
