#pragma once

#include <cstdint>
#include <span>

#include "graph/names.hpp"

namespace cutwork::graph {

/// The way from a cell to a neighbour.
struct CellOffset {
    int layers;
    int rows;
    int columns;
};

/// The steps to a cell's neighbours, in the order of the cells that they reach.
/// They depend only on whether `row` and `column` are odd.
[[nodiscard]] std::span<const CellOffset> steps_from(Lattice lattice, std::int64_t row, std::int64_t column);

}  // namespace cutwork::graph
