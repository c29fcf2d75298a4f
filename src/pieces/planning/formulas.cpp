#include "pieces/planning/formulas.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "pieces/census/census.hpp"
#include "pieces/planning/chooser.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces {
namespace {

Tally totals_of(const std::vector<motifs::ShapeTally>& by_size, const Problem& problem) {
    Tally tally(problem.tally_size());
    for (std::size_t size = problem.min_size; size <= problem.max_size; ++size) {
        for (const auto& [shape, count] : by_size[size])
            tally[problem.total_only ? 0 : size - problem.min_size] += count;
    }
    return tally;
}

}  // namespace

bool formulas_need_no_rival(const Domain& domain) {
    // Up to four vertices they scan only the end of each edge that has the lower degree. Search is as quick
    // where there are few edges to a vertex.
    const Graph& graph = domain.graph();
    return *domain.sizes().most() <= 4 && graph.layout() == nullptr &&
           graph.edge_count() > 3 * graph.vertex_count();
}

std::optional<std::vector<Count>> count_by_formulas(const Domain& domain, const Request& request,
                                                    double rival_seconds, bool explain, Monitor& monitor) {
    const std::size_t greatest = *domain.sizes().most();
    if (request.method != Method::automatic || !domain.can_pool() || domain.budget() ||
        domain.region_count() == 0 || greatest < 3 ||
        greatest > (request.by_vertex ? motifs::largest_graphlet : motifs::largest_shape) ||
        rival_seconds < 4 * timings::weighing_the_census(static_cast<double>(domain.graph().vertex_count()),
                                                         static_cast<double>(domain.graph().edge_count()))) {
        return std::nullopt;
    }
    const auto size = static_cast<unsigned>(greatest);
    const unsigned orbit_size = std::max(size, 4U);
    const double bytes = request.by_vertex
                             ? motifs::orbits_bytes(domain.graph(), orbit_size, false, monitor.threads())
                             : motifs::census_bytes(domain.graph(), size, false, monitor.threads());
    // Half is left for the subproblem's own copy of the graph, and for the answer.
    if (2 * bytes > static_cast<double>(request.memory(monitor))) return std::nullopt;

    const auto [problem, originals] = request.pose(domain, domain.all_regions());
    const motifs::RankedGraph graph(motifs::Network(problem.graph), monitor);
    const double seconds = request.by_vertex ? motifs::orbits_seconds(graph, orbit_size)
                                             : motifs::census_seconds(graph, size, monitor);
    // The orbits take several times the memory of a search, so they must be clearly quicker.
    if (seconds * (request.by_vertex ? 1.5 : 1) >= rival_seconds) return std::nullopt;
    if (explain) {
        monitor.notice(fmt::format("chose the formulas of the census instead, which take about {}",
                                   detail::describe_seconds(seconds)));
    }
    warn_of_time(seconds / monitor.threads(), monitor);

    detail::ThreadPool pool(monitor);
    const motifs::Workers workers(monitor, &pool);
    if (!request.by_vertex) return totals_of(motifs::count_shapes(graph, size, workers), problem);
    const Orbits orbits = motifs::count_orbits(problem.graph, graph, orbit_size, false, workers);
    std::vector<Count> by_vertex(domain.graph().vertex_count());
    for (Vertex vertex = 0; vertex < originals.size(); ++vertex) {
        by_vertex[originals[vertex]] =
            motifs::pieces_holding(orbits, vertex, problem.min_size, problem.max_size);
        monitor.poll();
    }
    return by_vertex;
}

}  // namespace cutwork::pieces
