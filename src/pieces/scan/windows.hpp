#pragma once

// Where a cluster may lie. A *window* is a set of regions with a centre that its clusters must hold. A scan
// that has no windows of its own has one for the whole map, with no centre.

#include <optional>
#include <span>
#include <vector>

#include "pieces/problem/domain.hpp"
#include "pieces/scan/likelihood.hpp"

namespace cutwork::pieces::scanning {

struct Window {
    std::vector<Vertex> members;  ///< Rising. They are connected if there is a centre.
    std::optional<Vertex> centre;
};

/// What limits a cluster, on the true map and its replicates alike.
struct Limits {
    std::size_t min_size = 1;
    std::size_t max_size = 1;
    Weight population = 0;
    /// By vertex, the regions nearest to it, rising. Empty if the scan has no windows.
    std::vector<std::vector<Vertex>> nearest;
};

/// The windows that can hold a cluster, without the regions that are `taken` or too populous for any.
[[nodiscard]] std::vector<Window> open_windows(const Graph& graph, std::span<const Totals> regions,
                                               const Limits& limits, const std::vector<bool>& taken,
                                               Monitor& monitor);

/// A window's clusters as the pieces of a problem. Its vertex i is the window's member i.
[[nodiscard]] Problem window_problem(const Graph& graph, std::span<const Totals> regions,
                                     const Limits& limits, const Window& window);

}  // namespace cutwork::pieces::scanning
