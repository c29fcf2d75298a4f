#pragma once

// A beam search for the shortest partition; this is a restricted diagram of Bergman, Cire, van Hoeve and
// Hooker (2016). A state's *promise* is its cut so far plus the least that is to come. Each layer keeps only
// the states of least promise. A shorter partition than the beam found must pass through a state that it
// dropped, so the least promise among those is a bound.

#include <optional>

#include "partitions/specs/partition_spec.hpp"

namespace cutwork::partitions {

struct BeamOutcome {
    std::optional<Partition> shortest;
    Ticks least_unseen;  ///< No partition that it did not weigh cuts fewer ticks.
};

/// Among the partitions of up to `most` ticks, past which `table` must reach unless it is null.
[[nodiscard]] BeamOutcome search_beam(const Plan& plan, const PerimeterBound* table, Ticks most,
                                      std::size_t width, MemoryBudget& budget, Monitor& monitor);

}  // namespace cutwork::partitions
