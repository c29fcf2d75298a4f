#pragma once

// Users know `Graph`, `Vertex` and the other public types of this folder as names in `cutwork::pieces`.

#include "cutwork/pieces/graph.hpp"

namespace cutwork::graph {

using namespace cutwork::pieces;

}  // namespace cutwork::graph
