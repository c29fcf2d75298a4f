#include "pieces/planning/memory_refusal.hpp"

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "pieces/search/search.hpp"

namespace cutwork::pieces {
namespace {

double bytes_to_plan(const Domain& domain, const Request& request) {
    const Graph& graph = domain.graph();
    std::size_t vertices = 0;
    for (std::uint32_t region = 0; region < domain.region_count(); ++region)
        vertices += domain.region_size(region);
    if (vertices == 0) return 0;
    if (domain.region_size(0) == graph.vertex_count()) {
        const Problem whole{.graph = graph,
                            .min_size = domain.sizes().least(),
                            .max_size = std::min(*domain.sizes().most(), vertices),
                            .required = domain.include()};
        const double ordering =
            request.method == Method::sweep ? ordering_bytes_a_vertex * static_cast<double>(vertices) : 0;
        return std::max(search::least_memory(whole, request.goal), ordering);
    }
    // The regions are copied out of the graph, by way of a list of their edges.
    const auto copy = static_cast<double>(16 * (graph.vertex_count() + graph.edge_count()));
    const double share = static_cast<double>(vertices) / static_cast<double>(graph.vertex_count());
    return share * (copy + search::least_memory({.graph = graph}, Goal::rank));
}

}  // namespace

void require_room_for(std::string_view what, const Cost& cost, const Monitor& monitor) {
    constexpr double a_lifetime = 100 * 365 * a_day;
    try {
        monitor.require_memory(cost.bytes, what);
    } catch (const MemoryLimitError&) {
        const std::string limit = detail::describe_bytes(static_cast<double>(monitor.memory_limit()));
        const std::string time = detail::describe_seconds(cost.seconds);
        if (cost.seconds > a_lifetime) {
            throw MemoryLimitError(
                fmt::format("{} would need more memory than the limit of {}, and no limit would help: it "
                            "would take about {}",
                            what, limit, time));
        }
        throw MemoryLimitError(fmt::format("{} would need about {} of memory, and the limit is {}{}", what,
                                           detail::describe_bytes_needed(cost.bytes), limit,
                                           cost.seconds > a_day ? "; it would then take about " + time : ""));
    }
}

void require_room_to_plan(const Domain& domain, const Request& request, const Monitor& monitor) {
    const double bytes = bytes_to_plan(domain, request);
    if (bytes <= planning_allowance || bytes <= static_cast<double>(monitor.memory_limit())) return;
    // With a seed, drawing by rejection cannot do without its tables.
    const bool is_seeded = request.draws > 0 && request.assumed_memory;
    const double tables = is_seeded ? search::rejection_memory(domain.graph(), *domain.sizes().most()) : 0;
    monitor.require_memory(std::max(bytes, tables), "even starting the work");
}

void require_room_to_list(const Domain& domain, const Monitor& monitor) {
    monitor.require_memory(bytes_to_plan(domain, {.goal = Goal::rank}), "the search");
}

}  // namespace cutwork::pieces
