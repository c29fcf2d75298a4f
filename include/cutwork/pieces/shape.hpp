#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cutwork/pieces/graph.hpp"

namespace cutwork::pieces {

/// Allows only the pieces of one isomorphism class, of up to 8 vertices, or if it is directed up to 5.
struct Shape {
    /// A name such as "diamond" or "bi-fan", a number such as "G7", or a graph6 or digraph6 string in any
    /// order of the vertices. A name that has a shape of each size, such as "cycle", needs the sizes to pick
    /// one.
    std::string name;
    /// For a directed shape, the graph's edges with their directions, as in `GraphFile::arcs`.
    std::optional<std::vector<Edge>> arcs;
};

}  // namespace cutwork::pieces
