#include "pieces/planning/formulas.hpp"

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "pieces/planning/chooser.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces {

bool formulas_need_no_rival(const Domain& domain) {
    // Up to four vertices they scan only the end of each edge that has the lower degree. Search is as quick
    // where there are few edges to a vertex.
    const Graph& graph = domain.graph();
    return *domain.sizes().most() <= 4 && graph.layout() == nullptr &&
           graph.edge_count() > 3 * graph.vertex_count();
}

std::optional<FormulaChoice> choose_formulas(const Domain& domain, const Request& request,
                                             double rival_seconds, bool explain, Monitor& monitor) {
    const Graph& whole = domain.graph();
    const std::size_t greatest = *domain.sizes().most();
    const double weighing = timings::weighing_the_census(static_cast<double>(whole.vertex_count()),
                                                         static_cast<double>(whole.edge_count()));
    if (request.method != Method::automatic || !domain.can_pool() || domain.budget() ||
        domain.region_count() == 0 || greatest < 3 || greatest > motifs::largest_shape ||
        rival_seconds < 4 * weighing) {
        return std::nullopt;
    }
    const auto size = static_cast<unsigned>(greatest);
    // Half is left for the subproblem's own copy of the graph, and for the answer.
    if (2 * motifs::census_bytes(whole, size, false, monitor.threads()) >
        static_cast<double>(request.memory(monitor)))
        return std::nullopt;

    Problem problem = request.pose(domain, domain.all_regions()).problem;
    auto graph = std::make_shared<const motifs::RankedGraph>(motifs::Network(problem.graph), monitor);
    const double seconds = motifs::census_seconds(*graph, size, monitor);
    if (seconds >= rival_seconds) return std::nullopt;
    if (explain) {
        monitor.notice(fmt::format("chose the formulas of the census instead, which take about {}",
                                   detail::describe_seconds(seconds)));
    }
    warn_of_time(seconds / monitor.threads(), monitor);
    return FormulaChoice{std::move(problem), std::move(graph)};
}

Tally count_by_formulas(const Problem& problem, const motifs::RankedGraph& graph, Monitor& monitor) {
    detail::ThreadPool pool(monitor);
    const std::vector<motifs::ShapeTally> by_size =
        motifs::count_shapes(graph, static_cast<unsigned>(problem.max_size), {monitor, &pool});
    Tally tally(problem.tally_size());
    for (std::size_t size = problem.min_size; size <= problem.max_size; ++size) {
        for (const auto& [shape, count] : by_size[size])
            tally[problem.total_only ? 0 : size - problem.min_size] += count;
    }
    return tally;
}

}  // namespace cutwork::pieces
