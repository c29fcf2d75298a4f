#pragma once

#include <vector>

#include "pieces/sweep/common/plan.hpp"

namespace cutwork::pieces::sweep {

/// For each vertex, the pieces that hold it, by the general path.
[[nodiscard]] std::vector<Count> count_generally_by_vertex(const Problem& problem, const SweepPlan& plan,
                                                           Monitor& monitor);

}  // namespace cutwork::pieces::sweep
