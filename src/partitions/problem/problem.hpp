#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cutwork/detail/monitor.hpp"
#include "cutwork/partitions.hpp"

namespace cutwork::partitions {

using detail::Monitor;
using pieces::Vertex;

/// A weight as a whole number. All of a graph's add up to less than 2^56, so sums of a few dozen cannot
/// overflow.
using Population = std::int64_t;

struct PopulationRange {
    Population least = 0;
    Population most = 0;

    [[nodiscard]] bool holds(Population value) const { return least <= value && value <= most; }
};

/// `Constraints` as the engine sees them. If no bound can bind, the populations and the bounds are all 0.
struct Problem {
    static constexpr std::size_t most_vertices = 1'000'000;

    Graph graph;
    std::uint32_t parts = 0;  ///< 0 for any number.
    std::vector<Population> populations;
    PopulationRange bounds;
    std::optional<std::uint32_t> most_cuts;  ///< Fewer than the edges.
    std::vector<Decimal> weights;            ///< As they were given.
    /// The only partition, if the constraints plainly leave no choice. Then no sweep is needed, however wide
    /// the graph.
    std::optional<Partition> sole;

    [[nodiscard]] bool is_bounded() const { return bounds.most > 0; }
    /// Numbers the parts of any labelling, whose labels are below the number of vertices, and weighs them.
    [[nodiscard]] Partition partition_of(std::vector<std::uint32_t> labels) const;
};

/// Empty, with a notice of the reason, if there plainly is no partition. Throws `InputError`.
[[nodiscard]] std::optional<Problem> pose(const Graph& graph, const Constraints& constraints,
                                          const Monitor& monitor);

}  // namespace cutwork::partitions
