#pragma once

// Weighing partitions by their spanning trees one at a time, where they are few. A sweep that chooses the
// trees' edges has exponentially more states than one that does not, however few partitions it ends with.

#include <functional>

#include "cutwork/count.hpp"
#include "partitions/problem/plan.hpp"

namespace cutwork::partitions {

/// Whether so many partitions are sooner listed and weighed than swept with their trees.
[[nodiscard]] bool is_worth_listing(const Plan& plan, const Count& partitions);

/// Calls `visit` with each of the `partitions`, and the product of its parts' numbers of spanning trees.
void list_with_trees(const Plan& plan, const Count& partitions, Monitor& monitor,
                     const std::function<void(const Partition&, const Count&)>& visit);

}  // namespace cutwork::partitions
