#pragma once

// Refusing work that does not fit, before it allocates, with a figure that the user can act on.

#include <string_view>

#include "pieces/planning/request.hpp"

namespace cutwork::pieces {

/// Planning may always take this many bytes, so that even a tiny limit is answered with the real need.
inline constexpr double planning_allowance = 4 << 20;
/// What planning a sweep holds for each vertex: a few orders, their loads, and the steps of one.
inline constexpr double ordering_bytes_a_vertex = 100;

/// Throws `MemoryLimitError` if `cost` does not fit the monitor's limit. The message names a limit that would
/// be enough, or says that none would be, since the work would not end in a lifetime.
void require_room_for(std::string_view what, const Cost& cost, const Monitor& monitor);

/// Throws `MemoryLimitError` if there is no room for the estimates that `choose` makes, which take memory in
/// proportion to the graph. What the work itself needs is known only from those.
void require_room_to_plan(const Domain& domain, const Request& request, const Monitor& monitor);

/// The same for listing by search, which makes no plan.
void require_room_to_list(const Domain& domain, const Monitor& monitor);

}  // namespace cutwork::pieces
