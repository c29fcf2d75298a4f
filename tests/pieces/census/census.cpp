#include "cutwork/pieces/census.hpp"

#include <map>
#include <string>
#include <tuple>

#include <gmock/gmock.h>

#include "cutwork/pieces.hpp"
#include "pieces/census/twin.hpp"
#include "support/files.hpp"

namespace cutwork::pieces {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::map<std::string, std::uint64_t> by_shape(const Census& census) {
    std::map<std::string, std::uint64_t> counts;
    for (const ShapeCount& row : census.shapes) counts[row.shape] = row.count.to_uint64().value();
    return counts;
}

Count total_of(const Census& census, std::size_t size) {
    Count total;
    for (const ShapeCount& row : census.shapes) total += row.size == size ? row.count : 0;
    return total;
}

/// Each of the first `hubs` vertices is joined to each of the leaves.
Graph biclique(Vertex hubs, Vertex leaves) {
    std::vector<Edge> edges;
    for (Vertex hub = 0; hub < hubs; ++hub) {
        for (Vertex leaf = 0; leaf < leaves; ++leaf) edges.emplace_back(hub, hubs + leaf);
    }
    return Graph::from_edges(hubs + leaves, edges);
}

void expect_census_like_twin(std::uint64_t seed, int graphs, std::size_t vertices, std::size_t size,
                             bool directed) {
    std::mt19937_64 random(seed);
    for (int round = 0; round < graphs; ++round) {
        const test::Arcs arcs = test::random_arcs(random, vertices);
        const auto expected = test::census_by_subsets(arcs, size, directed);
        // A graph this small is visited, unless the formulas are asked to explain themselves.
        for (const bool explain : {false, true}) {
            const CensusOptions options{
                .sizes = size, .explain = explain, .control = {.threads = 1 + round % 3U}};
            const Census counted =
                directed ? directed_census(vertices, arcs.arcs, options) : census(arcs.graph(), options);
            ASSERT_EQ(by_shape(counted), expected) << arcs.to_string();
        }
    }
}

TEST(Census, AgreesWithEverySubsetClassified) {
    for (std::size_t size = 1; size <= 5; ++size) expect_census_like_twin(size, 25, 9, size, false);
    expect_census_like_twin(6, 12, 9, 6, false);
    expect_census_like_twin(7, 4, 9, 7, false);
    expect_census_like_twin(8, 2, 9, 8, false);
}

TEST(Census, DirectedAgreesWithEverySubsetClassified) {
    for (std::size_t size = 1; size <= 5; ++size) expect_census_like_twin(size, 12, 9, size, true);
}

TEST(SlowCensus, AgreesWithEverySubsetClassified) {
    for (std::size_t size = 3; size <= 5; ++size) expect_census_like_twin(10 + size, 100, 12, size, true);
    for (std::size_t size = 3; size <= 6; ++size) expect_census_like_twin(20 + size, 100, 12, size, false);
    expect_census_like_twin(27, 20, 11, 7, false);
    expect_census_like_twin(28, 10, 10, 8, false);
}

TEST(Census, AddsUpToTheCountAtEachSize) {
    std::mt19937_64 random(1);
    for (const Graph& graph : {Graph(), Graph::grid(1, 3), Graph::grid(4, 5, {.lattice = Lattice::king}),
                               test::random_arcs(random, 14).graph()}) {
        const Sizes sizes = Sizes::between(1, 8);
        const Census shapes = census(graph, {.sizes = sizes});
        const Counts counts = count(graph, {.sizes = sizes, .method = Method::search});
        for (std::size_t size = 1; size <= 8; ++size)
            EXPECT_EQ(total_of(shapes, size), counts.of_size(size)) << size;
    }
}

TEST(Census, FindsCliquesAmongMoreNeighboursThanFitTwoWords) {
    // A clique less a perfect matching has no twins that touch. Its cliques take one end of each of k pairs.
    constexpr Vertex pairs = 70;
    std::vector<Edge> edges;
    for (Vertex v = 0; v < 2 * pairs; ++v) {
        for (Vertex u = 0; u < v / 2 * 2; ++u) edges.emplace_back(u, v);
    }
    const Census counted = census(Graph::from_edges(2 * pairs, edges), {.sizes = 5});
    EXPECT_EQ(counted.shapes.back().name, "clique");
    EXPECT_EQ(counted.shapes.back().count, Count::binomial(pairs, 5) * 32);
}

TEST(Census, CountsPast64Bits) {
    constexpr Vertex leaves = 150'000;
    const Census star = census(biclique(1, leaves), {.sizes = Sizes::between(5, 8)});
    ASSERT_EQ(star.shapes.size(), 4);
    for (const ShapeCount& row : star.shapes) {
        EXPECT_EQ(row.name, "star");
        EXPECT_EQ(row.count, Count::binomial(leaves, row.size - 1));
        EXPECT_GT(row.count.bit_width(), 64);
    }
    const Census three = census(biclique(3, 3000), {.sizes = 8});
    ASSERT_EQ(three.shapes.size(), 3);
    for (std::size_t hubs = 1; hubs <= 3; ++hubs)
        EXPECT_EQ(three.shapes[hubs - 1].count, Count::binomial(3, hubs) * Count::binomial(3000, 8 - hubs));
}

TEST(SlowCensus, CountsAStarOfTwoMillionLeavesPast128Bits) {
    const Count stars = census(biclique(1, 2'000'000), {.sizes = 8}).shapes.at(0).count;
    EXPECT_EQ(stars, Count::binomial(2'000'000, 7));
    EXPECT_GT(stars.bit_width(), 128);
}

TEST(Census, NumbersTheGraphletsAsPublished) {
    for (const auto& row : test::read_table(test::source_file("tests/cases/census/numbering.tsv"))) {
        std::vector<Edge> edges;
        for (const std::string& edge : test::split(row[3], ' '))
            edges.emplace_back(edge[0] - '0', edge[2] - '0');
        const std::size_t size = std::stoul(row[1]);
        const ShapeCount only = census(Graph::from_edges(size, edges), {.sizes = size}).shapes.at(0);
        EXPECT_EQ(only.shape, row[2]);
        EXPECT_EQ("G" + std::to_string(only.graphlet.value()), row[0]);
    }
}

TEST(Census, NamesTheShapesOfOneAndTwoVertices) {
    const std::vector<Edge> arcs = {{0, 1}, {1, 2}, {2, 1}, {2, 2}, {0, 1}};
    std::map<std::string, Count> named;
    for (const ShapeCount& row : directed_census(3, arcs, {.sizes = Sizes::between(1, 3)}).shapes)
        named[row.name] = row.count;
    EXPECT_EQ(named, (std::map<std::string, Count>{{"vertex", 3}, {"arc", 1}, {"mutual", 1}, {"111D", 1}}));
}

/// Many small graphs as one, with some of no vertex, and with stars that only the formulas can count.
test::Arcs many_graphs(std::mt19937_64& random, int graphs, std::vector<test::Arcs>& parts,
                       std::vector<std::size_t>& offsets) {
    test::Arcs all;
    for (int index = 0; index < graphs; ++index) {
        test::Arcs& part = parts.emplace_back(test::random_arcs(random, random() % 10));
        for (Vertex leaf = 0; index % 8 == 3 && leaf < 300; ++leaf)
            part.arcs.emplace_back(0, part.vertices++);
        offsets.push_back(all.vertices);
        for (const auto& [u, v] : part.arcs) all.arcs.emplace_back(all.vertices + u, all.vertices + v);
        all.vertices += part.vertices;
    }
    offsets.push_back(all.vertices);
    return all;
}

TEST(CensusBatch, HasTheCensusOfEachGraphOnAnyThreads) {
    std::mt19937_64 random(3);
    for (const auto& [graphs, least, most, directed] :
         {std::tuple(150, 1, 4, true), {20, 5, 5, true}, {150, 3, 6, false}, {12, 7, 7, false}}) {
        std::vector<test::Arcs> parts;
        std::vector<std::size_t> offsets;
        const test::Arcs all = many_graphs(random, graphs, parts, offsets);
        const CensusBatchOptions options{Sizes::between(least, most), {.threads = 3}};
        const CensusBatch batch = directed ? directed_census_batch(all.vertices, all.arcs, offsets, options)
                                           : census_batch(all.graph(), offsets, options);
        const auto by_formulas = [&, directed = directed](const test::Arcs& arcs) {
            const CensusOptions one{.sizes = options.sizes, .explain = true, .control = {.threads = 1}};
            return by_shape(directed ? directed_census(arcs.vertices, arcs.arcs, one)
                                     : census(arcs.graph(), one));
        };
        ASSERT_EQ(batch.graphs, parts.size());
        EXPECT_EQ(by_shape({batch.shapes}), by_formulas(all));
        for (std::size_t row = 0; row < batch.graphs; ++row) {
            std::map<std::string, std::uint64_t> counts;
            for (std::size_t column = 0; column < batch.shapes.size(); ++column) {
                if (batch.at(row, column) != 0)
                    counts[batch.shapes[column].shape] = batch.at(row, column).to_uint64().value();
            }
            ASSERT_EQ(counts, by_formulas(parts[row])) << parts[row].to_string();
        }
    }
}

TEST(CensusBatch, CountsPast64BitsAndRefusesOffsetsThatDoNotPartTheGraph) {
    using Offsets = std::vector<std::size_t>;
    EXPECT_EQ(census_batch(biclique(1, 30'000), Offsets{0}, {.sizes = 7}).at(0, 0),
              Count::binomial(30'000, 6));
    const auto refuses = [](const Offsets& offsets, const char* cause) {
        EXPECT_THAT([&] { return census_batch(Graph::grid(1, 4), offsets, {.sizes = 3}); },
                    ThrowsMessage<InputError>(HasSubstr(cause)));
    };
    for (const Offsets& offsets : {Offsets(), {1, 4}, {0, 5}, {0, 4, 0}})
        refuses(offsets, "must rise from 0");
    refuses({0, 2, 4}, "the edge (1, 2) leaves graph 0");
}

TEST(Census, RefusesWhatItCannotDo) {
    const Graph grid = Graph::grid(3, 3);
    const auto refuses = [&](const CensusOptions& options, const char* cause) {
        EXPECT_THAT([&] { return census(grid, options); }, ThrowsMessage<InputError>(HasSubstr(cause)));
    };
    refuses({}, "up to 8");
    refuses({.sizes = 9}, "up to 8");
    refuses({.sizes = 3, .null_graphs = 1}, "at least 2");
    refuses({.sizes = 3, .null_graphs = 5, .samples = 5}, "only one");
    EXPECT_THAT([] { return directed_census(2, {}, {.sizes = 6}); },
                ThrowsMessage<InputError>(HasSubstr("up to 5")));
    EXPECT_THROW(std::ignore = census(Graph::grid(70, 70), {.sizes = 8, .control = {.memory_limit = 1000}}),
                 MemoryLimitError);
}

TEST(Census, SaysAtTheStartThatItIsOutOfReachAndCanBeStopped) {
    std::mt19937_64 random(2);
    std::vector<Edge> edges(20'000);
    for (Edge& edge : edges) edge = {random() % 500, random() % 500};
    std::string notice;
    const Control control{.threads = 1,
                          .should_stop = [&] { return !notice.empty(); },
                          .on_notice = [&](std::string_view text) { notice = text; }};
    EXPECT_THROW(std::ignore = census(Graph::from_edges(500, edges), {.sizes = 8, .control = control}),
                 Cancelled);
    EXPECT_THAT(notice, HasSubstr("samples"));
}

}  // namespace
}  // namespace cutwork::pieces
