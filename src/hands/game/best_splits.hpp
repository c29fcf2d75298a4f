#pragma once

#include <functional>

#include "hands/game/compiled_game.hpp"

namespace cutwork::hands {

/// As `Game::for_each_best_split`.
bool walk_best_splits(const CompiledGame& game, const Hand& hand,
                      const std::function<bool(const Split&)>& visit, const SplitOptions& options);

}  // namespace cutwork::hands
