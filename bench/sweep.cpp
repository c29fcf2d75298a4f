// The sweep's two paths, and each question that it answers.

#include "pieces/sweep/sweep.hpp"

#include <limits>
#include <random>
#include <vector>

#include <benchmark/benchmark.h>

namespace cutwork::pieces::sweep {
namespace {

constexpr double no_rival = std::numeric_limits<double>::infinity();

Problem square_total(const benchmark::State& state) {
    const auto side = static_cast<std::size_t>(state.range(0));
    return {.graph = Graph::grid(side, side), .max_size = side * side, .total_only = true};
}

Problem half_of_10x10() {
    return {.graph = Graph::grid(10, 10), .min_size = 50, .max_size = 50};
}

void time_count(benchmark::State& state, const Problem& problem, bool general) {
    Monitor monitor({.threads = static_cast<unsigned>(state.range(1))});
    SweepPlan plan = make_plan(problem, Goal::count, no_rival, monitor).plan;
    if (general) plan.path = Path::general;
    while (state.KeepRunning()) benchmark::DoNotOptimize(count(problem, plan, {}, monitor));
}

void sweep_total_general(benchmark::State& state) {
    time_count(state, square_total(state), true);
}

void sweep_total_dense(benchmark::State& state) {
    time_count(state, square_total(state), false);
}

/// A map-like graph that has no layout and no useful numbering, with the search for its order included.
void sweep_shuffled_hexagons_planned(benchmark::State& state) {
    const Graph sheet = Graph::grid(10, 10, {.lattice = Lattice::hex});
    std::vector<Edge> edges;
    for (Vertex from = 0; from < 100; ++from) {
        for (const Vertex to : sheet.neighbours(from)) edges.emplace_back(from * 37 % 100, to * 37 % 100);
    }
    const auto size = static_cast<std::size_t>(state.range(0));
    const Problem problem{.graph = Graph::from_edges(100, edges), .min_size = size, .max_size = size};
    Monitor monitor({.threads = 1});
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(
            count(problem, make_plan(problem, Goal::count, no_rival, monitor).plan, {}, monitor));
    }
}

void sweep_thousand_ranks(benchmark::State& state) {
    const Problem problem = half_of_10x10();
    Monitor monitor({.threads = 1});
    const SweepPlan plan = make_plan(problem, Goal::rank, no_rival, monitor).plan;
    while (state.KeepRunning()) {
        const auto ranking = rank(problem, plan, monitor);
        std::vector<Count> ranks;
        while (ranks.size() < 1000) ranks.push_back(ranking->total() * ranks.size() / 1000);
        benchmark::DoNotOptimize(ranking->pieces_at(ranks, monitor));
    }
}

void sweep_best(benchmark::State& state) {
    const Problem problem = half_of_10x10();
    Monitor monitor({.threads = 1});
    const SweepPlan plan = make_plan(problem, Goal::best, no_rival, monitor).plan;
    std::mt19937 random(1);
    std::vector<Weight> weights(100);
    for (Weight& weight : weights) weight = Weight{random() % 201} - 100;
    while (state.KeepRunning()) benchmark::DoNotOptimize(best(problem, plan, weights, monitor));
}

void sweep_total_by_vertex(benchmark::State& state) {
    const Problem problem = square_total(state);
    Monitor monitor({.threads = static_cast<unsigned>(state.range(1))});
    const SweepPlan plan = make_plan(problem, Goal::count, no_rival, monitor).plan;
    while (state.KeepRunning()) benchmark::DoNotOptimize(count_by_vertex(problem, plan, monitor));
}

void by_side_and_threads(benchmark::internal::Benchmark* family) {
    family->ArgNames({"side", "threads"})->Args({10, 1})->Args({13, 1})->Args({13, 2});
    family->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK(sweep_total_general)->Apply(by_side_and_threads);
BENCHMARK(sweep_total_dense)->Apply(by_side_and_threads);
BENCHMARK(sweep_total_by_vertex)->Apply(by_side_and_threads);
BENCHMARK(sweep_shuffled_hexagons_planned)->ArgName("k")->Arg(14)->Arg(50)->Unit(benchmark::kMillisecond);
BENCHMARK(sweep_thousand_ranks)->Unit(benchmark::kMillisecond);
BENCHMARK(sweep_best)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace cutwork::pieces::sweep
