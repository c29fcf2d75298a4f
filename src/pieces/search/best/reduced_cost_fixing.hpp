#pragma once

// Reduced-cost fixing: a piece that uses an arc or lacks a prize falls short of the dual bound by a known
// amount, so whatever would close the gap to the incumbent is ruled out.

#include "pieces/search/best/dual_ascent.hpp"

namespace cutwork::pieces::search {

/// Which vertices a piece that matters may have as the leaves of its tree. One that has a cost is worth
/// having only to meet a limit, for an edge of positive weight, or in a piece that is not the very best.
enum class Leaves : std::uint8_t { terminals, any };

/// The kernel without the edges that no piece of weight `cutoff` or more needs. The vertices that no such
/// piece holds have a bound under `cutoff`, and those that all hold are required. `slack` is how far the
/// bound that `dual` gave is above `cutoff`.
[[nodiscard]] ContractedGraph fixed_by_reduced_costs(const Kernel& kernel, const DualSolution& dual,
                                                     Weight cutoff, Weight slack, Leaves leaves,
                                                     WorkCounter& work);

}  // namespace cutwork::pieces::search
