#include "cutwork/pieces/orbits.hpp"

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "pieces/motifs/motifs.hpp"
#include "pieces/planning/chooser.hpp"

namespace cutwork::pieces {

Orbits orbits(const Graph& graph, const OrbitOptions& options) {
    if (options.size != 4 && options.size != 5)
        throw InputError(
            fmt::format("orbits are of the graphlets of up to 4 or 5 vertices, not {}", options.size));
    const auto size = static_cast<unsigned>(options.size);
    Monitor monitor(options.control);
    monitor.require_memory(motifs::orbits_bytes(graph, size, options.edges, monitor.threads()), "the orbits");
    const motifs::Network network(graph);
    const motifs::RankedGraph ranked(network, monitor);
    warn_of_time(motifs::orbits_seconds(ranked, size) / monitor.threads(), monitor);

    detail::ThreadPool pool(monitor);
    Orbits counted = motifs::count_orbits(graph, ranked, size, options.edges, {monitor, &pool});
    if (options.edges) counted.edges = network.edges();
    return counted;
}

}  // namespace cutwork::pieces
