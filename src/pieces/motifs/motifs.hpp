#pragma once

// The census engine: counts the pieces of up to eight vertices by their shape, and those of up to five by
// the place that each vertex or edge has in them.
//
//   shapes/   small graphs, their canonical forms, numbers and names
//   common/   the graph ranked by degree, and the threads that work on it
//   count/    the census: visits the pieces that are two vertices smaller, and solves for the rest
//   orbits/   the orbits: counts homomorphisms at each edge, and solves for the rest
//   visits/   both of those for a graph with few pieces, by a visit to each
//   listing/  the pieces of one shape: all of them, or some at random

#include <cstddef>
#include <optional>
#include <vector>

#include "cutwork/pieces/orbits.hpp"
#include "numbers/random.hpp"
#include "pieces/motifs/common/network.hpp"
#include "pieces/motifs/common/ranked_graph.hpp"
#include "pieces/motifs/common/workers.hpp"
#include "pieces/motifs/listing/shape_lister.hpp"
#include "pieces/motifs/listing/shape_proposal.hpp"
#include "pieces/motifs/shapes/graphlets.hpp"
#include "pieces/motifs/visits/shape_visitor.hpp"

namespace cutwork::pieces::motifs {

/// The census of each size from 0 to `greatest_size`, which is at most `largest_shape`, or for a directed
/// graph `largest_directed_shape`.
[[nodiscard]] std::vector<ShapeTally> count_shapes(const RankedGraph& graph, unsigned greatest_size,
                                                   const Workers& workers);
/// The same for some of those sizes, all together.
[[nodiscard]] ShapeTally count_shapes(const RankedGraph& graph, unsigned least_size, unsigned greatest_size,
                                      const Workers& workers);
/// About what that takes on one core. The figure is the same on every machine, and costs a few scans of the
/// graph.
[[nodiscard]] double census_seconds(const RankedGraph& graph, unsigned size, Monitor& monitor);
/// About what it needs, the ranked graph included.
[[nodiscard]] double census_bytes(const Graph& graph, unsigned size, bool directed, unsigned threads);

/// At most about what a `CoreWalker` takes for a shape of this size, which is at least 3.
[[nodiscard]] double cores_seconds(const RankedGraph& graph, unsigned size, Monitor& monitor);

/// The orbits of the graphlets of up to `size` vertices, which is 4 or 5. `Orbits::edges` is left empty.
[[nodiscard]] Orbits count_orbits(const Graph& original, const RankedGraph& graph, unsigned size,
                                  bool of_edges, const Workers& workers);
/// The same by a visit to each graphlet, or nothing if that would be the slower.
[[nodiscard]] std::optional<Orbits> visit_orbits(const Network& network, unsigned size, bool of_edges,
                                                 Monitor& monitor);
[[nodiscard]] constexpr std::size_t orbit_columns(unsigned size, bool of_edges) {
    return size == 4 ? (of_edges ? 12 : 15) : (of_edges ? 68 : 73);
}
[[nodiscard]] double orbits_seconds(const RankedGraph& graph, unsigned size);
[[nodiscard]] double orbits_bytes(const Graph& graph, unsigned size, bool of_edges, unsigned threads);

/// The steps of the switching chain that `rewired` takes for each edge.
inline constexpr std::size_t switches_an_edge = 30;
/// A random network in which each vertex has the same degree, or the same numbers of arcs in, arcs out and
/// mutual pairs.
[[nodiscard]] Network rewired(const Network& network, numbers::Random& random, Monitor& monitor);

}  // namespace cutwork::pieces::motifs
