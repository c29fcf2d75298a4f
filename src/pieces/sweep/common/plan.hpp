#pragma once

// What a sweep is told before it starts: its order and its expected cost.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "pieces/problem/problem.hpp"

namespace cutwork::pieces::sweep {

/// How a count holds its states. These numbers are stored.
enum class Path : std::uint8_t {
    general = 0,  ///< In a hash table, for any graph.
    rows = 1,     ///< In a dense array, for a flat square grid or board, a row at a time.
    columns = 2,  ///< The same, a column at a time.
};

/// The order in which the vertices are added.
struct SweepPlan {
    std::vector<Vertex> order;
    Path path = Path::general;  ///< The general path can run any plan's order.

    void write(ByteWriter& out) const;
    /// Throws `InputError` unless the bytes are a plan that is safe to run on `problem`.
    [[nodiscard]] static SweepPlan read(ByteReader& in, const Problem& problem);
};

struct CostEstimate {
    /// Empty, with a rough width and cost, if the graph is too wide for the engine or too large to be worth
    /// planning beside its rival.
    SweepPlan plan;
    std::size_t width = 0;  ///< The most vertices on the frontier at once.
    Cost cost;
};

}  // namespace cutwork::pieces::sweep
