#pragma once

// Reduction tests for the maximum-weight connected subgraph and prize-collecting Steiner tree problems, of
// the kind surveyed by Rehfeldt, Koch and Maher (2019). Each keeps an optimal piece, and they are applied
// until none of the queued vertices changes. They hold only where no limit on size or cost can bind, and one
// piece is wanted. A vertex *pays for* an edge if it is required, or the two together weigh at least 0. A
// *connector* is a vertex that pays for none of its edges, of which none is positive; it is never needed as a
// leaf.
//
// - An edge that both ends pay for is contracted, if it is free or is the cheapest at one end.
// - A vertex of degree 1 is contracted with its neighbour if it pays for the edge, and is otherwise deleted.
// - An optional vertex of degree 0 is deleted.
// - Adjacent connectors of degree 2 are contracted, since neither connects anything without the other.
// - Where edges have no weights, a connector is deleted if it is *dominated*: another vertex costs no more
// and
//   can take its place.

#include "pieces/search/best/instance.hpp"
#include "pieces/search/tree/work_counter.hpp"

namespace cutwork::pieces::search {

/// Applies the reduction tests. Afterwards the incumbent or some piece of the result is as heavy as any piece
/// of `graph`; if the result has no edge, the incumbent is. A result with a required vertex is connected.
[[nodiscard]] ContractedGraph reduced(ContractedGraph graph, Instance& instance, WorkCounter& work);

}  // namespace cutwork::pieces::search
