#pragma once

#include "hands/game.hpp"

/// What the C interface's opaque pointer points to.
struct cutwork_player {  // NOLINT(readability-identifier-naming)
    cutwork::hands::Player player;
};

namespace cutwork::c {

/// The options of any call for advice: aim, effort, seed and the limits.
[[nodiscard]] hands::AdviseOptions take_advice(Options& options, const cutwork_game& game,
                                               const cutwork_player* player);
/// The option shown, or no cards.
[[nodiscard]] hands::Hand take_shown(Options& options, const cutwork_game& game);

}  // namespace cutwork::c
