#pragma once

// Counts by vertex on a full grid, in a time that hardly depends on its size. As in shapes.hpp, each shape is
// grown once.
//
// A piece that holds a vertex is a shape with a *marked* cell, laid with that cell on the vertex. It lies
// within the sheet if it reaches no further from the mark, in any direction, than the sheet does from the
// vertex. A shape that is no wider than the sheet cannot overhang both its left and its right, so
//
//     [within both sides] = [within the left] + [within the right] - 1,
//
// and likewise for the other axes. The product of these has only terms that limit one side of each axis. The
// lattices are symmetric under reflection, so one table answers them all: the marked shapes by how far they
// reach to the left, the top and the front.

#include <vector>

#include "pieces/problem/problem.hpp"

namespace cutwork::pieces::search {

/// For a problem with no budget to which `Shapes` apply.
[[nodiscard]] std::vector<Count> count_shapes_by_vertex(const Problem& problem, Monitor& monitor);

}  // namespace cutwork::pieces::search
