#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "pieces/problem/problem.hpp"
#include "pieces/sweep/grid/plane_lanes.hpp"

namespace cutwork::pieces::sweep {

/// The states in which the first `cells` of the new row are decided one way.
struct RowPart {
    unsigned cells = 0;
    std::uint32_t taken = 0;  ///< A bit for each of those cells.

    [[nodiscard]] RowPart then(bool take) const { return {cells + 1, taken | (take ? 1U : 0U) << cells}; }
};

struct Direction {
    bool backwards = false;  ///< Asks for the transpose.
    bool wide = false;       ///< Asks for AVX2.
};

/// The two halves of the work on the first cell of a wide row, which may run at once.
enum class Chain : std::uint8_t { joining, pinching };

/// One cell of a row, for a part that has decided no later cell than the one before it.
struct RowCell {
    unsigned width;
    unsigned column;
    RowPart part;
    Direction direction;
    std::optional<Chain> chain;  ///< Asks for that half alone.
};

/// How many pinched states a part has after the cell in `column`.
[[nodiscard]] std::size_t pinched_states(unsigned width, unsigned column, RowPart part);

/// Decides the cell in place. The pinched states are read from one queue and written to the other.
void cross_cell(const RowCell& cell, std::span<PlaneLanes> values, std::span<PlaneLanes> pinched_before,
                std::span<PlaneLanes> pinched_after, Monitor& monitor);

}  // namespace cutwork::pieces::sweep
