// Counts the pieces that hold each vertex by growing them from that vertex. The graph is prepared once, and
// the last vertices of each piece still come from the closed forms, so a piece of k vertices is reached from
// each of its k but costs far less than k visits.

#include <memory>

#include "graph/components.hpp"
#include "pieces/search/budget/budget_search.hpp"
#include "pieces/search/by_vertex/shapes_by_vertex.hpp"
#include "pieces/search/count/branch_counter.hpp"
#include "pieces/search/count/footprint.hpp"
#include "pieces/search/count/shapes.hpp"

namespace cutwork::pieces::search {

Cost estimate_by_vertex(const Problem& problem, double rival_seconds, Monitor& monitor) {
    const auto space = prepare(problem, Goal::count, monitor);
    const double slowdown =
        problem.budget || Shapes::pay_off(problem) ? 2 : static_cast<double>(problem.max_size);
    Cost cost = estimate(*space, problem, rival_seconds / slowdown, monitor);
    cost.seconds *= slowdown;
    return cost;
}

std::vector<Count> count_by_vertex(const Problem& problem, Monitor& monitor) {
    if (problem.budget) return count_by_vertex_under_budget(problem, monitor);
    if (Shapes::pay_off(problem)) return count_shapes_by_vertex(problem, monitor);
    const OrderedGraph graph(problem.graph, hubs_first(problem), problem.required.size(), monitor);
    std::vector<std::uint32_t> others(graph.size());
    const Components components(problem.graph, {});
    for (std::size_t component = 0; component < components.count(); ++component) {
        for (const Vertex vertex : components[component])
            others[vertex] = static_cast<std::uint32_t>(components[component].size() - 1);
    }

    std::vector<Count> counts(graph.size());
    std::vector<std::unique_ptr<BranchCounter>> counters(monitor.threads());
    for_each_within_memory(graph, graph.size(), monitor, [&](std::size_t task, unsigned worker) {
        monitor.report(static_cast<double>(task) / graph.size());
        if (!counters[worker]) counters[worker] = std::make_unique<BranchCounter>(graph, monitor);
        const auto position = static_cast<Position>(task);
        const Vertex vertex = graph.vertex_at(position);
        BranchCounter& counter = *counters[worker];
        counts[vertex] = counter.total(counter.partial().start_around(position, others[vertex], problem));
    });
    return counts;
}

}  // namespace cutwork::pieces::search
