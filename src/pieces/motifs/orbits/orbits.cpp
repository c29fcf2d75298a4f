// Counts orbits without visiting the graphlets. Like ESCAPE (Pinar, Seshadhri and Vishal, 2017) and EVOKE
// (Pashanasangi and Seshadhri, 2020), it counts patterns that need not be induced, by cutting them at an
// edge, and then solves a triangular system. Counting homomorphisms leaves no overlaps to correct by hand.

#include <memory>
#include <utility>

#include "pieces/motifs/motifs.hpp"
#include "pieces/motifs/orbits/hom_counter.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::motifs {

double orbits_bytes(const Graph& graph, unsigned size, bool of_edges, unsigned threads) {
    const auto vertices = static_cast<double>(graph.vertex_count());
    const auto edges = static_cast<double>(graph.edge_count());
    const auto columns = static_cast<double>(orbit_columns(size, of_edges));
    const double answer = 8 * columns * (of_edges ? edges : vertices);
    return answer + 80 * vertices + (size == 5 ? 112 : 64) * edges +
           threads * (size == 5 ? 64 * vertices + 32 * edges : 8 * vertices);
}

double orbits_seconds(const RankedGraph& graph, unsigned size) {
    double seconds = 0;
    for (Rank b = 0; b < graph.size(); ++b) {
        double scanned = graph.degree(b);
        if (size == 5 && graph.earlier_twins(b) == 0) {
            for (const Rank c : graph.neighbours(b)) scanned += graph.degree(c);
        }
        seconds += static_cast<double>(graph.earlier(b).size()) * timings::orbits_at_edge(scanned);
    }
    return seconds;
}

Orbits count_orbits(const Graph& original, const RankedGraph& graph, unsigned size, bool of_edges,
                    const Workers& workers) {
    const EdgeTables tables(original, graph, size, workers);
    const auto totals = std::make_unique<HomTotals>(graph, tables, size, of_edges);
    const auto late = size == 5 ? std::make_unique<LateHoms>(graph.size(), graph.arc_count()) : nullptr;

    LateHoms* late_or_null = late.get();
    const auto scan = [](HomCounter& counter, std::size_t a) {
        counter.add_edges_from(static_cast<Rank>(a));
    };
    workers.reporting().for_each<HomCounter>(graph.size(), scan, graph, tables, *totals, late_or_null,
                                             workers.monitor());
    if (late) {
        const auto add_late = [&](StopPoller& poller, std::size_t item) {
            const auto a = static_cast<Rank>(item);
            for (const Rank& b : graph.later(a)) {
                if (late->a_a_none[a] != 0 || late->a_a_none[b] != 0)
                    totals->add(a, b, late->at(graph, a, b));
                poller.spend(500);
            }
        };
        workers.for_each<StopPoller>(graph.size(), add_late, workers.monitor());
    }
    return std::move(*totals).solve(workers);
}

}  // namespace cutwork::pieces::motifs
