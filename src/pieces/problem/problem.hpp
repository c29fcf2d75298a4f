#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cutwork/count.hpp"
#include "cutwork/detail/monitor.hpp"
#include "graph/whole_numbers.hpp"
#include "numbers/random.hpp"
#include "stored/checkpoints.hpp"

namespace cutwork::pieces {

using namespace cutwork::graph;
using namespace cutwork::numbers;
using detail::Monitor;
using stored::ByteReader;
using stored::ByteWriter;
using stored::Checkpoints;
using stored::Snapshot;
using stored::to_bytes;

/// A question as the engines see it: the pieces of `graph` that have from `min_size` to `max_size`
/// vertices and hold all of `required`. Excluded vertices are already gone from the graph.
///
/// 1 <= min_size <= max_size <= graph.vertex_count(). If `required` is not empty, the graph is connected.
struct Problem {
    Graph graph;
    std::size_t min_size = 1;
    std::size_t max_size = 1;
    std::vector<Vertex> required;  ///< Rising.
    bool total_only = false;       ///< A count need not tell the sizes apart.
    std::uint64_t modulus = 0;     ///< Unless 0, a count need only be right modulo this.
    /// If there is one, least <= most, and no vertex costs more than `most`.
    std::optional<WholeBudget> budget;

    [[nodiscard]] Problem without_budget() const {
        return {graph, min_size, max_size, required, total_only, modulus};
    }
    [[nodiscard]] std::size_t tally_size() const { return total_only ? 1 : max_size - min_size + 1; }
};

/// The problem without its budget, and with only the sizes at which that can be met. Empty if there are none.
[[nodiscard]] std::optional<Problem> budget_as_sizes(const Problem& problem);

/// A problem's count: an entry for each size from `min_size` up, or only their sum if `total_only`.
using Tally = std::vector<Count>;

/// What an engine is run for, since that decides its cost.
enum class Goal : std::uint8_t { count, rank, best };

/// What an engine expects some work to cost. The same problem gets the same figures on every machine.
struct Cost {
    double seconds = 0;  ///< On one core of a 3 GHz machine. May be infinite.
    double bytes = 0;    ///< At the peak, beside the graph itself.
};

/// A problem's pieces, numbered from 0 in an order of the engine's choosing.
/// Drawing numbers evenly therefore draws pieces evenly.
class Ranking {
public:
    virtual ~Ranking() = default;

    [[nodiscard]] virtual const Count& total() const = 0;
    /// The piece of each rank, its vertices in any order. Ranks are below `total()`, in any order,
    /// and may repeat.
    [[nodiscard]] virtual std::vector<Piece> pieces_at(std::span<const Count> ranks, Monitor& monitor) = 0;

    /// The seconds that `pieces_at` would take on so many uniform ranks, where the engine could not foresee
    /// that before it had counted. Finding out takes a few times the budget, and gives the same on any
    /// machine.
    [[nodiscard]] virtual double unforeseen_seconds(std::size_t /*draws*/, double /*budget_seconds*/,
                                                    Monitor& /*monitor*/) {
        return 0;
    }
};

}  // namespace cutwork::pieces
