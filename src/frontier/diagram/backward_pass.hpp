#pragma once

// The forward-backward algorithm. The solutions that use an arc are the paths from the root to its parent
// times its child's *completions*, the paths from there to the last layer. The diagram has the first factor,
// and one pass backwards the second.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "frontier/diagram/diagram.hpp"
#include "frontier/diagram/semirings.hpp"

namespace cutwork::frontier {

/// What the pass knows at one step. The counts need the step to be recorded in detail.
struct BackwardStep {
    const Diagram::StepRecord& record;
    const ValueTable& parent_completions;
    const ValueTable& child_completions;
    detail::ThreadPool& pool;
    detail::Monitor& monitor;

    /// How many solutions take each branch but 0, which has the rest. All must be numbered below `branches`.
    [[nodiscard]] std::vector<Count> count_by_branch(std::size_t branches) const;
    /// For each of the lowest `marks` bits, how many solutions have a state before the step for which
    /// `marks_of` sets it.
    [[nodiscard]] std::vector<Count> count_by_mark(std::size_t marks,
                                                   const std::function<std::uint64_t(Words)>& marks_of) const;
};

/// Visits every step, from the last to the first. The diagram's semiring must be `ExactCount` with no
/// multiplicities.
void pass_backwards(Diagram& diagram, detail::Monitor& monitor,
                    const std::function<void(const BackwardStep&)>& visit);

}  // namespace cutwork::frontier
