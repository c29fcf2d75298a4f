#include "cutwork/pieces/orbits.hpp"

#include <algorithm>
#include <map>
#include <string>

#include <gtest/gtest.h>

#include "cutwork/pieces.hpp"
#include "numbers/to_count.hpp"
#include "pieces/census/twin.hpp"
#include "pieces/motifs/motifs.hpp"
#include "support/files.hpp"

namespace cutwork::pieces {
namespace {

void expect_orbits_like_twin(std::uint64_t seed, int graphs, std::size_t vertices, bool of_edges) {
    std::mt19937_64 random(seed);
    for (int round = 0; round < graphs; ++round) {
        const test::Arcs arcs = test::random_arcs(random, vertices);
        const auto expected = test::orbits_by_subsets(arcs, of_edges);
        for (const unsigned size : {4, 5}) {
            const Orbits counted = orbits(arcs.graph(), {size, of_edges, {.threads = 1 + round % 3U}});
            // A graph this small is mostly visited, so the formulas are also called by name.
            detail::Monitor monitor({.threads = 1 + round % 3U});
            detail::ThreadPool pool(monitor);
            const motifs::RankedGraph ranked(motifs::Network(arcs.graph()), monitor);
            ASSERT_EQ(motifs::count_orbits(arcs.graph(), ranked, size, of_edges, {monitor, &pool}).table,
                      counted.table)
                << arcs.to_string();
            ASSERT_EQ(counted.rows(), expected.size());
            ASSERT_EQ(counted.columns, size == 4 ? (of_edges ? 12 : 15) : (of_edges ? 68 : 73));
            for (Vertex row = 0; row < counted.rows(); ++row) {
                const auto& wanted = expected.at(of_edges ? counted.edges[row] : Edge(row, row));
                for (std::size_t orbit = 0; orbit < counted.columns; ++orbit)
                    ASSERT_EQ(counted.at(row, orbit), wanted[orbit])
                        << "orbit " << orbit << " in " << arcs.to_string();
            }
        }
    }
}

TEST(Orbits, OfVerticesAgreeWithEverySubsetClassified) {
    expect_orbits_like_twin(1, 20, 9, false);
}

TEST(Orbits, OfEdgesAgreeWithEverySubsetClassified) {
    expect_orbits_like_twin(2, 20, 9, true);
}

TEST(Orbits, ByVisitsOnThreadsAreThoseOfTheFormulas) {
    std::mt19937_64 random(6);
    std::vector<Edge> edges;
    constexpr Vertex vertices = 12'000;
    for (Vertex first = 0; first < vertices; first += 8) {
        for (const auto& [u, v] : test::random_arcs(random, first % 1024 == 0 ? 8 : 3).arcs)
            edges.emplace_back(first + u, first + v);
        for (Vertex next = 3; next < 8; ++next) edges.emplace_back(first + next - 1, first + next);
    }
    const motifs::Network network(Graph::from_edges(vertices, edges));
    detail::Monitor monitor({.threads = 3});
    const motifs::RankedGraph ranked(network, monitor);
    for (const unsigned size : {4, 5}) {
        for (const bool of_edges : {false, true}) {
            EXPECT_EQ(
                motifs::visit_orbits(network, size, of_edges, monitor).value().table,
                motifs::count_orbits(network.graph(), ranked, size, of_edges, {monitor, nullptr}).table);
        }
    }
}

TEST(SlowOrbits, AgreeWithEverySubsetClassified) {
    expect_orbits_like_twin(3, 100, 13, false);
    expect_orbits_like_twin(4, 100, 13, true);
}

/// Each orbit's column adds up to its graphlet's count, times the vertices or edges that the orbit has there.
void expect_orbits_add_up_to_census(const Graph& graph, bool of_edges) {
    std::map<std::string, Count> graphlets;
    for (const ShapeCount& row : census(graph, {.sizes = Sizes::between(2, 5)}).shapes)
        graphlets[row.shape] = row.count;
    const Orbits counted = orbits(graph, {.edges = of_edges});
    std::vector<DoubleWord> sums(counted.columns);
    for (std::size_t index = 0; index < counted.table.size(); ++index)
        sums[index % counted.columns] += counted.table[index];
    for (const auto& row : test::read_table(test::source_file("tests/cases/census/numbering.tsv"))) {
        const std::vector<std::string> members = test::split(row[of_edges ? 5 : 4], ' ');
        for (const std::string& orbit : members) {
            if (orbit == "-") continue;
            EXPECT_EQ(numbers::to_count(sums[std::stoul(orbit)]),
                      graphlets[row[2]] * std::ranges::count(members, orbit))
                << orbit;
        }
    }
}

TEST(Orbits, AddUpToTheCensus) {
    std::mt19937_64 random(5);
    std::vector<Edge> edges(7000);
    for (Edge& edge : edges) edge = {random() % 110, random() % 110};
    for (const bool of_edges : {false, true})
        expect_orbits_add_up_to_census(Graph::from_edges(110, edges), of_edges);
}

TEST(SlowDataOrbits, AddUpToTheCensusOfLargeNetworks) {
    for (const char* name : {"web-spam.txt.gz", "astroph.edges.gz", "facebook_combined.txt.gz"}) {
        const Graph graph = read_graph(test::data_file(std::string("networks/") + name)).graph;
        for (const bool of_edges : {false, true}) expect_orbits_add_up_to_census(graph, of_edges);
    }
}

TEST(Orbits, OfAStarPass64Bits) {
    constexpr Vertex leaves = 150'000;
    std::vector<Edge> edges;
    for (Vertex leaf = 1; leaf <= leaves; ++leaf) edges.emplace_back(0, leaf);
    const Orbits counted = orbits(Graph::from_edges(leaves + 1, edges));
    EXPECT_EQ(counted.at(0, 23), Count::binomial(leaves, 4));
    EXPECT_EQ(counted.at(leaves, 22), Count::binomial(leaves - 1, 3));
    EXPECT_EQ(counted.table[23], UINT64_MAX);
    EXPECT_EQ(counted.large.size(), 1);
}

}  // namespace
}  // namespace cutwork::pieces
