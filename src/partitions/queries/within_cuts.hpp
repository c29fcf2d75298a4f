#pragma once

// A sweep that goes by length has no bound on the cut edges still to come, so a tight limit on them hardly
// prunes it. Such a limit leaves few partitions, and it is then quicker to list them and compare their
// lengths.

#include <functional>

#include "partitions/problem/problem.hpp"

namespace cutwork::partitions {

/// Calls `visit` with partitions that keep to the problem's `most_cuts`, for about the time that a table of
/// the perimeter bound takes. Returns whether those were all. It may repeat some, and gives few or none if
/// the limit is loose or absent.
[[nodiscard]] bool list_few_within_cuts(Problem problem, Monitor& monitor,
                                        const std::function<void(Partition)>& visit);

}  // namespace cutwork::partitions
