// What a census will cost, from random paths through its search.

#include <algorithm>

#include "pieces/motifs/count/stem_walker.hpp"
#include "pieces/motifs/motifs.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::motifs {

double census_bytes(const Graph& graph, unsigned size, bool directed, unsigned threads) {
    const auto vertices = static_cast<double>(graph.vertex_count());
    const auto edges = static_cast<double>(graph.edge_count());
    const double tables = size == (directed ? largest_directed_shape : largest_shape) ? 24e6
                          : size == 7                                                 ? 2e6
                                                                                      : 2e5;
    return 48 * vertices + 10 * edges + threads * (24 * vertices + tables);
}

namespace {

/// The sum of `cost(last vertex)` over the pieces of `visited` vertices, from nanoseconds to seconds.
template <class Cost>
double seconds_to_visit(const RankedGraph& graph, unsigned visited, const Cost& cost, Monitor& monitor) {
    // The hubs come first and hold most of the work, so roots are sampled ever more thinly.
    constexpr Rank density = 16;
    constexpr int probes = 2;
    StemWalker walker(graph, visited - 1, monitor);
    numbers::Random random(0);
    double nanoseconds = 0;
    for (Rank first = 0, span = 1; first < graph.size(); first += span) {
        span = std::min(1 + first / density, graph.size() - first);
        for (int probe = 0; probe < probes; ++probe) {
            const auto root = static_cast<Rank>(first + random.below(span));
            if (graph.earlier_twins(root) == 0)
                nanoseconds += walker.probe(root, random, cost) * span / probes;
        }
    }
    return 1e-9 * nanoseconds;
}

}  // namespace

double census_seconds(const RankedGraph& graph, unsigned size, Monitor& monitor) {
    if (size < 3) return 0;
    const unsigned visited = graph.is_directed() ? size - 1 : size - 2;
    const auto cost = [&](Rank last) {
        return timings::census_piece_nanoseconds(visited, graph.is_directed(), graph.degree(last));
    };
    return seconds_to_visit(graph, visited, cost, monitor);
}

double cores_seconds(const RankedGraph& graph, unsigned size, Monitor& monitor) {
    const auto cost = [&](Rank last) { return 1e9 * timings::shape_step * (10 + 2.0 * graph.degree(last)); };
    return seconds_to_visit(graph, size - 2, cost, monitor);
}

}  // namespace cutwork::pieces::motifs
