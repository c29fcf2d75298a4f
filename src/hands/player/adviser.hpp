#pragma once

#include <vector>

#include "hands/player/playing.hpp"
#include "hands/player/rater.hpp"

namespace cutwork::hands {

/// Throws `InputError` unless it is from 0 to `max_effort`.
void check_effort(int effort);

/// Every legal action, the best first: the network rates them, a proof of a win overrules it, and otherwise
/// search refines it. It reads the aim, effort, seed and control of the options.
[[nodiscard]] std::vector<RatedAction> advised_actions(const InputLayout& layout, const Network& network,
                                                       const SeatView& view, const AdviseOptions& options);

}  // namespace cutwork::hands
