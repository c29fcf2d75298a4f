#pragma once

// The counts from which `equations.cpp` derives a census.

#include "core/platform/double_word.hpp"
#include "pieces/motifs/common/ranked_graph.hpp"
#include "pieces/motifs/common/workers.hpp"

namespace cutwork::pieces::motifs {

/// The ways to take a piece of `size - 2` vertices and an unordered pair of its neighbours, by the shape that
/// they make if any edge between those two is ignored. `size` is at least 3.
[[nodiscard]] ShapeTally count_pair_extensions(const RankedGraph& graph, unsigned size,
                                               const Workers& workers);

/// The ways to take a piece of `size - 1` vertices of a directed graph and one of its neighbours, by the
/// shape that they make. `size` is at least 2.
[[nodiscard]] ShapeTally count_single_extensions(const RankedGraph& graph, unsigned size,
                                                 const Workers& workers);

/// These two are at most (2m)^4, and so fit.
[[nodiscard]] DoubleWord count_cliques(const RankedGraph& graph, unsigned size, const Workers& workers);
/// The trace of a power of the adjacency matrix.
[[nodiscard]] DoubleWord count_closed_walks(const RankedGraph& graph, unsigned length,
                                            const Workers& workers);

}  // namespace cutwork::pieces::motifs
