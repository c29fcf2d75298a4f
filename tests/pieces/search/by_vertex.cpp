#include <gtest/gtest.h>

#include "pieces/search/by_vertex/shapes_by_vertex.hpp"
#include "pieces/search/search.hpp"
#include "support/pieces_twin.hpp"

namespace cutwork::pieces::search {
namespace {

TEST(SearchByVertex, ShapesEqualTheTwinOnEveryFlatLattice) {
    std::mt19937_64 random(1);
    Monitor monitor({.threads = 1});
    for (int round = 0; round < 120; ++round) {
        const std::size_t rows = 2 + random() % 4;
        const Graph sheet =
            Graph::grid(rows, 2 + random() % (12 / rows - 1), {.lattice = static_cast<Lattice>(round % 4)});
        const std::size_t most = 1 + random() % std::min<std::size_t>(sheet.vertex_count(), 7);
        const Problem problem{.graph = sheet, .min_size = 1 + random() % most, .max_size = most};
        std::vector<Count> expected(sheet.vertex_count());
        for (const Piece& piece : test::twin_pieces(problem)) {
            for (const Vertex vertex : piece) expected[vertex] += 1;
        }
        ASSERT_EQ(count_shapes_by_vertex(problem, monitor), expected) << test::describe(problem);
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

/// Large enough for the closed forms, the products and the shapes, none of which the twin's graphs need much.
TEST(SearchByVertex, EqualsACountWithEachVertexRequired) {
    std::mt19937_64 random(2);
    Monitor monitor({.threads = 2});
    for (const Graph& graph :
         {test::random_graph(random, 40, 0.08, true), test::random_graph(random, 60, 0, true),
          Graph::grid(9, 8, {.lattice = Lattice::triangle})}) {
        Problem problem{.graph = graph, .min_size = 5, .max_size = 7, .total_only = true};
        const std::vector<Count> counts = count_by_vertex(problem, monitor);
        for (Vertex vertex = 0; vertex < graph.vertex_count(); vertex += 3) {
            problem.required = {vertex};
            ASSERT_EQ(Tally{counts[vertex]}, count(problem, monitor)) << test::describe(problem);
        }
    }
}

}  // namespace
}  // namespace cutwork::pieces::search
