#pragma once

// The pieces of a graph by their shape: its graphlet or motif census. docs/census.md has the methods.

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cutwork/control.hpp"
#include "cutwork/count.hpp"
#include "cutwork/pieces/graph.hpp"
#include "cutwork/pieces/options.hpp"
#include "cutwork/pieces/polyforms.hpp"

namespace cutwork::pieces {

struct CensusOptions {
    /// Must have a greatest: up to 8, or in a directed graph up to 5.
    Sizes sizes;
    /// Unless 0, the counts are compared with those of this many random graphs with the same degrees.
    std::size_t null_graphs = 0;
    /// Unless 0, the counts are estimated from this many uniform pieces of each size.
    std::size_t samples = 0;
    /// With the same seed and options, a release gives the same figures. By default the system picks one.
    std::optional<std::uint64_t> seed;
    /// Whether `control.on_notice` is told the method and its expected time.
    bool explain = false;
    Control control;
    /// If set, the graph is a grid or board with no wrap, and the shapes are its polyominoes or their kin, of
    /// any size. The time grows with the number of a board's pieces, but on a full grid only with that of the
    /// shapes.
    std::optional<Symmetry> symmetry;
};

/// The pieces of one shape.
struct ShapeCount {
    /// A 95% confidence interval, with both ends.
    struct Interval {
        Count low;
        Count high;
    };

    /// The shape's count in the random graphs.
    struct Null {
        double mean = 0;
        double deviation = 0;  ///< The sample standard deviation.
        /// How many deviations the real count lies above the mean. Empty if the deviation is 0.
        std::optional<double> z;
    };

    std::size_t size = 0;
    /// The greatest graph6 string, or digraph6 string, over all orders of the vertices.
    std::string shape;
    /// Pržulj's number, from 0 to 29, for an undirected shape of 2 to 5 vertices.
    std::optional<unsigned> graphlet;
    /// Such as "path", "diamond" or the triad "030T". Most shapes have none.
    std::string name;
    /// Exact, unless there is an `interval`.
    Count count;
    std::optional<Interval> interval;
    std::optional<Null> null;
    /// In a census with a symmetry. `shape` is then this as a string.
    std::optional<Polyform> polyform;
};

struct Census {
    /// By size, and then from sparse to dense. A shape that was not seen is left out.
    std::vector<ShapeCount> shapes;
    /// False if the counts are estimates.
    bool exact = true;
};

/// Counts the pieces of each isomorphism class. The time grows with the number of pieces that are two
/// vertices smaller, and the memory is linear in the graph.
[[nodiscard]] Census census(const Graph& graph, const CensusOptions& options);
/// The same for the weakly connected pieces of a directed graph, such as that of `GraphFile::arcs`. Loops and
/// repeated arcs are dropped. The time grows with the number of pieces that are one vertex smaller.
[[nodiscard]] Census directed_census(std::size_t vertex_count, std::span<const Edge> arcs,
                                     const CensusOptions& options);

struct CensusBatchOptions {
    Sizes sizes;  ///< As for a census.
    Control control;
};

/// A table with a row for each graph, and a column for each shape that any of them has.
struct CensusBatch {
    std::size_t graphs = 0;
    /// In the order of a census, with their counts in all the graphs together.
    std::vector<ShapeCount> shapes;
    /// Row by row. A count of 2^64 - 1 or more stands here as 2^64 - 1, and exactly in `large`.
    std::vector<std::uint64_t> counts;
    std::map<std::size_t, Count> large;  ///< By their indices in `counts`.

    /// Exact, however large.
    [[nodiscard]] Count at(std::size_t graph, std::size_t shape) const {
        const std::size_t index = graph * shapes.size() + shape;
        return counts.at(index) == UINT64_MAX ? large.at(index) : Count(counts[index]);
    }
};

/// The census of each of many graphs that are given as one. Graph i has the vertices from `offsets[i]` to
/// before the next offset, and no edge may leave it. The last offset is the number of vertices; if it is
/// less, the rest make one more graph.
[[nodiscard]] CensusBatch census_batch(const Graph& graph, std::span<const std::size_t> offsets,
                                       const CensusBatchOptions& options);
[[nodiscard]] CensusBatch directed_census_batch(std::size_t vertex_count, std::span<const Edge> arcs,
                                                std::span<const std::size_t> offsets,
                                                const CensusBatchOptions& options);

/// Each shape with its count under it, all in one SVG picture.
[[nodiscard]] std::string to_svg(const Census& census);

}  // namespace cutwork::pieces
