#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cutwork/detail/monitor.hpp"
#include "cutwork/partitions.hpp"
#include "graph/arcs.hpp"
#include "graph/whole_numbers.hpp"

namespace cutwork::partitions {

using detail::Monitor;
using graph::Weight;
using pieces::Vertex;

/// A weight as a whole number. All of a graph's add up to less than 2^56, so sums of a few dozen cannot
/// overflow.
using Population = std::int64_t;

struct PopulationRange {
    Population least = 0;
    Population most = 0;

    [[nodiscard]] bool holds(Population value) const { return least <= value && value <= most; }
};

/// A length in the engine's own unit. Where cut edges are counted, each is one tick.
using Ticks = std::uint32_t;

/// The edges' exact lengths, as whole numbers of their smallest decimal place.
struct Lengths {
    static constexpr Weight sum_limit = Weight{1} << 120U;

    /// Throws `InputError`.
    Lengths(const Graph& graph, std::span<const pieces::EdgeValue> listed);

    [[nodiscard]] Decimal as_decimal(Weight length) const { return {length, -places}; }

    std::vector<Weight> by_arc;
    Weight total = 0;  ///< Of the edges.
    int places = 0;
};

/// `Constraints` as the engine sees them. If no bound can bind, the populations and the bounds are all 0.
struct Problem {
    static constexpr std::size_t most_vertices = 1'000'000;
    /// Lengths are scaled so that all the edges together have no more.
    static constexpr Ticks most_ticks = 1 << 24;

    Graph graph;
    std::uint32_t parts = 0;  ///< 0 for any number.
    std::vector<Population> populations;
    PopulationRange bounds;
    std::optional<std::uint32_t> most_cuts;  ///< Fewer than the edges.
    std::vector<Decimal> weights;            ///< As they were given.
    std::optional<Lengths> lengths;
    /// If the sweep goes by length: by arc, the whole `tick`s in its length, or fewer. So ticks can rule a
    /// partition out, but only lengths can tell the best.
    std::vector<std::uint16_t> ticks;
    Weight tick = 1;
    /// The only partition, if the constraints plainly leave no choice. Then no sweep is needed, however wide
    /// the graph.
    std::optional<Partition> sole;

    [[nodiscard]] bool is_bounded() const { return bounds.most > 0; }
    [[nodiscard]] bool goes_by_length() const { return !ticks.empty(); }
    /// Makes the sweep go by the `lengths`, if there are any.
    void go_by_length();
    /// Calls `visit(neighbour, ticks)` for each edge of the vertex.
    template <class Visit>
    [[gnu::always_inline]] void for_each_edge(Vertex vertex, Visit visit) const {
        std::size_t arc = graph::first_arc(graph, vertex);
        for (const Vertex other : graph.neighbours(vertex))
            visit(other, ticks.empty() ? Ticks{1} : Ticks{ticks[arc++]});
    }
    [[nodiscard]] Ticks all_ticks() const;
    /// No partition within this length cuts more ticks.
    [[nodiscard]] Ticks ticks_within(const Decimal& length) const;
    [[nodiscard]] Population everyone() const;
    /// The number of parts, or one that it cannot be below.
    [[nodiscard]] std::int64_t fewest_parts() const;
    /// Numbers the parts of any labelling, whose labels are below the number of vertices, and weighs them.
    [[nodiscard]] Partition partition_of(std::vector<std::uint32_t> labels) const;
};

/// Empty, with a notice of the reason, if there plainly is no partition. Throws `InputError`.
[[nodiscard]] std::optional<Problem> pose(const Graph& graph, const Constraints& constraints,
                                          const Monitor& monitor);

}  // namespace cutwork::partitions
