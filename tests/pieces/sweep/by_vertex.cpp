#include <gtest/gtest.h>

#include "pieces/sweep/support.hpp"

namespace cutwork::pieces::sweep {
namespace {

std::vector<Count> by_vertex(const Problem& problem, const SweepPlan& plan,
                             Control control = {.threads = 1}) {
    Monitor monitor(std::move(control));
    return count_by_vertex(problem, plan, monitor);
}

Problem random_total(std::mt19937_64& random, const Graph& graph) {
    Problem problem = test::random_problem(random, graph);
    problem.total_only = true;
    return problem;
}

TEST(SweepByVertex, EqualsTheTwinOnEitherPath) {
    std::mt19937_64 random(41);
    for (int round = 0; round < 200; ++round) {
        const std::size_t rows = 1 + random() % 5;
        const bool dense = round % 2 == 0;
        const Problem problem =
            random_total(random, dense ? random_board(random, rows, 1 + random() % (12 / rows))
                                       : small_connected_graph(random, 10));
        const SweepPlan plan = dense ? plan_rows(problem, round % 4 == 0 ? Path::rows : Path::columns)->plan
                                     : random_plan(random, problem.graph);
        ASSERT_EQ(by_vertex(problem, plan), test::twin_by_vertex(problem)) << describe_run(problem, plan);
    }
}

TEST(SweepByVertex, BothPathsAgreeWhereCountsNeedSeveralWords) {
    std::mt19937_64 random(42);
    for (int round = 0; round < 12; ++round) {
        const std::size_t columns = 2 + random() % 6;
        const Problem problem = random_total(random, random_board(random, 130 / columns, columns));
        const SweepPlan plan = plan_rows(problem, Path::rows)->plan;
        ASSERT_EQ(by_vertex(problem, plan), by_vertex(problem, {.order = plan.order}))
            << describe_run(problem, plan);
    }
}

/// Under the limit, most rows are not stored but swept again.
TEST(SweepByVertex, EqualsACountForEachVertexWhateverTheMemoryAndThreads) {
    Problem problem = total_of(Graph::grid(20, 9));
    const SweepPlan plan = plan_rows(problem, Path::rows)->plan;
    const std::vector<Count> counts = by_vertex(problem, plan);
    EXPECT_EQ(by_vertex(problem, plan, {.threads = 3, .memory_limit = 1 << 20}), counts);
    for (const Vertex vertex : {0, 94, 178}) {
        problem.required = {vertex};
        EXPECT_EQ(Tally{counts[vertex]}, run_count(problem)) << vertex;
    }
}

/// The first has layers of several parts, kept in stretches. The others have labels of two and four blocks.
TEST(SweepByVertex, TheGeneralPathReadsLargeAndWideLayersOnAnyThreads) {
    for (Problem problem : {one_size_of(Graph::grid(9, 9), 40), one_size_of(Graph::grid(3, 20), 5),
                            one_size_of(Graph::grid(2, 40), 4)}) {
        problem.total_only = true;
        EXPECT_EQ(by_vertex(problem, plain_plan(problem.graph), {.threads = 3, .memory_limit = 12 << 20}),
                  by_vertex(problem, plan_rows(problem, Path::columns)->plan));
    }
}

}  // namespace
}  // namespace cutwork::pieces::sweep
