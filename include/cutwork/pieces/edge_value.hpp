#pragma once

#include "cutwork/pieces/decimal.hpp"
#include "cutwork/pieces/graph.hpp"

namespace cutwork::pieces {

/// An edge's weight or cost. Its ends may come in either order.
struct EdgeValue {
    Edge ends;
    Decimal value;
};

}  // namespace cutwork::pieces
