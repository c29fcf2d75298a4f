#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cutwork/control.hpp"
#include "cutwork/pieces/decimal.hpp"
#include "cutwork/pieces/graph.hpp"
#include "cutwork/pieces/options.hpp"

namespace cutwork::pieces {

/// The windows of Tango and Takahashi's flexible scan. A cluster holds some region, and lies among the `size`
/// nearest to it, itself included. Of two that are equally far, the earlier vertex is the nearer.
struct ScanWindows {
    std::size_t size = 15;
    std::vector<double> x;  ///< One for each vertex.
    std::vector<double> y;
    bool is_lonlat = false;  ///< They are longitudes and latitudes in degrees, and distances are on a sphere.
};

/// A cluster keeps to every limit that is given. If none is, it has at most 15 regions.
struct ScanOptions {
    std::optional<Sizes> sizes;
    /// The greatest share of the expected cases that a cluster may have: above 0, and at most 1.
    std::optional<Decimal> most_share;
    std::optional<ScanWindows> windows;
    /// How many clusters are wanted. Each is the most likely of those that overlap no earlier one.
    std::size_t top = 5;
    /// How many random maps the p-values rest on. With 0 there are no p-values.
    std::size_t replicates = 999;
    /// The same seed gives the same p-values. Without one, the system gives one.
    std::optional<std::uint64_t> seed;
    Control control;
};

struct Cluster {
    double llr = 0;  ///< The natural logarithm of its likelihood ratio.
    /// Among the replicates and the true map, the share whose most likely cluster has at least this ratio.
    std::optional<double> p;
    std::uint64_t cases = 0;
    double expected = 0;  ///< Its cases if the whole map had one rate.
    Piece vertices;
};

/// The spatial scan: the connected sets of regions with the greatest Poisson likelihood ratio (Kulldorff,
/// 1997), exactly, and the most likely first. Only those with more cases than expected count, so there may be
/// fewer than were asked for, or none.
///
/// `cases` has a whole number for each vertex. `population` has its people or its expected cases, on any
/// scale. Throws `InputError`, naming the vertex, if either is negative or there are cases where nobody
/// lives.
[[nodiscard]] std::vector<Cluster> scan(const Graph& graph, std::span<const Decimal> cases,
                                        std::span<const Decimal> population, const ScanOptions& options = {});

}  // namespace cutwork::pieces
