// The search engine, on graphs made from a fixed seed.

#include "pieces/search/search.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "cutwork/pieces/best.hpp"
#include "numbers/random.hpp"

namespace cutwork::pieces {
namespace {

/// Each new vertex joins the ends of some random edges, which makes hubs and triangles.
Graph network(Vertex vertices, int edges_a_vertex) {
    Random random(1);
    std::vector<Edge> edges = {{0, 1}};
    for (Vertex vertex = 2; vertex < vertices; ++vertex) {
        const std::size_t earlier = edges.size();
        for (int added = 0; added < edges_a_vertex; added += 2) {
            const Edge edge = edges[random.below(earlier)];
            edges.emplace_back(vertex, edge.first);
            edges.emplace_back(vertex, edge.second);
        }
    }
    return Graph::from_edges(vertices, edges);
}

Problem pieces_of(const Graph& graph, std::size_t size) {
    return {.graph = graph, .min_size = size, .max_size = size};
}

Problem hubs() {
    return pieces_of(network(300, 4), 6);
}
Problem sparse() {
    return pieces_of(network(200, 2), 7);
}
Problem sheet() {
    return pieces_of(Graph::grid(40, 40), 11);
}
Problem nearly_all() {
    return pieces_of(Graph::grid(5, 6), 27);
}

Count count_with_search(const Problem& problem) {
    Monitor monitor({.threads = 1});
    const search::TreePartition plan =
        search::make_plan(search::prepare(problem, Goal::count, monitor), problem, 1, monitor);
    search::Counter counter(problem, plan, monitor);
    Count total;
    for (std::size_t unit = 0; unit < plan.unit_count(); ++unit) total += counter.count(unit, 0, monitor)[0];
    return total;
}

void count_by_search(benchmark::State& state, Problem (*make)()) {
    const Problem problem = make();
    while (state.KeepRunning()) state.SetLabel(count_with_search(problem).to_string());
}

Problem to_list() {
    return pieces_of(network(100, 4), 6);
}

void list(benchmark::State& state) {
    const Problem problem = to_list();
    Monitor monitor({.threads = 1});
    std::int64_t pieces = 0;
    while (state.KeepRunning()) {
        search::Lister lister(problem);
        while (!lister.next(monitor).empty()) ++pieces;
    }
    state.SetItemsProcessed(pieces);
}

std::vector<Weight> random_weights(const Graph& graph) {
    Random random(2);
    std::vector<Weight> weights(graph.vertex_count());
    for (Weight& weight : weights) weight = static_cast<Weight>(random.below(1000)) - 500;
    return weights;
}

void best_by_bounds(benchmark::State& state) {
    const Problem problem = to_list();
    const std::vector<Weight> weights = random_weights(problem.graph);
    std::vector<Decimal> decimals;
    decimals.reserve(weights.size());
    for (const Weight weight : weights) decimals.emplace_back(weight, 0);
    const BestOptions options{.sizes = Sizes(problem.max_size), .method = Method::search};
    while (state.KeepRunning()) benchmark::DoNotOptimize(best(problem.graph, decimals, options));
}

void best_by_listing(benchmark::State& state) {
    const Problem problem = to_list();
    const std::vector<Weight> weights = random_weights(problem.graph);
    Monitor monitor({.threads = 1});
    while (state.KeepRunning()) {
        search::Lister lister(problem);
        Weight heaviest = std::numeric_limits<std::int64_t>::min();
        for (auto piece = lister.next(monitor); !piece.empty(); piece = lister.next(monitor)) {
            Weight weight = 0;
            for (const Vertex vertex : piece) weight += weights[vertex];
            heaviest = std::max(heaviest, weight);
        }
        benchmark::DoNotOptimize(heaviest);
    }
}

BENCHMARK_CAPTURE(count_by_search, hubs, hubs)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(count_by_search, sparse, sparse)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(count_by_search, sheet, sheet)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(count_by_search, nearly_all, nearly_all)->Unit(benchmark::kMillisecond);
BENCHMARK(list)->Unit(benchmark::kMillisecond);
BENCHMARK(best_by_bounds)->Unit(benchmark::kMillisecond);
BENCHMARK(best_by_listing)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace cutwork::pieces
