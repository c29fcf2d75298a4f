#include <numeric>

#include <gtest/gtest.h>

#include "cutwork/error.hpp"
#include "pieces/search/by_vertex/closed_form_by_vertex.hpp"
#include "pieces/search/by_vertex/shapes_by_vertex.hpp"
#include "pieces/search/count/search_space.hpp"
#include "pieces/search/fixtures.hpp"
#include "support/pieces_twin.hpp"

namespace cutwork::pieces::search {
namespace {

/// Compares every `stride`-th vertex with a count that requires it, and their sum with the count by size.
void expect_as_if_required(Problem problem, Vertex stride, unsigned threads) {
    Monitor monitor({.threads = threads});
    const std::vector<Count> counts = count_by_vertex(problem, monitor);
    const Tally sizes = count(problem, monitor);
    Count vertices;
    for (std::size_t index = 0; index < sizes.size(); ++index)
        vertices += sizes[index] * (problem.min_size + index);
    EXPECT_EQ(std::accumulate(counts.begin(), counts.end(), Count{}), vertices) << test::describe(problem);
    problem.total_only = true;
    for (Vertex vertex = 0; vertex < counts.size(); vertex += stride) {
        problem.required = {vertex};
        ASSERT_EQ(Tally{counts[vertex]}, count(problem, monitor)) << test::describe(problem);
    }
}

TEST(SearchByVertex, EqualsTheTwinOnRandomGraphs) {
    std::mt19937_64 random(3);
    for (int round = 0; round < 400; ++round) {
        const Problem problem = any_problem(random, 13);
        ASSERT_EQ(count_by_vertex(problem, patient()), test::twin_by_vertex(problem))
            << test::describe(problem);
    }
}

/// A root and five more vertices hold every term of the closed forms.
TEST(SearchByVertex, EqualsTheTwinOnEveryGraphOfSixVertices) {
    for (const Graph& graph : every_graph(6)) {
        for (std::size_t size = 1; size <= 5; ++size) {
            const Problem problem = of_size(graph, size);
            ASSERT_EQ(count_by_vertex(problem, patient()), test::twin_by_vertex(problem))
                << test::describe(problem);
        }
    }
}

/// Only a graph of millions of vertices needs the wide shares, so they are called by name.
TEST(SearchByVertex, SharesInTwoWordsEqualThoseInOne) {
    std::mt19937_64 random(8);
    for (Vertex round = 0; round < 30; ++round) {
        const Problem problem{.graph = with_hubs(random, 20 + 3 * round, round % 5), .max_size = 5};
        const auto space = prepare(problem, Goal::rank, patient());
        Workspace workspace(space->graph(), patient());
        ClosedFormByVertex<std::uint64_t> narrow(workspace);
        ClosedFormByVertex<DoubleWord> wide(workspace);
        for (Position root = 0; root < 10; ++root) {
            const Branch branch = workspace.partial.start_at(root, problem);
            if (!branch.may_grow()) continue;
            ASSERT_TRUE(narrow.count(branch) == wide.count(branch)) << test::describe(problem);
            for (const Position vertex : narrow.vertices()) {
                for (std::uint32_t size = 1; size <= branch.most; ++size) {
                    const auto ways = static_cast<std::int64_t>(narrow[vertex].ways[size]);
                    ASSERT_TRUE(wide[vertex].ways[size] == static_cast<DoubleWord>(ways))
                        << test::describe(problem);
                }
            }
        }
    }
}

TEST(SearchByVertex, SplitsTheLegsOfAHub) {
    constexpr Vertex legs = 3000;
    std::vector<Edge> edges = {{1, 2}, {legs + 3, legs + 4}};
    for (Vertex knee = 1; knee <= legs; ++knee) edges.insert(edges.end(), {{0, knee}, {knee, legs + knee}});
    const Problem problem = of_size(Graph::from_edges(2 * legs + 1, edges), 6);
    expect_as_if_required(problem, 2001, 1);
    EXPECT_LT(estimate_by_vertex(problem, 1, patient()).seconds, 0.1);
}

TEST(SlowSearchByVertex, CountsAroundHugeHubs) {
    constexpr Vertex vertices = 2'200'000;
    std::vector<Edge> edges;
    for (Vertex vertex = 2; vertex < vertices; ++vertex) {
        edges.emplace_back(vertex - 1, vertex);
        if (vertex % 3 == 0) edges.emplace_back(0, vertex);
        if (vertex % 4 == 0) edges.emplace_back(1, vertex);
    }
    expect_as_if_required(of_size(Graph::from_edges(vertices, edges), 5), vertices - 1, 1);
}

TEST(SearchByVertex, ShapesEqualTheTwinOnEveryFlatLattice) {
    std::mt19937_64 random(1);
    Monitor monitor({.threads = 1});
    for (int round = 0; round < 120; ++round) {
        const std::size_t rows = 2 + random() % 4;
        const Graph sheet =
            Graph::grid(rows, 2 + random() % (12 / rows - 1), {.lattice = static_cast<Lattice>(round % 4)});
        const std::size_t most = 1 + random() % std::min<std::size_t>(sheet.vertex_count(), 7);
        const Problem problem{.graph = sheet, .min_size = 1 + random() % most, .max_size = most};
        ASSERT_EQ(count_shapes_by_vertex(problem, monitor), test::twin_by_vertex(problem))
            << test::describe(problem);
    }
}

TEST(SearchByVertex, ShapesEqualACountOnSeamsAndInBoxesWithAnyThreads) {
    Monitor monitor({.threads = 2});
    std::vector<Problem> problems{{Graph::grid(9, 3, {Lattice::hex}), 2, 8}, {Graph::box(3, 4, 2), 3, 6}};
    for (const Wrap wrap : {Wrap::cylinder, Wrap::torus}) {
        problems.push_back({Graph::box(5, 6, 5, wrap), 2, 4});
        for (const Lattice lattice : {Lattice::square, Lattice::hex, Lattice::triangle, Lattice::king})
            problems.push_back({Graph::grid(6, 8, {lattice, wrap}), 3, 5});
    }
    for (Problem& problem : problems) {
        problem.total_only = true;
        const std::vector<Count> counts = count_shapes_by_vertex(problem, monitor);
        for (Vertex vertex = 0; vertex < counts.size(); vertex += 7) {
            problem.required = {vertex};
            ASSERT_EQ(Tally{counts[vertex]}, count(problem, monitor)) << test::describe(problem);
        }
    }
}

/// Large enough for the products, the shapes and links of several words, which the twin's graphs are not.
TEST(SearchByVertex, EqualsACountWithEachVertexRequiredWithAnyThreads) {
    std::mt19937_64 random(2);
    for (const Graph& graph :
         {test::random_graph(random, 40, 0.08, true), test::random_graph(random, 60, 0, true),
          Graph::grid(9, 8, {.lattice = Lattice::triangle})})
        expect_as_if_required({.graph = graph, .min_size = 5, .max_size = 7}, 3, 2);
    expect_as_if_required({.graph = with_hubs(random, 150, 3), .min_size = 4, .max_size = 6}, 13, 2);
    expect_as_if_required(of_size(test::random_graph(random, 90, 0.8, true), 5), 11, 1);
}

TEST(SearchByVertex, CountsPastTwoWords) {
    std::mt19937_64 random(4);
    const Graph tree = test::random_graph(random, 300, 0, true);
    for (const Problem& problem :
         {of_size(tree, 120), of_size(tree, 25), of_every_size(tree), of_every_size(star(200)),
          of_size(star(400), 30), of_size(star(400), 396), of_size(path_from_middle(400), 150)})
        expect_as_if_required(problem, 67, 1);
}

TEST(SearchByVertex, FewerThreadsWorkWhereMemoryIsShort) {
    const Problem problem = of_size(path_from_middle(20'000), 6);
    const std::vector<Count> expected = count_by_vertex(problem, patient());
    for (const std::uint64_t megabytes : {7, 10, 14, 20}) {
        Monitor monitor({.threads = 8, .memory_limit = megabytes << 20U});
        EXPECT_EQ(count_by_vertex(problem, monitor), expected) << megabytes;
    }
}

/// Each tooth of a comb leaves a series on the stack, and none of them is large.
TEST(SearchByVertex, ADeepStackOfSeriesIsRefusedPastTheMemoryLimit) {
    std::vector<Edge> edges;
    for (Vertex vertex = 1; vertex < 2000; ++vertex) edges.emplace_back((vertex - 1) / 2 * 2, vertex);
    const Problem problem = of_size(Graph::from_edges(2000, edges), 1000);
    Monitor thrifty({.threads = 1, .memory_limit = 2 << 20});
    EXPECT_THROW(static_cast<void>(count_by_vertex(problem, thrifty)), MemoryLimitError);
}

TEST(SlowSearchByVertex, CountsAStarWhoseSharesPassAWord) {
    const Vertex leaves = (1U << 21U) + 2;
    const std::vector<Count> counts = count_by_vertex(of_size(star(leaves), 5), patient());
    EXPECT_EQ(std::ranges::count(counts, Count::binomial(leaves, 4)), 1);
    EXPECT_EQ(std::ranges::count(counts, Count::binomial(leaves - 1, 3)), leaves);
}

}  // namespace
}  // namespace cutwork::pieces::search
