#pragma once

// An upper bound on a kernel's pieces, by dual ascent on the directed cut formulation of the prize-collecting
// Steiner arborescence problem (Wong, 1984; Leitner, Ljubic, Luipersbeck and Sinnl, 2018).
//
// See a piece as a tree of arcs directed away from a root. An arc costs what its edge and its head cost, and
// a terminal's weight is its *prize*. An arc is *saturated* when its reduced cost is zero, and a terminal's
// *moat* is the set of vertices that reach it along saturated arcs. A tree that holds the terminal must enter
// the moat, unless the root is inside. So the moat's dual variable can be raised: the same amount comes off
// the reduced cost of every entering arc, off the terminal's prize and off the bound, which starts as the sum
// of the prizes. That saturates another arc, and the moat grows. A required vertex has an infinite prize to
// draw on.

#include <optional>
#include <vector>

#include "pieces/search/best/kernel.hpp"
#include "pieces/search/tree/work_counter.hpp"

namespace cutwork::pieces::search {

struct DualSolution {
    Vertex root = 0;  ///< A required vertex if there is one, and otherwise the heaviest.
    /// By arc, and never negative. Saturated arcs lead from the root to every required vertex.
    std::vector<Weight> reduced_costs;
    /// If the root is required, a piece weighs at most `upper_bound`, less the reduced costs of its tree's
    /// arcs, less the residual prize of any one vertex that it lacks.
    Weight upper_bound = 0;
    std::vector<Weight> residual_prizes;
    /// By vertex, the sum of the dual variables of the moats that hold it. If no vertex is required, a piece
    /// weighs at most the moat sum less the cost of any one of its vertices, since any can be its root.
    std::vector<Weight> moat_sums;
};

/// Returns nothing if `work` passes `step_limit`. A kernel with a required vertex must be connected.
[[nodiscard]] std::optional<DualSolution> dual_ascent(const Kernel& kernel, WorkCounter& work,
                                                      double step_limit);

}  // namespace cutwork::pieces::search
