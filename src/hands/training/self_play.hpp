#pragma once

// Self-play: the network plays every seat, and each of its decisions becomes an example to learn from. The
// target is the seat's own later estimates and the result, mixed as in Q(lambda) with the off-policy
// correction of Harutyunyan and others (2016), so that a move made only to explore does not spoil those
// before it.

#include <cstdint>
#include <vector>

#include "hands/player/rater.hpp"

namespace cutwork::hands {

struct Example {
    std::uint32_t first_input = 0;  ///< In `Experience::inputs`.
    std::uint32_t input_count = 0;
    int role = 0;
    Outcome target;  ///< With its gain and loss in units of the stakes.
};

struct Experience {
    std::vector<Input> inputs;
    std::vector<Example> examples;
};

/// Plays one deal and adds its decisions. `temperature` is that of `Rater::weights`.
void play_against_itself(Rater& rater, SplitMix& random, float temperature, Experience& experience);

}  // namespace cutwork::hands
