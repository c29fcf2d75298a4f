#pragma once

// Partitions: the ways to cut all of a graph into connected parts, such as a state into districts. Parts have
// no labels. This is in the library `cutwork::pieces`. Every call takes time and memory that grow
// exponentially with the graph's width, and throws `InputError` on bad arguments.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cutwork/pieces/counts.hpp"
#include "cutwork/pieces/decimal.hpp"
#include "cutwork/pieces/edge_value.hpp"
#include "cutwork/pieces/graph.hpp"
#include "cutwork/pieces/network_picture.hpp"
#include "cutwork/pieces/pictures.hpp"

namespace cutwork::partitions {

using pieces::Decimal;
using pieces::Graph;

/// Which partitions are wanted. If it is plain why there are none, `Control::on_notice` is told.
struct Constraints {
    std::optional<std::size_t> parts;  ///< Without it, any number.
    std::vector<Decimal> weights;  ///< Each vertex's population, which is not negative. If empty, all are 1.
    /// Bounds on each part's weight, both included.
    std::optional<Decimal> least;
    std::optional<Decimal> most;
    /// Instead of bounds: how far a part may be from an equal share, as a fraction of it. It needs `parts`.
    std::optional<Decimal> tolerance;
    /// The most *cut edges*, which are those that join two parts.
    std::optional<std::size_t> most_cuts;
    /// One for each edge, and none negative. Every partition then has a `length`, which `best` makes least.
    std::optional<std::vector<pieces::EdgeValue>> edge_lengths;
};

struct Partition {
    /// Each vertex's part. Parts are numbered from 1 as they first appear.
    std::vector<std::uint32_t> assignment;
    std::size_t cuts = 0;
    std::vector<Decimal> weights;   ///< Of each part.
    std::optional<Decimal> length;  ///< Of the cut edges, if edges have lengths.

    friend bool operator==(const Partition&, const Partition&) = default;
};

struct CountOptions {
    /// For `count_by_cuts`: also find each row's `trees`.
    bool spanning_trees = false;
    std::optional<pieces::Checkpoint> checkpoint;
    /// Whether `control.on_notice` is told the width of the sweep and the method.
    bool explain = false;
    Control control;
};

/// The partitions that have one number of cut edges.
struct CutCount {
    std::size_t cuts = 0;
    Count count;
    /// The sum, over them, of the product of their parts' numbers of spanning trees.
    std::optional<Count> trees;
};

[[nodiscard]] Count count(const Graph& graph, const Constraints& constraints,
                          const CountOptions& options = {});
/// A row for each number of cut edges that occurs, rising.
[[nodiscard]] std::vector<CutCount> count_by_cuts(const Graph& graph, const Constraints& constraints,
                                                  const CountOptions& options = {});

struct ListOptions {
    bool explain = false;
    Control control;
    std::optional<Decimal> most_length;  ///< It needs `edge_lengths`.
};

/// Yields each partition once, on demand. One thread at a time may use it.
class PartitionStream {
public:
    PartitionStream(const Graph& graph, const Constraints& constraints, const ListOptions& options = {});
    ~PartitionStream();
    PartitionStream(PartitionStream&& other) noexcept;
    PartitionStream& operator=(PartitionStream&& other) noexcept;

    /// Empty after the last. After `Cancelled`, a later call goes on from the same place.
    [[nodiscard]] std::optional<Partition> next();
    /// Counts memory in which the caller keeps partitions towards the limit. Throws `MemoryLimitError`.
    void set_aside(std::size_t bytes);

private:
    class State;
    std::unique_ptr<State> state_;
};

struct SampleOptions {
    std::size_t samples = 1;
    /// The same seed gives the same partitions, on any machine and any number of threads.
    std::optional<std::uint64_t> seed;
    /// Draw each in proportion to the product of its parts' numbers of spanning trees.
    bool spanning_trees = false;
    bool explain = false;
    Control control;
};

/// Independent and exactly uniform partitions. Empty if there is no partition.
[[nodiscard]] std::vector<Partition> sample(const Graph& graph, const Constraints& constraints,
                                            const SampleOptions& options = {});

/// What is known before the search for the fewest cuts has ended.
struct BestSoFar {
    std::optional<Partition> partition;
    std::size_t bound = 0;  ///< Proved: no partition has fewer cut edges.
    /// In place of that, if edges have lengths: no partition is shorter.
    std::optional<Decimal> least_length;
};

/// Such as "44 cut edges, bound 42".
[[nodiscard]] std::string to_string(const BestSoFar& known);

struct BestOptions {
    bool explain = false;
    Control control;
    /// Called whenever the partition or the bound improves.
    std::function<void(const BestSoFar&)> on_best_so_far;
};

/// A partition with the fewest cut edges, or the least length; empty if there is none. With its cuts as
/// `most_cuts`, or its length as `most_length`, a `PartitionStream` gives all that tie with it.
[[nodiscard]] std::optional<Partition> best(const Graph& graph, const Constraints& constraints,
                                            const BestOptions& options = {});

/// A partition of a flat grid or board as lines of text, with a letter for each part.
[[nodiscard]] std::string draw(const Graph& sheet, std::span<const std::uint32_t> assignment,
                               pieces::DrawOptions options = {});
/// Each assignment on a copy of the sheet, with a colour for each part, all in one SVG picture. With a style
/// that has a position for each vertex, the sheet may be any graph.
[[nodiscard]] std::string to_svg(const Graph& sheet, std::span<const std::vector<std::uint32_t>> assignments,
                                 const pieces::NetworkStyle& style = {});

}  // namespace cutwork::partitions
