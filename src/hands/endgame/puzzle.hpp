#pragma once

// The position that a call of `Game::solve` asks about, checked, and brought past any moves that it tells.

#include <optional>
#include <span>
#include <vector>

#include "hands/moves/strength.hpp"

namespace cutwork::hands::endgame {

/// The state of the trick, with seats from 0.
struct Trick {
    std::optional<Strength> table;
    int turn = 0;
    int by = 0;
    unsigned passed = 0;  ///< A bit for each seat that is out of it.
};

struct Puzzle {
    std::vector<Hand> hands;
    Trick trick;
    std::vector<int> sides;  ///< By seat: 1 for the side to move, and 2 for all others.
};

/// Throws `InputError` if the hands, the options or a move of `options.after` break the rules.
[[nodiscard]] Puzzle puzzle_of(const Game& game, const CompiledGame& compiled, std::span<const Hand> hands,
                               const SolveOptions& options);

}  // namespace cutwork::hands::endgame
