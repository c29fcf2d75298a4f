#pragma once

#include <vector>

#include "hands/game/compiled_game.hpp"

namespace cutwork::hands {

/// Improves a split by local search: while a single or pair that is played alone is weaker than a kicker, and
/// the two can change places at the same score, they do. The solver cannot see to that, since it takes all
/// ordinary ranks to be alike outside runs.
void swap_in_weak_kickers(const CompiledGame& game, const CostedSolver& solver, std::vector<Pattern>& plays);

}  // namespace cutwork::hands
