#pragma once

// Whether a sweep can fit in memory, judged without running it.
//
// Two beams go through the spec, each keeping its own random choice of every layer's states. If they reach a
// and b states of a layer and share s, the layer has about ab/s. This is Lincoln and Petersen's estimate by
// capture and recapture, which errs low where some states are likelier to be reached than others. A layer
// also has no more states than paths, whose number the beams estimate as Knuth (1975) does a tree's.

#include "cutwork/detail/monitor.hpp"
#include "frontier/diagram/spec.hpp"

namespace cutwork::frontier {

struct BytesPerState {
    double in_hand = 0;  ///< For each state of the layer that is being built.
    double kept = 0;     ///< For each state of it and of all the layers before it.
};

/// Whether the sweep seems to need more than `limit` bytes. The answer depends on the first three arguments
/// alone. It takes the time of sweeping layers whose size is about the square root of the true ones'.
[[nodiscard]] bool outgrows(const Spec& spec, BytesPerState cost, double limit, MemoryBudget& budget,
                            detail::Monitor& monitor);

}  // namespace cutwork::frontier
