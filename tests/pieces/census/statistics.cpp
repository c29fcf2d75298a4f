// The census against random graphs, and from samples.

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include <gtest/gtest.h>

#include "cutwork/pieces.hpp"
#include "pieces/census/twin.hpp"
#include "pieces/motifs/motifs.hpp"

namespace cutwork::pieces {
namespace {

/// Every graph with the degrees must come up, about equally often, and no other.
void expect_uniform_rewiring(const motifs::Network& network, std::size_t graphs_with_its_degrees) {
    constexpr double expected = 40;
    const auto degrees_of = [](const motifs::Network& other) {
        std::map<std::pair<Vertex, motifs::Direction>, int> degrees;
        for (Vertex vertex = 0; vertex < other.graph().vertex_count(); ++vertex) {
            for (std::size_t index = 0; index < other.graph().neighbours(vertex).size(); ++index)
                ++degrees[{vertex, other.direction(vertex, index)}];
        }
        return degrees;
    };
    detail::Monitor monitor;
    numbers::Random random(1);
    std::map<std::vector<Edge>, int> seen;
    for (std::size_t draw = 0; draw < 40 * graphs_with_its_degrees; ++draw) {
        const motifs::Network drawn = rewired(network, random, monitor);
        ASSERT_EQ(degrees_of(drawn), degrees_of(network));
        ++seen[drawn.edges()];
    }
    EXPECT_EQ(seen.size(), graphs_with_its_degrees);
    double chi_square = 0;
    for (const auto& [edges, times] : seen) chi_square += (times - expected) * (times - expected) / expected;
    const auto freedom = static_cast<double>(graphs_with_its_degrees - 1);
    EXPECT_LT(chi_square, freedom + 5 * std::sqrt(2 * freedom));
}

std::vector<Edge> ring(Vertex size) {
    std::vector<Edge> edges;
    edges.reserve(size);
    for (Vertex vertex = 0; vertex < size; ++vertex) edges.emplace_back(vertex, (vertex + 1) % size);
    return edges;
}

TEST(Rewiring, IsUniformOverTheGraphsWithTheSameDegrees) {
    expect_uniform_rewiring(motifs::Network(Graph::from_edges(6, ring(6))),
                            70);  // 60 rings, and 10 pairs of triangles.
    expect_uniform_rewiring({3, ring(3)}, 2);
    expect_uniform_rewiring({6, ring(6)}, 160);  // The permutations with no cycle shorter than three.
}

TEST(Rewiring, KeepsEachVertexsMutualPairs) {
    std::vector<Edge> both_ways = ring(6);
    for (const auto& [u, v] : ring(6)) both_ways.emplace_back(v, u);
    expect_uniform_rewiring({6, both_ways}, 70);
    // The arcs from 0 and 1 to 2 and 3 go in two ways, and each leaves two ways to pair the vertices.
    expect_uniform_rewiring({4, std::vector<Edge>{{0, 1}, {1, 0}, {2, 3}, {3, 2}, {0, 2}, {1, 3}}}, 4);
}

TEST(NullModel, GivesTheKnownMeanAndDeviationWhateverTheThreads) {
    // One in seven of the graphs with the degrees of a ring of six has two triangles, and the rest have none.
    const Graph graph = Graph::from_edges(6, ring(6));
    CensusOptions options{.sizes = 3, .null_graphs = 2000, .seed = 4, .control = {.threads = 1}};
    const ShapeCount triangles = census(graph, options).shapes.at(1);
    EXPECT_EQ(triangles.count, 0);
    EXPECT_NEAR(triangles.null->mean, 2.0 / 7, 0.06);
    EXPECT_NEAR(triangles.null->deviation, 2 * std::sqrt(6.0) / 7, 0.06);
    EXPECT_DOUBLE_EQ(*triangles.null->z, -triangles.null->mean / triangles.null->deviation);

    options.control.threads = 3;
    EXPECT_EQ(census(graph, options).shapes.at(1).null->z, triangles.null->z);
    options.seed = 5;
    EXPECT_NE(census(graph, options).shapes.at(1).null->z, triangles.null->z);
}

TEST(NullModel, HasNoScoreWhereNoOtherGraphHasTheDegrees) {
    const ShapeCount paths =
        census(Graph::grid(1, 3), {.sizes = 3, .null_graphs = 2, .control = {.threads = 3}}).shapes.at(0);
    EXPECT_EQ(paths.null->mean, 1);
    EXPECT_FALSE(paths.null->z.has_value());
}

/// About 95% of the intervals should hold the exact count.
void expect_honest_intervals(const test::Arcs& arcs, std::size_t size, bool directed) {
    const auto take = [&](const CensusOptions& options) {
        return directed ? directed_census(arcs.vertices, arcs.arcs, options) : census(arcs.graph(), options);
    };
    std::map<std::string, Count> exact;
    for (const ShapeCount& row : take({.sizes = size}).shapes) exact[row.shape] = row.count;
    const Census estimated = take({.sizes = size, .samples = 4000, .seed = 1});
    EXPECT_FALSE(estimated.exact);
    ASSERT_GT(estimated.shapes.size(), 50);
    std::size_t held = 0;
    for (const ShapeCount& row : estimated.shapes) {
        EXPECT_TRUE(row.interval->low <= row.count && row.count <= row.interval->high) << row.shape;
        held += row.interval->low <= exact.at(row.shape) && exact.at(row.shape) <= row.interval->high ? 1 : 0;
    }
    EXPECT_GT(100 * held, 85 * estimated.shapes.size());
}

TEST(SampledCensus, HasIntervalsThatHoldTheExactCounts) {
    std::mt19937_64 random(6);
    const auto dense = [&](std::size_t vertices, std::size_t count) {
        test::Arcs made{vertices, std::vector<Edge>(count)};
        for (Edge& arc : made.arcs) arc = {random() % vertices, random() % vertices};
        return made;
    };
    expect_honest_intervals(dense(20, 130), 4, true);    // Small enough to count, and to draw by rank.
    expect_honest_intervals(dense(80, 1500), 6, false);  // Drawn by rejection, with the total estimated too.
}

}  // namespace
}  // namespace cutwork::pieces
