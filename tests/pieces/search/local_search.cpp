#include "pieces/search/best/local_search.hpp"

#include <random>

#include <gtest/gtest.h>

#include "cutwork/pieces/best.hpp"
#include "graph/disjoint_sets.hpp"
#include "pieces/search/best/primal_heuristic.hpp"

namespace cutwork::pieces::search {
namespace {

/// Connected, with costs of few values. Vertex 0 is required, and so are some others.
ContractedGraph random_steiner_problem(std::mt19937_64& random, Vertex size) {
    ContractedGraph graph;
    for (Vertex vertex = 0; vertex < size; ++vertex) {
        graph.vertices.push_back(
            {.weight = random() % 2 * (random() % 6), .required = vertex == 0 || random() % 5 == 0});
        for (Vertex other = 0; other < vertex; ++other) {
            if (other + 1 == vertex || random() % 3 == 0)
                graph.edges.push_back({other, vertex, -static_cast<Weight>(1 + random() % 3)});
        }
    }
    return graph;
}

/// By Kruskal's algorithm. Empty if the set is not connected, or lacks a required vertex.
std::optional<int> weight_of_set(ContractedGraph graph, unsigned set) {
    const auto holds = [&](Vertex vertex) { return (set >> vertex & 1U) != 0; };
    Weight weight = 0;
    for (Vertex vertex = 0; vertex < graph.vertices.size(); ++vertex) {
        if (graph.vertices[vertex].required && !holds(vertex)) return std::nullopt;
        if (holds(vertex)) weight += graph.vertices[vertex].weight;
    }
    std::ranges::sort(graph.edges, std::greater(), &ContractedEdge::weight);
    DisjointSets parts(graph.vertices.size());
    int apart = std::popcount(set);
    for (const auto& [one, other, gain] : graph.edges) {
        if (!holds(one) || !holds(other) || parts.find(one) == parts.find(other)) continue;
        parts.link(parts.find(one), parts.find(other));
        weight += gain, --apart;
    }
    return apart == 1 ? std::optional(static_cast<int>(weight)) : std::nullopt;
}

std::optional<int> best_weight(const ContractedGraph& graph) {
    std::optional<int> best;
    for (unsigned set = 1; set < 1U << graph.vertices.size(); set += 2)
        best = std::max(best, weight_of_set(graph, set));
    return best;
}

TEST(LocalSearch, KeepsAValidTreeThatNeverWorsensAndIsMostlyTheBest) {
    constexpr Vertex size = 10;
    std::mt19937_64 random(1);
    int optimal = 0;
    for (int round = 0; round < 100; ++round) {
        const ContractedGraph graph = random_steiner_problem(random, size);
        const std::optional<int> optimum = best_weight(graph);
        Monitor monitor;
        WorkCounter work(monitor);
        LocalSearch search(Kernel(graph), {0, 1, 2, 3, 4, 5, 6, 7, 8, 9});
        ASSERT_FALSE(search.run_if_due(work));
        work.spend(1U << 30U);
        std::optional<int> last = weight_of_set(graph, (1U << size) - 1);
        for (int run = 0; run < 5; ++run) {
            const std::optional<SteinerTree> tree = search.run_if_due(work);
            if (!tree) FAIL() << round;
            unsigned set = 0;
            for (const Vertex member : tree->members) set |= 1U << member;
            ASSERT_GE(weight_of_set(graph, set), last) << round;
            last = weight_of_set(graph, set);
            ASSERT_EQ(last, static_cast<int>(weight_of(search.kernel(), *tree))) << round;
        }
        const std::optional<int> best_of_trial = best_weight(search.most_visited());
        ASSERT_TRUE(last <= best_of_trial && best_of_trial <= optimum) << round;
        optimal += last == optimum ? 1 : 0;
    }
    EXPECT_GE(optimal, 90);
}

TEST(BranchAndBound, SeesNoLimitInASizeThatNoComponentPasses) {
    const std::vector<Weight> weights = {1, -1, 2, 3, 1};
    Incumbents incumbents(weights, 1);
    const Graph graph = Graph::from_edges(5, std::vector<Edge>{{0, 1}, {1, 2}, {3, 4}});
    for (const std::size_t most : {2U, 3U}) {
        const Domain domain(graph, BestOptions{.sizes = Sizes::between(1, most)});
        const Subproblem subproblem = domain.subproblem(domain.all_regions());
        EXPECT_EQ(Instance(subproblem, incumbents).limits().empty(), most == 3);
    }
}

}  // namespace
}  // namespace cutwork::pieces::search
