#pragma once

// The bottleneck Steiner distance test (Duin and Volgenant, 1989), with prizes (Uchoa, 2006).
//
// Take an edge out of a piece's tree, and the tree falls into two parts. Any other path between the edge's
// ends has a stretch that leads from one part to the other through vertices outside the piece. So the edge is
// not needed if every stretch of some such path costs no more than it does, where a stretch costs its edges
// less the weights of its inner vertices. The paths that are tried are those of one good spanning tree, whose
// own edges stay, so that all the deletions hold together. Like the reductions, the test is for one piece
// with no limits.

#include "pieces/search/best/kernel.hpp"
#include "pieces/search/tree/work_counter.hpp"

namespace cutwork::pieces::search {

/// The kernel without the edges that fail the test. What was connected stays so.
[[nodiscard]] ContractedGraph without_bypassed_edges(const Kernel& kernel, WorkCounter& work);

}  // namespace cutwork::pieces::search
