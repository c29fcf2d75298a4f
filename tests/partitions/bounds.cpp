// The priced bound, lengths and the weighing of listed partitions, against the slow twin and plain listings.

#include <random>

#include <gmock/gmock.h>

#include "cutwork/error.hpp"
#include "partitions/queries/beam.hpp"
#include "partitions/queries/spanning_trees.hpp"
#include "partitions/twin.hpp"

namespace cutwork::partitions {
namespace {

std::vector<Partition> all_of(const Graph& graph, const Constraints& wanted,
                              const ListOptions& options = {}) {
    std::vector<Partition> all;
    PartitionStream stream(graph, wanted, options);
    while (auto partition = stream.next()) all.push_back(std::move(*partition));
    std::ranges::sort(all, {}, &Partition::assignment);
    return all;
}

Graph small_map(std::mt19937_64& random) {
    if (random() % 2 == 0) return test::random_graph(random, 4 + random() % 6, 0.25, random() % 4 != 0);
    return Graph::grid(3, 3 + random() % 3,
                       {.lattice = random() % 2 == 0 ? pieces::Lattice::square : pieces::Lattice::hex});
}

Constraints districts(std::mt19937_64& random, const Graph& graph) {
    Constraints wanted{.parts = 2 + random() % 3, .tolerance = Decimal(random() % 40, -2)};
    const std::uint64_t scale = random() % 2 == 0 ? 4 : 100'000;
    while (wanted.weights.size() < graph.vertex_count()) wanted.weights.emplace_back(random() % scale);
    return wanted;
}

/// Some are alike, some differ only in their last digits, and some are 0 or huge.
std::vector<pieces::EdgeValue> any_lengths(std::mt19937_64& random, const Graph& graph) {
    std::vector<pieces::EdgeValue> lengths;
    const std::uint64_t kind = random() % 4;
    for (const pieces::Edge& ends : test::edges_of(graph)) {
        const std::array<Decimal, 4> choices = {Decimal(random() % 4, 0), Decimal(random() % 1'000'000, -3),
                                                Decimal(1'000'000'000'000 + random() % 9, -12),
                                                Decimal(random() % 100, static_cast<int>(random() % 17) - 8)};
        lengths.push_back({ends, choices[kind]});
    }
    return lengths;
}

TEST(PricedBound, NeverPassesTheOptimumWithAnyPrices) {
    std::mt19937_64 random(1);
    int tight = 0;
    int searched = 0;
    for (int round = 0; round < 400; ++round) {
        const Graph graph = small_map(random);
        const Constraints wanted = districts(random, graph);
        Monitor monitor;
        const std::optional<Problem> problem = pose(graph, wanted, monitor);
        const std::vector<CutCount> rows = count_by_cuts(graph, wanted);  // This uses no bound.
        if (!problem || rows.empty()) continue;
        const Plan plan(*problem, monitor);
        Tariff tariff(plan);
        tariff.widen_to(static_cast<Population>(random() % 3) * problem->bounds.most / 4);
        const auto spread = static_cast<std::uint64_t>(tariff.edge) * (random() % 30) / 16 + 1;
        for (Cost& price : tariff.prices)
            price = static_cast<Cost>(random() % spread) - static_cast<Cost>(spread / 4);
        const Cost ceiling = static_cast<Cost>(random() % 24) * tariff.edge - 2 * tariff.edge;
        MemoryBudget budget(1 << 30, 0);
        const RoughBound rough(tariff, tariff.edge * static_cast<Cost>(random() % 9), budget, monitor);
        const std::optional<Beginnings> beginnings =
            Beginnings::find(tariff, rough, ceiling, 1e18, budget, monitor);
        if (!beginnings) FAIL() << round;
        const PerimeterBound table(tariff, *beginnings, ceiling, budget, monitor);
        const auto fewest = static_cast<Ticks>(rows[0].cuts);
        ASSERT_LE(table.least_cut(), fewest) << round;
        tight += table.least_cut() == fewest ? 1 : 0;
        if (table.reach() <= fewest) continue;
        ++searched;
        const BeamOutcome outcome = search_beam(plan, &table, fewest, 1 << 20, budget, monitor);
        ASSERT_EQ(outcome.shortest.value_or(Partition{.cuts = 999}).cuts, fewest) << round;
    }
    EXPECT_GT(tight, 20);
    EXPECT_GT(searched, 50);
}

TEST(PricedBound, ThePlainTableIsTheSparseOneWithNoCeiling) {
    std::mt19937_64 random(6);
    int compared = 0;
    for (int round = 0; round < 100; ++round) {
        const Graph graph = small_map(random);
        Constraints wanted{.parts = 2 + random() % 3};
        if (round % 2 == 0) wanted.edge_lengths = any_lengths(random, graph);
        Monitor monitor;
        std::optional<Problem> problem = pose(graph, wanted, monitor);
        if (!problem) continue;
        problem->go_by_length();
        const Plan plan(*problem, monitor);
        const Tariff tariff(plan);
        MemoryBudget budget(1 << 30, 0);
        const std::optional<Beginnings> beginnings = Beginnings::find(
            tariff, RoughBound(tariff, tariff.edge, budget, monitor), endless / 4, 1e18, budget, monitor);
        if (!beginnings) FAIL() << round;
        const PerimeterBound sparse(tariff, *beginnings, endless / 4, budget, monitor);
        const PerimeterBound plain(tariff, budget, monitor);
        ASSERT_EQ(plain.least_cut(), sparse.least_cut()) << round;
        for (std::size_t step = 0; step < plan.steps.size(); ++step) {
            ASSERT_EQ(plain.least_of_new(step), sparse.least_of_new(step)) << round;
            const SlotSet frontier = plan.frontier_before(step);
            for (SlotSet members = frontier; members != 0; members = (members - 1) & frontier, ++compared)
                ASSERT_EQ(plain.least_cost(step, members, 0), sparse.least_cost(step, members, 0)) << round;
        }
    }
    EXPECT_GT(compared, 1000);
}

TEST(PricedBound, WhatIsReportedOnTheWayIsTrue) {
    std::mt19937_64 random(2);
    const Graph graph = Graph::grid(6, 7, {.lattice = pieces::Lattice::hex});
    Constraints wanted{.parts = 4, .tolerance = Decimal(1, -2)};
    while (wanted.weights.size() < graph.vertex_count()) wanted.weights.emplace_back(1 + random() % 1000);
    std::vector<BestSoFar> reports;
    const std::size_t fewest =
        best(graph, wanted, {.on_best_so_far = [&](const BestSoFar& known) { reports.push_back(known); }})
            .value_or(Partition())
            .cuts;
    ASSERT_GT(reports.size(), 2);
    EXPECT_TRUE(std::ranges::is_sorted(reports, {}, &BestSoFar::bound));
    EXPECT_EQ(reports.back().bound, fewest);
    wanted.most_cuts = fewest - 1;
    EXPECT_EQ(count(graph, wanted), 0);
}

TEST(EdgeLengths, TheLeastAndItsTiesAreThoseOfAListing) {
    std::mt19937_64 random(3);
    for (int round = 0; round < 200; ++round) {
        const Graph graph = small_map(random);
        Constraints wanted = districts(random, graph);
        if (round % 3 == 0) wanted.most_cuts = graph.edge_count() / 2;
        std::vector<Partition> expected = all_of(graph, wanted);
        const std::vector<pieces::EdgeValue> lengths = any_lengths(random, graph);
        for (Partition& partition : expected) {
            Decimal sum;
            for (const auto& [ends, length] : lengths)
                sum = sum +
                      (partition.assignment[ends.first] != partition.assignment[ends.second] ? length : 0);
            partition.length = sum;
        }
        wanted.edge_lengths = lengths;
        const std::optional<Partition> shortest = best(graph, wanted);
        ASSERT_EQ(shortest.has_value(), !expected.empty()) << round;
        if (!shortest) continue;
        const std::optional<Decimal> least = std::ranges::min(expected, {}, &Partition::length).length;
        std::erase_if(expected, [&](const Partition& partition) { return partition.length != least; });
        ASSERT_THAT(expected, testing::Contains(*shortest)) << round;
        ASSERT_EQ(all_of(graph, wanted, {.most_length = least}), expected) << round;
    }
}

TEST(EdgeLengths, MustBeWholeAndNotNegativeButMayHaveSlivers) {
    const Graph path = Graph::grid(1, 3);
    const auto least = [&](std::vector<pieces::EdgeValue> lengths) {
        return best(path, {.parts = 2, .edge_lengths = std::move(lengths)}).value_or(Partition()).length;
    };
    EXPECT_EQ(
        least({{{0, 1}, Decimal::parse("12345.678")}, {{2, 1}, Decimal::parse("1.2345678901234567e-20")}}),
        Decimal::parse("1.234567890123e-20"));
    EXPECT_THROW(least({{{0, 1}, 1}}), InputError);
    EXPECT_THROW(least({{{0, 1}, 1}, {{1, 2}, -1}}), InputError);
    EXPECT_THROW(least({{{0, 1}, 1}, {{1, 2}, 1}, {{2, 1}, 2}}), InputError);
    EXPECT_THROW(least({{{0, 1}, 1}, {{1, 2}, Decimal(1, 40)}}), InputError);
}

TEST(SpanningTrees, OfListedPartitionsAreThoseOfTheTwin) {
    std::mt19937_64 random(4);
    for (int round = 0; round < 40; ++round) {
        const Graph graph = test::random_graph(random, 5 + random() % 2, 0.5, round % 4 != 0);
        Monitor monitor;
        const std::optional<Problem> problem = pose(graph, {.parts = 2 + round % 2}, monitor);
        if (!problem) continue;
        Count visits;
        const Count all = count(graph, {.parts = problem->parts});
        list_with_trees(Plan(*problem, monitor), all, monitor,
                        [&](const Partition& partition, const Count& trees) {
                            EXPECT_EQ(trees, test::twin_trees(graph, partition.assignment)) << round;
                            visits += 1;
                        });
        EXPECT_EQ(visits, all);
    }
}

}  // namespace
}  // namespace cutwork::partitions
