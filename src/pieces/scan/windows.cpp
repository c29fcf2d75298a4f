#include "pieces/scan/windows.hpp"

#include <algorithm>
#include <utility>

#include "graph/components.hpp"

namespace cutwork::pieces::scanning {

std::vector<Window> open_windows(const Graph& graph, std::span<const Totals> regions, const Limits& limits,
                                 const std::vector<bool>& taken, Monitor& monitor) {
    const auto is_open = [&](Vertex vertex) {
        return !taken[vertex] && regions[vertex].population <= limits.population;
    };
    std::vector<Window> windows(limits.nearest.empty() ? 1 : 0);
    std::vector<bool> is_unreached(graph.vertex_count());
    for (Vertex centre = 0; centre < graph.vertex_count(); ++centre) {
        if (!is_open(centre)) continue;
        if (limits.nearest.empty()) {
            windows[0].members.push_back(centre);
            continue;
        }
        monitor.poll();
        for (const Vertex vertex : limits.nearest[centre])
            is_unreached[vertex] = vertex != centre && is_open(vertex);
        std::vector<Vertex> members = {centre};
        for (std::size_t next = 0; next < members.size(); ++next) {
            for (const Vertex neighbour : graph.neighbours(members[next])) {
                if (is_unreached[neighbour]) members.push_back(neighbour);
                is_unreached[neighbour] = false;
            }
        }
        for (const Vertex vertex : limits.nearest[centre]) is_unreached[vertex] = false;
        std::ranges::sort(members);
        windows.push_back({std::move(members), centre});
    }
    std::erase_if(windows, [&](const Window& window) { return window.members.size() < limits.min_size; });
    return windows;
}

Problem window_problem(const Graph& graph, std::span<const Totals> regions, const Limits& limits,
                       const Window& window) {
    Problem problem{.graph = induced_subgraph(graph, window.members),
                    .min_size = limits.min_size,
                    .max_size = std::min(limits.max_size, window.members.size())};
    WholeBudget budget{.most = limits.population};
    Weight population = 0;
    for (Vertex index = 0; index < window.members.size(); ++index) {
        if (window.members[index] == window.centre) problem.required = {index};
        budget.costs.push_back(regions[window.members[index]].population);
        population += budget.costs.back();
    }
    if (population > budget.most) problem.budget = std::move(budget);
    return problem;
}

}  // namespace cutwork::pieces::scanning
