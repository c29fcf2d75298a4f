#include "cutwork/pieces/orbits.hpp"

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "pieces/motifs/motifs.hpp"
#include "pieces/planning/chooser.hpp"

namespace cutwork::pieces {
namespace {

Orbits orbits_by_formulas(const motifs::Network& network, unsigned size, bool of_edges, Monitor& monitor) {
    monitor.require_memory(motifs::orbits_bytes(network.graph(), size, of_edges, monitor.threads()),
                           "the orbits");
    const motifs::RankedGraph ranked(network, monitor);
    warn_of_time(motifs::orbits_seconds(ranked, size) / monitor.threads(), monitor);
    detail::ThreadPool pool(monitor);
    return motifs::count_orbits(network.graph(), ranked, size, of_edges, {monitor, &pool});
}

}  // namespace

Orbits orbits(const Graph& graph, const OrbitOptions& options) {
    if (options.size != 4 && options.size != 5)
        throw InputError(
            fmt::format("orbits are of the graphlets of up to 4 or 5 vertices, not {}", options.size));
    const auto size = static_cast<unsigned>(options.size);
    Monitor monitor(options.control);
    const motifs::Network network(graph);
    std::optional<Orbits> visited = motifs::visit_orbits(network, size, options.edges, monitor);
    Orbits counted =
        visited ? std::move(*visited) : orbits_by_formulas(network, size, options.edges, monitor);
    if (options.edges) counted.edges = network.edges();
    return counted;
}

}  // namespace cutwork::pieces
